"""The corpora as training examples over our words, with spaCy's parse as a teacher of syntax."""

import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kgframes.corpora import find_corpus
from kgframes.corpora.framenet import AnnotatedSentence, fingerprint, read_examples, read_full_text
from kgframes.corpora.senses import TaggedWord, read_semcor, sense_keys
from kgframes.errors import needs_extra
from kgframes.lexicon import framenet, wordnet
from kgframes.reading.words import WINDOW_WORDS, split_words, words_in

TEACHER = "en_core_web_md"
PARSED_EXAMPLES = 20_000  # of the lexicographic ones; the teacher takes longer than their syntax is worth
PLAIN_SENTENCES = 45_000


class Target(NamedTuple):
    words: list[int]
    lemma: str
    frame: str
    arguments: list[tuple[str, int, int]] | None  # role, first and last word; None if not annotated


class Example(NamedTuple):
    words: list[str]
    targets: list[Target]
    senses: list[tuple[int, str, int]]  # the last word of a noun or the first of others, lemma, concept
    syntax: list[tuple[str, int, str, str]]  # for each word: tag, head, relation, kind of name


def load_examples(work: Path, corpora: Path | None, text: Path | None) -> dict[str, list[Example]]:
    """The examples by source, prepared once and kept in `work`."""
    path = work / "examples.json"
    if not path.exists():
        work.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(_prepare(corpora, text)))
    return {
        source: [Example(words, [Target(*t) for t in targets], *rest) for words, targets, *rest in rows]
        for source, rows in json.loads(path.read_text()).items()
    }


def _prepare(corpora: Path | None, text: Path | None) -> dict[str, list[Example]]:
    folder = find_corpus("framenet_v17", corpora)
    full_text = read_full_text(folder)
    held_out = {fingerprint(sentence.text) for sentence in full_text.development + full_text.test}
    concepts = sense_keys(find_corpus("wordnet", corpora))
    lines = text.read_text("utf-8-sig").splitlines()[:PLAIN_SENTENCES] if text else []
    sources: dict[str, Iterable[Example]] = {
        "full text": (from_frames(sentence) for sentence in full_text.train if sentence.annotations),
        "lexicographic": map(from_frames, read_examples(folder, full_text)),
        "senses": (from_senses(words, concepts) for words in read_semcor(find_corpus("semcor", corpora))),
        "plain": (Example(split_words(line).texts, [], [], []) for line in lines),
    }
    prepared = {}
    for source, examples in sources.items():
        kept = [
            example
            for example in examples
            if 0 < len(example.words) <= WINDOW_WORDS and fingerprint("".join(example.words)) not in held_out
        ]
        random.Random(0).shuffle(kept)
        parsed = PARSED_EXAMPLES if source in ("lexicographic", "senses") else len(kept)
        prepared[source] = [*_with_syntax(kept[:parsed]), *kept[parsed:]]
    return prepared


def from_frames(sentence: AnnotatedSentence) -> Example:
    words, spans = split_words(sentence.text)
    targets = []
    for annotation in sentence.annotations:
        roles = framenet().frames[annotation.frame].roles
        placed = [(argument.role, words_in(spans, argument.span)) for argument in annotation.arguments]
        arguments = [(role, at[0], at[-1]) for role, at in placed if at and role in roles]
        if at := [word for span in annotation.target for word in words_in(spans, span)]:
            known = arguments if annotation.complete else None
            targets.append(Target(at, annotation.lemma, annotation.frame, known))
    return Example(words, targets, [], [])


def from_senses(tagged: list[TaggedWord], concepts: dict[str, int]) -> Example:
    words: list[str] = []
    senses = []
    for word in tagged:
        own = split_words(word.text).texts
        lemma = f"{word.lemma}.{word.pos}"
        if own and word.keys and not word.kind and concepts.get(word.keys[0]) in wordnet().senses(lemma):
            senses.append(
                (len(words) + (len(own) - 1 if word.pos == "n" else 0), lemma, concepts[word.keys[0]])
            )
        words += own
    return Example(words, [], senses, [])


def _with_syntax(examples: list[Example]) -> Iterator[Example]:
    with needs_extra("train"):
        import spacy
        from spacy.tokens import Doc

    teacher = spacy.load(TEACHER, exclude=["lemmatizer", "attribute_ruler"])
    documents = (  # each is one sentence
        Doc(teacher.vocab, words=e.words, sent_starts=[at == 0 for at in range(len(e.words))])
        for e in examples
    )
    for example, document in zip(examples, teacher.pipe(documents, batch_size=128), strict=True):
        yield example._replace(syntax=[(w.tag_, w.head.i, w.dep_, w.ent_type_) for w in document])
