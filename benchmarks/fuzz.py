"""Feed the readers damaged input for a long time, and count the faults.

python -m benchmarks.fuzz roster effect --seconds 600
"""

from __future__ import annotations

import argparse
import time
import traceback
from collections import Counter
from itertools import count

from benchmarks.verdicts import report, run_benchmark
from tests.files.fuzzing import TARGETS, attempt


def run(target: str, seconds: float, seed: int) -> None:
    """Fuzz for this long, and print the counts."""
    tally: Counter[str] = Counter()
    seen = set()
    end, cpu, slowest = time.monotonic() + seconds, time.process_time(), 0.0
    for number in count():
        if time.monotonic() > end:
            break
        began = time.process_time()
        try:
            tally["accepted" if attempt(target, seed, number) else "refused"] += 1
        except Exception as error:
            tally["faults"] += 1
            where = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), where.filename, where.lineno)) not in seen:
                seen.add(kind)
                print(
                    f"attempt({target!r}, {seed}, {number}):\n{traceback.format_exc(-3)}",
                    flush=True,
                )
        slowest = max(slowest, time.process_time() - began)
    print(
        f"{target}: {tally.total():,} inputs in {seconds:g} s ({time.process_time() - cpu:.0f} s "
        f"of CPU, slowest {slowest:.2f} s): {tally['accepted']:,} accepted, {tally['refused']:,} "
        "refused"
    )
    report(f"{target}: faults", str(tally["faults"]), "0", not tally["faults"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"by default all: {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=600, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"unknown target: {', '.join(unknown)}")
    for target in args.targets or TARGETS:
        run(target, args.seconds, args.seed)


if __name__ == "__main__":
    run_benchmark(main)
