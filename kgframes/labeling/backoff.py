"""The back-off model: weighted evidence from one cluster per role, with weights fitted on development data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import log
from typing import NamedTuple, Self

import numpy as np

from kgframes.datafiles import DataFile, pack_json
from kgframes.labeling import senses, verbnet
from kgframes.labeling.alignment import align
from kgframes.labeling.cascade import Model, Ranking
from kgframes.labeling.clusters import Clusters, Evidence, unit_name
from kgframes.labeling.counts import log_sums, softmax, sums
from kgframes.labeling.dictionary import Dictionary
from kgframes.labeling.features import FEATURES, Table
from kgframes.labeling.records import DIRECT, OBJECT, SUBJECT, UNDERGOER, Argument, Record
from kgframes.labeling.senses import Anchors, Query, query_of

# How much is known of an argument. Each view has its own weights, for seen and for unseen lexical units.
VIEWS = ("text", "preposition", "place", UNDERGOER, DIRECT, "filler")
ROLE_TERMS = (*FEATURES, "usual in the frame", "usual with the word", "core role", "taken by another")
PRIOR_TERMS = ("examples", "running text", "WordNet senses", "size of the frame")
FRAME_TERMS = (*PRIOR_TERMS, *FEATURES, "fit to roles")
VERBNET_BONUS = 2.0  # for a role that is named as the VerbNet role is
_IMPOSSIBLE = -20.0
_CANDIDATES = 8  # frames for a word that is in no dictionary
_QUERIES = 128  # words at a time


class Weights(NamedTuple):
    roles: np.ndarray  # (views * 2, role terms)
    frames: np.ndarray  # (2, frame terms): with text, and without
    senses: np.ndarray  # the features of `Anchors`, then the score of having no frame


class Candidates(NamedTuple):
    """The frames that a word may evoke, before its arguments are looked at."""

    frames: Sequence[str]
    terms: Sequence[Sequence[float]]  # PRIOR_TERMS of each
    offsets: Sequence[float]  # log priors that take no weight
    coverage: float  # the probability that one of them is right


@dataclass(frozen=True)
class BackOff(Model):
    name = "backoff"
    types_first = False

    dictionary: Dictionary
    clusters: Clusters
    examples: Counter[str]  # by frame and by lexical unit
    running: Counter[str]  # the same in running text, which alone tells how common a frame is
    anchors: Anchors
    shares: dict[str, list[float]]  # of each lemma's frames, by WordNet's sense counts
    weights: Weights
    unseen_share: float  # the prior probability that a lexical unit without any example is meant

    @classmethod
    def untrained(cls, dictionary: Dictionary, weights: Weights, unseen_share: float) -> Self:
        return cls(
            dictionary, Clusters.empty(), Counter(), Counter(), *align(dictionary), weights, unseen_share
        )

    def plus(self, table: Table, running: bool, times: int = 1) -> Self:
        """A model that has also seen the table's records, each several times."""
        uses = Counter(name for r in table.records for name in (r.frame, unit_name(r)) if name)
        uses = Counter({name: count * times for name, count in uses.items()})
        model = replace(self, clusters=self.clusters.plus(table, times))
        model = (
            replace(model, running=self.running + uses)
            if running
            else replace(model, examples=self.examples + uses)
        )
        dictionary = self.dictionary.extended(table.records)
        if dictionary == self.dictionary:
            return model
        anchors, shares = align(dictionary)
        return replace(model, dictionary=dictionary, anchors=anchors, shares=shares)

    def roles(self, table: Table) -> Ranking:
        evidence, probabilities = self._role_probabilities(table)
        return Ranking(
            len(evidence.seen), evidence.owners, self.dictionary.slots.roles[evidence.slots], probabilities
        )

    def types(self, table: Table) -> Ranking:
        evidence, probabilities = self._role_probabilities(table)
        types = self.dictionary.slots.types
        group = evidence.owners * len(types) + np.unique(types, return_inverse=True)[1][evidence.slots]
        _, first, of = np.unique(group, return_index=True, return_inverse=True)
        labels = types[evidence.slots[first]]
        return Ranking(len(evidence.seen), evidence.owners[first], labels, np.bincount(of, probabilities))

    def _role_probabilities(self, table: Table) -> tuple[Evidence, np.ndarray]:
        evidence, terms, views, offsets = self.role_terms(table)
        return evidence, softmax(evidence.owners, (terms * self.weights.roles[views]).sum(1) + offsets)

    def role_terms(self, table: Table) -> tuple[Evidence, np.ndarray, np.ndarray, np.ndarray]:
        """For each argument and role: its ROLE_TERMS, the row of its weights, and what takes no weight."""
        evidence, terms, views, offsets = self._lone_terms(table)
        alone = softmax(evidence.owners, (terms * self.weights.roles[views]).sum(1) + offsets)
        # Two subjects, or two objects, are conjuncts: they may well share a role.
        places = [argument.place for argument in table.arguments]
        groups = np.array([{SUBJECT: -1, OBJECT: -2}.get(place or "", at) for at, place in enumerate(places)])
        role = table.owners[evidence.owners] * len(self.dictionary.slots.roles) + evidence.slots
        role = np.unique(role, return_inverse=True)[1]
        group = np.unique(role * (len(places) + 2) + groups[evidence.owners], return_inverse=True)[1]
        free = np.log1p(-0.97 * alone)
        terms[:, -1] = sums(role, free) - sums(group, free)
        return evidence, terms, views, offsets

    def _lone_terms(self, table: Table) -> tuple[Evidence, np.ndarray, np.ndarray, np.ndarray]:
        evidence, slots = self.clusters.evidence(table, self.dictionary), self.dictionary.slots
        owners, arguments = evidence.owners, table.arguments
        terms = np.column_stack(
            [evidence.ratios, evidence.priors, slots.core[evidence.slots], np.zeros(len(owners))]
        )
        views = 2 * np.array([*map(_view, arguments)], np.int64) + evidence.seen
        offsets = np.zeros(len(owners))
        for field, labels in (("role", slots.roles), ("type", slots.types)):
            given = np.array([getattr(argument, field) for argument in arguments], object)
            cells = np.flatnonzero(given.astype(bool)[owners])
            offsets[cells] += _IMPOSSIBLE * (labels[evidence.slots[cells]] != given[owners[cells]])
        agreeing = cache(
            lambda name, frame: [verbnet.agrees(name, frame, r) for r in self.dictionary.roles.get(frame, ())]
        )
        hinted = np.array([bool(argument.verbnet) for argument in arguments], bool)[owners]
        agrees = [
            x for r in table.records for a in r.arguments if a.verbnet for x in agreeing(a.verbnet, r.frame)
        ]
        offsets[hinted] += VERBNET_BONUS * np.array(agrees)
        return evidence, terms, views[owners], offsets

    def frames(self, table: Table, candidates: Sequence[Sequence[str]] | None = None) -> Ranking:
        ranking, terms, views, offsets = self.frame_terms(table, candidates)
        scores = (terms * self.weights.frames[views]).sum(1) + offsets
        return ranking._replace(probabilities=ranking.probabilities * softmax(ranking.owners, scores))

    def frame_terms(
        self, table: Table, among: Sequence[Sequence[str]] | None = None
    ) -> tuple[Ranking, np.ndarray, np.ndarray, np.ndarray]:
        """As `role_terms`, for each record and frame. The ranking holds each record's coverage."""
        words = [(r.lemma, r.sense, tuple(among[at]) if among else ()) for at, r in enumerate(table.records)]
        found = self._candidates(list(dict.fromkeys(words)))
        cells = [
            (row, frame, found[word].coverage, offset, prior)
            for row, (record, word) in enumerate(zip(table.records, words, strict=True))
            for frame, prior, offset in zip(*found[word][:3], strict=True)
            if among or self.dictionary.allows(record, frame)
        ]
        owners, labels, coverage, offsets = (
            np.array([cell[at] for cell in cells], kind)
            for at, kind in enumerate((np.int64, object, float, float))
        )
        terms = np.zeros((len(cells), len(FRAME_TERMS)))
        terms[:, : len(PRIOR_TERMS)] = np.reshape([cell[4] for cell in cells], (-1, len(PRIOR_TERMS)))
        open_ = np.flatnonzero(np.bincount(owners)[owners] > 1)
        readings = table.take(owners[open_])
        framed = [record._replace(frame=f) for record, f in zip(readings.records, labels[open_], strict=True)]
        terms[open_, len(PRIOR_TERMS) :] = self._fit(readings.relabeled(framed))
        text_free = np.array([not any(a.syntax for a in r.arguments) for r in table.records], np.int64)
        return Ranking(len(words), owners, labels, coverage), terms, text_free[owners], offsets

    def _fit(self, table: Table) -> np.ndarray:
        """How well each record's arguments suit its frame, summed over the roles: by feature, and jointly."""
        evidence, terms, views, _ = self._lone_terms(table)
        owners, size = evidence.owners, len(evidence.seen)
        scores = terms * self.weights.roles[views]
        joint = log_sums(owners, scores.sum(1), size) - log_sums(
            owners, scores[:, len(FEATURES) :].sum(1), size
        )
        likelihoods = np.exp(evidence.ratios + evidence.priors[:, 1:])
        fits = [np.log(np.bincount(owners, column, size).clip(1e-3)) for column in likelihoods.T]
        return np.stack([np.bincount(table.owners, fit, len(table.records)) for fit in (*fits, joint)], 1)

    def _candidates(
        self, words: list[tuple[str | None, int | None, tuple[str, ...]]]
    ) -> dict[tuple, Candidates]:
        found, unlisted = {}, []
        for word in words:
            lemma, sense, among = word
            listed = self.dictionary.frames.get(lemma or "", [])
            if listed and sense is None and not among:
                found[word] = self._listed(lemma or "", listed)
            else:
                unlisted.append((word, among or listed, query_of(lemma, sense)))
        names = list(self.dictionary.numbers)
        for first in range(0, len(unlisted), _QUERIES):
            batch = unlisted[first : first + _QUERIES]
            rows = self.sense_probabilities([query for _, _, query in batch])
            for (word, listed, _), row in zip(batch, rows, strict=True):
                best = [at for at in np.argsort(-row, kind="stable")[:_CANDIDATES] if at and row[at] > 0.003]
                frames = listed or [names[at] for at in best]
                numbers = self.dictionary.numbers.find(frames)
                shares = row[numbers] * (numbers > 0) + 1e-9
                no_terms = [[0.0] * len(PRIOR_TERMS)] * len(frames)
                found[word] = Candidates(
                    frames, no_terms, np.log(shares).tolist(), 1.0 if word[2] else shares.sum()
                )
        return found

    def sense_probabilities(self, queries: Sequence[Query]) -> np.ndarray:
        """(queries, frames): how probable each frame is for a word by WordNet and the vectors; 0 is none."""
        features, weights = self.anchors.features(queries), self.weights.senses
        scores = np.zeros((len(queries), features.shape[2]))
        for at in range(len(senses.FEATURES)):
            scores += features[:, at] * weights[at]
        scores[:, 0] = weights[-1]
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def _listed(self, lemma: str, frames: list[str]) -> Candidates:
        units = [unit_name(Record(frame, lemma, ())) for frame in frames]
        examples, running = ([uses[unit] for unit in units] for uses in (self.examples, self.running))
        shares = [share + 0.02 for share in self.shares.get(lemma, [1.0] * len(frames))]
        unseen = [not (a or b) for a, b in zip(examples, running, strict=True)]
        sizes = [log(1 + self.examples[frame] + self.running[frame]) for frame in frames]
        mean_size = sum(size for size, new in zip(sizes, unseen, strict=True) if new) / max(1, sum(unseen))
        terms, offsets = [], []
        for at, new in enumerate(unseen):
            peers = unseen.count(new)
            share = shares[at] / sum(shares)
            terms.append(
                [
                    0.0 if new else log(peers * (examples[at] + 1) / (sum(examples) + peers)),
                    log((running[at] + 3 * share) / (sum(running) + 3) / share),
                    log(share),
                    (sizes[at] - mean_size) * new,
                ]
            )
            offsets.append(log((self.unseen_share if new else 1 - self.unseen_share) / peers))
        return Candidates(frames, terms, offsets, 1.0)

    def arrays(self) -> dict[str, np.ndarray]:
        facts = [self.examples, self.running, self.shares, self.unseen_share]
        return {
            "facts": pack_json(facts),
            **self.clusters.arrays(),
            **{f"anchor_{name}": getattr(self.anchors, name) for name in _ANCHOR_FIELDS},
            **{f"weights_{name}": array for name, array in self.weights._asdict().items()},
        }

    @classmethod
    def load(cls, file: DataFile, dictionary: Dictionary) -> Self:
        examples, running, shares, unseen_share = file.json("facts")
        anchors = Anchors(dictionary, *(file[f"anchor_{name}"] for name in _ANCHOR_FIELDS))
        weights = Weights(*(file[f"weights_{name}"] for name in Weights._fields))
        uses = Counter(examples), Counter(running)
        return cls(dictionary, Clusters.load(file), *uses, anchors, shares, weights, unseen_share)


_ANCHOR_FIELDS = ("concepts", "frames", "weights", "centers")


def _view(argument: Argument) -> int:
    if argument.syntax or argument.preposition:
        return VIEWS.index("text" if argument.syntax else "preposition")
    return VIEWS.index(argument.place if argument.place in VIEWS else "place" if argument.place else "filler")
