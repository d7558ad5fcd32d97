"""Prototypes, and how good a piece of common sense each one is."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kgframes.instances import Element, FrameInstance
from kgframes.lexicon import framenet, wordnet
from kgframes.measures.concepts import concept

_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Prototype(NamedTuple):
    """A cluster's clustroid, the member with the least mean distance to the others, as a general fact."""

    instance: FrameInstance
    """The clustroid's frame and roles, safe to publish."""
    label: str
    """Such as "Cutting: Agent chef, Item bread"."""
    clustroid: int
    """An index into the instances that were clustered."""
    members: np.ndarray
    """Indices, ascending."""
    support: int
    exact_support: int
    """The members that say just what the clustroid says."""
    cohesion: float
    """The clustroid's mean relatedness to the other members."""
    prototypicality: float

    @property
    def frame(self) -> str | None:
        return self.instance.frame

    @property
    def elements(self) -> tuple[Element, ...]:
        return self.instance.elements


def witnesses(members: Iterable[FrameInstance]) -> int:
    """The distinct sentences, whatever their case, digits and punctuation. An instance without one counts."""
    texts = [member.sentence.text if member.sentence else None for member in members]
    distinct = {_NOT_LETTERS.sub("", text).lower() for text in set(texts) if text is not None}
    return len(distinct) + texts.count(None)


def prototypicality(instance: FrameInstance, witnesses: int, cohesion: float) -> float:
    """Evidence x cohesion x how much it tells, in [0, 1). No other cluster has a say in it."""
    evidence = math.log(witnesses) / (math.log(witnesses) + 2)
    return evidence * cohesion * _telling(instance)


def _telling(instance: FrameInstance) -> float:
    said = [_news(instance.frame, e.filler) for e in instance.elements if e.role and e.filler]
    return (0.05 + 0.95 * min(max(said, default=0.0), 1.0)) * (1.0 if len(said) > 1 else 0.5)


@lru_cache(maxsize=2**15)
def _news(frame: str, filler: str) -> float:
    found = concept(filler)
    known = framenet().frames.get(frame)
    if found.synset is not None and known:
        pos = wordnet().pos(found.synset)
        if any(f"{word.lower()}.{pos}" in known.lemmas for word in wordnet().words(found.synset)):
            return 0.0
    return max(found.weight - 4, 0.0) / 4
