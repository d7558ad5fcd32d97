"""The measure of two instances, written once: Python runs it for one pair, and numba for many."""

from collections.abc import Callable
from typing import Any


def formula(concept_score: Callable[[Any, Any, Any], float]) -> Callable[..., float]:
    """With `concept_score(points.concepts, a, b)` as the measure of two fillers."""

    def relatedness(points: Any, best: Any, frames: float, a: int, b: int) -> float:
        """Of the points a and b, whose frames score `frames`. `best` has room for b's elements.

        Each element takes its best match on the other side, and both sides' weighted means are averaged.
        """
        first_a, end_a = points.starts[a], points.starts[a + 1]
        first, end = points.starts[b], points.starts[b + 1]
        if first_a == end_a or first == end:
            return frames if first_a == end_a and first == end else points.alpha * frames
        matched_a = total_a = matched_b = total_b = 0.0
        for j in range(end - first):
            best[j] = 0.0
        for i in range(first_a, end_a):
            top = 0.0
            for j in range(first, end):
                if points.role[i] == points.role[j]:
                    found = concept_score(points.concepts, points.concept[i], points.concept[j])
                    top, best[j - first] = max(top, found), max(best[j - first], found)
            matched_a += points.weight[i] * top
            total_a += points.weight[i]
        for j in range(first, end):
            matched_b += points.weight[j] * best[j - first]
            total_b += points.weight[j]
        return points.alpha * frames + (1 - points.alpha) * ((matched_a / total_a + matched_b / total_b) / 2)

    return relatedness
