"""Small figures for the tests, and an oracle for plain wheels."""

from fractions import Fraction

import icepool

from tfg_sim.game.figure import Figure, Segment, Wheel
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.terms import Colour


def figure(*segments, power="", name="Figure", types=()):
    """A segment is like `"Ember white 40 50: wait foe"`: attack, colour, arc, damage or stars."""
    return Figure(name, 2, Wheel(tuple(map(_segment, segments))), parse_power(power), types=types)


def _segment(text):
    printed, _, effect = text.partition(":")
    attack, colour, arc, number = [*printed.split(), 0][:4]
    colour = Colour[colour.upper()]
    strength = {"stars" if colour == Colour.PURPLE else "damage": int(number)}
    return Segment(attack, colour, Fraction(arc), effect=parse_effect(effect), **strength)


def die(wheel):
    """The printed wheel as icepool's die. Its arcs must be whole."""
    faces = [
        (str(s.colour), s.stars if s.colour == Colour.PURPLE else s.damage) for s in wheel.segments
    ]
    return icepool.Die(faces, times=[int(segment.arc) for segment in wheel.segments])


_BEATS = {
    "miss": (),
    "white": ("miss",),
    "gold": ("miss", "purple"),
    "purple": ("miss", "white"),
    "blue": ("miss", "white", "gold", "purple"),
}


def judge(a, b):
    """Who wins a spin between two faces of such dice, and whether the other falls."""
    for name, (colour, strength), (other, other_strength) in (("a", a, b), ("b", b, a)):
        alike = {colour, other} <= {"white", "gold"} or colour == other == "purple"
        if strength > other_strength if alike else other in _BEATS[colour]:
            return name, colour in ("white", "gold")
    return "tie", False
