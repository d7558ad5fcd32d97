"""A generation's quads as text, with a hash of each line: for finding differences and repeats."""

import io
from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from kgframes.store import layout, packing

_HASH = np.dtype("<u8")
_SELECTED = 32 << 20  # bytes at a time


def keep(path: Path, data: bytes) -> None:
    path.write_bytes(packing.pack(data))
    hashes = np.fromiter(map(xxh3_64_intdigest, io.BytesIO(data)), _HASH)
    path.with_suffix(layout.HASHES).write_bytes(hashes.tobytes())


class Chunks:
    def __init__(self, generation: Path) -> None:
        self.paths = layout.chunk_paths(generation)
        self.hashes = [np.fromfile(path.with_suffix(layout.HASHES), _HASH) for path in self.paths]
        self.sorted = np.sort(np.concatenate(self.hashes))

    def missing_from(self, other: "Chunks") -> list[np.ndarray]:
        """For each chunk, which of its lines the other generation lacks."""
        places = other.sorted.searchsorted(self.sorted).clip(max=len(other.sorted) - 1)
        missing = self.sorted[other.sorted[places] != self.sorted]
        return [np.isin(hashes, missing) for hashes in self.hashes]

    def firsts(self) -> list[np.ndarray]:
        """For each chunk, which of its lines have not come before."""
        hashes = np.concatenate(self.hashes)
        repeated = np.flatnonzero(np.isin(hashes, self.sorted[1:][self.sorted[1:] == self.sorted[:-1]]))
        first = np.ones(len(hashes), bool)
        first[np.delete(repeated, np.unique(hashes[repeated], return_index=True)[1])] = False
        return np.split(first, np.cumsum([len(each) for each in self.hashes])[:-1])

    def select(self, masks: list[np.ndarray]) -> Iterator[bytes]:
        found: list[bytes] = []
        for path, mask in zip(self.paths, masks, strict=True):
            if mask.any():
                found += compress(io.BytesIO(packing.unpack(path)), mask.tolist())
            if found and (path == self.paths[-1] or sum(map(len, found)) > _SELECTED):
                yield b"".join(found)
                found = []
