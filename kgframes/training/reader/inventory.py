"""Everything that the network can predict, numbered."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgframes.lexicon import framenet
from kgframes.training.reader.examples import Example

MIN_SENSE_COUNT = 3  # rarer concepts have only their lexicon vector
_ROLE_LINKS = ("Inheritance", "Using", "Perspective_on", "Causative_of", "Inchoative_of")


class Inventory:
    def __init__(self, sources: dict[str, list[Example]]) -> None:
        syntax = {
            row[:1] + row[2:] for e in sources["full text"] + sources["plain"] for row in map(tuple, e.syntax)
        }
        self.tags, self.relations, self.names = (_numbered(column) for column in zip(*syntax, strict=True))
        self.unit_counts = Counter((t.lemma, t.frame) for e in sources["full text"] for t in e.targets)
        seen = Counter(concept for example in sources["senses"] for *_, concept in example.senses)
        self.frequent_concepts = sorted(
            concept for concept, count in seen.items() if count >= MIN_SENSE_COUNT
        )

        frames = framenet().frames
        pairs = [(frame.name, role) for frame in frames.values() for role in frame.roles]
        self.roles = {pair: number for number, pair in enumerate(pairs)}
        self.role_names = _numbered(role for _, role in pairs)
        frame_parents, role_parents = defaultdict(list), defaultdict(list)
        for relation in framenet().relations:
            if relation.kind in _ROLE_LINKS:
                frame_parents[frames[relation.child].number].append(frames[relation.parent].number)
                for above, below in relation.roles:
                    if (relation.child, below) in self.roles and (relation.parent, above) in self.roles:
                        parent = self.roles[relation.parent, above]
                        role_parents[self.roles[relation.child, below]].append(parent)
        self.frame_families = [_family(frame, frame_parents) for frame in range(len(frames))]
        self.role_families = [_family(role, role_parents) for role in range(len(pairs))]


def _numbered(values: Iterable[str]) -> dict[str, int]:
    return {value: number for number, value in enumerate(sorted(set(values)))}


def _family(member: int, parents: dict[int, list[int]]) -> list[int]:
    """A frame or role and its nearest ancestors, which share what is learned of it."""
    family = [member]
    for relative in family:
        family.extend(parent for parent in dict.fromkeys(parents[relative]) if parent not in family)
    return family[:6]
