from dataclasses import replace

import tfg_sim as tfg
from tests.scenario import Scenario, at


def test_search_answers_though_an_effect_can_end_in_billions_of_ways():
    step = "inflict field poisoned/noxious/paralyzed/burned/confused"
    game = Scenario(a=at(8, f"purple: {step} then {step}"), x=at(9, "white 10"))
    a, x = game["a"], game["x"]
    pieces = [replace(a, spot=spot) for spot in (8, 0, 1, 2, 5, 6)]
    pieces += [replace(x, spot=spot) for spot in (9, 10, 11, 14, 15, 16)]
    match = tfg.Match.from_position(replace(game.match.position, pieces=tuple(pieces)))
    for level in ("search:1", "search:2"):
        assert tfg.Computer(level).choose(match) in match.legal_actions()
