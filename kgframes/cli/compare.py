"""`similarity`, `typical`, `eval sts` and `eval typicality`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgframes.cli.options import (
    FILE,
    FILE_OR_STDIN,
    chosen,
    concept_options,
    jobs_option,
    json_option,
    kb_argument,
    measure_options,
)
from kgframes.cli.printing import print_figures, print_table, say

if TYPE_CHECKING:
    from kgframes.measures import Measure

_SIDES = ("sentence1", "sentence2")


@click.command()
@click.argument("sides", nargs=-1, metavar="[A B]")
@click.option("--pairs", type=FILE_OR_STDIN, help="A table with the columns sentence1 and sentence2.")
@click.option("--paper", is_flag=True, help="Align only frame instances, without weights, as the paper does.")
@measure_options
@jobs_option
def similarity(
    sides: tuple[str, ...], pairs: Path | None, paper: bool, jobs: int | None, **given: Any
) -> None:
    """Score two sentences or two files from 0 to 1, and show what matched.

    With --pairs, print one score for each row and nothing else.
    """
    if len(sides) != (0 if pairs else 2):
        raise click.UsageError("Give two sentences, each in quotes, or two files, or --pairs FILE.")
    from kgframes.comparing.alignment import align_passages, measure_for
    from kgframes.comparing.passages import passage_at
    from kgframes.comparing.reports import alignment_rows

    measure = measure_for(paper, chosen(given))
    if pairs:
        return _score_pairs(pairs, measure, paper, jobs)
    alignment = align_passages(passage_at(sides[0]), passage_at(sides[1]), measure, paper)
    click.echo(f"{alignment.score:.4f}")
    for title, table in alignment_rows(alignment).items():
        if table:
            click.echo()
            print_table([f"{title} of A", f"{title} of B", "score"], table)


def _score_pairs(path: Path, measure: "Measure", paper: bool, jobs: int | None) -> None:
    from kgframes.comparing.alignment import align_passages
    from kgframes.comparing.passages import read_passages
    from kgframes.files.tables import read_rows

    rows, unread = list(read_rows(path, _SIDES)), []
    passages = read_passages((row[side] for _, row in rows for side in _SIDES), jobs=jobs)
    for (line, _), a, b in zip(rows, passages, passages, strict=True):
        click.echo(f"{align_passages(a, b, measure, paper).score:.4f}")
        if not (any(a) and any(b)):
            unread.append(line)
    if unread:
        say(
            f"Rows with a side that has no English, and so 0: {len(unread):,}, the first in line {unread[0]}."
        )


@click.command()
@kb_argument
@click.argument("sentence", required=False)
@click.option(
    "--lines", type=FILE_OR_STDIN, help="Print one score for each line of this file, and nothing else."
)
@jobs_option
def typical(kb: Path, sentence: str | None, lines: Path | None, jobs: int | None) -> None:
    """Score from 0 to 1 how ordinary an event is, and show the nearest prototypes."""
    if (sentence is None) == (lines is None):
        raise click.UsageError("Give one sentence in quotes, or --lines FILE.")
    from kgframes import comparing, store
    from kgframes.comparing.reports import typicality_rows
    from kgframes.files.text import read_lines

    with store.open(kb) as opened:
        if lines:
            for score in comparing.typical_scores(opened, list(read_lines(lines)), jobs):
                click.echo(f"{score:.6f}")
            return
        found = comparing.typical(opened, sentence or "")
    click.echo(f"{found.score:.6f}")
    if not found.events:
        click.echo("No frame with a filled role was read, so only the words were judged.", err=True)
    else:
        click.echo()
        print_table(
            ["event, and its nearest prototypes", "score", "support", "evidence"], typicality_rows(found)
        )


@click.command()
@click.argument("pairs", type=FILE)
@click.option(
    "--triples",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read row N from N.1.nt and N.2.nt in this folder, and not from its text.",
)
@concept_options
@json_option
def evaluate_sts(pairs: Path, triples: Path | None, as_json: bool, **given: Any) -> None:
    """Correlate similarity with people's scores: a table of score, sentence1 and sentence2."""
    from kgframes.evaluation import sts

    figures = sts.evaluate(pairs, triples, **chosen(given))
    if as_json:
        print_figures(figures, as_json)
        return
    print_figures({name: figures[name] for name in ("pairs", "pearson", "pearson_paper")}, as_json)
    click.echo("\nThe paper's measure by alpha, each row above the paper's own on STS 2017:\n")
    rows: list[list[Any]] = []
    for (frames, roles), published in sts.PUBLISHED.items():
        ours = [figures[sts.figure_name(frames, roles, alpha)] for alpha in sts.ALPHAS]
        rows += [[f"{frames}, {roles.replace('_', ' ')}", *ours], ["  published", *published]]
    print_table(["alpha", *map(str, sts.ALPHAS)], rows)


@click.command()
@kb_argument
@click.argument("ratings", type=FILE)
@click.option(
    "--verbs",
    type=click.Choice(["test", "tuning", "all"]),
    default="test",
    show_default=True,
    help="Verbs from a to f were used for tuning.",
)
@json_option
def evaluate_typicality(kb: Path, ratings: Path, verbs: str, as_json: bool) -> None:
    """Score `typical` and two baselines against people's ratings, in DTFit's columns."""
    from kgframes import store
    from kgframes.evaluation import typicality

    with store.open(kb) as opened:
        print_figures(typicality.evaluate(opened, ratings, verbs), as_json)
