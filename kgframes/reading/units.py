"""Which of FrameNet's lexical units the words of a sentence could be."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kgframes.lexicon import framenet, wordnet
from kgframes.reading.words import split_words

MATCH_KINDS = 32
_KIND_BITS = {"n": 1, "v": 2, "a": 4}


class Match(NamedTuple):
    lemma: str
    length: int  # in words


def match_units(words: Sequence[str]) -> list[list[Match]]:
    """For each lower-case word, the lemmas that start there, in any inflection."""
    found = []
    for start, word in enumerate(words):
        single, longer = _starting_with(word)
        found.append(
            single
            + [
                Match(lemma, 1 + len(rest))
                for lemma, rest in longer
                if start + len(rest) < len(words)
                and all(part in _forms(words[at]) for at, part in enumerate(rest, start + 1))
            ]
        )
    return found


def match_kind(matches: Sequence[Match]) -> int:
    """A word's matches as a feature below MATCH_KINDS: noun, verb, adjective, other, several words."""
    return sum({16 if m.length > 1 else _KIND_BITS.get(m.lemma.rpartition(".")[2], 8) for m in matches})


@lru_cache(100_000)
def _forms(word: str) -> dict[str, str]:
    """Each dictionary form of a word, with the parts of speech under which it is one."""
    forms: dict[str, str] = {}
    for pos in "nva":
        for form in wordnet().base_forms(word, pos):
            forms[form] = forms.get(form, "") + pos
    return forms | {word: ""}


@lru_cache(100_000)
def _starting_with(word: str) -> tuple[list[Match], list[tuple[str, list[str]]]]:
    entries = [
        (lemma, rest)
        for form, parts_of_speech in _forms(word).items()
        for lemma, rest in _by_first_word().get(form, ())
        if not parts_of_speech or lemma.rpartition(".")[2] in set(parts_of_speech)
    ]
    return [Match(lemma, 1) for lemma, rest in entries if not rest], [entry for entry in entries if entry[1]]


@cache
def _by_first_word() -> dict[str, list[tuple[str, list[str]]]]:
    index: dict[str, list[tuple[str, list[str]]]] = {}
    for lemma in framenet().dictionary:
        text = lemma.rpartition(".")[0]
        first, *rest = [text] if text.isalpha() else split_words(text).texts
        index.setdefault(first, []).append((lemma, rest))
    return index
