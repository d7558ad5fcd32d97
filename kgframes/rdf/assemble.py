"""From statements to frame instances. What a user states outranks what we once predicted."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from kgframes import limits
from kgframes.errors import KgframesError
from kgframes.instances import Element, FrameInstance, Sentence, Span, Status
from kgframes.rdf import dialects
from kgframes.rdf.dialects import FrameClass, RoleProperty
from kgframes.rdf.statements import Statements, meaning
from kgframes.rdf.vocabulary import KGF, TYPE, kgf, term, text, value

LOOKED_FOR = (
    "nodes with a frame as their type or with frame roles, in the IRIs of FrameBase 1.x or 2.0, KNEWS, "
    "Framester or PreMOn, and nodes of type kgf:FrameInstance"
)
KNEWS = "knews"  # the rivalry of all its candidates, so that it does not matter how they are split over files

Facts = dict[str, list[Any]]
T = TypeVar("T")

_STATUSES = {f"<{KGF}{status.capitalize()}>": status for status in Status}
_INSTANCE_CLASSES = {"FrameInstance", "UnassertedInstance"}


def assemble(statements: Statements) -> list[FrameInstance]:
    """One instance for each frame of each node, in the order of their IRIs."""
    labels: dict[str, list[Facts]] = {}
    for node in sorted(statements.derived):
        facts = statements.facts(node)
        for instance in facts.get("instance", ()):
            labels.setdefault(instance, []).append(facts)
    assembler = _Assembler(statements)
    instances = []
    for subject in sorted(statements.nodes.keys() - statements.derived):
        try:
            instances += assembler.node(subject, labels.get(subject, []))
        except ValueError as error:
            raise KgframesError(f"The instance {subject} cannot be read: {error}") from error
    return instances


def element_order(element: Element) -> tuple[str, str, str]:
    return element.hint or "", element.role or "", element.filler or ""


class _Assembler:
    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.elements: dict[Element, Element] = {}  # equal ones are one object

    def node(self, subject: str, labels: list[Facts]) -> list[FrameInstance]:
        facts = self.statements.facts(subject)
        if not ("class" in facts or "roleProperty" in facts or _INSTANCE_CLASSES & set(facts.get("a", ()))):
            return []
        classes: list[FrameClass] = facts.get("class", [])
        roles: list[tuple[RoleProperty, str]] = facts.get("roleProperty", [])
        if max(len(roles), len(facts.get("element", ()))) > limits.ELEMENTS:
            raise ValueError(f"it has more than {limits.ELEMENTS:,} elements.")

        # Our earlier reading: a frame, and elements that have a node of their own.
        label = next((label for label in labels if "frame" in label), None)
        ours = _first(label or facts, "frame", _frame)
        confidence = _first(label or facts, "confidence", _number)
        known = [self.element(self.statements.facts(node)) for node in sorted(facts.get("element", ()))]
        if not known:
            known = [self.element(label) for label in labels if "filler" in label]
        owner = _first(facts, "frame", _frame) or ours
        guessed = confidence is not None
        if guessed or known:
            self.mark_predictions(subject, ours if guessed else None, known, "sentence" in facts)

        candidate = self.candidate(subject, classes, roles)
        stated = {each.frame for each in classes if each.frame and not (each.old and candidate)}
        frames = sorted(stated - {ours} if guessed else stated)
        if frames:
            confidence = None
        elif ours or candidate:
            frames = [ours or candidate]
        frames += sorted(_implied_frames(frames, roles, {ours, candidate}))

        status = self.status(subject, facts)
        is_open = not stated - {ours if guessed else None} and (
            "status" not in facts or "rejectedBy" in facts
        )
        rivalry = _first(facts, "rivalry", text) or (KNEWS if candidate else None)
        instances = []
        for frame in frames or [None]:
            evoking = [each for each in classes if each.frame == frame and each.lemma] or (
                [each for each in classes if each.lemma] if len(frames) < 2 else []
            )
            lemma = (len(frames) < 2 or not evoking) and _first(facts, "lemma", text)
            lemma = lemma or next((each.lemma for each in evoking), None)
            sense = _first(facts, "sense", _concept) or next((e.sense for e in evoking if e.sense), None)
            kept = known if owner in (None, frame) else _unlabeled(known) if owner not in frames else []
            instances.append(
                FrameInstance(
                    frame,
                    self.merge(frame, frames, kept, roles, known),
                    lemma,
                    status,
                    value(subject),
                    sense,
                    confidence if frame == ours else None,
                    _first(facts, "sentence", self.sentence),
                    _span(facts),
                    rivalry if lemma and (is_open or "rivalry" in facts) else None,
                )
            )
        return instances

    def candidate(
        self, subject: str, classes: list[FrameClass], roles: list[tuple[RoleProperty, str]]
    ) -> str | None:
        """The frame that KNEWS proposed for a node, if it comes from there."""
        old = [each for each in classes if each.old]
        from_knews = subject.startswith(dialects.KNEWS_INSTANCE, 1) or any(
            role.hint and role.hint.startswith("vn-") for role, _ in roles
        )
        if len(old) != 1 or not from_knews:
            return None
        return old[0].frame or dialects.frame_in_subject(value(subject))

    def merge(
        self,
        frame: str | None,
        frames: list[str],
        kept: list[Element],
        roles: list[tuple[RoleProperty, str]],
        known: list[Element],
    ) -> tuple[Element, ...]:
        """The elements that we know, with the plain triples that say something more."""
        bare, qualified, hinted = set(), set(), set()
        for role, filler in roles:
            if role.role is None:
                hinted.add((role.hint, filler))
            elif role.frame == frame or _belongs(role, frame, frames):
                (qualified if role.frame else bare).add((dialects.role_name(frame, role.role), filler))
        if known:
            said = {(each.role, each.filler) for each in known}
            bare, qualified = bare - said, qualified - said
            hinted -= {(each.hint, each.filler) for each in known}
        elements = [*kept, *(self.plain(None, filler, hint) for hint, filler in sorted(hinted))]
        for name, filler in sorted(qualified - bare):
            # A role for a filler that has only a hint, a prediction or a place in a text corrects that.
            for at, each in enumerate(elements):
                unsure = each.role is None or each.confidence or each.span
                if each.filler == filler and unsure and (each.role, filler) not in qualified:
                    elements[at] = each._replace(role=name, type=None, confidence=None)
                    break
            else:
                bare.add((name, filler))
        elements += [self.plain(name, filler, None) for name, filler in sorted(bare)]
        if not any(each.span or each.confidence is None for each in kept):
            elements.sort(key=element_order)
        return tuple(elements)

    def plain(self, role: str | None, filler: str, hint: str | None) -> Element:
        element = Element(role, filler, hint, self.words(filler))
        return self.elements.setdefault(element, element)

    def words(self, filler: str) -> str | None:
        """A filler's rdfs:label, an English one if there is a choice. WordNet's concepts need none."""
        if term(filler) not in self.statements.nodes or "wordnet-rdf" in filler:
            return None
        labels = self.statements.facts(term(filler)).get("label", ())
        return next(map(text, sorted(labels, key=lambda each: ('"@en' not in each, each[-1] != '"'))), None)

    def element(self, facts: Facts) -> Element:
        filler = _first(facts, "filler", _concept)
        return Element(
            _first(facts, "role", _role) or _first(facts, "roleName", text),
            filler,
            _first(facts, "hint", text),
            _first(facts, "word", text) or (filler and self.words(filler)),
            _first(facts, "roleType", lambda node: dialects.type_name(value(node))),
            _first(facts, "confidence", _number),
            _span(facts),
            _first(facts, "name", text),
            _first(facts, "preposition", text),
        )

    def sentence(self, node: str) -> Sentence:
        facts = self.statements.facts(node)
        source = _first(self.statements.facts(facts.get("document", [""])[0]), "label", text)
        return Sentence(
            _first(facts, "text", text) or "",
            source or "",
            _first(facts, "id", text) or "",
            _first(facts, "offset", _whole) or 0,
        )

    def status(self, subject: str, facts: Facts) -> Status:
        """Of several, the one that only a user can have added: rejected, or else asserted."""
        if unknown := set(facts.get("status", ())) - _STATUSES.keys():
            names = ", ".join(f"kgf:{status.capitalize()}" for status in Status)
            raise ValueError(f"its status is {min(unknown)}, and must be one of {names}.")
        found = [_STATUSES[each] for each in facts.get("status", ())]
        if "rejectedBy" in facts:
            said = (f"{kgf.rejectedBy} {kgf.labeler}", f"{kgf.status} {kgf.Rejected}")
            self.statements.predicted.update(
                (subject, pair) for pair in (*said, f"{TYPE} {kgf.UnassertedInstance}")
            )
        elif Status.REJECTED in found:
            return Status.REJECTED
        return found[0] if found else Status.ASSERTED

    def mark_predictions(self, subject: str, frame: str | None, known: list[Element], read: bool) -> None:
        """Note the plain triples that only repeat a prediction of the labeler's, or the reader's."""
        roles = {(each.role, each.filler) for each in known if read or each.confidence is not None}
        for pair in self.statements.nodes[subject]:
            kind, said = meaning(pair) or ("", None)
            if (kind == "class" and frame and said.frame == frame and not said.old) or (
                kind == "roleProperty" and said[0].frame and (said[0].role, said[1]) in roles
            ):
                self.statements.predicted.add((subject, pair))


def _implied_frames(
    frames: list[str], roles: list[tuple[RoleProperty, str]], superseded: Iterable[str | None]
) -> set[str]:
    """Frames that only a role names, unless one of the node's own frames has such a role."""
    return {
        role.frame
        for role, _ in roles
        if role.frame and role.frame not in frames and not any(_has(frame, role) for frame in frames)
    }.difference(superseded)


