"""What holds for every flag of every command."""

import inspect
from importlib import import_module
from typing import get_args

import pytest
import typer

import tfg_sim as tfg
from tfg_sim.cli.app import COMMANDS, make_app
from tfg_sim.cli.options import RUN

PROGRAM = typer.main.get_command(make_app())


def flags(kind):
    """Each command's flags whose values are of this type."""
    for name, home in COMMANDS.items():
        declared = inspect.signature(import_module(f"tfg_sim.cli.{home}").command).parameters
        for flag in PROGRAM.commands[name].params:
            held = get_args(declared[flag.name].annotation)[0] if flag.name in declared else None
            if kind in (held, *get_args(held)) and flag.opts[0].startswith("--"):
                yield name, flag


def parsed(name, *args):
    command = PROGRAM.commands[name]
    needed = ["x" for one in command.params if one.required]
    return command.make_context(name, [*needed, *args]).params


@pytest.mark.parametrize(
    ("kind", "typed", "meant", "known"),
    [(int, "1k", 1000, "--check-games"), (float, "3%", 0.03, "--target")],
)
def test_every_count_takes_1k_and_every_share_takes_percent(kind, typed, meant, known):
    assert known in {flag.opts[0] for _, flag in flags(kind)}
    for name, flag in flags(kind):
        assert parsed(name, flag.opts[0], typed)[flag.name] == meant, (name, flag.name)


def test_no_path_may_be_empty():
    paths = [
        (name, flag.opts[0])
        for name, command in PROGRAM.commands.items()
        for flag in command.params
        if flag.metavar in ("FILE", "DIR", "PATH") and flag.opts[0].startswith("--")
    ]
    assert ("compare", "--store") in paths
    for name, flag in paths:
        with pytest.raises(typer.BadParameter, match="empty"):
            parsed(name, flag, "")


@pytest.mark.parametrize("command", ["check", "new", "import", "diff"])
def test_nor_may_a_path_that_is_an_argument(cli, command):
    ran = cli(command, "")
    assert (ran.code, "empty" in ran.err) == (2, True)


def test_a_flag_given_twice_says_which_value_is_used(capsys):
    for name, flag in flags(int):
        assert parsed(name, flag.opts[0], "2", f"{flag.opts[0]}=4")[flag.name] == 4
        said = capsys.readouterr().err
        assert f"{flag.opts[0]} is given 2 times, and only the last is used: 4" in said


def test_flags_that_add_up_or_take_no_value_say_nothing(capsys):
    parsed("compare", "--set", "a", "--set", "b", "--robust", "--robust")
    assert capsys.readouterr().err == ""


def test_two_teams_files_add_up(cli, saved):
    six = '["Pikachu", "Golem", "Eevee", "Zubat", "Lugia", "Doduo"]'
    files = [saved(f"[teams.{name}]\nfigures = {six}", f"{name}.toml") for name in "AB"]
    ran = cli("matrix", "--teams", files[0], "--teams", files[1], "--games", 2, "--format", "json")
    assert ran.json["teams"] == ["A", "B"]


def test_a_run_option_is_a_keyword_of_the_studies():
    assert set(RUN) <= set(inspect.signature(tfg.compare).parameters)


def test_diff_says_when_an_edit_removes_a_segment(cli):
    edit = ("--set", "Doduo.2.arc=56")
    promised = cli("show", "Doduo", *edit).err.strip()
    ran = cli("diff", "builtin", *edit, "--games", 2, "--effort", "NONE", "--player", "search:1")
    assert "is gone" in promised
    assert promised in ran.err
