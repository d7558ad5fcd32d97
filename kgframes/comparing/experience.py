"""What a graph's instances say about which concepts go together."""

from collections.abc import Sequence
from itertools import combinations

from kgframes.comparing.passages import Passage
from kgframes.instances import FrameInstance
from kgframes.measures import Measure


class Experience:
    def __init__(self, instances: Sequence[FrameInstance]) -> None:
        self.measure = Measure()

    def score(self, passage: Passage) -> float:
        fillers = [self.measure.filler(word.element.filler) for word in passage.words if word.element.filler]
        scores = [self.measure.concepts(a, b) for a, b in combinations(fillers, 2)]
        return sum(scores) / max(len(scores), 1)
