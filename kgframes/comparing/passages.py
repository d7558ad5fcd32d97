"""What is compared: a text or some instances, as instances and content words."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kgframes.files import inputs
from kgframes.files.names import suffix
from kgframes.files.text import read_lines
from kgframes.instances import Element, FrameInstance, Status
from kgframes.rdf.files import read

Side = str | FrameInstance | Iterable[FrameInstance]
_TEXTS_AT_ONCE = 512


class Word(NamedTuple):
    element: Element
    negated: bool = False
    frame: str | None = None  # set if it stands for a frame whose word is not known


class Passage(NamedTuple):
    instances: list[FrameInstance]
    words: list[Word]


def passage_of(given: Side, eager: bool = True) -> Passage:
    """Without a text, the words are the fillers and what evokes each frame. What is rejected stays out."""
    if isinstance(given, str):
        return next(read_passages([given], eager))
    instances = [
        i for i in ([given] if isinstance(given, FrameInstance) else given) if i.status != Status.REJECTED
    ]
    words = [
        Word(Element(None, element.filler, label=element.label, name=element.name))
        for instance in instances
        for element in instance.elements
        if element.filler
    ]
    for instance in instances:
        negated, label = instance.status == Status.NEGATED, (instance.lemma or "").rpartition(".")[0]
        if instance.sense or label:
            words.append(Word(Element(None, instance.sense, label=label or None), negated))
        elif instance.frame:
            words.append(Word(Element(None, None, label=instance.frame), negated, instance.frame))
    return Passage(instances, list(dict.fromkeys(words)))


def passage_at(argument: str) -> Passage:
    """A file of RDF or text, or else a sentence. What looks like the name of such a file must be one."""
    like_a_file = suffix(Path(argument)) in inputs.suffixes() and len(argument.split()) == 1
    if not like_a_file and not (os.path.isfile(argument) and suffix(Path(argument))):
        return passage_of(argument)
    (file,) = inputs.find(argument)
    return passage_of(read(file.path) if file.kind == "rdf" else "".join(read_lines(file.path)))


def read_passages(texts: Iterable[str], eager: bool = True) -> Iterator[Passage]:
    """One passage for each text, which may hold several sentences or none. `eager` is the reader's."""
    from kgframes.reading.documents import chunks, split_text
    from kgframes.reading.reader import read_sentences

    texts = iter(texts)
    while batch := list(islice(texts, _TEXTS_AT_ONCE)):
        passages = {text: Passage([], []) for text in batch}
        sentences = (found for text in passages for found in split_text(io.StringIO(text, ""), source=text))
        for chunk in chunks(sentences):
            for reading in read_sentences(chunk, eager=eager):
                instances, words = passages[reading.sentence.source]
                instances += reading.instances
                denied = [i.target for i in reading.instances if i.target and i.status == Status.NEGATED]
                for element in reading.words:
                    start, end = element.span or (0, 0)
                    words.append(Word(element, any(first < end and start < last for first, last in denied)))
        yield from (passages[text] for text in batch)
