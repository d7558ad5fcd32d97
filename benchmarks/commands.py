"""The cost of small commands, against importing pyoxigraph: medians of runs that take turns.

python benchmarks/commands.py KB
"""

import statistics
import subprocess
import sys
import time

KGFRAMES, KB = ["-m", "kgframes"], sys.argv[1]
COMMANDS = {
    "import pyoxigraph": ["-c", "import pyoxigraph"],
    "--help": [*KGFRAMES, "--help"],
    "info": [*KGFRAMES, "info", KB],
    "query, ten rows": [*KGFRAMES, "query", KB, "SELECT * { ?p kgf:support ?support } LIMIT 10"],
    "query prototypes": [*KGFRAMES, "query", KB, "prototypes"],
}

times = {name: [] for name in COMMANDS}
for _ in range(15):
    for name, arguments in COMMANDS.items():
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        times[name].append(time.perf_counter() - start)
medians = {name: statistics.median(seconds) for name, seconds in times.items()}
for name, median in medians.items():
    print(f"{name:20}{median * 1000:5.0f} ms {median / medians['import pyoxigraph']:5.1f}x")
