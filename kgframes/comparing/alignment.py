"""The similarity of two sentences, as an alignment of their frame instances and their words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kgframes.comparing.passages import Passage, Side, passage_of
from kgframes.comparing.words import weight, word_rows
from kgframes.instances import Element, FrameInstance
from kgframes.instances.table import content_of, item_of
from kgframes.measures import Measure
from kgframes.measures.matrix import score_rows

INSTANCE_SHARE = 0.15  # of the default score; the words have the rest


class Match(NamedTuple):
    """A part of each side, one of them the other's best match. A part that matches nothing has None."""

    a: Any
    b: Any
    score: float


class Alignment(NamedTuple):
    score: float
    instances: list[Match]
    """Of FrameInstances."""
    words: list[Match]
    """Of Elements without a role; none under the paper's measure."""
    measure: Measure

    def elements(self, match: Match) -> list[Match]:
        """How the elements of two matched instances align."""
        a, b = ([e for e in side.elements if e.filler] if side else [] for side in (match.a, match.b))
        rows = (np.array([self._score(x, y) for y in b]) for x in a)
        return _aligned(a, b, rows, [1] * len(a), [1] * len(b))[1]

    def _score(self, a: Element, b: Element) -> float:
        (role, *one), (other_role, *other) = item_of(a), item_of(b)
        if self.measure.role_filter and role != other_role:
            return 0.0
        return self.measure.concepts(self.measure.filler(*one), self.measure.filler(*other))


def similarity(a: Side, b: Side, *, paper: bool = False, **options: Any) -> float:
    """How alike two sentences, or two sequences of instances, are: from 0 to 1, and 0 if one is empty.

    `paper` aligns only the instances, without weights. Other options are those of `Measure`.
    """
    return align(a, b, paper=paper, **options).score


def align(a: Side, b: Side, *, paper: bool = False, **options: Any) -> Alignment:
    """`similarity`, with the matches behind it."""
    measure = measure_for(paper, options)
    return align_passages(passage_of(a), passage_of(b), measure, paper)


def measure_for(paper: bool, options: dict[str, Any]) -> Measure:
    return Measure(**{"weights": not paper, **options})


def align_passages(a: Passage, b: Passage, measure: Measure, paper: bool) -> Alignment:
    (left, left_counts), (right, right_counts) = _distinct(a.instances), _distinct(b.instances)
    score, instances = _aligned(left, right, score_rows(left, right, measure), left_counts, right_counts)
    if paper:
        return Alignment(score, instances, [], measure)
    by_words, words = _aligned(
        [word.element for word in a.words],
        [word.element for word in b.words],
        word_rows(a.words, b.words, measure),
        [weight(word) for word in a.words],
        [weight(word) for word in b.words],
    )
    share = INSTANCE_SHARE if left and right else 0.0
    return Alignment(share * score + (1 - share) * by_words, instances, words, measure)


def _distinct(instances: list[FrameInstance]) -> tuple[list[FrameInstance], list[int]]:
    """One instance for each content, and how many have it."""
    contents = list(map(content_of, instances))
    return list(dict(zip(contents, instances, strict=True)).values()), list(Counter(contents).values())


def _aligned(
    a: Sequence[Any],
    b: Sequence[Any],
    rows: Iterator[np.ndarray],
    a_weights: Sequence[float],
    b_weights: Sequence[float],
) -> tuple[float, list[Match]]:
    """The weighted mean of each side's best scores, averaged over both sides, and those matches."""
    a_best, a_partner = np.zeros(len(a)), np.full(len(a), -1)
    b_best, b_partner = np.zeros(len(b)), np.full(len(b), -1)
    for at, row in enumerate(rows if b else ()):
        if row.any():
            a_best[at], a_partner[at] = row.max(), row.argmax()
            b_partner[row > b_best] = at
            np.maximum(b_best, row, out=b_best)
    pairs = dict(zip(enumerate(a_partner.tolist()), a_best.tolist(), strict=True))
    pairs |= {(i, j): b_best.item(j) for j, i in enumerate(b_partner.tolist())}
    matches = [Match(a[i] if i >= 0 else None, b[j] if j >= 0 else None, s) for (i, j), s in pairs.items()]
    both = np.average(a_best, weights=a_weights) + np.average(b_best, weights=b_weights) if a and b else 0
    return float(both / 2), matches
