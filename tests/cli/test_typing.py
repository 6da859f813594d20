"""What people really type, mistakes included."""

import pytest
from typer import BadParameter

from tfg_sim.cli.flags import read_count, read_share


@pytest.mark.parametrize("typed", ["20000", "20,000", "20 000", "20_000", "20k", "0.02M", "2e4"])
def test_a_count_reads_as_people_write_it(typed):
    assert read_count(typed) == 20_000


@pytest.mark.parametrize("typed", ["20.000", "20,00", "1,5k", "2.5", "1.25e1", "many", ""])
def test_a_doubtful_count_is_refused(typed):
    with pytest.raises(BadParameter):
        read_count(typed)


@pytest.mark.parametrize("typed", ["0.007", "0,007", "0.7%", "0,7 %", "7e-3"])
def test_a_margin_may_be_percent(typed):
    assert read_share(typed) == 0.007


@pytest.mark.parametrize("typed", ["tight", "%", "nan", "snan%", "1"])
def test_a_bad_margin_is_refused(cli, typed):
    assert cli("compare", "Rush", "Wall", "--margin", typed).code == 2


@pytest.mark.parametrize("command", [[], ["duel"]])
def test_help_shows_no_value_beside_a_flag(cli, command):
    page = cli(*command, "-h").out
    assert ("--help" in page, "bool" in page) == (True, False)


@pytest.mark.parametrize(
    "command", [("duel", "Zubat", "Doduo"), ("odds", "Zubat"), ("show", "Zubat")]
)
def test_an_edit_to_another_figure_is_pointed_out(cli, command):
    assert "Golem was not asked about" in cli(*command, "--set", "Golem.mp=3").err
    assert "not asked about" not in cli(*command, "--set", "Zubat.mp=1").err


def test_odds_takes_a_list_with_commas(cli):
    ran = cli("odds", "Zubat,", "Golem,Doduo", "--format", "json")
    assert ran.json["figures"] == ["Zubat", "Golem", "Doduo"]


def test_comparing_two_figures_points_to_duel(cli):
    assert "use `duel`" in cli("compare", "Pikachu", "Golem").err


def test_teams_given_as_a_roster_point_to_their_option(cli, tmp_path):
    (tmp_path / "t.toml").write_text('[teams.A]\nfigures = ["Golem"]', encoding="utf-8")
    assert "--teams" in cli("figures", "--roster", tmp_path / "t.toml").err


def test_a_chart_of_a_command_without_one_is_refused(cli, tmp_path):
    ran = cli("check", "builtin", "--out", tmp_path / "chart.png")
    assert (ran.code, "This command draws no chart" in ran.err) == (2, True)


def test_show_draws_the_wheel_and_prints_the_format_asked_for(cli, tmp_path):
    ran = cli("show", "Golem", "--out", tmp_path / "wheel.svg", "--format", "json")
    assert (ran.json["name"], (tmp_path / "wheel.svg").read_bytes()[:4]) == ("Golem", b"<svg")


def test_csv_names_the_unmodelled_on_standard_error(cli):
    edit = ("--set", "Zubat.power=unmodelled")
    ran = cli("compare", "Rush", "Wall", *edit, "--games", 2, "--format", "csv")
    assert "without some effects: Zubat" in ran.err
