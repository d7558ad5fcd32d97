"""Text files as people save them."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from kgframes.errors import KgframesError
from kgframes.limits import TEXT_LINE_CHARACTERS

# What English is saved in. Among all code pages, one accent in a short file is a guess.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]
_SAMPLE_BYTES = 1 << 22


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


class _Rejoined(io.RawIOBase):
    """A stream with the sample that was taken from its start put back."""

    def __init__(self, sample: bytes, rest: io.BufferedIOBase) -> None:
        self.sample, self.rest = io.BytesIO(sample), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self.sample.readinto(buffer) or self.rest.readinto1(buffer)
