"""Where things go on a page: role spans in a sentence, and prototypes in a picture."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from kgframes.instances import FrameInstance
from kgframes.server.browsing import Card

WIDTH, HEIGHT = 640, 380
NEIGHBORS = 8


class Dot(NamedTuple):
    card: Card
    x: int
    y: int
    radius: int
    weight: float


class Picture(NamedTuple):
    center: Dot
    around: list[Dot]
    between: list[tuple[Dot, Dot]]


def highlighted(instance: FrameInstance) -> list[tuple[str | None, list[tuple[bool, str]]]]:
    """A sentence as stretches of one role or none, each in pieces that are the target or not."""
    text = instance.sentence.text if instance.sentence else ""
    roles: list[str | None] = [None] * len(text)
    for element in instance.elements:
        start, end = element.span or (0, 0)
        roles[start:end] = [element.role] * len(roles[start:end])
    target = range(*instance.target or (0, 0))
    return [
        (
            role,
            [
                (bold, "".join(text[at] for at in piece))
                for bold, piece in groupby(places, target.__contains__)
            ],
        )
        for role, places in groupby(range(len(text)), roles.__getitem__)
    ]


def picture(center: Card, cards: Sequence[Card], edges: Mapping[str, Mapping[str, float]]) -> Picture:
    """The neighbors stand in an arc on either side, with their labels outside, the closest on top."""
    most = max(card.support for card in (center, *cards))

    def dot(card: Card, x: float, y: float, weight: float) -> Dot:
        radius = 5 + 11 * math.sqrt(card.support / most)
        return Dot(card, round(WIDTH / 2 + x), round(HEIGHT / 2 + y), round(radius), weight)

    around = []
    for place, card in enumerate(cards):
        row, is_left = divmod(place, 2)
        rows = (len(cards) + 1 - is_left) // 2
        angle = (row - (rows - 1) / 2) * 0.68
        x, y = 150 * math.cos(angle) * (-1 if is_left else 1), 185 * math.sin(angle)
        around.append(dot(card, x, y, edges[center.iri][card.iri]))
    between = [(a, b) for a, b in combinations(around, 2) if b.card.iri in edges[a.card.iri]]
    return Picture(dot(center, 0, 0, 1), around, between)
