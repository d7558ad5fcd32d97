"""Sentences tagged with WordNet 3.0 senses: SemCor, and the evaluation sets of Raganato et al. (2017)."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from kgframes.corpora.wordnet import read_senses
from kgframes.errors import KgframesError
from kgframes.lexicon import wordnet

_PENN = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_UNIVERSAL = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class TaggedWord(NamedTuple):
    text: str  # a compound has spaces
    lemma: str
    pos: str  # n, v, a, r, or empty
    keys: tuple[str, ...]  # the right senses; none for an untagged word
    kind: str = ""  # of a name: person, group, location or other


def sense_keys(wordnet30: Path) -> dict[str, int]:
    """The lexicon's concept for each sense key."""
    found = {s.key: wordnet().at_offset(s.synset[:8], s.synset[-1], "3.0") for s in read_senses(wordnet30)}
    return {key: concept for key, concept in found.items() if concept is not None}


def read_semcor(folder: Path) -> Iterator[list[TaggedWord]]:
    for path in sorted(folder.glob("*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            yield [_semcor_word(word) for word in sentence]


def _semcor_word(word: ElementTree.Element) -> TaggedWord:
    text = (word.text or "").replace("_", " ")
    lemma = word.get("lemma", text.lower())
    keys = tuple(f"{lemma}%{sense}" for sense in word.get("lexsn", "").split(";") if sense)
    pos = _PENN.get(word.get("pos", "")[:2], "")
    return TaggedWord(text, lemma.replace("_", " "), pos, keys, word.get("pn", ""))


def read_evaluation_set(path: Path) -> list[list[TaggedWord]]:
    """Read NAME.data.xml with the NAME.gold.key.txt beside it."""
    key_file = path.with_name(path.name.removesuffix(".data.xml") + ".gold.key.txt")
    rows = map(str.split, key_file.read_text("utf-8-sig").splitlines())
    gold = {row[0]: tuple(row[1:]) for row in rows if row}
    try:
        sentences = ElementTree.parse(path).iter("sentence")
    except ElementTree.ParseError as error:
        raise KgframesError(f"{path}: {error}") from error
    return [
        [
            TaggedWord(
                word.text or "",
                word.get("lemma", "").replace("_", " "),
                _UNIVERSAL.get(word.get("pos", ""), ""),
                gold.get(word.get("id", ""), ()),
            )
            for word in sentence
        ]
        for sentence in sentences
    ]
