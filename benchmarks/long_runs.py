"""What long runs cost, and that they survive: `python -m benchmarks.long_runs [PART...]`.

It needs two idle cores, and about a quarter of an hour. `--scale 0.02` only checks that it works.
"""

import argparse
import random
import subprocess
import sys
import threading
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.runs.local_cluster import local_cluster

# Prints a command's peak memory, from a small parent: a child starts with its parent's peak.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


def play(games, player="search", **how):
    field = tfg.Field(tfg.load_roster())
    return tfg.compare(field, field, games=games, player=player, progress=False, **how)


def command(games, player, *more):
    options = ["--games", str(games), "--player", player, "--workers", "2", *map(str, more)]
    return [sys.executable, "-m", "tfg_sim", "compare", "field", "field", *options]


def seconds(games, player="search", **how):
    began = time.perf_counter()
    play(games, player, **how)
    return time.perf_counter() - began


def even(number):
    return 2 * max(round(number / 2), 1)


def games_lasting(duration, player="search"):
    """About as many games as two threads play in that many seconds."""
    play(2, player)
    games = 200
    while (took := seconds(games, player, workers=2)) < 0.5:
        games *= 2
    return even(games * duration / took)


def threads(scale):
    for player in ("random", "search"):
        games = games_lasting(3 * scale, player)
        runs = [[seconds(games, player, workers=n) for n in (1, 2)] for _ in range(5)]
        one, two = map(min, zip(*runs, strict=True))
        figure = f"{one / two:.2f} ({games / two:,.0f} games/s)"
        what = f"Two workers against one, {player}, best of five"
        report(what, figure, "at least 1.6", one / two >= 1.6)


def store(scale):
    for player in ("search", "search:1", "random"):
        games, plain, stored = games_lasting(8 * scale, player), [], []
        for _ in range(3):
            plain.append(seconds(games, player, workers=2))
            with TemporaryDirectory() as folder:
                stored.append(seconds(games, player, workers=2, store=folder))
                size = sum(path.stat().st_size for path in Path(folder).rglob("*.parquet"))
                reread = seconds(games, player, workers=2, store=folder)
        cost = min(stored) / min(plain) - 1
        figure = f"{cost:+.1%} ({size / games:.0f} bytes a game)"
        report(f"Cost of storing, {player}, best of three", figure, "under 15%", cost < 0.15)
    report("Reading a stored run back", f"{games / reread:,.0f} games/s")


def cluster(scale):
    games = games_lasting(60 * scale)
    with local_cluster(2) as dask:
        play(200, cluster=dask.address)  # the workers load the engine
        remote = seconds(games, cluster=dask.address)
        for player in ("search", "random"):
            count, began = games_lasting(10 * scale, player), time.process_time()
            with TemporaryDirectory() as folder:
                play(count, player, cluster=dask.address, store=folder)
            rate = count / (time.process_time() - began)
            report(f"Most that one client takes in and stores, {player}", f"{rate:,.0f} games/s")
    ratio = seconds(games, workers=2) / remote
    figure = f"{ratio:.2f} ({games / remote:,.0f} games/s)"
    report("Two Dask workers against two threads", figure, "at least 0.8", ratio >= 0.8)


def memory(scale):
    if sys.platform == "win32":
        report("Peak memory", "not measured on Windows")
        return

    def peak(games, stored):
        with TemporaryDirectory() as folder:
            run = command(even(games * scale), "random", *(("--store", folder) if stored else ()))
            return float(subprocess.check_output([sys.executable, "-c", PEAK, *run]))

    play(2)  # compiling has a peak of its own
    for stored in (False, True):
        small, large, how = peak(1e6, stored), peak(1e7, stored), ", stored" * stored
        what = f"Peak memory at {even(1e6 * scale):,} games{how}"
        report(what, f"{small:.0f} MB", "under 500 MB", small < 500)
        figure = f"{large:.0f} MB, {large / small:.2f} times"
        report("  and at ten times that", figure, "at most 1.5", large <= 1.5 * small)


def survival(scale):
    games, kills, chance = games_lasting(max(60 * scale, 4), "search:1"), 20, random.Random(0)
    kills = max(round(kills * min(scale, 1)), 2)
    expected = play(games, "search:1", workers=1).rows()  # played again, on one thread

    def same(what, folder):
        equal = tfg.load_run(folder).rows().equals(expected)
        report(what, f"{games:,} rows", "identical", equal)

    with TemporaryDirectory() as folder:
        play(games, "search:1", workers=2, store=folder)
        same("Two threads against one", folder)
    with TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run(command(2, "search:1", "--store", folder), capture_output=True, check=True)
        start_up, killed = time.perf_counter() - began, 0
        for _ in range(kills):
            run = command(games, "search:1", "--store", folder)
            with subprocess.Popen(run, stdout=subprocess.DEVNULL) as process:
                time.sleep(chance.uniform(0.7 * start_up, start_up + 3))
                killed += process.poll() is None
                process.kill()
        resumed = play(games, "search:1", store=folder).record.resumed_games
        same(f"Killed {killed} times, then resumed from {resumed:,} games", folder)
    with local_cluster(2) as dask:
        play(200, "search:1", cluster=dask.address)  # the workers load the engine
        with TemporaryDirectory() as folder:
            took = seconds(games, "search:1", cluster=dask.address, store=folder)
            same("A cluster", folder)
        with TemporaryDirectory() as folder:
            threading.Timer(took / 3, dask.workers[0].kill).start()
            play(games, "search:1", cluster=dask.address, store=folder)
            assert dask.workers[0].poll() is not None, "the run ended before the worker did"
            same("A cluster that loses a worker", folder)


PARTS = {part.__name__: part for part in (threads, store, cluster, memory, survival)}


def main(args=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every run's length")
    asked = parser.parse_args(args)
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    warnings.filterwarnings("ignore", "The random player")
    for name in asked.parts or PARTS:
        PARTS[name](asked.scale)


if __name__ == "__main__":
    run_benchmark(main)
