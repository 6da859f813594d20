"""How fast advice is, whether it finds the right idea, and whether its chances come true."""

import argparse
import random
import statistics
import time

import numpy as np

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.players.test_positions import POSITIONS
from tests.scenario import Scenario
from tests.studies.test_advise import solves
from tfg_sim.engine.match import action_code
from tfg_sim.players.kinds import player_spec
from tfg_sim.runs.games import scores_of
from tfg_sim.runs.loop import play_from
from tfg_sim.studies.play.choices import Decision

PLAIN_GAMES, PLAIN_SEED = 60, 987_654_321


def matches(count):
    """A random turn of each of so many games between random teams."""
    field, rng = tfg.Field(tfg.load_roster()), random.Random(0)
    for number in range(count):
        game = tfg.replay(field, field, game=2 * number, progress=False)
        yield tfg.Match.from_position(rng.choice(game.turns[:-1]).position)


def speed(options):
    walls, cpus = [], []
    for match in matches(1 + options.timed):
        wall, cpu = time.perf_counter(), time.process_time()
        tfg.advise(match, workers=2, progress=False)
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    del walls[0], cpus[0]  # the first loads the engine
    wall = statistics.median(walls)
    report("Advice on two threads, median", f"{wall:.1f} s", "2 s", wall <= 2)
    report("  its CPU time, median and most", f"{statistics.median(cpus):.1f} s, {max(cpus):.1f} s")


def positions(options):
    missed = []
    for name, (_, pieces) in POSITIONS.items():
        advice = tfg.advise(Scenario(turn=21, **pieces).match, seed=options.seed, progress=False)
        if not solves(name, advice.best):
            missed.append(name)
            print(f"  {name}:", *(f"{c.text} {c.chance.value:.1%};" for c in advice.choices))
    solved = f"{len(POSITIONS) - len(missed)} of {len(POSITIONS)}"
    report("Positions whose right idea is the first choice", solved, "all", not missed)


def plain_score(match, choice, seed):
    """Of games won and lost after the turn, with no luck taken out."""
    prospect = Decision(match).prospect(choice.actions)
    score = prospect.base
    for weight, start in prospect.terms:
        if start.score is not None:
            score += weight * start.score
            continue
        trace = np.array([action_code(start.match, start.first)] if start.first else [], np.int32)
        games, player = range(PLAIN_GAMES), player_spec("search")
        _, rows = play_from(start.match, player, seed, games, trace, scripted=len(trace))
        score += weight * scores_of(rows["winner"]).mean()
    return score


def calibration(options):
    """Errors are taken over positions, since one position's turns share their dice."""
    rows = []
    for number, match in enumerate(matches(options.positions)):
        advice = tfg.advise(match, games=options.games, seed=number, progress=False)
        rows += (
            (number, rank, choice.chance.value, plain_score(match, choice, PLAIN_SEED + number))
            for rank, choice in enumerate(advice.choices)
            if choice.chance.games
        )
    numbers, ranks, given, won = np.array(rows).T
    groups = {
        f"Turns given {low}% to {low + 20}%": np.minimum(given // 0.2, 4) == low // 20
        for low in range(0, 100, 20)
    }
    for name, among in (groups | {"First choices": ranks == 0}).items():
        gaps = (won - given)[among]
        by_position = np.bincount(numbers[among].astype(int), gaps - gaps.mean())
        reach = 1.96 * np.sqrt(np.square(by_position).sum()) / len(gaps)
        measured = (
            f"given {given[among].mean():.1%}, won {won[among].mean():.1%} ± {100 * reach:.1f}"
        )
        report(f"{name} ({len(gaps)})", measured, "within 3 points", abs(gaps.mean()) <= 0.03)


PARTS = {part.__name__: part for part in (speed, positions, calibration)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--timed", type=int, default=20, help="positions to time")
    parser.add_argument("--positions", type=int, default=300, help="for the calibration")
    parser.add_argument("--games", type=int, help="for each turn of the calibration")
    parser.add_argument("--seed", type=int, default=0, help="for the test positions")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        PARTS[name](options)


if __name__ == "__main__":
    run_benchmark(main)
