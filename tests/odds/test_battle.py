"""Battles small enough to work out by hand."""

from fractions import Fraction as F

import pytest

from tests.odds.wheels import figure
from tfg_sim.game.rules import Rules
from tfg_sim.studies.duel.duel import duel

A_FALLS, B_FALLS, BOTH, NEITHER = (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)
MISS = figure("Miss miss 96")
SPINNER = figure("Spin white 48 50: repeat", "Miss miss 48")


def hits(damage, effect="", **more):
    return figure(f"Hit white 96 {damage}: {effect}", **more)


def blue(effect="", **more):
    return figure(f"Dodge blue 96: {effect}", **more)


@pytest.mark.parametrize("segment", ["Dodge blue 96", "Miss miss 96", "Hit white 96 50"])
def test_equal_spins_tie_and_favour_no_seat(segment):
    odds = duel(figure(segment), figure(segment))
    assert (odds.spin, odds.knocked_out) == ((0, 0, 1), NEITHER)


def test_changing_seats_mirrors_the_spin(roster):
    figures = [f for f in roster if "attacking" not in str(f.power)]
    for a, b in zip(figures, figures[7:], strict=False):
        forth, back = duel(a, b).spin, duel(b, a).spin
        assert forth == (back.b, back.a, back.tie)


def test_repeat_against_repeat_is_not_cut_off():
    # Both land a quarter of the time, and then land equally often with chance 1/4 + 1/16 + ...
    assert duel(SPINNER, SPINNER).spin == (F(1, 3), F(1, 3), F(1, 4) + F(1, 4) * F(1, 3))
    assert duel(SPINNER, hits(5000)).spin.a == F(1, 2**101)


def test_damage_changes_apply_once_to_the_total_of_a_repeat():
    assert duel(SPINNER, hits(80), a_condition="poisoned").spin == (F(1, 8), F(3, 4), F(1, 8))


def test_damage_stops_at_zero():
    assert duel(SPINNER, hits(0), a_damage=-100).spin == (F(1, 8), F(1, 2), F(3, 8))


def test_segments_of_one_name_repeat_with_the_first_landings_damage():
    a = figure("Spin white 24 50: repeat", "spin white 24 10", "Miss miss 48")
    assert duel(a, hits(100)).spin.tie == F(1, 4) * F(1, 2) * F(1, 2)


def test_repeat_once_adds_its_amount():
    a = figure("Kick white 24 30: repeat once +20", "Miss miss 72")
    assert duel(a, hits(40)).spin.a == F(1, 16)


def test_boost_comes_before_a_factor_and_additions_after():
    a = figure("Dance white 48 0: boost +20", "Cut white 48 30", power="damage x2; damage +5")
    assert duel(a, hits((30 + 20) * 2 + 5)).spin == (0, F(1, 2), F(1, 2))


def test_boosted_attack_may_repeat():
    a = figure("Dance white 48 0: boost x2", "Spin white 48 30: repeat")
    assert duel(a, hits(120)).spin.tie == F(1, 2) * F(1, 4) + F(1, 2) * F(1, 16)


def test_damage_changes_leave_an_attack_printed_at_zero_alone():
    assert duel(hits(0), hits(10), a_damage=30).knocked_out == A_FALLS


def test_endure_saves_the_loser_below_and_above_its_bounds():
    odds = duel(SPINNER, hits(10, "endure 50; endure 200+"))
    assert odds.spin.a == F(1, 2)
    assert odds.knocked_out.b == F(1, 8) + F(1, 16)


def test_confusion_moves_repeated_spins_too():
    a = figure("Miss miss 72", "Spin white 24 50: repeat")
    assert duel(a, hits(50), a_condition="confused").spin.a == F(9, 16)


def test_burn_makes_the_smallest_attack_a_miss():
    a = figure("Big white 64 50", "Small white 32 90")
    odds = duel(a, hits(40), a_condition="burned")
    assert (odds.a_disabled, odds.spin) == ("Small", (0, F(1, 3), F(2, 3)))


def test_frozen_wheel_is_a_miss_with_no_effects():
    assert duel(hits(90, "endure 99"), hits(10), a_condition="frozen").knocked_out == A_FALLS


@pytest.mark.parametrize(("paralysis", "lost"), [("owner", "Weak"), ("smallest", "Strong")])
def test_paralysis_takes_the_attack_that_the_rules_say(paralysis, lost):
    a = figure("Strong white 32 90", "Weak white 64 10")
    odds = duel(a, hits(50), a_condition="paralyzed", rules=Rules(paralysis=paralysis))
    assert (odds.a_disabled, odds.spin.a) == (lost, F(1, 3) if lost == "Weak" else 0)


def test_paralysis_counts_effects_and_takes_the_first_of_equals():
    a = figure("Curse white 32 10: if fallen: ko foe", "One white 32 10", "Two white 32 10")
    assert duel(a, hits(50), a_condition="paralyzed").a_disabled == "One"


def test_paralysis_is_judged_with_the_conditions_that_the_battle_began_with():
    a = figure("Eat blue 48: ko [asleep]", "Hop blue 48")
    assert duel(a, MISS, a_condition="paralyzed", b_condition="asleep").a_disabled == "Hop"


