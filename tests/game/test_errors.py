import pickle

import pytest

import tfg_sim as tfg
from tfg_sim.files.collection import load_collection


def problems(call, *args, **options):
    with pytest.raises(tfg.InputError) as refused:
        call(*args, **options)
    return refused.value.problems


def test_error_made_from_a_plain_string_prints_as_that_string():
    error = tfg.InputError("No.\nNever.")
    assert (isinstance(error, ValueError), str(error)) == (True, "No.\nNever.")


def test_error_keeps_its_problems_through_pickling():
    error = tfg.InputError("It is 92.", "Add 4.", file="r.csv", rows=(4, 7), column="arc")
    back = pickle.loads(pickle.dumps(error))
    assert (str(back), back.problems) == ("r.csv, rows 4-7: It is 92. Add 4.", error.problems)


def test_error_prints_ten_problems_and_holds_them_all():
    error = tfg.InputError([tfg.Problem("No.", file="r.csv", rows=(row,)) for row in range(1, 26)])
    assert len(error.problems) == 25
    assert str(error).splitlines()[10:] == ["r.csv: and 15 more; `tfg-sim check` lists them all."]


@pytest.mark.parametrize(
    ("load", "text", "key", "fix"),
    [
        (tfg.load_rules, "turn_limt = 1", "turn_limt", "Did you mean turn_limit?"),
        (tfg.load_rules, "[card.Switch]\namount = 1", "card.Switch.amount", "Leave it out."),
        (tfg.load_rules, "[board]\nlines = [[0, 1]]", "board.lines", "Add a line."),
        (
            tfg.load_teams,
            '[teams.A]\nfigures = ["Golum"]',
            "teams.A.figures",
            "Did you mean Golem?",
        ),
        (tfg.load_teams, "[teams.A]\nfigurs = []", "teams.A.figurs", "Did you mean figures?"),
        (load_collection, "Golum = 1", "Golum", "Did you mean Golem?"),
    ],
)
def test_problem_in_a_toml_file_has_its_key_and_fix(load, text, key, fix, tmp_path):
    (path := tmp_path / "mine.toml").write_text(text)
    [problem] = problems(load, path)
    assert (problem.file, problem.key, problem.fix) == (str(path), key, fix)


def test_problem_in_a_collection_has_its_row_and_column(tmp_path):
    (path := tmp_path / "mine.csv").write_text("name,qty\nGolum,1\nZubat,many")
    found = problems(load_collection, path)
    assert [(p.row, p.column) for p in found] == [(2, "figure"), (3, "count")]


def test_problem_of_an_edited_figure_has_its_field(roster):
    [problem] = problems(tfg.edit, roster, "Doduo.Dodge.damage=10")
    assert (problem.subject, problem.key, problem.column) == ("Doduo", "Doduo.4.damage", "damage")


def test_only_the_command_line_names_a_flag(cli, tmp_path):
    (path := tmp_path / "teams.toml").write_text("[teams.A]")
    assert "--" not in problems(tfg.load_rules, path)[0].fix
    assert "with --teams" in cli("duel", "Doduo", "Zubat", "--rules", path).err
