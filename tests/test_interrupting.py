"""`| head` and Ctrl-C end a command without a word."""

import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

TRIPLES = "SELECT * { ?s ?p ?o }"


def start(*arguments, **options):
    words = [sys.executable, "-m", "kgframes", *map(str, arguments)]
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # even if the tests run in the background
    return subprocess.Popen(words, stderr=subprocess.PIPE, preexec_fn=heeding, **options)


@pytest.mark.parametrize(
    "arguments",
    [
        *(["query", "KB", TRIPLES, "--format", name] for name in ("table", "csv", "tsv", "json", "xml")),
        ["query", "KB", "CONSTRUCT WHERE { ?s ?p ?o }", "--format", "json"],
        ["export", "KB", "-o", "-"],
        ["info", "KB"],
        ["extract", "secret-story.txt"],
        ["label", "kitchen.ttl", "-o", "-"],
        ["typical", "KB", "--lines", "secret-story.txt"],
    ],
    ids=lambda arguments: f"{arguments[0]} {arguments[-1]}",
)
def test_a_closed_pipe(built, corpus, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with start(
        *(built.path if each == "KB" else each for each in arguments), stdout=writing, cwd=corpus
    ) as process:
        os.close(writing)
        assert process.stderr.read() == b""


def test_ctrl_c_while_workers_read(tmp_path):
    (tmp_path / "a.txt").write_text("The dog ate the bread.\n" * 200_000)
    with start(
        "extract", tmp_path / "a.txt", "--jobs", 2, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_ctrl_c_as_the_workers_start(tmp_path):
    (tmp_path / "a.txt").write_text("The dog ate the bread.\n" * 200_000)
    with start(
        "extract", tmp_path / "a.txt", "-o", tmp_path / "a.jsonl", "--jobs", 2, start_new_session=True
    ) as process:
        while len(psutil.Process(process.pid).children()) < 4:  # two trackers of resources come first
            assert process.poll() is None
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)
    assert os.listdir(tmp_path) == ["a.txt"]
