"""Exact hierarchical clustering of frame instances, with a prototype for each cluster that has support."""

from kgframes.clustering.clusters import MIN_SIZE, THRESHOLD, Clustering, check_options, cluster
from kgframes.clustering.prototypes import Prototype

__all__ = ["MIN_SIZE", "THRESHOLD", "Clustering", "Prototype", "check_options", "cluster"]
