"""Offer the importer's reading when a cell holds a figure's printed English."""

from __future__ import annotations

from fractions import Fraction

from tfg_sim.game.effect import Effect
from tfg_sim.game.figure import Segment
from tfg_sim.game.power import Power
from tfg_sim.game.terms import Colour
from tfg_sim.game.text import quoted


def effect_advice(text: str, attack: str, colour: Colour, damage: int) -> str:
    """What to write in place of this `effect`; nothing, unless it is wholly understood."""
    from tfg_sim.english import texts, words

    segment = Segment(attack, colour, Fraction(1), damage)
    effect, change = texts.read_attack(text, segment, "", words.Lexicon((), (attack,)))
    return "" if change else _advice(text, effect)


def power_advice(text: str) -> str:
    """The same for a `power`."""
    from tfg_sim.english import texts, words

    return _advice(text, texts.read_power(text, words.Lexicon((), ())))


def _advice(text: str, reading: Effect | Power) -> str:
    if not reading or reading.unmodelled:
        return ""
    return f"{quoted(text)} is not in the effect language. Did you mean `{reading}`?"
