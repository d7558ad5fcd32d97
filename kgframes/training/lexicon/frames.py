"""Compiles FrameNet 1.7, the names of 1.5, and the two frame measures."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from scipy import sparse

from kgframes.corpora.framenet import NS, lemma_of
from kgframes.corpora.senses import TaggedWord
from kgframes.files.archives import pack_json
from kgframes.lexicon import Role
from kgframes.training.lexicon.concepts import reduce
from kgframes.training.lexicon.embedding import embed


def frame_arrays(
    folder17: Path, folder15: Path, semcor: Iterable[list[TaggedWord]], cache: Path
) -> dict[str, np.ndarray]:
    frames = _read_frames(folder17)
    lemmas = [
        sorted({lemma_of(u.attrib["name"]) for u in frame.iterfind(f"{NS}lexUnit")}) for frame in frames
    ]
    old_frames, old_roles = _old_names(_read_frames(folder15), frames)
    semantic_types = ElementTree.parse(folder17 / "semTypes.xml").iterfind(f"{NS}semType")
    type_parents = {
        node.get("name"): parent.get("superTypeName")
        for node in semantic_types
        for parent in node.iterfind(f"{NS}superType")
    }
    relations = _relations(folder17)
    roles = {frame.attrib["name"]: _roles(frame) for frame in frames}
    _inherit_types(roles, relations)
    entries = [(name, list(roles[name].values()), row) for name, row in zip(roles, lemmas, strict=True)]
    return {
        "frames": pack_json(entries),
        "relations": pack_json(relations),
        "type_parents": pack_json(type_parents),
        "old_frames": pack_json(old_frames),
        "old_roles": pack_json(old_roles),
        "cooccurrence": cooccurrence(lemmas, semcor).astype(np.float16),
        "vectors": _vectors(lemmas, cache),
    }


def cooccurrence(lemmas: list[list[str]], sentences: Iterable[list[TaggedWord]]) -> np.ndarray:
    """NPMI of each pair of frames over sentences, where a frame occurs if one of its lemmas does."""
    evokes = defaultdict(list)
    for frame, row in enumerate(lemmas):
        for lemma in row:
            evokes[lemma].append(frame)
    present = [
        sorted({frame for word in words if not word.kind for frame in evokes[f"{word.lemma}.{word.pos}"]})
        for words in sentences
    ]
    starts = np.cumsum([0, *map(len, present)])
    columns = [frame for row in present for frame in row]
    occurs = sparse.csr_array((np.ones(starts[-1]), columns, starts), shape=(len(present), len(lemmas)))
    joint = (occurs.T @ occurs).toarray() / len(present)
    with np.errstate(divide="ignore", invalid="ignore"):
        npmi = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
    measure = np.nan_to_num(npmi).clip(0, 1)
    np.fill_diagonal(measure, 1)
    return measure


def _vectors(lemmas: list[list[str]], cache: Path) -> np.ndarray:
    words = [[lemma.rpartition(".")[0] for lemma in row] for row in lemmas]
    rows = {word: row for row, word in enumerate(sorted({word for row in words for word in row}))}
    vectors = embed(list(rows), cache)
    vectors -= vectors.mean(0)
    return reduce(np.stack([vectors[[rows[word] for word in row]].sum(0) / (len(row) or 1) for row in words]))


def _read_frames(folder: Path) -> list[ElementTree.Element]:
    frames = (ElementTree.parse(path).getroot() for path in (folder / "frame").glob("*.xml"))
    return sorted(frames, key=lambda frame: frame.attrib["name"])


def _roles(frame: ElementTree.Element) -> dict[str, Role]:
    roles = (
        Role(
            role.attrib["name"],
            role.attrib["coreType"].startswith("Core"),
            next((node.get("name") for node in role.iterfind(f"{NS}semType")), None),
        )
        for role in frame.iterfind(f"{NS}FE")
    )
    return {role.name: role for role in roles}


def _inherit_types(roles: dict[str, dict[str, Role]], relations: list[Any]) -> None:
    """A role without a semantic type has that of the role that it inherits from."""
    links = [
        (roles[parent], above, roles[child], below)
        for kind, parent, child, pairs in relations
        for above, below in pairs
        if kind == "Inheritance"
    ]
    while untyped := [link for link in links if link[0][link[1]].type and not link[2][link[3]].type]:
        for parent, above, child, below in untyped:
            child[below] = child[below]._replace(type=child[below].type or parent[above].type)


def _relations(folder: Path) -> list[Any]:
    return sorted(
        (
            kind.attrib["name"],
            relation.attrib["superFrameName"],
            relation.attrib["subFrameName"],
            [(pair.attrib["superFEName"], pair.attrib["subFEName"]) for pair in relation],
        )
        for kind in ElementTree.parse(folder / "frRelation.xml").getroot()
        for relation in kind
    )


def _old_names(
    old: list[ElementTree.Element], new: list[ElementTree.Element]
) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """Renamed frames and roles kept their FrameNet ID."""

    def names_by_id(nodes: Iterable[ElementTree.Element]) -> dict[str, str]:
        return {node.attrib["ID"]: node.attrib["name"] for node in nodes}

    def renamed(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
        return {name: after.get(id_, name) for id_, name in before.items() if name not in after.values()}

    frames = renamed(names_by_id(old), names_by_id(new))
    present = {frame.attrib["name"]: names_by_id(frame.iterfind(f"{NS}FE")) for frame in new}
    roles: dict[str, dict[str, str]] = defaultdict(dict)
    for frame in old:
        name = frames.get(frame.attrib["name"], frame.attrib["name"])
        roles[name] |= renamed(names_by_id(frame.iterfind(f"{NS}FE")), present.get(name, {}))
    return frames, {name: names for name, names in roles.items() if names}
