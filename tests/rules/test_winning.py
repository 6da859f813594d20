import pytest

from tests.scenario import BOTTOM, TOP, Scenario, at, fight
from tfg_sim.game.position import Outcome
from tfg_sim.game.terms import Ending


def test_landing_on_the_opponents_goal_wins():
    assert Scenario(a=at(12)).move("a", 13).match.outcome == Outcome(TOP, Ending.GOAL, 3)
    game = Scenario(x=at(2), turn=4, seat=BOTTOM).move("x", 3)
    assert game.match.outcome == Outcome(BOTTOM, Ending.GOAL, 4)


def test_goal_is_checked_before_any_attack():
    assert Scenario(a=at(12), x=at(14)).move("a", 13).match.outcome.winner == TOP


def test_passing_over_the_goal_does_not_win():
    assert Scenario(a=at(12)).move("a", 14).starting == (4, BOTTOM)


def test_figure_may_stand_on_its_own_goal():
    assert Scenario(a=at(2)).move("a", 3).starting == (4, BOTTOM)


def test_figure_surrounded_on_the_goal_is_knocked_out_and_play_goes_on():
    game = Scenario(a=at(11, power="pass-through"), x=at(12), y=at(14)).move("a", 13)
    assert (game.fallen, game.starting) == ("a", (4, BOTTOM))


@pytest.mark.parametrize(
    ("a", "x", "winner"),
    [
        (at(11, "purple: jump 1"), at(12), TOP),
        (at(12, "purple: swap"), at(13), TOP),
        (at(5, "purple: push foe 1"), at(4), BOTTOM),
    ],
    ids=["jump", "swap", "push"],
)
def test_landing_on_the_goal_by_an_effect_wins(a, x, winner):
    assert fight(a, x, b=at(25)).match.outcome == Outcome(winner, Ending.GOAL, 3)


def test_goal_left_again_within_an_effect_does_not_win():
    assert fight(at(12, "purple: swap then swap"), at(13)).starting == (4, BOTTOM)


@pytest.mark.parametrize("seat", [TOP, BOTTOM])
def test_player_on_turn_wins_if_both_land_at_once(seat):
    # From 21 and from 20 alike, b on 12 and y on 2 can be pushed only onto the goals.
    wheel = ("purple: push [type Runner] 1", "miss")
    runners = {"b": at(12, types=("Runner",)), "y": at(2, types=("Runner",))}
    game = Scenario(a=at(21, *wheel), x=at(20, *wheel), c=at(1), d=at(11), seat=seat, **runners)
    game.attack(*("ax" if seat == TOP else "xa"), 0, 1)
    assert game.match.outcome == Outcome(seat, Ending.GOAL, 3)


def test_side_that_can_neither_move_attack_nor_play_a_card_loses_as_its_turn_starts():
    game = Scenario(a=at(10), b=at(17), x=at("bench"), bare=True).move("b", 16)
    assert game.match.outcome == Outcome(TOP, Ending.NO_MOVE, 3)


def test_playable_card_or_attack_keeps_a_side_in_the_game():
    assert Scenario(a=at(8, mp=0), x=at(1), hand=["X Attack"], bare=True).starting == (3, TOP)
    assert Scenario(a=at(8, mp=0), x=at(9), bare=True).starting == (3, TOP)


def test_card_without_a_target_does_not_keep_a_side_in_the_game():
    game = Scenario(a=at(8, mp=0), x=at(1), hand=["Full Heal"], bare=True)
    assert game.match.outcome == Outcome(BOTTOM, Ending.NO_MOVE, 2)


@pytest.mark.parametrize(("options", "limit"), [({}, 300), ({"turn_limit": 10}, 10)])
def test_turn_limit_counts_both_players_turns_and_leaves_the_game_unfinished(options, limit):
    game = Scenario(turn=limit - 1, **options).idle()
    assert game.starting == (limit, BOTTOM)
    assert game.idle().match.outcome == Outcome(None, Ending.TURN_LIMIT, limit)


def test_goal_on_the_last_turn_wins():
    assert Scenario(a=at(12), turn_limit=3).move("a", 13).match.outcome.ending == Ending.GOAL


def test_turn_limit_is_judged_before_the_lack_of_a_move():
    game = Scenario(a=at(10), b=at(17), x=at("bench"), bare=True, turn_limit=3).move("b", 16)
    assert game.match.outcome == Outcome(None, Ending.TURN_LIMIT, 3)
