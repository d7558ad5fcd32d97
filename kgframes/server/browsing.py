"""The graph as the explorer's pages need it: prototypes, members and words."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import pyoxigraph as ox

from kgframes.instances import Element, FrameInstance, Sentence, Span
from kgframes.instances.fillers import local_name
from kgframes.rdf.vocabulary import FE, FRAMEBASE_1, GRAPHS, KGF, RDFS
from kgframes.store import sparql
from kgframes.store.results import Result, to_python

PAGE = 30  # prototypes or members
_HINTS = tuple(KGF + name for name in ("subject", "object", "argument"))
_PUBLIC = ox.NamedNode(GRAPHS["prototypes"])


class Card(NamedTuple):
    """A prototype."""

    iri: str
    label: str
    frame: str
    elements: tuple[Element, ...]
    support: int
    exact_support: int
    prototypicality: float


class Member(NamedTuple):
    instance: FrameInstance
    centrality: float
    is_border: bool
    is_clustroid: bool


class Node:
    """What is said of one subject. `node.support` is a value of kgf:support, or None."""

    def __init__(self, quads: Iterable[ox.Quad]) -> None:
        self.pairs = [(quad.predicate.value, quad.object) for quad in quads]

    def __getattr__(self, name: str) -> Any:
        return next(map(to_python, self.terms(name)), None)

    def terms(self, name: str) -> list[Any]:
        wanted = f"{RDFS}label" if name == "label" else KGF + name
        return [term for predicate, term in self.pairs if predicate == wanted]

    @property
    def span(self) -> Span | None:
        return (self.start, self.end) if isinstance(self.start, int) and isinstance(self.end, int) else None


class Browser:
    """For one request: it remembers what it has looked up."""

    def __init__(self, store: ox.Store) -> None:
        self.store = store
        self.node, self.name = cache(self._node), cache(self._name)

    def rows(self, query: str, **values: Any) -> Result:
        return Result(sparql.execute(self.store, query, values))

    def card(self, iri: str) -> Card | None:
        node = Node(self.store.quads_for_pattern(ox.NamedNode(iri), None, None, _PUBLIC))
        if node.prototypicality is None:
            return None
        frame, elements = self.name(node.terms("frame")[0]), self._roles(node)
        return Card(iri, node.label, frame, elements, node.support, node.exactSupport, node.prototypicality)

    def scored(self, pattern: str = "", **values: Any) -> dict[str, float]:
        """The prototypes ?p that match a pattern, each with its prototypicality."""
        query = f"SELECT DISTINCT ?p ?s {{ GRAPH {_PUBLIC} {{ {pattern} ?p kgf:prototypicality ?s }} }}"
        found: Any = sparql.execute(self.store, query, values)
        return {row[0].value: float(row[1].value) for row in found}

    def having(self, term: ox.NamedNode) -> dict[str, float]:
        """The prototypes with this filler or frame."""
        return self.scored("?p ?role ?term .", term=term)

    def neighbors(self, iri: str) -> dict[str, float]:
        """The weights of a prototype's edges, the greatest first."""
        query = """SELECT ?other ?weight {
            { ?edge kgf:source ?p ; kgf:target ?other } UNION { ?edge kgf:target ?p ; kgf:source ?other }
            ?edge kgf:weight ?weight
        } ORDER BY DESC(?weight) ?other"""
        return dict(self.rows(query, p=ox.NamedNode(iri)))

    def members(self, iri: str, start: int, count: int = PAGE) -> list[Member]:
        """The clustroid, and then the others by centrality."""
        query = f"""SELECT ?i {{
            ?p kgf:clustroid ?clustroid . ?i kgf:memberOf ?p ; kgf:centrality ?centrality
        }} ORDER BY DESC(sameTerm(?i, ?clustroid)) DESC(?centrality) ?i LIMIT {count} OFFSET {start}"""
        found: Any = sparql.execute(self.store, query, {"p": ox.NamedNode(iri)})
        nodes = [self.node(row[0]) for row in found]
        return [
            Member(self._instance(node), node.centrality, bool(node.border), place == 0)
            for place, node in enumerate(nodes, start)
        ]

    def _node(self, term: Any) -> Node:
        is_node = isinstance(term, ox.NamedNode | ox.BlankNode)
        return Node(self.store.quads_for_pattern(term, None, None) if is_node else ())

    def _name(self, term: Any) -> str:
        if isinstance(term, ox.Literal | ox.Triple):
            return str(to_python(term))
        return str(self.node(term).label or local_name(term.value))

    def _instance(self, node: Node) -> FrameInstance:
        source = self.node(next(iter(node.terms("sentence")), None))
        if source.text is None:
            return FrameInstance(None, self._roles(node), node.lemma)
        document = "".join(map(self.name, source.terms("document")))
        elements = tuple(
            Element("".join(map(self.name, each.terms("role"))) or each.hint, each.filler, span=each.span)
            for each in map(self.node, node.terms("element"))
        )
        sentence = Sentence(str(source.text), document, source.id)
        return FrameInstance(None, elements, node.lemma, sentence=sentence, target=node.span)

    def _roles(self, node: Node) -> tuple[Element, ...]:
        """Its roles, and the hints of the fillers that have none."""
        roles = [(self.name(ox.NamedNode(p)), term) for p, term in node.pairs if p.startswith(FE)]
        filled = {term for _, term in roles}
        roles += [
            (local_name(p).removeprefix("fe-"), term)
            for p, term in node.pairs
            if (p in _HINTS or p.startswith(f"{FRAMEBASE_1}fe-")) and term not in filled
        ]
        elements = (
            Element(role, term.value if isinstance(term, ox.NamedNode) else None, label=self.name(term))
            for role, term in roles
        )
        return tuple(sorted(elements, key=lambda element: (element.role, element.label)))
