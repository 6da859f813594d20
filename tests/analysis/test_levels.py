from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr

from tests.analysis import made_up
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.levels import LevelCheck, rank_correlation
from tfg_sim.analysis.values import ValueModel
from tfg_sim.game.rules import Rules
from tfg_sim.runs.columns import cut

RULES = Rules(cards=0)
TWENTY = made_up.figures(20)
WORTH = np.linspace(-0.05, 0.05, 20)
EVEN = Estimate(0.5, (0.4, 0.6), 100)


def checked(second_worth, second_pairs=10_000):
    first = made_up.games(TWENTY, RULES, 10_000, strength=made_up.additive(WORTH))
    second = cut(first, 0, second_pairs)
    lead = second_worth[second.figures].sum(axis=2) @ [1, -1]
    second = replace(second, winner=np.random.default_rng(9).random(len(second)) >= 0.5 + lead)
    main, again, shifts = (ValueModel(TWENTY, RULES, paired=n == 2) for n in range(3))
    main.add(first)
    again.add(second)
    shifts.add(second, second.pair_scores - first.pair_scores[:second_pairs])
    values = main.values(), again.values()
    return LevelCheck("search:1", *values, shifts.values(), EVEN, EVEN, rank_correlation(*values))


def test_a_verdict_that_the_second_player_overturns_rests_on_the_player():
    check = checked(np.where(np.arange(20) == 19, 0, WORTH))
    assert check.rests_on_player == ("F0019",)
    assert "F0019" in check.changed
    assert check.typical_shift.covers(0.05 * 19**0.5 / 20)


def test_players_who_agree_show_only_noise():
    check = checked(WORTH)
    assert check.rests_on_player == ()
    assert check.typical_shift.covers(0)
    assert check.rank_correlation.covers(check.noise_ceiling)
    values = ([value.value for value in side.figures] for side in (check.main, check.values))
    assert check.rank_correlation.value == pytest.approx(spearmanr(*values).statistic)


def test_a_verdict_that_is_unclear_for_want_of_games_has_not_changed():
    check = checked(WORTH, second_pairs=200)
    assert {value.verdict for value in check.values.figures} == {"unclear"}
    assert check.changed == ()
