"""A sentence's dependency tree, with Penn tags and the relations of spaCy's English models."""

from functools import lru_cache

from kgframes.lexicon import wordnet
from kgframes.reading.words import vocabulary

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
_WORDNET_POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_INFLECTED = {"NNS", "NNPS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS"}
_CONTRACTIONS = {"'s": "is", "'re": "are", "'m": "am", "'ve": "have", "'d": "had"}
# WordNet has hundreds of plurals with a rare sense of their own ("eggs", "men"); these are usually meant.
_PLURAL_ONLY = vocabulary(
    "clothes data glasses goods jeans manners means pants physics politics shorts species stairs "
    "sunglasses thanks trousers"
)


class Tree:
    """Words are in lower case. A root is its own head; there may be several, but no cycle."""

    def __init__(
        self, words: list[str], heads: list[int], tags: list[str], relations: list[str], names: list[str]
    ) -> None:
        self.words, self.heads, self.tags, self.relations, self.names = words, heads, tags, relations, names
        self._break_cycles()
        self.children: list[list[int]] = [[] for _ in words]
        for word, head in enumerate(heads):
            if head != word:
                self.children[head].append(word)
        self.pos = [_WORDNET_POS.get(tag[:2], "") for tag in tags]
        self.lemmas = list(map(dictionary_form, words, tags))

    def below(self, word: int, *relations: str) -> list[int]:
        return [child for child in self.children[word] if self.relations[child] in relations]

    def head_of(self, first: int, last: int) -> int:
        """The word of a span that the most of it hangs on."""
        tops = [
            at for at in range(first, last + 1) if not first <= self.heads[at] <= last or self.heads[at] == at
        ]
        if len(tops) == 1:
            return tops[0]
        return max(
            tops,
            key=lambda at: (
                self.words[at][-1].isalnum(),
                self._size(at, first, last),
                bool(self.pos[at]),
                at,
            ),
        )

    def _size(self, word: int, first: int, last: int) -> int:
        return 1 + sum(
            self._size(child, first, last) for child in self.children[word] if first <= child <= last
        )

    def _break_cycles(self) -> None:
        """Each word chose its head alone. In a cycle, the word labeled as the root becomes it, or a verb."""
        reached_from = [-1] * len(self.heads)
        for start in range(len(self.heads)):
            word, path = start, []
            while reached_from[word] < 0:
                reached_from[word] = start
                path.append(word)
                word = self.heads[word]
            if reached_from[word] == start:
                cycle = path[path.index(word) :]
                root = max(
                    cycle, key=lambda at: (self.relations[at] == "ROOT", self.tags[at].startswith("VB"))
                )
                self.heads[root], self.relations[root] = root, "ROOT"


@lru_cache(30_000)
def dictionary_form(word: str, tag: str) -> str:
    """The lemma of a word under its Penn tag: "saw" is "see" as VBD and "saw" as VB."""
    pos = _WORDNET_POS.get(tag[:2])
    word = _CONTRACTIONS.get(word, word) if pos == "v" else word
    forms = wordnet().base_forms(word, pos) if pos else []
    if word in forms and (tag not in _INFLECTED or (pos == "n" and word in _PLURAL_ONLY)):
        return word
    others = [form for form in forms if form != word]
    return max(others, key=lambda form: sum(wordnet().sense_counts(f"{form}.{pos}")), default=word)
