"""Frame instances to and from RDF."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kgframes.rdf.files import labeled_copy, read, write

__all__ = ["labeled_copy", "read", "write"]


def __getattr__(name: str) -> Any:
    """Import these when they are used: a query needs only the vocabulary, not the lexicon."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("kgframes.rdf.files"), name)
