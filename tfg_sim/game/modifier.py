"""Lasting changes: to damage and MP, and to what a figure may do."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Flag, auto
from typing import NamedTuple

from tfg_sim.game.groups import NEIGHBOURING_FOES, NEIGHBOURS, Fact, Group, Proviso, Range, Side
from tfg_sim.game.terms import Term


class Stat(Term):
    DAMAGE = 0
    DAMAGE_TIMES = 1
    MP = 2
    GOLD = 3
    FOE_DAMAGE = 4
    ENDURE = 5  # an amount of 0 is `endure all`
    SHIFT = 6
    MP_AT_LEAST = 7
    MP_AT_MOST = 8
    CANNOT_MOVE = 9
    CANNOT_ATTACK = 10
    CANNOT_JUMP = 11
    MUST_MOVE = 12
    MUST_ATTACK = 13
    IMMUNE_KO = 14
    IMMUNE_SURROUND = 15
    IMMUNE_JUMP = 16
    BARS_CARDS = 17
    ONE_LIFE = 18


class Home(Flag):
    """Where a change can stand."""

    POWER = auto()  # changing the figure itself
    AURA = auto()  # a power that changes a group
    ATTACK = auto()
    MARKER = auto()


class Change(NamedTuple):
    form: str  # `{}` is the amount
    homes: Home
    worth: float  # to its holder, roughly, in knock-outs; for each point, if it has a sign
    in_battle: bool = False  # it is judged as a battle begins, and so can speak of the foe


_OWN = Home.POWER | Home.MARKER
_ANY = _OWN | Home.AURA
STATS = {
    Stat.DAMAGE: Change("damage {:+}", _ANY | Home.ATTACK, 0.006, in_battle=True),
    Stat.DAMAGE_TIMES: Change("damage x{}", _OWN | Home.ATTACK, 0.3, in_battle=True),
    Stat.MP: Change("mp {:+}", _ANY, 0.2),
    Stat.GOLD: Change("gold", _OWN | Home.ATTACK, 0.2, in_battle=True),
    Stat.FOE_DAMAGE: Change("foe damage {:+}", _OWN, -0.006, in_battle=True),
    Stat.ENDURE: Change("endure {}", _OWN | Home.ATTACK, 0.3, in_battle=True),
    Stat.SHIFT: Change("shift {}", Home.MARKER, 0, in_battle=True),
    Stat.MP_AT_LEAST: Change("mp at least {}", _ANY, 0.1),
    Stat.MP_AT_MOST: Change("mp at most {}", _ANY, -0.1),
    Stat.CANNOT_MOVE: Change("cannot move", _ANY, -0.4),
    Stat.CANNOT_ATTACK: Change("cannot attack", _ANY, -0.3),
    Stat.CANNOT_JUMP: Change("cannot jump", _ANY, -0.02),
    Stat.MUST_MOVE: Change("must move", _ANY, -0.3),
    Stat.MUST_ATTACK: Change("must attack", _ANY, -0.05),
    Stat.IMMUNE_KO: Change("immune ko", _ANY, 0.03),
    Stat.IMMUNE_SURROUND: Change("immune surround", _ANY, 0.15),
    Stat.IMMUNE_JUMP: Change("immune jump", _ANY, 0.02),
    Stat.BARS_CARDS: Change("bars cards", _OWN, 0.1),
    Stat.ONE_LIFE: Change("one-life", Home.MARKER, -0.1),
}


@dataclass(frozen=True)
class Modifier:
    """A change to the figure itself or, as an aura, to the figures of a group."""

    stat: Stat
    amount: int = 0
    provisos: tuple[Proviso, ...] = ()
    per: Group | None = None
    attack: str = ""  # `for NAME`: only that attack's damage
    aura: Group | None = None

    def __str__(self) -> str:
        auras = {NEIGHBOURS: "neighbours", NEIGHBOURING_FOES: "neighbouring foes"}
        change = STATS[self.stat].form.format(self.amount).replace("endure 0", "endure all")
        if self.aura in auras and self.stat == Stat.DAMAGE:
            change = f"{auras[self.aura]} {self.amount:+}"
        elif self.aura:
            change = f"{self.aura} {change}"
        parts = (
            change,
            f"for {self.attack}" if self.attack else "",
            _per(self.per) if self.per else "",
            " and ".join(map(_proviso, self.provisos)),
        )
        return " ".join(filter(None, parts))


def beside(species: str) -> Proviso:
    """The proviso `beside NAME`."""
    return Proviso(Fact.WITH, Group(Side.OWN, species=(species,), range=Range.WITHIN, distance=1))


def per(species: str) -> Group:
    """The group that `per NAME` counts."""
    return Group(Side.OWN, other=True, species=(species,))


def _per(group: Group) -> str:
    short = group.species and group == per(group.species[0])
    return f"per {group.species[0] if short else group}"


def _proviso(proviso: Proviso) -> str:
    species = proviso.group.species
    if species and proviso == beside(species[0]):
        return f"beside {species[0]}"
    bare = proviso.fact in (Fact.WITH, Fact.WITH_NO, Fact.AT_ENTRY, Fact.FROM_BENCH)
    return str(proviso) if bare else f"when {proviso}"
