"""Compiles WordNet 3.1, what only 3.0 has, and a vector for each synset."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from kgframes.corpora.wordnet import Sense, Synset, read_irregular_forms, read_senses, read_synsets
from kgframes.files.archives import pack_json, pack_lines
from kgframes.lexicon.words import synset_code
from kgframes.training.lexicon.embedding import embed

DIMENSIONS = 128
WORD_SHARE = 0.5  # of the first word's own vector: it keeps a word's senses near each other
_STAND_INS = ("person.n", "male.n", "female.n", "thing.n")  # readers write them for pronouns
_HYPERNYM = {"@", "@i"}
_RELATED = {"+", "&", "$", "^", "\\", "=", "<", "*", ">"}  # derivations, similar, see also, entails, causes


class Concepts:
    """The synsets of 3.1, then those of 3.0 that have no counterpart, numbered in that order."""

    def __init__(self, folder30: Path, folder31: Path) -> None:
        self.folder31 = folder31
        old, self.synsets = read_synsets(folder30), read_synsets(folder31)
        self.senses30, self.senses31 = read_senses(folder30), read_senses(folder31)
        self.of31 = {synset.id: number for number, synset in enumerate(self.synsets)}
        self.of30 = self._counterparts(old)
        for synset in old:
            if synset.id not in self.of30:
                self.of30[synset.id] = len(self.synsets)
                self.synsets.append(synset)

    def _counterparts(self, old: list[Synset]) -> dict[str, int]:
        """A 3.0 synset is the 3.1 synset with its words and definition, else with most of its sense keys."""
        by_key = {sense.key: self.of31[sense.synset] for sense in self.senses31}
        votes: dict[str, Counter[int]] = defaultdict(Counter)
        for sense in self.senses30:
            if sense.key in by_key:
                votes[sense.synset][by_key[sense.key]] += 1
        found = {synset: counts.most_common(1)[0][0] for synset, counts in votes.items()}
        by_text = {(s.id[-1], s.words[0].lower(), s.definition): self.of31[s.id] for s in self.synsets}
        for synset in old:
            same = by_text.get((synset.id[-1], synset.words[0].lower(), synset.definition))
            if same is not None and same not in votes[synset.id]:
                found[synset.id] = same
        return found

    def links(self, symbols: set[str]) -> list[list[int]]:
        rows = []
        for number, synset in enumerate(self.synsets):
            ids = self.of31 if number < len(self.of31) else self.of30
            targets = (ids[target] for symbol, target in synset.pointers if symbol in symbols)
            rows.append([target for target in dict.fromkeys(targets) if target != number])
        return rows

    def texts(self) -> list[str]:
        return [f"{', '.join(synset.words[:3])}: {synset.definition}" for synset in self.synsets]

    def arrays(self) -> dict[str, np.ndarray]:
        hypernyms = self.links(_HYPERNYM)
        senses = self._senses_by_lemma()
        return {
            "ids": _codes(synset.id for synset in self.synsets),
            "count31": np.array(len(self.of31)),
            "ids30": _codes(sorted(self.of30, key=_code)),
            "concepts30": np.array([self.of30[id_] for id_ in sorted(self.of30, key=_code)], np.int32),
            "words": pack_lines("|".join(synset.words) for synset in self.synsets),
            "usual_words": np.array(
                [_usual_word(*entry, senses) for entry in enumerate(self.synsets)], np.uint8
            ),
            "lexnames": np.array([synset.lexname for synset in self.synsets], np.uint8),
            "named": np.array([any(symbol == "@i" for symbol, _ in s.pointers) for s in self.synsets]),
            "information": self._information(hypernyms, senses).astype(np.float16),
            "lemmas": pack_lines(senses),
            "sense_counts": np.array([n for row in senses.values() for n in row.values()], np.int32),
            "irregular": pack_json(read_irregular_forms(self.folder31)),
            **_ragged("senses", [list(row) for row in senses.values()]),
            **_ragged("hypernyms", hypernyms),
            **_ragged("related", self.links(_RELATED)),
        }

    def _senses_by_lemma(self) -> dict[str, dict[int, int]]:
        """For each lemma.pos, its concepts in WordNet's order, with their tagged occurrences."""
        lemmas: dict[str, dict[int, int]] = defaultdict(dict)
        sources: list[tuple[list[Sense], dict[str, int]]] = [
            (self.senses31, self.of31),
            (self.senses30, self.of30),
        ]
        for senses, ids in sources:
            for sense in sorted(senses, key=lambda sense: sense.rank):
                row = lemmas[f"{sense.lemma}.{sense.synset[-1]}"]
                concept = ids[sense.synset]
                row[concept] = max(row.get(concept, 0), sense.occurrences)
        return dict(sorted(lemmas.items()))

    def _information(self, hypernyms: list[list[int]], senses: dict[str, dict[int, int]]) -> np.ndarray:
        """Resnik's information content, -ln p, with a concept at least as common as its first word."""
        own = np.full(len(self.synsets), 0.1)
        for row in senses.values():
            own[list(row)] += list(row.values())
        below = np.zeros_like(own)
        for concept, count in enumerate(own):
            seen, frontier = {concept}, [concept]
            while frontier:
                frontier = [parent for child in frontier for parent in hypernyms[child] if parent not in seen]
                seen.update(frontier)
            below[list(seen)] += count
        word = [sum(senses[f"{s.words[0].lower()}.{s.id[-1]}"].values()) for s in self.synsets]
        counts = np.maximum(below, word)
        stand_ins = [concept for lemma in _STAND_INS for concept in senses[lemma]]
        counts[stand_ins] = counts[stand_ins].max()
        return -np.log(counts / own.sum())


