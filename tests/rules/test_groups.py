"""Whom a step is aimed at, and when a sentence happens."""

import pytest

from tests.scenario import TOP, at, fight
from tfg_sim.game.position import Act

CROWD = {
    "b": at(7, "Round white 10", species="Deino", types=("Dark", "Dragon")),
    "c": at(1, condition="noxious"),
    "d": at("bench", species="Abra"),
    "y": at(10, types=("Water",), condition="poisoned"),
    "z": at(11, species="Zweilous"),
    "w": at("center", species="Onix"),
}


def slowed(game):
    return "".join(sorted(name for name in game.places if game[name].slow))


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("self", "a"),
        ("foe", "x"),
        ("neighbours", "bx"),
        ("field", "bcxyz"),
        ("[any]", "abcxyz"),
        ("[own]", "abc"),
        ("[enemy]", "xyz"),
        ("[own, other]", "bc"),
        ("[species Deino/Zweilous]", "bz"),
        ("[type Water/Dragon]", "by"),
        ("[knows round]", "b"),
        ("[poisoned/noxious]", "cy"),
        ("[within 2]", "bxy"),
        ("[beside foe]", "ay"),
        ("[behind foe]", "y"),
        ("[enemy, poisoned/noxious, within 3]", "y"),
    ],
)
def test_step_reaches_whom_it_is_aimed_at(who, names):
    assert slowed(fight(f"purple: slow {who}", **CROWD)) == names


def test_behind_foe_is_nobody_round_a_corner():
    assert slowed(fight(at(9, "purple: slow [behind foe]"), at(10), y=at(11), z=at(24))) == ""


def test_one_is_picked_by_the_owner_anew_for_each_step_and_is_never_self():
    game = fight("purple: slow one [own] then wait one [own] 3", **CROWD)
    assert game.offer == (TOP, {"b", "c"})
    game.do(Act.PICK, "b").do(Act.PICK, "c")
    assert (slowed(game), game["b"].waits_until, game["c"].waits_until) == ("b", 0, 6)


def test_one_is_picked_from_those_that_the_step_can_still_reach():
    game = fight("purple: bench foe then slow one [enemy]", **CROWD)
    assert game.offer == (TOP, {"y", "z"})


def test_who_is_fixed_when_the_effect_begins():
    assert slowed(fight("purple: push foe 1 then slow neighbours")) == "x"
    assert slowed(fight("purple: inflict foe burned; slow [burned]")) == ""


def test_defenders_who_is_fixed_after_the_attackers_effect():
    assert slowed(fight("white 50: retreat 1", "white 10: slow neighbours")) == ""


def test_figure_that_has_fallen_in_this_battle_is_in_no_group():
    assert fight("white 50: remove neighbours").where("x") == "center"
    assert slowed(fight("white 50: if with [enemy, in center]: slow self")) == ""


def happens(prefix, a, x, **more):
    return fight(f"{a}: if {prefix}: slow [own, other]", x, b=at(1), **more)["b"].slow


def test_if_won_needs_its_damage_to_knock_the_foe_out():
    assert happens("won", "white 50", "miss")
    assert not happens("won", "white 50", "white 10: endure 50")
    assert not happens("won", "purple", "miss")


def test_if_fallen_needs_the_foes_damage_to_knock_it_out():
    assert happens("fallen", "white 50", "white 90")
    assert not happens("fallen", "white 50", "white 10")
    assert not fight("white 50: ko foe", "white 10: endure 50; if fallen: slow foe")["a"].slow


@pytest.mark.parametrize("spin", ["miss", "white 50", "gold 50", "purple 2", "blue"])
def test_if_tied_happens_in_a_tie_of_any_colour_and_only_then(spin):
    assert happens("tied", spin, spin)
    assert not happens("tied", spin, "white 10")


def test_if_foe_purple_needs_the_foe_to_spin_purple():
    assert happens("foe purple", "blue", "purple")
    assert not happens("foe purple", "blue", "white 10")


def test_prefix_other_than_if_tied_only_narrows():
    assert not happens("foe purple", "white 50", "purple")
    assert not happens("fallen", "purple", "gold 50")
    assert not happens("fallen", "miss", "white 50")


def test_prefix_covers_its_own_sentence_only():
    game = fight("purple: if won: slow self then slow foe; inflict foe burned")
    assert (slowed(game), game.conditions) == ("", {"x": "burned"})


def test_attacking_holds_for_the_attacker_only():
    assert slowed(fight("blue: if attacking: slow self")) == "a"
    assert slowed(fight("miss", "blue: if attacking: slow self")) == ""


@pytest.mark.parametrize(("condition", "names"), [("poisoned", "a"), ("none", "x")])
def test_afflicted_and_healthy_ask_whether_self_has_a_condition(condition, names):
    a = at(8, "blue: if afflicted: slow self; if healthy: slow foe", condition=condition)
    assert slowed(fight(a)) == names


@pytest.mark.parametrize(("spot", "foe", "names"), [(6, 7, "a"), (10, 9, "a"), (7, 6, "")])
def test_at_entry_holds_on_an_entry_point_of_either_side(spot, foe, names):
    assert slowed(fight(at(spot, "blue: if at entry: slow self"), at(foe))) == names


@pytest.mark.parametrize(
    ("proviso", "holds"),
    [
        ("with [enemy, type Water]", True),
        ("with [own, type Water]", False),
        ("with [species Abra]", False),
        ("with [species Abra, on bench]", True),
        ("with [species Onix, in center]", True),
        ("with [species Abra, in center]", False),
        ("beside Deino", True),
        ("beside Zweilous", False),
        ("attacking and beside Deino", True),
        ("afflicted and beside Deino", False),
    ],
)
def test_with_and_beside_need_some_figure_to_fit(proviso, holds):
    assert fight(f"blue: if {proviso}: slow self", **CROWD)["a"].slow == holds


@pytest.mark.parametrize(("kind", "holds"), [("Fire", True), ("Water", False)])
def test_foe_is_describes_the_foe_even_if_it_has_fallen(kind, holds):
    game = fight(f"white 50: if foe is [type {kind}]: slow self", at(9, types=("Fire",)))
    assert game["a"].slow == holds


def test_fallen_figure_has_already_lost_its_condition():
    x = at(9, condition="poisoned")
    assert slowed(fight("purple: if foe is [poisoned]: slow self", x)) == "a"
    assert slowed(fight("white 50: if foe is [poisoned]: slow self", x)) == ""


def test_at_entry_holds_for_a_figure_that_fell_there():
    assert slowed(fight(at(6, "white 10: if at entry: slow foe"), at(7, "white 50"))) == "x"


def test_provisos_are_judged_when_the_effect_begins():
    assert slowed(fight("blue: inflict self burned; if healthy: slow self")) == "a"
