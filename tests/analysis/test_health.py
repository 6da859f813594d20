from dataclasses import replace

import numpy as np
import pytest

from tests.analysis import made_up
from tfg_sim.analysis.health import HealthShift, HealthTally
from tfg_sim.analysis.rates import Rates
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Ending
from tfg_sim.runs.games import NOBODY

RULES = Rules()


@pytest.fixture
def games():
    """Ten games: the starter wins eight, one of them by leaving no move; two are unfinished."""
    games = made_up.games(made_up.figures(10), RULES, 5)
    games.winner[:] = games.starter
    games.turns[:] = [10, 20, 30, 40, 50, 60, 70, 80, 300, 300]
    games.winner[8:], games.ending[8:], games.ending[0] = NOBODY, Ending.TURN_LIMIT, Ending.NO_MOVE
    games.deficit[[0, 1, 2, 8], 0] = 2, 2, 1, 2
    games.visits[:, 4], games.falls[0, 9] = 3, 5
    return games


def test_health_counts_every_game_and_the_unfinished_apart(games):
    tally = HealthTally(RULES)
    tally.add(games)
    health = tally.health()
    assert (health.starter_score.value, health.mean_turns.value) == (0.9, 96)
    assert (health.median_turns, health.long_turns, sum(health.turn_counts)) == (50, 300, 10)
    shares = {name: share.value for name, share in health.endings.items()}
    assert shares == {"goal": 0.7, "no_move": 0.1, "turn_limit": 0.2}
    assert (health.unfinished_games, health.comebacks.value) == (2, 1 / 3)
    assert (health.visits[4].value, health.falls[9].value, health.falls[4].value) == (3, 0.5, 0)


def test_health_shift_is_after_less_before(games):
    shift = HealthShift(RULES)
    shift.add(games, replace(games, turns=games.turns - 4))
    changes = shift.changes()
    assert changes["mean_turns"].value == -4
    assert changes["starter_score"].value == 0
    assert changes["starter_score"].half_width >= 3 / 5


def test_intervals_of_a_rate_cover_the_truth():
    random, covered = np.random.default_rng(0), 0
    for _ in range(400):
        tries, rates = random.poisson(3, 300), Rates()
        rates.add({"hits": (random.binomial(tries, random.beta(2, 6, 300)), tries)})
        covered += rates.rate("hits").covers(0.25)
    assert 0.92 <= covered / 400 <= 0.98
