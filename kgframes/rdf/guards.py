"""Refuse, before the parser sees it, what would exhaust its memory or its stack."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

import pyoxigraph as ox

from kgframes import limits
from kgframes.errors import KgframesError

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_ENTITY = re.compile(r"""<!ENTITY\s*%?\s*([^\s"'<]+)\s*(?:"([^"]*)"|'([^']*)')""")
_REFERENCE = re.compile(r"&([^\s&;]+);")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def whole_lines(path: Path, lines: Iterator[str], done: int, count: int) -> list[str]:
    """The next lines after the first `done`, unless one was cut off at the limit."""
    batch = []
    for number, line in zip(range(done + 1, done + count + 1), lines, strict=False):
        if len(line) >= limits.RDF_LINE_CHARACTERS:
            raise KgframesError(
                f"{path}, line {number}: over {limits.RDF_LINE_CHARACTERS:,} characters long."
            )
        batch.append(line)
    return batch


def checked_xml(path: Path, text: str) -> str:
    """Well-formed XML within the limits, without the encoding that it declared before it was decoded."""
    text = _DECLARATION.sub(lambda match: "\n" * match[0].count("\n"), text)
    sizes: dict[str, int] = {}

    def expanded(part: str) -> int:
        return len(part) + sum(sizes.get(match[1], 0) for match in _REFERENCE.finditer(part))

    # Not left to expat: the RDF parser expands every declaration, even an unused one or one in a comment.
    for match in _ENTITY.finditer(text):
        sizes[match[1]] = max(expanded(match[2] or match[3] or ""), sizes.get(match[1], 0))
        if sizes[match[1]] > limits.XML_ENTITY_CHARACTERS:
            raise KgframesError(
                f"{path}: the entity {match[1]} expands to over {limits.XML_ENTITY_CHARACTERS:,} characters."
            )
    if sizes and expanded(text) > limits.XML_EXPANSION * len(text):
        raise KgframesError(f"{path}: its entities expand it more than {limits.XML_EXPANSION} times.")

    parser, depth = expat.ParserCreate(), 0

    def step(levels: int) -> None:
        nonlocal depth
        depth += levels
        if depth > limits.NESTING:
            raise _too_deep(path, parser.CurrentLineNumber)

    parser.StartElementHandler = lambda *_: step(1)
    parser.EndElementHandler = lambda _: step(-1)
    try:
        parser.Parse(text, bool(text.strip()))
    except expat.ExpatError as error:
        raise KgframesError(f"{path}, line {error.lineno}: {expat.ErrorString(error.code)}") from error
    return text


def checked_json(path: Path, text: str) -> str:
    depth = 0
    for token in _JSON_TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.NESTING:
            raise _too_deep(path, text.count("\n", 0, token.start()) + 1)
    return text if text.strip() else "[]"


def fit_for_xml(triple: ox.Triple) -> ox.Triple:
    if isinstance(triple.object, ox.Literal) and _NOT_IN_XML.search(triple.object.value):
        raise KgframesError(f"XML cannot hold the control character in {triple.object}. Use another syntax.")
    return triple


def _too_deep(path: Path, line: int) -> KgframesError:
    return KgframesError(f"{path}, line {line}: nested more than {limits.NESTING} levels deep.")
