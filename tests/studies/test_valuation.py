"""A figure has one value, however it is asked for."""

from dataclasses import replace

import numpy as np
import pytest

import tfg_sim as tfg
from tests.calibration import DUD, TITAN, agree, harder_hitting, swapped_in
from tests.known_values import play_known_games, strength, true_value
from tfg_sim.analysis.guests import GuestModel
from tfg_sim.game.team import Field
from tfg_sim.runs import loop
from tfg_sim.runs.matchup import Matchup
from tfg_sim.views.report.balance import report_page

QUICK = {"player": "search:1", "workers": 1}
ALONE = QUICK | {"check": None}
pytestmark = pytest.mark.filterwarnings("ignore:.*(too few to value|first look)")


@pytest.fixture(scope="module")
def copy(roster):
    return replace(roster["Charizard"], name="Copy", species="Copy", rarity="R")


@pytest.fixture
def known(monkeypatch):
    return play_known_games(monkeypatch)


@pytest.fixture
def sheet(tmp_path):
    def save(name, *figures):
        tfg.save_roster(figures, tmp_path / name)
        return tmp_path / name

    return save


def test_one_figure_takes_few_games_and_agrees_with_a_plain_swap(roster):
    result = tfg.balance(roster, only="lugia", **ALONE)
    (lugia,) = result.figures
    assert (lugia.name, lugia.verdict, result.cards, result.claims) == ("Lugia", "strong", (), ())
    assert lugia.corrected_half_width <= 0.015
    assert result.games <= 3_000
    assert agree(lugia, swapped_in(roster["Lugia"], roster, games=800, seed=1, **QUICK))
    assert result.summary.startswith("Lugia is worth +")


def test_known_values_narrow_a_guests_interval_and_wrong_ones_do_not_move_it(roster, known):
    values = tfg.balance(roster, games=200, **ALONE).values
    matchup = Matchup(Field(roster, (roster["Lugia"],)), Field(roster))
    games = loop.play_pairs(matchup, 0, 4_000)
    strengths = np.array([strength(figure) for figure in matchup.figures])
    luckless = 0.5 + strengths[games.figures[::2]].sum(axis=2) @ [1, -1]

    def measured(times, figures=values.figures):
        told = tuple(replace(v, value=times * true_value(roster, v.name)) for v in figures)
        model = GuestModel(matchup, replace(values, figures=told))
        model.add(games, luckless)
        return model.estimate()

    right, wrong, partly = measured(1), measured(-1), measured(1, values.figures[:5])
    assert 3 * right.half_width < partly.half_width < wrong.half_width
    assert partly == measured(0)
    assert all(one.covers(true_value(roster, "Lugia")) for one in (right, wrong, partly))


def test_a_live_page_sees_the_value_narrow(roster):
    seen = []
    tfg.balance(roster, only="Golem", games=600, progress=seen.append, **ALONE)
    first, *_, last = (now.estimates["Golem"] for now in seen if now.estimates)
    assert (first.games, last.games) == (200, 600)
    assert first.half_width > last.half_width


def test_many_names_or_a_card_are_valued_in_the_whole_field(roster):
    whole = tfg.balance(roster, games=300, **ALONE)
    for only in (roster.names[:9], ["Golem", "x attack"]):
        some = tfg.balance(roster, only=only, games=300, **ALONE)
        assert len(some.figures + some.cards) == len(only)
        assert all(v.value == whole[v.name].value for v in some.figures + some.cards)
        assert set(some.table()["name"]) == {v.name for v in some.figures + some.cards}


def test_a_broken_new_figure_moves_nobody_elses_value(copy):
    alone = tfg.balance([copy], base="builtin", games=200, **ALONE)
    beside = tfg.balance([TITAN, copy, DUD], base="builtin", games=602, **ALONE)
    assert [value.name for value in beside.figures] == ["Titan", "Copy", "Dud"]
    assert beside.games == 602
    assert beside["Titan"].verdict == "strong"
    even = tfg.balance([TITAN, copy], base="builtin", games=400, **ALONE)
    assert (even["Copy"].value, even["Copy"].interval) == (
        alone["Copy"].value,
        alone["Copy"].interval,
    )
    assert even.record.roster_hash != alone.record.roster_hash


def test_a_namesake_is_judged_as_a_revision_and_the_base_keeps_its_own(roster):
    stronger = replace(TITAN, name="Golem", species="Golem")
    result = tfg.balance([stronger], base=roster, games=200, check_games=100, **QUICK)
    assert result["Golem"].verdict == "strong"
    assert result.why["Golem"].duel_rank == 1
    assert result.check.values.games == result.check.shifts.games == 100
    assert "The base has its own Golem" in result._repr_html_()


