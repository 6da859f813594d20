"""Turns a second, side by side with C and plain Python: `python -m benchmarks.speed`.

It also measures start-up. It needs an idle core, and
for the C yardstick a compiler and `../shared`.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.reference.match import play_random_game
from tfg_sim.runs.loop import play_pairs, warm_up
from tfg_sim.runs.matchup import Matchup

BASELINE = Path(__file__).resolve().parents[2] / "shared" / "baseline" / "base_rules.c"
# A player's pairs of games in one round, and its floor as a share of C.
PLAYERS = {
    "random": (10_000, 0.6),
    "greedy": (5_000, 0.1),
    "search:1": (600, 0.01),
    "search:2": (200, 0.001),
    "search:3": (50, None),
}
ROUNDS = 5


def compiled_baseline(folder):
    compiler = shutil.which("cc")
    if not compiler or not BASELINE.exists():
        print("No C yardstick: it needs cc and ../shared/baseline/base_rules.c.")
        return None
    program = Path(folder) / "base_rules"
    subprocess.run([compiler, "-O2", "-march=native", BASELINE, "-o", program], check=True)
    return program


def engine_rates(field, player, pairs, luck=True):
    """Turns and games a second."""
    matchup = Matchup(field, field, player_a=player, player_b=player)
    play_pairs(matchup, 0, 1)
    began = time.thread_time()
    games = play_pairs(matchup, 0, pairs, luck=luck)
    took = time.thread_time() - began
    return int(games.turns.sum()) / took, len(games) / took


def reference_rate(roster):
    teams, rng = list(tfg.random_teams(roster, 40).values()), random.Random(0)
    began = time.perf_counter()
    outcomes = [play_random_game(*teams[n : n + 2], tfg.Rules(), rng) for n in range(0, 40, 2)]
    return sum(outcome.turns for outcome in outcomes) / (time.perf_counter() - began)


def turns_a_second():
    """Best of five rounds, in each of which every contender runs once."""
    roster = tfg.load_roster()
    rates, in_c, in_python = dict.fromkeys(PLAYERS, (0, 0)), 0, 0
    plain = dict.fromkeys(PLAYERS, 0)
    with TemporaryDirectory() as folder:
        baseline = compiled_baseline(folder)
        for _ in range(ROUNDS):
            if baseline:
                printed = subprocess.check_output([baseline, "20000"])
                in_c = max(in_c, json.loads(printed)["turns_per_second"])
            in_python = max(in_python, reference_rate(roster))
            for player, (pairs, _) in PLAYERS.items():
                rates[player] = max(rates[player], engine_rates(tfg.Field(roster), player, pairs))
                without_luck, _ = engine_rates(tfg.Field(roster), player, pairs, luck=False)
                plain[player] = max(plain[player], without_luck)
    report("the plain-Python reference", f"{in_python:,.0f} turns/s")
    times = rates["random"][0] / in_python
    report("random against the reference", f"{times:,.0f} times", "100", times >= 100)
    if in_c:
        report("the base rules in C", f"{in_c:,.0f} turns/s")
    for player, (turns, games) in rates.items():
        report(player, f"{turns:,.0f} turns/s, {games:,.0f} games/s")
        report(f"{player}: time added by taking the luck out", f"{plain[player] / turns - 1:+.0%}")
        if in_c:
            floor = PLAYERS[player][1]
            report(
                f"{player} against C", f"{turns / in_c:.4f}", floor, turns / in_c >= (floor or 0)
            )


def program(*words, cache):
    """Seconds taken, and what it said on standard error, imports included."""
    command = [sys.executable, "-X", "importtime", "-m", "tfg_sim", *words]
    began = time.perf_counter()
    done = subprocess.run(
        command, env=os.environ | {"TFG_SIM_CACHE": cache}, capture_output=True, check=True
    )
    return time.perf_counter() - began, done.stderr.decode(errors="replace")


def start_up():
    with TemporaryDirectory() as cache:
        took, said = program("duel", "Charizard", "Pikachu", cache=cache)
        report("duel", f"{took:.2f} s", "no numba", "numba" not in said)
        compare = ("compare", "Rush", "Wall", "--games", "2")
        took, said = program(*compare, cache=cache)
        report("the first compare", f"{took:.1f} s", "says that it compiles", "compiling" in said)
        written = {path: path.stat().st_mtime_ns for path in Path(cache).rglob("*.nb?")}
        took, said = program(*compare, cache=cache)
        same = written == {path: path.stat().st_mtime_ns for path in Path(cache).rglob("*.nb?")}
        report("the second compare", f"{took:.1f} s", "compiles nothing", same and bool(written))


def main():
    warnings.simplefilter("ignore")
    warm_up()
    turns_a_second()
    start_up()


if __name__ == "__main__":
    run_benchmark(main)
