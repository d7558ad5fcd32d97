"""Trains the bundled labeler on FrameNet, and fits the back-off model's weights on development data."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from kgframes.labeling import senses
from kgframes.labeling.backoff import FRAME_TERMS, ROLE_TERMS, VIEWS, BackOff, Weights
from kgframes.labeling.counts import log_sums
from kgframes.labeling.dictionary import Dictionary
from kgframes.labeling.features import Table
from kgframes.labeling.records import DIRECT, OBJECT, SUBJECT, UNDERGOER, Record
from kgframes.training.labeler_records import Annotations

_SHARES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7)
_WITHOUT_FRAME = 4  # one in so many development lemmas is also shown with its frames taken away


class Development(NamedTuple):
    """The lexicographic examples and lemmas that weights are fitted on. No protocol scores them."""

    seen: np.ndarray  # rows of the examples whose lexical units stay in the training data
    unseen: np.ndarray  # all rows of some lexical units
    lemmas: list[str]


def development(examples: Sequence[Record], dictionary: Dictionary) -> Development:
    chance = random.Random(0)
    units = sorted({record[:2] for record in examples})
    held_out = set(chance.sample(units, len(units) // 30))
    unseen = np.array([record[:2] in held_out for record in examples])
    seen = ~unseen & (np.random.default_rng(0).random(len(examples)) < 1 / 30)
    lemmas = chance.sample(sorted(dictionary.frames), len(dictionary.frames) // 12)
    return Development(np.flatnonzero(seen), np.flatnonzero(unseen), lemmas)


def train_labeler(annotations: Annotations) -> BackOff:
    """The bundled model. It sees no development or test document, and keeps no feature that needs text."""
    examples = Table.of([view(record, "preposition") for record in annotations.examples])
    running = Table.of([view(record, "preposition") for record in annotations.train])
    held_out = development(examples.records, Dictionary.of_framenet())
    untrained = untrained_model(Dictionary.of_framenet(), held_out.lemmas)
    rows = np.concatenate([held_out.seen, held_out.unseen])
    rest = examples.take(np.setdiff1d(np.arange(len(examples.records)), rows))
    model = untrained.plus(rest, running=False).plus(running, running=True)
    records = [examples.records[row] for row in rows] + annotations.development
    weights = fit_roles(model, records, VIEWS[1:]).weights
    model = replace(untrained, weights=weights).plus(examples, running=False).plus(running, running=True)
    documents = [view(record, "place") for record in annotations.development]
    model = fit_frames(replace(model, unseen_share=0.05), documents)
    return replace(model, unseen_share=best_share(model, documents))


def untrained_model(dictionary: Dictionary, lemmas: list[str]) -> BackOff:
    """A model without counts. Its weights for new words are fitted on `lemmas`, the others are guesses."""
    weights = Weights(
        np.full((2 * len(VIEWS), len(ROLE_TERMS)), 0.3), np.zeros((2, len(FRAME_TERMS))), np.zeros(0)
    )
    anchors = BackOff.untrained(dictionary.without(set(lemmas)), weights, 0.5).anchors
    features = anchors.features([senses.query_of(lemma, None) for lemma in lemmas]).transpose(0, 2, 1)
    gold = np.zeros(features.shape[:2], bool)
    for row, lemma in enumerate(lemmas):
        gold[row, dictionary.numbers.find(dictionary.frames[lemma])] = True
    none = np.zeros_like(gold)
    none[:, 0] = True
    terms = np.dstack([features * ~none[..., None], none])
    frameless = slice(0, None, _WITHOUT_FRAME)
    terms = np.concatenate([terms, terms[frameless]])
    offsets = np.concatenate([np.zeros(gold.shape), -30.0 * gold[frameless]])
    gold = np.concatenate([gold, none[frameless]])
    owners = np.arange(len(gold)).repeat(gold.shape[1])
    fitted = fit_weights(owners, terms.reshape(len(owners), -1), offsets.ravel(), gold.ravel())
    return BackOff.untrained(dictionary, weights._replace(senses=fitted), 0.5)


def view(record: Record, name: str) -> Record:
    """A record with no more than one of the model's views shows."""
    arguments = record.arguments
    if name != "text":
        arguments = tuple(a._replace(syntax=None) for a in arguments)
    if name not in ("text", "preposition"):
        arguments = tuple(a._replace(preposition=None) for a in arguments)
    if name == UNDERGOER and any(a.place == OBJECT for a in arguments):
        arguments = tuple(a for a in arguments if a.place != SUBJECT)
    if name in (UNDERGOER, DIRECT):
        arguments = tuple(a._replace(place=name) if a.place in (SUBJECT, OBJECT) else a for a in arguments)
    if name == "filler":
        arguments = tuple(a._replace(place=None) for a in arguments)
    return record._replace(arguments=arguments)


def unlabeled(record: Record, keep_frame: bool = True) -> Record:
    arguments = tuple(argument._replace(role=None) for argument in record.arguments)
    return record._replace(frame=record.frame if keep_frame else None, arguments=arguments)


def fit_roles(model: BackOff, records: Sequence[Record], views: Sequence[str]) -> BackOff:
    for name in views:
        shown = [view(record, name) for record in records]
        table = Table.of([*map(unlabeled, shown)])
        gold = np.array([argument.role for record in shown for argument in record.arguments], object)
        for _ in range(2):  # whether a role is taken depends on the weights
            evidence, terms, rows, offsets = model.role_terms(table)
            right = model.dictionary.slots.roles[evidence.slots] == gold[evidence.owners]
            weights = model.weights.roles.copy()
            for row in (2 * VIEWS.index(name), 2 * VIEWS.index(name) + 1):
                cells = rows == row
                weights[row] = fit_weights(evidence.owners[cells], terms[cells], offsets[cells], right[cells])
            model = replace(model, weights=model.weights._replace(roles=weights))
    return model


def fit_frames(model: BackOff, records: Sequence[Record]) -> BackOff:
    ranking, terms, rows, offsets = model.frame_terms(
        Table.of([unlabeled(r, keep_frame=False) for r in records])
    )
    right = ranking.labels == np.array([record.frame for record in records], object)[ranking.owners]
    weights = np.stack(
        [
            fit_weights(*(array[rows == row] for array in (ranking.owners, terms, offsets, right)))
            for row in (0, 1)
        ]
    )
    return replace(model, weights=model.weights._replace(frames=weights))


def best_share(model: BackOff, records: Sequence[Record]) -> float:
    """The share of unseen lexical units that gets most frames right; of equals, the lowest."""
    table = Table.of([unlabeled(record, keep_frame=False) for record in records])

    def right(share: float) -> int:
        choices = replace(model, unseen_share=share).frames(table).best()
        return sum(choice.label == record.frame for choice, record in zip(choices, records, strict=True))

    return max(_SHARES, key=right)


def fit_weights(owners: np.ndarray, terms: np.ndarray, offsets: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The weights under which a softmax over each owner's cells makes its right cells most probable."""
    usable = np.isin(owners, owners[right])
    owners, terms, offsets, right = owners[usable], terms[usable], offsets[usable], right[usable]
    size = owners.max(initial=0) + 1

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = terms @ weights.astype(terms.dtype) + offsets
        all_, good = log_sums(owners, scores, size), log_sums(owners[right], scores[right], size)
        excess = np.exp(scores - all_[owners])
        excess[right] -= np.exp(scores[right] - good[owners[right]])
        return (all_ - good).sum() + weights @ weights / 2, excess.astype(terms.dtype) @ terms + weights

    return minimize(
        loss, np.zeros(terms.shape[1]), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}
    ).x.round(4)
