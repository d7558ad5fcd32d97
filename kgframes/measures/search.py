"""Exact search for related points, compiled. It skips only what an upper bound rules out.

The element term is 1 less the losses of both points, each halved. If a role has the share u of the
query's weight, and its best match in another point scores s and has the share v of that point's, the
term is at most 1 - (u + v)(1 - s) / 2, and a role that the other point lacks takes away u / 2.
The query's roles are visited from the heaviest down. Each visit settles all points that have that role,
so later visits need only find points that lack it, and the loss soon rules out all that are left.
"""

import numpy as np

from kgframes.measures.index import Index
from kgframes.measures.kernels import concept_score, entry, helper, score
from kgframes.measures.points import Points

SLACK = 1e-9  # far more than rounding can move a bound


@helper
def find_slot(index: Index, frame: int, role: int) -> int:
    for slot in range(index.slot_starts[frame], index.slot_starts[frame + 1]):
        if index.slot_role[slot] == role:
            return slot
    return -1


@helper
def insert(rows: np.ndarray, scores: np.ndarray, first: int, k: int, row: int, value: float) -> float:
    """Keep the best k in first:first + k, the lower row first in a tie. Returns the score to beat."""
    at = first + k
    while at > first and (scores[at - 1] < value or (scores[at - 1] == value and rows[at - 1] > row)):
        at -= 1
        if at + 1 < first + k:
            rows[at + 1], scores[at + 1] = rows[at], scores[at]
    if at < first + k:
        rows[at], scores[at] = row, value
    return scores[first + k - 1]


@entry
def search(
    points: Points,
    index: Index,
    best: np.ndarray,
    seen: np.ndarray,
    queries: tuple[int, int],
    frames: np.ndarray,
    terms: np.ndarray,
    k: int,
    floor: float,
    rows: np.ndarray,
    scores: np.ndarray,
    ends: np.ndarray,
) -> None:
    """Search for a range of points of one frame, in `frames`, whose terms (times alpha) descend.

    With k > 0, each query has k places in `rows` and `scores`, which start at -1 and 0.
    With k = 0, the rows that score at least `floor` are appended to `rows` from ends[query] on,
    and ends[query + 1] is set; once `rows` is full, it is set to len(rows).
    """
    reach = 1 - points.alpha
    for a in range(queries[0], queries[1]):
        out = (a - queries[0]) * k if k else ends[a]
        bar = floor
        seen[a] = a
        first_lead, end_lead = index.lead_starts[a], index.lead_starts[a + 1]
        for rank in range(len(frames)):
            frame, term = frames[rank], terms[rank] + SLACK
            if term + reach < bar or out == len(rows):
                break
            ceiling = 1.0
            for lead in range(first_lead, end_lead):
                if find_slot(index, frame, points.role[index.lead_first[lead]]) < 0:
                    ceiling -= index.lead_share[lead] / 2
                    if term + reach * ceiling < bar:
                        break

            for lead in range(first_lead, end_lead if reach else first_lead):
                if term + reach * ceiling < bar:
                    break
                first, share = index.lead_first[lead], index.lead_share[lead]
                slot = find_slot(index, frame, points.role[first])
                if slot < 0:
                    continue
                first_item, end_item = index.item_starts[slot], index.item_starts[slot + 1]
                # Begin at the query's own concept: good matches raise the bar early.
                start = index.element_item[first] if rank == 0 else first_item
                for step in range(start, start + end_item - first_item):
                    item = step if step < end_item else step - end_item + first_item
                    match = 0.0
                    for element in range(first, index.lead_end[lead]):
                        found = concept_score(
                            points.concepts, points.concept[element], index.item_concept[item]
                        )
                        match = found if found > match else match
                    for posting in range(index.posting_starts[item], index.posting_starts[item + 1]):
                        loss = (share + index.posting_share[posting]) * (1 - match) / 2
                        if term + reach * (ceiling - loss) < bar:
                            break
                        b = index.posting_point[posting]
                        if seen[b] != a:
                            seen[b] = a
                            value = score(points, best, a, b)
                            if value >= bar and k:
                                bar = insert(rows, scores, out, k, b, value)
                            elif value >= bar and out < len(rows):
                                rows[out] = b
                                out += 1
                ceiling -= share / 2

            # Points that share no role score the frame term alone, so the first k win that tie.
            first, end = index.frame_starts[frame], index.frame_starts[frame + 1]
            if term >= bar:
                for b in range(first, end if k == 0 or end - first <= k else first + k + 1):
                    if seen[b] != a:
                        seen[b] = a
                        if k:
                            bar = insert(rows, scores, out, k, b, terms[rank])
                        elif out < len(rows):
                            rows[out] = b
                            out += 1
        if k == 0:
            ends[a + 1] = out
