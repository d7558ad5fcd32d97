"""The measure and its options, for one pair at a time. kernels.py gives the same bits for many pairs."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from kgframes.errors import KgframesError
from kgframes.instances import FrameInstance
from kgframes.measures.concepts import (
    Concept,
    Vector,
    ancestry,
    concept,
    cosine,
    local_name,
    rounded,
    wu_palmer,
)
from kgframes.measures.frames import frame_numbers, frame_scores
from kgframes.measures.word2vec import Vectors, read_vectors
from kgframes.table import Content, content_of


class Filler(NamedTuple):
    concept: Concept
    own: Vector | None  # from the user's file
    weight: float


@dataclass(frozen=True)
class Measure:
    """relatedness = alpha * frames + (1 - alpha) * elements, in [0, 1].

    frame_measure: "occ" (co-occurrence) or "dist" (the cosine of the frames' words).
    concept_measure: "vectors" (cosine, floored at 0) or "wup" (Wu-Palmer).
    role_filter: only elements with the same role name can match.
    weights: an element counts by how much its concept says, so "coffee" more than "person".
    concept_vectors, word_vectors: word2vec text files, for fillers and for "dist".
    """

    alpha: float = 0.4
    frame_measure: str = "occ"
    concept_measure: str = "vectors"
    role_filter: bool = True
    weights: bool = True
    concept_vectors: str | Path | None = None
    word_vectors: str | Path | None = None

    def __post_init__(self) -> None:
        check_fraction("alpha", self.alpha)
        check_choice("frame measure", self.frame_measure, ("occ", "dist"))
        check_choice("concept measure", self.concept_measure, ("vectors", "wup"))
        if self.word_vectors:
            frame_scores(self.frame_measure, self.word_vectors)
        _ = self.own_vectors  # a bad file is refused now, before any costly work

    @cached_property
    def own_vectors(self) -> Vectors | None:
        return read_vectors(self.concept_vectors) if self.concept_vectors else None

    def filler(self, name: str, label: str = "") -> Filler:
        found, own = concept(name, label), None
        if self.own_vectors:
            values = self.own_vectors.find(name, f"<{name}>", local_name(name))
            if values is not None and (own := rounded(values)):
                found = found._replace(identity=f"<{name}> {label}")
        return Filler(found, own, found.weight if self.weights else 1.0)

    def frames(self, a: str, b: str) -> float:
        """A frame scores 1 with itself, and one that FrameNet lacks 0 with any other."""
        if a == b:
            return 1.0
        numbers = frame_numbers()
        scores = frame_scores(self.frame_measure, self.word_vectors)
        return scores.item(numbers.get(a, -1), numbers.get(b, -1))

    def concepts(self, a: Filler, b: Filler) -> float:
        """By the user's vectors if both have one, else by the concept measure, else by identity."""
        one, other = a.concept, b.concept
        if one.identity == other.identity:
            return 1.0
        if a.own and b.own:
            return cosine(a.own, b.own)
        if self.concept_measure == "wup":
            return float(wu_palmer(ancestry(one.synset), ancestry(other.synset)))
        return cosine(one.vector, other.vector) if one.vector and other.vector else 0.0

    def contents(self, a: Content, b: Content) -> float:
        frames = self.frames(a[0], b[0])
        if not a[1] and not b[1]:
            return frames
        left, right = ([(role, self.filler(name, label)) for role, name, label in side[1]] for side in (a, b))
        scores = [
            [self.concepts(x, y) if role == other or not self.role_filter else 0.0 for other, y in right]
            for role, x in left
        ]
        elements = best_match_mean(scores, [x.weight for _, x in left], [y.weight for _, y in right])
        return self.alpha * frames + (1 - self.alpha) * elements


def relatedness(a: FrameInstance, b: FrameInstance, **options: Any) -> float:
    """How related two instances are, from 0 to 1. The options are those of `Measure`.

    Elements that name nothing are ignored. If neither instance has an element, the frames decide alone.
    """
    return (Measure(**options) if options else _DEFAULT).contents(content_of(a), content_of(b))


def best_match_mean(
    scores: list[list[float]], row_weights: list[float], column_weights: list[float]
) -> float:
    """The weighted mean of each row's best score and that of each column's, averaged; 0 without scores."""
    if not row_weights or not column_weights:
        return 0.0
    both = 0.0
    for lines, weights in ((scores, row_weights), (zip(*scores, strict=True), column_weights)):
        matched = total = 0.0
        for line, weight in zip(lines, weights, strict=True):
            matched += weight * max(line)
            total += weight
        both += matched / total
    return both / 2


def check_fraction(name: str, value: Any) -> None:
    if not (isinstance(value, float | Real) and 0 <= float(value) <= 1):
        raise KgframesError(f"{name} must be a number from 0 to 1, not {value!r}.")


def check_choice(name: str, value: Any, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise KgframesError(f"The {name} must be one of {', '.join(choices)}, not {value!r}.")


_DEFAULT = Measure()
