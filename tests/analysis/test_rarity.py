from dataclasses import replace

import numpy as np
import pytest

from tests.analysis import made_up
from tfg_sim.analysis.rarity import RarityLadder
from tfg_sim.analysis.values import Value, Values
from tfg_sim.game.rarity import rarity_ranks

RARITIES = ["EX", "ex", "C", "C", "R", "R"]


def ladder(worths, reach=0.005, rarities=RARITIES):
    figures = [replace(f, rarity=r) for f, r in zip(made_up.figures(6), rarities, strict=True)]
    values = tuple(
        Value(x, (x - reach, x + reach), 100, f.name, (x - reach, x + reach), "fair", reach / 2)
        for f, x in zip(figures, worths, strict=True)
    )
    return RarityLadder.of(figures, Values(values, (), 600, 0.03, None, ()), rarity_ranks(figures))


def test_a_rung_is_the_mean_of_its_figures_and_the_commonest_comes_first():
    found = ladder([0.06, 0.08, -0.03, -0.01, 0.0, 0.02])
    assert [rung.rarity for rung in found.rungs] == ["C", "R", "EX"]
    assert [rung.value.value for rung in found.rungs] == pytest.approx([-0.02, 0.01, 0.07])
    assert [rung.step.value for rung in found.rungs[1:]] == pytest.approx([0.03, 0.06])
    assert found.slope.value == pytest.approx(0.045)


@pytest.mark.parametrize(
    ("ex", "rare", "reach", "answer"),
    [
        (0.06, 0.03, 0.005, "yes"),
        (0.06, -0.02, 0.005, "on the whole"),
        (0.06, 0.03, 0.2, "unclear"),
        (0.0, 0.0, 0.005, "no"),
        (-0.06, 0.03, 0.005, "no"),
    ],
)
def test_whether_rarer_is_stronger_rests_on_the_intervals(ex, rare, reach, answer):
    assert ladder([ex, ex, 0, 0, rare, rare], reach).rarer_is_stronger == answer


def test_the_slopes_interval_holds_the_truth_nineteen_times_in_twenty():
    noise = np.random.default_rng(0).normal(0, 0.01, (400, 6))
    assert 0.92 < np.mean([ladder(row, 0.0196).slope.covers(0) for row in noise]) < 0.98


def test_a_ladder_needs_two_rarities_that_were_valued():
    assert ladder([0] * 6, rarities=["C"] * 3 + [""] * 3) is None
    assert ladder([np.nan] * 4 + [0, 0]) is None
