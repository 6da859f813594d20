"""The parts of a battle that answer the foe's spin: copied damage, respins and wards."""

import pytest

from tests.scenario import Scenario, at, fight
from tfg_sim.game.position import Act


@pytest.mark.parametrize(("foe", "damage"), [("white 70", 80), ("purple", 10)])
def test_copy_damage_is_the_foes_and_more(foe, damage):
    assert fight("white 0: copy damage +10", foe).damage[0] == damage


def test_attacks_own_change_holds_for_it_alone_and_even_from_no_damage():
    a = at(8, "white 0: damage +20 per [enemy]; damage x2 when defending", "white 10")
    assert fight(a, y=at(1)).damage[0] == 40
    assert fight(a, "miss", 1, 0).damage[0] == 10


def test_defending_and_foe_damage():
    x = at(9, "white 10", power="damage +20 when defending; foe damage -30")
    assert fight("white 50", x).damage == (20, 30)


def test_cancels_damage_powers_takes_every_powers_change_off_the_foe():
    a = at(8, "white 10", power="damage x2; damage +20")
    assert fight(a, at(9, power="cancels-damage-powers; neighbours -5")).damage[0] == 10


@pytest.mark.parametrize(("damage", "fallen"), [(20, "a"), (21, "x")])
def test_foe_damage_trigger_can_make_a_counter(damage, fallen):
    assert (
        fight("white 0: endure 21+; if foe damage 21: ko foe", f"white {damage}").fallen == fallen
    )


def test_endure_with_a_proviso():
    a = "white 10: endure all when foe is [type Steel]"
    assert fight(a, at(9, "white 900", types=("Steel",))).fallen == ""
    assert fight(a, "white 900").fallen == "a"


def test_respin_once_a_game_is_kept_against_blue_and_then_spent():
    a = at(8, "miss", "purple", power="respin self once a game")
    game = fight(a, at(9, "blue", "white 50"))
    assert not game["a"].spent
    assert game.attack("x", "a", 1, 0, 1)["a"].spent
    assert game.attack("a", "x", 0, 1).fallen == "a"


def test_forced_respins_come_even_to_the_winner_and_only_once():
    a = at(8, "purple 3: must respin foe on purple; must respin self", "white 50")
    game = Scenario(a=a, x=at(9, "purple", "miss")).attack("a", "x", 0, 0)
    assert game.spinner == "x"
    assert game.spin(0).spinner == "a"
    assert game.spin(0).spin_winner == "a"


def test_borrow_takes_a_benched_figures_spin_but_not_its_effect():
    b = at("bench", "gold 70: wait self", types=("Pal",))
    game = Scenario(a=at(8, "purple: borrow [own, type Pal, on bench]"), b=b, x=at(9, "white 60"))
    game.attack("a", "x", 0).do(Act.PICK, "b").spin(0, 0)
    assert (game.damage, game.fallen, game["a"].waits_next) == ((70, 60), "x", False)


@pytest.mark.parametrize(
    ("ward", "burned"),
    [
        ("cancel inflict", ""),
        ("reflect effects", "a"),
        ("share inflict", "ax"),
        ("cancel wait", "x"),
    ],
)
def test_ward_decides_whom_the_foes_step_reaches(ward, burned):
    assert "".join(fight("purple: inflict foe burned", at(9, power=ward)).conditions) == burned


def test_ward_can_be_for_some_colours():
    x = at(9, power="cancel inflict on white")
    assert fight("purple: inflict foe burned", x).conditions == {"x": "burned"}


def test_winning_reflect_turns_back_the_attack_that_it_beat():
    game = fight("purple 1: inflict foe asleep then guard self", "purple 3: reflect inflict")
    assert (game.conditions, game["a"].guard) == ({"a": "asleep"}, False)
