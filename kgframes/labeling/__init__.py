"""Completes frame instances: missing frames, roles and role types, and the choice among rival readings."""

from kgframes.labeling.explaining import Explanation, explain
from kgframes.labeling.files import load, save
from kgframes.labeling.labels import MIN_CONFIDENCE, label, likely_frames, tally
from kgframes.labeling.learning import train

__all__ = [
    "MIN_CONFIDENCE",
    "Explanation",
    "explain",
    "label",
    "likely_frames",
    "load",
    "save",
    "tally",
    "train",
]
