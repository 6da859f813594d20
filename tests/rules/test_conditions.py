import pytest

from tests.scenario import BOTTOM, Scenario, at, fight
from tfg_sim.game.position import Act
from tfg_sim.game.terms import Colour

SLEEPS = pytest.mark.parametrize("sleep", ["asleep", "frozen"])


def misses(a, x="miss", **more):
    """The segments on which `a` spins a Miss."""
    found = set()
    for segment in range(len(a.figure.wheel.segments)):
        game = fight(a, x, segment, **more)
        while game.match.battle is None:
            game.spin(game.match.chances()[-1][0].segment)
        found |= {segment} if game.match.battle.attacker.colour == Colour.MISS else set()
    return found


def paralyzed(*segments, **more):
    return at(8, *segments, condition="paralyzed", **more)


def test_new_condition_replaces_the_old():
    assert fight("purple: inflict foe burned", at(9, condition="poisoned")).conditions == {
        "x": "burned"
    }


def test_immune_figure_keeps_the_condition_that_it_had():
    x = at(9, condition="poisoned", power="immune burned/asleep")
    assert fight("purple: inflict foe burned", x).conditions == {"x": "poisoned"}


@pytest.mark.parametrize(
    ("condition", "damage"), [("poisoned", 50), ("noxious", 30), ("burned", 60)]
)
def test_poisoned_noxious_and_burned_figures_do_20_40_and_10_less_damage(condition, damage):
    assert fight(at(8, "white 70 @2", "blue", condition=condition)).damage[0] == damage


def test_burn_makes_the_name_with_the_least_total_arc_a_miss():
    wheel = ("Bite white 10 @2", "Claw white 90 @5", "Bite white 10 @2", "Dash blue @3", "miss @1")
    assert misses(at(8, *wheel, condition="burned")) == {3, 4}


def test_smallest_attack_is_the_first_listed_of_equals():
    wheel = ("Zap white 90 @3", "Claw white 50", "Bite blue @2", "Claw white 50")
    assert misses(at(8, *wheel, condition="burned")) == {1, 3}


def test_segment_made_a_miss_has_no_effect_at_all():
    a = at(8, "white 50: repeat; endure 90; if tied: slow foe", "blue @2", condition="burned")
    assert fight(a, "white 20").fallen == "a"
    assert not fight(a, "miss")["x"].slow


def test_paralysis_smallest_takes_the_smallest_attack():
    assert misses(paralyzed("white 90", "white 10 @2"), "white 50", paralysis="smallest") == {0}


def test_paralysis_owner_takes_every_segment_of_the_name_that_leaves_the_best_margin():
    a = paralyzed("white 90", "Bite white 10", "Bite white 20")
    assert misses(a, "white 50") == {1, 2}


def test_paralysis_is_chosen_anew_for_each_foe():
    a = paralyzed("white 90", "blue")
    assert misses(a, "white 50") == {1}  # 1/2 - 1/2, against 0 - 1/2
    assert misses(a, "white 100") == {0}  # 0 - 1/2, against 0 - 1


def test_paralysis_takes_the_first_listed_of_equal_margins():
    assert misses(paralyzed("white 20", "white 10"), "white 50") == {0}


def test_paralysis_never_takes_a_miss():
    assert misses(paralyzed("miss", "white 90")) == {0, 1}


def test_paralysis_margin_counts_both_wheels_effects():
    assert misses(paralyzed("purple: ko foe", "purple"), "white 50") == {1}
    assert misses(paralyzed("white 90", "blue"), "white 50: if fallen: ko foe") == {0}


def test_paralysis_margin_counts_damage_changes_from_the_whole_board():
    a = paralyzed("white 40", "blue")
    assert misses(a, "white 50") == {0}
    assert misses(a, "white 50", b=at(7, power="neighbours +30")) == {1}


