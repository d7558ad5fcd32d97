"""An endless, seeded stream of batches that mixes the sources."""

import random
from collections.abc import Iterator

from kgframes.training.reader.examples import Example, Target

BATCH_WORDS = 440
POOL = 400  # examples sorted by length together, so that a batch needs little padding
# Each source's share of the steps at the start and at the end, when the full text matters most.
SHARES = {
    "lexicographic": (0.60, 0.36),
    "full text": (0.10, 0.30),
    "senses": (0.23, 0.27),
    "plain": (0.07, 0.07),
}


class Batches:
    def __init__(self, sources: dict[str, list[Example]], seed: str, offset: float) -> None:
        """Streams with one seed go through the examples in one order, each from its own `offset` below 1."""
        self.seed, self.offset = seed, offset
        self.random = random.Random(f"{seed} {offset}")
        self.streams = {
            source: self._stream(source, examples) for source, examples in sources.items() if examples
        }

    def draw(self, progress: float) -> tuple[str, list[Example]]:
        shares = [first + (last - first) * progress for first, last in map(SHARES.__getitem__, self.streams)]
        [source] = self.random.choices(list(self.streams), shares)
        return source, next(self.streams[source])

    def _stream(self, source: str, examples: list[Example]) -> Iterator[list[Example]]:
        if source == "senses":  # the part of SemCor that tags only verbs teaches less per word
            examples = examples + [
                example for example in examples if 4 * len(example.senses) > len(example.words)
            ]
        shuffler, skipped = random.Random(self.seed), int(self.offset * len(examples))
        while True:
            order = shuffler.sample(examples, len(examples))
            order = order[skipped:] + order[:skipped]
            for start in range(0, len(order), POOL):
                pool = order[start : start + POOL]
                if source == "lexicographic":
                    pool = [self._crop(example) for example in pool]
                batches = list(by_length([self._retype(example) for example in pool]))
                yield from self.random.sample(batches, len(batches))

    def _crop(self, example: Example) -> Example:
        """Only a few words around what is annotated, which nearly halves the cost."""
        used = [
            at
            for t in example.targets
            for at in t.words + [x for _, *ends in t.arguments or () for x in ends]
        ]
        if not used:
            return example
        start = max(0, min(used) - self.random.randint(1, 5))
        end = max(used) + 1 + self.random.randint(1, 5)
        return _cut(example, start, end)

    def _retype(self, example: Example) -> Example:
        """As people type: sometimes without capitals, or without the full stop."""
        if self.random.random() < 0.1 and len(example.words) > 1 and example.words[-1] in ".?!":
            example = _cut(example, 0, len(example.words) - 1)
        if self.random.random() < 0.06:
            example = example._replace(words=[word.lower() for word in example.words])
        return example


def by_length(examples: list[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for example in sorted(examples, key=lambda example: len(example.words)):
        if batch and (len(batch) + 1) * (len(example.words) + 2) > BATCH_WORDS:
            yield batch
            batch = []
        batch.append(example)
    yield batch


def _cut(example: Example, start: int, end: int) -> Example:
    """Words `start` to `end`. A head outside them becomes -1, which no loss counts."""
    targets = [
        Target(
            [at - start for at in target.words],
            target.lemma,
            target.frame,
            target.arguments
            and [(role, i - start, min(j, end - 1) - start) for role, i, j in target.arguments if i < end],
        )
        for target in example.targets
        if target.words[-1] < end
    ]
    syntax = [
        (tag, head - start if start <= head < end else -1, relation, name)
        for tag, head, relation, name in example.syntax[start:end]
    ]
    senses = [(at - start, lemma, concept) for at, lemma, concept in example.senses if start <= at < end]
    return Example(example.words[start:end], targets, senses, syntax)
