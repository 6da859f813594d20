"""Powers that wait for a moment, chances, and further turns and attacks."""

import pytest

from tests.scenario import BOTTOM, TOP, Scenario, at, fight
from tfg_sim.game.position import Act


def can_use(game):
    return Act.USE in {action.kind for action in game.match.legal_actions()}


def test_when_knocked_out_has_the_foe_of_its_battle():
    x = at(9, power="when knocked out: inflict foe poisoned")
    assert fight("white 50", x).conditions == {"a": "poisoned"}


def test_figure_that_is_surrounded_has_its_say_as_the_turn_ends_and_no_foe():
    x = at(8, power="when knocked out: inflict foe burned then slow neighbours")
    game = Scenario(a=at(7), b=at(10), x=x).move("b", 9)
    assert (game.conditions, game["a"].slow, game.starting) == ({}, True, (4, BOTTOM))


def test_at_turn_start_can_end_the_turn_which_still_counts():
    x = at(9, condition="poisoned", power="at turn start: if afflicted: cure self then end-turn")
    game = Scenario(a=at(1), x=x).idle()
    assert (game.conditions, game.starting) == ({}, (5, TOP))


def test_after_moving_comes_before_the_choice_to_attack():
    a = at(7, power="after moving: inflict neighbouring foes burned")
    game = Scenario(a=a, x=at(9)).move("a", 8)
    assert (game.conditions, game.attacks("a")) == ({"x": "burned"}, {"x"})


def test_before_moving_leaves_only_that_figure_free_to_go_on():
    game = Scenario(a=at(7, power="before moving: swap one [own, within 1]"), b=at(8), x=at(9))
    game.do(Act.USE, "a")
    assert (game.places["a"], game.attacks("a"), game.moves("b")) == (8, {"x"}, set())


def test_instead_of_moving_ends_the_turn_and_needs_somewhere_to_go():
    a = at(8, power="instead of moving: warp goal")
    game = Scenario(a=a, x=at(9)).do(Act.USE, "a")
    assert (game.where("a"), game.starting) == (3, (4, BOTTOM))
    assert not can_use(Scenario(a=a, b=at(3), x=at(9)))


def test_power_from_the_bench_can_strike_and_go_back():
    steps = "approach one [enemy, at own entry] then attack then bench self after 0 turns"
    a = at("bench", "white 50", power=f"instead of moving: if from bench: {steps}")
    assert not can_use(Scenario(a=a, x=at(9)))
    game = Scenario(a=a, x=at(6)).do(Act.USE, "a").place(7).attack("a", "x", 0, 0)
    assert game.places == {"a": "bench", "x": "center"}


def test_once_a_game_is_spent_for_good():
    game = Scenario(a=at(8, power="instead of moving: if once a game: guard self"), x=at(1))
    assert not can_use(game.do(Act.USE, "a").idle())


@pytest.mark.parametrize(("came", "given"), [(Act.CHANCE_HIT, True), (Act.CHANCE_MISS, False)])
def test_chance_is_rolled_once_for_its_whole_sentence(came, given):
    game = fight("purple: if chance 30%: slow foe then guard self")
    assert [chance for _, chance in game.match.chances()] == pytest.approx([0.3, 0.7])
    game.do(came, "a")
    assert (game["x"].slow, game["a"].guard) == (given, given)


def test_extra_turn_is_the_owners():
    assert fight("white 50: if won: extra-turn").starting == (4, TOP)


def test_attack_again_comes_once_a_turn_and_only_on_its_owners():
    game = fight("purple: attack")
    assert game.attack("a", "x", 0, 0).starting == (4, BOTTOM)
    assert fight("miss", "purple: attack").starting == (4, BOTTOM)


@pytest.mark.parametrize(("stop", "hand"), [(0, ["X Attack"]), (1, [])])
def test_after_battle_can_ask_what_was_spun(stop, hand):
    a = at(8, "miss", "blue", power="after battle: if spun miss: restore-card")
    game = Scenario(a=a, x=at(9), hand=["X Attack"]).play("X Attack", "a")
    assert game.attack("a", "x", stop, 0).hand == hand


def test_revive_brings_a_figure_from_the_center_to_the_bench():
    assert fight("blue: revive one [own, in center]", b=at("center")).where("b") == "bench"
