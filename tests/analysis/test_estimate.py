import json

import numpy as np
import pytest
from scipy import stats

from tfg_sim.analysis.estimate import Difference, Mean
from tfg_sim.analysis.intervals import interval as interval_of
from tfg_sim.analysis.pairings import Pairings
from tfg_sim.analysis.ratings import ELO, RoundRobin


def estimate(values, mean=None, **how):
    mean = mean or Mean()
    mean.add(values)
    return mean.estimate(**how)


def test_an_interval_is_students_over_pairs():
    values = np.random.default_rng(0).integers(-2, 3, 200) / 2
    found = estimate(values, Difference())
    assert found.interval == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert found.games == 800


@pytest.mark.parametrize(
    ("score", "interval"), [(1, (0.97, 1)), (0, (0, 0.03)), (0.5, (0.47, 0.53))]
)
def test_when_all_pairs_agree_the_half_width_is_three_over_pairs(score, interval):
    assert estimate([score] * 100).interval == pytest.approx(interval)


def test_the_same_input_on_both_sides_is_exact_only_if_the_pairs_do_agree():
    assert estimate([0.0] * 100, Difference(), same_input=True).interval == (0, 0)
    assert estimate([0.0] * 99 + [0.5], Difference(), same_input=True).half_width >= 0.03


@pytest.mark.parametrize(("truth", "pairs"), [(0.5, 100), (0.8, 100), (0.97, 200), (0.005, 1000)])
def test_intervals_cover_the_truth_95_times_in_100(truth, pairs):
    scores = np.random.default_rng(1).binomial(2, truth, (2000, pairs)) / 2
    assert 0.935 <= np.mean([estimate(run).covers(truth) for run in scores]) <= 0.975


def test_how_pairs_are_grouped_into_blocks_changes_nothing():
    values, mean = np.random.default_rng(2).integers(0, 5, 1000) / 4, Mean()
    for block in np.array_split(values, 7):
        mean.add(block)
    assert mean.estimate() == estimate(values)
    assert mean.complement().estimate() == estimate(1 - values)


def test_numbers_outside_the_limits_give_an_estimate_within_them():
    assert estimate([-0.7, 1.9] * 200).covers(0.6)
    beyond = estimate([1.1, 1.3] * 200)
    assert beyond.interval[0] < beyond.value == beyond.interval[1] == 1


def test_a_correction_widens_the_floor_too():
    assert interval_of(0, 0, 100, alpha=0.05**2) == pytest.approx((-0.06, 0.06))


@pytest.mark.parametrize(("effect", "clear"), [(0.08, False), (0.2, True)])
def test_partners_that_always_agree_are_clear_only_beyond_the_corrected_floor(effect, clear):
    pairings = Pairings(list("abcd"), team_size=2)
    pairings.add(np.tile([0, 1, 2, 3], (100, 1)), np.full(100, effect))
    (partner,) = pairings.partners(0)
    assert partner.effect.interval[0] > 0
    assert partner.clear == clear


def test_too_few_pairs_claim_nothing():
    assert estimate([1.0]).interval == (0, 1)
    assert json.dumps(Mean().estimate().to_json()) == (
        '{"value": null, "interval": [0.0, 1.0], "games": 0}'
    )


def round_robin(ratings, pairs, chance):
    robin = RoundRobin(len(ratings))
    luck = chance.random((2, pairs))  # shared by all pairings, as the teams are
    odds = [1 / (1 + np.exp((ratings[j] - ratings[i]) / ELO)) for i, j in robin.pairings]
    robin.add([(luck < share).mean(axis=0) for share in odds])
    return robin


def test_rating_intervals_cover_the_true_ratings_though_pairings_share_their_luck():
    truth, chance = [0, 150, 400], np.random.default_rng(3)
    runs = [round_robin(truth, 300, chance).ratings(0) for _ in range(400)]
    assert runs[0][0].interval == (0, 0)
    for player in (1, 2):
        assert 0.92 <= np.mean([run[player].covers(truth[player]) for run in runs]) <= 0.99


def test_a_player_that_never_scores_has_no_lower_bound():
    weakest, _, best = round_robin([-9000, 0, 100], 200, np.random.default_rng(4)).ratings(1)
    assert weakest.interval[0] == -np.inf
    assert weakest.value < weakest.interval[1] < -400
    assert best.half_width < 50  # the others are rated as well as ever


def test_with_two_players_the_rating_interval_is_the_scores_own():
    robin = RoundRobin(2)
    robin.add([np.array([1.0] * 85 + [0.5] * 15)])
    low, high = (1 / (1 + 10 ** (-end / 400)) for end in robin.ratings(1)[0].interval)
    assert (low, high) == pytest.approx(robin.scores[0].estimate().interval, abs=0.003)


def adjusted(values):
    mean = Mean()
    mean.add(values, adjusted=True)
    return mean.estimate()


def test_adjusted_scores_that_all_agree_still_have_an_interval():
    assert adjusted([0.9] * 100).interval == pytest.approx((0.87, 0.93))


def test_the_floor_grows_with_the_farthest_adjusted_score():
    assert adjusted([0.5] * 98 + [-1, 2]).half_width == pytest.approx(1.5 * 0.03)


@pytest.mark.parametrize("truth", [0.5, 0.99, 1.0])
def test_adjusted_scores_near_a_sure_win_keep_a_tight_and_honest_interval(truth):
    runs = [adjusted(run) for run in np.random.default_rng(3).normal(truth, 0.2, (1000, 200))]
    assert 0.935 <= np.mean([run.covers(truth) for run in runs]) <= 0.99
    assert all(run.half_width < 0.035 and run.interval[1] <= 1 for run in runs)
