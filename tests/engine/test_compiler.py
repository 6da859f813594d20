import ast
from pathlib import Path

from tfg_sim.engine import compiler
from tfg_sim.studies.progress import compiling


def test_a_cache_that_cannot_be_written_is_named_with_its_cure(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "cache_folder", lambda: tmp_path / "cache" / "hash")
    (tmp_path / "cache").touch()
    assert "every time: set TFG_SIM_CACHE" in compiling()
    (tmp_path / "cache").unlink()
    assert "happens once" in compiling()


def test_every_file_with_compiled_code_is_in_the_caches_hash():
    """Otherwise an edit to it would leave stale machine code in use."""
    hashed = {path for pattern in compiler._COMPILED_IN for path in compiler.PACKAGE.glob(pattern)}
    marks = {"rule", "inline", "entry", "long_entry"}
    compiled = {
        path
        for path in Path(compiler.PACKAGE).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if marks & {ast.unparse(mark) for mark in getattr(node, "decorator_list", ())}
    }
    assert len(compiled) > 20
    assert compiled <= hashed
