"""Writes a model's predictions into instances."""

from collections.abc import Iterable
from itertools import islice

from kgframes.errors import KgframesError
from kgframes.instances import Element, FrameInstance, Status
from kgframes.labeling import rivals
from kgframes.labeling.cascade import Choice, Model, cascade
from kgframes.labeling.dictionary import role_type
from kgframes.labeling.features import Table
from kgframes.labeling.files import ModelSource, load
from kgframes.labeling.records import Argument, Record, record_of

MIN_CONFIDENCE = 0.6
_BATCH = 2000  # records at a time, to bound memory


def label(
    instances: Iterable[FrameInstance],
    *,
    model: ModelSource = None,
    min_confidence: float = MIN_CONFIDENCE,
    unseen_share: float | None = None,
) -> list[FrameInstance]:
    """The instances in their order, completed wherever the model is at least `min_confidence` sure.

    A predicted frame or role comes with its confidence, and a given label never changes. Of rival readings,
    one frame wins and gets a confidence; the others get the status `rejected`.

    `model` is a model or its file, by default the bundled one. `unseen_share` is the prior probability that
    a word is used in a frame for which the model has no example of it.
    """
    if not 0 <= min_confidence <= 1:
        raise KgframesError(f"The minimum confidence must be from 0 to 1, not {min_confidence}.")
    labeler = load(model, unseen_share)
    instances = _settle_rivals(labeler, list(instances))
    contents: dict[FrameInstance, list[int]] = {}
    for at, instance in enumerate(instances):
        if instance.status != Status.REJECTED:
            content = FrameInstance(instance.frame, instance.elements, instance.lemma, sense=instance.sense)
            contents.setdefault(content, []).append(at)
    pending = iter(sorted(contents, key=lambda content: (content.lemma or "", content.frame or "")))
    while batch := list(islice(pending, _BATCH)):
        for content, (frame, elements) in zip(batch, _complete(labeler, batch, min_confidence), strict=True):
            for at in contents[content]:
                old = instances[at]
                if frame.label and not old.frame:
                    instances[at] = old._replace(
                        frame=frame.label, confidence=frame.probability, elements=elements
                    )
                elif elements != old.elements:
                    instances[at] = old._replace(elements=elements)
    return instances


def _settle_rivals(model: Model, instances: list[FrameInstance]) -> list[FrameInstance]:
    pending = iter(rivals.contests(instances))
    while groups := list(islice(pending, _BATCH)):
        _, ranking = rivals.rank(model, [[instances[at] for at in group] for group in groups])
        for group, winner in zip(groups, ranking.best(), strict=True):
            for at in group:
                won = instances[at].frame == winner.label
                status, confidence = (Status.ASSERTED, winner.probability) if won else (Status.REJECTED, None)
                instances[at] = instances[at]._replace(status=status, confidence=confidence)
    return instances


def _complete(
    model: Model, instances: list[FrameInstance], min_confidence: float
) -> Iterable[tuple[Choice, tuple[Element, ...]]]:
    asked = [instance for instance in instances if is_incomplete(instance)]
    ordered = [sorted_record(instance) for instance in asked]
    frames, roles = cascade(model, Table.of([record for record, _ in ordered]), min_confidence)
    answers, choices = iter(zip(frames, ordered, strict=True)), iter(roles)
    for instance in instances:
        frame, elements = Choice(instance.frame, 1.0), list(instance.elements)
        if is_incomplete(instance):
            frame, (record, order) = next(answers)
            for at, argument, choice in zip(order, record.arguments, choices, strict=False):
                confidence = round(choice.probability * frame.probability, 4)
                if choice.label and confidence >= min_confidence and needs_role(elements[at], argument):
                    elements[at] = elements[at]._replace(role=choice.label, confidence=confidence)
        for at, element in enumerate(elements):
            if not element.type and (kind := role_type(frame.label, element.role)):
                elements[at] = element._replace(type=kind)
        yield frame, tuple(elements)


def is_incomplete(instance: FrameInstance) -> bool:
    return not instance.frame or any(element.filler and not element.role for element in instance.elements)


def needs_role(element: Element, argument: Argument) -> bool:
    """Whether an element lacks a role, and has something to predict one from."""
    return bool(element.filler) and not element.role and argument.usable


def sorted_record(instance: FrameInstance) -> tuple[Record, list[int]]:
    """A record whose arguments' order does not depend on the elements'; and the element of each."""
    record = record_of(instance)
    order = sorted(range(len(record.arguments)), key=lambda at: record.arguments[at].rank)
    return record._replace(arguments=tuple(record.arguments[at] for at in order)), order
