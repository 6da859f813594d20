import random
from dataclasses import replace
from fractions import Fraction

import pytest

import tfg_sim as tfg
from tests.files.sheets import CLEAN, HEADER, ROWS, with_arcs
from tests.generators import random_figures
from tfg_sim.game.effect import SpinAgain
from tfg_sim.game.plain import roster_hash
from tfg_sim.game.terms import Colour

PERCENT = ["41.67", "12.5", "29.17", "16.67", "75", "25"]
SAVED_AS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " ,\xa0"),
    "quotes": "\n".join(", ".join(f'"{cell}" ' for cell in row) for row in ROWS),
    "title and footer": f"My set; draft 3, final\n,,\n{CLEAN}\nMade in May\n",
    "empty rows": CLEAN.replace("\n", "\n,,,,,,,\n\n"),
    "empty first column": "\n".join(f",{line}" for line in CLEAN.splitlines()),
    "columns reordered": "\n".join(",".join(reversed(row)) for row in ROWS),
    "natural headings": CLEAN.replace(
        HEADER, "Pokémon,Movement,Move,COLOR,Size (96ths),Dmg,★,Effects"
    ),
    "type as colour": CLEAN.replace("colour", "Type"),
    "units row under mp": CLEAN.replace("effect\n", "effect\n,spots,,,96ths,,,\n"),
    "units row": CLEAN.replace("effect\n", "effect\n,,,,(96ths),(points),,\n"),
    "header again": CLEAN.replace("Farfetch'd,3,Leek", f"{HEADER}\nFarfetch'd,3,Leek"),
    "first row only": CLEAN.replace("\nFlabébé,2,", "\n,,").replace(",,Ember", "Flabébé,2,Ember"),
    "name on its own row": CLEAN.replace("Flabébé,2,", ",,").replace(
        "effect\n", "effect\nFlabébé,2\n"
    ),
    "name in any case": CLEAN.replace("Flabébé,2,Smoke", "FLABEBE,2,Smoke"),
    "sum rows": CLEAN.replace("blue,16,,,\n", "blue,16,,,\n,,,,96,,,\n") + "Total,,,,192,,,\n",
    "dashes": CLEAN.replace(",,,\n", ",-,—,none\n"),
    "finnish": CLEAN.replace("white", "Valkoinen")
    .replace("miss", "Ohi")
    .replace("purple", "Liila")
    .replace("blue", "Sininen"),
    "50x and stars": CLEAN.replace("30,,repeat", "30x,,").replace(",,2,", ",,★★,"),
    "stars under damage": CLEAN.replace(",,2,", ",★★,,"),
    "decimal zeros": CLEAN.replace(",50,", ",50.0,").replace(",2,", ",2.00,"),
    "rounded percent": with_arcs(PERCENT),
    "decimal commas": with_arcs([arc.replace(".", ",") + " %" for arc in PERCENT], ";"),
    "degrees": with_arcs(["150°", "45°", "105°", "60°", "270°", "90°"]),
    "fractions": with_arcs(["40/96", "1/8", "28/96", "1/6", "3/4", "1/4"]),
    "one wheel marked": with_arcs(["40", "12", "28", "16", "75%", "25%"]),
}


def test_sheet_reads_as_its_figures(clean):
    assert clean.names == ("Flabébé", "Farfetch'd")
    assert [figure.mp for figure in clean] == [2, 3]
    assert [
        (s.attack, s.colour, s.arc, s.damage, s.stars) for s in clean["Flabébé"].wheel.segments
    ] == [
        ("Ember", Colour.WHITE, 40, 50, 0),
        ("Miss", Colour.MISS, 12, 0, 0),
        ("Smoke", Colour.PURPLE, 28, 0, 2),
        ("Dodge", Colour.BLUE, 16, 0, 0),
    ]
    assert clean["Farfetch'd"].wheel.segments[0].effect.spin_again == SpinAgain.REPEAT
    assert clean.notices == ()


@pytest.mark.parametrize("way", SAVED_AS)
def test_roster_as_people_save_it_reads_like_the_clean_one(way, saved, clean):
    assert SAVED_AS[way] != CLEAN
    assert tfg.load_roster(saved(SAVED_AS[way])) == clean


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"],
)
def test_names_survive_any_encoding(encoding, saved, clean):
    assert tfg.load_roster(saved(CLEAN.encode(encoding))) == clean


