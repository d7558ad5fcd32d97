"""`kgframes train reader`: examples, the network, its training and its export."""

from pathlib import Path

from kgframes.errors import needs_extra

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
DEPTH, FROZEN = 10, 5  # of its 12 layers: the last serve whole sentences, and the first need no change


def train_reader(
    output: Path, work: Path, corpora: Path | None, text: Path | None, steps: int, seed: int, jobs: int
) -> None:
    with needs_extra("train"):
        import torch

        from kgframes.training.reader.examples import load_examples
        from kgframes.training.reader.export import export
        from kgframes.training.reader.fit import Run, fit
        from kgframes.training.reader.inventory import Inventory
        from kgframes.training.reader.losses import Model

    sources = load_examples(work, corpora, text)
    torch.set_num_threads(1)  # jobs are processes, and they are forked
    torch.manual_seed(seed)
    model = Model(ENCODER, DEPTH, FROZEN, Inventory(sources))
    fit(model, sources, Run(work / "checkpoint.pt", steps, seed), jobs)
    export(model, output)
