"""What a server shows: the newest graph of a knowledge base, or a copy of some of its graphs."""

import fcntl
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pyoxigraph as ox

from kgframes.store import KnowledgeBase, layout


class Settings(NamedTuple):
    kb: Path
    graphs: tuple[str, ...]  # none: all of them
    timeout: float
    allow_service: bool
    copies: Path  # a private folder that lasts as long as the server


class Served:
    """With `graphs`, the store is a copy that holds nothing else, so that no query can reach the rest."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.kb = KnowledgeBase(settings.kb)
        self._copy = settings.copies / self.kb.generation.name
        self._held = self._hold_copy() if settings.graphs else None
        self.store = ox.Store.read_only(str(self._copy)) if settings.graphs else self.kb.store

    def close(self) -> None:
        """The last to close a copy that is out of date deletes it."""
        del self.store
        self.kb.close()
        if self._held is not None:
            os.close(self._held)
            for copy in self.settings.copies.glob(f"{layout.GENERATION}*"):
                if copy != self._copy or not self.kb.is_current():
                    layout.discard(copy)

    def _hold_copy(self) -> int:
        with open(self.settings.copies / "lock", "w") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            if not self._copy.exists():
                partial = self.settings.copies / "partial"
                shutil.rmtree(partial, ignore_errors=True)
                ox.Store(partial).bulk_extend(self.kb.quads(self.settings.graphs))
                partial.rename(self._copy)
            held = os.open(self._copy, os.O_RDONLY)
            fcntl.flock(held, fcntl.LOCK_SH)
            return held
