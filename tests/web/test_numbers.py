"""The workbench's numbers are the commands', for the same seed."""

import pytest

import tfg_sim as tfg
from tfg_sim.game.wording import percent

JSON = ("--format", "json")


def test_duel_odds_are_those_of_duel_and_odds(web, cli):
    shown = web.ask("duel", a="Ember", b="Moss", a_condition="poisoned", b_damage="+30")
    flags = "--a-condition", "poisoned", "--b-damage", 30, "--roster", web.sheet
    told = cli("duel", "Ember", "Moss", *flags, *JSON).json["knocked_out"]
    assert {fate: chance for fate, (chance, _) in shown["falls"].items()} == pytest.approx(told)

    odds = web.edit("Ember", 0, damage="30")["figure"]
    roster = tfg.load_roster(web.sheet)
    for key, version in [("odds_before", roster), ("odds", tfg.edit(roster, "Ember.1.damage=30"))]:
        (ranked,) = (one for one in tfg.odds_table(version).rankings() if one.figure == "Ember")
        assert odds[key] == {
            "knocks_out": percent(ranked.knocks_out),
            "falls": percent(ranked.falls),
        }


def test_a_value_and_the_value_before_are_those_of_balance(serve, cli):
    web = serve(base=tfg.load_roster(), targets=["R=3%"])
    web.edit("Ember", mp="3")
    flags = *web.flags, "--base", "builtin", "--targets", "R=3%", "--only", "Ember"
    for kind, edit in [("value", ("--set", "Ember.mp=3")), ("before", ())]:
        shown = web.study(kind, id="Ember")["values"]["Ember"]
        (told,) = cli("balance", *flags, *edit, "--check", "none", *JSON).json["figures"]
        assert shown["interval"] == told["corrected_interval"]
        for field in ("value", "games", "verdict", "target"):
            assert shown[field] == told[field]


def test_a_comparison_and_a_replay_are_the_commands(web, cli):
    flags = "Hot", "Green", *web.flags, "--teams", web.teams, *JSON
    page = web.study("compare", a="Hot", b="Green", games="100")["page"]
    assert page["answer"][0]["lead"] == cli("compare", *flags, "--games", 100).json["summary"]
    frames = web.study("replay", a="Hot", b="Green", game="3")["replay"]["frames"]
    turns = cli("replay", *flags, "--game", 3).json["turns"]
    assert [frame["events"] for frame in frames[1:]] == [turn["events"] for turn in turns]


def test_an_edit_cancels_the_games_of_the_last(web):
    job = web.ask("study/start", kind="compare", a="Hot", b="Green", games="50000000")
    version = web.edit("Ember", mp="3")["state"]["version"]
    assert web.finished(job)["state"] == "cancelled"
    assert job["version"] != version
    assert web.change("figures/undo")["state"]["version"] == job["version"]
