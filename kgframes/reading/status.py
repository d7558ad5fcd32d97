"""Whether a sentence asserts, denies, asks or only supposes each of its parts.

A word has the status of its clause. A clause has its own (from "not", "if", "could", an order, a question
mark), or one that the word above gives it ("wants to", "failed to"), or else that word's. When in doubt
we do not assert: a lost fact costs less than a false one.
"""

from kgframes.instances import Status
from kgframes.reading.syntax import AUXILIARIES, SUBJECTS, Tree
from kgframes.reading.words import vocabulary

_NOT = vocabulary("not n't never hardly scarcely barely rarely seldom neither nor nowhere")
_NONE = vocabulary("no nobody nothing none neither noone")
_NONE_OR_NOT = _NONE | {"not"}
_MODALS = vocabulary("could would 'd might may should must ought shall")
_DOUBT = vocabulary("maybe perhaps possibly hopefully allegedly supposedly please")
_CONDITIONS = vocabulary("if unless whether provided providing assuming supposing lest")
_QUESTION_WORDS = vocabulary("what who whom whose which where when why how")
_DENYING = vocabulary("avoid decline deny fail forbid forget neglect prevent refuse")
_SUPPOSING = vocabulary(
    "advise ask assume believe bet claim consider demand doubt dream expect fear feel guess hope imagine "
    "insist intend let order plan prefer pretend propose recommend request risk suggest suppose suspect "
    "think try want wish wonder"
)
# An infinitive after these words is something that is done; after any other, it is only a plan.
_DOING = vocabulary("begin continue enjoy happen help learn like love manage remember start tend use")
_CLAUSES = ("ROOT", "advcl", "ccomp", "conj", "parataxis", "relcl")
_INFINITIVE_MARKS = ("to", "na")


def statuses(tree: Tree, question: bool) -> list[Status]:
    """The status of each word. `question` tells that the sentence ends in a question mark."""
    found = [Status.ASSERTED] * len(tree.words)
    if question or _reads_as_question(tree):
        return [Status.QUESTIONED] * len(found)
    order = [word for word, head in enumerate(tree.heads) if head == word]
    for word in order:
        order.extend(tree.children[word])
        found[word] = _own(tree, word) or _given(tree, word, found[tree.heads[word]])
    start = 0
    for at, text in enumerate(tree.words):  # a quoted question
        if text == "?":
            found[start:at] = [Status.QUESTIONED] * (at - start)
        start = at if text in '"?' else start
    return found


def is_negated(tree: Tree, word: int) -> bool:
    """Whether "not", "never", "no", "nobody" or the like denies the clause or phrase that a word heads."""
    return any(_denies(tree, child) for child in tree.children[word])


def _denies(tree: Tree, word: int) -> bool:
    relation = tree.relations[word]
    if tree.words[word] in _NOT:
        contrast = word > tree.heads[word] and tree.words[word - 1] == ","  # "eat grass, not meat"
        return not contrast and tree.words[word + 1 : word + 2] not in (["only"], ["just"])
    if tree.words[word] in ("almost", "nearly"):
        return tree.pos[tree.heads[word]] == "v"
    if relation in AUXILIARIES:
        return is_negated(tree, word)
    if relation in (*SUBJECTS, "dobj", "attr", "dative"):
        return _is_none(tree, word)
    return tree.words[word - 1 : word + 1] == ["no", "longer"]


def _is_none(tree: Tree, word: int) -> bool:
    """As in "nothing", "no cow", "few cows" and "not many cows"."""
    deniers = _NONE if tree.pos[word] == "v" else _NONE_OR_NOT
    modifiers = (child for child in tree.children[word] if tree.relations[child] != "intj")
    few = (
        word > 0
        and tree.words[word - 1] == "few"
        and not tree.below(word, "det")
        and tree.words[word - 2] != "a"
    )
    return few or tree.words[word] in _NONE or any(tree.words[child] in deniers for child in modifiers)


