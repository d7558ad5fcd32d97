"""The bundled files. Ontologies and queries lie beside the package in a clone, and inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "packed" if (_PACKAGE / "packed").is_dir() else _PACKAGE.parent

DATA = _PACKAGE / "data"
ONTOLOGIES = _ROOT / "ontologies"
QUERIES = _ROOT / "queries"
