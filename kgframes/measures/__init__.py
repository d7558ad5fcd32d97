"""How related two frame instances are, after Basile, Lopez Condori and Cabrio (2018)."""

from kgframes.measures.matrix import relatedness_matrix
from kgframes.measures.measure import Measure, relatedness
from kgframes.measures.nearest import neighbors

__all__ = ["Measure", "neighbors", "relatedness", "relatedness_matrix"]
