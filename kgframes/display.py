"""Instances and rows for people: in words, in notebooks and in pandas."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from kgframes.errors import needs_extra
from kgframes.instances import Element, FrameInstance
from kgframes.instances.fillers import is_literal, literal_text, local_name

if TYPE_CHECKING:
    import pandas

_SHOWN_ROWS = 50


class Instances(list[FrameInstance]):
    """A list of instances that a notebook shows as a table."""

    _COLUMNS = ("frame", "lemma", "roles", "status", "confidence", "sentence", "iri")

    def to_pandas(self) -> "pandas.DataFrame":
        """One row for each instance, with its roles in words."""
        return data_frame(self._COLUMNS, _rows(self))

    def _repr_html_(self) -> str:
        return html_table(self._COLUMNS, _rows(self[:_SHOWN_ROWS]), len(self))


def describe(instance: FrameInstance) -> str:
    """As in "Cutting: Agent chef, Item bread"."""
    return ": ".join(filter(None, [str(instance.frame), roles(instance)]))


def roles(instance: FrameInstance) -> str:
    """As in "Agent chef, Item bread"."""
    return ", ".join(
        f"{element.role or element.hint or 'argument'} {words(element)}"
        for element in instance.elements
        if element.filler
    )


def data_frame(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> "pandas.DataFrame":
    with needs_extra("pandas"):
        import pandas
    return pandas.DataFrame(map(tuple, rows), columns=columns)


def html_table(columns: Sequence[str], rows: Sequence[Sequence[Any]], total: int) -> str:
    """The first rows of `total`."""

    def line(tag: str, cells: Sequence[Any]) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    body = "".join(line("td", row) for row in rows[:_SHOWN_ROWS])
    rest = f"<p>{_SHOWN_ROWS} of {total:,} rows</p>" if total > _SHOWN_ROWS else ""
    return f"<table><thead>{line('th', columns)}</thead><tbody>{body}</tbody></table>{rest}"


def _rows(instances: Sequence[FrameInstance]) -> list[tuple[Any, ...]]:
    return [
        (i.frame, i.lemma, roles(i), i.status.value, i.confidence, i.sentence and i.sentence.text, i.iri)
        for i in instances
    ]


def words(element: Element) -> str:
    """A filler by its label, its concept's word, its text or the end of its IRI."""
    from kgframes.lexicon import wordnet

    if element.label or not (filler := element.filler):
        return element.label or ""
    if (concept := wordnet().find(filler)) is not None:
        return wordnet().label(concept)
    return literal_text(filler) if is_literal(filler) else filler if filler[0] in "_<" else local_name(filler)
