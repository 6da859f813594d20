"""The steps that do not move a figure across the board."""

import pytest

from tests.scenario import BOTTOM, TOP, Scenario, at, fight
from tfg_sim.game.position import Act
from tfg_sim.game.terms import Condition


def test_inflict_with_several_conditions_picks_one_at_random_for_each_figure():
    game = fight("purple: inflict neighbours poisoned/asleep", b=at(7))
    chances = {action.condition: chance for action, chance in game.match.chances()}
    assert chances == {Condition.POISONED: 0.5, Condition.ASLEEP: 0.5}
    game.do(Act.INFLICT, "b", condition=Condition.ASLEEP)
    game.do(Act.INFLICT, "x", condition=Condition.POISONED)
    assert game.conditions == {"b": "asleep", "x": "poisoned"}


def test_cure_ends_a_condition():
    game = fight(at(8, "blue: cure self", condition="poisoned"), at(9, condition="burned"))
    assert game.conditions == {"x": "burned"}


def test_wait_reaches_a_figure_that_was_just_benched():
    assert fight("purple: bench self then wait self").idle().moves("a") == set()


@pytest.mark.parametrize("step", ["inflict foe asleep", "ko foe", "slow foe", "guard foe"])
def test_other_steps_do_nothing_to_a_figure_that_was_just_benched(step):
    assert fight(f"purple: bench foe then {step}")["x"] == fight("purple: bench foe")["x"]


def test_ko_knocks_out():
    assert fight("purple: ko foe then ko self").fallen == "ax"


@pytest.mark.parametrize(("stop", "fallen"), [(0, ""), (1, "x"), (2, "x"), (3, ""), (4, "")])
def test_ko_on_falls_on_that_colour_or_at_least_that_damage(stop, fallen):
    x = at(9, "white 60", "miss", "gold 70", "blue", "purple")
    assert fight("purple: ko foe on miss/damage 70", x, 0, 0, stop).fallen == fallen


def test_ko_on_spins_the_printed_wheel_once():
    y = at(1, "white 50: repeat", "miss", condition="confused", power="damage +50; shift 2")
    game = fight("purple: ko [confused] on miss/damage 70", "miss", 0, 0, 0, y=y)
    assert (game.fallen, game.starting) == ("", (4, BOTTOM))


def test_ko_on_has_each_figure_spin_for_itself():
    game = fight("purple: ko neighbours on miss", "miss", 0, 0, 1, 0, b=at(7, "miss", "blue"))
    assert game.fallen == "x"


def test_remove_takes_a_fallen_figure_out_of_the_game_and_skips_the_center():
    game = fight("white 50: remove foe", y=at("center"), z=at("center"))
    assert (game.where("x"), game.fallen) == ("removed", "yz")


def test_remove_does_nothing_to_a_figure_that_has_not_fallen():
    assert fight("purple: remove foe").where("x") == 9


def test_bench_sends_a_figure_to_the_bench_not_the_center():
    assert fight("purple: bench foe").places == {"a": 8, "x": "bench"}


def test_slow_takes_1_mp_and_does_not_add_up():
    assert fight("purple: slow foe then slow foe").moves("x") == {10}


def test_figure_slowed_to_0_mp_can_still_attack():
    game = fight("purple: slow foe", at(9, mp=1))
    assert (game.moves("x"), game.attacks("x")) == (set(), {"a"})


def test_charge_adds_damage_in_the_next_battle_only():
    game = fight(at(8, "white 20: charge self +50", "white 20"), "white 0: endure 999")
    assert game.damage[0] == 20
    assert game.attack("x", "a", 0, 1).damage[1] == 70
    assert game.attack("a", "x", 1, 0).damage[0] == 20


def test_charge_replaces_an_earlier_charge():
    assert fight("blue: charge self +50 then charge self +10")["a"].charge == 10


@pytest.mark.parametrize("attack", ["white 900", "purple: ko foe"])
def test_guard_stops_damage_and_ko_in_the_next_battle_only(attack):
    game = fight(at(8, "blue: guard self", "miss"), at(9, attack))
    assert game.attack("x", "a", 0, 1).fallen == ""
    assert game.attack("a", "x", 1, 0).fallen == "a"


def test_guard_does_not_hold_in_the_battle_that_gave_it_or_in_another_figures():
    assert fight("purple: guard self then ko self").fallen == "a"
    assert fight("purple: ko [own, other]", b=at(1, guard=True)).fallen == "b"


def test_yield_gives_the_foes_owner_the_next_turn_and_the_lost_turn_is_not_counted():
    assert fight("miss", "blue: yield").starting == (4, TOP)
    assert fight("blue: yield").starting == (4, BOTTOM)


def test_turn_lost_to_yield_does_not_use_up_a_wait():
    game = fight("miss", "blue: wait self then yield").idle()
    assert (game.starting, game.moves("x")) == ((5, BOTTOM), set())


def test_of_two_yields_the_later_holds():
    assert fight("white 50: yield", "white 10: yield").starting == (4, TOP)
    a = at(8, power="after battle: yield")
    assert fight(a, "blue: yield").starting == (4, BOTTOM)


def test_unmodelled_effect_or_power_plays_as_nothing_and_marks_the_figure():
    game = fight("purple: unmodelled", at(9, power="unmodelled"))
    assert (game.places, game.starting) == ({"a": 8, "x": 9}, (4, BOTTOM))
    assert [game[name].figure.unmodelled for name in "ax"] == [True, True]


def test_step_happens_even_if_the_one_before_did_nothing():
    game = Scenario(a=at(8, "purple: push foe 1 then slow foe"), x=at(9), y=at(10))
    assert game.attack("a", "x", 0, 0)["x"].slow
