"""Pokémon Powers. `str` gives the text of a `power` cell."""

from __future__ import annotations

from dataclasses import dataclass

from tfg_sim.game.effect import Landing, Sentence, Step
from tfg_sim.game.groups import (
    EVERYONE,
    NEIGHBOURING_FOES,
    NEIGHBOURS,
    Fact,
    Group,
    Proviso,
    Range,
    Side,
)
from tfg_sim.game.terms import Condition, Term


class Stat(Term):
    DAMAGE = 0
    DAMAGE_TIMES = 1
    MP = 2
    GOLD = 3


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
        amount = self.amount
        change = (f"damage {amount:+}", f"damage x{amount}", f"mp {amount:+}", "gold")[self.stat]
        if self.aura in auras and self.stat == Stat.DAMAGE:
            change = f"{auras[self.aura]} {amount:+}"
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
    bare = proviso.fact in (Fact.WITH, Fact.AT_ENTRY, Fact.FROM_BENCH)
    return str(proviso) if bare else f"when {proviso}"


class Trait(Term):
    """A power that is one word."""

    ENTERS_LAST = 0
    NO_ATTACK_AFTER_MOVE = 1
    NO_LIMIT = 2
    NO_SURROUND = 3
    ONE_LIFE = 4
    REVIVES_CENTER = 5


@dataclass(frozen=True)
class Power:
    """Everything in a figure's `power` cell."""

    immune: tuple[Condition, ...] = ()
    immune_wait: bool = False
    immune_push: bool = False
    modifiers: tuple[Modifier, ...] = ()
    after_battle: tuple[Sentence, ...] = ()
    when_attacked: tuple[Step, ...] = ()
    pass_through: Group | None = None  # whom it may pass
    passable: Group | None = None  # who may pass it
    recovers: tuple[Condition, ...] = ()
    respin: Landing | None = None  # an empty Landing: whatever the foe spun
    shift: int = 0
    straight: int = 0
    start_wait: int = 0
    traits: tuple[Trait, ...] = ()
    unmodelled: bool = False

    def __bool__(self) -> bool:
        return self != NO_POWER

    def __str__(self) -> str:
        immune = [*map(str, self.immune), *["wait"] * self.immune_wait]
        immune += ["push"] * self.immune_push
        evasion = " then ".join(map(str, self.when_attacked))
        parts = (
            "immune " + "/".join(immune) if immune else "",
            *map(str, self.modifiers),
            *(f"after battle: {sentence}" for sentence in self.after_battle),
            f"when attacked: may {evasion}" if evasion else "",
            _passing("pass-through", self.pass_through),
            _passing("passable", self.passable),
            "recovers " + "/".join(map(str, self.recovers)) if self.recovers else "",
            f"respin foe on {self.respin}".removesuffix(" on ") if self.respin else "",
            f"shift {self.shift}" if self.shift else "",
            f"straight {self.straight}" if self.straight else "",
            f"start wait {self.start_wait}" if self.start_wait else "",
            *map(str, self.traits),
            "unmodelled" if self.unmodelled else "",
        )
        return "; ".join(filter(None, parts))


def _passing(word: str, group: Group | None) -> str:
    if group is None:
        return ""
    return word if group == EVERYONE else f"{word} {group}"


NO_POWER = Power()