@pytest.mark.parametrize("asked", [{}, {"only": "Lugia"}, {"base": "builtin", "only": "Lugia"}])
def test_every_way_of_asking_finds_the_true_value(roster, known, asked):
    result = tfg.diff(roster, edits="Lugia.mp=1", margin=0.02, effort="none", **asked)
    old, new = (
        true_value(version.roster, "Lugia") for version in (result.patch.old, result.patch.new)
    )
    change = result["Lugia"]
    for found, truth in ((change.before, old), (change.after, new), (change, new - old)):
        assert abs(found.value - truth) < 1.6 * found.half_width
    assert change.clear


def test_two_drafts_are_compared_with_the_values_that_balance_gives(cli, sheet, copy, tmp_path):
    same, gone = replace(copy, name="Same"), replace(DUD, rarity="C")
    v1, v2 = sheet("v1.csv", copy, same, gone), sheet("v2.xlsx", harder_hitting(copy), same, TITAN)
    how = ("--base", "builtin", "--targets", "R=3%,C=-2%", "--games", 600, "--player", "search:1")
    patch = cli("diff", v1, v2, *how, "--format", "json", "--out", tmp_path / "patch").json
    assert (patch["changed"], patch["added"], patch["removed"]) == (["Copy"], ["Titan"], ["Dud"])
    assert [one["name"] for one in patch["figures"]] == ["Copy", "Same"]
    assert patch["figures"][1]["interval"] == [0, 0]
    assert (patch["newly_strong"][0], patch["combinations"]) == ("Titan", None)
    assert "against the base" in (tmp_path / "patch" / "index.html").read_text("utf-8")
    values = cli("balance", "--roster", v2, *how, "--check", "none", "--format", "json").json
    after = [one["after"] for one in patch["figures"]] + patch["new_figures"]
    assert {(one["name"], one["value"], one["target"]) for one in values["figures"]} == {
        (one["name"], one["value"], one["target"]) for one in after
    }
    assert {one["name"]: one["target"] for one in after} == {"Copy": 0.03, "Same": 0.03, "Titan": 0}


def test_a_what_if_plays_only_the_figures_that_it_names(cli, tmp_path):
    edits = ("--set", "Doduo.mp=1", "--set", "Golem.mp=3")
    how = ("--only", "Doduo", "--games", 200, "--player", "search:1", "--out", tmp_path / "p.html")
    told = cli("diff", "builtin", *edits, *how, "--format", "json").json
    assert ([one["name"] for one in told["figures"]], told["cards"]) == (["Doduo"], [])
    assert (told["games"], told["record"]["games"], len(told["edits"])) == (200, 400, 2)


def test_a_patch_that_only_adds_to_an_expansion_has_no_health(copy):
    result = tfg.diff([copy], [copy, TITAN], base="builtin", only="Titan", games=100, **QUICK)
    assert (result.figures, result.newly_strong, result.health.after.games) == ((), ("Titan",), 0)
    assert "Game health" not in result._repr_html_()


def test_a_verdict_is_against_the_target(roster, known):
    worth = true_value(roster, "Lugia")
    for target, verdict in ((worth, "fair"), (worth - 0.1, "strong"), (worth + 0.1, "weak")):
        result = tfg.balance(roster, only="Lugia", targets={"Lugia": target}, band=0.05, check=None)
        assert (result["Lugia"].target, result["Lugia"].verdict) == (target, verdict)


def test_a_report_on_an_expansion_is_redrawn_and_its_next_draft_reuses_games(
    roster, copy, tmp_path
):
    how = {"base": roster[:8], "targets": "R=3%", "games": 120, "store": tmp_path, "quick": True}
    first = tfg.report([copy, TITAN], **how)
    assert [value.name for value in first.balance.figures] == ["Titan", "Copy"]
    assert first.findings[0].headline == "Titan is too strong for its target."
    assert "target +3.0" in report_page(first)
    second = tfg.resume_report(tmp_path, roster=[copy, DUD])
    assert second.balance["Copy"] == first.balance["Copy"]
    assert second.record.resumed_games >= 60
    again = tfg.resume_report(tmp_path)
    assert again.balance.figures == second.balance.figures
    assert again.record.resumed_games == again.record.games


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"only": "Titn"}, "Did you mean Titan"),
        ({"only": []}, "No figure is named"),
        ({"only": "Golem", "base": "builtin"}, "Golem is in the base"),
        ({"base": "mine.csv"}, "load_roster"),
        ({"base": []}, "a Roster with figures"),
        ({"base": "builtin", "within": "mp"}, "both within their mp and against a base"),
        ({"targets": "R=3%", "within": "mp"}, "against targets"),
    ],
)
def test_a_bad_question_is_refused_before_a_store_is_made(asked, message, tmp_path):
    with pytest.raises(tfg.InputError, match=message):
        tfg.balance([TITAN, DUD], store=tmp_path / "run", **asked)
    assert not (tmp_path / "run").exists()


def test_the_base_is_never_overwritten(cli, sheet):
    base = sheet("base.csv", TITAN, DUD)
    assert "also the input" in cli("balance", "--base", base, "--out", base).err
