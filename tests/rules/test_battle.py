import pytest

from tests.scenario import Scenario, at, fight

SPINS = ("miss", "white 50", "gold 50", "purple 2", "blue")
# The attacker's spin picks the row. `a` and `x` name the winner, and `-` is a tie.
TABLE = ("-xxxx", "a--xx", "a--ax", "aax-x", "aaaa-")
MARK = "inflict self poisoned"
MARK_FOE = "inflict foe burned"


def test_segments_chance_is_its_arc_over_the_whole_wheel():
    game = Scenario(a=at(8, "white 10 @48", "blue @36", "miss @12"), x=at(9)).attack("a", "x")
    chances = {action.segment: chance for action, chance in game.match.chances()}
    assert chances == pytest.approx({0: 1 / 2, 1: 3 / 8, 2: 1 / 8})


@pytest.mark.parametrize("row", range(5), ids=SPINS)
def test_colour_table(row):
    winners = [fight(SPINS[row], spin).spin_winner or "-" for spin in SPINS]
    assert "".join(winners) == TABLE[row]


@pytest.mark.parametrize(
    ("one", "other"), [("white", "white"), ("white", "gold"), ("gold", "gold")]
)
def test_more_damage_wins_and_knocks_the_other_figure_out(one, other):
    assert fight(f"{one} 60", f"{other} 50").fallen == "x"
    assert fight(f"{one} 50", f"{other} 60").fallen == "a"


def test_more_stars_win_and_knock_nobody_out():
    assert fight("purple 2", "purple 3").spin_winner == "x"
    game = fight("purple 3", "purple 2")
    assert (game.spin_winner, game.fallen) == ("a", "")


@pytest.mark.parametrize("spin", SPINS)
def test_nothing_happens_in_a_tie(spin):
    game = fight(f"{spin}: {MARK}", f"{spin}: {MARK}")
    assert (game.spin_winner, game.fallen, game.conditions) == (None, "", {})


def test_gold_that_beats_purple_knocks_out_and_does_its_effect():
    game = fight(f"gold 10: {MARK}", f"purple 3: {MARK_FOE}")
    assert (game.fallen, game.conditions) == ("x", {"a": "poisoned"})


def test_miss_means_the_colour_never_the_name():
    assert fight("Miss white 10", "Tackle miss").fallen == "x"


@pytest.mark.parametrize("a", ["white 0", "gold 0", at(8, "white 10", condition="poisoned")])
def test_harmless_white_wins_against_a_miss_unless_the_option_makes_it_a_tie(a):
    assert fight(a).fallen == "x"
    assert fight(a, harmless_white_wins=False).spin_winner is None


@pytest.mark.parametrize("colour", ["purple", "blue"])
def test_winning_purple_or_blue_does_its_effect(colour):
    assert fight(f"{colour}: {MARK_FOE}", "white 90").conditions == {"x": "burned"}


@pytest.mark.parametrize("winner", ["purple 2", "blue", "gold 10"])
def test_losing_purple_does_nothing(winner):
    assert fight(f"purple 1: {MARK_FOE}", winner).conditions == {}


def test_whites_effect_happens_when_it_wins():
    assert fight(f"white 50: {MARK}", "white 10").conditions == {"a": "poisoned"}


@pytest.mark.parametrize("winner", ["white 90", "gold 90"])
def test_whites_effect_happens_when_it_loses_to_another_white(winner):
    assert fight(f"white 50: {MARK_FOE}", winner).conditions == {"x": "burned"}


@pytest.mark.parametrize("winner", ["purple", "blue"])
def test_whites_effect_does_not_happen_when_it_loses_to_purple_or_blue(winner):
    assert fight(f"white 50: {MARK_FOE}", winner).conditions == {}


def test_white_effects_on_tie_lets_white_and_gold_act_in_a_tie_but_not_purple():
    game = fight(f"white 50: {MARK}", f"gold 50: {MARK}", white_effects_on_tie=True)
    assert game.conditions == {"a": "poisoned", "x": "poisoned"}
    assert fight(f"purple: {MARK}", "purple", white_effects_on_tie=True).conditions == {}


def test_damage_changes_touch_only_white_or_gold_printed_above_0():
    dealt = [fight(at(8, s, power="damage +20")).damage[0] for s in (*SPINS, "white 0")]
    assert dealt == [0, 70, 70, 0, 0, 0]


def test_damage_changes_come_in_order_spins_then_powers_and_cards_then_condition():
    wheel = ("white 0: boost x2", "white 30: repeat", "miss")
    a = at(8, *wheel, power="damage +5; damage x3", condition="poisoned")
    game = Scenario(a=a, x=at(9), hand=["X Attack"]).play("X Attack", "a")
    assert game.attack("a", "x", 0, 1, 1, 2, 0).damage[0] == (30 + 30) * 2 * 3 + 5 + 30 - 20


