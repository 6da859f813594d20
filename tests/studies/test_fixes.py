"""Fixes that a designer would print, for an expansion beside a base; see `tests.known_values`."""

from dataclasses import replace

import pytest

import tfg_sim as tfg
from tests.known_values import play_known_games, strength
from tfg_sim.analysis.forecast import Yardstick
from tfg_sim.game.edits.amounts import amounts, printable_steps, with_amount
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.terms import Colour
from tfg_sim.game.verbs import VERBS
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.valuation import Valuation
from tfg_sim.studies.tuning.dials import Ceiling, Dials
from tfg_sim.studies.tuning.drafting import WHEEL, Drafter
from tfg_sim.studies.tuning.search import EditSearch
from tfg_sim.studies.tuning.tune import find_fix

LADDER = "C=-2%,R=3%"


@pytest.fixture(scope="module")
def played():
    with pytest.MonkeyPatch.context() as patch:
        yield play_known_games(patch)


@pytest.fixture(scope="module")
def base(roster):
    return roster[::4]


@pytest.fixture(scope="module")
def worth(base):
    return lambda figure: strength(figure) - sum(map(strength, base)) / len(base)


@pytest.fixture(scope="module")
def mine(roster):
    def new(name, rarity, like, *edits):
        return tfg.edit(replace(roster[like], name=name, species=name, rarity=rarity), *edits)

    return tfg.Roster(
        [
            new("Hive", "R", "Lapras", "power=damage +80 per [own]"),
            new("Runt", "C", "Spearow", "mp=1", "2.damage=10"),
            new("Plain", "UC", "Lapras"),
        ]
    )


def test_an_expansion_lands_on_its_ladder_and_the_base_stays(mine, base, worth, played):
    result = tfg.tune_all(mine, base=base, targets=LADDER)
    assert result.roster.names == mine.names
    assert result.roster["Plain"] == mine["Plain"]
    assert worth(result.roster["Hive"]) == pytest.approx(0.03, abs=0.015)
    assert worth(result.roster["Runt"]) == pytest.approx(-0.02, abs=0.015)
    assert result.works
    assert "from their targets" in result.summary


def test_a_figure_has_the_value_that_balance_gives_it(mine, base, played):
    how = {"base": base, "games": 600}
    value = tfg.balance(mine, only="Plain", check=None, **how)["Plain"].value
    assert tfg.tune(mine, "Plain", lock="Plain", **how).before.value == value
    assert tfg.sensitivity(mine, "Plain", span=1, **how).value.value == value


def test_a_broken_power_is_mended_in_the_power_unless_that_is_locked(mine, base, played):
    free, locked = (
        tfg.tune(mine, "Hive", base=base, targets=LADDER, alternatives=1, lock=lock)
        for lock in ((), "power")
    )
    assert (free.target, free.works) == (0.03, True)
    assert free.best.figure.power.modifiers[0].amount < 80
    assert tfg.edit(mine, *free.edits) == free.roster
    assert {one.figure.power for one in locked.alternatives} == {mine["Hive"].power}


def test_a_drastic_edit_is_a_stated_last_resort(mine, base, played):
    result = tfg.tune(mine, "Hive", base=base, target=0.09, lock="power,mp,damage,stars")
    miss = result.best.figure.wheel.share(Colour.MISS)
    assert miss > max(figure.wheel.share(Colour.MISS) for figure in base)
    assert "last resort" in result.summary
    assert "passes the roster's largest" in result.to_json()["alternatives"][0]["last_resort"][0]


@pytest.mark.parametrize("name", ["Blastoise", "Lugia", "Raikou", "Charizard"])
def test_a_large_cut_is_spread_and_leaves_every_attack_half(roster, name):
    dials = Dials(roster[name], (), Ceiling.of(roster))
    drafter = Drafter(dials, Yardstick(roster[::4], tfg.Rules()))
    draft = drafter.draft(dials.unedited, WHEEL, -0.07, 0.005)
    old, new = roster[name].wheel, dials.edited(draft).wheel
    assert drafter.expects(draft) == pytest.approx(-0.07, abs=0.005)
    assert sum(map(bool, draft)) > 1
    assert all(2 * b.damage >= a.damage for a, b in zip(old.segments, new.segments, strict=True))
    assert new.share(Colour.MISS) <= max(figure.wheel.share(Colour.MISS) for figure in roster)


@pytest.mark.parametrize("seed", range(3))
def test_a_finalist_that_misses_is_refined(mine, base, worth, played, monkeypatch, seed):
    # With no steering, the first draft is far off.
    monkeypatch.setattr(EditSearch, "_steer", lambda *_, **__: None)
    played.clear()
    result = tfg.tune(mine, "Hive", base=base, target=0.08, lock="mp,arc,damage,stars", seed=seed)
    tried = list(dict.fromkeys(matchup.a.guests[0] for matchup, _ in played))
    assert abs(worth(tried[1]) - 0.08) > result.band == 0.02 > abs(worth(result.best.figure) - 0.08)


@pytest.mark.parametrize("seed", range(3))
def test_an_interval_too_wide_for_the_band_gets_more_games(mine, base, played, seed):
    how = {"lock": "mp,arc,damage,stars", "margin": 0.018, "seed": seed}
    result = tfg.tune(mine, "Hive", base=base, target=0.085, **how)
    assert result.works
    assert result.after.half_width < 0.015


def test_a_study_gets_a_confirmed_fix_in_its_own_session_for_few_games(mine, base, worth, played):
    valuation = Valuation.of(mine, base=base, band=0.05)
    known = tfg.Estimate(worth(mine["Runt"]), (-0.2, 0.0), 100)
    with Session("report", [tfg.Field(base)], RunOptions()) as session:
        fix = find_fix(session, valuation, mine["Runt"], before=known)
    assert (fix.before, fix.outcome) == (known, "tuned")
    assert abs(worth(fix.best.figure)) < 0.05
    assert fix.record.games < 20_000


def test_a_figure_of_the_base_is_not_tuned(mine, base):
    with pytest.raises(tfg.InputError, match="is in the base"):
        tfg.tune(mine, base.names[0], base=base)


@pytest.mark.parametrize("text", [one for usage in VERBS.values() for one in usage.examples])
def test_every_verb_that_shows_a_number_can_be_tuned(text):
    cell = parse_power(f"at turn start: {text}") if text == "end-turn" else parse_effect(text)
    assert bool(amounts(cell)) == any(map(str.isdigit, text))


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("jump 2", ["jump 1", "jump 2", "jump 3", "jump 4"]),
        ("retreat 2-3", ["retreat 2", "retreat 2-3", "retreat 2-4", "retreat 2-5", "retreat 2-6"]),
        ("charge foe -20", [f"charge foe -{n}" for n in (10, 20, 30, 40)]),
        ("boost x2", ["boost x2", "boost x3", "boost x4"]),
    ],
)
def test_a_number_keeps_its_sign_and_its_limits(text, choices):
    (amount,) = amounts(effect := parse_effect(text))
    values = map(amount.after, printable_steps(effect, amount))
    assert [str(with_amount(effect, amount.path, value)) for value in values] == choices
