"""The engine against the reference, for longer than the tests play them.

python -m benchmarks.agreement [FIRST_SEED [SEEDS]]
"""

import sys
from collections import Counter

from benchmarks.verdicts import report, run_benchmark
from tests.generators import BOARDS
from tests.reference.lockstep import compare_games

TURNS = 5_000  # for each seed and board


def main(first_seed=1, seeds=5):
    """The first difference ends the run, and tells the turn that went wrong."""
    turns, reached = 0, Counter()
    for seed in range(first_seed, first_seed + seeds):
        turns += sum(compare_games(board, seed, TURNS, reached) for board in BOARDS)
        report(f"up to seed {seed}", f"{turns:,} turns agree, and {len(reached)} rules came up")


if __name__ == "__main__":
    run_benchmark(lambda: main(*map(int, sys.argv[1:])))
