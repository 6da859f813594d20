"""The printable edits of one figure: what may change, by how much, and how large an edit is."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from tfg_sim.game import limits
from tfg_sim.game.edits.locks import Lock
from tfg_sim.game.figure import Figure, Wheel
from tfg_sim.game.roster import Roster
from tfg_sim.game.terms import Colour

STEP = {"arc": 4, "damage": 10, "stars": 1, "mp": 1}
_MP_SIZE = 4  # steps that one MP counts as, since it changes a figure's whole role
_MOST_ARCS = 8  # of one wheel that trade arc, the largest; the trades grow with the square


class Ceiling(NamedTuple):
    """The highest numbers that an edit may rise to: the roster's own, or else the game's usual."""

    mp: int
    damage: int
    stars: int

    @classmethod
    def of(cls, roster: Roster) -> Ceiling:
        segments = [segment for figure in roster for segment in figure.wheel.segments]
        return cls(
            max(3, *(figure.mp for figure in roster)),
            max(150, *(segment.damage for segment in segments)),
            max(3, *(segment.stars for segment in segments)),
        )


@dataclass(frozen=True)
class Dial:
    """One number, and the steps that it may take. Segments that are alike turn together."""

    key: str
    places: tuple[int, ...]
    steps: tuple[int, ...]


Setting = tuple[int, ...]  # the steps taken on each dial; those of the arcs sum to 0


class Dials:
    """No attack is lost or changes its kind: arcs stay at 4 or more, damage at 10, stars at 1."""

    def __init__(self, figure: Figure, locks: Collection[Lock], ceiling: Ceiling) -> None:
        self.figure = figure
        self.dials = tuple(dial for dial in _dials(figure, locks, ceiling) if len(dial.steps) > 1)
        self.unedited: Setting = (0,) * len(self.dials)

    def numbers(self, *keys: str) -> list[int]:
        """The places in a setting of the dials of these kinds."""
        return [number for number, dial in enumerate(self.dials) if dial.key in keys]

    def turned(self, setting: Setting, turns: Mapping[int, int]) -> Setting | None:
        """The setting after further steps on some dials; None if one cannot go so far."""
        new = tuple(steps + turns.get(number, 0) for number, steps in enumerate(setting))
        return new if all(new[number] in self.dials[number].steps for number in turns) else None

    def size(self, setting: Setting) -> float:
        """The steps taken, and one more for each number touched. A trade of arc counts once."""
        weights = {"mp": (_MP_SIZE, 1), "arc": (0.5, 0.5)}
        size = 0.0
        for dial, steps in zip(self.dials, setting, strict=True):
            a_step, a_number = weights.get(dial.key, (1, 1))
            size += a_step * abs(steps) + a_number * bool(steps)
        return size

    def edited(self, setting: Setting) -> Figure:
        mp, segments = self.figure.mp, list(self.figure.wheel.segments)
        for dial, steps in zip(self.dials, setting, strict=True):
            if dial.key == "mp":
                mp += steps
            elif dial.key == "arc":
                for _ in range(abs(steps)):  # so that like segments stay as even as they can
                    place = (min if steps > 0 else max)(dial.places, key=lambda p: segments[p].arc)
                    arc = segments[place].arc + (STEP["arc"] if steps > 0 else -STEP["arc"])
                    segments[place] = replace(segments[place], arc=arc)
            elif steps:
                for place in dial.places:
                    number = getattr(segments[place], dial.key) + steps * STEP[dial.key]
                    segments[place] = replace(segments[place], **{dial.key: number})
        return replace(self.figure, mp=mp, wheel=Wheel(tuple(segments)))


def _dials(figure: Figure, locks: Collection[Lock], ceiling: Ceiling) -> Iterator[Dial]:
    if Lock(figure.name, "mp") not in locks:
        yield Dial("mp", (), _steps("mp", figure.mp, ceiling.mp))
    segments = figure.wheel.segments

    def alike(key: str) -> list[tuple[int, ...]]:
        groups: dict[object, tuple[int, ...]] = {}
        for place, segment in enumerate(segments):
            if Lock(figure.name, key, place) not in locks:
                kind = replace(segment, arc=Fraction(0))
                groups[kind] = (*groups.get(kind, ()), place)
        return list(groups.values())

    for places in alike("damage"):
        if (first := segments[places[0]]).does_damage:
            yield Dial("damage", places, _steps("damage", first.damage, ceiling.damage))
    for places in alike("stars"):
        if (first := segments[places[0]]).colour == Colour.PURPLE:
            yield Dial("stars", places, _steps("stars", first.stars, ceiling.stars))
    spare = {
        places: sum(max(segments[place].arc // STEP["arc"] - 1, 0) for place in places)
        for places in alike("arc")
    }
    traders = sorted(spare, key=lambda p: (segments[p[0]].colour != Colour.MISS, -spare[p]))
    del traders[_MOST_ARCS:]
    for places in traders if len(traders) > 1 else ():
        others = sum(spare[other] for other in traders if other != places)
        yield Dial("arc", places, tuple(range(-spare[places], others + 1)))


def _steps(key: str, now: int, highest: int) -> tuple[int, ...]:
    """From one step's worth up to `highest`; of a very long way, only the likely stops."""
    step = STEP[key]
    ways = range(
        min(1 - now // step, 0), max((min(highest, limits.MAX_DAMAGE) - now) // step, 0) + 1
    )
    return tuple(n for n in ways if abs(n) <= 15 or now + n * step <= 300 or n % 50 == 0)
