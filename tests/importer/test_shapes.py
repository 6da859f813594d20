"""Lists as the community keeps them: other keys, other shapes, and what is said of them."""

# ruff: noqa: E501

import csv
import io
import json

import pytest
import xlsxwriter

import tfg_sim as tfg

ROSTER = """figure,mp,types,power,attack,colour,arc,damage,stars,effect
Pebble,2,Rock/Ground,immune poisoned,Bonk,white,56,40,,inflict foe asleep
,,,,Dust,purple,24,,2,wait foe
,,,,Miss,miss,16,,,
Drip,3,Water,,Splash,gold,96,20,,
"""
POWER, SLEEP, WAIT = (
    "tough skin - this pokemon cannot get poisoned",
    "The foe falls asleep",
    "The foe waits",
)
SHEETS = {
    "a row for each segment": f"""Name,Movement,Type,Special Ability,Attack Wheel Size,Attack Name,Attack Type,Attack Value,Attack Ability
Pebble,2,Rock / Ground,{POWER},56,Bonk,White,40,{SLEEP}
Pebble,2,Rock / Ground,{POWER},24,Dust,Purple,☆☆,{WAIT}
pebble,2,rock/ground,{POWER}.,16,Miss,Red,,
Drip,3,Water,None,96,Splash,Gold,20,
""",
    "damage and text swapped": f"""Pokémon,MP,Type 1,Type 2,Ability,Name,Color,Size,Additional Notes,Damage
Pebble,2,Rock,Ground,{POWER},Bonk,White,56,40,{SLEEP}
,,,,,Dust,Purple,24,2,{WAIT}
,,,,,Miss,Red,16,,
Drip,3,Water,,,Splash,Gold,96,20,
""",
    "headings that fit two things": f"""Duel figures
Name;Move;Element;Ability;Attack;Type;Size;Power;Notes
Pebble;2;Rock/Ground;{POWER};Bonk;White;210;40;{SLEEP}
;;;;Dust;Purple;90;2;{WAIT}
;;;;Miss;Red;60;;
Drip;3;Water;;Splash;Gold;360;20;
""",
    "a row for each figure": "Name,MP,Type 1,Type 2,Ability,"
    + ",".join(
        f"Attack {n} {part}" for n in "123" for part in ("Name", "Type", "Size", "Value", "Notes")
    )
    + f"""
Pebble,2,Rock,Ground,{POWER},Bonk,White,56,40,{SLEEP},Dust,Purple,24,2,{WAIT},Miss,Red,16,,
Drip,3,Water,,,Splash,Gold,96,20
""",
    "the same headings again and again": "Name,MP,Types,Ability"
    + ",Attack,Colour,Size,Damage,Effect" * 3
    + f"""
Pebble,2,Rock/Ground,{POWER},Bonk,White,56,40,{SLEEP},Dust,Purple,24,2,{WAIT},Miss,Red,16,,
Drip,3,Water,,Splash,Gold,96,20
""",
    "a roster": ROSTER,
}


def attack(**more):
    return {"name": "Bonk", "color": "White", "wheelsize": 48, "damage": 40} | more


def figure(name="Pebble", first=None, **more):
    miss = {"name": "Miss", "color": "Red", "wheelsize": 48}
    return {"name": name, "movement": 2, "attacks": [first or attack(), miss]} | more


@pytest.fixture
def load(tmp_path):
    def load(data, **options):
        path = tmp_path / ("list.csv" if isinstance(data, str) else "list.json")
        path.write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return tfg.import_roster(path, **options)

    return load


@pytest.fixture
def expected(tmp_path):
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    return tfg.load_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize("shape", SHEETS)
def test_every_shape_of_sheet_gives_the_same_figures(load, expected, shape):
    assert load(SHEETS[shape]).roster == expected


@pytest.mark.parametrize("shape", ["a row for each segment", "a row for each figure"])
def test_sheet_reads_alike_as_a_workbook_and_as_flat_json(load, expected, tmp_path, shape):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx", {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(SHEETS[shape]))):
            sheet.write_row(number, 0, row)
    assert tfg.import_roster(tmp_path / "list.xlsx").roster == expected
    assert load(list(csv.DictReader(io.StringIO(SHEETS[shape])))).roster == expected


def test_a_dash_in_a_figures_own_cell_makes_no_namesake(load):
    rows = "Drip,3,R,Splash,White,48,20\nDrip,-,n/a,Miss,Red,48,"
    [drip] = load("Name,MP,Rarity,Attack,Colour,Size,Damage\n" + rows).roster
    assert (drip.mp, drip.rarity, len(drip.wheel.segments)) == (3, "R", 2)


