"""The powers that change damage, MP or colour."""

from __future__ import annotations

import re

from tfg_sim.game.groups import Group, Side
from tfg_sim.game.language import groups, words
from tfg_sim.game.language.groups import GROUP, NAMED_GROUP, PROVISO_START
from tfg_sim.game.language.words import FACTOR, SIGNED, match
from tfg_sim.game.power import Modifier, Stat

_MODIFIER = (
    rf"(?:(?P<aura>{GROUP}|{NAMED_GROUP}) ?)?"
    rf"(?:(?(aura)(?:damage ?)?|damage ?)(?:(?P<damage>{SIGNED})|(?P<factor>{FACTOR}))"
    rf"|mp ?(?P<mp>{SIGNED})|gold)"
    r"(?: for (?P<attack>[^\[]+?))?"
    rf"(?: per ?(?P<group>{GROUP})| per (?P<species>[^\[]+?))?"
    rf"(?: (?P<provisos>{PROVISO_START}.*))?"
)


def read_modifier(text: str) -> Modifier | None:
    """The modifier that the sentence states, or None if it has another form."""
    found = match(_MODIFIER, text)
    if not found:
        return None
    per = None
    if found["group"]:
        per = groups.read_group(found["group"])
    elif found["species"]:
        per = Group(Side.OWN, other=True, species=groups.read_species(found["species"]))
    provisos = groups.split_provisos(found["provisos"]) if found["provisos"] else []
    return Modifier(
        *_read_change(found),
        provisos=groups.read_provisos(provisos),
        per=per,
        attack=(found["attack"] or "").strip(),
        aura=groups.read_group(found["aura"]) if found["aura"] else None,
    )


def _read_change(found: re.Match[str]) -> tuple[Stat, int]:
    if found["damage"]:
        return Stat.DAMAGE, words.read_number(found["damage"])
    if found["factor"]:
        return Stat.DAMAGE_TIMES, words.read_number(found["factor"][1:])
    if found["mp"]:
        return Stat.MP, words.read_number(found["mp"])
    return Stat.GOLD, 0
