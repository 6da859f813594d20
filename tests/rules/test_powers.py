import pytest

from tests.scenario import BOTTOM, Scenario, at, fight
from tfg_sim.game.position import Act


def dealt(power, spot=8, foe=9, condition="none", **others):
    """The damage of a White 50 that attacks with this power."""
    return fight(at(spot, "white 50", power=power, condition=condition), at(foe), **others).damage[
        0
    ]


def test_immune_wait_ignores_wait_and_wait_n():
    assert fight("purple: wait foe then wait foe 3", at(9, mp=1, power="immune wait")).moves(
        "x"
    ) == {10}


@pytest.mark.parametrize("step", ["push foe 1", "throw 1", "swap", "swap one [enemy]", "bench foe"])
def test_immune_push_ignores_another_figures_push_throw_swap_and_bench(step):
    assert fight(f"purple: {step}", at(9, power="immune push")).places == {"a": 8, "x": 9}


def test_immune_push_holds_against_an_ally_and_on_the_bench():
    b = at("bench", species="Abra", power="immune push")
    assert fight("purple: swap one [own, species Abra, on bench]", b=b).where("a") == 8


@pytest.mark.parametrize(("step", "place"), [("swap", 9), ("bench self", "bench")])
def test_immune_push_does_not_stop_its_own_steps(step, place):
    assert fight(at(8, f"purple: {step}", power="immune push")).where("a") == place


def test_damage_factors_apply_before_additions():
    assert dealt("damage +20; damage x2") == 120


def test_damage_for_adds_to_that_attack_only():
    a = at(8, "Ember white 50", "white 50", power="damage +20 for Ember")
    assert [fight(a, "miss", stop, 0).damage[0] for stop in (0, 1)] == [70, 50]


def test_damage_when_attacking():
    a, x = (at(spot, "white 50", power="damage +20 when attacking") for spot in (8, 9))
    assert fight(a, x).damage == (70, 50)


def test_damage_when_afflicted():
    assert dealt("damage +50 when afflicted") == 50
    assert dealt("damage +50 when afflicted", condition="poisoned") == 80


def test_damage_is_fixed_as_the_battle_begins_while_sleep_still_holds():
    x = at(9, "white 50", power="damage +20 when afflicted", condition="asleep")
    assert fight("miss", x).damage[1] == 70


def test_damage_at_entry_counts_any_entry_point():
    assert [dealt("damage +20 at entry", *spots) for spots in [(6, 7), (10, 9), (8, 9)]] == [
        70,
        70,
        50,
    ]


def test_damage_beside_counts_once_and_own_figures_only():
    plusles = {"b": at(20, species="Plusle"), "c": at(22, species="Plusle")}
    assert dealt("damage +20 beside Plusle", 21, 2, **plusles) == 70
    assert dealt("damage +20 beside Plusle", y=at(7, species="Plusle")) == 50


def test_damage_per_name_counts_each_other_own_figure_on_the_field():
    places = {"b": 1, "c": 2, "d": "bench", "y": 11}
    others = {name: at(place, species="Unown") for name, place in places.items()}
    a = at(8, "white 50", species="Unown", power="damage +10 per Unown")
    assert fight(a, **others).damage[0] == 70


def test_damage_per_group_counts_each_figure_of_the_group():
    resting = {"b": at("center"), "c": at("center"), "y": at("center")}
    assert dealt("damage +20 per [own, in center]", **resting) == 90


def test_neighbours_changes_both_sides_damage_but_not_its_own():
    game = fight(at(8, "white 50", power="neighbours +30"), "white 50")
    assert game.damage == (50, 80)
    assert dealt("", b=at(7, power="neighbours +30")) == 80


def test_neighbouring_foes_changes_enemies_only_and_several_add_up():
    power = "neighbouring foes -10"
    game = fight(
        at(21, "white 50"), at(2, power=power), y=at(20, power=power), b=at(22, power=power)
    )
    assert game.damage[0] == 30


