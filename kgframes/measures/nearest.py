"""Each point's nearest neighbors, or all that lie within a distance, without a matrix of all pairs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np

from kgframes.errors import KgframesError
from kgframes.measures.index import Index, index_of
from kgframes.measures.measure import Measure
from kgframes.measures.points import Points, points_of, scratch
from kgframes.table import InstanceTable

Run = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # an ordered map
Edges = tuple[np.ndarray, np.ndarray, np.ndarray]  # sources, targets, weights

TASK_POINTS = 5_000  # fewer are not worth sending to a worker
MOST_TASKS = 32  # each carries all points


def neighbors(table: InstanceTable, measure: Measure, k: int = 5, run: Run = map) -> Edges:
    """Edges from each row to its k most related rows of any frame, exactly.

    Each unordered pair comes once, with source < target, sorted. The lower row wins a tie, and
    rows that are not related at all get no edge.
    """
    check_count("The number of neighbors", k, 0)
    return nearest_edges(points_of(table, measure), k, run)


def nearest_edges(points: Points, k: int, run: Run = map) -> Edges:
    count = len(points.frame)
    k = min(int(k), count - 1)
    if k <= 0:
        return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)
    index = index_of(points)
    bounds = np.linspace(0, count, min(-(-count // TASK_POINTS), MOST_TASKS) + 1).astype(int).tolist()
    found = run(_nearest, [(points, index, span, k) for span in pairwise(bounds)])
    rows, weights = map(np.concatenate, zip(*found, strict=True))
    related = np.flatnonzero(weights > 0)
    a, b = related // k, rows[related].astype(np.int64)
    pairs, first = np.unique(np.minimum(a, b) * count + np.maximum(a, b), return_index=True)
    return pairs // count, pairs % count, weights[related[first]]


def within(points: Points, distance: float, across_frames: bool, room: int) -> tuple[np.ndarray, np.ndarray]:
    """Point i has the candidates rows[ends[i]:ends[i + 1]]: all within the distance, give or take rounding.

    At most `room` are kept. The list of a point that ends there, and of all after it, is incomplete.
    """
    from kgframes.measures.search import SLACK, search

    count, index = len(points.frame), index_of(points)
    rows, ends = np.empty(room, np.int32), np.zeros(count + 1, np.int64)
    work = points, index, scratch(points), np.full(count, -1, np.int32)
    for visit in _visits(points, index, (0, count), across_frames):
        search(*work, *visit, 0, 1 - distance - SLACK, rows, np.zeros(0), ends)
    return rows, ends


def check_count(name: str, value: Any, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise KgframesError(f"{name} must be a whole number, at least {least}, not {value!r}.")


def _nearest(task: tuple[Points, Index, tuple[int, int], int]) -> tuple[np.ndarray, np.ndarray]:
    from kgframes.measures.search import search

    points, index, (first, end), k = task
    rows, scores = np.full((end - first) * k, -1, np.int32), np.zeros((end - first) * k)
    work = points, index, scratch(points), np.full(len(points.frame), -1, np.int32)
    for visit in _visits(points, index, (first, end), across_frames=True):
        places = slice((visit[0][0] - first) * k, (visit[0][1] - first) * k)
        search(*work, *visit, k, 0.0, rows[places], scores[places], np.zeros(0, np.int64))
    return rows, scores


def _visits(
    points: Points, index: Index, span: tuple[int, int], across_frames: bool
) -> Iterator[tuple[tuple[int, int], np.ndarray, np.ndarray]]:
    """For each frame in a range of points: its part of the range, the frames to search, and their terms."""
    present = np.flatnonzero(np.diff(index.frame_starts))
    starts = index.frame_starts.tolist()
    for frame in np.unique(points.frame[span[0] : span[1]]).tolist():
        frames, terms = np.array([frame]), np.ones(1)
        if across_frames:
            others = present[present != frame]
            scores = points.frame_scores[points.frame_rows[frame], points.frame_rows[others]]
            order = np.argsort(-scores, kind="stable")
            frames, terms = np.concatenate([frames, others[order]]), np.concatenate([terms, scores[order]])
        yield (max(starts[frame], span[0]), min(starts[frame + 1], span[1])), frames, points.alpha * terms
