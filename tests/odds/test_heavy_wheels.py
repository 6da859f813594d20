"""Wheels with very many results get an answer, and never a silently shortened one."""

from fractions import Fraction

import pytest

from tests.odds.wheels import figure
from tests.scenario import Scenario, at
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Act
from tfg_sim.odds import battle
from tfg_sim.odds.table import knock_out_table
from tfg_sim.studies.duel.duel import duel


def test_rounded_odds_are_the_exact_ones_to_twelve_places(monkeypatch):
    a = figure(
        *("Spin white 40 30: repeat; endure 70", "Up white 8: boost +5", "On gold 8: boost x2"),
        *("Hex purple 20 2: ko foe on miss", "M miss 20"),
        power="respin foe on damage 60/blue",
    )
    b = figure("Spin gold 50 20: repeat", "D blue 20", "M miss 26", power="respin foe; damage -30")
    exact = duel(a, b, a_condition="paralyzed")
    monkeypatch.setattr(battle, "_MOST_WORK", 0)
    rounded = duel(a, b, a_condition="paralyzed")
    assert (exact.rounded, rounded.rounded, sum(rounded.knocked_out)) == (False, True, 1)
    assert rounded.knocked_out == pytest.approx(exact.knocked_out, abs=1e-12)
    assert rounded.spin == pytest.approx(exact.spin, abs=1e-12)


def test_many_repeats_with_respins_get_the_same_answer_from_duel_and_the_table():
    many = figure(*(f"A{n} white 8 {10 + n}: repeat" for n in range(12)), power="respin foe")
    table = knock_out_table([many], [many])[:, 0, 0]
    assert duel(many, many).knocked_out == pytest.approx(table.tolist(), abs=1e-12)


def test_repeat_that_is_too_long_even_for_floats_is_refused():
    arcs = [f"Spin white {Fraction(1, 100)} {damage}: repeat" for damage in (9973, 9967)]
    shifted = figure("M miss 95.98", *arcs, power="shift 1; respin foe")
    with pytest.raises(InputError, match="landings"):
        duel(shifted, shifted)


def odds_in_a_match(*segments, power=""):
    game = Scenario(a=at(8, *segments, power=power), x=at(9, "white 3005"))
    return game.do(Act.ATTACK, "a", other="x").match.battle_odds()


def test_match_follows_a_long_repeat_on_many_segments_to_its_end():
    odds = odds_in_a_match(*["Spin white 100 @3: repeat"] * 31, "miss @7")
    assert odds["b"] == pytest.approx(0.93**31, abs=1e-12)


def test_match_says_when_a_repeat_is_too_long_to_list():
    with pytest.raises(InputError, match="duel"):
        odds_in_a_match("miss @999", "Spin white 10: repeat", power="shift 1")
