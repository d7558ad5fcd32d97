"""Refuse, before the parser sees it, what would exhaust its memory or its stack."""

import re
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from xml.parsers import expat

import pyoxigraph as ox

from kgframes import limits
from kgframes.errors import KgframesError

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_ENTITY = re.compile(r"""<!ENTITY\s*%?\s*([^\s"'<]+)\s*(?:"([^"]*)"|'([^']*)')""")
_REFERENCE = re.compile(r"&([^\s&;]+);")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]')
_TRIPLE_TERM = re.compile(r"<<\(|\)\s*>|>>")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Watched:
    """A stream of the Turtle family that refuses triple terms nested too deeply."""

    def __init__(self, path: Path, stream: IO[str]) -> None:
        self.path, self.stream = path, stream
        self.lines = self.depth = 0  # so far

    def read(self, size: int = -1) -> str:
        return self._checked(self.stream.read(size))

    def read_lines(self, count: int) -> list[str]:
        batch = []
        for line in islice(iter(partial(self.stream.readline, limits.RDF_LINE_CHARACTERS), ""), count):
            batch.append(line)
            if len(line) >= limits.RDF_LINE_CHARACTERS:
                place = f"{self.path}, line {self.lines + len(batch)}"
                raise KgframesError(f"{place}: over {limits.RDF_LINE_CHARACTERS:,} characters long.")
        self._checked("".join(batch))
        return batch

    def _checked(self, text: str) -> str:
        # Only an object can be a triple term, so nested ones all open before any of them closes.
        for mark in _TRIPLE_TERM.finditer(text) if self.depth or "<<(" in text else ():
            self.depth = self.depth + 1 if mark[0] == "<<(" else 0
            if self.depth > limits.NESTING:
                raise _too_deep(self.path, self.lines + text.count("\n", 0, mark.start()) + 1)
        self.lines += text.count("\n")
        return text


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
    if isinstance(triple.object, ox.Literal) and NOT_IN_XML.search(triple.object.value):
        raise KgframesError(f"XML cannot hold the control character in {triple.object}. Use another syntax.")
    return triple


def _too_deep(path: Path, line: int) -> KgframesError:
    return KgframesError(f"{path}, line {line}: nested more than {limits.NESTING} levels deep.")
