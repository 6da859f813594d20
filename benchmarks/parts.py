"""Whether the computer makes use of each part: `python -m benchmarks.parts [GAMES [PLAYER...]]`.

Six figures with the part play six that lack it. Every part here helps, so each should win.
Scores have the luck taken out.
"""

import sys

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.twins import PARTS, twins
from tfg_sim.game.wording import share


def main(games="1000", *players):
    for player in players or ("search:1", "search:2"):
        for name, part in PARTS.items():
            better, plain, rules = twins(part)
            played = tfg.compare(
                better, plain, rules=rules, player=player, games=int(games), progress=False
            )
            score = played.adjusted_score
            report(f"{player}, {name}", share(score), "above 50%", score.interval[0] > 0.5)


if __name__ == "__main__":
    run_benchmark(lambda: main(*sys.argv[1:]))
