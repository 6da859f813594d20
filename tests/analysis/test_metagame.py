import math

import numpy as np
import pytest

from tfg_sim.analysis import metagame
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.metagame import Standings, nash_mixture

ROCK_PAPER_SCISSORS = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
WITH_A_WELL = np.array([[0, -1, 1, -1], [1, 0, -1, 1], [-1, 1, 0, -1], [1, -1, 1, 0]])
WITH_A_LOSER = np.array([[0, -1, 1, 2], [1, 0, -1, 2], [-1, 1, 0, 2], [-2, -2, -2, 0]])


@pytest.fixture(autouse=True)
def _few_resamples(monkeypatch):
    monkeypatch.setattr(metagame, "RESAMPLES", 40)


def standings(edges, reach, names="ABCD"):
    cells = [[Estimate(x, (x - reach, x + reach), 100) for x in row] for row in 0.5 + edges]
    return Standings(list(names[: len(edges)]), cells)


def shares(edges, reach, names="ABC"):
    return standings(edges, reach, names).mixtures().of_teams(names)


@pytest.mark.parametrize(
    ("payoffs", "expected"),
    [
        (ROCK_PAPER_SCISSORS, [1 / 3] * 3),
        (WITH_A_WELL, [0, 1 / 3, 1 / 3, 1 / 3]),
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], [1 / 4, 1 / 2, 1 / 4]),  # rock wins double
        ([[1, -1], [-1, 1]], [1 / 2, 1 / 2]),  # matching pennies
        ([[-2, 3], [3, -4]], [7 / 12, 5 / 12]),  # odd or even
        ([[4, 1, -3], [3, 2, 5], [0, 1, 6]], [0, 1, 0]),  # a saddle point
    ],
)
def test_nash_mixture_solves_textbook_games(payoffs, expected):
    assert nash_mixture(np.array(payoffs, float)) == pytest.approx(expected)


def test_no_team_beats_the_nash_mixture():
    noise = np.random.default_rng(0).normal(size=(30, 30))
    assert (nash_mixture(noise - noise.T) @ (noise - noise.T)).min() > -1e-9


def test_the_mixtures_interval_grows_with_the_cells():
    tight, loose = (shares(0.1 * ROCK_PAPER_SCISSORS, reach) for reach in (0.01, 0.2))
    assert all(s.weight.covers(1 / 3) and s.weight.half_width < 0.05 for s in tight)
    assert all(s.weight.half_width > 0.3 and s.played < 1 for s in loose)


def test_a_cycle_counts_only_beyond_sampling_error():
    (cycle,), count, unclear = standings(0.1 * WITH_A_LOSER, 0.02).cycles()
    assert (cycle.teams, count, unclear) == (("A", "C", "B"), 1, 0)
    assert [score.value for score in cycle.scores] == [0.6] * 3
    assert standings(0.1 * WITH_A_LOSER, 0.09).cycles() == ((), 0, 1)


def test_dominance_counts_only_beyond_sampling_error():
    (found,), unclear = standings(0.1 * WITH_A_LOSER, 0.02).dominated()
    assert (found.team, found.least_gap, unclear) == ("D", pytest.approx(0.1), 0)
    assert standings(0.1 * WITH_A_LOSER, 0.09).dominated() == ((), 1)


def test_the_order_of_the_list_does_not_choose_among_equilibria():
    forward, backward = (shares(np.zeros((3, 3)), 0.1, n) for n in ("ABC", "CBA"))
    assert forward == backward[::-1]


def test_an_unplayed_cell_leaves_the_mixture_unknown():
    itself, unplayed = Estimate(0.5, (0.5, 0.5), 0), Estimate(math.nan, (0, 1), 0)
    unknown = Standings(["A", "B"], [[itself, unplayed], [unplayed, itself]])
    assert all(math.isnan(share.weight.value) for share in unknown.mixtures().of_teams("AB"))
    assert (unknown.dominated(), unknown.cycles()) == (((), 0), ((), 0, 0))
