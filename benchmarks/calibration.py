"""Whether the balance numbers can be trusted.

    python -m benchmarks.calibration [planted] [false-alarms] [coverage] [levels] [--workers N]

With no name, it runs all four. The tests run small versions of the first three. Where the
statistics are on trial and not the player, a fast player plays.
"""

import argparse
import warnings

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.calibration import (
    DUD,
    QUIET,
    TITAN,
    agree,
    compare_coverage,
    false_alarms,
    planted_roster,
    swapped_in,
    value_coverage,
)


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
    run_benchmark(main)
