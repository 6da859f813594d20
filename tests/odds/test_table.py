import random

import numpy as np
import pytest

from tests.generators import random_figures
from tests.odds.wheels import figure
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.odds import table
from tfg_sim.odds.table import knock_out_table
from tfg_sim.studies.duel.duel import duel


def assert_agrees_with_duel(attackers, defenders, rules=DEFAULT_RULES):
    exact = [[duel(a, b, rules=rules).knocked_out for b in defenders] for a in attackers]
    found = knock_out_table(attackers, defenders, rules).transpose(1, 2, 0)
    np.testing.assert_allclose(found, np.array(exact, float), rtol=0, atol=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_table_agrees_with_duel_over_the_whole_language(seed):
    figures = random_figures(random.Random(seed), 30)
    rules = Rules(harmless_white_wins=seed % 2 == 0, white_effects_on_tie=seed < 2)
    assert_agrees_with_duel(figures[:12], figures[18:], rules)
    square = figures[12:18]
    assert_agrees_with_duel(square, square, rules)


def test_table_agrees_with_duel_on_the_starter_roster(roster):
    assert_agrees_with_duel(roster.figures[::3], roster.figures[1::3])


def test_table_agrees_with_duel_when_repeats_meet_respins():
    figures = [
        figure(
            f"Spin white 40 {damage}: repeat; endure 60",
            "Hex purple 20 1",
            "M miss 36",
            power=power,
        )
        for damage, power in (
            (50, "respin foe"),
            (30, "respin foe on damage 90; neighbouring foes -70"),
            (20, "respin foe on purple; damage x2"),
            (70, "gold"),
        )
    ]
    assert_agrees_with_duel(figures, figures)


def test_table_tells_foes_apart_by_all_that_a_figure_asks_of_them():
    asking = [
        figure("A blue 96: ko [type Fire]"),
        figure("A blue 96: if foe is [knows Ember]: ko foe"),
        figure("A blue 96: ko foe on miss"),
        figure("A blue 96: bench foe", power="after battle: ko foe"),
        figure("A blue 96: inflict foe burned", power="after battle: ko [burned]"),
        figure("A blue 96: inflict foe burned"),
        figure("A white 96 40", power="damage +20 per [type Fire]"),
        figure("A white 96 40", power="[enemy, type Fire] damage -20"),
    ]
    foes = [
        figure("Ember white 48 50", "M miss 48", types=("Fire",)),
        figure("Jab white 72 50", "M miss 24", power="immune push"),
        figure("Jab white 72 50", "M miss 24", power="immune burned"),
        figure("Jab white 72 50", "M miss 24", power="after battle: if afflicted: ko foe"),
    ]
    assert_agrees_with_duel(asking, foes)
    assert_agrees_with_duel(foes, asking)
    assert_agrees_with_duel(asking, foes[::-1])  # from the stances kept by now


def test_repeat_too_long_for_arrays_is_still_exact():
    shifted = figure("M miss 95", "Spin white 1 10: repeat", power="shift 1")
    assert_agrees_with_duel([shifted], [shifted, figure("Slam white 96 900")])


@pytest.mark.parametrize("limit", ["_MAX_BATTLES", "_MAX_SIDE", "_BATCH_CELLS"])
def test_table_is_the_same_in_tiles(monkeypatch, limit):
    figures = random_figures(random.Random(9), 9)
    whole = knock_out_table(figures, figures[:7])
    monkeypatch.setattr(table, limit, 10)
    np.testing.assert_allclose(knock_out_table(figures, figures[:7]), whole, rtol=0, atol=1e-14)
