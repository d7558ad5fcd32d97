"""How soon input past each limit is refused, by a process that may use no more than 1 GB.

python benchmarks/refusals.py KB
"""

import gzip
import resource
import shlex
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from kgframes import limits

RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:a="a:">{}</rdf:RDF>'
SAYS = RDF.format("<rdf:Description><a:p>{}</a:p></rdf:Description>")
LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
DEEP = 100_000
LABEL, QUERY = "label {} -o out.nt", f"query {shlex.quote(str(Path(sys.argv[1]).absolute()))} {{}}"
CASES = [
    ("laughs.rdf", f'<!DOCTYPE rdf [<!ENTITY e0 "ha">{LAUGHS}]>' + SAYS.format("&e12;"), LABEL),
    ("entities.rdf", f'<!DOCTYPE rdf [<!ENTITY e "{"a" * 9_000}">]>' + SAYS.format("&e;" * 200_000), LABEL),
    ("deep.rdf", RDF.format("<a:n><a:p>" * DEEP + "</a:p></a:n>" * DEEP), LABEL),
    ("deep.jsonld", '{"a:p":' * DEEP + "1" + "}" * DEEP, LABEL),
    ("deep.ttl", "<a:s> <a:p> " + "<<( <a:s> <a:p> " * DEEP + "1" + " )>>" * DEEP + " .", LABEL),
    ("deep.jsonl", "[" * DEEP, "extract {}"),
    (
        "elements.ttl",
        f"<a:i> <http://framebase.org/fe/Giving.has_theme> {str([*range(5_000)])[1:-1]} .",
        LABEL,
    ),
    ("line.nt.gz", None, LABEL),
    ("line.ttl.gz", None, LABEL),
    ("line.rdf.gz", None, LABEL),
    ("line.jsonld.gz", None, LABEL),
    ("line.txt.gz", None, "extract {}"),
    ("line.csv.gz", None, "extract {}"),
    ("line.rq.gz", None, QUERY),
    ("line.vec.gz", None, "similarity a b --concept-vectors {}"),
    ("wide.vec", "a" + " 1" * 5_000_000, "similarity a b --concept-vectors {}"),
    ("deep.rq", "ASK " + "{" * DEEP, QUERY),
    ("operators.rq", f"ASK {{ FILTER({'1+' * DEEP}1) }}", QUERY),
    ("model.npz", None, "label x.nt -o out.nt --model {}"),
]

with tempfile.TemporaryDirectory() as scratch:
    for name, text, command in CASES:
        path = Path(scratch, name)
        if name.endswith(".gz"):  # one line of 2 GB
            path.write_bytes(gzip.compress(b"a" * 20_000_000) * 100)
        elif text:
            path.write_text(text)
        else:
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr("format.npy", bytes(limits.MODEL_BYTES + 1))
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "kgframes", *shlex.split(command.format(name))],
            cwd=scratch,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9)),
        )
        print(
            f"{name:15}{time.perf_counter() - start:5.2f} s  exit {done.returncode}  ",
            done.stderr.strip()[-110:],
        )
