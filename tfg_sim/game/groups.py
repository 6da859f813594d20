"""Whom an effect or a power concerns, and when it holds. `str` gives the text of a cell."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tfg_sim.game.names import name_key
from tfg_sim.game.terms import Condition, Term, Zone

if TYPE_CHECKING:
    from tfg_sim.game.figure import Figure


class Side(Term):
    ANY = 0
    OWN = 1
    ENEMY = 2


class Range(Term):
    ANYWHERE = 0
    WITHIN = 1
    BESIDE_FOE = 2
    BEHIND_FOE = 3


@dataclass(frozen=True)
class Group:
    """The figures that fit a description, such as `[own, type Water, within 2]`."""

    side: Side = Side.ANY
    other: bool = False
    species: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    knows: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    zone: Zone = Zone.FIELD
    range: Range = Range.ANYWHERE
    distance: int = 0

    def fits_printed(self, figure: Figure) -> bool:
        """Whether the figure's species, types and attacks fit, wherever it stands."""
        return (
            _overlap(self.species, (figure.species,))
            and _overlap(self.types, figure.types)
            and _overlap(self.knows, figure.wheel.attacks)
        )

    def __str__(self) -> str:
        ranges = ("", f"within {self.distance}", "beside foe", "behind foe")
        clauses = (
            str(self.side) if self.side else "",
            "other" if self.other else "",
            "species " + "/".join(self.species) if self.species else "",
            "type " + "/".join(self.types) if self.types else "",
            "knows " + "/".join(self.knows) if self.knows else "",
            "/".join(map(str, self.conditions)),
            ("", "on bench", "in center", "removed")[self.zone],
            ranges[self.range],
        )
        return "[" + (", ".join(filter(None, clauses)) or "any") + "]"


def _overlap(wanted: tuple[str, ...], names: tuple[str, ...]) -> bool:
    return not wanted or not set(map(name_key, wanted)).isdisjoint(map(name_key, names))


EVERYONE = Group()
FIELD = Group(other=True)
NEIGHBOURS = Group(range=Range.WITHIN, distance=1)
NEIGHBOURING_FOES = Group(side=Side.ENEMY, range=Range.WITHIN, distance=1)


class Who(Term):
    SELF = 0
    FOE = 1
    ALL = 2
    ONE = 3


@dataclass(frozen=True)
class Target:
    """Whom a step is aimed at. `ALL` and `ONE` take them from the group."""

    who: Who
    group: Group = EVERYONE

    def __str__(self) -> str:
        if self.who == Who.ALL:
            return {NEIGHBOURS: "neighbours", FIELD: "field"}.get(self.group, str(self.group))
        return f"one {self.group}" if self.who == Who.ONE else str(self.who)


SELF = Target(Who.SELF)
FOE = Target(Who.FOE)


class Fact(Term):
    ATTACKING = 0
    AFFLICTED = 1
    HEALTHY = 2
    AT_ENTRY = 3
    FROM_BENCH = 4
    WITH = 5
    FOE_IS = 6


@dataclass(frozen=True)
class Proviso:
    """Something that must be true of the figure or the board. `WITH` and `FOE_IS` use the group."""

    fact: Fact
    group: Group = EVERYONE

    def __str__(self) -> str:
        words = str(self.fact).replace("-", " ")
        return f"{words} {self.group}" if self.fact in (Fact.WITH, Fact.FOE_IS) else words
