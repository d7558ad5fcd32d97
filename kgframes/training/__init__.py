"""Rebuilds everything in kgframes/data from the public corpora."""
