import ast
import os
import shlex
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import typer

import tfg_sim
from tfg_sim.cli.app import COMMANDS, app


def program(*args, env=(), **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | how
    command = [sys.executable, "-m", "tfg_sim", *args]
    return subprocess.run(command, env=os.environ | dict(env), check=False, **how)


def test_version(cli):
    assert cli("--version").out == f"tfg-sim {tfg_sim.__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_whose_options_exist(cli, name):
    assert f"Example: tfg-sim {name}" in cli(name, "--help").out
    command = typer.main.get_command(app).commands[name]
    flags = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    for example in import_module(f"tfg_sim.cli.{COMMANDS[name]}").EXAMPLES:
        assert {word for word in shlex.split(example) if word.startswith("--")} <= flags


def test_help_loads_no_heavy_library():
    loaded = program("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    modules = {line.rpartition("|")[2].strip() for line in loaded.splitlines()}
    assert "typer" in modules
    assert not modules & {"numba", "matplotlib", "polars", "scipy", "pandas"}


def test_every_public_name_loads_and_is_known_to_type_checkers():
    tree = ast.parse(Path(tfg_sim.__file__).read_text(encoding="utf-8"))
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    typed = {alias.asname for node in imports for alias in node.names if alias.asname}
    assert typed == set(tfg_sim.__all__)
    for name in tfg_sim.__all__:
        assert getattr(tfg_sim, name).__name__ == name
