"""The training loop: seeded, resumable, on a GPU if there is one, else on one or more cores."""

import sys
import time
from collections import defaultdict
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import torch

from kgframes.files.outputs import whole
from kgframes.training.reader.batches import Batches
from kgframes.training.reader.examples import Example
from kgframes.training.reader.losses import WEIGHTS, Model

ENCODER_RATE, HEAD_RATE, TABLE_RATE = 1.6e-4, 9e-4, 3e-3
WARM_UP = 150  # steps
CHECKPOINT_SECONDS = 180


class Run(NamedTuple):
    checkpoint: Path
    steps: int
    seed: int


def fit(model: Model, sources: dict[str, list[Example]], run: Run, jobs: int) -> None:
    """Train up to `run.steps`, from the checkpoint if there is one.

    Several jobs update the same weights without waiting for each other (Hogwild; Niu et al. 2011), which
    uses cores better than threads do on such small batches. Only one job repeats a run exactly.
    """
    saved = torch.load(run.checkpoint, "cpu") if run.checkpoint.exists() else {}
    if saved:
        model.load_state_dict(saved["model"])
    step = torch.tensor(saved.get("step", 0)).share_memory_()
    if torch.cuda.is_available():
        model.cuda()
        jobs = 1
    model.share_memory()
    others = [
        get_context("fork").Process(
            target=_work, args=(model, sources, run, saved, step, job / jobs), daemon=True
        )
        for job in range(1, jobs)
    ]
    for process in others:
        process.start()
    _work(model, sources, run, saved, step, 0)
    for process in others:
        process.terminate()
    model.cpu().load_state_dict(torch.load(run.checkpoint, "cpu")["model"])


def _work(
    model: Model,
    sources: dict[str, list[Example]],
    run: Run,
    saved: dict[str, Any],
    step: torch.Tensor,
    offset: float,
) -> None:
    torch.set_flush_denormal(True)
    batches = Batches(sources, f"{run.seed} {int(step)}", offset)
    torch.manual_seed(batches.random.getrandbits(32))
    optimizer = _optimizer(model)
    if saved:
        optimizer.load_state_dict(saved["optimizer"])
    recent: dict[str, list[float]] = defaultdict(list)
    due = time.monotonic() + CHECKPOINT_SECONDS
    model.train()
    while step < run.steps:
        progress = int(step) / run.steps
        source, batch = batches.draw(progress)
        losses = model(source, batch)
        if not losses:
            continue
        optimizer.zero_grad()
        torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum().backward()
        if torch.nn.utils.clip_grad_norm_(model.parameters(), 3.0, foreach=True).isfinite():
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min((int(step) + 1) / WARM_UP, 1, (1 - progress) / 0.7)
            optimizer.step()
        step += 1
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if offset == 0 and time.monotonic() > due:
            _save(run, model, optimizer, int(step))
            means = ", ".join(f"{name} {fmean(recent[name]):.3f}" for name in WEIGHTS if recent[name])
            print(f"step {int(step)} of {run.steps}: {means}", file=sys.stderr, flush=True)
            recent.clear()
            due = time.monotonic() + CHECKPOINT_SECONDS
    if offset == 0:
        _save(run, model, optimizer, int(step))


def _optimizer(model: Model) -> torch.optim.Optimizer:
    groups = defaultdict(list)
    for name, weights in model.named_parameters():
        if weights.requires_grad:
            table = ".own." in name or ".concepts." in name
            rate = ENCODER_RATE if ".encoder." in name else TABLE_RATE if table else HEAD_RATE
            groups[rate, 0.02 if weights.dim() > 1 else 0.0].append(weights)
    settings = [
        {"params": group, "peak": rate, "weight_decay": decay} for (rate, decay), group in groups.items()
    ]
    return torch.optim.AdamW(settings, betas=(0.9, 0.99), eps=1e-6, fused=True)


def _save(run: Run, model: Model, optimizer: torch.optim.Optimizer, step: int) -> None:
    with whole(run.checkpoint) as file:
        torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict(), "step": step}, file)
