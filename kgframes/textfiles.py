"""Text files and tables as people save them."""

import csv
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from kgframes.errors import KgframesError
from kgframes.limits import TEXT_LINE_CHARACTERS

# What English is saved in. Among all code pages, one accent in a short file is a guess.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
_SAMPLE_BYTES = 1 << 22
_SAMPLE_LINES = 200
_TITLE_LINES = 20
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


@contextmanager
def open_text(path: Path | str) -> Iterator[TextIO]:
    """The text of a file, a .gz file or "-", without its byte-order mark and with lines that end in \\n."""
    from charset_normalizer import from_bytes

    with ExitStack() as stack:
        raw: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(open(path, "rb"))
        if str(path).lower().endswith(".gz"):
            raw = stack.enter_context(gzip.open(raw))
        try:
            sample = raw.read(_SAMPLE_BYTES)
            while sample[-1:] > b"\x7f" and (more := raw.read(4)):  # do not end inside a character
                sample += more
            matches = from_bytes(sample, threshold=2.0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
            if not matches:
                raise KgframesError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252.")
            best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset)  # UTF-8 wins
            encoding = best.encoding.replace("utf_8", "utf_8_sig")
            yield io.TextIOWrapper(io.BufferedReader(_Rejoined(sample, raw), 1 << 16), encoding)
        except UnicodeDecodeError as error:
            raise KgframesError(f"{path} changes its encoding midway. Save it as UTF-8.") from error
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise KgframesError(f"{path} is not a whole gzip file: {error}") from error


def read_lines(path: Path | str) -> Iterator[str]:
    """Each line with its line break, refusing one that is over the limit."""
    with open_text(path) as stream:
        for number, line in enumerate(iter(partial(stream.readline, TEXT_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > TEXT_LINE_CHARACTERS:
                raise KgframesError(f"{path}, line {number}: over {TEXT_LINE_CHARACTERS:,} characters long.")
            yield line


def read_rows(
    path: Path | str,
    columns: Sequence[str] | Mapping[str, Sequence[str]],
    optional: Sequence[str] = (),
    advice: str = "",
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line number and the wanted cells of each row of a CSV or TSV file that is not empty.

    A mapping gives each column the headings that it may have, the best first. The header is the first line
    that has them, in any case, between commas, semicolons or tabs. `optional` columns may be absent.
    """
    wanted = columns if isinstance(columns, Mapping) else {name: [name] for name in columns}
    lines = read_lines(path)
    sample = list(islice(lines, _SAMPLE_LINES))
    if not any(map(str.strip, sample)):
        return
    csv.field_size_limit(TEXT_LINE_CHARACTERS)
    title, delimiter, header = _find_header(
        path, sample, [wanted[k] for k in wanted if k not in optional], advice
    )
    places = {key: at for key, names in wanted.items() if (at := find_name(header, names)) is not None}
    plain = delimiter == "\t" and not _uses_quotes(sample[title:])
    quoting: Any = csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL
    rows = csv.reader(chain(sample[title + 1 :], lines), delimiter=delimiter, quoting=quoting, strict=True)
    number = title + 2
    try:
        for row in rows:
            if any(map(str.strip, row[len(header) :])):
                raise csv.Error(f"{len(row)} cells under {len(header)} headings")
            if any(map(str.strip, row)):
                cells = {key: row[at] if at < len(row) else "" for key, at in places.items()}
                yield number, {key: _unquoted(cell) for key, cell in cells.items()} if plain else cells
            number = title + 2 + rows.line_num
    except csv.Error as error:
        raise KgframesError(f"{path}, line {number}: {error}. Check the quotes in this row.") from error


def find_name(header: Sequence[str], names: Sequence[str]) -> int | None:
    """Where the first of `names` stands in `header`, ignoring case, spaces and punctuation."""
    keys = [_key(heading) for heading in header]
    return next((keys.index(_key(name)) for name in names if _key(name) in keys), None)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def _find_header(
    path: Path | str, sample: list[str], required: list[Sequence[str]], advice: str
) -> tuple[int, str, list[str]]:
    """The header's line, delimiter and headings. A title above a wider header is not taken for it."""
    found = [
        (number, delimiter, header)
        for number, line in enumerate(sample[:_TITLE_LINES])
        for delimiter in "\t,;"
        for header in csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t")
        if all(find_name(header, names) is not None for names in required)
    ]
    if not found:
        names = " and ".join(" or ".join(map(repr, names[:3])) for names in required)
        first = next(line.strip() for line in sample if line.strip())
        raise KgframesError(
            f"{path} has no header with {names}: it starts with {first[:120]!r}. {advice}".strip()
        )
    return min(found, key=lambda entry: (len(entry[2]) == 1, entry[0]))


def _uses_quotes(sample: list[str]) -> bool:
    """Spreadsheets quote a TSV cell that holds a line break; in most TSV files a quote is only a quote."""
    rows = csv.reader(sample, delimiter="\t", strict=True)
    with suppress(csv.Error):
        width = len(next(rows))
        return any(len(row) == width and re.search("[\n\t]", "".join(row)) for row in rows)
    return False


def _unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


class _Rejoined(io.RawIOBase):
    """A stream with the sample that was taken from its start put back."""

    def __init__(self, sample: bytes, rest: io.BufferedIOBase) -> None:
        self.sample, self.rest = io.BytesIO(sample), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self.sample.readinto(buffer) or self.rest.readinto1(buffer)
