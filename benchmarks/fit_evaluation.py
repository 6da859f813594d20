"""Refit the shipped weights by self-play on random teams, with every fourth figure held out.

python -m benchmarks.fit_evaluation --roster may.csv --out tfg_sim/players/weights.npz
"""

import argparse
from itertools import count
from pathlib import Path

import tfg_sim as tfg
from benchmarks.players import split
from tfg_sim.players.fit import fit
from tfg_sim.players.weights import load_weights
from tfg_sim.runs.loop import traced_games
from tfg_sim.runs.matchup import Matchup


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--roster", default="builtin")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start", type=load_weights, help="weights to go on from")
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--games", type=int, default=10_000, help="in each round")
    parser.add_argument("--rate", type=float, default=0.004)
    args = parser.parse_args()
    field, rules, seeds = tfg.Field(split(tfg.load_roster(args.roster))[0]), tfg.Rules(), count(1)

    def self_play(player, games):
        return traced_games(Matchup(field, field, rules, player, player, next(seeds)), 0, games)

    sizes = {"rounds": args.rounds, "games": args.games, "rate": args.rate}
    for number, weights in enumerate(fit(self_play, rules, args.start, **sizes), 1):
        args.out.write_bytes(weights.to_bytes())
        print(f"round {number} of {args.rounds}", flush=True)


if __name__ == "__main__":
    main()
