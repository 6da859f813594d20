"""What a report costs: `python -m benchmarks.report [quick] [default] [large] [expansion]`.

It needs two idle cores. `--games 400` only checks that it works.

Analysis and drawing are timed by redrawing the report from its store. That does everything but
play, and also starts the program and reads the games, so the share errs high.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.long_runs import PEAK
from benchmarks.verdicts import report, run_benchmark

LARGE_ROSTER = Path(__file__).resolve().parents[2] / "shared" / "data" / "duel-2017-05.csv"
EXPANSION = Path(__file__).with_name("expansion.csv")  # eight figures, two of them broken
BESIDE = ("--base", "builtin", "--targets", "C=-2%,UC=0,R=3%,EX=7%")


def program(*words):
    return [sys.executable, "-m", "tfg_sim", *map(str, words), "--workers", "2", "--format", "json"]


def command(folder, *options):
    return program("report", "--out", folder / "report", *options)


def timed(arguments):
    began = time.perf_counter()
    ran = subprocess.run(arguments, check=True, capture_output=True)
    return time.perf_counter() - began, json.loads(ran.stdout)


def page_size(folder):
    return (folder / "report" / "index.html").stat().st_size / 1e6


def quick(folder, size):
    took, result = timed(command(folder, "--quick", *size))
    figure = f"{took:.0f} s, {result['record']['games']:,} games"
    report("A first look", figure, "about 30 s", took <= 40)


def default(folder, size):
    store = ["--store", folder / "run"]
    took, result = timed(command(folder, *store, *size))
    redrawn, again = timed(command(folder, *store))
    games = result["record"]["games"]
    if again["resumed_games"] != games:
        raise SystemExit("The redrawn report played games of its own.")
    share = f"{redrawn:.0f} s, {redrawn / took:.0%}"
    report("The default report", f"{took:.0f} s, {games:,} games", "300 s", took <= 300)
    report("Its analysis and drawing", share, "under 25%", redrawn < took / 4)
    report("Its page", f"{page_size(folder):.2f} MB", "under 1 MB", page_size(folder) < 1)


def large(folder, size):
    if not LARGE_ROSTER.exists():
        report("219 figures", "skipped: needs ../shared")
        return
    began = time.perf_counter()
    arguments = [sys.executable, "-c", PEAK, *command(folder, "--roster", LARGE_ROSTER, *size)]
    peak = float(subprocess.run(arguments, check=True, capture_output=True).stdout)
    report("219 figures", f"{time.perf_counter() - began:.0f} s, page {page_size(folder):.1f} MB")
    report("Its peak memory", f"{peak:.0f} MB", "under 1,000 MB", peak < 1000)


def expansion(folder, size):
    """The designer's loop: a report, the fixes, another seed's word on them, and a report again."""

    def step(what, arguments, most=None):
        used = sum(os.times()[2:4])
        took, result = timed(arguments)
        cost = f"{took:.0f} s, {sum(os.times()[2:4]) - used:.0f} s of CPU"
        target = f"under {most:.0f} s" if most else ""
        report(
            what, f"{cost}, {result['record']['games']:,} games", target, not most or took < most
        )
        return took, result

    tuned, how = folder / "tuned.csv", (*BESIDE, *size)
    draft = partial(command, folder, *how, "--store", folder / "run", "--roster")
    first, _ = step("The report on eight new figures", draft(EXPANSION), 60)
    _, fixes = step(
        "tune --all", program("tune", "--all", "--roster", EXPANSION, *how, "--out", tuned)
    )
    edited = [one["name"] for one in fixes["figures"] if one["edits"]]
    if edited:
        again = ("--only", ",".join(edited), "--seed", 1, "--check", "none")
        _, values = timed(program("balance", "--roster", tuned, *how, *again))
        for one in values["figures"]:
            found = f"{100 * one['value']:+.1f} for a target of {100 * one['target']:+.1f}"
            report(f"  {one['name']}, on another seed", found, "fair", one["verdict"] == "fair")
    step("The report on the tuned sheet", draft(tuned), first)


def main():
    parts = {part.__name__: part for part in (quick, default, large, expansion)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--games", type=int, help="a small number, to check the script")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    from tfg_sim.runs.loop import warm_up

    warm_up()  # compiling happens once, and is not a report's cost
    for name in args.parts or parts:
        with TemporaryDirectory() as folder:
            parts[name](Path(folder), ["--games", args.games] if args.games else [])


if __name__ == "__main__":
    run_benchmark(main)
