"""Model-written texts in many voices, each with its meaning.

A line is `text => meaning`, under `[effect]` or `[power]`. The meaning `?` is a question that
offers the readings, and `!` is any other refusal. An effect stands on Twin Spin, a White 30.

The grammar was tuned on `tuned`, and never on `aside`. Whoever tunes on a text moves it there.
"""

import re
from fractions import Fraction
from pathlib import Path

from tfg_sim.english.cells import read_effect, read_power
from tfg_sim.english.names import Names
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Segment
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.terms import Colour

NAMES = Names(
    frozenset(("Emberling", "Mr. Mist", "Flabébé", "Plusle")), frozenset(("Twin Spin", "Chorus"))
)
TWIN_SPIN = Segment("Twin Spin", Colour.WHITE, Fraction(24), 30)


def lines(name):
    """The cell, text and meaning of each line of a file."""
    for line in (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line in ("[effect]", "[power]"):
            cell = line[1:-1]
        else:
            text, _, meaning = line.rpartition("=>")
            yield cell, text.strip(), meaning.strip()


def read(cell, text):
    return read_effect(text, TWIN_SPIN, NAMES) if cell == "effect" else read_power(text, NAMES)


def outcome(cell, text):
    try:
        return _plain(read(cell, text))
    except InputError as error:
        return "?" if "readings:" in str(error) else "!"


def expected(cell, meaning):
    if meaning in ("?", "!"):
        return meaning
    return _plain(parse_effect(meaning) if cell == "effect" else parse_power(meaning))


def _plain(value):
    """The value as text, with its provisos sorted, and less the `other` that `one` implies."""
    text = re.sub(r"(one \[(?:own, )?)other, ", r"\1", str(value))
    text = re.sub(
        r"(?<=if )[^:;]+", lambda found: " and ".join(sorted(found[0].split(" and "))), text
    )
    return text.replace("one [own, other]", "one [own]").replace("one [other]", "one [any]")
