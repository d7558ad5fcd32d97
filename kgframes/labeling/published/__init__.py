"""The labeler of Palmer, Alishahi and Sporleder, as they published it."""
