"""`label`, `train labeler` and `eval labeler`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kgframes.cli.common import FILE, OUTPUT, corpora_option, json_option, print_table, printable

if TYPE_CHECKING:
    from kgframes.labeling import Explanation

_SHOWN = 4  # alternatives, and reasons


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("-o", "--output", type=OUTPUT, required=True, help="RDF, in the syntax of its extension.")
@click.option("--model", type=FILE, help="A labeler from `kgframes train labeler`.")
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help="Below it, a frame or role is left unlabeled."
)
@click.option(
    "--unseen-share", type=float, help="How often a word is used in a frame that has no example of it."
)
@click.option("--explain", is_flag=True, help="Print each label's alternatives, and what decided.")
@click.option("--skip-bad-lines", is_flag=True, help="Report bad lines of N-Triples and N-Quads, and go on.")
def label(
    inputs: tuple[str, ...],
    output: Path,
    model: Path | None,
    min_confidence: float | None,
    unseen_share: float | None,
    explain: bool,
    skip_bad_lines: bool,
) -> None:
    """Write the input's triples, plus missing frames, roles and role types."""
    from functools import partial

    from kgframes import labeling, rdf

    labeler = labeling.load(model, unseen_share)
    threshold = labeling.MIN_CONFIDENCE if min_confidence is None else min_confidence
    before, after = rdf.labeled_copy(
        inputs,
        output,
        partial(labeling.label, model=labeler, min_confidence=threshold),
        bad_line=_say if skip_bad_lines else None,
    )
    for line in _explanation_lines(labeling.explain(before, after, model=labeler)) if explain else ():
        click.echo(line, err=str(output) == "-")
    _say(
        "Instances      {instances:,}, of which {rejected:,} rejected\n"
        "Labeled        frames: {frames_labeled:,}, roles: {roles_labeled:,}\n"
        "Left unlabeled frames: {frames_unlabeled:,}, roles: {roles_unlabeled:,}".format_map(
            labeling.tally(after)
        )
    )


def _explanation_lines(explanations: Iterable["Explanation"]) -> Iterator[str]:
    last = None
    for instance, about, choices, reasons in explanations:
        if instance is not last:
            yield printable(f"{instance.iri}  {instance.lemma or ''}  {instance.frame or '(no frame)'}")
        last = instance
        ranked = ", ".join(f"{name} {probability:.2f}" for name, probability in choices[:_SHOWN])
        yield printable(f"  {about or 'frame'}: {ranked or 'no candidate'}")
        if deciding := [f"{name} {gain:+.1f}" for name, gain in reasons[:_SHOWN] if abs(gain) >= 0.05]:
            yield printable(f"    {choices[0].label} over {choices[1].label}: {', '.join(deciding)}")


@click.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option("-o", "--output", type=OUTPUT, required=True, metavar="MODEL", help="The model's file.")
@click.option("--from-scratch", is_flag=True, help="Know only INPUT, not what the bundled model knows.")
@click.option(
    "--kind",
    type=click.Choice(["backoff", "published"]),
    default="backoff",
    show_default=True,
    help="The published model always starts from scratch.",
)
@click.option("--framenet", is_flag=True, help="Start from FrameNet's annotations, as the bundled model did.")
@click.option("--demo", type=OUTPUT, help="With --framenet: write the demo's instances to this file too.")
@corpora_option
def train(
    inputs: tuple[str, ...],
    output: Path,
    from_scratch: bool,
    kind: str,
    framenet: bool,
    demo: Path | None,
    corpora: Path | None,
) -> None:
    """Learn frames and roles from labeled RDF, on top of the bundled model."""
    from kgframes import labeling, rdf
    from kgframes.inputs import RDF_SUFFIXES, suffix
    from kgframes.labeling.learning import training_records
    from kgframes.training import labeler as training
    from kgframes.training.demo import demo_instances
    from kgframes.training.labeler_records import read_annotations

    if not (inputs or framenet) or (demo and not framenet):
        raise click.UsageError("Give RDF files to learn from, or --framenet; --demo needs --framenet.")
    if suffix(output) in RDF_SUFFIXES or str(output) == "-" or not output.parent.is_dir():
        raise click.UsageError(
            f"-o names the model's file in an existing folder, such as model.npz, not {output}."
        )
    instances = rdf.read(inputs) if inputs else []
    records = training_records(instances) if inputs else []
    annotations = read_annotations(corpora) if framenet else None
    if annotations and demo:
        rdf.write(demo_instances(annotations.examples + annotations.train), demo)
    if kind == "published":
        model = training.train_published(annotations, records)
    else:
        model = training.train_labeler(annotations) if annotations else labeling.load()
        model = labeling.train(instances, base=model, from_scratch=from_scratch) if inputs else model
    labeling.save(model, output)
    learned = f"{len(records):,} instances" + (" and FrameNet" if framenet else "")
    _say(f"Learned from {learned}. {output} knows {len(model.dictionary.roles):,} frames.")


@click.command()
@click.option(
    "--sample",
    type=click.IntRange(1),
    default=5000,
    show_default=True,
    help="Instances scored in each split.",
)
@corpora_option
@json_option
def evaluate(sample: int, corpora: Path | None, as_json: bool) -> None:
    """Frame and role accuracy of both labelers on FrameNet 1.7, in percent. Takes a few minutes."""
    import json

    from kgframes.evaluation import labeler as evaluation
    from kgframes.training.labeler_records import read_annotations

    _say("Reading FrameNet")
    figures = evaluation.evaluate(read_annotations(corpora), sample, _say)
    if as_json:
        return click.echo(json.dumps(figures, indent=1))
    rows = (
        (name, figure, figures.get(evaluation.PUBLISHED + name), evaluation.PAPER.get(name))
        for name, figure in figures.items()
        if not name.startswith(evaluation.PUBLISHED)
    )
    print_table(["figure", "back-off", "as published", "the paper"], rows)
    click.echo(f"\n{evaluation.DIFFERENCES}")


def _say(message: str) -> None:
    click.echo(message, err=True)
