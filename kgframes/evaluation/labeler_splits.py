"""The paper's two ways to hold out FrameNet's lexicographic examples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kgframes.labeling.records import Record

SPLITS = 5
BANDS = ("rare", "middling", "frequent")


class Split(NamedTuple):
    held_out: np.ndarray  # a mask over the records
    bands: np.ndarray | None = None  # for each record, an index into BANDS


def seen_splits(records: Sequence[Record]) -> Iterator[Split]:
    """Five folds that divide each lexical unit's sentences evenly, and so each lemma's too."""
    shuffled = np.random.default_rng(1).permutation(len(records)).tolist()
    folds = np.empty(len(records), np.int64)
    folds[sorted(shuffled, key=lambda row: (records[row].lemma, records[row].frame))] = np.arange(
        len(records)
    )
    return (Split(folds % SPLITS == fold) for fold in range(SPLITS))


def unseen_splits(records: Sequence[Record]) -> Iterator[Split]:
    """A tenth of each band's lexical units with all their sentences, or as many as have distinct frames.

    The bands are thirds of the lexical units, by how often their frame occurs with other lemmas.
    """
    units, frames = Counter(record[:2] for record in records), Counter(record.frame for record in records)
    ranked = sorted(units, key=lambda unit: (frames[unit[0]] - units[unit], unit))
    band_of = {unit: len(BANDS) * rank // len(ranked) for rank, unit in enumerate(ranked)}
    bands = np.array([band_of[record[:2]] for record in records])
    for seed in range(SPLITS):
        chosen: dict[object, tuple] = {}
        sizes: Counter[int] = Counter()
        for rank in np.random.default_rng(seed).permutation(len(ranked)).tolist():
            unit = ranked[rank]
            if unit[0] not in chosen and sizes[band_of[unit]] < len(ranked) / len(BANDS) / 10:
                chosen[unit[0]] = unit
                sizes[band_of[unit]] += 1
        yield Split(np.array([chosen.get(record.frame) == record[:2] for record in records]), bands)