def test_damage_stops_at_0():
    game = fight(at(8, "white 10", condition="noxious"), "white 0")
    assert (game.damage, game.spin_winner) == ((0, 0), None)


def test_repeat_spins_until_something_else_comes_up_and_counts_each_landing():
    game = fight(at(8, "white 50: repeat", "blue"), "white 140", 0, 0, 0, 1, 0)
    assert (game.damage, game.fallen) == ((150, 140), "x")


def test_damage_changes_apply_once_to_a_repeats_total():
    a = at(8, "white 50: repeat", "miss", power="damage +10")
    assert fight(a, "miss", 0, 0, 1, 0).damage[0] == 110


def test_segments_of_one_name_repeat_together_at_the_first_landings_damage():
    a = at(8, "Spin white 50: repeat", "Spin white 10", "Spin miss")
    assert fight(a, "miss", 0, 1, 1, 2, 0).damage[0] == 150


@pytest.mark.parametrize(("second", "damage"), [(0, 70), (1, 50)])
def test_repeat_once_spins_once_more_and_the_same_attack_adds(second, damage):
    assert (
        fight(at(8, "white 50: repeat once +20", "blue"), "miss", 0, second, 0).damage[0] == damage
    )


@pytest.mark.parametrize(("boost", "damage"), [("+20", 70), ("x2", 100)])
def test_boost_spins_until_another_attack_and_boosts_it_once(boost, damage):
    a = at(8, f"white 0: boost {boost}", "white 50")
    assert fight(a, "miss", 0, 0, 0, 1, 0).damage[0] == damage


@pytest.mark.parametrize(("result", "winner"), [("purple", "a"), ("miss", "x"), ("white 0", "x")])
def test_boost_adds_nothing_to_a_result_that_does_no_damage(result, winner):
    game = fight(at(8, "white 0: boost +20", result), "white 10", 0, 1, 0)
    assert (game.damage[0], game.spin_winner) == (0, winner)


def test_boosts_result_does_not_boost_again():
    a = at(8, "white 0: boost +20", "white 30: boost x2", "white 90")
    assert fight(a, "miss", 0, 1, 0).damage[0] == 50


@pytest.mark.parametrize(
    ("endure", "damage", "fallen"),
    [("60", 60, ""), ("60", 61, "x"), ("100+", 99, "x"), ("100+", 100, "")],
)
def test_endure_loses_the_spin_but_is_not_knocked_out(endure, damage, fallen):
    game = fight(f"white {damage}", f"white 10: endure {endure}")
    assert (game.spin_winner, game.fallen) == ("a", fallen)


def test_endure_holds_on_a_losing_purple_or_a_miss():
    assert fight("gold 50", "purple: endure 60").fallen == ""
    assert fight("white 50", "miss: endure 60").fallen == ""


def test_endure_does_not_stop_ko_or_surrounding():
    assert fight("white 50: ko foe", "white 10: endure 60").fallen == "x"
    assert fight("white 50: swap", "white 10: endure 60", b=at(7)).fallen == "x"


def test_attackers_effect_comes_before_the_defenders():
    game = fight(f"white 50: {MARK}", f"white 10: {MARK_FOE}")
    assert game.conditions == {"a": "burned"}


def test_after_battle_powers_follow_both_effects_attackers_first():
    a = at(8, "white 50", power="after battle: inflict self confused")
    assert fight(a, f"white 10: {MARK_FOE}").conditions == {"a": "confused"}
    x = at(9, power="after battle: inflict foe asleep")
    assert fight(a, x).conditions == {"a": "asleep"}


@pytest.mark.parametrize("x", ["miss", "white 50", "white 90", "blue"])
def test_after_battle_powers_happen_whatever_the_result(x):
    a = at(8, "white 50", power="after battle: slow [own, other]")
    assert fight(a, x, b=at(1))["b"].slow


def test_fallen_figures_spot_is_free_at_once():
    assert fight("white 50: move 2", b=at(7)).where("a") == 10


def test_fallen_figures_effect_is_measured_from_where_it_stood():
    game = fight("white 50", "white 10: inflict neighbours burned then push foe 1", y=at(10))
    assert (game.conditions, game.where("a")) == ({"a": "burned", "y": "burned"}, 7)


@pytest.mark.parametrize("step", ["retreat 1", "move 1", "jump 1", "swap", "throw 1", "advance"])
def test_fallen_or_benched_figure_makes_no_move(step):
    assert fight("white 50", f"white 10: {step}").places == {"a": 8, "x": "center"}
    assert fight(f"purple: bench self then {step}").places == {"a": "bench", "x": 9}


@pytest.mark.parametrize(
    "step", ["inflict foe asleep", "wait foe", "bench foe", "slow foe", "push foe 1", "swap"]
)
def test_step_aimed_at_a_fallen_figure_does_nothing(step):
    game, plain = fight(f"white 50: {step}"), fight("white 50")
    assert (game["x"], game.places) == (plain["x"], plain.places)
