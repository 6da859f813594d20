"""A program written against a release finds every field, column and attribute that it had.

Record new fields and columns with `python -m tests.test_public_surface`. When the manual gives a
result a new attribute, add it to `attributes.txt`.
"""

import pytest
import typer

from tests.release import outputs
from tfg_sim.cli.app import make_app

CALLS = sorted({line[4:].split(" | ")[0] for line in outputs.recorded("tfg.")})
ATTRIBUTES = (outputs.HERE / "attributes.txt").read_text("utf-8").splitlines()


def assert_as_recorded(source, seen):
    recorded, seen = outputs.recorded(source), set(seen)
    assert outputs.gone(recorded, seen) == [], "programs rely on these"
    assert outputs.unrecorded(recorded, seen) == [], "run `python -m tests.test_public_surface`"


@pytest.mark.parametrize("command", outputs.COMMANDS)
def test_a_command_gives_the_recorded_fields_and_columns(command):
    assert_as_recorded(f"tfg-sim {command} | ", outputs.command_outputs(command))


@pytest.mark.parametrize("call", CALLS)
def test_a_result_gives_the_recorded_fields_and_columns(call):
    assert_as_recorded(f"tfg.{call} | ", outputs.result_outputs(call))


def test_results_have_the_attributes_that_the_manual_gave_them():
    missing = []
    for path, names in (line.split(": ") for line in ATTRIBUTES):
        parts = outputs.parts_at(path)
        assert parts or any(name in path for name in outputs.BY_LUCK), path
        missing += [f"{path}.{n}" for n in names.split() if not all(hasattr(p, n) for p in parts)]
    assert missing == []


def test_every_command_that_prints_json_is_recorded():
    commands = typer.main.get_command(make_app()).commands.items()
    printing = {name for name, one in commands if any("--format" in p.opts for p in one.params)}
    # One is recorded as `tfg.report`, and the other in tests/players/test_fit.py.
    assert printing - set(outputs.COMMANDS) == {"report", "fit"}


@pytest.mark.parametrize(
    ("now", "gone"),
    [
        ({"score": 1, "figures": [{"mp": 2}], "cycles": []}, []),
        ({"figures": [{"mp": 2}], "cycles": []}, [".score: number"]),
        ({"score": "1", "figures": [{"mp": 2}], "cycles": []}, [".score: number"]),
        ({"score": None, "figures": [{"mp": 2}], "cycles": []}, [".score: number"]),
        ({"score": 1, "figures": [{"mp": 2.5}], "cycles": []}, [".figures[].mp: integer"]),
        ({"score": 1, "figures": [{"mp": 2}], "cycles": [{}]}, [".cycles[].size: integer"]),
    ],
)
def test_a_lost_field_or_a_changed_type_is_a_break_but_an_unlucky_run_is_not(now, gone):
    before = {"score": 0.5, "figures": [{"mp": 2}], "cycles": [{"size": 3}]}
    assert outputs.gone(set(outputs.fields(before, "")), set(outputs.fields(now, ""))) == gone
