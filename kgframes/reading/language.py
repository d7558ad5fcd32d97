"""Telling English from other languages and from junk, by the words that the lexicon knows."""

from collections.abc import Sequence
from functools import lru_cache

from kgframes.lexicon import wordnet
from kgframes.reading.words import vocabulary

# What WordNet leaves out: it has only nouns, verbs, adjectives and adverbs.
_FUNCTION_WORDS = vocabulary(
    "about above across after against although am among an and anybody anyone anything are as at because "
    "before behind beside between but by can could did do does during each either else everybody everyone "
    "everything for from goodbye had has he hello her hers herself hey hi him himself his how i if in "
    "into is it its itself my myself nobody nor of oh ok okay on onto or others ought our ours ourselves "
    "shall she should since somebody something than that the their theirs them themselves these they this "
    "those to toward towards unless until upon us was we were what when whenever where whether which "
    "while who whoever whom whose why will with without would you your yours yourself yourselves n't 's "
    "'re 've 'll 'd 'm"
)
_SHARED = vocabulary("a me no ca wo")  # as common in other languages, or half a contraction


def is_english(words: Sequence[str]) -> bool:
    """False if most of the words that could be no name are unknown. Numbers and signs tell nothing."""
    balance = 0.0
    for word in words:
        if word[-1].isalpha() and (text := word.lower()) not in _SHARED:
            evidence = _evidence(text)
            balance += evidence / 4 if evidence < 0 and word.istitle() else evidence
    return balance >= -0.25


@lru_cache(30_000)
def _evidence(word: str) -> float:
    if word in _FUNCTION_WORDS:
        return 1
    lemmas = [f"{form}.{pos}" for pos in "nvar" for form in wordnet().base_forms(word, pos)]
    if any(sum(wordnet().sense_counts(lemma)) >= 3 for lemma in lemmas):
        return 1 if len(word) > 2 else 0.5
    return 0.25 if lemmas and len(word) > 3 else -1
