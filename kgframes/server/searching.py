"""The explorer's search box."""

import re
from collections import Counter
from typing import NamedTuple

import pyoxigraph as ox

from kgframes.server.browsing import Browser
from kgframes.store import sparql

_WORDS = 6  # of a search
_SAMPLE = 1_000  # instances of a lemma, to find its prototypes
_EVOKED = f"SELECT ?p {{ {{ SELECT ?i {{ ?i kgf:lemma ?lemma }} LIMIT {_SAMPLE} }} ?i kgf:memberOf ?p }}"


class Found(NamedTuple):
    prototypes: list[str]  # the best match first
    concepts: list[str]
    frames: list[str]  # by name


def search(browser: Browser, text: str) -> Found:
    """The prototypes that match every word. A concept's IRI or its name, such as "ice cream", is one word."""
    phrase = " ".join(text.split())
    words = [phrase] if _concepts(browser, phrase) else phrase.replace("_", " ").split()[:_WORDS]
    frames = dict(browser.rows("SELECT ?iri ?name { ?iri a kgf:Frame ; rdfs:label ?name }"))
    matches = [_match(browser, word, frames) for word in words] or [Found([], [], [])]
    ranks = [{iri: rank for rank, iri in enumerate(match.prototypes)} for match in matches]
    common = [iri for iri in ranks[0] if all(iri in each for each in ranks)]
    return Found(
        sorted(common, key=lambda iri: sum(each[iri] for each in ranks)),
        [*dict.fromkeys(iri for match in matches for iri in match.concepts)],
        sorted(set.intersection(*(set(match.frames) for match in matches))),
    )


def _match(browser: Browser, word: str, frames: dict[str, str]) -> Found:
    """As a filler, as the lemma of members, and in a frame's name; or else anywhere in a label."""
    filled = {iri: browser.having(ox.NamedNode(iri)) for iri in _concepts(browser, word)}
    lemmas = (ox.Literal(f"{form}.{tag}") for form in _forms(word) for tag in "vna")
    evoked = Counter(row.p for lemma in lemmas for row in browser.rows(_EVOKED, lemma=lemma))
    start = re.compile(rf"\b{re.escape(word)}", re.IGNORECASE)
    named = {iri: name for iri, name in frames.items() if start.search(name.replace("_", " "))}
    groups = [*filled.values(), [iri for iri, _ in evoked.most_common()]]
    groups += [browser.having(ox.NamedNode(iri)) for iri in named]
    if not any(groups):
        labeled = "?p rdfs:label ?label FILTER(CONTAINS(LCASE(?label), ?text))"
        groups = [browser.ranked(labeled, text=ox.Literal(f" {word.lower()}"))]
    in_turn = sorted(
        (rank, number, iri) for number, group in enumerate(groups) for rank, iri in enumerate(group)
    )
    prototypes = [*dict.fromkeys(iri for _, _, iri in in_turn)]
    return Found(prototypes, [iri for iri in filled if filled[iri]], [*named.values()])


def _concepts(browser: Browser, word: str) -> list[str]:
    if isinstance(term := sparql.to_term(word), ox.NamedNode):
        return [term.value]
    query = "SELECT ?c { GRAPH kgf:schemaGraph { ?c kgf:word ?word } }"
    return sorted({row.c for form in _forms(word) for row in browser.rows(query, word=ox.Literal(form))})


def _forms(word: str) -> list[str]:
    """A word as it was typed, and its dictionary forms."""
    from kgframes.lexicon import wordnet

    lower = word.lower()
    return sorted({word, lower, *(form for pos in "nv" for form in wordnet().base_forms(lower, pos))})
