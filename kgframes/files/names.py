"""What the name of a file, or the names in a folder, tell of it."""

from pathlib import Path, PurePath

STDIN = Path("-")  # as an output, standard output
MANIFEST, WRITE_LOCK = "kgframes.json", "kgframes.lock"


def suffix(path: PurePath) -> str:
    """The extension that tells the format: ".nt" for a.NT.gz."""
    return PurePath(path.name.lower().removesuffix(".gz")).suffix


def is_device(path: Path) -> bool:
    """A pipe, or the likes of /dev/null."""
    return path.is_fifo() or path.is_char_device()


def is_knowledge_base(folder: Path) -> bool:
    """Whether a folder is one, or what an interrupted first build left."""
    return (folder / MANIFEST).exists() or (folder / WRITE_LOCK).exists()
