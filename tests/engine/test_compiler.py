import ast
import runpy
from pathlib import Path

import pytest

from tfg_sim.engine import compiler
from tfg_sim.engine.layout import dtype, offset
from tfg_sim.engine.records import FigureData, State
from tfg_sim.players.agent import Agent
from tfg_sim.runs.terminal import compiling


def test_a_cache_that_cannot_be_written_is_named_with_its_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "cache_folder", lambda: tmp_path / "cache" / "hash")
    (tmp_path / "cache").touch()
    assert "every time: set TFG_SIM_CACHE" in compiling()
    (tmp_path / "cache").unlink()
    assert "happens once" in compiling()


def test_every_file_with_compiled_code_is_in_the_caches_hash():
    """Otherwise an edit to it would leave stale machine code in use."""
    marks = {"rule", "inline", "rare", "entry", "long_entry"}
    compiled = {
        path
        for path in Path(compiler.PACKAGE).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if marks & {ast.unparse(mark) for mark in getattr(node, "decorator_list", ())}
    }
    assert len(compiled) > 20
    assert compiled <= set(compiler.hashed_files())


def test_states_of_a_search_start_on_cache_lines():
    assert dtype(State).itemsize % 64 == 0, "change `State.filler`"
    assert offset(Agent, "stack") % 64 == 0


def test_fields_that_are_copied_only_in_part_stand_last():
    assert dtype(State).names[-2:] == ("marks", "filler")
    assert dtype(FigureData).names[-1] == "segment"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads an entry that returns a constant, as a new process would."""
    source = tmp_path / "source.py"
    monkeypatch.setattr(compiler, "cache_folder", lambda: tmp_path / "cache")

    def load(constant, hashed):
        monkeypatch.setattr(compiler, "hashed_files", lambda: [source] if hashed else [])
        source.write_text(f"@entry\ndef constant():\n    return {constant}\n")
        return runpy.run_path(str(source), {"entry": compiler.entry}, __name__)["constant"]

    return load


def test_an_entry_outside_the_hashed_files_never_runs_stale_code(load):
    assert load(1, hashed=False)() == 1
    assert load(2, hashed=False)() == 2


def test_code_for_another_processor_does_not_count_as_cached(load, monkeypatch):
    assert not compiler.is_cached(load(1, hashed=True))
    load(1, hashed=True)()
    assert compiler.is_cached(load(1, hashed=True))
    monkeypatch.setattr("numba.core.codegen.CPUCodegen.magic_tuple", lambda _: ("another",))
    assert not compiler.is_cached(load(1, hashed=True))


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_damaged_code_does_not_count_as_cached(load, tmp_path, pattern):
    load(1, hashed=True)()
    (file,) = (tmp_path / "cache").glob(pattern)
    file.write_bytes(file.read_bytes()[:40])
    assert not compiler.is_cached(load(1, hashed=True))
    assert load(1, hashed=True)() == 1
