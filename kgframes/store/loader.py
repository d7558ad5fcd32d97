"""Fill a generation's store: from nothing, or by applying the difference to the last generation's."""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyoxigraph as ox

from kgframes.store import layout, packing
from kgframes.store.chunks import Chunks, keep

_CHUNK = 64 << 20  # characters, about 400,000 quads; loading takes five times as much memory
_THREADS = 2
_MOST_REMOVED = 0.1  # of all quads; removing more takes longer than loading everything
_N_QUADS = ox.RdfFormat.N_QUADS
_BLANK_NODE = re.compile(rb"^.*_:.*\n", re.MULTILINE)


class Loader:
    """Takes N-Quads and, while the caller works on, stores them in other threads.

    The text is kept as well, for exports, and so that the next generation can find its difference.
    """

    def __init__(self, generation: Path, previous: Path | None, threads: ThreadPoolExecutor) -> None:
        self._generation, self._previous, self._threads = generation, previous, threads
        self._store = None if previous else ox.Store(generation / layout.STORE)
        self._texts: list[bytes] = []
        self._size = self._chunks = self._loads = 0
        self._running: deque[Future[None]] = deque()
        (generation / layout.QUADS).mkdir()

    def write(self, text: str) -> None:
        self._texts.append(text.encode())
        self._size += len(text)
        if self._size >= _CHUNK:
            self._flush()

    def get_going(self) -> None:
        """Start on what has been written, if it is worth it: the caller will be busy for a while."""
        if self._size >= _CHUNK / 4:
            self._flush()

    def complete(self) -> None:
        """Store the rest, and start to compact it, which makes queries two to four times as fast."""
        self._flush()
        self._wait()
        if self._store is None:
            self._update()
            self._wait()
        assert self._store is not None
        self._store.flush()
        if self._loads > 1:  # each leaves files of its own, and a look-up tries them all
            self._running.append(self._threads.submit(self._store.optimize))

    def finish(self) -> int:
        """Count the quads, and wait for the store."""
        assert self._store is not None
        count = len(self._store)
        self._wait()
        return count

    def close(self) -> None:
        self._store = None

    def _flush(self) -> None:
        self._chunks += 1
        self._start(self._texts, self._generation / layout.QUADS / f"{self._chunks:06}.zst")
        self._texts, self._size = [], 0

    def _start(self, texts: list[bytes], keep_at: Path | None = None) -> None:
        self._wait(_THREADS)
        self._loads += self._store is not None
        self._running.append(self._threads.submit(self._take, texts, keep_at))

    def _wait(self, most: int = 0) -> None:
        while len(self._running) > most:
            self._running.popleft().result()

    def _take(self, texts: list[bytes], keep_at: Path | None) -> None:
        data = b"".join(texts)
        texts.clear()
        if keep_at:
            keep(keep_at, data)
        if self._store is not None:
            _load(self._store, data)

    def _update(self) -> None:
        assert self._previous
        old, new = Chunks(self._previous), Chunks(self._generation)
        removed, place = old.missing_from(new), self._generation / layout.STORE
        is_small = sum(map(np.count_nonzero, removed)) <= _MOST_REMOVED * len(new.sorted)
        if is_small:
            ox.Store.read_only(str(self._previous / layout.STORE)).backup(place)  # hard links
        self._store = ox.Store(place)
        for data in old.select(removed) if is_small else ():
            for quad in ox.parse(data, _N_QUADS, lenient=True):
                self._store.remove(quad)
        for data in new.select(new.missing_from(old)) if is_small else map(packing.unpack, new.paths):
            self._start([data])


@contextmanager
def loading(generation: Path, previous: Path | None) -> Iterator[Loader]:
    """With `previous`, the store shares that generation's files, and so any text that is in them."""
    with ThreadPoolExecutor(_THREADS) as threads:
        loader = Loader(generation, previous, threads)
        try:
            yield loader
        finally:
            threads.shutdown(cancel_futures=True)
            loader.close()


def _load(store: ox.Store, data: bytes) -> None:
    if b"_:" in data:  # bulk_load would rename blank nodes, differently in each chunk
        store.bulk_extend(ox.parse(b"".join(_BLANK_NODE.findall(data)), _N_QUADS, lenient=True))
        data = _BLANK_NODE.sub(b"", data)
    store.bulk_load(data, _N_QUADS, lenient=True)  # every IRI was checked when it was read, or is ours
