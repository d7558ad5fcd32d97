"""FrameNet's annotated sentences: the full-text documents and the lexicographic examples."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from kgframes.instances import Span

NS = "{http://framenet.icsi.berkeley.edu}"

# The standard split of Das and Smith (2011), as Swayamdipta et al. (2017) use it for release 1.7.
DEVELOPMENT_DOCUMENTS = re.compile(
    "110CYL072|KBEval__MIT|20000415_apw_eng-NEW|ENRON-pearson-email-25jul02|Hijack"
    "|NorthKorea_NuclearOverview|WMDNews_062606|TicketSplitting"
)
TEST_DOCUMENTS = re.compile(
    "110CYL06[79]|112C-L013|IntroHongKong|StephanopoulosCrimes|WhereToHongKong"
    "|KBEval__(atm|Brandeis|cycorp|parc|Stanford|utd-icsi)|20000410_nyt-NEW|AFGP-2002-602187-Trans"
    "|enron-thread-159550|IZ-060316-01-Trans-1|SNO-525|sw2025-ms98|Hound-Ch14|SadatAssassination"
    "|NorthKorea_Introduction|Syria_NuclearOverview|AetnaLifeAndCasualty"
)


class Argument(NamedTuple):
    role: str
    span: Span
    phrase_type: str  # NP, PP, Sfin...; empty if not annotated
    function: str  # Ext, Obj, Dep, Gen, Head...; empty if not annotated


class Annotation(NamedTuple):
    frame: str
    lemma: str  # as in the lexicon: "give up.v"
    target: tuple[Span, ...]  # several spans for "gave it up"
    arguments: tuple[Argument, ...]  # in text order
    complete: bool  # False if only the frame was chosen, so that absent arguments mean nothing


class AnnotatedSentence(NamedTuple):
    text: str  # tokenized: "I do n't know ."
    tags: tuple[tuple[int, int, str], ...]  # start, end, part of speech (Penn or BNC tags)
    annotations: tuple[Annotation, ...]


class FullText(NamedTuple):
    train: list[AnnotatedSentence]
    development: list[AnnotatedSentence]
    test: list[AnnotatedSentence]


def lemma_of(lexical_unit: str) -> str:
    """A lexical unit's name without its glosses: "take (time).v" and "take_[time].v" give "take.v"."""
    word, _, pos = lexical_unit.rpartition(".")
    bare = " ".join(re.sub(r"\(+[^)]*\)+|\[[^]]*\]", " ", word).replace("_", " ").split())
    return f"{(bare or word).lower()}.{pos.lower()}"


def read_full_text(folder: Path) -> FullText:
    """All sentences of the full-text documents, also those without annotations."""
    splits = FullText([], [], [])
    for path in sorted((folder / "fulltext").glob("*.xml")):
        split = splits.train
        if DEVELOPMENT_DOCUMENTS.search(path.stem):
            split = splits.development
        elif TEST_DOCUMENTS.search(path.stem):
            split = splits.test
        split.extend(_sentences(ElementTree.parse(path).getroot()))
    return splits


def read_examples(folder: Path, full_text: FullText) -> Iterator[AnnotatedSentence]:
    """The lexicographic examples, one annotation each as a rule.

    The files repeat the full-text sentences, the development and test ones too, so those are left out.
    """
    repeated = {fingerprint(sentence.text) for split in full_text for sentence in split}
    for path in sorted((folder / "lu").glob("lu*.xml")):
        for sentence in _sentences(ElementTree.parse(path).getroot()):
            if sentence.annotations and fingerprint(sentence.text) not in repeated:
                yield sentence


def fingerprint(text: str) -> str:
    """Equal for two spellings of one sentence."""
    return re.sub(r"\W+", "", text.lower())


def _sentences(root: ElementTree.Element) -> Iterator[AnnotatedSentence]:
    for sentence in root.iter(f"{NS}sentence"):
        tags: list[tuple[int, int, str]] = []
        annotations = []
        for node in sentence.iterfind(f"{NS}annotationSet"):
            layers = {layer.get("name"): _labels(layer) for layer in node if layer.get("rank") == "1"}
            tags = tags or layers.get("PENN") or layers.get("BNC") or []
            frame, unit = node.get("frameName", root.get("frame")), node.get("luName", root.get("name"))
            if frame and unit and layers.get("Target") and frame != "Test35":
                phrases, functions = (
                    {(a, b): name for a, b, name in layers.get(k, ())} for k in ("PT", "GF")
                )
                arguments = tuple(
                    Argument(role, (a, b), phrases.get((a, b), ""), functions.get((a, b), ""))
                    for a, b, role in layers.get("FE", ())
                )
                target = tuple((a, b) for a, b, _ in layers["Target"])
                complete = node.get("status") != "UNANN"
                annotations.append(Annotation(frame, lemma_of(unit), target, arguments, complete))
        yield AnnotatedSentence(sentence.findtext(f"{NS}text", ""), tuple(tags), tuple(annotations))


def _labels(layer: ElementTree.Element) -> list[tuple[int, int, str]]:
    """The labels that have a place in the text; FrameNet's end offsets are inclusive."""
    placed = (label.attrib for label in layer if "start" in label.attrib and "end" in label.attrib)
    return sorted({(int(label["start"]), int(label["end"]) + 1, label["name"]) for label in placed})
