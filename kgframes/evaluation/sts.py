"""Semantic textual similarity: Pearson's correlation with people's scores, and the paper's whole table."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kgframes.comparing.alignment import align_passages, measure_for
from kgframes.comparing.passages import Passage, passage_of, read_passages
from kgframes.errors import KgframesError
from kgframes.files.inputs import find
from kgframes.files.tables import read_rows
from kgframes.measures import Measure
from kgframes.measures.matrix import score_rows
from kgframes.rdf.files import read

ALPHAS = [tenths / 10 for tenths in range(11)]
# Basile, Lopez Condori and Cabrio (2018) on STS 2017, by frame measure and role filter, for each alpha.
PUBLISHED = {
    ("occ", "filter"): (0.543, 0.550, 0.554, 0.557, 0.558, 0.558, 0.555, 0.550, 0.544, 0.536, 0.526),
    ("dist", "filter"): (0.543, 0.545, 0.544, 0.542, 0.538, 0.531, 0.522, 0.510, 0.495, 0.477, 0.455),
    ("occ", "no_filter"): (0.381, 0.410, 0.436, 0.461, 0.484, 0.503, 0.517, 0.525, 0.529, 0.529, 0.526),
    ("dist", "no_filter"): (0.381, 0.400, 0.418, 0.436, 0.451, 0.463, 0.471, 0.473, 0.471, 0.465, 0.455),
}


def evaluate(path: Path, triples: Path | None = None, **options: Any) -> dict[str, float | None]:
    """`pearson` is the default measure's, `pearson_paper` the paper's, and the rest are its table.

    With `triples`, row N (from 1) is read from the RDF files N.1.* and N.2.* in that folder.
    """
    default, paper = measure_for(False, options), measure_for(True, options)
    rows = list(read_rows(path, ["score"] if triples else ["score", "sentence1", "sentence2"]))
    gold = [number(row["score"], f"{path}, line {line}") for line, row in rows]
    if len(gold) < 2:
        raise KgframesError(f"{path} needs at least two pairs for a correlation.")
    texts = (row[column] for _, row in rows for column in ("sentence1", "sentence2"))
    passages = _from_triples(triples, len(rows)) if triples else list(read_passages(texts))
    pairs = list(zip(passages[::2], passages[1::2], strict=True))

    figures = {
        "pairs": len(pairs),
        "pearson": pearson([align_passages(a, b, default, False).score for a, b in pairs], gold),
        "pearson_paper": pearson([align_passages(a, b, paper, True).score for a, b in pairs], gold),
    }
    for frames, roles in PUBLISHED:
        measure = replace(paper, frame_measure=frames, role_filter=roles == "filter")
        by_alpha = np.array([_by_alpha(a, b, measure) for a, b in pairs]).T
        for alpha, scores in zip(ALPHAS, by_alpha, strict=True):
            figures[figure_name(frames, roles, alpha)] = pearson(scores, gold)
    return figures


def figure_name(frames: str, roles: str, alpha: float) -> str:
    return f"{frames}_{roles}_{alpha}"


def number(cell: str, place: str) -> float:
    """A person's score, with a decimal point or comma."""
    try:
        if math.isfinite(value := float(cell.replace(",", "."))):
            return value
    except ValueError:
        pass
    raise KgframesError(f"{place}: the score {cell!r} is not a number.")


def pearson(a: Any, b: Any) -> float | None:
    """None if either is constant."""
    return round(float(np.corrcoef(a, b)[0, 1]), 4) if np.ptp(a) and np.ptp(b) else None


def _by_alpha(a: Passage, b: Passage, measure: Measure) -> list[float]:
    """The paper's score at each alpha. Relatedness is linear in alpha, so both ends give all the rest."""
    if not a.instances or not b.instances:
        return [0.0] * len(ALPHAS)
    elements, frames = (
        np.array(list(score_rows(a.instances, b.instances, replace(measure, alpha=end)))) for end in (0, 1)
    )
    mixed = np.multiply.outer(ALPHAS, frames - elements) + elements
    return ((mixed.max(1).mean(1) + mixed.max(2).mean(1)) / 2).tolist()


def _from_triples(folder: Path, count: int) -> list[Passage]:
    files = {".".join(file.path.name.split(".")[:2]): file.path for file in find(folder, ["rdf"])}
    names = [f"{row}.{side}" for row in range(1, count + 1) for side in (1, 2)]
    if missing := [name for name in names if name not in files]:
        raise KgframesError(
            f"{folder} has no {missing[0]}.nt. A sentence without instances needs an empty file."
        )
    return [passage_of(read(files[name])) for name in names]