def test_group_damage_works_only_while_its_figure_is_on_the_field():
    assert dealt("", y=at(1, power="[enemy] damage -20")) == 30
    assert dealt("", y=at("bench", power="[enemy] damage -20")) == 50


def test_provisos_of_a_group_power_are_judged_for_the_figure_that_has_it():
    assert dealt("", b=at(0, power="[own] damage +20 at entry")) == 70
    assert dealt("", 6, 7, b=at(1, power="[own] damage +20 at entry")) == 50


def test_gold_makes_white_attacks_gold():
    assert fight(at(8, "white 50", power="gold"), "purple").fallen == "x"
    assert fight(at(8, "white 50", power="gold when afflicted"), "purple").spin_winner == "x"


def test_mp_changes_on_the_field_and_on_the_bench_and_stops_at_0():
    game = Scenario(
        a=at(8, mp=1, power="mp +1"), b=at("bench", power="mp -1"), c=at(23, power="mp -3")
    )
    assert [game.moves(name) for name in "abc"] == [{6, 7, 9, 10}, {0, 6}, set()]


def test_mp_from_bench_holds_only_there():
    game = Scenario(
        **{n: at(p, mp=0, power="mp +1 from bench") for n, p in [("a", 8), ("b", "bench")]}
    )
    assert (game.moves("a"), game.moves("b")) == (set(), {0, 6})


def test_from_the_bench_nobody_is_within_range():
    assert Scenario(a=at("bench", mp=0, power="mp +1 with [within 6]"), b=at(1)).moves("a") == set()


def test_of_group_mp_changes_only_the_largest_gain_and_the_largest_loss_count():
    changes = {"b": (1, "+1"), "c": (2, "+2"), "y": (15, "-1"), "z": (17, "-1")}
    others = {name: at(spot, power=f"[any] mp {mp}") for name, (spot, mp) in changes.items()}
    assert Scenario(a=at(8, mp=1), **others).moves("a") == {6, 7, 9, 10}


def test_group_mp_does_not_reach_the_bench():
    assert Scenario(a=at("bench", mp=1), x=at(9, power="[enemy] mp -1")).moves("a") == {0, 6}


def test_after_battle_may_have_a_proviso():
    a, x = (at(spot, power="after battle: if attacking: slow foe") for spot in (8, 9))
    game = fight(a, x)
    assert (game["a"].slow, game["x"].slow) == (False, True)


def attacked(power, **more):
    x = at(9, power=power, **more.pop("x", {}))
    return Scenario(a=at(8, "white 50"), x=x, **more).attack("a", "x")


def test_when_attacked_its_owner_may_do_the_steps_in_place_of_the_battle():
    game = attacked("when attacked: may retreat 1; after battle: slow foe", x={"guard": True})
    assert game.match.to_choose == BOTTOM
    game.do(Act.EVADE, "x")
    assert (game.where("x"), game.starting) == (10, (4, BOTTOM))
    assert (game["a"].slow, game["x"].guard) == (False, True)


def test_when_attacked_its_owner_may_fight():
    assert attacked("when attacked: may retreat 1").do(Act.FIGHT, "x").spin(0, 0).fallen == "x"


@pytest.mark.parametrize("sleep", ["asleep", "frozen"])
def test_when_attacked_is_not_offered_in_sleep(sleep):
    assert attacked("when attacked: may bench self", x={"condition": sleep}).spinner == "a"


@pytest.mark.parametrize("step", ["retreat 1", "move 1", "jump 1", "retreat 0-1"])
def test_when_attacked_is_not_offered_with_nowhere_to_go(step):
    assert attacked(f"when attacked: may {step}", y=at(10), b=at(7)).spinner == "a"


def test_respin_makes_the_foe_spin_afresh_once_if_it_would_lose():
    game = fight(at(8, "white 50", power="respin foe"), at(9, "white 90", "white 60"))
    assert game.spinner == "x"
    assert game.spin(1).fallen == "a"
    assert fight(at(8, "white 50", power="respin foe"), "white 50").spinner is None


