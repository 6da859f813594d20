import pytest

from tests.scenario import Scenario, at, fight
from tfg_sim.game.terms import Condition


def turns_able(game, name, last=10):
    """The turns, up to the last, on which the figure could move while both sides idle."""
    able = []
    while (turn := game.starting[0]) <= last:
        able += [turn] if game.moves(name) else []
        game.idle()
    return able


def test_knocked_out_figure_goes_to_its_owners_center():
    game = fight("white 50", y=at("center"), b=at("center"))
    assert game.fallen == "byx"


def test_full_center_sends_the_figure_longest_there_to_the_bench():
    game = fight("white 50", z=at("center"), y=at("center"))
    assert (game.fallen, game.where("z")) == ("yx", "bench")


@pytest.mark.parametrize(("size", "fallen"), [(1, "x"), (2, "yx")])
def test_center_size_sets_how_many_it_holds(size, fallen):
    assert fight("white 50", y=at("center"), center_size=size).fallen == fallen


def test_center_size_0_sends_a_fallen_figure_straight_to_the_bench():
    assert turns_able(fight("white 50", center_size=0), "x") == [6, 8, 10]


def test_figure_benched_on_its_owners_turn_can_leave_on_the_owners_next_turn():
    game = fight("miss", "white 50", b=at("center"), c=at("center"))
    assert turns_able(game, "b") == [5, 7, 9]


@pytest.mark.parametrize("wait", ["owner-turn", "next-turn"])
def test_figure_benched_on_the_opponents_turn_sits_out_its_owners_next_turn(wait):
    game = fight("white 50", y=at("center"), z=at("center"), wait=wait)
    assert turns_able(game, "y") == [6, 8, 10]


def test_no_power_lifts_the_bench_timing():
    game = fight("white 50", y=at("center", power="immune wait"), z=at("center"))
    assert turns_able(game, "y") == [6, 8, 10]


def test_wait_covers_the_owners_next_turn():
    assert turns_able(fight("purple: wait foe"), "x") == [6, 8, 10]
    assert turns_able(fight("purple: wait self"), "a") == [7, 9]


def test_wait_next_turn_covers_only_the_very_next_turn():
    assert turns_able(fight("purple: wait foe", wait="next-turn"), "x") == [6, 8, 10]
    assert turns_able(fight("purple: wait self", wait="next-turn"), "a") == [5, 7, 9]


def test_waiting_figure_neither_attacks_nor_wakes_an_ally():
    game = Scenario(a=at(8, waits_now=True), b=at(7, condition="asleep"), x=at(9))
    assert (game.attacks("a"), game.wakes("a")) == (set(), set())


def test_waiting_figure_still_defends():
    assert fight("miss", at(9, "white 50", waits_until=9)).fallen == "a"


@pytest.mark.parametrize(("turns", "able"), [(2, [6, 8, 10]), (3, [8, 10]), (5, [10])])
def test_wait_n_covers_the_n_turns_after_this_one(turns, able):
    assert turns_able(fight(f"purple: wait foe {turns}"), "x") == able


def test_wait_n_runs_on_the_bench_too():
    assert turns_able(fight("purple: bench foe then wait foe 3"), "x") == [8, 10]


def test_waits_overlap_and_never_add():
    game = fight("purple: wait foe 3 then wait foe 2 then wait foe then wait foe")
    assert turns_able(game, "x") == [8, 10]


@pytest.mark.parametrize("step", ["ko", "bench"])
def test_leaving_the_field_clears_condition_wait_slow_and_lasting_cards(step):
    laden = at(10, condition="poisoned", waits_until=9, slow=True, defend=100, charge=5, guard=True)
    y = fight(f"purple: {step} [enemy, poisoned]", y=laden)["y"]
    assert (y.spot, y.condition, y.waits_until, y.slow) == (None, Condition.NONE, 0, False)
    assert (y.defend, y.charge, y.guard) == (None, 0, False)


def test_one_life_figure_leaves_the_game_when_knocked_out_or_surrounded():
    assert fight("white 50", at(9, power="one-life")).where("x") == "removed"
    game = Scenario(a=at(6), b=at(9), x=at(8, power="one-life")).move("a", 7)
    assert game.where("x") == "removed"


def test_revives_center_sends_the_figures_there_to_the_bench_before_it_enters():
    game = fight("white 50", at(9, power="revives-center"), y=at("center"), z=at("center"))
    assert game.places == {"a": 8, "x": "center", "y": "bench", "z": "bench"}
    assert turns_able(game, "z") == [6, 8, 10]


def test_revives_center_does_nothing_if_the_figure_leaves_the_game():
    game = fight("white 50: remove foe", at(9, power="revives-center"), y=at("center"))
    assert game.fallen == "y"
