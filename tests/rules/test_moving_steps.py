"""Unless a test says otherwise, `a` stands on spot 8 and `x` on spot 9."""

import pytest

from tests.scenario import BOTTOM, TOP, at, fight
from tfg_sim.game.rules import Rules


def test_push_goes_as_far_as_it_can_up_to_its_number():
    assert fight("purple: push foe 1").where("x") == 10
    assert fight("purple: push foe 2", y=at(11), z=at(24)).where("x") == 10
    assert fight("purple: push foe 2", y=at(10)).where("x") == 9


def test_pushed_figures_owner_picks_among_the_longest_ways():
    game = fight("purple: push foe 2")
    assert game.offer == (BOTTOM, {11, 24})
    assert game.place(24).where("x") == 24
    assert fight("purple: push foe 3", y=at(12)).offer == (BOTTOM, {23, 25})


def test_each_step_of_a_push_leads_farther_from_the_pusher_on_the_empty_board():
    # 22 and 23 lie 3 and 4 steps from spot 8, so the way by 24 ends at 23.
    assert fight("purple: push foe 4", y=at(11), z=at(25)).where("x") == 23


def test_push_with_a_least_distance_goes_that_far_or_not_at_all():
    assert fight("purple: push foe 2-3", y=at(11), z=at(24)).where("x") == 9


def test_several_figures_are_pushed_in_order_of_spot_number():
    # Going first, the figure on 6 makes room for that on 7; the figure on 9 finds 10 still taken.
    game = fight("purple: push [enemy] 1", y=at(7), z=at(6), b=at(5), c=at(11), d=at(24))
    assert (game.where("z"), game.where("y")) == (22, 6)
    game = fight("purple: push [enemy] 1", y=at(10), b=at(11))
    assert (game.where("x"), game.where("y")) == (9, 24)


def test_bottom_seat_counts_spot_numbers_from_its_own_side():
    # It sees spot 0 as 10 and spot 19 as 9, so the nearer figure goes first and is blocked.
    game = fight(at(19), at(18, "purple: push [enemy] 1"), b=at(0), y=at(1))
    assert (game.where("a"), game.where("b")) == (19, 20)


def test_retreat_steps_away_from_the_foe_and_its_owner_picks_the_distance_and_spot():
    assert fight("purple: retreat 1-3").offer == (TOP, {7, 6, 5, 22})


def test_retreat_goes_its_least_distance_or_not_at_all():
    assert fight("purple: retreat 2", b=at(6)).where("a") == 8


def test_move_goes_exactly_that_far_over_free_spots():
    assert fight("purple: move 3").offer == (TOP, {5, 22})
    assert fight("purple: move 3", b=at(5), c=at(22)).where("a") == 8


def test_move_uses_no_spot_twice_but_need_not_take_the_shortest_way():
    # From 1 by 0, 20 and 21 to 2 is four steps, although 2 is next door.
    game = fight(at(21, "purple: move 4"), at(22), b=at(3), c=at(19), d=at(27))
    assert game.offer == (TOP, {2, 20})


def test_jump_lands_that_many_free_steps_beyond_the_foe():
    assert fight("purple: jump 1").where("a") == 10
    assert fight("purple: jump 1-2").offer == (TOP, {10, 11, 24})


def test_jump_needs_a_free_way_and_never_uses_the_jumpers_own_spot():
    assert fight("purple: jump 1-2", y=at(10)).where("a") == 8


def test_jump_counts_from_where_a_fallen_foe_stood():
    assert fight("white 50: jump 1").where("a") == 10


def test_throw_lands_the_foe_beyond_self_where_the_thrower_picks():
    assert fight("purple: throw 1").places == {"a": 8, "x": 7}
    assert fight("purple: throw 3").offer == (TOP, {5, 22})
    assert fight("purple: throw 1-2", b=at(7)).where("x") == 9


@pytest.mark.parametrize(("step", "spot"), [("retreat 1", 7), ("move 1", 7), ("jump 1", 10)])
def test_effect_moves_may_be_declined_unless_the_option_says_must(step, spot):
    assert fight(f"purple: {step}", effect_moves="must").where("a") == spot
    game = fight(f"purple: {step}", effect_moves=Rules().effect_moves)
    assert game.offer == (TOP, {8, spot})
    assert game.place(8).where("a") == 8


@pytest.mark.parametrize(("step", "spot"), [("push foe 1", 10), ("throw 1", 7)])
def test_effect_moves_may_does_not_let_a_pushed_or_thrown_figure_stay(step, spot):
    assert fight(f"purple: {step}", effect_moves="may").where("x") == spot


@pytest.mark.parametrize(
    ("verb", "spots"), [("retreat", {8, 7}), ("move", {8, 7}), ("jump", {8, 10}), ("throw", {9, 7})]
)
def test_distance_from_0_lets_the_figure_stay(verb, spots):
    assert fight(f"purple: {verb} 0-1").offer == (TOP, spots)


def test_swap_changes_places_with_the_foe():
    assert fight("purple: swap").places == {"a": 9, "x": 8}


def test_swap_one_changes_places_with_a_figure_of_the_group():
    game = fight("purple: swap one [own]", b=at(1))
    assert game.places == {"a": 1, "b": 8, "x": 9}


def test_figure_with_wait_comes_in_by_swap_one_and_keeps_its_wait():
    b = at("bench", species="Abra", waits_until=9)
    game = fight("purple: swap one [own, species Abra, on bench]", b=b)
    assert (game.places, game["b"].waits_until) == ({"a": "bench", "b": 8, "x": 9}, 9)


def test_figure_that_swaps_into_the_center_takes_that_place_and_is_not_knocked_out():
    a = at(8, "purple: swap one [own, species Abra, in center]", power="one-life")
    game = fight(a, b=at("center", species="Abra"), c=at("center"))
    assert (game.fallen, game.where("b")) == ("ac", 8)


@pytest.mark.parametrize("attack", ["white 50: advance", "purple: push foe 1 then advance"])
def test_advance_takes_the_spot_that_the_foe_has_left(attack):
    assert fight(attack).where("a") == 9


def test_advance_does_nothing_while_that_spot_is_taken():
    assert fight("purple: advance").where("a") == 8


def test_wait_and_conditions_do_not_stop_a_move_by_an_effect():
    game = fight("purple: inflict self frozen then wait self 3 then retreat 1")
    assert game.where("a") == 7