def test_paralysis_margin_counts_the_foes_condition():
    assert misses(paralyzed("white 40", "blue"), at(9, "white 50", condition="poisoned")) == {1}


def test_paralysis_margin_counts_a_paralyzed_foes_whole_wheel():
    assert misses(paralyzed("blue", "white 40"), at(9, "white 50", condition="paralyzed")) == {1}


@pytest.mark.parametrize(
    "foe", [{"defend": 100}, {"guard": True}, {"power": "after battle: ko foe"}], ids=str
)
def test_paralysis_margin_leaves_out_x_defend_guard_and_after_battle(foe):
    assert misses(paralyzed("white 90", "blue"), at(9, "white 50", **foe)) == {1}


def test_confusion_counts_each_spin_as_the_next_segment_and_the_last_wraps():
    a = at(8, "white 10", "white 20", "white 30", condition="confused")
    assert [fight(a, "miss", stop, 0).damage[0] for stop in range(3)] == [20, 30, 10]


def test_confusion_moves_repeated_spins_too():
    a = at(8, "miss", "white 50: repeat", condition="confused")
    assert fight(a, "miss", 0, 0, 1, 0).damage[0] == 100


@SLEEPS
def test_sleeping_figure_neither_moves_nor_attacks(sleep):
    game = Scenario(a=at(8, condition=sleep), x=at(9))
    assert (game.moves("a"), game.attacks("a")) == (set(), set())


@SLEEPS
def test_sleeping_figure_does_not_help_to_surround_but_can_be_surrounded(sleep):
    assert Scenario(a=at(6), b=at(9, condition=sleep), x=at(8)).move("a", 7).fallen == ""
    assert Scenario(a=at(6), b=at(9), x=at(8, condition=sleep)).move("a", 7).fallen == "x"


@SLEEPS
def test_any_mp_move_may_pass_through_a_sleeping_figure(sleep):
    game = Scenario(a=at(8), b=at(7, condition=sleep), x=at(9, condition=sleep))
    assert game.moves("a") == {6, 10}
    assert 2 in Scenario(a=at("bench", mp=3), x=at(1, condition=sleep)).moves("a")


@SLEEPS
def test_sleeping_figure_still_bars_an_entry_point(sleep):
    assert Scenario(a=at("bench"), x=at(0, condition=sleep)).moves("a") == {6, 5, 7, 22}


def test_move_by_an_effect_does_not_pass_through_a_sleeping_figure():
    assert fight("purple: move 2", b=at(7, condition="asleep")).where("a") == 8


def test_asleep_figure_spins_as_usual():
    assert fight("white 10", at(9, "white 50", condition="asleep")).fallen == "a"


def test_frozen_figures_whole_wheel_is_a_miss():
    assert fight("white 10", at(9, "blue: endure 50", condition="frozen")).fallen == "x"


@SLEEPS
def test_sleep_ends_when_the_figure_has_spun_before_the_effects(sleep):
    assert fight("miss", at(9, condition=sleep)).conditions == {}
    assert fight(f"purple: inflict foe {sleep}", at(9, condition=sleep)).conditions == {"x": sleep}


@SLEEPS
def test_adjacent_ally_wakes_a_figure_in_place_of_its_attack(sleep):
    game = Scenario(a=at(8), b=at(7, condition=sleep), x=at(9, condition=sleep))
    assert game.wakes("a") == {"b"}
    game.do(Act.WAKE, "a", other="b")
    assert (game.conditions, game.starting) == ({"x": sleep}, (4, BOTTOM))


def test_ally_may_move_before_it_wakes_a_figure():
    game = Scenario(a=at(10), b=at(7, condition="asleep")).move("a", 8)
    assert game.do(Act.WAKE, "a", other="b").conditions == {}


def test_woken_figure_surrounds_at_once():
    game = Scenario(a=at(6), b=at(7, condition="asleep"), c=at(9), x=at(8))
    assert game.do(Act.WAKE, "a", other="b").fallen == "x"
