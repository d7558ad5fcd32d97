"""Build from sentences, then add 1% more.

python benchmarks/additions.py SENTENCES.txt [COUNT]    (one sentence a line; 100,000 by default)
"""

import sys
import tempfile
from pathlib import Path

from measuring import Meter, disk_use

import kgframes

lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines(keepends=True)
count = int(sys.argv[2]) if sys.argv[2:] else 100_000
with tempfile.TemporaryDirectory() as scratch:
    first, more, path = (Path(scratch, name) for name in ("first.txt", "more.txt", "kb"))
    first.write_text("".join(lines[:count]), encoding="utf-8")
    more.write_text("".join(lines[count : count + count // 100]), encoding="utf-8")
    with Meter() as building, kgframes.build(first, path, lines=True, progress=building) as kb:
        print(kb.counts, f"{disk_use(path) / 1e9:.2f} GB on disk")
    building.report("build")
    with Meter() as adding, kgframes.add(path, more, progress=adding) as kb:
        print(kb.counts, f"{disk_use(path) / 1e9:.2f} GB on disk")
    adding.report("add")
    print(f"Adding takes {adding.total / building.total:.2f} of the build's time")
