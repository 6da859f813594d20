"""Experiments with a known answer. The tests run them small, and the benchmarks at full size."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

import tfg_sim as tfg
from tfg_sim.game.figure import Segment, Wheel
from tfg_sim.game.terms import Colour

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


def value_coverage(repeats, truth, roster, **asked):
    """Over runs that stop by themselves: for each figure of `truth`, the share of its intervals
    that hold it and its mean error; and the share of runs whose corrected intervals all hold."""
    runs = [
        [result[name] for name in truth]
        for seed in range(repeats)
        for result in [tfg.balance(roster, check=None, seed=seed, **QUIET, **asked)]
    ]
    covered = np.mean([[v.covers(truth[v.name]) for v in run] for run in runs], axis=0)
    errors = np.array([[v.value - truth[v.name] for v in run] for run in runs])
    reach = np.array([[v.corrected_half_width for v in run] for run in runs])
    return covered, errors.mean(axis=0), (abs(errors) <= reach).all(axis=1).mean()


def direct_values(roster, games, **options):
    """By name, from a plain swap of each figure on a seed that no experiment uses."""
    return {
        figure.name: swapped_in(figure, roster, games=games, seed=10**6 + place, **options).value
        for place, figure in enumerate(roster)
    }


def harder_hitting(figure):
    """With 20 more damage on every attack that does any."""
    segments = (replace(s, damage=s.damage + 20 * s.does_damage) for s in figure.wheel.segments)
    return replace(figure, wheel=replace(figure.wheel, segments=tuple(segments)))
