"""Which words of a sentence evoke a frame, and which frame."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, log, sqrt

from kgframes.lexicon import framenet, wordnet
from kgframes.reading.network import Analysis, Network, Target
from kgframes.reading.syntax import AUXILIARIES, SUBJECTS, Tree
from kgframes.reading.units import Match

# Chosen on the development documents. A word is a target if its log-odds, a bias for its part of speech,
# and some of the evidence that it is used in a sense that FrameNet knows come to more than 0.
BIASES = {"v": 2.0, "n": 2.0, "a": 1.5, "r": 0.5, "": 0.0}
EVENT_BIAS = 2.5  # annotators skipped many plain events, and users want them
KNOWN_SENSE_WEIGHT = 0.4
# Below this, FrameNet has the word only in other senses: to catch a fish is not Catching_fire.
UNKNOWN_SENSE = -6.5
PHRASE_BONUS = 4.0  # for a unit of several words
MISFIT_PENALTY = 4.0  # for a unit of another part of speech than the tagger's
# For words that FrameNet lacks. A verb is worth more risk: without it, a whole event is lost.
UNLISTED_CONFIDENCE = {"v": 0.25, "n": 0.45}
UNLISTED_VERB_FLOOR = 0.1  # so that the reader's doubt alone does not overrule the labeler
_UNIT_POS = {"n": "n", "v": "v", "a": "a", "adv": "r"}

# An eager reading takes nearly every word that has a frame, for comparing sentences. Chosen on STS Benchmark.
EAGER_BIAS, EAGER_CONFIDENCE = 6.0, 0.002

Unit = tuple[str, tuple[int, ...], float]  # a lemma, its words, and what to add to its frames' scores


def choose_frame(network: Network, analysis: Analysis, units: Sequence[Unit]) -> tuple[Target, float, float]:
    """The best frame of these units, its unit's bonus, and the log-probability of all their frames."""
    choices, known = [], 1e-30
    for lemma, words, bonus in units:
        for frame, number, prior in network.frames_of(lemma):
            fit = analysis.frame_scores.item(words[0], number)
            choices.append((fit + prior + bonus, words, lemma, frame, bonus))
            known += exp(fit)
    best, words, lemma, frame, bonus = max(choices)
    own = total = 0.0
    for score, _, _, other, _ in choices:
        total += exp(score - best)
        own += exp(score - best) * (other == frame)
    return Target(words, lemma, frame, own / total), bonus, log(known)


def find_targets(network: Network, analysis: Analysis, eager: bool = False) -> list[Target]:
    """The targets whose lemmas FrameNet lists. No word belongs to two."""
    tree, targets = analysis.tree, []
    taken: set[int] = set()
    for word, matches in enumerate(analysis.matches):
        odds = analysis.target_odds[word] + BIASES[tree.pos[word]] + EAGER_BIAS * eager
        odds += EVENT_BIAS * _is_event(tree, word)
        if odds > 0 and word not in taken and (units := list(_units(tree, word, matches))):
            target, bonus, known = choose_frame(network, analysis, units)
            if (eager or known > UNKNOWN_SENSE) and odds + min(bonus, 0) + KNOWN_SENSE_WEIGHT * known > 0:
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


def unlisted_target(
    analysis: Analysis, word: int, likely: Iterable[tuple[str | None, float]], eager: bool
) -> Target | None:
    """The labeler's frame that fits the context best, if the two agree enough.

    The labeler knows the word's relatives in WordNet, and the reader its use in this sentence.
    """
    tree, frames = analysis.tree, framenet().frames
    floor = UNLISTED_VERB_FLOOR * (tree.pos[word] == "v")
    agreements = (
        (sqrt(probability * max(floor, exp(analysis.frame_scores.item(word, frames[frame].number)))), frame)
        for frame, probability in likely
        if frame in frames
    )
    confidence, frame = max(agreements, default=(0, ""))
    if confidence < (EAGER_CONFIDENCE if eager else UNLISTED_CONFIDENCE[tree.pos[word]]):
        return None
    return Target((word,), f"{tree.lemmas[word]}.{tree.pos[word]}", frame, confidence)


def _is_event(tree: Tree, word: int) -> bool:
    """Whether a word is the main verb of a clause, and says more than "be", "have" or "do"."""
    light = tree.lemmas[word] in ("be", "do", "get", "have", "make", "take")
    return tree.pos[word] == "v" and not light and bool(tree.below(word, *SUBJECTS, "dobj"))


def _is_tense(tree: Tree, word: int) -> bool:
    """Whether a word only tells the time, as in "going to eat" and "she used to eat"."""
    return (
        tree.words[word] in ("going", "used")
        and tree.tags[word + 1 : word + 3] == ["TO", "VB"]
        and tree.tags[word] != "VBN"
    )


def _is_feeding(tree: Tree, word: int) -> bool:
    """FrameNet has only "to feed on": in its frame, whoever feeds the dog would eat it."""
    return tree.lemmas[word] == "feed" and bool(tree.below(word, "dobj", "dative", "nsubjpass"))


def _units(tree: Tree, word: int, matches: list[Match]) -> Iterator[Unit]:
    if _is_tense(tree, word) or _is_feeding(tree, word):
        return
    for lemma, length, unit_pos in matches:
        if length > 1:
            yield lemma, tuple(range(word, word + length)), PHRASE_BONUS
            continue
        pos = _UNIT_POS.get(unit_pos, "")
        fits = pos == tree.pos[word] and (not pos or lemma == f"{tree.lemmas[word]}.{unit_pos}")
        # Taggers and FrameNet disagree on participles, and on nouns that modify.
        modifies = tree.relations[word] in ("amod", "acomp") or (
            tree.relations[word] == "compound" and pos != "v"
        )
        yield lemma, (word,), 0 if fits else -MISFIT_PENALTY / (4 if modifies else 1)
    for particle in tree.below(word, "prt"):
        lemma = f"{tree.lemmas[word]} {tree.words[particle]}.v"
        if particle > word + 1 and lemma in framenet().dictionary:
            yield lemma, (word, particle), PHRASE_BONUS
