"""Build from RDF, against the time that pyoxigraph takes to bulk-load the finished graph.

python benchmarks/build.py CORPUS [--across-frames]
"""

import argparse
import multiprocessing
import tempfile
import time
from pathlib import Path

import pyoxigraph as ox
from measuring import Meter, disk_use

import kgframes


def bulk_load(folder):
    start = time.perf_counter()
    ox.Store(folder / "plain").bulk_load(path=folder / "all.nq")
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--across-frames", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with Meter() as meter:
            kb = kgframes.build(
                arguments.corpus, folder / "kb", across_frames=arguments.across_frames, progress=meter
            )
        meter.report("build")
        print(kb.counts)
        print(f"{kb.counts['triples'] / kb.counts['instances']:.1f} triples per instance")
        print(f"{disk_use(kb.path) / 1e9:.2f} GB on disk")
        if not arguments.across_frames:
            kb.store.dump(folder / "all.nq", ox.RdfFormat.N_QUADS)
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                seconds = pool.apply(bulk_load, [folder])
            print(f"bulk_load: {seconds:.1f} s; the build takes {meter.total / seconds:.2f} times as long")


if __name__ == "__main__":
    main()
