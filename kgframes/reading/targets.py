"""Which words of a sentence evoke a frame, and which frame."""

from collections.abc import Iterator, Sequence
from math import exp, log

from kgframes.lexicon import framenet, wordnet
from kgframes.reading.network import Analysis, Network, Target
from kgframes.reading.syntax import AUXILIARIES, Tree
from kgframes.reading.units import Match

# Chosen on the development documents. A word is a target if its odds, plus a bias for its part of
# speech, plus some of the evidence that it is used in a sense that FrameNet knows, come to more than 0.
BIASES = {"v": 2.0, "n": 1.5, "a": 1.0, "": 0.5}
KNOWN_SENSE_WEIGHT = 0.1
PHRASE_BONUS = 2.0  # for each further word of a unit
WRONG_POS_PENALTY = 4.0
_UNIT_POS = {"n": "n", "v": "v", "a": "a", "adv": "r"}


def choose_frame(
    network: Network, analysis: Analysis, units: Sequence[tuple[str, tuple[int, ...], float]]
) -> tuple[Target, float]:
    """The best frame of these units (lemma, words, bonus), and the log-probability of all their frames."""
    frames = framenet().frames
    choices = []
    for lemma, words, bonus in units:
        for frame in framenet().dictionary[lemma]:
            fit = analysis.frame_scores.item(words[0], frames[frame].number)
            choices.append((fit + bonus + network.unit_prior(lemma, frame), fit, words, lemma, frame))
    best, _, words, lemma, frame = max(choices)
    share = sum(exp(c[0] - best) for c in choices if c[-1] == frame) / sum(exp(c[0] - best) for c in choices)
    return Target(words, lemma, frame, share), log(sum(exp(choice[1]) for choice in choices) + 1e-30)


def find_targets(network: Network, analysis: Analysis) -> list[Target]:
    """The targets whose lemmas FrameNet lists. No word belongs to two."""
    tree, targets, taken = analysis.tree, [], set()
    for word, matches in enumerate(analysis.matches):
        if word in taken or not (units := list(_units(tree, word, matches))):
            continue
        target, known = choose_frame(network, analysis, units)
        bias = BIASES.get(tree.pos[word] if target.lemma.endswith(f".{tree.pos[word]}") else "", BIASES[""])
        if analysis.target_odds[word] + bias + KNOWN_SENSE_WEIGHT * known > 0:
            targets.append(target)
            taken.update(target.words)
    return targets


def unlisted_words(analysis: Analysis, targets: Sequence[Target]) -> Iterator[int]:
    """The verbs and common nouns that WordNet has and FrameNet lacks."""
    tree, taken = analysis.tree, {word for target in targets for word in target.words}
    for word, pos in enumerate(tree.pos):
        lemma = f"{tree.lemmas[word]}.{pos}"
        if (
            pos in ("n", "v")
            and word not in taken
            and lemma not in framenet().dictionary
            and tree.relations[word] not in (*AUXILIARIES, "compound")
            and not tree.tags[word].startswith("NNP")
            and wordnet().senses(lemma)
        ):
            yield word


def _units(tree: Tree, word: int, matches: list[Match]) -> Iterator[tuple[str, tuple[int, ...], float]]:
    for lemma, length in matches:
        pos = _UNIT_POS.get(lemma.rpartition(".")[2], "")
        fits = length > 1 or (
            pos == tree.pos[word] and (not pos or lemma.startswith(f"{tree.lemmas[word]}."))
        )
        yield (
            lemma,
            tuple(range(word, word + length)),
            PHRASE_BONUS * (length - 1) - WRONG_POS_PENALTY * (not fits),
        )
    for particle in tree.below(word, "prt"):
        lemma = f"{tree.lemmas[word]} {tree.words[particle]}.v"
        if particle > word + 1 and lemma in framenet().dictionary:
            yield lemma, (word, particle), PHRASE_BONUS
