"""Whether the balance numbers can be trusted.

    python -m benchmarks.calibration [planted] [false-alarms] [coverage] [levels] [--workers N]

With no name, it runs all four. The tests run small versions of the first three. Where the
statistics are on trial and not the player, a fast player plays.
"""

import argparse
import math
import warnings
from dataclasses import replace
from fractions import Fraction

import tfg_sim as tfg
from benchmarks.verdicts import report
from tfg_sim.game.figure import Segment, Wheel
from tfg_sim.game.terms import Colour
from tfg_sim.studies.balance.values import play_values, value_budget
from tfg_sim.studies.session import Session

TITAN = tfg.Figure("Titan", 3, Wheel((Segment("Crush", Colour.GOLD, Fraction(96), damage=300),)))
DUD = tfg.Figure("Dud", 1, Wheel((Segment("Miss", Colour.MISS, Fraction(96)),)))
# Few figures, none twice in a team: here the copy limit changes what a value means.
SMALL_RULES = tfg.Rules(team_size=3, copy_limit=1)
QUIET = {"progress": False}


def planted_roster(size=None):
    return tfg.Roster((*tfg.load_roster().figures[:size], TITAN, DUD))


def swapped_in(figure, roster, **options):
    """A value as it is defined: the figure takes a place in random teams, against the field."""
    guest, field = tfg.Field(roster, guests=(figure,)), tfg.Field(roster)
    score = tfg.compare(guest, field, **QUIET, **options).score
    return tfg.Estimate(score.value - 0.5, tuple(end - 0.5 for end in score.interval), score.games)


def agree(first, second):
    """Whether two independent estimates are within three standard errors of each other."""
    return abs(first.value - second.value) <= 1.53 * math.hypot(first.half_width, second.half_width)


def false_alarms(runs, figures, **options):
    """The runs that call any of so many identical figures strong or weak, with a band of 0."""
    model = tfg.load_roster()["Pikachu"]
    twins = tfg.Roster([replace(model, name=f"Twin {n}", species="") for n in range(figures)])
    results = (
        tfg.balance(twins, band=0, check=None, seed=seed, **QUIET, **options)
        for seed in range(runs)
    )
    return sum(any(v.verdict in ("strong", "weak") for v in one.figures) for one in results)


def compare_coverage(repeats, true_games, *, games=None, margin=None, **options):
    """The share of intervals that hold the score of one long run on another seed."""
    teams = tfg.load_teams()
    sides = teams["Rush"], teams["Wall"]
    truth = tfg.compare(*sides, games=true_games, seed=repeats, **QUIET, **options).score.value
    scores = (
        tfg.compare(*sides, games=games, margin=margin, seed=seed, **QUIET, **options).score
        for seed in range(repeats)
    )
    return sum(score.covers(truth) for score in scores) / repeats


def value_coverage(repeats, true_games, *, margin, player, workers=None):
    """The shares of intervals that hold the direct experiment's value: for each figure, and of
    runs whose corrected intervals all do."""
    roster, options = planted_roster(6), {"rules": SMALL_RULES, "workers": workers}
    truth = {
        figure.name: swapped_in(
            figure, roster, games=true_games, seed=repeats + place, player=player, **options
        ).value
        for place, figure in enumerate(roster)
    }
    covered, together = dict.fromkeys(truth, 0), 0
    for seed in range(repeats):
        with Session(
            "balance", [tfg.Field(roster)], players=[player], seed=seed, **QUIET, **options
        ) as session:
            values = play_values(session, roster, value_budget(None, margin)).figures
        for value in values:
            covered[value.name] += value.covers(truth[value.name])
        together += all(abs(v.value - truth[v.name]) <= v.corrected_half_width for v in values)
    return [count / repeats for count in covered.values()], together / repeats


def _points(estimate):
    return f"{100 * estimate.value:+.1f} ± {100 * estimate.half_width:.1f}"


def planted(workers):
    roster, options = planted_roster(), {"player": "search:1", "workers": workers}
    result = tfg.balance(roster, check=None, **QUIET, **options)
    first = result.figures[0]
    found = (first.name, first.verdict) == (TITAN.name, "strong")
    report(f"First in {result.games:,} games", f"{first.name}, {first.verdict}", "Titan", found)
    for figure in (TITAN, DUD):
        value = result[figure.name]
        direct = swapped_in(figure, roster, games=10_000, seed=1, **options)
        report(f"{figure.name}: by regression", _points(value))
        report(f"{figure.name}: by direct swap", _points(direct), "alike", agree(value, direct))


def null_runs(workers):
    alarms = false_alarms(200, 48, games=2_000, player="greedy", workers=workers)
    report("Runs that flag an identical figure", f"{alarms} of 200", "at most 17", alarms <= 17)


def coverage(workers):
    options = {"player": "greedy", "workers": workers}

    def line(what, share):
        report(what, f"{share:.1%}", "93% to 97%", 0.93 <= share <= 0.97)

    line("Coverage: compare, 400 games", compare_coverage(1_000, 200_000, games=400, **options))
    line("Coverage: compare, margin 0.04", compare_coverage(1_000, 200_000, margin=0.04, **options))
    shares, together = value_coverage(1_000, 100_000, margin=0.05, **options)
    line("Coverage: values, corrected margin 0.05", sum(shares) / len(shares))
    report("  by figure", f"{min(shares):.1%} to {max(shares):.1%}")
    report("  all corrected intervals at once", f"{together:.1%}", "at least 95%", together >= 0.95)


def levels(workers):
    options = {"check": "search:3", "check_games": 30_000, "workers": workers}
    check = tfg.balance(tfg.load_roster(), player="search:2", **options).check
    rank = check.rank_correlation.value
    report("Rank correlation of levels 2 and 3", f"{rank:.3f}", "at least 0.85", rank >= 0.85)
    report("  the most that sampling would allow", f"{check.noise_ceiling:.3f}")
    report("  typical shift of a value, in points", _points(check.typical_shift))
    report("  shift of the starter's score, in points", _points(check.starter_shift))


def main():
    known = {"planted": planted, "false-alarms": null_runs, "coverage": coverage, "levels": levels}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="|".join(known))
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"There is no experiment {unknown[0]}.")
    warnings.filterwarnings("ignore", "The .* player is too weak")
    for name in arguments.names or known:
        known[name](arguments.workers)


if __name__ == "__main__":
    main()
