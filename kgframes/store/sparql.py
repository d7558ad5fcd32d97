"""From what a user asks for to the SPARQL that is run: bundled queries, files and bound values."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from kgframes import limits
from kgframes.errors import KgframesError
from kgframes.rdf.vocabulary import PREFIXES
from kgframes.resources import QUERIES
from kgframes.store import guard
from kgframes.store.results import Answer

_LOOKS_LIKE_SPARQL = re.compile(r"[{<]|\bdescribe\s", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(\d+|\d*\.\d+)([eE][+-]?\d+)?", re.ASCII)
_QUOTED = re.compile(r'"(.*)"(?:@([A-Za-z]+(?:-[A-Za-z0-9]+)*))?', re.DOTALL)


def bundled() -> dict[str, str]:
    """The text of each query in queries/, by name."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(QUERIES.glob("*.rq"))}


def descriptions() -> dict[str, str]:
    """A bundled query's first line describes it, and names what can be bound."""
    return {name: text.partition("\n")[0].lstrip("# ") for name, text in bundled().items()}


def resolve(query: str | os.PathLike[str]) -> str:
    """The text of a query that is given as text, by its bundled name or as a file ("-": standard input)."""
    name = os.fspath(query)
    if re.fullmatch(r"[\w-]{2,100}", name) and (QUERIES / f"{name}.rq").is_file() and name is query:
        return (QUERIES / f"{name}.rq").read_text(encoding="utf-8")
    if name == "-" or (os.path.exists(name) and not os.path.isdir(name)):
        from kgframes.files.text import open_text

        with open_text(Path(name)) as stream:
            return stream.read(limits.QUERY_CHARACTERS + 1)
    if not _LOOKS_LIKE_SPARQL.search(name) and not re.match(
        r"\s*(select|ask|construct)\b", name, re.IGNORECASE
    ):
        raise KgframesError(f"{name!r} is not SPARQL, a file or a bundled query: {', '.join(bundled())}.")
    return name.removeprefix("\ufeff")


def execute(
    store: ox.Store,
    query: str,
    values: Mapping[str, Any] | None = None,
    allow_service: bool = False,
    dataset: tuple[list[ox.NamedNode], list[ox.NamedNode]] | None = None,
) -> Answer:
    """Check a query and start it, with our prefixes.

    It sees all graphs at once, unless it chooses its own or `dataset` gives the default and the named ones.
    """
    if not query.strip():
        raise KgframesError("The query is empty.")
    _check_characters(query, "The query")
    query = bind(_with_plain_spaces(query), values or {})
    guard.check(query, allow_service)
    try:
        if dataset:
            return store.query(
                query, prefixes=PREFIXES, default_graph=[*dataset[0]], named_graphs=[*dataset[1]]
            )
        return store.query(
            query, prefixes=PREFIXES, use_default_graph_as_union=not guard.names_dataset(query)
        )
    except SyntaxError as error:
        raise guard.malformed(error) from error


def bind(query: str, values: Mapping[str, Any]) -> str:
    """Give variables a value: in place of the default in `VALUES ?name { ... }`, or in a new such clause."""
    for name, value in values.items():
        query = _bind(query, name.lstrip("?$"), str(to_term(value)))
    return query


def to_term(value: Any) -> ox.NamedNode | ox.Literal:
    """A string is an IRI if it is <bracketed>, a URL or a name such as frame:Cutting, a number if it
    looks like one, and otherwise a literal. Quotes force that: '"42"', '"pain"@fr'."""
    if isinstance(value, ox.NamedNode | ox.Literal):
        return value
    if isinstance(value, bool | int | float):
        return ox.Literal(value)
    _check_characters(text := str(value), "A bound value")
    prefix, colon, local = text.partition(":")
    if match := _QUOTED.fullmatch(text):
        try:
            return ox.Literal(match[1], language=match[2])
        except ValueError as error:
            raise KgframesError(f"{match[2]!r} is not a language tag: {error}.") from error
    if match := _NUMBER.fullmatch(text):
        kind = "double" if match[2] else "decimal" if "." in text else "integer"
        return ox.Literal(text, datatype=ox.NamedNode(PREFIXES["xsd"] + kind))
    try:
        if colon and prefix in PREFIXES:
            return ox.NamedNode(PREFIXES[prefix] + local)
        if text[:1] + text[-1:] == "<>":
            return ox.NamedNode(text[1:-1])
        if prefix in ("http", "https", "urn", "file"):
            return ox.NamedNode(text)
    except ValueError:
        pass  # no IRI after all
    return ox.Literal(text)


def _check_characters(text: str, name: str) -> None:
    """Python turns the bytes of an argument that are not UTF-8 into halves of characters."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise KgframesError(f"{name} is not in UTF-8, at character {error.start + 1}.") from error


def _with_plain_spaces(query: str) -> str:
    """A query that was copied from a web page has no-break spaces between its words."""
    if "\xa0" not in query:
        return query
    characters = list(query.replace("\xa0", " "))
    for token in guard.tokens(query):
        characters[token.start() : token.end()] = token[0]
    return "".join(characters)


def _bind(query: str, name: str, term: str) -> str:
    tokens = list(guard.tokens(query))
    words = [token[0].upper() if token[0].isalpha() else token[0].replace("$", "?", 1) for token in tokens]
    if f"?{name}" not in words:
        known = ", ".join(sorted({word[1:] for word in words if word[0] == "?" and word[1:]}))
        raise KgframesError(f"The query has no variable {name!r} to bind, only: {known}.")
    defaults = [at + 2 for at in range(len(words)) if words[at : at + 3] == ["VALUES", f"?{name}", "{"]]
    for at in reversed(defaults):
        query = f"{query[: tokens[at].end()]} {term} {query[tokens[_closing(words, at)].start() :]}"
    if defaults:
        return query

    opening = [at for at, word in enumerate(words) if word == "{"]
    if not opening:
        raise KgframesError(f"The query has no WHERE clause in which to bind {name!r}.")
    values = f"VALUES ?{name} {{ {term} }}"
    first = opening[0]
    if words[first - 1] == "CONSTRUCT":  # that is the template
        first = next((at for at in opening if at > _closing(words, first)), first)
    elif "CONSTRUCT" in words[:first]:  # the short form, whose pattern is its template
        return f"{query}\n{values}"
    # A subquery has variables of its own, so each that uses this one gets the value too.
    groups = [first]
    for select in (at for at in range(first, len(words)) if words[at] == "SELECT"):
        group = next((at for at in opening if at > select), None)
        if group and f"?{name}" in words[select : _closing(words, group)]:
            groups.append(group)
    edits = []
    for group in groups:
        is_subquery = words[group + 1 : group + 2] == ["SELECT"]
        edits.append((tokens[group].end(), f" {values} {'{' * is_subquery}"))
        edits.append((tokens[_closing(words, group)].start(), "}" * is_subquery))
    for place, text in sorted(edits, reverse=True):
        query = query[:place] + text + query[place:]
    return query


def _closing(words: list[str], opening: int) -> int:
    depth = 0
    for at in range(opening, len(words)):
        depth += (words[at] == "{") - (words[at] == "}")
        if depth == 0:
            return at
    raise KgframesError("The query is malformed: a { is never closed.")
