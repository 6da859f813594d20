import json
import random

import tfg_sim as tfg
from tests.generators import random_figures, random_rules
from tfg_sim.game import plain


def stored(data):
    return json.loads(json.dumps(data, allow_nan=False))


def test_values_come_back_from_json_exactly():
    rng = random.Random(1)
    for figure in random_figures(rng, 50):
        assert plain.figure_from_plain(stored(plain.figure_to_plain(figure))) == figure
    for rules in (tfg.Rules(), *(random_rules(rng) for _ in range(20))):
        assert plain.rules_from_plain(stored(plain.rules_to_plain(rules))) == rules


def test_stored_form_of_a_figure_never_changes(clean):
    segment = {"damage": 0, "stars": 0, "effect": ""}
    assert plain.figure_to_plain(clean["Farfetch'd"]) == {
        "name": "Farfetch'd",
        "species": "Farfetch'd",
        "mp": 3,
        "rarity": "",
        "types": [],
        "power": "",
        "wheel": [
            segment
            | {"attack": "Leek", "colour": "white", "arc": "72", "damage": 30, "effect": "repeat"},
            segment | {"attack": "Miss", "colour": "miss", "arc": "24"},
        ],
    }


def test_roster_hash_ignores_order_but_no_edit(roster):
    assert plain.roster_hash(reversed(roster.figures)) == plain.roster_hash(roster)
    edits = ("mp=1", "power=gold", "1.arc+=1", "1.damage+=1", "1.effect=yield", "1.colour=gold")
    rosters = [roster, *(tfg.edit(roster, f"Doduo.{edit}") for edit in edits)]
    assert len(set(map(plain.roster_hash, rosters))) == len(rosters)
