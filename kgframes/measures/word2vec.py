"""Users' own vectors, such as GloVe or NASARI, from word2vec text files."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from kgframes.errors import KgframesError
from kgframes.files.text import read_lines


@dataclass(eq=False)
class Vectors:
    path: Path
    width: int
    by_key: dict[str, np.ndarray]

    def find(self, *keys: str) -> np.ndarray | None:
        """The vector of the first key that has one."""
        return next((self.by_key[key] for key in keys if key in self.by_key), None)


def read_vectors(path: str | Path) -> Vectors:
    """Each line is a key and its numbers; a first line of two counts is optional. Read once per version."""
    stat = os.stat(path)
    return _read(Path(os.path.abspath(path)), stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=2)
def _read(path: Path, *version: int) -> Vectors:
    vectors: dict[str, np.ndarray] = {}
    promised = width = rows = 0
    for number, line in enumerate(read_lines(path), 1):
        fields = line.replace("\t", " ").rstrip("\r\n").split(" ")
        key, *cells = [field for field in fields if field] or [""]
        if not key:
            continue
        if not width and len(cells) == 1 and key.isdecimal() and cells[0].isdecimal():
            promised, width = int(key), int(cells[0])
            continue
        width = width or len(cells)
        rows += 1
        vectors.setdefault(key, _vector(cells, width, f"{path}, line {number}"))
    if promised and promised != rows:
        raise KgframesError(f"{path}, line 1: it announces {promised} vectors, but the file has {rows}.")
    if not vectors:
        raise KgframesError(f"{path} holds no vector. Each line needs a key and its numbers.")
    return Vectors(path, width, vectors)


def _vector(cells: list[str], width: int, place: str) -> np.ndarray:
    if len(cells) != width or not width:
        raise KgframesError(
            f"{place}: expected a key and {width or 'its'} numbers, separated by spaces, "
            f"but found {len(cells)} after the key."
        )
    try:
        with np.errstate(over="ignore"):
            vector = np.array(cells, np.float32)
    except ValueError as error:
        raise KgframesError(f"{place}: {error}.") from error
    if not np.isfinite(vector).all():
        raise KgframesError(f"{place}: a vector may hold only finite numbers.")
    return vector
