"""Whom an effect or a power concerns, and when it holds. `str` gives the text of a cell."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tfg_sim.game.names import name_key
from tfg_sim.game.terms import AFFLICTIONS, Colour, Condition, Term, Zone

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
    IN_LINE = 4
    CONNECTED = 5
    AT_ENTRY = 6
    AT_OWN_ENTRY = 7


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
    any_zone: bool = False  # the field, the bench and the Pokémon Center
    not_species: tuple[str, ...] = ()
    not_types: tuple[str, ...] = ()
    inflicts: tuple[Condition, ...] = ()  # it has an attack that can give one of these
    grounded: bool = False  # it has no `pass-through`
    marked: str = ""
    just_moved: bool = False

    @property
    def printed(self) -> Group:
        """The clauses that concern only what is printed on a figure."""
        names = ("species", "types", "knows", "not_species", "not_types", "inflicts", "grounded")
        return Group(**{name: getattr(self, name) for name in names})

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.FIELD, Zone.BENCH, Zone.CENTER) if self.any_zone else (self.zone,)

    def fits_printed(self, figure: Figure) -> bool:
        """Whether what is printed on the figure fits, wherever it stands."""
        return (
            _overlap(self.species, (figure.species,))
            and _overlap(self.types, figure.types)
            and _overlap(self.knows, figure.wheel.attacks)
            and not (self.not_species and _overlap(self.not_species, (figure.species,)))
            and not (self.not_types and _overlap(self.not_types, figure.types))
            and not (self.inflicts and figure.wheel.inflicts.isdisjoint(self.inflicts))
            and not (self.grounded and figure.power.pass_through)
        )

    def __str__(self) -> str:
        lists = {
            "species": self.species,
            "not species": self.not_species,
            "type": self.types,
            "not type": self.not_types,
            "knows": self.knows,
            "inflicts": self.inflicts,
        }
        whole = {AFFLICTIONS: "afflicted", (Condition.NONE,): "healthy"}
        ranges = {Range.ANYWHERE: "", Range.WITHIN: f"within {self.distance}"}
        clauses = (
            str(self.side) if self.side else "",
            "other" if self.other else "",
            *(f"{word} {'/'.join(map(str, names))}" for word, names in lists.items() if names),
            "grounded" if self.grounded else "",
            whole.get(self.conditions, "/".join(map(str, self.conditions))),
            f"marked {self.marked}" if self.marked else "",
            "just moved" if self.just_moved else "",
            "anywhere" if self.any_zone else ("", "on bench", "in center", "removed")[self.zone],
            ranges.get(self.range, self.range.words),
        )
        return "[" + (", ".join(filter(None, clauses)) or "any") + "]"


def _overlap(wanted: tuple[str, ...], names: tuple[str, ...]) -> bool:
    return not wanted or not set(map(name_key, wanted)).isdisjoint(map(name_key, names))


EVERYONE = Group()
FIELD = Group(other=True)
NEIGHBOURS = Group(range=Range.WITHIN, distance=1)
NEIGHBOURING_FOES = Group(side=Side.ENEMY, range=Range.WITHIN, distance=1)
NEIGHBOURING_ALLIES = Group(side=Side.OWN, range=Range.WITHIN, distance=1)


class Who(Term):
    SELF = 0
    FOE = 1
    ALL = 2
    ONE = 3
    SAME = 4  # as the step before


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
SAME = Target(Who.SAME)


class Fact(Term):
    ATTACKING = 0
    AFFLICTED = 1
    HEALTHY = 2
    AT_ENTRY = 3
    FROM_BENCH = 4
    WITH = 5
    FOE_IS = 6
    DEFENDING = 7
    SELF_IS = 8
    WITH_NO = 9
    CHANCE = 10
    ONCE_A_GAME = 11
    SPUN = 12


GROUP_FACTS = (Fact.WITH, Fact.WITH_NO, Fact.FOE_IS, Fact.SELF_IS)


@dataclass(frozen=True)
class Proviso:
    """Something that must be true of the figure or the board. `GROUP_FACTS` use the group."""

    fact: Fact
    group: Group = EVERYONE
    amount: int = 0  # the N of `with N [GROUP]`, if above 1; the percentage of `chance`
    colours: tuple[Colour, ...] = ()  # of `spun`,
    attack: str = ""  # or else its attack

    def __str__(self) -> str:
        parts = (
            self.fact.words,
            f"{self.amount}%" if self.fact == Fact.CHANCE else str(self.amount or ""),
            str(self.group) if self.fact in GROUP_FACTS else "",
            "/".join(map(str, self.colours)) or self.attack,
        )
        return " ".join(filter(None, parts))
