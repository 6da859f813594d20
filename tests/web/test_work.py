"""Nothing is lost: not by saving, a restart, another tab, or a change outside."""

import base64

import pytest

import tfg_sim as tfg
from tests.web.serving import MARKUP, SHEET, TEAMS
from tfg_sim.web.cells import cells_of, read_cells


def names(web):
    return [figure["name"] for figure in web.state["figures"]]


def test_every_starter_figure_reads_back_from_its_fields(roster):
    for figure in roster:
        assert read_cells(cells_of(figure), roster[0]) == figure


def test_a_mistake_names_its_field_and_changes_nothing(web):
    version = web.state["version"]
    for segment, typed, field in [
        (None, {"mp": "fast"}, "mp"),
        (None, {"figure": " "}, "figure"),
        (None, {"figure": "brook"}, "figure"),
        (None, {"power": "It sparkles."}, "power"),
        (0, {"damage": "-5"}, "0.damage"),
        (1, {"attack": ""}, "1.attack"),
        (1, {"effect": "The foe wobbles."}, "1.effect"),
        (2, {"arc": "0"}, "2.arc"),
        (2, {"arc": "28"}, "arcs"),  # these sum to 100, which a sheet could take for percent
    ]:
        assert [one["field"] for one in web.edit("Ember", segment, **typed)["problems"]] == [field]
    assert web.state["version"] == version


def test_saving_keeps_the_users_columns_and_a_copy_of_the_old_file(web):
    web.edit("Ember", 0, damage="70")
    web.edit("Ember", figure="Cinder")
    web.change("figure/remove", id="Moss")
    assert web.sheet.read_text("utf-8") == SHEET
    web.change("figures/save")
    assert "Cinder,2,R,Flare,white,56,70,,,the mascot" in web.sheet.read_text("utf-8")
    assert tfg.load_roster(web.sheet).names == ("Cinder", "Brook", MARKUP)
    assert web.sheet.with_name("mine.1.csv").read_text("utf-8") == SHEET
    assert web.fetch("figures/download") == web.sheet.read_bytes()
    assert web.state["sheet"]["unsaved"] == 0
    assert web.change("figures/undo")["state"]["sheet"]["unsaved"] == 1


def test_a_sheet_changed_outside_is_not_overwritten_and_both_changes_are_kept(web):
    web.edit("Ember", mp="3")
    web.edit("Moss", mp="1")
    outside = SHEET.replace("Brook,3", "Brook,2").replace("Moss,2", "Moss,3")
    web.sheet.write_text(outside, "utf-8")
    assert web.state["outside"]
    assert "changed outside" in web.change("figures/save")["problems"][0]["cause"]
    assert web.sheet.read_text("utf-8") == outside

    notice = web.change("figures/take-in")["state"]["notices"][-1]
    assert notice.startswith("Moss changed both here and in mine.csv")
    assert notice not in web.change("figures/save")["state"]["notices"]
    assert [figure.mp for figure in tfg.load_roster(web.sheet)] == [3, 2, 1, 1]


def test_a_tab_that_missed_a_change_is_turned_away(web):
    cells = web.cells("Ember")
    web.edit("Ember", mp="3")
    assert web.change("figure/edit", id="Ember", cells=cells, revision=0) == {"conflict": True}
    assert web.cells("Ember")["mp"] == "3"


def test_edits_teams_and_the_game_survive_a_restart(serve):
    web = serve()
    web.wait_for_engine()
    web.change("game/new", teams=["Hot", "Green"], players=["", "greedy"])
    web.play(25)
    web.edit("Ember", 0, effect="Poison the foe.")
    web.edit("Ember", figure="Cinder")
    web.change("figure/add", id="Brook")
    web.change("figure/remove", id="Moss")
    before, game = web.state, web.ask("game")
    web.stop()

    web = serve()
    web.wait_for_engine()
    assert names(web) == ["Cinder", "Brook", MARKUP, "Brook copy"]
    assert web.cells("Ember")["segments"][0]["effect"] == "Poison the foe."
    assert (web.state["teams"], web.state["notices"]) == (before["teams"], before["notices"])
    assert web.state["teams"][0]["figures"] == ["Brook", "Cinder", "Cinder"]
    assert web.ask("game") == game


def test_undo_and_redo_survive_a_restart_unless_the_sheet_changed(serve):
    web = serve()
    web.edit("Ember", figure="Cinder")
    web.change("figure/remove", id="Moss")
    web.change("figures/save")
    web.change("figure/add")
    web.change("figures/undo")
    web.stop()

    web = serve()
    web.change("figures/redo")
    assert names(web) == ["Cinder", "Brook", MARKUP, "New figure"]
    for _ in range(3):
        web.change("figures/undo")
    web.change("figures/save")
    assert "Ember,2,R,Flare,white,56,60,,,the mascot" in web.sheet.read_text("utf-8")
    assert set(names(web)) == {"Ember", "Brook", "Moss", MARKUP}
    web.stop()

    web.sheet.write_text(SHEET.replace("Brook,3", "Brook,2"), "utf-8")
    assert not serve().state["sheet"]["can_redo"]


def test_a_second_workbench_on_the_same_files_keeps_its_work_apart(serve):
    first, second = serve(), serve()
    first.edit("Ember", mp="3")
    second.edit("Ember", mp="1")
    assert "Another workbench" in second.state["notices"][-1]
    first.stop()
    assert serve().cells("Ember")["mp"] == "3"


@pytest.mark.parametrize("damaged", ["{", '{"figures": [{}]}', '{"teams": 5}'])
def test_kept_work_that_cannot_be_read_is_set_aside(serve, damaged):
    web = serve()
    web.stop()
    folder = web.server.bench.memory.folder
    (folder / "work.json").write_text(damaged)
    assert "could not be restored" in serve().state["notices"][-1]
    assert (folder / "unread-1.json").read_text() == damaged


def test_an_uploaded_sheet_joins_the_roster_until_it_is_undone(web):
    data = base64.b64encode(SHEET.replace("Ember", "Ash").encode()).decode()
    web.change("figures/upload", name="more.csv", data=data)
    assert names(web) == ["Ember", "Brook", "Moss", MARKUP, "Ash"]
    web.change("figures/undo")
    assert "Ash" not in names(web)


def test_teams_are_saved_into_their_file_once_they_are_legal(web):
    web.change("team/add", name="Wet", figures=["Brook"] * 2)
    assert "has 2 figures" in web.change("teams/save")["problems"][0]["cause"]
    web.change("team/edit", was="Wet", name="Wet", figures=["Brook"] * 3, cards=["Switch"])
    web.change("teams/save")
    assert web.teams.read_text("utf-8").startswith(TEAMS)
    web.change("team/remove", name="Hot")
    web.change("teams/save")
    inputs = {"roster": tfg.load_roster(web.sheet), "rules": tfg.load_rules(web.rules)}
    assert list(tfg.load_teams(web.teams, **inputs)) == ["Green", "Wet"]
    assert "the favourite" in web.teams.with_name("teams.1.toml").read_text("utf-8")