def test_names_survive_double_and_mixed_encodings(saved, clean):
    assert tfg.load_roster(saved(CLEAN.encode("utf-8").decode("cp1252"))) == clean
    assert tfg.load_roster(saved(CLEAN.replace("é", "Ã©", 2))) == clean
    mixed = CLEAN.encode("utf-8").replace("é".encode(), b"\xe9", 2)
    assert tfg.load_roster(saved(mixed)) == clean


def test_names_match_whatever_their_case_or_accents_but_stay_apart(saved):
    rows = "Nidoran♀,1,Miss,miss,96,,,\nNidoran♂,2,Miss,miss,96,,,\n"
    roster = tfg.load_roster(saved(CLEAN + rows))
    asked = ("FLABEBE", "Flabe\u0301be\u0301", "farfetch’d", "nidoran♀", "nidoran♂")
    assert [roster[name].name for name in asked] == [roster.names[0], *roster.names]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_any_name_survives_saving(suffix, tmp_path, clean):
    names = [
        "Flabébé",
        "Nidoran♀",
        "ピカチュウ",
        "=1+1",
        "'=x",
        "@a",
        'A,"B";',
        "007",
        "None",
        "_x0041_",
        "<r>&</r>",
    ]
    figures = tuple(replace(clean["Flabébé"], name=name, species=name) for name in names)
    tfg.save_roster(figures, tmp_path / f"out.{suffix}")
    assert tfg.load_roster(tmp_path / f"out.{suffix}").figures == figures


def test_csv_to_xlsx_and_back_loses_nothing(saved, tmp_path):
    thirds = tfg.load_roster(saved(with_arcs(["33.3", "10", "23.3", "33.3", "70", "30"])))
    tfg.save_roster([*thirds, *random_figures(random.Random(0), 60)], tmp_path / "a.csv")
    tfg.save_roster(tfg.load_roster(tmp_path / "a.csv"), tmp_path / "b.xlsx")
    back = tfg.load_roster(tmp_path / "b.xlsx")
    tfg.save_roster(back, tmp_path / "c.csv")
    assert (tmp_path / "c.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()
    assert back.figures[:2] == thirds.figures


def test_decimal_arcs_near_a_whole_wheel_are_scaled_with_a_notice(saved):
    roster = tfg.load_roster(saved(with_arcs(["33.3", "10", "23.3", "33.3", "70", "30"])))
    assert roster["Flabébé"].wheel.chances[0] == Fraction(1, 3)
    assert roster["Farfetch'd"].wheel.chances[0] == Fraction(7, 10)
    assert "scaled to fill the wheel for Flabébé." in roster.notices[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace(",72,", ",76,"),
            "rows 6-7: Farfetch'd's arcs sum to 100; this file's wheels sum to 96.",
        ),
        (with_arcs(["40%", "12%", "28%", "16%", "72", "24"]), "in percent a wheel sums to 100"),
        (with_arcs(["40.5", "12", "28", "16", "72", "24"]), "sum to 96.5"),
        (CLEAN.replace(",12,", ",0,"), "row 3: Flabébé: An arc must be above 0"),
        (
            CLEAN.replace("white", "whit"),
            "row 2: Flabébé: 'whit' is not a colour. Did you mean white?",
        ),
        (
            CLEAN.replace("é,2,Smoke", "é,3,Smoke"),
            "row 4: Flabébé: `mp` is '3' here, but not in row 2",
        ),
        (CLEAN.replace(",3,", ",,"), "row 6: Farfetch'd: `mp` is empty"),
        (CLEAN.replace(",50,", ",1.000,"), "could be 1 or 1000"),
        (CLEAN.replace(",50,", ",50²,"), "must be a number"),
        (CLEAN.replace(",50,", ",x2,"), "could mean two things"),
        (CLEAN.replace(",50,", ",#REF!,"), "row 2: Flabébé: `damage` holds a formula"),
        (CLEAN.replace(",,2,", ",2,,"), "Put the number under `stars`"),
        (CLEAN.replace("16,,,", "16,,,repeat"), "Only a White or Gold can `repeat`"),
        (f"{HEADER}\nA,1,Spin,white,96,10,,repeat", "without end"),
        (f"{HEADER}\nA,1,Up,white,92,0,,boost x2\nA,1,Miss,miss,4", "the limit is 95%"),
        (f"{HEADER},power\nA,1,Peck,white,96,10,,,damage +10 for Pek", "Did you mean Peck?"),
        (
            CLEAN.replace("wait foe", "wait [own, other]"),
            'row 4: Flabébé: The row has more cells than the header. Put "quotes"',
        ),
        (CLEAN.replace(",repeat", ',"repeat'), "row 6 has a quotation mark"),
        (CLEAN.replace("effect", "efect"), "Did you mean effect?"),
        (CLEAN.replace("stars", "damage"), "two `damage` columns, F and G"),
        (CLEAN.replace("arc", "span"), "has no `arc` column"),
        (CLEAN.replace(HEADER, ""), "has no header"),
        (HEADER, "no figures"),
        ("\n".join(f'"{line}"' for line in CLEAN.splitlines()), "headings in one cell"),
        (CLEAN.replace(",,2,", ",,★★,").encode("cp1252", "replace"), "Stars were lost in saving"),
        ("", "it is empty"),
        ('{"Pikachu": {}}', "tfg-sim import"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
)
def test_bad_roster_is_refused_with_its_row_and_cause(text, message, saved):
    with pytest.raises(tfg.InputError, match=r"roster\.csv") as refused:
        tfg.load_roster(saved(text))
    assert message in str(refused.value)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (
            CLEAN.replace("effect", "effect,Artist").replace("repeat", "repeat,Me"),
            "not used: 'Artist'",
        ),
        (
            CLEAN.replace("effect", "effect,Arc (%)").replace("repeat", "repeat,75"),
            "not used: 'Arc (%)'",
        ),
        (CLEAN.replace("Farfetch", "# Farfetch"), "skipped: 2 in all, from row 6"),
        (CLEAN.replace(",,2,", ",,,"), "count as 0 for Flabébé's Smoke"),
        ("\n".join(",".join(ROWS[n]) for n in (0, 1, 5, 2, 3, 4, 6)), "are not together"),
        (CLEAN.encode("cp1252"), "read as Windows-1252"),
        (CLEAN.replace("Farfetch'd", "Nidoran?"), "may have been lost from Nidoran?"),
    ],
)
def test_whatever_is_assumed_or_left_out_gets_a_notice(text, notice, saved):
    [given] = tfg.load_roster(saved(text)).notices
    assert notice in given


