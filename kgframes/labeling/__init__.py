"""Completes frame instances: missing frames, roles and role types, and the choice among rival readings."""

from kgframes.labeling.files import load, save
from kgframes.labeling.labels import MIN_CONFIDENCE, label

__all__ = ["MIN_CONFIDENCE", "label", "load", "save"]
