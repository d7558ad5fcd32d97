"""Readers for the public corpora that training and evaluation use, laid out as NLTK installs them."""

import os
from pathlib import Path

from kgframes.errors import KgframesError


def find_corpus(name: str, root: Path | None = None) -> Path:
    """The folder of a corpus, under `root`, else $NLTK_DATA, else ~/nltk_data."""
    roots = [root] if root else [*map(Path, filter(None, os.getenv("NLTK_DATA", "").split(os.pathsep)))]
    roots = roots or [Path.home() / "nltk_data"]
    for folder in roots:
        for candidate in (folder / "corpora" / name, folder / name):
            if candidate.is_dir():
                return candidate
    raise KgframesError(
        f"The corpus {name} is not in {roots[0]}. Get it with `python -m nltk.downloader {name}` "
        "and unzip it, or name its parent folder with --corpora."
    )
