"""`check` warns of what plays as written but was likely meant otherwise, and says truly why."""

import pytest

from tests.scenario import figure
from tfg_sim.game.legal.warnings import roster_warnings
from tfg_sim.game.rules import Rules


def warnings(segment, power=""):
    drawn = figure(segment, "white 20", "miss", power=power)
    return " ".join(map(str, roster_warnings([drawn], {drawn.name: (2, 3, 4)}, Rules(), [drawn])))


@pytest.mark.parametrize(
    ("segment", "power", "advice"),
    [
        ("purple: wait foe 3 then ko foe", "", "`ko foe after 3 turns`"),
        ("purple: wait foe 3 then slow foe", "", "`slow foe for 3 turns`"),
        ("blue", "after battle: wait foe 2 then bench foe", "`bench foe after 2 turns`"),
        ("miss: if fallen: wait foe", "", "`when knocked out:`"),
        ("purple: remove foe", "", "`ko foe then remove same`"),
        ("purple: ko foe then wait foe", "", "comes too late"),
        ("purple: pull one [enemy] 1 then wait one [enemy]", "", "`same`"),
        ("purple: ko [marked Hex]", "after battle: mark foe Hexx", "Did you mean Hexx?"),
        ("purple: once a game: ko foe", "respin self once a game", "spends them all"),
        ("white 10: copy damage", "", "`copy damage +10`"),
    ],
)
def test_likely_slip_is_named_with_what_to_write(segment, power, advice):
    assert advice in warnings(segment, power)


@pytest.mark.parametrize(
    "segment",
    [
        "purple: ko foe after 3 turns",
        "purple: bench foe then wait foe 3",
        "purple: ko foe then ko self",
        "white 50: if fallen: extra-turn",
    ],
)
def test_sound_effect_gets_no_warning(segment):
    assert warnings(segment) == ""
