"""The start-up cost of small commands, against importing pyoxigraph.

python benchmarks/commands.py KB
"""

import subprocess
import sys
import time


def seconds(*arguments):
    times = []
    for _ in range(11):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return sorted(times)[5]


floor = seconds("-c", "import pyoxigraph")
print(f"import pyoxigraph: {floor * 1000:.0f} ms")
for command in (["--help"], ["info", sys.argv[1]], ["query", sys.argv[1], "prototypes"]):
    median = seconds("-m", "kgframes", *command)
    print(f"{command[0]}: {median * 1000:.0f} ms, {median / floor:.1f} times that")