def test_rosters_join_each_in_its_own_unit(saved, roster, clean):
    both = tfg.load_roster("builtin", saved(with_arcs(PERCENT)))
    assert both.figures == (*roster, *clean)


def test_name_in_two_rosters_is_an_error(saved):
    with pytest.raises(tfg.InputError, match=r"Flabébé is in both a\.csv and b\.csv"):
        tfg.load_roster(saved(CLEAN, "a.csv"), saved(CLEAN, "b.csv"))


def test_missing_file_suggests_its_neighbour(saved):
    with pytest.raises(tfg.InputError, match=r"no such file\. Did you mean roster\.csv"):
        tfg.load_roster(saved(CLEAN).with_name("rooster.csv"))


def test_public_roster_loads_with_its_faults_and_survives_a_workbook(shared, tmp_path):
    roster = tfg.load_roster(shared / "data" / "duel-2017-05.csv")
    assert (len(roster), sum(not figure.unmodelled for figure in roster)) == (219, 117)
    tfg.save_roster(roster, tmp_path / "may.xlsx")
    assert roster_hash(tfg.load_roster(tmp_path / "may.xlsx")) == roster_hash(roster)


def test_name_that_no_figure_has_gets_a_notice_on_loading_and_editing(saved, roster):
    sheet = saved(f"{HEADER},power\nA,2,Hit,white,96,30,,,damage +20 beside Minun")
    assert "A: No figure in the roster has the species 'Minun'." in tfg.load_roster(sheet).notices
    assert tfg.load_roster("builtin", sheet).notices == ()
    edited = tfg.edit(roster, "Plusle.power=damage +30 beside Minnun")
    assert edited.notices[-1].endswith("'Minnun'. Did you mean Minun?")
