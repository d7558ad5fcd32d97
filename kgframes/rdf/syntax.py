"""RDF files in and out, in every syntax that pyoxigraph knows. Nothing here knows of frames."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyoxigraph as ox

from kgframes.errors import KgframesError
from kgframes.files.inputs import file_digest
from kgframes.files.names import STDIN, suffix
from kgframes.files.outputs import output
from kgframes.files.text import open_text
from kgframes.rdf import guards
from kgframes.rdf.vocabulary import PREFIXES, digest

FORMATS = {
    ".nt": ox.RdfFormat.N_TRIPLES,
    ".nq": ox.RdfFormat.N_QUADS,
    ".ttl": ox.RdfFormat.TURTLE,
    ".trig": ox.RdfFormat.TRIG,
    ".n3": ox.RdfFormat.N3,
    ".rdf": ox.RdfFormat.RDF_XML,
    ".owl": ox.RdfFormat.RDF_XML,
    ".xml": ox.RdfFormat.RDF_XML,
    ".jsonld": ox.RdfFormat.JSON_LD,
    ".json": ox.RdfFormat.JSON_LD,
}
GUESSED_FROM = 100_000  # characters
_OPENING = re.compile(
    r"(?:\s|#[^\n]*+)*+(?:(?P<trig>@prefix|@base|(?i:prefix \S*:|base) *<)"
    r"|(?P<rdf><\?xml|<!DOCTYPE rdf|<rdf:RDF)"
    r'|(?P<jsonld>[{[].*?"@(?:id|context)")|<\w+:[^\s>]*>\s*[<a]|_:)',
    re.DOTALL,
)
_BY_LINE = (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.N_QUADS)
_BATCH = 10_000  # lines or quads
# With a prefix, frame:Giving.give+out.verb is written with a backslash that Virtuoso keeps.
_WRITTEN_PREFIXES = {name: iri for name, iri in PREFIXES.items() if name != "frame"}

Report = Callable[[str], object]


def parse(path: Path, bad_line: Report | None = None) -> Iterator[ox.Quad]:
    """A file's quads. With `bad_line`, that is told of each bad line of a line format, and the rest is read.

    Blank nodes get names that are the same on every reading, and differ from any other document's.
    """
    with open_text(path) as stream:
        syntax = FORMATS.get(suffix(path))
        if syntax is None:
            stream = io.StringIO(stream.read())
            syntax = FORMATS[guess_suffix(stream.getvalue()) or ".trig"]
        if syntax in _BY_LINE:
            quads = _parse_lines(path, stream, syntax, bad_line)
        else:
            quads = _parse_whole(path, stream, syntax)
        yield from name_blank_nodes(quads, lambda: digest(path.name, file_digest(path)))


def guess_suffix(text: str) -> str | None:
    """For input without a name: the syntax that parses furthest into it, if it looks like RDF at all."""
    start = text[:GUESSED_FROM].replace("<<(", "")

    def progress(ending: str) -> int:
        count = 0
        with suppress(SyntaxError, ValueError):
            for _ in ox.parse(start, FORMATS[ending], base_iri="file:///"):
                count += 1
        return count

    if match := _OPENING.match(start):
        return f".{match.lastgroup}" if match.lastgroup else max((".nq", ".trig"), key=progress)
    return None


def name_blank_nodes(quads: Iterable[ox.Quad], scope: Callable[[], str]) -> Iterator[ox.Quad]:
    """Number blank nodes in the order in which they appear, behind the name of their scope."""
    names: dict[str, ox.BlankNode] = {}
    prefix = ""

    def rename(term: Any) -> Any:
        nonlocal prefix
        if isinstance(term, ox.Triple):
            return ox.Triple(*map(rename, term))
        if not isinstance(term, ox.BlankNode):
            return term
        prefix = prefix or scope()
        return names.setdefault(term.value, ox.BlankNode(f"n{prefix}x{len(names)}"))

    for quad in quads:
        yield ox.Quad(*map(rename, quad)) if "_:" in str(quad) else quad


def to_lines(quads: Iterable[ox.Quad]) -> Iterator[str]:
    """Quads as N-Triples, many lines at a time, whatever graph they are in."""
    triples = (quad.triple for quad in quads)
    while text := ox.serialize(islice(triples, _BATCH), format=ox.RdfFormat.N_TRIPLES):
        yield text.decode()


def from_lines(texts: Iterable[str]) -> Iterator[ox.Quad]:
    """The quads of N-Triples or N-Quads that we wrote ourselves."""
    for text in texts:
        try:
            yield from ox.parse(text, ox.RdfFormat.N_QUADS)
        except SyntaxError as error:
            line = text.split("\n")[(error.lineno or 1) - 1]
            raise KgframesError(f"This cannot be written as RDF: {line[:300]} ({_cause(error)})") from error


def output_format(path: Path) -> ox.RdfFormat:
    if path == STDIN:
        return ox.RdfFormat.N_QUADS
    if suffix(path) not in FORMATS:
        raise KgframesError(f"{path}: the extension must name an RDF syntax: {' '.join(FORMATS)}.")
    return FORMATS[suffix(path)]


def serialize(quads: Iterable[ox.Quad], path: Path) -> None:
    """Write in the syntax that the extension names. One that has no named graphs gets their union."""
    syntax = output_format(path)
    statements: Any = quads if syntax.supports_datasets else (quad.triple for quad in quads)
    if syntax == ox.RdfFormat.RDF_XML:
        statements = map(guards.fit_for_xml, statements)
    with output(path) as stream:
        ox.serialize(statements, stream, syntax, prefixes=_WRITTEN_PREFIXES)


def _parse_lines(
    path: Path, stream: IO[str], syntax: ox.RdfFormat, bad_line: Report | None
) -> Iterator[ox.Quad]:
    watched, done = guards.Watched(path, stream), 0
    while batch := watched.read_lines(_BATCH):
        try:
            yield from list(ox.parse("".join(batch), syntax))
        except SyntaxError:
            for number, line in enumerate(batch, done + 1):
                try:
                    yield from list(ox.parse(line, syntax))
                except SyntaxError as error:
                    message = f"{path}, line {number}: {_cause(error)}"
                    if bad_line is None:
                        raise KgframesError(message) from error
                    bad_line(message)
        done += len(batch)


def _parse_whole(path: Path, stream: IO[str], syntax: ox.RdfFormat) -> Iterator[ox.Quad]:
    source: Any = guards.Watched(path, stream)
    if syntax == ox.RdfFormat.RDF_XML:
        source = guards.checked_xml(path, stream.read())
    elif syntax == ox.RdfFormat.JSON_LD:
        source = guards.checked_json(path, stream.read())
    quads = ox.parse(source, syntax, base_iri=path.resolve().as_uri())
    try:
        yield from quads
    except (SyntaxError, MemoryError) as error:
        place = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        raise KgframesError(f"{path}{place}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return re.sub(r"^Parser error (at|between) line .*?: ", "", message)[:300]
