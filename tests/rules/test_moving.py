import pytest

from tests.scenario import BOTTOM, TOP, Scenario, at
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Act


def test_figure_moves_up_to_its_mp_and_must_end_on_another_spot():
    assert Scenario(a=at(8, mp=2)).moves("a") == {6, 7, 9, 10}
    assert Scenario(a=at(8, mp=3)).moves("a") == {5, 22, 6, 7, 9, 10, 11, 24}


def test_figure_never_moves_through_or_onto_a_figure_of_either_side():
    assert Scenario(a=at(8, mp=3), b=at(6), x=at(9)).moves("a") == {7}


def test_entering_costs_1_mp_at_either_own_entry_point():
    game = Scenario(a=at("bench", mp=1), b=at("bench", mp=2), x=at("bench", mp=1))
    assert game.moves("a") == {0, 6}
    assert game.moves("b") == {0, 1, 19, 20, 6, 5, 7, 22}
    assert game.idle().moves("x") == {10, 16}


@pytest.mark.parametrize("blocker", ["b", "x"])
def test_occupied_entry_point_is_barred(blocker):
    assert Scenario(a=at("bench"), **{blocker: at(0)}).moves("a") == {6, 5, 7, 22}


def test_no_figure_moves_to_the_bench_by_mp():
    assert Scenario(a=at(0, mp=1)).moves("a") == {1, 19, 20}


def test_figure_in_the_center_does_not_move():
    assert Scenario(a=at("center")).moves("a") == set()


def test_move_may_be_followed_by_an_attack_with_that_figure_only():
    game = Scenario(a=at(7), b=at(2), x=at(9), y=at(1)).move("a", 8)
    assert (game.attacks("a"), game.attacks("b"), game.moves("a")) == ({"x"}, set(), set())


def test_attack_after_a_move_is_optional():
    assert Scenario(a=at(7), x=at(9)).move("a", 8).stop().starting == (4, BOTTOM)


def test_move_with_nobody_to_attack_ends_the_turn():
    assert Scenario(a=at(7)).move("a", 8).starting == (4, BOTTOM)


def test_figure_attacks_adjacent_enemies_only_and_need_not_move():
    game = Scenario(a=at(21), b=at(20), x=at(2), y=at(23), z=at("bench"))
    assert game.attacks("a") == {"x"}


def test_benched_figure_does_not_attack():
    assert Scenario(a=at("bench"), x=at(0), y=at(1)).attacks("a") == set()


def test_there_is_no_passing():
    with pytest.raises(InputError):
        Scenario(a=at(8)).do(Act.STOP)


def test_no_move_follows_an_attack():
    assert Scenario(a=at(8), x=at(9)).attack("a", "x", 0, 0).starting == (4, BOTTOM)


@pytest.mark.parametrize(("no_return", "spots"), [(False, {6, 7, 9, 10}), (True, {6, 9, 10})])
def test_no_return_bars_ending_on_the_spot_just_left_but_not_passing_it(no_return, spots):
    assert Scenario(a=at(7), no_return=no_return).move("a", 8).idle().moves("a") == spots


def test_no_return_binds_only_that_figure_and_only_for_one_turn():
    game = Scenario(a=at(7), b=at(6), no_return=True).move("a", 8).idle()
    assert 7 in game.moves("b")
    assert game.idle(2).starting == (7, TOP)
    assert 7 in game.moves("a")


def test_no_return_ignores_a_spot_left_by_an_effect():
    game = Scenario(a=at(8, "purple: retreat 1"), x=at(9), no_return=True).attack("a", "x", 0, 0)
    assert game.idle().where("a") == 7
    assert 8 in game.moves("a")
