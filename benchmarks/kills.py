"""Kill jobs at random moments, and check that the knowledge base is then the old one or the new one.

python benchmarks/kills.py FIRST SECOND [KILLS]    (two small inputs; 50 kills by default)
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import kgframes


def content(path):
    if not path.exists():
        return None
    with kgframes.open(path) as kb:
        return frozenset(map(str, kb.store))


def start(arguments):
    return subprocess.Popen([sys.executable, "-m", "kgframes", *arguments], stderr=subprocess.DEVNULL)


first, second = sys.argv[1:3]
rng, outcomes = random.Random(0), Counter()
with tempfile.TemporaryDirectory() as scratch:
    kb = Path(scratch, "work", "kb")
    jobs, before = [], None
    for arguments in (["build", first, "-o", kb, "--overwrite"], ["add", kb, second], ["remove", kb, first]):
        old, began = content(kb), time.perf_counter()
        start(arguments).wait()
        jobs.append((arguments, before, time.perf_counter() - began, old, content(kb)))
        before = shutil.copytree(kb, Path(scratch, arguments[0]))

    while outcomes.total() < (int(sys.argv[3]) if sys.argv[3:] else 50):
        arguments, before, seconds, old, new = jobs[outcomes.total() % len(jobs)]
        shutil.rmtree(kb.parent)
        shutil.copytree(before, kb) if before else kb.parent.mkdir()
        process = start(arguments)
        time.sleep(seconds * rng.betavariate(2, 1))  # mostly late, when files are being written
        process.kill()
        if process.wait() == 0:
            continue
        outcome = {old: "old", new: "new"}.get(content(kb), "DAMAGED")
        if outcome == "old":
            start(arguments).wait()
            is_tidy = len(list(kb.parent.iterdir())) == len(list(kb.glob("graph-*"))) == 1
            outcome = "old, then finished" if content(kb) == new and is_tidy else "NOT FINISHED"
        outcomes[arguments[0], outcome] += 1
print(dict(outcomes))
