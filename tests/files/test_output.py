import errno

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


def test_input_is_recognised_under_another_name(saved):
    path = saved("text")
    with pytest.raises(InputError, match="never overwritten"):
        output.refuse_overwriting(path.parent / ".." / path.parent.name / path.name, None, path)
