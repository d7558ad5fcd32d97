"""What must be known of a query before it runs."""

import re
from collections.abc import Iterator

from kgframes import limits
from kgframes.errors import KgframesError

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n\r]*)
    | \"\"\"(?:[^"\\]|\\.|"(?!""))*+\"\"\" | '''(?:[^'\\]|\\.|'(?!''))*+'''
    | "(?:[^"\\\n\r]|\\.)*+" | '(?:[^'\\\n\r]|\\.)*+'
    | <[^<>"{}|^`\x00-\x20]*+>
    | [?$]\w++
    | (?:[^\W\d][\w.-]*+)?:(?:[\w.:%-]|\\.)*+
    | [^\W\d]\w*+
    | \S""",
    re.VERBOSE | re.DOTALL,
)


def tokens(query: str) -> Iterator[re.Match[str]]:
    """Strings, IRIs, variables, prefixed names, words and single signs, without comments."""
    return (token for token in _TOKEN.finditer(query) if not token["comment"])


def check(query: str, allow_service: bool = False) -> None:
    """Refuse a query that is too large or, unless that is allowed, would call another server."""
    if len(query) > limits.QUERY_CHARACTERS:
        raise KgframesError(f"The query is over {limits.QUERY_CHARACTERS:,} characters long.")
    if not allow_service and any(word.upper().startswith("SERVICE") for word in _words(query)):
        raise KgframesError("SERVICE is off, because it makes requests to other servers.")


def names_dataset(query: str) -> bool:
    """Whether a query chooses its own graphs, with FROM."""
    return any(word.upper() in ("FROM", "FROMNAMED") for word in _words(query))


def _words(query: str) -> Iterator[str]:
    return (token[0] for token in tokens(query) if token[0][0].isalpha())