@pytest.mark.parametrize(
    ("landing", "foe", "spinner"),
    [
        ("purple", "purple", "x"),
        ("purple", "blue", None),
        ("damage 70", "white 70", "x"),
        ("damage 70", "white 60", None),
    ],
)
def test_respin_on_needs_that_colour_or_at_least_that_damage(landing, foe, spinner):
    assert fight(at(8, "white 50", power=f"respin foe on {landing}"), foe).spinner == spinner


def test_x_accuracy_is_used_before_respin():
    game = Scenario(a=at(8, power="respin foe"), x=at(9, "blue"), hand=["X Accuracy"])
    assert game.play("X Accuracy", "a").attack("a", "x", 0, 0).spinner == "a"
    assert game.spin(0).spinner == "x"


@pytest.mark.parametrize(("condition", "damage"), [("none", 40), ("confused", 10)])
def test_shift_counts_a_spin_further_on_and_confusion_adds_one(condition, damage):
    wheel = [f"white {damage}" for damage in (10, 20, 30, 40)]
    a = at(8, *wheel, power="shift 2", condition=condition)
    assert fight(a, "miss", 1, 0).damage[0] == damage


@pytest.mark.parametrize(("group", "spots"), [("", {6, 10}), ("[own]", {6})])
def test_pass_through_passes_figures_or_those_of_its_group(group, spots):
    assert Scenario(a=at(8, power=f"pass-through {group}"), b=at(7), x=at(9)).moves("a") == spots


def test_pass_through_does_not_work_from_the_bench():
    game = Scenario(a=at("bench", mp=3, power="pass-through"), x=at(1), y=at(6))
    assert game.moves("a") == {0, 19, 18, 20, 21, 27}


@pytest.mark.parametrize(("group", "spots"), [("", {10}), ("[enemy]", {10}), ("[own]", set())])
def test_passable_lets_any_figure_or_those_of_its_group_pass(group, spots):
    assert Scenario(a=at(8), b=at(7), x=at(9, power=f"passable {group}")).moves("a") == spots


def test_passable_fits_a_figure_from_the_bench_but_still_bars_an_entry_point():
    blockers = {"b": at(1, power="passable [own]"), "c": at(6, power="passable")}
    assert Scenario(a=at("bench", mp=3), **blockers).moves("a") == {0, 2, 19, 18, 20, 21, 27}


def test_straight_moves_over_free_spots_in_a_straight_line_as_drawn():
    assert Scenario(a=at(7, mp=1, power="straight 4")).moves("a") == {6, 8, 9, 10}
    assert Scenario(a=at(7, mp=1, power="straight 2")).moves("a") == {6, 8, 9}
    x = at(9, condition="asleep")
    assert Scenario(a=at(7, mp=1, power="straight 4"), x=x).moves("a") == {6, 8}


def test_straight_needs_the_field_and_at_least_1_mp():
    a, b = at(7, mp=1, slow=True, power="straight 2"), at("bench", mp=1, power="straight 2")
    game = Scenario(a=a, b=b)
    assert (game.moves("a"), game.moves("b")) == (set(), {0, 6})


def test_recovers_ends_that_condition_as_its_owners_turn_starts():
    game = fight(at(8, "purple: inflict self asleep", power="recovers asleep"))
    assert game.conditions == {"a": "asleep"}
    assert game.idle().conditions == {}
    assert fight("blue: inflict foe burned", at(9, power="recovers asleep")).conditions == {
        "x": "burned"
    }


def test_enters_last_waits_until_no_figure_without_it_is_on_its_bench():
    last = at("bench", mp=1, power="enters-last")
    game = Scenario(a=last, b=last, c=at("bench"), d=at("center"), x=at("bench"))
    assert game.moves("a") == set()
    assert game.move("c", 1).idle().moves("a") == {0, 6}


def test_no_attack_after_move_neither_attacks_nor_wakes_after_an_mp_move():
    a = at(2, power="no-attack-after-move")
    game = Scenario(a=a, b=at(20, condition="asleep"), x=at(22), y=at(1))
    assert game.attacks("a") == {"y"}
    assert game.move("a", 21).starting == (4, BOTTOM)
