"""Turn English text or FrameBase-style RDF into a commonsense knowledge graph."""

from importlib import import_module
from typing import Any

# Each name is imported when first used, so that a small command does not wait for NumPy.
_HOMES = {
    "Element": "instances",
    "FrameInstance": "instances",
    "KgframesError": "errors",
    "KnowledgeBase": "store",
    "Sentence": "instances",
    "Status": "instances",
    "add": "pipeline",
    "build": "pipeline",
    "cluster": "clustering",
    "extract": "reading.reader",
    "label": "labeling",
    "open": "store",
    "read": "rdf",
    "relatedness": "measures",
    "relatedness_matrix": "measures",
    "remove": "pipeline",
    "similarity": "comparing",
    "typical": "comparing",
    "write": "rdf",
}
__all__ = list(_HOMES)
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kgframes' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"kgframes.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
