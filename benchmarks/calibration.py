"""Whether the balance numbers can be trusted.

    python -m benchmarks.calibration [planted] [false-alarms] [coverage] [adjusted] [levels]

With no name, it runs them all. The tests run small versions of the first three. Where the
statistics are on trial and not the player, a fast player plays.
"""

import argparse
import warnings

from scipy.stats import binom

import tfg_sim as tfg
from benchmarks.verdicts import report, run_benchmark
from tests.calibration import (
    DUD,
    QUIET,
    SMALL_RULES,
    TITAN,
    agree,
    compare_coverage,
    direct_values,
    false_alarms,
    planted_roster,
    swapped_in,
    value_coverage,
)


def _points(estimate):
    return f"{100 * estimate.value:+.1f} ± {100 * estimate.half_width:.1f}"


def planted(workers, size):
    roster, options = planted_roster(), {"player": "search:1", "workers": workers}
    result = tfg.balance(roster, check=None, **QUIET, **options)
    first = result.figures[0]
    found = (first.name, first.verdict) == (TITAN.name, "strong")
    report(f"First in {result.games:,} games", f"{first.name}, {first.verdict}", "Titan", found)
    for figure in (TITAN, DUD):
        value = result[figure.name]
        direct = swapped_in(figure, roster, games=size(10_000), seed=1, **options)
        report(f"{figure.name}: by regression", _points(value))
        alone = tfg.balance(roster, only=figure, check=None, **QUIET, **options)[figure.name]
        report(f"{figure.name}: alone", _points(alone), "alike", agree(alone, direct))
        report(f"{figure.name}: by direct swap", _points(direct), "alike", agree(value, direct))


def null_runs(workers, size):
    runs = size(200)
    alarms = false_alarms(runs, 48, games=2_000, player="greedy", workers=workers)
    most = int(binom.ppf(0.985, runs, 0.05))
    report(
        "Runs that flag an identical figure",
        f"{alarms} of {runs}",
        f"at most {most}",
        alarms <= most,
    )


def _coverage_line(what, share):
    report(what, f"{share:.1%}", "93% to 97%", 0.93 <= share <= 0.97)


def coverage(workers, size):
    options, line = {"player": "greedy", "workers": workers}, _coverage_line
    line(
        "Coverage: compare, 400 games",
        compare_coverage(size(1_000), size(200_000), games=400, **options),
    )
    line(
        "Coverage: compare, margin 0.04",
        compare_coverage(size(1_000), size(200_000), margin=0.04, **options),
    )
    roster, options = planted_roster(6), options | {"rules": SMALL_RULES}
    truth = direct_values(roster, size(100_000), **options)
    _coverage_of("aimed, to ±5", *value_coverage(size(1_000), truth, roster, band=0.1, **options))


def adjusted(workers, size):
    """Under search, where taking the luck out does most. Teams of three keep it short."""
    roster, options = planted_roster(22), {"player": "search:1", "rules": SMALL_RULES}
    options |= {"workers": workers}
    long = tfg.balance(roster, games=size(240_000), seed=10**6, check=None, **QUIET, **options)
    truth = {value.name: value.value for value in long.figures}
    _coverage_of(
        "aimed, to ±4", *value_coverage(size(160), truth, roster, band=0.08, **options), many=False
    )
    for name in list(truth)[4::6]:
        alone = tfg.balance(roster, only=name, margin=0.01, check=None, **QUIET, **options)[name]
        found = f"{_points(alone)} and {_points(long[name])}"
        report(f"{name}: alone, and by regression", found, "alike", agree(alone, long[name]))


def _coverage_of(how, shares, errors, together, many=True):
    _coverage_line(f"Coverage: values, {how}", shares.mean())
    report("  by figure", f"{shares.min():.1%} to {shares.max():.1%}")
    report(
        "  mean error of a figure, in points",
        f"{100 * errors.min():+.2f} to {100 * errors.max():+.2f}",
    )
    if many:
        report(
            "  all corrected intervals at once", f"{together:.1%}", "at least 95%", together >= 0.95
        )


def levels(workers, size):
    options = {"check": "search:3", "check_games": size(30_000), "workers": workers}
    check = tfg.balance(tfg.load_roster(), player="search:2", **options).check
    rank = check.rank_correlation.value
    report("Rank correlation of levels 2 and 3", f"{rank:.3f}", "at least 0.85", rank >= 0.85)
    report("  the most that sampling would allow", f"{check.noise_ceiling:.3f}")
    report("  typical shift of a value, in points", _points(check.typical_shift))
    report("  shift of the starter's score, in points", _points(check.starter_shift))


def main():
    known = {"planted": planted, "false-alarms": null_runs, "coverage": coverage}
    known |= {"adjusted": adjusted, "levels": levels}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="|".join(known))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--scale", type=float, default=1, help="of the repeats and long runs")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"There is no experiment {unknown[0]}.")
    warnings.filterwarnings("ignore", "The .* player is too weak")
    for name in arguments.names or known:
        known[name](arguments.workers, lambda count: 2 * round(count * arguments.scale / 2))


if __name__ == "__main__":
    run_benchmark(main)
