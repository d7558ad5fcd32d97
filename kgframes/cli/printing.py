"""Tables and figures on standard output; messages and progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click


def say(message: str) -> None:
    print(message, file=sys.stderr)  # looked up now, as the progress bar redirects it


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Give `show(stage, done, total)`, which draws a bar if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    console = Console(stderr=True, soft_wrap=True)
    bars = Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4)

    def show(stage: str, done: int, total: int | None) -> None:
        if not bars.tasks or (bars.tasks[0].description, bars.tasks[0].total) != (stage, total):
            for task in bars.task_ids:
                bars.remove_task(task)
            bars.add_task(stage, total=total)
        bars.update(bars.task_ids[0], completed=done)

    with bars:
        yield show


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns, numbers to the right. Cells are printed as text, never as terminal codes."""
    body = [list(row) for row in rows]
    cells = [list(header), *([printable(value) for value in row] for row in body)]
    widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[at], int | float) for row in body) for at in range(len(header))]
    cells.insert(1, ["-" * width for width in widths])
    lines = (
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        ).rstrip()
        for row in cells
    )
    click.echo("\n".join(lines))


def print_figures(
    figures: Mapping[str, object], as_json: bool, beside: Mapping[str, str] | None = None
) -> None:
    """An evaluation's result: one flat JSON object, or a table with others' figures beside ours."""
    if as_json:
        click.echo(json.dumps(figures, indent=1))
    else:
        others = beside or {}
        print_table(["figure", "kgframes", "to compare"], [(k, v, others.get(k)) for k, v in figures.items()])


def printable(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) <= 1 else f"{value:.2f}"
    text = "" if value is None else str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