@pytest.mark.parametrize("none", ["", "None"])
def test_a_namesake_keeps_its_power_to_itself(load, none):
    rows = [f"Drip,3,{power},Splash,White,48,20" for power in (none, none, POWER, POWER)]
    header = "Name,MP,Ability,Attack,Colour,Size,Damage"
    for order, powers in ((rows, [False, True]), (rows[::-1], [True, False])):
        assert [bool(f.power) for f in load("\n".join([header, *order])).roster] == powers


def test_a_scale_in_a_numbered_heading_is_refused(load):
    header = ",".join(f"Attack {n},Colour {n},Size {n},Damage {n} (x10)" for n in (1, 2))
    with pytest.raises(tfg.InputError, match="a scale"):
        load(f"Name,MP,{header}\nDrip,3,Splash,White,48,2,Drop,White,48,3")


def test_namesakes_in_a_sheet_are_told_apart_by_their_own_cells(load):
    rows = [
        "ID,Name,MP,Attack,Colour,Size,Damage",
        *["1,Mist,2,Hit,White,48,10"] * 2,
        "2,Mist,2,Hit,White,96,20",
    ]
    assert load("\n".join(rows)).roster.names == ("Mist", "Mist 2")


@pytest.mark.parametrize(
    "keys", [("primaryType", "secondaryType"), ("type1", "type2"), ("Element", "sub_type")]
)
def test_types_under_two_keys_are_both_read(load, keys):
    listed = figure(**dict(zip(keys, ("Water", "Ice"), strict=True)))
    assert load([listed]).roster["Pebble"].types == ("Water", "Ice")


def test_power_is_read_when_its_name_and_text_stand_apart(load):
    text = "This Pokémon can't be burned"
    for keys in (
        {"abilityName": "Damp", "abilityText": text},
        {"ability": "Damp", "ability_desc": text},
    ):
        assert str(load([figure(**keys)]).roster["Pebble"].power) == "immune burned"


@pytest.mark.parametrize(
    ("flag", "effect"),
    [
        ({"powerType": "stacking"}, "repeat"),
        ({"spinAgain": True}, "repeat"),
        ({"spinAgain": False}, ""),
        ({"powerType": "normal"}, ""),
        ({"powerType": "wobbly"}, "unmodelled"),
        ({"pierces": True}, "unmodelled"),
        ({"power": 70}, "unmodelled"),
        ({"damage": "40+"}, "unmodelled"),
        ({"damage": "40x", "notes": "The foe is burned"}, "unmodelled"),
        ({"color": "Purple", "damage": 2}, "unmodelled"),
        (
            {"color": "Purple", "damage": 2, "notes": "If the foe faints, take another turn"},
            "unmodelled",
        ),
        ({"iconUrl": "bonk.png", "type": "Rock"}, ""),
    ],
)
def test_whatever_a_segment_says_is_played_or_unmodelled(load, flag, effect):
    pebble = load([figure(first=attack(**flag))]).roster["Pebble"]
    assert str(pebble.wheel.segments[0].effect) == effect


def test_figure_with_a_key_that_may_change_play_is_not_fully_modelled(load):
    listed = [figure("Odd", weakness="Fire"), figure("Plain", weakness="", releaseDate="2017")]
    listed += [figure("Ranked", rankBonus=20), figure("Grown", evolutionBonus=10, powerId=4)]
    assert load(listed).unmodelled == ("Odd", "Ranked")


def test_notices_are_one_for_each_kind_and_the_gravest_is_first(load):
    listed = [figure(f"F{number}", wiki="x") for number in range(300)]
    for one in listed:
        one["attacks"] *= 2
    listed[-1]["weakness"] = "Fire"
    grave, left_out, unused = load(listed).notices
    assert "`weakness` (F299)" in grave
    assert "280 more" in left_out
    assert "not used: wiki" in unused


def test_list_without_mp_says_so_and_how_to_supply_it(load, cli, tmp_path):
    listed = [figure()]
    del listed[0]["movement"]
    with pytest.raises(tfg.InputError, match=r"the list has no MP.*mp=2"):
        load(listed)
    assert "--mp 2" in cli("import", tmp_path / "list.json").err
    given = load([*listed, figure("Own")], mp=3)
    assert [f.mp for f in given.roster] == [3, 2]
    assert "take the one given: Pebble." in given.notices[0]


def test_sample_lists_import_as_they_should(shared):
    def imported(name):
        return tfg.import_roster(shared / "cases" / "lists" / name)

    for name in (
        "lowercase-title.json",
        "english-sheet.csv",
        "near-miss-texts.json",
        "stacking.json",
    ):
        assert imported(name).unmodelled == ()
    assert imported("also.json").unmodelled == ("Blaster", "Blaster2")
    assert imported("split-types.json").roster["Fish"].types == ("Water",)
