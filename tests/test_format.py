"""Every release must open what format 1 wrote. Never regenerate data/format-1.tar.gz."""

import json
import tarfile
from pathlib import Path

import pytest
from graphs import BREAD, command, meals, turtle
from samples import noun

import kgframes
from kgframes import Element, FrameInstance


@pytest.fixture
def old(tmp_path):
    with tarfile.open(Path(__file__).parent / "data/format-1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_a_knowledge_base_of_format_1_is_read_and_added_to(old):
    with kgframes.open(old / "kb") as kb:
        assert list(kb.documents) == ["meals.ttl", "story.txt"]
        assert "Ingestion: Ingestibles bread, Ingestor dog" in [row.label for row in kb.prototypes()]
    with kgframes.add(old / "kb", turtle(old / "more.ttl", meals("more", ["dog"], ["bread"]))) as kb:
        assert sorted(row.support for row in kb.prototypes()) == [3, 6]
        assert {each.sentence.text for each in kb.instances() if each.sentence} == {"The cat drank the milk."}


def test_a_labeler_of_format_1_labels(old):
    instance = FrameInstance("Ingestion", (Element(None, noun("dog")), Element(None, BREAD)))
    [labeled] = kgframes.label([instance], model=old / "labeler.npz", min_confidence=0)
    assert [element.role for element in labeled.elements] == ["Ingestor", "Ingestibles"]


@pytest.mark.parametrize(
    ("change", "message"), [({"format": 2}, "format 2.*Upgrade"), ({"generation": ".."}, "damaged")]
)
def test_a_newer_or_damaged_one_is_refused_untouched(old, change, message):
    kb, more = old / "kb", turtle(old / "more.ttl", meals("more"))
    manifest = kb / "kgframes.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    before = {path: path.stat().st_mtime_ns for path in kb.rglob("*")}
    with pytest.raises(kgframes.KgframesError, match=message):
        kgframes.open(kb)
    for arguments in (
        ["add", kb, more],
        ["remove", kb, "story.txt"],
        ["build", more, "-o", kb, "--overwrite"],
    ):
        command(*arguments, fails=True)
    assert {path: path.stat().st_mtime_ns for path in kb.rglob("*")} == before
