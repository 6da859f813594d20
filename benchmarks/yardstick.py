"""Do figures' values rest on the player's habits? `python -m benchmarks.yardstick`.

Every level judges only the actions that its move ordering likes. The yardstick tries every action
and every reply, and leaves out no outcome. It leans less on the evaluation, but still shares it.
"""

import argparse
import math

import numpy as np
from scipy.stats import linregress, spearmanr

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tfg_sim.analysis.intervals import Z
from tfg_sim.players.agent import MAX_CANDIDATES
from tfg_sim.players.kinds import PlayerSpec
from tfg_sim.players.levels import Breadth, Level, Method, Pruning
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.workers import games_a_second

FULL_WIDTH = Level(
    turns=2,
    own=Breadth(MAX_CANDIDATES, math.inf, keep=MAX_CANDIDATES, margin=0.4),
    reply=Breadth(MAX_CANDIDATES, math.inf, keep=1, margin=0.0),
    pruning=Pruning(unlikely=0.0, negligible=0.0, slack=math.inf, horizon=3, skips_idle=False),
    usual=0,
    patience=300,
)


def values(roster, player, games, seed):
    """Each figure's value and its standard error, in points."""
    result = tfg.balance(roster, player=player, games=games, check=None, seed=seed)
    return 100 * np.array([(result[f.name].value, result[f.name].half_width / Z) for f in roster]).T


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--roster", default="builtin")
    parser.add_argument("--games", type=int, default=20_000, help="of the yardstick")
    args = parser.parse_args()
    roster = tfg.load_roster(args.roster)
    field, yardstick = tfg.Field(roster), PlayerSpec(Method.SEARCH, 2, limits=FULL_WIDTH)
    usual, slow = (
        games_a_second(Matchup(field, field, player_a=player, player_b=player), seconds=3)
        for player in ("search:2", yardstick)
    )
    report("the yardstick's time for a game", f"{usual / slow:.0f} times search:2's")
    score = tfg.compare(field, field, player=yardstick, opponent="search:2", games=600)
    report("its score against search:2", repr(score.adjusted_score))

    usual, usual_error = values(roster, "search:2", 4 * args.games, seed=1)
    wide, wide_error = values(roster, yardstick, args.games, seed=3)
    gaps, variances = wide - usual, usual_error**2 + wide_error**2
    excess = gaps**2 - variances
    reach = Z * excess.std(ddof=1) / len(gaps) ** 0.5
    low, gap, high = np.sqrt(np.maximum(excess.mean() + np.array([-reach, 0, reach]), 0))
    measured = f"{gap:.2f} points ({low:.2f} to {high:.2f})"
    report("root mean square gap in values, less sampling error", measured, "0.5", gap <= 0.5)
    ranks = spearmanr(usual, wide).statistic
    report("rank correlation, sampling error included", f"{ranks:.3f}", "0.98", ranks >= 0.98)
    redrawn = usual + np.random.default_rng(0).normal(0, variances**0.5, (200, len(usual)))
    ceiling = np.mean([spearmanr(usual, other).statistic for other in redrawn])
    report("  what sampling error alone would leave", f"{ceiling:.3f}")
    by_mp = linregress([figure.mp for figure in roster], gaps)
    report("the gap for each point of MP", f"{by_mp.slope:+.2f} ± {Z * by_mp.stderr:.2f}")
    report("the values' spread", f"{usual.std():.2f}, and {wide.std():.2f} by the yardstick")
    for place in np.argsort(-np.abs(gaps) / variances**0.5)[:8]:
        measured = (
            f"{usual[place]:+.1f}, then {gaps[place]:+.1f} ± {Z * variances[place] ** 0.5:.1f}"
        )
        report(f"  {list(roster)[place].name}", measured)


if __name__ == "__main__":
    run_benchmark(main)
