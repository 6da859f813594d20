import pytest

from tests.scenario import BOTTOM, Scenario, at, fight


def test_figure_with_enemies_on_every_neighbouring_spot_is_knocked_out_after_a_move():
    assert Scenario(a=at(6), b=at(9), x=at(8)).move("a", 7).fallen == "x"


def test_free_spot_or_an_ally_beside_it_keeps_a_figure_from_being_surrounded():
    assert Scenario(a=at(1), b=at(20), x=at(21)).move("a", 2).stop().fallen == ""
    assert Scenario(a=at(1), b=at(20), x=at(21), y=at(22)).move("a", 2).stop().fallen == ""
    assert Scenario(a=at(1), b=at(20), x=at(21), c=at(22)).move("a", 2).fallen == "x"


def test_surrounding_is_checked_after_a_battle():
    assert fight("purple: swap", b=at(7)).places == {"a": 9, "b": 7, "x": "center"}


def test_surrounding_is_checked_after_a_card():
    game = Scenario(a=at("bench"), b=at(9), x=at(8), hand=["Long Throw"])
    assert game.play("Long Throw", "a", spot=7).fallen == "x"


def test_both_sides_are_judged_at_the_same_moment():
    game = Scenario(a=at(5, mp=3, power="pass-through"), b=at(6), x=at(7), y=at(9))
    assert game.move("a", 8).fallen == "ax"


def test_figure_with_wait_helps_to_surround():
    assert Scenario(a=at(6), b=at(9, waits_now=True), x=at(8)).move("a", 7).fallen == "x"


def test_surrounding_comes_before_the_attack():
    game = Scenario(a=at(7), b=at(23), c=at(21), x=at(22), y=at(5)).move("a", 6)
    assert game.attacks("a") == {"y"}


def test_figure_may_move_to_where_it_is_surrounded_and_falls_without_attacking():
    game = Scenario(a=at(6, power="pass-through"), x=at(7), y=at(9)).move("a", 8)
    assert (game.fallen, game.starting) == ("a", (4, BOTTOM))


@pytest.mark.parametrize(("left", "right"), ["xy", "yx"])
def test_figures_that_fall_together_enter_the_center_in_order_of_name(left, right):
    foes = {left: at(7), right: at(9)}
    game = Scenario(
        a=at(5, mp=3, power="pass-through"), b=at(6, power="passable"), c=at(10), **foes
    )
    assert game.move("a", 8).fallen == "axy"


def test_those_fallen_in_a_battle_enter_the_center_before_the_surrounded():
    game = Scenario(a=at(6, "white 50: advance"), b=at(9), y=at(7), x=at(8))
    assert game.attack("a", "y", 0, 0).fallen == "yx"


def test_no_surround_figure_is_never_surrounded_and_does_not_help():
    assert Scenario(a=at(6), b=at(9), x=at(8, power="no-surround")).move("a", 7).fallen == ""
    assert Scenario(a=at(6), b=at(9, power="no-surround"), x=at(8)).move("a", 7).fallen == ""