@pytest.mark.parametrize(
    ("a", "b", "falls"),
    [
        (hits(10, "if fallen: ko foe"), hits(50), BOTH),
        (hits(10, "ko foe"), blue(), NEITHER),
        (hits(10, "ko foe"), hits(10), NEITHER),
        (hits(10, "if tied: ko foe"), hits(10), B_FALLS),
        (hits(50, "if won: ko self"), hits(10, "endure 50"), NEITHER),
        (blue("if foe purple: ko foe"), figure("Hex purple 96 1"), B_FALLS),
        (figure("Zap gold 96 10: ko self"), figure("Hex purple 96 1: ko foe"), BOTH),
        (blue("ko neighbours then ko self"), MISS, BOTH),
        (blue("ko [behind foe]"), MISS, NEITHER),
        (blue("ko [beside foe]"), MISS, A_FALLS),
        (blue("ko one [any]"), MISS, B_FALLS),
        (blue("bench foe then ko foe"), MISS, NEITHER),
        (blue("bench foe then ko foe"), figure("Miss miss 96", power="immune push"), B_FALLS),
        (hits(10, "bench foe"), hits(50, "ko self"), A_FALLS),
        (blue("inflict foe burned then ko [burned]"), MISS, NEITHER),
        (blue("inflict foe burned", power="after battle: ko [burned]"), MISS, B_FALLS),
        (hits(10, power="after battle: ko foe"), hits(50), BOTH),
        (hits(40, power="damage +20 when attacking"), hits(50), B_FALLS),
        (hits(50), hits(40, power="damage +20 when attacking"), B_FALLS),
        (hits(40, power="damage +20 at entry"), hits(50), A_FALLS),
        (hits(40, power="damage +20 for Hit"), hits(50), B_FALLS),
        (hits(40, power="neighbours +30"), hits(20), A_FALLS),
        (hits(40, power="damage +20 foe is [type Fire]"), hits(50, types=("Fire",)), B_FALLS),
        (hits(10, power="gold"), figure("Hex purple 96 1"), B_FALLS),
    ],
)
def test_effects_and_powers_decide_who_falls(a, b, falls):
    assert duel(a, b).knocked_out == falls


def test_ko_on_spins_the_printed_wheel():
    b = figure("Miss miss 24", "Hit white 72 50")
    assert duel(blue("ko foe on miss"), b, b_condition="frozen").knocked_out.b == F(1, 4)


def test_sleep_ends_before_effects_but_after_damage_changes():
    a = hits(40, "if afflicted: ko self", power="damage +20 when afflicted")
    assert duel(a, hits(50), a_condition="asleep").knocked_out == B_FALLS


def test_option_harmless_white_wins():
    assert duel(hits(0), MISS).knocked_out == B_FALLS
    rules = Rules(harmless_white_wins=False)
    assert duel(hits(20), MISS, a_condition="poisoned", rules=rules).spin.tie == 1


def test_option_white_effects_on_tie():
    rules = Rules(white_effects_on_tie=True)
    assert duel(hits(10, "ko foe"), hits(10), rules=rules).knocked_out == B_FALLS


def test_respin_sends_a_fitting_winner_back_once():
    b = figure("Slam white 24 90", "Hex purple 24 1", "Miss miss 48")
    assert duel(hits(50, power="respin foe"), b).spin.b == F(1, 4)
    assert duel(hits(50, power="respin foe on purple"), b).spin.b == F(1, 4) + F(1, 8)


def test_respin_keeps_the_losers_landings():
    # The sum over n landings of 2**-(n+1) times the square of the foe's 2**-(n+1), and the Miss.
    a = figure("Spin white 48 50: repeat", "Miss miss 48", power="respin foe")
    assert duel(a, SPINNER).spin.b == F(1, 56) + F(1, 8)


def test_both_figures_may_respin():
    coin = figure("Hit white 48 50", "Miss miss 48", power="respin foe")
    assert duel(coin, coin).spin == (F(1, 8), F(1, 8), F(3, 4))


def test_repeat_that_would_take_minutes_in_fractions_is_rounded_and_says_so():
    slow = figure("Spin white 48 1: repeat", "Miss miss 48")
    odds = duel(slow, hits(9999, power="damage x9"))
    assert (odds.knocked_out, odds.rounded) == (A_FALLS, True)
    assert odds.to_json()["exact"]["knocked_out"]["a"] is None


def at_the_end(a, b, **options):
    return duel(a, b, to_the_end=True, **options).knocked_out


def test_to_the_end_battles_until_one_falls():
    a = figure("Hit white 16 90", "Miss miss 32", "Dodge blue 48")
    assert at_the_end(a, hits(50)) == (F(2, 3), F(1, 3), 0, 0)


def test_to_the_end_carries_conditions_over():
    a = figure("Hit white 48 40", "Toxic purple 48 1: inflict foe poisoned")
    assert at_the_end(a, hits(50)) == (F(1, 2), F(1, 2), 0, 0)
    assert at_the_end(a, hits(50, power="immune poisoned")) == A_FALLS
    assert at_the_end(a, hits(50, power="recovers poisoned")) == A_FALLS


def test_to_the_end_thaws_a_figure_after_one_battle():
    assert at_the_end(blue(), hits(50)) == NEITHER
    assert at_the_end(hits(50), MISS, a_condition="frozen") == B_FALLS


def test_to_the_end_a_charge_lasts_one_battle():
    a = figure("Hit white 32 40", "Focus blue 32: charge self +20", "Dodge blue 32")
    assert at_the_end(a, hits(50)) == (F(2, 3), F(1, 3), 0, 0)


def test_to_the_end_a_guard_lasts_one_battle():
    a = figure("Hit white 32 90", "Brace blue 32: guard self", "Miss miss 32")
    assert at_the_end(a, hits(50)) == (F(2, 5), F(3, 5), 0, 0)


def test_to_the_end_counts_benching_and_endless_battles_as_neither():
    assert at_the_end(figure("Hit white 48 9", "Shoo blue 48: bench foe"), MISS).neither == F(1, 2)
    numbing = figure("Numb purple 48 1: inflict foe noxious", "Hit white 48 10")
    assert at_the_end(numbing, hits(50)) == (F(1, 2), 0, 0, F(1, 2))
