"""Files that appear whole or not at all."""

import gzip
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kgframes.errors import KgframesError
from kgframes.files.names import STDIN, is_device


@contextmanager
def output(path: Path) -> Iterator[IO[bytes]]:
    """What a user named as the output: compressed if its name says so, and standard output for "-"."""
    if path == STDIN:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif is_device(path):  # which must not be replaced
        with path.open("wb") as device:
            yield device
    elif path.suffix.lower() == ".gz":
        with whole(path) as file, io.BufferedWriter(gzip.GzipFile("", "wb", 3, file, 0), 1 << 20) as packed:
            yield packed
    else:
        with whole(path) as file:
            yield file


@contextmanager
def whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes its name, and the permissions of the one it replaces, when the block ends well."""
    check_writable(path)
    target = path.resolve()
    unfinished = target.with_name(f".kgframes-{os.urandom(6).hex()}.partial")
    try:
        with unfinished.open("wb") as file:
            if target.exists():
                unfinished.chmod(target.stat().st_mode)
            yield file
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise KgframesError(f"{path} cannot be written: it must be a file in a folder that exists.")