def _belongs(role: RoleProperty, frame: str | None, frames: list[str]) -> bool:
    """Whether a role that names no frame, or none of the node's, goes with this one."""
    if role.frame:
        return role.frame not in frames and _has(frame, role)
    return len(frames) < 2 or frame == next((each for each in frames if _has(each, role)), frames[0])


def _has(frame: str | None, role: RoleProperty) -> bool:
    return dialects.role_name(frame, role.role) in dialects.roles_of(frame).values()


def _unlabeled(elements: list[Element]) -> list[Element]:
    """Elements as they are once their frame has been corrected."""
    return [each._replace(role=None, type=None, confidence=None) for each in elements]


def _first(facts: Facts, name: str, convert: Callable[[str], T]) -> T | None:
    return convert(facts[name][0]) if name in facts else None


def _span(facts: Facts) -> Span | None:
    return (
        (_whole(facts["start"][0]), _whole(facts["end"][0])) if "start" in facts and "end" in facts else None
    )


def _whole(literal: str) -> int:
    return int(text(literal))


def _number(literal: str) -> float:
    return float(text(literal))


def _concept(node: str) -> str:
    return dialects.concept_iri(value(node))


def _frame(node: str) -> str | None:
    return (found := dialects.parse_frame(value(node))) and found.frame


def _role(node: str) -> str | None:
    return (found := dialects.parse_role(value(node))) and found.role
