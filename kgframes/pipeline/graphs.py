"""The triples of each graph. Each triple is in just one of them, and the source graph wins."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from kgframes.clustering import Clustering, Prototype
from kgframes.instances import FrameInstance
from kgframes.instances.table import InstanceTable, content_of
from kgframes.measures.nearest import Edges
from kgframes.rdf import describe
from kgframes.rdf.describe import node
from kgframes.rdf.statements import Statements, split
from kgframes.rdf.vocabulary import (
    LABEL,
    SCHEMA_NAMESPACES,
    TYPE,
    Block,
    Pair,
    boolean,
    digest,
    double,
    integer,
    kgf,
    string,
)

Triples = set[tuple[str, Pair]]


def given(texts: Iterable[str], statements: Statements, of_terms: Triples) -> Iterator[Block]:
    """The input, without what we once derived. What it says of the schema's terms is set aside."""
    for text in texts:
        for subject, pair in split(text):
            if statements.is_ours(subject, pair):
                continue
            if subject.startswith(SCHEMA_NAMESPACES, 1):
                of_terms.add((subject, pair))
            else:
                yield subject, [pair]


def divide(schema: Triples, of_terms: Triples, is_export: bool) -> dict[str, Iterator[Block]]:
    """What both have belongs to the source graph, unless it came from an export of our schema graph."""
    parts = (of_terms - schema, schema) if is_export else (of_terms, schema - of_terms)
    return {
        graph: ((subject, [pair]) for subject, pair in sorted(triples))
        for graph, triples in zip(("source", "schema"), parts, strict=True)
    }


def read_from_text(
    instances: Iterable[FrameInstance], exported: Container[str], base: str
) -> Iterator[Block]:
    """The reader's instances and their evidence, which the input has already for the `exported` ones."""
    last = None
    for instance in instances:
        if instance.target:
            yield node(instance), describe.identity(instance) + _read_facts(instance)
        if instance.target and node(instance) not in exported:
            yield from describe.evidence(instance, base, typed=False)
            if instance.sentence and instance.sentence != last:
                sentence, document = describe.sentence(instance.sentence, base)
                yield from (
                    [sentence] if last and last.source == instance.sentence.source else [sentence, document]
                )
                last = instance.sentence


def labels(instances: Iterable[FrameInstance], base: str) -> Iterator[Block]:
    for from_text, alike in groupby(instances, lambda instance: instance.target is not None):
        if not from_text:
            yield from describe.additions(alike, base)
            continue
        for instance in alike:
            if predicted := list(describe.labels(instance, base)):
                yield node(instance), sorted({*describe.facts(instance)} - {*_read_facts(instance)})
                yield from predicted


def not_given(blocks: Iterable[Block], statements: Statements) -> Iterator[Block]:
    for subject, pairs in blocks:
        known = statements.given(subject)
        yield subject, [pair for pair in pairs if pair not in known] if known else pairs


def relatedness(table: InstanceTable, edges: Edges, base: str) -> Iterator[Block]:
    """The first instance of each content holds its edges, and the others point to that."""
    firsts = [node(table.instances[table.representative(row)]) for row in range(len(table))]
    for instance, row in zip(table.instances, table.content.tolist(), strict=True):
        if row >= 0 and node(instance) != firsts[row]:
            yield node(instance), [f"{kgf.sameContentAs} {firsts[row]}"]
    yield from _edges(firsts, edges, base)


def prototype_nodes(table: InstanceTable, result: Clustering, base: str) -> list[str]:
    """Named after what the clustroid says. If some of that is withheld, a guess must not confirm it."""
    nodes = []
    for prototype in result.prototypes:
        clustroid = table.instances[prototype.clustroid]
        content = content_of(clustroid)
        is_shown = [item[:2] for item in content[1]] == [
            item[:2] for item in content_of(prototype.instance)[1]
        ]
        nodes.append(f"<{base}prototype/{digest(repr(content), '' if is_shown else node(clustroid))}>")
    return nodes


def prototypes(nodes: list[str], result: Clustering, base: str) -> Iterator[Block]:
    yield from zip(nodes, map(_prototype, result.prototypes), strict=True)
    yield from _edges(nodes, result.edges, base)


def membership(nodes: list[str], table: InstanceTable, result: Clustering) -> Iterator[Block]:
    centrality, border = result.centrality.tolist(), result.border.tolist()
    for subject, prototype in zip(nodes, result.prototypes, strict=True):
        yield subject, [f"{kgf.clustroid} {node(table.instances[prototype.clustroid])}"]
        for member in prototype.members.tolist():
            pairs = [f"{kgf.memberOf} {subject}", f"{kgf.centrality} {_score(centrality[member])}"]
            if border[member]:
                pairs.append(f"{kgf.border} {boolean(True)}")
            yield node(table.instances[member]), pairs


def _read_facts(instance: FrameInstance) -> list[Pair]:
    """The FrameBase triples that are the reader's, not the labeler's."""
    return describe.facts(instance, [element for element in instance.elements if element.confidence is None])


def _prototype(prototype: Prototype) -> list[Pair]:
    frame = prototype.frame or ""
    return [
        f"{TYPE} {kgf.Prototype}",
        describe.frame_pair(frame),
        f"{LABEL} {string(prototype.label)}",
        *(
            describe.role_pair(frame, each.role, each.filler) if each.role else describe.hint_pair(each)
            for each in prototype.elements
        ),
        f"{kgf.support} {integer(prototype.support)}",
        f"{kgf.exactSupport} {integer(prototype.exact_support)}",
        f"{kgf.prototypicality} {_score(prototype.prototypicality)}",
    ]


def _edges(nodes: list[str], edges: Edges, base: str) -> Iterator[Block]:
    """One for each pair of nodes. A node with several frames is listed several times: its best counts."""
    kind, source, target, weight = f"{TYPE} {kgf.Relatedness}", kgf.source, kgf.target, kgf.weight
    repeated = {name for name, alike in groupby(sorted(nodes)) if len(list(alike)) > 1}
    best: dict[tuple[str, str], float] = {}

    def edge(a: str, b: str, score: float) -> Block:
        return f"<{base}edge/{digest(a, b)}>", [
            kind,
            f"{source} {a}",
            f"{target} {b}",
            f"{weight} {_score(score)}",
        ]

    for start in range(0, len(edges[0]), 100_000):
        for first, second, score in zip(
            *(part[start : start + 100_000].tolist() for part in edges), strict=True
        ):
            a, b = sorted((nodes[first], nodes[second]))
            if a not in repeated and b not in repeated:
                yield edge(a, b, score)
            elif a != b:
                best[a, b] = max(score, best.get((a, b), 0.0))
    yield from (edge(a, b, score) for (a, b), score in best.items())


def _score(score: float) -> str:
    """Rounded, so that the order of a sum does not show."""
    return double(round(score, 6))
