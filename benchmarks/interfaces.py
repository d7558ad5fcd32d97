"""Every command and public function, on one item, a thousand and a hundred thousand.

python benchmarks/interfaces.py SENTENCES.txt FOLDER [--sizes 1 1000] [--only REGEX]

An item is a sentence, a pair of them, or an instance. The instances are read from the sentences, and FOLDER
keeps these inputs for the next run. A command is timed as a whole process. A function is timed in a process
of its own, after a call on another single item has loaded the models.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from itertools import cycle, islice, pairwise
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import kgframes

EVENT = "A dog drinks milk."
ALL_TRIPLES = "SELECT * { ?s ?p ?o }"
ROW_EACH = "SELECT * { ?i a kgf:FrameInstance ; kgf:lemma ?lemma }"
# Those that read a knowledge base get the one that is built from the instances.
COMMANDS = {
    "extract": "extract text.txt --lines -o out.jsonl",
    "build, text": "build text.txt --lines -o out.kb",
    "build, RDF": "build whole.nt -o kb --overwrite",
    "add": "add copy.kb ../warm/bare.nt",
    "remove": "remove copy.kb bare.nt",
    "label": "label bare.nt -o out.nt",
    "label --explain": "label bare.nt -o out.nt --explain",
    "train labeler": "train labeler whole.nt -o out.npz",
    "info": "info kb",
    "query prototypes": "query kb prototypes",
    "query relations": "query kb relations",
    "query, a row each, table": f"query kb '{ROW_EACH}'",
    "query, every triple, CSV": f"query kb '{ALL_TRIPLES}' --format csv",
    "query, every triple, JSON": f"query kb '{ALL_TRIPLES}' --format json",
    "query --with": "query kb frames --with ../warm/bare.nt",
    "export .nq": "export kb -o out.nq",
    "export .ttl.gz": "export kb -o out.ttl.gz",
    "export .jsonld": "export kb -o out.jsonld",
    "export .rdf": "export kb -o out.rdf",
    "export .graphml": "export kb -o out.graphml",
    "export --graph prototypes": "export kb -o out.ttl --graph prototypes",
    "similarity, two files": "similarity whole.nt other.nt",
    "similarity --pairs": "similarity --pairs pairs.tsv",
    "typical": f"typical kb '{EVENT}'",
    "typical --lines": "typical kb --lines text.txt",
    "plot": "plot kb Statement -o out.png",
}
FUNCTIONS = {
    "extract()": "kgframes.extract(text, lines=True)",
    "read()": "kgframes.read('whole.nt')",
    "write()": "kgframes.write(whole, 'out.ttl')",
    "label()": "kgframes.label(bare)",
    "relatedness()": "[*map(kgframes.relatedness, whole, other)]",
    "relatedness_matrix()": "kgframes.relatedness_matrix(whole)",
    "similarity()": "kgframes.similarity(whole, other)",
    "cluster()": "kgframes.cluster(whole)",
    "build()": "kgframes.build('whole.nt', 'out.kb', overwrite=True).close()",
    "open()": "kgframes.open('kb').close()",
    "kb.query(), every triple": f"kb.query('{ALL_TRIPLES}')",
    "kb.instances()": "kb.instances()",
    "kb.prototypes()": "kb.prototypes()",
    "kb.to_rdflib()": "kb.to_rdflib()",
    "kb.to_networkx()": "kb.to_networkx()",
    "typical(), first call": f"kgframes.typical(kb, '{EVENT}')",
}
REQUESTS = {
    "/sparql, ten rows": ("sparql", {"query": f"{ALL_TRIPLES} LIMIT 10"}),
    "/sparql, a row each": ("sparql", {"query": ROW_EACH}),
    "explorer, home": ("", {}),
    "explorer, search": ("search", {"q": "say"}),
    "explorer, read": ("read", {"sentence": EVENT}),
}
TIMER = """
import os, pathlib, sys, time, warnings, kgframes
warnings.simplefilter("ignore")
for folder in ("../warm", os.getcwd()):
    os.chdir(folder)
    names = {"kgframes": kgframes, "text": pathlib.Path("text.txt").read_text(), "kb": kgframes.open("kb")}
    names |= {n: kgframes.read(f"{n}.nt") for n in ("whole", "other", "bare") if n in sys.argv[1]}
    call, start = compile(sys.argv[1], "", "eval"), time.perf_counter()
    result = eval(call, names)
    print(time.perf_counter() - start)
