"""Input past each limit is refused within seconds under a memory cap, and loading is linear.

python -m benchmarks.limits
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.files.oversized import QUICK, SLOW, write

MEMORY_CAP = 1_000_000_000
SECONDS = 10

_CAPPED = f"""
import contextlib, sys, time
with contextlib.suppress(ImportError, ValueError):  # not every system has the cap
    import resource
    resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
import tfg_sim as tfg
try:
    (tfg.load_rules if sys.argv[1].endswith(".toml") else tfg.load_roster)(sys.argv[1])
except tfg.InputError as error:
    print(time.process_time(), str(error).split(": ", 1)[1][:70].splitlines()[0])
"""


def refusals(folder: Path) -> None:
    print(f"Refusals under a cap of {MEMORY_CAP / 1e9:g} GB, in CPU seconds:")
    for name in QUICK | SLOW:
        command = [sys.executable, "-X", "utf8", "-c", _CAPPED, write(folder, name)]
        ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
        seconds, message = (ran.stdout or f"inf NOT REFUSED {ran.stderr[-200:]}").split(" ", 1)
        report(name, f"{float(seconds):.1f} s", f"{SECONDS} s", float(seconds) <= SECONDS)
        print(f"  {message.strip()}")
        (folder / name).unlink()


def growth(folder: Path) -> None:
    for suffix in ("csv", "xlsx"):
        seconds = []
        for size in (200, 2000):
            figures = enumerate(islice(cycle(tfg.load_roster()), size))
            path = folder / f"roster.{suffix}"
            tfg.save_roster([replace(f, name=f"{f.name} {n}") for n, f in figures], path)
            seconds.append(min(_seconds_to_load(path) for _ in range(3)))
        ratio = seconds[1] / seconds[0]
        took = f"{seconds[0]:.3f} s and {seconds[1]:.3f} s"
        report(f"Loading 200 and 2,000 figures as {suffix}", took)
        report("  their ratio, where 10 is linear", f"{ratio:.1f}", "at most 15", ratio <= 15)


def _seconds_to_load(path: Path) -> float:
    began = time.process_time()
    tfg.load_roster(path)
    return time.process_time() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        refusals(Path(folder))
        growth(Path(folder))


if __name__ == "__main__":
    run_benchmark(main)
