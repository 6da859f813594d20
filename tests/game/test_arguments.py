"""The loading, saving and editing functions accept what is natural, and name any other mistake."""

import io

import pytest

import tfg_sim as tfg


def test_roster_loads_from_none_or_any_list_of_paths(roster, tmp_path):
    tfg.save_roster(roster["Doduo"], tmp_path / "a.csv")
    tfg.save_roster(roster[-2:], tmp_path / "b.csv")
    paths = sorted(tmp_path.glob("*.csv"))
    assert tfg.load_roster(None) == roster
    assert tfg.load_roster(paths) == tfg.load_roster(iter(paths)) == tfg.load_roster(*paths)
    assert tfg.load_roster(paths).names == ("Doduo", *roster.names[-2:])


def test_roster_is_also_a_sequence_of_figures(roster):
    assert (roster[0], roster[-1]) == (roster.figures[0], roster.figures[-1])
    assert list(reversed(roster)) == list(roster[::-1])
    assert roster[0] in roster
    assert tfg.Roster([roster[0]] * 3) == roster[:1]
    assert tfg.edit(roster[0], "mp=9") not in roster
    assert roster[:2].with_figures(roster[2:4], [roster[4]]) == roster[:5]


def test_edits_come_singly_in_a_list_or_in_a_mapping(roster):
    edits = ["Doduo.mp=2", "Doduo.2.damage=30"]
    mapping = {"Doduo.mp": 2, "Doduo.2.damage": 30}
    assert (
        tfg.edit(roster, *edits) == tfg.edit(roster, edits) == tfg.edit(roster, mapping) != roster
    )


def test_team_is_found_from_a_list_of_names_figures_and_cards(roster, tmp_path):
    team = tfg.find_team("3x Golem, 3x Zubat, Switch")
    assert (
        tfg.find_team(["3x Golem", "2 zubat", roster["Zubat"], tfg.Rules().card("Switch")]) == team
    )
    assert tfg.find_team(team) == team
    tfg.save_teams(team, tmp_path / "one.toml")
    assert list(tfg.load_teams(tmp_path / "one.toml", roster=list(roster)).values()) == [team]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda r: tfg.load_roster([]), "list of files is empty"),
        (lambda r: tfg.load_roster(r), "path of a file is needed, not <Roster"),
        (lambda r: tfg.load_roster(io.StringIO("figure")), "path of a file"),
        (lambda r: tfg.load_rules({"cards": 0}), "path of a file"),
        (lambda r: tfg.load_teams(rules="rules.toml"), "load_rules"),
        (lambda r: tfg.check(r), "path of a file"),
        (lambda r: tfg.save_roster("r.csv", r), r"Write save_roster\(roster, "),
        (lambda r: tfg.save_roster(["Doduo"], "r.csv"), "takes a list of figures"),
        (
            lambda r: tfg.save_roster([r[0], tfg.edit(r[0], "mp=9")], "r.csv"),
            "Two figures are named",
        ),
        (lambda r: tfg.save_teams(["Rush"], "t.toml"), "Only a Team can be saved"),
        (lambda r: tfg.save_teams(tfg.Field(r), "t.toml"), "not the random field"),
        (lambda r: tfg.find_team(None), "names no team"),
        (lambda r: tfg.find_team(["Golem"]), "the rules ask for 6"),
        (lambda r: tfg.edit(r, None), "An edit is a text"),
        (lambda r: tfg.edit(r, {"Doduo.mp": -1}), "from 0 to 9"),
        (lambda r: tfg.edit("Doduo.mp=2", r), "Only a roster, a figure or rules"),
        (lambda r: r[len(r)], "a place from 0 to"),
        (lambda r: r[["Doduo", "Zubat"]], "Give one name"),
        (lambda r: r["Doduo":"Zubat"], "must be a whole number"),
        (lambda r: r.with_figures("Doduo"), "takes a list of figures"),
        (lambda r: tfg.Rules().card(0), "name must be text"),
    ],
)
def test_mistaken_argument_is_named(call, message, roster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(tfg.InputError, match=message):
        call(roster)
    assert not list(tmp_path.iterdir())
