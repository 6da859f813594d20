import errno
import json
import os

import openpyxl
import polars as pl
import pytest

from tfg_sim import InputError
from tfg_sim.files import output

TABLE = pl.DataFrame({"name": ["=1+1", "@x", "Flabébé"], "value": [-0.5, float("nan"), None]})


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_failed_write_leaves_the_old_file_and_nothing_else(failure, raised, tmp_path):
    def write_half():
        with output.replacing(tmp_path / "out.txt") as temporary:
            temporary.write_bytes(b"ne")
            raise failure

    output.write_text(tmp_path / "out.txt", "old")
    with pytest.raises(raised):
        write_half()
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_folder_is_not_replaced_by_a_file(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        output.write_text(tmp_path, "text")


def test_csv_guards_text_that_looks_like_a_formula_but_not_negative_numbers(tmp_path):
    output.write_table(TABLE, tmp_path / "new" / "t.csv")
    text = (tmp_path / "new" / "t.csv").read_text(encoding="utf-8")
    assert text == "\ufeffname,value\n'=1+1,-0.5\n'@x,nan\nFlabébé,\n"


def test_workbook_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    output.write_workbook({"a/b": TABLE, "A B": [["x"], ["{=1}"]]}, tmp_path / "t.xlsx")
    first, second = openpyxl.load_workbook(tmp_path / "t.xlsx").worksheets
    assert [(cell.value, cell.data_type) for cell in first[2]] == [("=1+1", "s"), (-0.5, "n")]
    assert (second["A2"].value, second["A2"].data_type) == ("{=1}", "s")


def test_folders_are_synced_once_the_file_has_its_name(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "out.txt", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    output.write_text(path, "text")
    file, new, old = (one.stat().st_ino for one in (path, path.parent, tmp_path))
    assert synced == [(file, False), (new, True), (old, True)]


def test_json_comes_a_row_at_a_time_and_reads_back():
    value = {"t": [[0.5] * 50] * 50, 'a "é"': [{}, [], None, ("x", True)], 7: {"n": [1, None]}}
    pieces = list(output.json_pieces(value))
    assert json.loads("".join(pieces)) == json.loads(json.dumps(value))
    assert max(map(len, pieces)) == len(json.dumps(value["t"][0]))


def test_long_table_keeps_every_row_and_marks_a_late_accent(tmp_path):
    names = ["name", *map(str, range(25_000)), "Flabébé"]
    output.write_table([[name] for name in names], tmp_path / "long.csv")
    assert (tmp_path / "long.csv").read_bytes() == "\n".join([*names, ""]).encode("utf-8-sig")


def test_table_too_long_for_a_workbook_is_refused(tmp_path):
    with pytest.raises(InputError, match="Write it as CSV"):
        output.write_table(pl.DataFrame({"n": range(2**20)}), tmp_path / "long.xlsx")
