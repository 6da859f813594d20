"""Refit the shipped weights by self-play on random teams, with every fourth figure held out.

python -m benchmarks.fit_evaluation may.csv --out tfg_sim/players/weights.npz
"""

import argparse

import tfg_sim as tfg
from benchmarks.players import split


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roster")
    parser.add_argument("--out", required=True)
    parser.add_argument("--games", type=int, default=100_000)
    args = parser.parse_args()
    result = tfg.fit(split(tfg.load_roster(args.roster))[0], games=args.games)
    result.save(args.out)
    print(result.summary)


if __name__ == "__main__":
    main()
