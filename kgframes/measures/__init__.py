"""How related two frame instances are, after Basile, Lopez Condori and Cabrio (2018)."""

from kgframes.measures.measure import Measure, relatedness
from kgframes.measures.nearest import neighbors
from kgframes.measures.points import relatedness_matrix

__all__ = ["Measure", "neighbors", "relatedness", "relatedness_matrix"]
