"""Sentences against each other, and against a knowledge base."""

from kgframes.comparing.alignment import Alignment, align, similarity
from kgframes.comparing.typicality import Typicality, typical, typical_scores

__all__ = ["Alignment", "Typicality", "align", "similarity", "typical", "typical_scores"]
