"""Powers that bar or force a move, lines of figures, and the steps that bring figures near."""

import pytest

from tests.scenario import Scenario, at, fight
from tfg_sim.game.position import Act


def kinds(game):
    return {action.kind for action in game.match.legal_actions()}


def test_pull_draws_a_figure_as_near_as_it_goes_and_same_is_that_figure():
    a = at(1, "purple: pull one [enemy, type Far] 3 then slow same")
    game = fight(a, at(0), y=at(4, types=("Far",)))
    assert (game.where("y"), game["y"].slow, game["x"].slow) == (2, True, False)


def test_slide_drives_the_whole_line_back_as_far_as_it_goes():
    game = fight(at(1, "purple: slide [in line]"), at(2), y=at(4), z=at(21))
    assert game.places == {"a": 1, "x": 5, "y": 6, "z": 21}


def test_connected_follows_a_chain_of_figures_that_fit():
    a = at(8, "white 10", power="damage +10 per [type Volt, connected]")
    volts = {name: at(spot, types=("Volt",)) for name, spot in (("b", 7), ("c", 6), ("d", 4))}
    assert fight(a, **volts, e=at(5)).damage[0] == 30


def test_summon_and_approach_end_next_to_the_other():
    assert fight("purple: summon one [own]", b=at(1)).where("b") == 7
    assert fight("purple: approach one [own]", b=at(18), y=at(17)).where("a") == 19


def test_walk_is_an_mp_move_that_the_attacks_owner_chooses():
    assert fight("purple: walk foe").offer == (0, {9, 10, 11, 24})


def test_exchange_swaps_the_foe_for_a_teammate():
    game = fight("purple: exchange one [enemy, in center]", y=at("center"))
    assert (game.where("x"), game.where("y")) == ("center", 9)


def test_move_ends_on_reaching_a_spot_next_to_a_figure_that_stops_it():
    assert Scenario(a=at(1, mp=3), x=at(21, power="stops [enemy]")).moves("a") == {0, 2, 18, 19, 20}


def test_nobody_passes_through_an_impassable_figure():
    a = at(8, power="pass-through")
    assert 10 in Scenario(a=a, x=at(9)).moves("a")
    assert 10 not in Scenario(a=a, x=at(9, power="impassable [enemy]")).moves("a")


def test_figure_that_must_attack_cannot_stop_nor_attack_another():
    x = at(22, power="[enemy, within 1] must attack")
    game = Scenario(a=at(5), x=x, y=at(7)).move("a", 6)
    assert (kinds(game), game.attacks("a")) == ({Act.ATTACK}, {"x"})


def test_figure_that_must_move_takes_the_turn():
    game = Scenario(a=at(8), b=at(1), x=at(9, power="[enemy, within 1] must move"))
    assert (kinds(game), game.moves("b")) == ({Act.MOVE}, set())


def test_figure_that_just_moved_can_be_kept_from_attacking():
    game = Scenario(a=at(7), x=at(9, power="[enemy, just moved, within 1] cannot attack"))
    assert game.move("a", 8).stop().idle().attacks("a") == set()


def test_bars_cards_stops_the_opponent():
    game = Scenario(a=at(1), x=at(9, power="bars cards"), hand=["X Attack"])
    assert Act.CARD not in kinds(game)


@pytest.mark.parametrize(("limit", "moves"), [("at most 1", {7}), ("at least 3", {5, 6, 7, 22})])
def test_mp_limit_comes_after_every_change(limit, moves):
    assert Scenario(a=at(8), x=at(9, power=f"[enemy] mp {limit}")).moves("a") == moves


@pytest.mark.parametrize("power", ["immune jump", "[enemy] cannot jump"])
def test_jump_can_be_barred(power):
    assert fight("purple: jump 1", at(9, power=power)).where("a") == 8


def test_figure_that_is_immune_to_surrounding_still_helps_to_surround():
    assert Scenario(a=at(7), b=at(10), x=at(8, power="immune surround")).move("b", 9).fallen == ""
    assert Scenario(a=at(7, power="immune surround"), b=at(10), x=at(8)).move("b", 9).fallen == "x"


def test_immune_ko_stops_only_another_figures_step():
    assert (
        fight(at(8, "purple: ko foe then ko self", power="immune ko; [any] immune ko")).fallen
        == "a"
    )
