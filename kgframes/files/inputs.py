"""From the paths that a user gives to the documents that they mean."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from kgframes.errors import KgframesError
from kgframes.files.names import STDIN, is_knowledge_base, suffix

Kind = Literal["text", "rdf"]
Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".csv", ".tsv", ".jsonl", ".ndjson")
RDF_SUFFIXES = (".nt", ".nq", ".ttl", ".trig", ".n3", ".rdf", ".owl", ".jsonld")
_RDF_IF_NAMED = (".xml", ".json")  # in a folder, these are mostly something else
_NOT_CONTENT = re.compile(r"[.#]|~\$|__MACOSX$")
_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|copying|notice|changelog)(\.\w+)?$", re.IGNORECASE)


class Input(NamedTuple):
    path: Path
    name: str  # of the document: its file name, behind as many folders as tell it from the others
    kind: Kind


def find(
    paths: Paths, kinds: Collection[Kind] = ("text", "rdf"), skipped: Callable[[Path], object] = id
) -> list[Input]:
    """The files of these kinds, each once, in the order given; a folder's files in the order of their names.

    `skipped` hears of each visible file in a folder that is left out. "-" is taken to be of the first kind.
    """
    found: dict[Path, tuple[Path, Kind]] = {}
    for path in map(Path, listed(paths)):
        if path == STDIN:
            found[path] = path, next(iter(kinds))
        elif path.is_dir():
            for file in _walk(path):
                kind = _kind(file)
                if kind and kind in kinds and file.is_file() and not _ABOUT_THE_FOLDER.match(file.name):
                    found.setdefault(location(file), (file, kind))
                else:
                    skipped(file)
        else:
            found.setdefault(location(path), (path, _named_kind(path, kinds)))
    names = document_names(found)
    return [Input(path, names[place], kind) for place, (path, kind) in found.items()]


def listed(paths: Paths) -> list[str | os.PathLike[str]]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def suffixes(kinds: Collection[Kind] = ("text", "rdf")) -> list[str]:
    return [*(TEXT_SUFFIXES if "text" in kinds else ()), *(RDF_SUFFIXES if "rdf" in kinds else ())]


def location(path: Path) -> Path:
    """Where a file is, however the path to it was spelled."""
    return Path(os.path.realpath(path.parent), path.name)


def file_digest(path: Path) -> str:
    if path == STDIN or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def document_names(paths: Iterable[Path]) -> dict[Path, str]:
    """For each path, its shortest ending that no other has."""
    names: dict[Path, str] = {}
    pending, length = set(paths), 1
    while pending:
        endings = {path: "/".join(path.parts[-length:]) for path in pending}
        uses = Counter(endings.values())
        names |= {path: ending for path, ending in endings.items() if uses[ending] == 1}
        pending, length = pending - names.keys(), length + 1
    return {path: os.fsencode(name).decode(errors="backslashreplace") for path, name in names.items()}


def _walk(folder: Path) -> Iterator[Path]:
    if is_knowledge_base(folder):
        raise KgframesError(f"{folder} is a knowledge base. To read its graph, export it to a file first.")
    for path in sorted(folder.iterdir()):
        if _NOT_CONTENT.match(path.name):
            continue
        if not path.is_dir():
            yield path
        elif not is_knowledge_base(path) and path.resolve() not in (up.resolve() for up in path.parents):
            yield from _walk(path)


def _kind(path: Path) -> Kind | None:
    if suffix(path) in RDF_SUFFIXES:
        return "rdf"
    return "text" if suffix(path) in TEXT_SUFFIXES else None


def _named_kind(path: Path, kinds: Collection[Kind]) -> Kind:
    if not path.exists():
        raise KgframesError(f"{path}: no such file or folder.")
    kind = _kind(path) or ("rdf" if suffix(path) in _RDF_IF_NAMED else None)
    if not suffix(path):
        return next(iter(kinds))
    if kind is None or kind not in kinds:
        raise KgframesError(
            f"{path}: cannot read a {suffix(path)} file here, only {' '.join(suffixes(kinds))}."
        )
    return kind
