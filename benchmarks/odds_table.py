"""The odds table against icepool, and at ten times the usual size.

    python -m benchmarks.odds_table

icepool is given the easier job: only the printed colours and damage, with its dice made in
advance. The table also plays every `repeat`, effect and power, and its time includes its set-up.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # icepool has one core too

import icepool

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.odds.wheels import die, judge
from tfg_sim.game.figure import Wheel

MAY = Path(__file__).resolve().parents[2] / "shared" / "data" / "duel-2017-05.csv"
LARGE = 2000
ROUNDS = 5

_MEASURED_COMMAND = """
import resource, sys
from tfg_sim.cli import main
try:
    main(sys.argv[1:])
finally:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def against_icepool(path):
    table_times = []
    for _ in range(ROUNDS):
        roster = tfg.load_roster(path)  # afresh, since wheels keep what they have worked out
        seconds, table = timed(lambda roster=roster: tfg.odds_table(roster))
        table_times.append(seconds)
    dice = [die(figure.wheel) for figure in roster]
    icepool_time, theirs = timed(
        lambda: [
            [icepool.map(judge, a, b, star=False).probability(("a", True)) for b in dice]
            for a in dice
        ]
    )
    plain = [
        place
        for place, figure in enumerate(roster)
        if not figure.power and not any(segment.effect for segment in figure.wheel.segments)
    ]
    error = max(abs(table.knocks_out[i, j] - theirs[i][j]) for i in plain for j in plain)
    size, ratio = f"{len(roster)} x {len(roster)}", icepool_time / min(table_times)
    report(f"odds table, {size}, best of {ROUNDS}", f"{min(table_times):.3f} s")
    report(f"icepool, {size}", f"{icepool_time:.1f} s")
    report("times as fast, pair for pair", f"{ratio:.0f}", "50", ratio >= 50)
    report(
        f"largest difference, {len(plain)} plain figures", f"{error:.0e}", "1e-12", error < 1e-12
    )


def varied(figures, count):
    """Copies of the figures with other damage, so that few wheels are alike."""
    rng = random.Random(0)
    for number in range(count):
        figure = figures[number % len(figures)]
        segments = tuple(
            replace(s, damage=s.damage + 10 * rng.randrange(6)) if s.does_damage else s
            for s in figure.wheel.segments
        )
        yield replace(figure, name=f"{figure.name} {number}", wheel=Wheel(segments))


def at_scale(path):
    roster = tfg.Roster(tuple(varied(tfg.load_roster(path).figures, LARGE)))
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "large.csv")
        tfg.save_roster(roster, sheet)
        for name in ("odds.txt", "odds.json"):
            arguments = ("odds", "--roster", sheet, "--out", Path(folder, name))
            start = time.perf_counter()
            command = [sys.executable, "-c", _MEASURED_COMMAND, *arguments]
            peak = float(subprocess.run(command, capture_output=True, check=True).stdout)
            figure = f"{time.perf_counter() - start:.1f} s, {peak:.0f} MB"
            report(f"odds --out {name}, {LARGE:,} figures", figure, "2,000 MB", peak < 2000)
        written = json.loads(Path(folder, "odds.json").read_text(encoding="utf-8"))
        assert len(written["knocks_out"]) == LARGE


def main():
    path = MAY if MAY.exists() else "builtin"
    if path != MAY:
        print("../shared is absent, so this uses the smaller starter roster.")
    against_icepool(path)
    at_scale(path)


if __name__ == "__main__":
    run_benchmark(main)