def _own(tree: Tree, word: int) -> Status | None:
    if not tree.children[word] and tree.pos[word] != "v":
        return None
    if tree.words[word] == "without" or is_negated(tree, word) or _is_none(tree, word):
        return Status.NEGATED
    for child in tree.children[word]:
        text, relation = tree.words[child], tree.relations[child]
        if (
            (text in _MODALS and relation == "aux")
            or text in _DOUBT
            or _is_condition(tree, child)
            or (relation == "advcl" and any(_is_condition(tree, mark) for mark in tree.children[child]))
        ):
            return Status.HYPOTHETICAL
    return Status.HYPOTHETICAL if _is_order(tree, word) else None


def _is_condition(tree: Tree, word: int) -> bool:
    text = tree.words[word]
    return (text in _CONDITIONS and tree.relations[word] != "ccomp") or (
        text == "though" and tree.words[word - 1] == "as"
    )


def _is_order(tree: Tree, word: int) -> bool:
    """A main verb in its base form with no subject."""
    main = tree.heads[word] == word or (tree.relations[word] in _CLAUSES and not any(tree.pos[:word]))
    if not main or tree.tags[word] not in ("VB", "VBP") or tree.words[word - 1] == "to":
        return False
    return not any(child < word for child in tree.below(word, *SUBJECTS)) and not (
        tree.tags[word] == "VBP" and any(pos == "n" for pos in tree.pos[:word])
    )


def _given(tree: Tree, word: int, above: Status) -> Status:
    """What the word above makes of this one."""
    relation, head = tree.relations[word], tree.heads[word]
    if tree.pos[word] != "v" or head == word:
        return above
    helpers = [tree.words[child] for child in tree.below(word, *AUXILIARIES)]
    infinitive = any(helper in _INFINITIVE_MARKS for helper in helpers)
    governor = tree.lemmas[tree.heads[head] if relation == "pcomp" else head]
    complement = relation in ("xcomp", "pcomp") or (relation == "ccomp" and word > head)
    if complement and governor in _DENYING and (governor != "forget" or infinitive):
        return Status.NEGATED
    if above is Status.ASSERTED:
        supposed = (infinitive and governor not in _DOING) or (complement and governor in _SUPPOSING)
        return Status.HYPOTHETICAL if supposed else above
    if above is Status.NEGATED and not complement and not infinitive and _stands_alone(tree, word):
        return Status.HYPOTHETICAL if _supposed_too(tree, head) else Status.ASSERTED
    return above


def _stands_alone(tree: Tree, verb: int) -> bool:
    """Whether a clause is outside the reach of a denial above it: "He didn't go, because it rained"."""
    relation, head = tree.relations[verb], tree.heads[verb]
    if relation == "relcl":
        return any(tree.words[child] in ("the", "this", "that") for child in tree.below(head, "det"))
    joined_by = [tree.words[child] for child in tree.below(head, "cc")]
    own_subject = bool(tree.below(verb, *SUBJECTS))
    return relation in _CLAUSES and "nor" not in joined_by and (own_subject or "but" in joined_by)


def _supposed_too(tree: Tree, word: int) -> bool:
    """Whether a denied clause is also a supposition or an order, or lies within one."""
    while True:
        marks = (tree.words[child] in _MODALS or _is_condition(tree, child) for child in tree.children[word])
        if _is_order(tree, word) or any(marks) or tree.relations[word] in ("ccomp", "xcomp"):
            return True
        if tree.heads[word] == word:
            return False
        word = tree.heads[word]


def _reads_as_question(tree: Tree) -> bool:
    """Without a question mark: a verb before its subject, as in "do cows eat meat" or "what do cows eat"."""
    if tree.words[-1] == "!":
        return False
    root = next(word for word, head in enumerate(tree.heads) if head == word)
    subjects = tree.below(root, *SUBJECTS)
    finite = min([root, *tree.below(root, *AUXILIARIES)])
    opens = finite == 0 or tree.words[0] in _QUESTION_WORDS
    if subjects == [0] and tree.words[0] in _QUESTION_WORDS:
        return True
    helper = finite != root or tree.lemmas[root] == "be"
    return opens and helper and bool(subjects) and finite < subjects[0]
