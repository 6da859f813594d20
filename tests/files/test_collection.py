import pytest

from tfg_sim import InputError
from tfg_sim.files.collection import Collection, load_collection
from tfg_sim.files.output import write_workbook

OWNED = Collection({"Pikachu": 2, "Golem": 1}, {"X Attack": 3})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "My shelf\nName;Qty;Notes\npikachu;2;mint\nGolem;x;\nZubat;0;\nX Attack;3;\nTotal;6;",
        ),
        ("a.csv", "figure,card,count\nPikachu,,2\nGolem,,1\n,X Attack,3"),
        ("a.csv", "figure\nPikachu\nGolem\nPikachu\nX Attack x3"),
        ("a.tsv", "2\tPikachu\n1\tGolem\n3\tX Attack"),
        ("a.txt", "# mine\n2x Pikachu\nGolem (1)\nX Attack: 2\nX Attack 1"),
        ("a.toml", '[figures]\nPikachu = 2\nGolem = 1\n[cards]\n"X Attack" = 3'),
        ("a.toml", 'figures = ["Pikachu", "Golem", "Pikachu"]\ncards = ["3 X Attack"]'),
    ],
)
def test_collection_as_people_write_it(name, text, saved):
    assert load_collection(saved(text, name)) == OWNED


def test_collection_may_be_a_mapping_or_a_workbook_with_a_sheet_for_cards(tmp_path):
    assert load_collection({"pikachu": 2, "Golem": 1, "X Attack": 3}) == OWNED
    figures = [("Figure", "Copies"), ("Pikachu", 2), ("Golem", 1)]
    write_workbook({"a": figures, "b": [("Card", "Copies"), ("X Attack", 3)]}, tmp_path / "c.xlsx")
    assert load_collection(tmp_path / "c.xlsx") == OWNED


def test_owning_no_cards_differs_from_listing_none(saved):
    assert load_collection({"Golem": 1}).cards is None
    assert load_collection({"Golem": 1, "Switch": 0}).cards == {}
    assert load_collection(saved('figures = ["Golem"]\ncards = []', "a.toml")).cards == {}


def test_empty_count_is_not_owned_with_a_notice(saved):
    collection = load_collection(saved("figure,count\nGolem,1\nZubat,"))
    assert collection.figures == {"Golem": 1}
    assert "row 3: Zubat has no count" in collection.notices[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Golem\nPikachoo", "row 2: There is no figure or card 'Pikachoo'. Did you mean Pikachu?"),
        ("figure,count\nGolem,-1", "from 0 to 999"),
        ("figure,on the shelf\nGolem,2", "Head the counts `count`"),
        ("Golem,1,2", "a row of its own"),
        ("X Attack,1", "lists no figures"),
    ],
)
def test_bad_collection_is_refused_with_its_cause(text, message, saved):
    with pytest.raises(InputError) as refused:
        load_collection(saved(text))
    assert message in str(refused.value)


def test_a_sheet_of_notes_is_left_out_with_a_notice(tmp_path):
    sheets = {"Read me": [["My box, 2021"]], "Box": [["2x Golem"]], "More": [["Golem"], ["Doduo"]]}
    write_workbook(sheets, tmp_path / "box.xlsx")
    owned = load_collection(tmp_path / "box.xlsx")
    assert owned == Collection({"Golem": 3, "Doduo": 1})
    assert "not read: 'Read me'" in owned.notices[0]
