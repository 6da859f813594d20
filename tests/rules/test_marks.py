"""Named markers, and steps that last or wait for some turns."""

import pytest

from tests.scenario import Scenario, at, fight
from tfg_sim.game.markers import labels


def test_delayed_step_happens_as_the_last_of_its_turns_ends():
    game = fight("purple: ko foe after 3 turns")
    assert labels(game["x"]) == ["ko after turn 6"]
    assert game.idle(2).fallen == ""
    assert game.idle().fallen == "x"


def test_delayed_step_is_lost_when_its_figure_leaves_the_field():
    game = fight("purple: ko foe after 1 turn then bench foe")
    assert game.idle(2).where("x") == "bench"


def test_delayed_step_is_not_put_off_by_its_like():
    game = fight("purple: ko foe after 2 turns").attack("x", "a", 0, 0)
    assert game.idle().fallen == "x"


def test_slow_for_a_turn_ends_with_the_next_turn():
    game = fight("purple: slow foe for 1 turn")
    assert game.moves("x") == {10}
    assert game.idle(2).moves("x") == {10, 11, 24}


def test_condition_for_some_turns_ends_then_but_a_later_one_stays():
    assert fight("purple: inflict foe burned for 1 turn").idle().conditions == {}
    game = fight("purple: inflict foe burned for 1 turn then inflict foe poisoned")
    assert game.idle().conditions == {"x": "poisoned"}


def test_marker_changes_its_holder_and_replaces_its_namesake():
    game = fight("blue: mark foe Hex (damage -30) then mark foe Hex (damage -10)", "white 50")
    assert game.attack("x", "a", 0, 0).damage[0] == 40


def test_factors_stop_at_their_limit():
    marks = " then ".join(f"mark foe {name} (damage x9, damage x9, damage x9)" for name in "ABCD")
    game = fight(f"blue: {marks}", "white 50: damage x9")
    assert game.attack("x", "a", 0, 0).damage[0] == 50 * 9**8


def test_fifth_mark_pushes_out_the_oldest():
    game = fight("purple: " + " then ".join(f"mark foe {name}" for name in "ABCDE"))
    assert labels(game["x"]) == list("BCDE")


@pytest.mark.parametrize(("name", "left"), [("A", ["B"]), ("", [])])
def test_unmark_takes_one_marker_or_all(name, left):
    assert labels(fight(f"purple: mark foe A then mark foe B then unmark foe {name}")["x"]) == left


def test_group_can_ask_for_a_marker():
    a = at(8, "purple: mark foe Hex", power="after battle: ko [marked hex]")
    assert fight(a, y=at(1)).fallen == "x"


def test_figure_with_a_one_life_marker_leaves_the_game_when_knocked_out():
    assert fight("purple: mark foe Curse (one-life) then ko foe").where("x") == "removed"


def test_marker_can_shift_the_wheel():
    game = fight(at(8, "blue: mark self (shift 1)", "white 50"))
    assert game.attack("x", "a", 0, 0).fallen == "x"


def test_disable_makes_a_miss_of_the_attack_that_the_foe_spun():
    game = fight("purple: disable foe", at(9, "Jab white 50", "Kick white 10"))
    assert game["x"].disabled == "Jab"
    assert game.attack("x", "a", 0, 0).damage[0] == 0


def test_position_with_marks_goes_on_as_the_match_would(match_type):
    game = fight("purple: ko foe after 1 turn then disable foe", "Jab white 50")
    twin = Scenario.__new__(Scenario)
    twin.names = game.names
    twin.match = match_type.from_position(game.match.position, game.match.rules)
    assert twin.idle().match.position == game.idle().match.position
    assert twin.fallen == "x"
