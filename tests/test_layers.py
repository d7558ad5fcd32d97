"""Data flows one way, and a command imports only what it uses."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import kgframes

PACKAGE = Path(kgframes.__file__).parent
ABOVE_THE_STAGES = {"store", "server", "pipeline", "cli", "training", "evaluation"}


def imported_by(folder):
    nodes = (
        node for path in (PACKAGE / folder).rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))
    )
    names = (f"{n.module}.{a.name}" for n in nodes if isinstance(n, ast.ImportFrom) for a in n.names)
    return {name.split(".")[1] for name in names if name.startswith("kgframes.")}


@pytest.mark.parametrize("stage", ["lexicon", "reading", "labeling", "measures", "clustering", "rdf"])
def test_a_stage_knows_nothing_of_what_runs_it(stage):
    assert imported_by(stage)
    assert not imported_by(stage) & ABOVE_THE_STAGES


def test_help_imports_no_heavy_library():
    script = """
import sys
from kgframes.cli import main
for words in ([], ["train"], ["eval"]):
    main([*words, "--help"], standalone_mode=False)
print("heavy:", *{"numpy", "onnxruntime", "pyoxigraph", "rdflib", "rich"} & set(sys.modules))"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "typicality" in output
    assert output.splitlines()[-1] == "heavy:"
