"""Kill jobs at random moments, and check that the knowledge base is then the old one or the new one.

python benchmarks/kills.py FIRST SECOND [KILLS]    (two small inputs, the first RDF; 50 kills by default)
"""

import multiprocessing
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

import kgframes

# Jobs are forked from this process once it has loaded everything, so that kills do not land in start-up.
# It never opens a store itself, whose threads a fork would lose.
forking = multiprocessing.get_context("fork")


def read(path):
    with kgframes.open(path) as kb:
        return frozenset(map(str, kb.store))


def content(path):
    with forking.Pool(1) as pool:
        return pool.apply(read, [path]) if path.exists() else None


def run(job, seconds=None):
    """Whether the job had to be killed after that time."""
    process = forking.Process(target=job)
    process.start()
    process.join(seconds)
    process.kill()
    process.join()
    return process.exitcode < 0


first, second = sys.argv[1:3]
warm = kgframes.label(kgframes.read(first))
assert kgframes.cluster(warm).edges
rng, outcomes = random.Random(0), Counter()
with tempfile.TemporaryDirectory() as scratch:
    kb = Path(scratch, "work", "kb")
    plans, before = [], None
    for job in (
        partial(kgframes.build, first, kb, overwrite=True),
        partial(kgframes.add, kb, second),
        partial(kgframes.remove, kb, first),
    ):
        old, began = content(kb), time.perf_counter()
        run(job)
        plans.append((job, before, time.perf_counter() - began, old, content(kb)))
        before = shutil.copytree(kb, Path(scratch, job.func.__name__))

    while outcomes.total() < (int(sys.argv[3]) if sys.argv[3:] else 50):
        job, before, seconds, old, new = plans[outcomes.total() % len(plans)]
        shutil.rmtree(kb.parent)
        shutil.copytree(before, kb) if before else kb.parent.mkdir()
        if not run(job, seconds * rng.uniform(0, 1.1)):
            continue
        outcome = {old: "old", new: "new"}.get(content(kb), "DAMAGED")
        if outcome == "old":
            run(job)
            is_tidy = len(list(kb.parent.iterdir())) == len(list(kb.glob("graph-*"))) == 1
            outcome = "old, then finished" if content(kb) == new and is_tidy else "NOT FINISHED"
        outcomes[job.func.__name__, outcome] += 1
print(dict(outcomes))
