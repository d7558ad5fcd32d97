"""What a prototype may show of its clustroid: kinds of things, and nothing of a document or a person."""

import re
from collections.abc import Container
from functools import lru_cache

from kgframes.instances import Element, FrameInstance
from kgframes.instances.fillers import is_literal, last_segment, literal_text
from kgframes.lexicon import wordnet
from kgframes.measures.concepts import first_sense, words_of

_CODE = re.compile(r"[A-Za-z]{0,8}[_:]?\d+[a-z]?")  # such as Q8486 or s00020379n


def public_instance(clustroid: FrameInstance, instance_iris: Container[str | None]) -> FrameInstance:
    """The frame and the sorted roles, each labeled. A filler with no public form is left out."""
    shown = set()
    for role, filler, hint, label, *_ in clustroid.elements:
        if filler is not None and (public := _public(filler, label or "", filler in instance_iris)):
            shown.add((role or "", "" if role else hint or "", *public))
    elements = (
        Element(role or None, filler, hint or None, label) for role, hint, filler, label in sorted(shown)
    )
    return FrameInstance(clustroid.frame, tuple(elements))


@lru_cache(maxsize=2**15)
def _public(filler: str, label: str, is_instance: bool) -> tuple[str, str] | None:
    """A filler's public IRI and words."""
    lexicon = wordnet()
    synset = lexicon.find(filler)
    if synset is None:
        # A labeled fragment is how tools name a stretch of a document.
        shared = (
            filler.startswith(("http://", "https://")) and not is_instance and not (label and "#" in filler)
        )
        if shared and _common_noun(filler, "") is not None:
            return filler, " ".join(words_of(filler))
        if shared and _CODE.fullmatch(last_segment(filler)):
            noun = _common_noun(filler, label) if label.islower() else None
            return filler, last_segment(filler) if noun is None else lexicon.label(noun)
        text = label or (literal_text(filler) if is_literal(filler) else "")
        synset = _common_noun(filler, label) if text.islower() else None
        if synset is None:
            return None
    elif lexicon.is_person(synset):
        synset = lexicon.senses("person.n")[0]
    elif label in lexicon.words(synset):
        return lexicon.iri(synset), label  # the word that the source used: "glasses", not "spectacles"
    return lexicon.iri(synset), lexicon.label(synset)


def _common_noun(filler: str, label: str) -> int | None:
    synset = first_sense(" ".join(words_of(filler, label)), "n")
    return None if synset is None or wordnet().named[synset] else synset
