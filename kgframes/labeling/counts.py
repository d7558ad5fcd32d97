"""Numbered names, sparse counts and ragged arrays: what both models are made of."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from kgframes.files.archives import DataFile, pack_json


class Vocabulary(dict[str, int]):
    """Numbers names as they are first asked for. 0 stands for a missing or unknown name."""

    def __init__(self, names: Iterable[str] = ("",)) -> None:
        listed = list(names)
        super().__init__(zip(listed, range(len(listed)), strict=True))

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return len(self) - 1

    def add(self, names: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, names), np.int64)

    def find(self, names: Iterable[str]) -> np.ndarray:
        return np.fromiter((self.get(name, 0) for name in names), np.int64)

    def pack(self) -> np.ndarray:
        return pack_json(list(self))


class Counts:
    """A count, or a column of them, for each of some non-negative keys, which are kept sorted."""

    def __init__(self, keys: np.ndarray, counts: np.ndarray) -> None:
        self.keys, self.counts = keys, counts

    @classmethod
    def of(cls, keys: np.ndarray, weights: np.ndarray | None = None) -> Self:
        if weights is None:
            return cls(*np.unique(keys, return_counts=True))
        distinct, rows = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(rows, weights).astype(np.int64))

    def __getitem__(self, keys: np.ndarray) -> np.ndarray:
        if not len(self.keys):
            return np.zeros((*self.counts.shape[:-1], len(keys)), np.int64)
        rows = self.keys[:-1].searchsorted(keys)
        return self.counts.take(rows, -1) * (self.keys.take(rows) == keys)

    def plus(self, other: "Counts", times: int) -> "Counts":
        if not len(self.keys):
            return Counts(other.keys, other.counts * times)
        return Counts.of(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.counts, other.counts * times])
        )

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {
            f"{name}_gaps": _planes(np.diff(self.keys, prepend=0)),
            f"{name}_counts": _planes(self.counts),
        }

    @classmethod
    def load(cls, file: DataFile, name: str) -> Self:
        keys = _numbers(file[f"{name}_gaps"], 8)
        return cls(keys.cumsum(out=keys), _numbers(file[f"{name}_counts"], 4))


def _planes(numbers: np.ndarray) -> np.ndarray:
    """One row for each byte that the largest number needs. That compresses far better than the numbers."""
    width = (int(numbers.max(initial=0)).bit_length() + 7) // 8
    return np.ascontiguousarray(numbers.astype("<i8")[:, None].view(np.uint8).T[:width])


def _numbers(planes: np.ndarray, width: int) -> np.ndarray:
    cells = np.zeros((planes.shape[1], width if len(planes) < width else 8), np.uint8)
    for at, plane in enumerate(planes):
        cells[:, at] = plane
    return cells.view(f"<i{cells.shape[1]}")[:, 0]


def sums(owners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each cell, the sum of the values of all cells with its owner."""
    return np.bincount(owners, values)[owners]


def log_sums(owners: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """For each owner, the log of the sum of exp(score) over its cells; 0 for an owner without cells."""
    highest = np.full(count, -np.inf)
    np.maximum.at(highest, owners, scores)
    totals = np.bincount(owners, np.exp(scores - highest[owners]), count)
    return np.where(totals > 0, highest + np.log(totals.clip(1e-300)), 0)


def softmax(owners: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.exp(scores - log_sums(owners, scores, owners.max(initial=-1) + 1)[owners])
