"""Vectors of short texts from the base encoder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kgframes.errors import needs_extra

with needs_extra("train"):
    import torch
    from transformers import AutoModel, AutoTokenizer

BASE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def embed(texts: Sequence[str], cache: Path) -> np.ndarray:
    """Mean-pooled unit vectors, shape (len(texts), 384), kept in the folder `cache` for the next run."""
    digest = hashlib.sha256("\n".join([BASE_ENCODER, *texts]).encode()).hexdigest()[:16]
    path = cache / f"vectors-{digest}.npy"
    if path.exists():
        return np.load(path)
    encoder = AutoModel.from_pretrained(BASE_ENCODER).eval()
    pieces = AutoTokenizer.from_pretrained(BASE_ENCODER)(
        list(texts), truncation=True, max_length=40
    ).input_ids
    lengths = np.array([len(row) for row in pieces])
    vectors = np.empty((len(texts), encoder.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in np.unique(lengths):  # batches of one length need no padding
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, 1 + len(rows) * length // 1536):
                states = encoder(torch.tensor([pieces[row] for row in batch])).last_hidden_state
                vectors[batch] = torch.nn.functional.normalize(states.mean(1)).numpy()
    cache.mkdir(parents=True, exist_ok=True)
    np.save(path, vectors)
    return vectors
