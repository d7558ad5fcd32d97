"""A knowledge base on disk."""

from pathlib import Path

MANIFEST = "kgframes.json"
WRITE_LOCK = "kgframes.lock"


def is_knowledge_base(folder: Path) -> bool:
    """Whether a folder is one, or what an interrupted first build left."""
    return (folder / MANIFEST).exists() or (folder / WRITE_LOCK).exists()
