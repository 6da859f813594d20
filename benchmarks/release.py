"""Release 1.0 and this code, side by side: `python -m benchmarks.release [JOB ...]`.

Release 1.0 is taken from this clone's history, and its jobs take about a quarter of an hour.
Speeds are compared by CPU time, so the machine need not be idle. `--scale 0.1` widens the margins
to about a tenth of the games, which makes start-up weigh more. `--alone` leaves out release 1.0.
"""

import argparse
import io
import json
import math
import os
import subprocess
import sys
import tarfile
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import LARGE_ROSTER
from benchmarks.verdicts import report, run_benchmark

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "65ceb66"
TWO_GAMES = ("compare", "Rush", "Wall", "--games", 2)
LAP = """
import json, time, tfg_sim as tfg
from tfg_sim.runs.loop import play_pairs
from tfg_sim.runs.matchup import Matchup
field = tfg.Field(tfg.load_roster())
matchup = Matchup(field, field, player_a="search:2", player_b="search:2")
play_pairs(matchup, 0, 100)
began = time.process_time()
turns = play_pairs(matchup, 100, 400).turns
took = time.process_time() - began
print(json.dumps({"turns": int(turns.sum()) / took, "games": len(turns) / took}))
"""
RATES = "{turns:,.0f} turns and {games:,.0f} games a second"


@dataclass(frozen=True)
class Ran:
    cpu: float
    seconds: float
    result: dict

    @property
    def games(self):
        return self.result.get("record", {}).get("games", 0)

    def __str__(self):
        games = f", {self.games:,} games" if self.games > 2 else ""
        return f"{self.cpu:.2f} s CPU, {self.seconds:.1f} s{games}"


class Bench:
    def __init__(self, folder, scale, alone):
        self.folder, self.scale, self.old = folder, scale, None if alone else folder / "release"
        if self.old:
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(self.old, filter="data")
        self.sources = list(filter(None, (self.old, ROOT)))
        self.env = {}
        for source in self.sources:
            self.run(source, *TWO_GAMES)  # compiling happens once, and is no job's cost

    def wider(self, width):
        return f"{width / math.sqrt(self.scale):.5f}"

    def run(self, source, *arguments):
        return self.python(source, "-m", "tfg_sim", *map(str, arguments), "--format", "json")

    def python(self, source, *arguments):
        command = [sys.executable, *arguments]
        how = {"cwd": self.folder, "env": os.environ | self.env | {"PYTHONPATH": str(source)}}
        before, began = os.times(), time.perf_counter()
        ran = subprocess.run(command, capture_output=True, check=False, **how)
        seconds, after = time.perf_counter() - began, os.times()
        if not ran.stdout:
            sys.exit(f"{' '.join(command)} failed in {source}:\n{ran.stderr.decode()}")
        return Ran(sum(after[2:4]) - sum(before[2:4]), seconds, json.loads(ran.stdout))

    def best(self, laps, run, cost):
        """Each source's best. They run by turns, so that a change in the load falls on both."""
        ran = [[run(source) for source in self.sources] for _ in range(laps)]
        return [min(runs, key=cost) for runs in zip(*ran, strict=True)]

    def race(self, what, times, *arguments, repeats=1):
        """Run one command in both, and hold the best times to a ratio."""
        *old, new = self.best(repeats, lambda source: self.run(source, *arguments), lambda r: r.cpu)
        report(what, str(new))
        if old:
            ratio = old[0].cpu / new.cpu
            report("  release 1.0", str(old[0]))
            report(f"  {what}: times as fast", f"{ratio:.1f}", f"at least {times}", ratio >= times)
        return new

    def at_most(self, what, found, most):
        """For a target that holds at full size."""
        if self.scale == 1:
            report(what, f"{found:,}", f"at most {most:,}", found <= most)


def balance(bench):
    new = bench.race("balance, 48 figures", 4, "balance", *_valuing(bench))
    bench.at_most("  games", new.games, 16_000)


def large(bench):
    if LARGE_ROSTER.exists():
        bench.race("balance, 219 figures", 4, "balance", "--roster", LARGE_ROSTER, *_valuing(bench))
    else:
        report("balance, 219 figures", "skipped: needs ../shared")


def one(bench):
    """Release 1.0 has no such command."""
    new = bench.run(ROOT, "balance", "--only", "Lugia", *_valuing(bench))
    report("balance --only, start-up included", str(new))
    bench.at_most("  games", new.games, 3_000)


def _valuing(bench):
    return "--check", "none", "--band", bench.wider(0.03)


def diff(bench):
    what_if = "diff", "builtin", "--set", "Doduo.mp=2", "--band", bench.wider(0.03)
    bench.race("diff of one edit, with no team search", 3, *what_if, "--effort", "none")
    if bench.scale == 1:  # the search's games do not follow the band
        bench.race("diff of one edit", 3, *what_if)
    report("  that figure alone", str(bench.run(ROOT, *what_if, "--only", "Doduo")))


def tune(bench):
    bench.race("tune Lugia", 3, "tune", "Lugia", "--margin", bench.wider(0.01))


def full_report(bench):
    smaller = () if bench.scale == 1 else ("--margin", bench.wider(0.015))
    new = bench.race("report", 1, "report", *smaller)
    verdicts = [figure["verdict"] for figure in new.result["balance"]["figures"]]
    bench.at_most("  figures unclear", verdicts.count("unclear"), 8)


def quick(bench):
    bench.race("report --quick", 2, "report", "--quick")


def turns(bench):
    def lap(source):
        return bench.python(source, "-c", LAP).result

    *old, new = bench.best(5, lap, lambda rates: -rates["turns"])
    report("search:2, one core", RATES.format(**new))
    if old:
        ratio = new["turns"] / old[0]["turns"]
        report("  release 1.0", RATES.format(**old[0]))
        report("  search:2: times the turns", f"{ratio:.2f}", "at least 1.4", ratio >= 1.4)


def start(bench):
    bench.race("compare of two games", 2, *TWO_GAMES, repeats=5)
    bench.race("duel", 2, "duel", "Charizard", "Pikachu", repeats=5)
    bench.env = {"TFG_SIM_CACHE": str(bench.folder / "cache")}
    bench.race("the first compare, which compiles", 2, *TWO_GAMES)
    bench.env = {}


def main():
    jobs = {job.__name__: job for job in (start, turns, one, balance, large, diff, tune, quick)}
    jobs["report"] = full_report
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(jobs)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="the share of the games, to 1")
    parser.add_argument("--alone", action="store_true", help="run this code only")
    args = parser.parse_args()
    if unknown := set(args.jobs) - set(jobs):
        parser.error(f"no such job: {', '.join(sorted(unknown))}")
    if not 0.01 <= args.scale <= 1:
        parser.error("the scale must be from 0.01 to 1")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), args.scale, args.alone)
        for name in args.jobs or jobs:
            jobs[name](bench)


if __name__ == "__main__":
    run_benchmark(main)
