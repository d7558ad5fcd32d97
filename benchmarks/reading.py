"""`kgframes extract` against merely embedding the same sentences with all-MiniLM-L6-v2 in fp32 ONNX.

python benchmarks/reading.py SENTENCES.txt [COUNT]    (one sentence a line; needs huggingface_hub)
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from measuring import Meter
from tokenizers import Tokenizer


def embedding_seconds(sentences):
    """At its best: on all cores, in batches sorted by length, and without the time to start and load."""
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(
        hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json")
    )
    tokenizer.no_padding()
    start = time.perf_counter()
    encoded = sorted((each.ids for each in tokenizer.encode_batch(sentences)), key=len)
    for at in range(0, len(encoded), 32):
        batch = encoded[at : at + 32]
        ids = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch])
        mask = (ids > 0).astype(np.int64)
        [states] = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
        np.einsum("swd,sw->sd", states, mask.astype(np.float32))
    return time.perf_counter() - start


def median_seconds(*arguments, text=b""):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], input=text, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return sorted(times)[2]


sentences = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()[-int([*sys.argv, 20_000][2]) :]
with tempfile.TemporaryDirectory() as scratch, Meter() as meter:
    Path(scratch, "in.txt").write_text("\n".join(sentences), encoding="utf-8")
    command = [sys.executable, "-m", "kgframes", "extract", "in.txt", "--lines", "-o", "out.jsonl"]
    subprocess.run(command, cwd=scratch, check=True)
meter.report("extract")
floor = embedding_seconds(sentences)
print(f"extract: {len(sentences) / meter.total:.0f} sentences a second")
print(f"embedding: {len(sentences) / floor:.0f} a second; extract runs at {floor / meter.total:.2f} of that")
imports = median_seconds("-c", "import numpy, scipy.sparse, onnxruntime, tokenizers")
one = median_seconds("-m", "kgframes", "extract", "-", text=b"The girl snowboards down the hill.")
print(f"one sentence: {one:.2f} s, {one / imports:.1f} times the {imports:.2f} s of importing the libraries")
