"""Word senses as Raganato et al. (2017) score them: each target comes with its lemma and part of speech."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from kgframes.corpora.senses import TaggedWord
from kgframes.evaluation.reader import analyses, percent
from kgframes.lexicon import wordnet
from kgframes.reading.network import network
from kgframes.reading.words import words_in

PEERS = {"sense_f1": "on ALL: Babelfy 65.5; UKB 67.3; LMMS 75.4; ConSeC 82.0"}


def evaluate_senses(
    sentences: Sequence[list[TaggedWord]], concepts: Mapping[str, int], model: Path | None = None
) -> dict[str, float]:
    """`concepts` maps sense keys. A target without an answer counts as wrong, so F1 is accuracy."""
    reader = network(model)
    chosen: dict[tuple[int, int], int | None] = {}
    for n, analysis, spans in analyses(reader, [" ".join(w.text for w in words) for words in sentences]):
        starts = accumulate((len(word.text) + 1 for word in sentences[n]), initial=0)
        for at, (word, start) in enumerate(zip(sentences[n], starts, strict=False)):
            if word.keys and (places := words_in(spans, (start, start + len(word.text)))):
                query = analysis.sense_queries[places[-1 if word.pos == "n" else 0]]
                chosen[n, at] = reader.senses.choose(f"{word.lemma}.{word.pos}", query)
    right = first_right = total = 0
    for n, words in enumerate(sentences):
        for at, word in enumerate(words):
            gold = {concepts[key] for key in word.keys if key in concepts}
            total += bool(word.keys)
            right += chosen.get((n, at)) in gold
            first_right += bool(gold.intersection(wordnet().senses(f"{word.lemma}.{word.pos}")[:1]))
    return {
        "sense_f1": percent(right, total),
        "first_sense_f1": percent(first_right, total),
        "targets": total,
    }
