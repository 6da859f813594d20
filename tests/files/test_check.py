import pytest

import tfg_sim as tfg
from tests.files.sheets import CLEAN, HEADER

SLOW = f"{HEADER}\nA,1,Hit,white,48,10\nA,1,Miss,miss,48\n"


def found(ran, level):
    return [(finding["row"], finding["message"]) for finding in ran.json[level]]


def test_clean_files_have_no_findings(cli, saved):
    for file in (saved(CLEAN), "builtin"):
        result = cli("check", file, "--format", "json").json
        assert result.pop("readings")
        assert result == {"ok": True, "errors": [], "warnings": [], "notices": [], "unmodelled": []}


def test_check_lists_every_error_at_once_by_row(cli, saved):
    text = CLEAN.replace("white,40,50", "wite,40,fifty").replace("push", "psuh").replace("72", "70")
    ran = cli("check", saved(text))
    lines = [line for line in ran.out.splitlines() if line.startswith("error")]
    assert [line.split(".csv, ")[1].split(":")[0] for line in lines] == [
        "row 2",
        "row 2",
        "row 4",
        "rows 6-7",
    ]
    assert (ran.code, "4 errors" in ran.err, "Did you mean push?" in ran.out) == (2, True, True)


@pytest.mark.parametrize(
    ("text", "row", "warning"),
    [
        (CLEAN.replace("50,,if fallen: inflict foe burned", "0,,"), 2, "no damage and no effect"),
        (CLEAN.replace("push foe 1 then wait foe", ""), 4, "Purple with no effect"),
        (CLEAN.replace("blue", "miss"), 5, "Dodge is coloured as a Miss"),
        (CLEAN.replace("miss,12", "blue,12"), 3, "Miss is coloured Blue"),
        (CLEAN.replace(",,2,", ",,0,"), 4, "no stars"),
        (CLEAN.replace("push foe", "if won: push foe"), 4, "can never happen"),
        (CLEAN.replace("wait foe", "wait [species Flabebo]"), 4, "Did you mean Flabébé?"),
        (CLEAN.replace(",3,", ",0,"), 6, "cannot leave the bench"),
        (
            CLEAN + "".join(f"F{n},2,Hit,white,96,{n}\n" for n in (50, 5, 60, 70)),
            9,
            "Hit can never win",
        ),
        (SLOW, None, "can make its first move"),
    ],
)
def test_likely_mistake_is_a_warning_on_its_row(text, row, warning, cli, saved):
    [(given_row, message)] = found(cli("check", saved(text), "--format", "json"), "warnings")
    assert (given_row, warning in message) == (row, True)


@pytest.mark.parametrize(
    ("power", "cards", "stuck"),
    [("", "[]", True), ("", '["Long Throw"]', False), ("mp +1 from bench", "[]", False)],
)
def test_team_that_cannot_make_its_first_move_is_a_warning(power, cards, stuck, cli, saved):
    roster = saved(f"{HEADER},power\nA,1,Hit,white,96,10,,,no-limit; {power}")
    teams = saved(f'[teams.T]\nfigures = ["6x A"]\ncards = {cards}', "teams.toml")
    ran = cli("check", teams, "--roster", roster)
    assert (ran.code, "Team T cannot make its first move" in ran.out) == (0, stuck)


def test_check_lists_every_error_of_teams_and_of_rules(cli, saved):
    teams = saved(
        '[teams.A]\nfigures = ["Golum", "Zubt"]\n[teams.B]\nfigures = ["Golem"]', "t.toml"
    )
    assert "3 errors" in cli("check", teams).err
    assert "2 errors" in cli("check", saved("cards = 99\nwiat = 1", "r.toml")).err
    assert cli("check", saved("cards = 2", "r.toml")).code == 0


def test_expansion_is_checked_against_the_roster_beside_it(cli, saved):
    ran = cli("check", saved(CLEAN.replace("Flabébé", "Golem")), "--roster", "builtin")
    assert (ran.code, "Golem is also in builtin" in ran.out) == (2, True)


def test_check_finds_the_known_faults_of_the_public_roster(cli, shared):
    ran = cli("check", shared / "data" / "duel-2017-05.csv", "--format", "json")
    named = {message.split(": ")[1] for _, message in found(ran, "warnings")}
    assert named == {"Machop", "Tropius", "Golbat", "Ledyba", "Braixen", "Duosion", "Magikarp"}


@pytest.mark.parametrize(
    ("effect", "warning"),
    [
        ("if fallen and afflicted: ko foe", "loses its condition as it falls"),
        ("if won and foe is [poisoned]: yield", "loses its condition as it falls"),
        ("if foe is [poisoned] and foe is [burned]: ko foe", "one condition at most"),
        ("if foe is [asleep/frozen]: ko foe", "wakes when it spins"),
        ("if won: inflict foe burned", "the foe has already fallen"),
        ("if won: swap", "the foe has already fallen"),
        ("if fallen: retreat 1", "this figure has already fallen"),
        ("if fallen: throw 1", "this figure has already fallen"),
        ("if won and afflicted: remove foe then advance then yield", None),
        ("if fallen and foe is [asleep/burned]: push foe 1 then remove self then yield", None),
    ],
)
def test_effect_that_can_never_act_is_a_warning(effect, warning, cli, saved):
    sheet = saved(CLEAN.replace("if fallen: inflict foe burned", effect))
    warnings = found(cli("check", sheet, "--format", "json"), "warnings")
    assert [(row, warning in message) for row, message in warnings] == [(2, True)] * bool(warning)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("figure,count\nGolem,3\nZubat,3\nSwitch,1", "mine.csv"),
        ("Name;Qty;Colour\nGolem;3;brown\nZubat;3;blue\nSwitch;1;", "mine.csv"),
        ("3x Golem\nZubat: 3\nSwitch", "mine.txt"),
        ("Golem = 3\nZubat = 3\nSwitch = 1", "mine.toml"),
        ("[figures]\nGolem = 3\nZubat = 3\n[cards]\nSwitch = 1", "mine.toml"),
        ('figures = ["3x Golem", "3x Zubat"]\ncards = ["Switch"]', "mine.toml"),
    ],
)
def test_collection_is_checked_as_one(text, name, saved):
    clean = tfg.check(saved(text, name))
    assert (clean.ok, clean.contents) == (True, ["a collection", "6 figures, 1 card"])
    [error] = tfg.check(saved(text.replace("Zubat", "Zubt"), name)).errors
    assert error.fix == "Did you mean Zubat?"


@pytest.mark.parametrize(
    "text", ["Golem,2,Rock,white,96,50", "figure,mp,colour,arc\nGolem,2,red,96"]
)
def test_broken_roster_is_not_taken_for_a_collection(text, saved):
    [error] = tfg.check(saved(text)).errors
    assert "header" in error.cause


def test_check_opens_a_file_whose_name_starts_with_a_tilde(cli, saved, monkeypatch):
    monkeypatch.chdir(saved(CLEAN, "~r.csv").parent)
    assert cli("check", "./~r.csv").code == 0
