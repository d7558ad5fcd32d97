"""What the input says of frame instances, gathered by subject, and which of it we once wrote ourselves."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from kgframes.instances import FrameInstance
from kgframes.rdf import dialects
from kgframes.rdf.vocabulary import GRAPHS, KGF, LABEL, PROV, RDFS, TYPE, Block, Pair, kgf, value

Fact = tuple[str, Any]
"""What a pair means: ("class", FrameClass), ("roleProperty", (RoleProperty, filler)), ("a", the name
of a class of ours), ("label", literal), or a property of ours by name with its object."""

HINTS = ("subject", "object", "argument")

# Always derived anew, so not worth remembering.
_DERIVED = (
    *(f"{TYPE} {kgf.Relatedness}", kgf.source, kgf.target, kgf.weight, kgf.sameContentAs),
    *(kgf.clustroid, kgf.memberOf, kgf.centrality, kgf.border),
)
_DERIVED_NODES = {f"{TYPE} {name}" for name in (kgf.Label, kgf.Prototype, kgf.Run)}
_GRAPHS = {f"<{graph}>" for graph in GRAPHS.values()}
_OUR_PREDICATES = (f"<{KGF}", f"<{PROV}", f"<{RDFS}label", TYPE, "<http://framebase.org/")


@lru_cache(1 << 18)
def meaning(pair: Pair) -> Fact | None:
    predicate, _, term = pair.partition(" ")
    if predicate == TYPE:
        if term.startswith(KGF, 1):
            return "a", term[len(KGF) + 1 : -1]
        found = dialects.parse_frame(value(term))
        return ("class", found) if found else None
    if predicate.startswith(KGF, 1):
        name = predicate[len(KGF) + 1 : -1]
        if name not in HINTS:
            return name, term
        role = dialects.RoleProperty(None, None, name)
    elif predicate == LABEL:
        return "label", term
    elif not (role := dialects.parse_role(value(predicate))):  # type: ignore[assignment]
        return None
    return "roleProperty", (role, dialects.concept_iri(value(term)))


class Statements:
    """Triples may come in any order and from any number of documents."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.nodes: dict[str, list[Pair]] = {}
        self.derived: set[str] = set()  # our labels, prototypes and runs
        # Found as the instances are assembled:
        self.predicted: set[tuple[str, Pair]] = set()
        self.overruled: list[FrameInstance] = []  # KNEWS's candidates as they were before a user settled them
        self.count = 0
        self._shared: dict[Pair, Pair] = {}
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        """Take in N-Triples as pyoxigraph writes them."""
        nodes, shared = self.nodes, self._shared
        for subject, pair in split(text):
            self.count += 1
            if pair not in shared:
                if pair.startswith(_DERIVED) or meaning(pair) is None:
                    continue
                shared[pair] = pair
            nodes.setdefault(subject, []).append(shared[pair])
            if pair in _DERIVED_NODES:
                self.derived.add(subject)

    @contextmanager
    def supposing(self, blocks: list[Block]) -> Iterator[None]:
        """Take in triples of our own for a while, as if they were input."""
        before = {subject: self.nodes.get(subject) for subject, _ in blocks}
        for subject, pairs in blocks:
            self.nodes[subject] = self.nodes.get(subject, []) + pairs
        yield
        for subject, earlier in before.items():
            if earlier is None:
                del self.nodes[subject]
            else:
                self.nodes[subject] = earlier

    def facts(self, subject: str) -> dict[str, list[Any]]:
        """What is said of a node, by kind, in an order that does not depend on the input's."""
        found: dict[str, list[Any]] = {}
        for pair in sorted(set(self.nodes.get(subject, ()))):
            if fact := meaning(pair):
                found.setdefault(fact[0], []).append(fact[1])
        return found

    def given(self, subject: str) -> list[Pair]:
        """What the source graph has of a node, of all that we might say of it."""
        pairs = self.nodes.get(subject, [])
        if self.derived or self.predicted:
            return [pair for pair in pairs if not self.is_ours(subject, pair)]
        return pairs

    @property
    def has_run(self) -> bool:
        """Whether an export of ours is among the input."""
        return f"{TYPE} {kgf.Run}" in self._shared

    @property
    def may_hold_predictions(self) -> bool:
        """If not, `is_ours` is right even before the instances are assembled."""
        marks = (kgf.confidence, kgf.element, kgf.instance, kgf.rejectedBy)
        return any(pair.startswith(marks) for pair in self._shared)

    def is_ours(self, subject: str, pair: Pair) -> bool:
        """Whether a triple is a prediction, edge, prototype or setting of an earlier run."""
        if subject in self.derived or (subject in _GRAPHS and pair.startswith(PROV, 1)):
            return pair.startswith(_OUR_PREDICATES)
        return pair.startswith(_DERIVED) or (subject, pair) in self.predicted


def split(text: str) -> Iterator[tuple[str, Pair]]:
    for line in text.split(" .\n")[:-1]:
        subject, _, pair = line.partition(" ")
        yield subject, pair
