"""Rival readings: KNEWS writes one instance for each frame that any word of a synset can evoke."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import log

from kgframes.instances import FrameInstance, Status
from kgframes.labeling.cascade import Model, Ranking
from kgframes.labeling.features import Table
from kgframes.labeling.records import Record, lemmas_of, record_of, senses_of
from kgframes.lexicon import framenet

_STRAY = 3.0  # the log odds against a synset, for each rival frame that none of its words evokes


def contests(instances: Sequence[FrameInstance]) -> list[list[int]]:
    """The positions of instances that share their words and differ in frames. The user's rejects stay out."""
    groups = defaultdict(list)
    for at, instance in enumerate(instances):
        if instance.rivalry and instance.frame and instance.status in (Status.ASSERTED, Status.REJECTED):
            fillers = frozenset(element.filler for element in instance.elements)
            groups[instance.rivalry, instance.lemma, instance.sense, fillers].append(at)
    return [group for group in groups.values() if len({instances[at].frame for at in group}) > 1]


def rank(model: Model, groups: Sequence[Sequence[FrameInstance]]) -> tuple[Table, Ranking]:
    """Each group's frames, judged on what its members have in common."""
    frames = [sorted({instance.frame or "" for instance in group}) for group in groups]
    table = Table.of(
        [_common_record(group, tuple(names)) for group, names in zip(groups, frames, strict=True)]
    )
    return table, model.frames(table, frames)


def _common_record(group: Sequence[FrameInstance], frames: tuple[str, ...]) -> Record:
    """Each filler once, without its role, and with the hint that most readings give it."""
    readings = defaultdict(list)
    for element in {element for instance in group for element in instance.elements if element.filler}:
        readings[element.filler].append(element._replace(role=None, type=None))
    elements = tuple(
        min(readings[filler], key=lambda e: (not e.hint, repr(e))) for filler in sorted(readings)
    )
    record = record_of(group[0]._replace(frame=None, elements=elements))
    return record if record.sense is not None else record._replace(sense=_sense(record.lemma or "", frames))


@lru_cache(1 << 14)
def _sense(lemma: str, frames: tuple[str, ...]) -> int | None:
    """The lemma only names a synset: "kip.v" stands for sleep. The rival frames give away which."""

    def score(sense: int) -> float:
        words = lemmas_of(sense)
        evoked = {frame for word in words for frame in framenet().dictionary.get(word, ())}
        return log(1 + sum(senses_of(word).get(sense, 0) for word in words)) - _STRAY * len(
            set(frames) - evoked
        )

    return max(senses_of(lemma), key=score, default=None)
