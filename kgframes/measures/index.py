"""Inverted lists from a frame, a role and a concept to the points that have them."""

from typing import NamedTuple

import numpy as np

from kgframes.measures.points import Points


class Index(NamedTuple):
    """A frame has slots (its roles), a slot has items (their concepts), and an item has postings (points).

    Each `*_starts` array gives the range that a frame, point, slot or item has in the next level.
    """

    frame_starts: np.ndarray  # frame -> points
    slot_starts: np.ndarray  # frame -> slots
    slot_role: np.ndarray
    item_starts: np.ndarray  # slot -> items
    item_concept: np.ndarray
    posting_starts: np.ndarray  # item -> postings, the least share first
    posting_point: np.ndarray
    posting_share: np.ndarray  # of its point's weight
    lead_starts: np.ndarray  # point -> leads: its roles, the greatest share first
    lead_first: np.ndarray  # the role's elements are first:end
    lead_end: np.ndarray
    lead_share: np.ndarray
    element_item: np.ndarray


def index_of(points: Points) -> Index:
    count, frames = len(points.frame), np.arange(len(points.frame_rows) + 1)
    point = np.repeat(np.arange(count, dtype=np.int32), np.diff(points.starts))
    share = points.weight / np.bincount(point, points.weight)[point]

    order = np.lexsort((share, points.concept, points.role, points.frame[point]))
    frame, role, concept = points.frame[point[order]], points.role[order], points.concept[order]
    postings = _run_starts(frame, role, concept)
    items = _run_starts(frame[postings[:-1]], role[postings[:-1]])
    slot_firsts = postings[items[:-1]]
    element_item = np.empty(len(order), np.int64)
    element_item[order] = np.repeat(np.arange(len(postings) - 1), np.diff(postings))

    runs = _run_starts(point, points.role)
    run_share = np.add.reduceat(share, runs[:-1])
    leads = np.lexsort((-run_share, point[runs[:-1]]))
    return Index(
        points.frame.searchsorted(frames),
        frame[slot_firsts].searchsorted(frames),
        role[slot_firsts],
        items,
        concept[postings[:-1]],
        postings,
        point[order],
        share[order],
        runs.searchsorted(points.starts),
        runs[leads],
        runs[leads + 1],
        run_share[leads],
        element_item,
    )


def _run_starts(*columns: np.ndarray) -> np.ndarray:
    """Where each run of equal rows starts, and where the last one ends."""
    changed = np.ones(len(columns[0]) + 1, bool)
    changed[1:-1] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.flatnonzero(changed)
