"""Choosing a word's WordNet concept in its context."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from kgframes.lexicon import wordnet

LEXNAMES = 45


class Senses:
    """A sense scores its prior plus the product of the word's query with the sense's key: its lexicon
    vector, its lexicographer file and, for a frequent concept, a learned vector."""

    def __init__(self, learned_concepts: np.ndarray, learned: np.ndarray, prior_weights: np.ndarray) -> None:
        self._rows = np.zeros(len(wordnet()), np.int32)
        self._rows[learned_concepts] = np.arange(1, len(learned))
        self._learned, self._prior_weights = learned, prior_weights
        self._choices = lru_cache(4_000)(self._list_choices)

    def choose(self, lemma: str, query: np.ndarray, proper: bool | None = None) -> int | None:
        """The concept, if WordNet has the lemma.

        If it is known whether the word is `proper`, the concept is never one person, such as Robert Burns,
        and a common word prefers the senses that are spelled in lower case: a mason is no Freemason.
        """
        concepts, keys, priors = self._choices(lemma, proper)
        if len(concepts) < 2:
            return concepts[0] if concepts else None
        return concepts[(keys @ query + priors).argmax()]

    def _list_choices(self, lemma: str, proper: bool | None) -> tuple[list[int], np.ndarray, np.ndarray]:
        lexicon = wordnet()
        senses = lexicon.senses(lemma)
        kept = list(range(len(senses)))
        if proper is not None:
            kept = [at for at in kept if not lexicon.is_person(senses[at])]
        if proper is False:
            kept = [at for at in kept if lemma[:-2] in lexicon.words(senses[at])] or kept
        concepts = [senses[at] for at in kept]
        if len(concepts) < 2:
            return concepts, np.empty(0), np.empty(0)
        vectors = lexicon.vectors[concepts].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        files = lexicon.lexnames[concepts, None] == np.arange(LEXNAMES)
        keys = np.hstack([vectors, files, self._learned[self._rows[concepts]]])
        return concepts, keys, sense_priors(lexicon.sense_counts(lemma))[kept] @ self._prior_weights


def sense_priors(counts: Sequence[int]) -> np.ndarray:
    """(senses, 2): the logarithms of each sense's tagged count and of its inverse rank."""
    return np.log([(count + 0.5, 1 / rank) for rank, count in enumerate(counts, 1)], dtype=np.float32)