"""


def prepare(folder, sentences, instances):
    """The instances whole, without their roles and a third of their frames, and as many others."""
    count = len(sentences)
    folder.mkdir(parents=True)
    (folder / "text.txt").write_text("\n".join(sentences) + "\n", encoding="utf-8")
    pairs = islice(pairwise(cycle([*sentences, EVENT])), count)
    rows = "".join(f"{a}\t{b}\n" for a, b in pairs)
    (folder / "pairs.tsv").write_text(f"sentence1\tsentence2\n{rows}", encoding="utf-8")
    whole = list(islice(cycle(instances), count))
    kgframes.write(whole, folder / "whole.nt")
    kgframes.write(islice(cycle(reversed(instances)), count), folder / "other.nt")
    kgframes.write(map(bare, whole, cycle([True, True, False])), folder / "bare.nt")
    kgframes.build(folder / "whole.nt", folder / "kb").close()


def bare(instance, keep_frame):
    hints = ["subject", "object", *["argument"] * len(instance.elements)]
    elements = (
        kgframes.Element(None, e.filler, hint) for e, hint in zip(instance.elements, hints, strict=False)
    )
    return instance._replace(frame=instance.frame if keep_frame else None, elements=tuple(elements))


def instances_of(sentences, folder):
    """Without their sentences, as other tools write them."""
    if not (folder / "all.kb").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "all.txt").write_text("\n".join(sentences[:40_000]), encoding="utf-8")
        kgframes.build(folder / "all.txt", folder / "all.kb", lines=True).close()
    with kgframes.open(folder / "all.kb") as kb:
        return [
            kgframes.FrameInstance(instance.frame, tuple(sorted(elements)), instance.lemma)
            for instance in kb.instances()
            if (elements := {kgframes.Element(e.role, e.filler) for e in instance.elements if e.filler})
        ]


def request(name, folder):
    """The second time that it is asked."""
    words = [sys.executable, "-m", "kgframes", "serve", "kb", "--port", "0"]
    with subprocess.Popen(words, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        url = f"{server.stderr.readline().split()[-1]}{REQUESTS[name][0]}?{urlencode(REQUESTS[name][1])}"
        try:
            for _ in range(2):
                start = time.perf_counter()
                build_opener(ProxyHandler({})).open(url).read()
            return shown(time.perf_counter() - start)
        finally:
            server.terminate()


def shown(seconds):
    return f"{seconds * 1000:.2g} ms" if seconds < 0.099 else f"{seconds:.3g} s"


def measure(name, folder):
    """Seconds and the largest process's memory, or the first words of a refusal."""
    shutil.rmtree(folder / "out.kb", ignore_errors=True)
    if name == "add":
        shutil.rmtree(folder / "copy.kb", ignore_errors=True)
        shutil.copytree(folder / "kb", folder / "copy.kb")
    words = (
        ["-m", "kgframes", *shlex.split(COMMANDS[name])]
        if name in COMMANDS
        else ["-c", TIMER, FUNCTIONS[name]]
    )
    with open(folder / "stdout", "w") as out, open(folder / "stderr", "w") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *words], cwd=folder, stdout=out, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        return ["killed", *(folder / "stderr").read_text().splitlines()][-1][:60]
    if name in FUNCTIONS:
        seconds = float((folder / "stdout").read_text().split()[-1])
    return shown(seconds) + (f", {usage.ru_maxrss / 1e6:.1f} GB" if usage.ru_maxrss > 1e6 else "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sentences", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 1_000, 100_000])
    parser.add_argument("--only", default="")
    asked = parser.parse_args()
    folders = {"warm": slice(-1, None)} | {str(size): slice(size) for size in asked.sizes}
    if missing := [name for name in folders if not (asked.folder / name).exists()]:
        lines = asked.sentences.read_text(encoding="utf-8").splitlines()
        found = instances_of(lines, asked.folder)
        for name in missing:
            prepare(asked.folder / name, lines[folders[name]], found[::-1] if name == "warm" else found)
        os.execv(
            sys.executable, [sys.executable, *sys.argv]
        )  # or this process's memory counts as its children's
    print("| |", " | ".join(f"{size:,}" for size in asked.sizes), "|\n|---|" + "---|" * len(asked.sizes))
    for name in filter(re.compile(asked.only).search, [*COMMANDS, *FUNCTIONS, *REQUESTS]):
        cells = [
            (request if name in REQUESTS else measure)(name, asked.folder / str(size)) for size in asked.sizes
        ]
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
