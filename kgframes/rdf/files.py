"""Read, write and label RDF files."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress
from pathlib import Path
from typing import TYPE_CHECKING, cast

import pyoxigraph as ox

from kgframes import inputs
from kgframes.display import Instances
from kgframes.errors import KgframesError
from kgframes.instances import FrameInstance, Status
from kgframes.rdf import describe, syntax
from kgframes.rdf.assemble import LOOKED_FOR, assemble
from kgframes.rdf.statements import Statements
from kgframes.rdf.vocabulary import BASE, Block, digest, lines

if TYPE_CHECKING:
    import rdflib

DIALECTS = ("framebase", "knews")

Labeler = Callable[[Sequence[FrameInstance]], Sequence[FrameInstance]]


def read(source: "inputs.Paths | rdflib.Graph", *, bad_line: syntax.Report | None = None) -> Instances:
    """The frame instances in RDF files, folders or an rdflib graph, in the order of their IRIs.

    A syntax error raises KgframesError. If `bad_line` is given, it gets the message of each bad line
    of N-Triples or N-Quads instead, and the other lines are read.
    """
    return Instances(assemble(Statements(syntax.to_lines(_quads(source, bad_line)))))


def write(
    instances: Iterable[FrameInstance],
    path: str | os.PathLike[str],
    *,
    dialect: str = "framebase",
    base: str = BASE,
) -> None:
    """Write instances in the syntax that the extension names. Those without an IRI get one under `base`.

    The "framebase" dialect holds all that an instance does; "knews" only what is asserted, without evidence.
    """
    if dialect not in DIALECTS:
        raise KgframesError(f"There is no dialect {dialect!r}, only {' and '.join(DIALECTS)}.")
    blocks = (
        describe.knews(instance) if dialect == "knews" else describe.framebase(instance, base)
        for instance in describe.named(instances, base)
    )
    syntax.serialize(_to_quads(describe.once(chain.from_iterable(blocks))), Path(path))


def labeled_copy(
    paths: inputs.Paths,
    output: str | os.PathLike[str],
    label: Labeler,
    *,
    bad_line: syntax.Report | None = None,
) -> tuple[list[FrameInstance], list[FrameInstance]]:
    """Write the input's triples, then those that `label` adds. Returns the instances before and after."""
    syntax.output_format(Path(output))
    quads = list(dict.fromkeys(_quads(paths, bad_line)))
    statements = Statements(syntax.to_lines(quads))
    before = assemble(statements)
    if not before:
        raise KgframesError(f"The input holds no frame instance. We looked for {LOOKED_FOR}.")
    after = label_once(before, label, statements.overruled)
    given = {quad.triple for quad in quads}
    new = _to_quads(describe.additions(after, BASE))
    syntax.serialize(chain(quads, (quad for quad in new if quad.triple not in given)), Path(output))
    return before, after


def label_once(
    instances: Sequence[FrameInstance], label: Labeler, overruled: Sequence[FrameInstance]
) -> list[FrameInstance]:
    """Label the instances, except those that carry an earlier run's predictions.

    The `overruled` candidates still compete, or correcting a winner would promote the runner-up.
    """
    fresh = [not _is_done(instance) for instance in instances]
    lemmas = {instance.lemma for instance in compress(instances, fresh) if instance.rivalry}
    labeled = iter(
        label([*compress(instances, fresh), *(each for each in overruled if each.lemma in lemmas)])
    )
    return [next(labeled) if wanted else instance for instance, wanted in zip(instances, fresh, strict=True)]


def _is_done(instance: FrameInstance) -> bool:
    """Whether the labeler has had its say, or the reader has left it nothing to say."""
    if any(element.confidence is not None for element in instance.elements):
        return True
    if instance.target:
        return instance.frame is not None and all(element.role for element in instance.elements)
    return instance.confidence is not None or (instance.status is Status.REJECTED and bool(instance.rivalry))


def _quads(source: "inputs.Paths | rdflib.Graph", bad_line: syntax.Report | None) -> Iterator[ox.Quad]:
    if hasattr(source, "context_aware"):  # an rdflib graph
        text = cast("rdflib.Graph", source).serialize(format="nquads" if source.context_aware else "nt")
        yield from syntax.name_blank_nodes(syntax.from_lines([text]), lambda: digest(text))
    else:
        for file in inputs.find(source, ["rdf"]):
            yield from syntax.parse(file.path, bad_line)


def _to_quads(blocks: Iterable[Block]) -> Iterator[ox.Quad]:
    return syntax.from_lines(map(lines, describe.batches(blocks)))