def concept_vectors(concepts: Concepts, cache: Path) -> np.ndarray:
    """Centered, reduced by principal components and scaled so that each row fills int8."""
    first_words = [synset.words[0].lower() for synset in concepts.synsets]
    words, word_rows = np.unique(first_words, return_inverse=True)
    defined, alone = embed(concepts.texts(), cache), embed(words.tolist(), cache)[word_rows]
    return reduce(defined - defined.mean(0) + WORD_SHARE * (alone - alone.mean(0)))


def reduce(centered: np.ndarray) -> np.ndarray:
    _, axes = np.linalg.eigh((centered.T @ centered).astype(np.float64))
    reduced = centered @ axes[:, ::-1][:, :DIMENSIONS].astype(np.float32)
    largest = np.abs(reduced).max(1, keepdims=True).clip(1e-9)
    return np.round(127 * reduced / largest).astype(np.int8)


def _usual_word(concept: int, synset: Synset, senses: dict[str, dict[int, int]]) -> int:
    """Of the words that mostly mean this concept, the one most used for it; if there is none, the first."""
    rows = [senses[f"{word.lower()}.{synset.id[-1]}"] for word in synset.words]
    uses = [
        row[concept] * (next(iter(row)) == concept and len(word) > 2 and not word.startswith(synset.words[0]))
        for word, row in zip(synset.words, rows, strict=True)
    ]
    uses[0] = 2 * rows[0][concept] + 4  # another must be clearly more usual
    if uses[0] < max(uses):
        return uses.index(max(uses))
    parts = synset.words[0].split()  # "television" for "television receiver", if it is used more
    short = (
        at for at, word in enumerate(synset.words) if word in parts and rows[at][concept] > rows[0][concept]
    )
    return next(short, 0)


def _code(synset_id: str) -> int:
    return synset_code(*synset_id.split("-"))


def _codes(synset_ids: Iterable[str]) -> np.ndarray:
    return np.array([_code(synset_id) for synset_id in synset_ids], np.int32)


def _ragged(name: str, rows: Sequence[Sequence[int]]) -> dict[str, np.ndarray]:
    return {
        name: np.array([value for row in rows for value in row], np.int32),
        f"{name}_lengths": np.array([len(row) for row in rows], np.uint16),
    }
