import pytest

import tfg_sim as tfg

QUICK = ("--games", 20, "--player", "search:1")
EDITS = ("Doduo.2.arc=56", "Doduo.2.damage=90")


@pytest.mark.parametrize(
    "command",
    [("duel", "Doduo", "Zubat"), ("compare", "Rush", "field", *QUICK), ("balance", *QUICK)],
    ids=lambda command: command[0],
)
def test_set_acts_like_an_edited_file_and_says_who_gives_up_arc(cli, roster, tmp_path, command):
    tfg.save_roster(tfg.edit(roster, *EDITS), tmp_path / "edited.csv")
    what_if = cli(*command, *(f"--set={edit}" for edit in EDITS), "--format", "json")
    from_file = cli(*command, "--roster", tmp_path / "edited.csv", "--format", "json")
    assert what_if.json == from_file.json != cli(*command, "--format", "json").json
    assert "Miss (segment 5) gives up 4, and is gone" in what_if.err
    assert "Peck (segment 1) gives up 4, from 16 to 12" in what_if.err
