"""Time and memory of each stage, on instances whose content keeps growing.

python benchmarks/scale.py CORPUS 10000 100000 1000000

Instances are drawn from the RDF corpus, with their hints and gaps. Half of the fillers are swapped for a
random noun of WordNet, and no instance is a rival of another, so most are distinct and all are clustered.
"""

import multiprocessing
import random
import sys
import tempfile
from pathlib import Path

from measuring import Meter, disk_use

import kgframes
from kgframes.lexicon import wordnet

PER_FILE = 50_000


def generate(corpus, count, folder):
    rng, lexicon = random.Random(count), wordnet()
    real = kgframes.read(corpus)
    nouns = [lexicon.iri(concept) for concept in range(len(lexicon)) if lexicon.pos(concept) == "n"]

    def varied(number):
        instance = rng.choice(real)
        elements = {
            e._replace(filler=rng.choice(nouns)) if rng.random() < 0.5 else e for e in instance.elements
        }
        ordered = sorted(elements, key=lambda e: (e.hint or "", e.role or "", e.filler))
        return instance._replace(iri=f"http://example.org/i{number}", elements=tuple(ordered), rivalry=None)

    for start in range(0, count, PER_FILE):
        kgframes.write(map(varied, range(start, min(count, start + PER_FILE))), folder / f"{start}.nt")


def build(folder):
    with Meter() as meter:
        kb = kgframes.build(folder, folder / "kb", progress=meter)
    meter.report(f"{kb.counts['instances']:,} instances")
    print(f"  {kb.counts}\n  {disk_use(kb.path) / 1e9:.2f} GB on disk", flush=True)


def in_new_process(function, *arguments):
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()


if __name__ == "__main__":
    for size in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as scratch:
            in_new_process(generate, sys.argv[1], int(size), Path(scratch))
            in_new_process(build, Path(scratch))
