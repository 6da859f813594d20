"""Experiments with a known answer. The tests run them small, and the benchmarks at full size."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

import tfg_sim as tfg
from tfg_sim.game.figure import Segment, Wheel
from tfg_sim.game.terms import Colour
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.values import play_values, value_budget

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
            "balance", [tfg.Field(roster)], RunOptions(player=player, seed=seed, **QUIET, **options)
        ) as session:
            values = play_values(session, roster, value_budget(RunOptions(margin=margin))).figures
        for value in values:
            covered[value.name] += value.covers(truth[value.name])
        together += all(abs(v.value - truth[v.name]) <= v.corrected_half_width for v in values)
    return [count / repeats for count in covered.values()], together / repeats


def harder_hitting(figure):
    """With 20 more damage on every attack that does any."""
    segments = (replace(s, damage=s.damage + 20 * s.does_damage) for s in figure.wheel.segments)
    return replace(figure, wheel=replace(figure.wheel, segments=tuple(segments)))
