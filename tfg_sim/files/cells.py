"""The values in a roster's cells, as people type them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from tfg_sim.english import cells as english
from tfg_sim.english.names import Names
from tfg_sim.game.effect import Effect, SpinAgain
from tfg_sim.game.errors import InputError, located
from tfg_sim.game.figure import Segment
from tfg_sim.game.language.parse import parse_effect
from tfg_sim.game.language.words import read_colour
from tfg_sim.game.limits import MAX_DAMAGE
from tfg_sim.game.names import name_key
from tfg_sim.game.numbers import STARS, read_stars, read_whole
from tfg_sim.game.terms import Colour
from tfg_sim.game.text import quoted


def read_types(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in re.split("[/,;|&+]", text))))


def read_segment_colour(cells: Mapping[str, str]) -> Colour:
    if "colour" in cells:
        return read_colour(cells["colour"][:100])
    if name_key(cells.get("attack", "")) in ("miss", "ohi"):
        return Colour.MISS
    raise InputError("`colour` is empty.", "Use miss, white, gold, purple or blue.")


def read_strength(cells: Mapping[str, str]) -> tuple[int, int, bool]:
    """A segment's damage, its stars, and whether the damage was typed like `50x`."""
    with located(column="stars"):
        damage, stars = cells.get("damage", "0"), read_stars(cells.get("stars", "0"))
    if not set(damage).isdisjoint(STARS):  # printed wheels show both in one place
        if stars not in (0, read_stars(damage)):
            raise InputError(f"`damage` says {damage}, but `stars` says {stars}.", "Keep one.")
        return 0, read_stars(damage), False
    number = re.sub("^[xX×] ?| ?[xX×]$", "", damage, count=1) or damage
    if number != damage and damage[0] in "xX×":
        raise InputError(
            f"Damage {quoted(damage)} could mean two things.",
            f"Write {number}x to spin again for "
            f"more, or the effect `boost x{number}` to multiply the next attack.",
        )
    return read_whole(number, "Damage", MAX_DAMAGE), stars, number != damage


def read_effect(text: str, segment: Segment, names: Names, *, repeats: bool) -> Effect:
    effect = english.read_effect(text, segment, names)
    if not repeats:
        return effect
    if effect.spin_again not in (SpinAgain.NO, SpinAgain.REPEAT):
        raise InputError(
            "Damage with an x means `repeat`, but the effect spins again in another way."
        )
    return parse_effect(str(replace(effect, spin_again=SpinAgain.REPEAT)))
