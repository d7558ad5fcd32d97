"""A knowledge base as files that other tools load."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from kgframes.errors import KgframesError
from kgframes.files.names import suffix
from kgframes.files.outputs import output
from kgframes.rdf import syntax
from kgframes.rdf.vocabulary import GRAPHS, KGF

if TYPE_CHECKING:
    from kgframes.store.knowledge_base import KnowledgeBase

_SCHEMA = ox.NamedNode(GRAPHS["schema"])


def graph_names(graphs: str | Iterable[str]) -> list[str]:
    """The short names, checked; all of them if none is given."""
    names = [graphs] if isinstance(graphs, str) else list(graphs)
    if unknown := [name for name in names if name not in GRAPHS]:
        raise KgframesError(f"There is no graph {unknown[0]!r}, only {', '.join(GRAPHS)}.")
    return [name for name in GRAPHS if name in names or not names]


def quads(store: ox.Store, graphs: list[str]) -> Iterator[ox.Quad]:
    """Unless it is asked for, the schema is cut down to the terms in use: the rest tells of other graphs."""
    if "schema" in graphs:
        for name in graphs:
            yield from store.quads_for_pattern(None, None, None, ox.NamedNode(GRAPHS[name]))
        return
    described: set[Any] = {quad.subject for quad in store.quads_for_pattern(None, None, None, _SCHEMA)}
    used = {subject for subject in described if subject.value.startswith(KGF)}
    for name in graphs:
        for quad in store.quads_for_pattern(None, None, None, ox.NamedNode(GRAPHS[name])):
            used |= described & {quad.predicate, quad.object}
            yield quad
    pending = sorted(used, key=str)
    for subject in pending:
        for quad in store.quads_for_pattern(subject, None, None, _SCHEMA):
            if quad.object in described and quad.object not in used:
                used.add(quad.object)
                pending.append(quad.object)
            yield quad


def export(kb: "KnowledgeBase", path: Path, graphs: list[str], dialect: str) -> None:
    if suffix(path) == ".graphml":
        from kgframes.store.converting import write_graphml

        with output(path) as stream:
            write_graphml(kb.to_networkx(graphs), stream)
    elif dialect == "framebase":
        syntax.serialize(kb.quads(graphs), path)
    elif {"source", "labels"} & set(graphs):
        from kgframes.rdf.files import write  # it needs the lexicon

        write(kb.instances(), path, dialect=dialect)
    else:
        raise KgframesError(f"The dialect {dialect} has only instances, and these graphs hold none.")
