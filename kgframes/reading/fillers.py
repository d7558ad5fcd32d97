"""From a role's span to the concepts that it names."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kgframes.lexicon import framenet, wordnet
from kgframes.reading.network import Analysis, Network
from kgframes.reading.status import is_negated
from kgframes.reading.syntax import AUXILIARIES, SUBJECTS
from kgframes.reading.words import vocabulary

_PEOPLE = vocabulary(
    "i me my mine myself you your yours yourself yourselves he him his himself she her hers herself we us "
    "our ours ourselves 's who whom whose whoever someone somebody anyone anybody everyone everybody nobody "
    "oneself thou thee thy ye"
)
_PEOPLE_OR_THINGS = vocabulary("they them their theirs themselves")
_RELATIVES = vocabulary("who whom which that whose where")
_EMPTY = vocabulary(
    "be one ones other others something anything nothing everything none here there then so such not n't "
    "same own many much more most few less least several lot"
)
_PLAIN_ADJECTIVES = vocabulary("bad big good great large little long new old other small young")
_SENTIENT = ("Sentient", "Human")
_SHARES = vocabulary(
    "all any both each either few half many most much neither none one part rest several some"
)
_MEASURE_FRAMES = (
    "Aggregate Containers Measure_area Measure_by_action Measure_duration Measure_linear_extent Measure_mass "
    "Measure_volume Part_piece Proportional_quantity Quantified_mass Shapes Type"
)
_MEASURES = vocabulary(
    "bit bite couple deal drop glasses loaf lot pair piece plenty portion sip slice spoonful"
)
_KIND_OF_NAME = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "location",
    "LOC": "location",
    "FAC": "location",
}
_KINDS_OF_PLACE = vocabulary("city town country state continent island river lake sea ocean mountain")


class Filler(NamedTuple):
    concept: int | None = None
    label: str | None = None
    name: tuple[int, int] | None = None  # the first and last word of a proper name
    first: int = -1  # of a compound


class Fillers:
    """The concepts of one sentence's words, each chosen once."""

    def __init__(self, network: Network, analysis: Analysis) -> None:
        self.senses, self.queries, self.tree = network.senses, analysis.sense_queries, analysis.tree
        self._known: dict[int, Filler] = {}

    def of_span(self, first: int, last: int, target: int, role_type: str | None) -> list[Filler]:
        """One filler for each conjunct; a single empty one if the span names nothing."""
        if first <= target <= last:  # as in People(Person: man); a verb that implies a role does not name it
            return [self.of_word(target) if self.tree.pos[target] != "v" else Filler()]
        fillers = {}
        for word in self._content(self.tree.head_of(first, last), range(first, last + 1)):
            people = role_type in _SENTIENT or self.tree.relations[word] == "nsubj"
            filler = (
                self._kind("person")
                if people and self.tree.words[word] in _PEOPLE_OR_THINGS
                else self.of_word(word)
            )
            if filler.concept is not None and not is_negated(self.tree, word):
                fillers[filler[:3]] = filler
        return list(fillers.values()) or [Filler()]

    def of_word(self, word: int) -> Filler:
        if word not in self._known:
            self._known[word] = self._read(word)
        return self._known[word]

    def _content(self, word: int, span: range) -> Iterator[int]:
        """The words that carry a phrase's meaning: below prepositions and measures, and each conjunct."""
        tree = self.tree
        if (antecedent := self._antecedent(word)) is not None:
            yield antecedent
            return
        inner = []
        if tree.tags[word] in ("IN", "TO", "RP", "RB") or tree.relations[word] == "prep":
            inner = tree.below(word, "pobj", "pcomp", "prep")
        elif tree.lemmas[word] == "be":
            inner = tree.below(word, "attr", "acomp")
        elif (measured := self._measured(word)) is not None:
            inner = [measured]
        if inner and inner[0] in span:
            yield from self._content(inner[0], span)
        else:
            yield word
        for conjunct in tree.below(word, "conj"):
            if conjunct in span and tree.words[conjunct - 1] != "not":
                yield from self._content(conjunct, span)

    def _antecedent(self, word: int) -> int | None:
        tree = self.tree
        if tree.words[word] not in _RELATIVES or tree.relations[word] == "mark":
            return None
        clause = word
        while tree.relations[clause] != "relcl" and tree.heads[clause] != clause:
            clause = tree.heads[clause]
        noun = tree.heads[clause]
        opens_clause = tree.relations[clause] == "relcl" and noun < word < clause
        return (
            noun
            if opens_clause and not any(noun < at < word for at in tree.below(clause, *SUBJECTS))
            else None
        )

    def _measured(self, word: int) -> int | None:
        """The content of "a cup of coffee" or "some of the cake"; none for "the army of the king"."""
        tree = self.tree
        with_of = word + 1 in tree.children[word] and tree.words[word + 1] == "of"
        if not with_of or not (objects := tree.below(word + 1, "pobj")):
            return None
        if tree.words[word] in _SHARES or tree.tags[word] == "CD" or tree.lemmas[word] in _MEASURES:
            return objects[0]
        bare = not tree.below(objects[0], "det", "poss") and not tree.tags[objects[0]].startswith("NNP")
        return objects[0] if bare and f"{tree.lemmas[word]}.n" in _measure_nouns() else None

    def _read(self, word: int) -> Filler:
        tree = self.tree
        text, pos = tree.words[word], tree.pos[word]
        if text in _PEOPLE and tree.tags[word] not in ("POS", "VBZ", "NNP") and (text != "mine" or not pos):
            return self._kind("person")
        proper = tree.tags[word].startswith("NNP") or tree.names[word] in ("NORP", "LANGUAGE")
        if proper and pos == "n" and (name := self._name(word)):
            return name
        if tree.tags[word] == "CD" and text.isalpha():
            pos = "n"
        if not pos or tree.lemmas[word] in _EMPTY or tree.relations[word] in AUXILIARIES:
            return Filler()
        for first, lemma in self._lemmas(word, pos):
            concept = self.senses.choose(lemma, self.queries[word], proper)
            if concept is not None:
                spellings = (text for text in wordnet().words(concept) if text.lower() == lemma[:-2])
                return Filler(concept, next(spellings, lemma[:-2]), first=first)
        return Filler()

    def _lemmas(self, word: int, pos: str) -> Iterator[tuple[int, str]]:
        """What a word may stand for in WordNet, the longest compound first, and where each begins."""
        tree, lemma = self.tree, self.tree.lemmas[word]
        for particle in tree.below(word, "prt"):
            yield word, f"{lemma} {tree.words[particle]}.{pos}"
        if tree.words[word + 1 : word + 5 : 2] == ["-", "-"]:  # mother-in-law
            yield word, f"{lemma}{''.join(tree.words[word + 1 : word + 5])}.{pos}"
        for first in range(max(0, word - 4), word):
            plain = "IN" in tree.tags[first:word] or tree.words[first] in _PLAIN_ADJECTIVES
            if (plain or not first < tree.heads[first] <= word) and tree.words[word - 1] != "-":
                continue  # WordNet has "cup of tea", "young man" and "drinking water", but seldom as meant
            if tree.pos[first] and (pos == "n" or tree.words[word - 1] == "-"):
                before = " ".join(tree.words[first:word]).replace(" '", "'") + " "
                for ending in dict.fromkeys([lemma, tree.words[word]]):
                    yield first, f"{before.replace(' - ', '-')}{ending}.{pos}"
                    if "-" in before:
                        yield first, f"{before.replace(' - ', ' ')}{ending}.{pos}"
            elif tree.words[word - 1] == "-" and first == word - 2:  # e-mail
                yield first, f"{tree.words[first]}-{lemma}.{pos}"
        yield word, f"{lemma}.{pos}"
        for other in "anv".replace(pos, ""):  # a participle, or a mistake of the tagger
            for form in wordnet().base_forms(tree.words[word], other)[:1]:
                yield word, f"{form}.{other}"

    def _name(self, word: int) -> Filler | None:
        """A name as its kind. Days, languages and the like are ordinary words."""
        tree, lexicon = self.tree, wordnet()
        first = word
        while first and tree.tags[first - 1].startswith("NNP") and tree.relations[first - 1] == "compound":
            first -= 1
        senses = lexicon.senses(" ".join(tree.words[first : word + 1]) + ".n")
        kind = _KIND_OF_NAME.get(tree.names[word])
        if kind != "person" and senses and lexicon.named[senses[0]]:
            for ancestor in lexicon.ancestors(senses[0]):
                if (label := lexicon.label(ancestor)) in _KINDS_OF_PLACE or label == "person":
                    return Filler(ancestor, label, (first, word), first)
        if kind is None and not tree.names[word] and not lexicon.senses(f"{tree.lemmas[word]}.n"):
            kind = "person"
        return self._kind(kind)._replace(name=(first, word), first=first) if kind else None

    @staticmethod
    def _kind(label: str) -> Filler:
        return Filler(wordnet().senses(f"{label}.n")[0], label)


@cache
def _measure_nouns() -> frozenset[str]:
    return frozenset(lemma for frame in _MEASURE_FRAMES.split() for lemma in framenet().frames[frame].lemmas)
