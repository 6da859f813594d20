"""The powers that change damage, MP or colour."""

from __future__ import annotations

import re

from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import Fact, Group, Side
from tfg_sim.game.language import groups, words
from tfg_sim.game.language.groups import GROUP, NAMED_GROUP, PROVISO_START
from tfg_sim.game.language.words import FACTOR, SIGNED, match
from tfg_sim.game.limits import MAX_DAMAGE, MAX_FACTOR, MAX_MP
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
        per = groups.read_group(found["group"], off_field=True)
    elif found["species"]:
        per = Group(Side.OWN, other=True, species=groups.read_species(found["species"]))
    provisos = groups.split_provisos(found["provisos"]) if found["provisos"] else []
    modifier = Modifier(
        *_read_change(found),
        provisos=groups.read_provisos(provisos),
        per=per,
        attack=words.read_name(found["attack"]) if found["attack"] else "",
        aura=groups.read_group(found["aura"]) if found["aura"] else None,
    )
    _check(modifier, text)
    return modifier


def _read_change(found: re.Match[str]) -> tuple[Stat, int]:
    if found["damage"]:
        return Stat.DAMAGE, words.read_change(found["damage"], "A damage change", MAX_DAMAGE)
    if found["factor"]:
        return Stat.DAMAGE_TIMES, words.read_number(found["factor"][1:], "A factor", 2, MAX_FACTOR)
    if found["mp"]:
        return Stat.MP, words.read_change(found["mp"], "An MP change", MAX_MP)
    return Stat.GOLD, 0


def _check(modifier: Modifier, text: str) -> None:
    adds = modifier.stat in (Stat.DAMAGE, Stat.MP)
    if modifier.aura and not adds:
        raise InputError(f"{text!r}: a power can only add to other figures' damage or MP.")
    if modifier.per and not adds:
        raise InputError(f"{text!r}: `per` works only with an addition, such as `damage +10`.")
    if modifier.attack and (modifier.aura or modifier.stat != Stat.DAMAGE):
        raise InputError(f"{text!r}: `for` works only with an addition to the figure's own damage.")
    if modifier.aura or modifier.stat != Stat.MP:
        groups.refuse_from_bench(modifier.provisos)
    if modifier.aura or modifier.stat == Stat.MP:
        named = (modifier.aura, modifier.per, *(proviso.group for proviso in modifier.provisos))
        facts = {proviso.fact for proviso in modifier.provisos}
        if facts & {Fact.ATTACKING, Fact.FOE_IS} or any(map(groups.speaks_of_foe, named)):
            raise InputError(
                f"{text!r} works outside the figure's own battles, so it cannot speak of the foe "
                "or of `attacking`. Only its own `damage` and `gold` can."
            )
