"""The exact odds of one battle."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tfg_sim.game.effect import Landing
from tfg_sim.game.figure import Figure
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.terms import Condition
from tfg_sim.odds.effects import Scene, Standing, Viewpoint
from tfg_sim.odds.series import ZERO
from tfg_sim.odds.spins import Face, Spin, spins
from tfg_sim.odds.stance import Scope, changes, viewpoint
from tfg_sim.odds.verdicts import Play, aftermath, fate, sent_back, verdicts

_EQUAL_MARGINS = Fraction(1, 10**12)


class Way(NamedTuple):
    """One way in which a battle can go."""

    chance: Fraction
    faces: tuple[Face, Face]
    winner: int
    scene: Scene


@dataclass(frozen=True)
class Fight:
    """A battle between two figures alone. Every pair holds the attacker's value first."""

    figures: tuple[Figure, Figure]
    scene: Scene = (Standing(), Standing())
    damage: tuple[int, int] = (0, 0)  # added, as by a card
    rules: Rules = DEFAULT_RULES
    scope: Scope = Scope.BATTLE

    @cached_property
    def ways(self) -> list[Way]:
        """Every way that it can go. The chances are above 0, and sum to 1."""
        a, b = (self._spins(side, self.paralyzed_attacks[side]) for side in (0, 1))
        return self._ways((a, b))

    @cached_property
    def paralyzed_attacks(self) -> tuple[int, int]:
        """The place in `Wheel.attacks` of the attack that paralysis takes, or -1."""
        return self._paralyzed_attack(0), self._paralyzed_attack(1)

    @cached_property
    def _views(self) -> tuple[Viewpoint, Viewpoint]:
        a, b = (viewpoint(self.figures, side, self.scene, self.scope) for side in (0, 1))
        return a, b

    def _spins(self, side: int, paralyzed_attack: int) -> list[Spin]:
        own, foe = (changes(self._views[n], self.scene) for n in (side, 1 - side))
        standing = self.scene[side]
        own = own._replace(added=own.added + foe.on_foe + standing.charge + self.damage[side])
        return [
            (face, part)
            for face, series in spins(self.figures[side], own, standing.condition, paralyzed_attack)
            for part in series.stopped_at_zero()
        ]

    def _paralyzed_attack(self, side: int) -> int:
        wheel = self.figures[side].wheel
        if self.scene[side].condition != Condition.PARALYZED or not wheel.attacks:
            return -1
        if self.rules.paralysis == "smallest":
            return wheel.smallest_attack
        a, b = (standing._replace(guard=False) for standing in self.scene)
        judged = replace(self, scene=(a, b), scope=Scope.MARGIN)
        margins = [judged._margin(side, attack) for attack in range(len(wheel.attacks))]
        good_enough = max(margins) - _EQUAL_MARGINS
        return next(attack for attack, margin in enumerate(margins) if margin >= good_enough)

    def _margin(self, side: int, lost_attack: int) -> Fraction:
        a, b = (self._spins(n, lost_attack if n == side else -1) for n in (0, 1))
        falls = knock_outs(self._ways((a, b)))
        return falls[1 - side] - falls[side]

    def _ways(self, wheels: tuple[list[Spin], list[Spin]]) -> list[Way]:
        powers = self.scope != Scope.MARGIN
        # A face is slow to hash, so the sums are kept under its identity.
        faces = {id(face): face for wheel in wheels for face, _ in wheel}
        plays = {}
        for view, wheel in zip(self._views, wheels, strict=True):
            after = view.script(view.figure.power.after_battle) if powers else ()
            for face, _ in wheel:
                plays[id(face)] = Play(face.colour, view.script(face.effect.sentences), after)
        respins = tuple(figure.power.respin if powers else None for figure in self.figures)
        stood: dict[tuple[int, int, int, bool], Fraction] = defaultdict(Fraction)
        for attacker, defender, unused in self._rounds(wheels, respins):
            for x, y in product(attacker, defender):
                for chance, winner, fells in verdicts((x, y), unused, self.rules):
                    stood[id(x[0]), id(y[0]), winner, fells] += chance
        return [
            Way(weight * chance, (faces[a], faces[b]), winner, scene)
            for (a, b, winner, fells), weight in stood.items()
            if weight
            for scene, chance in aftermath(
                (plays[a], plays[b]), winner, fells, self.scene, self.rules
            ).items()
        ]

    def _rounds(
        self,
        wheels: tuple[list[Spin], list[Spin]],
        respins: tuple[Landing | None, ...],
        shown: tuple[list[Spin], list[Spin]] | None = None,
    ) -> Iterator[tuple[list[Spin], list[Spin], tuple[Landing | None, ...]]]:
        """The first spins, then those after each `respin`, with the powers still unused."""
        a, b = shown or wheels
        yield a, b, respins
        if respins[0]:
            held = sent_back(a, b, respins[0], self.rules)
            yield from self._rounds(wheels, (None, respins[1]), (held, wheels[1]))
        if respins[1]:
            held = sent_back(b, a, respins[1], self.rules)
            yield from self._rounds(wheels, (respins[0], None), (wheels[0], held))


def spin_wins(ways: Iterable[Way]) -> list[Fraction]:
    """The chances that the attacker wins the spin, that the defender does, and of a tie."""
    chances = [ZERO] * 3
    for way in ways:
        chances[way.winner] += way.chance
    return chances


def knock_outs(ways: Iterable[Way]) -> list[Fraction]:
    """The chances that only the attacker falls, only the defender, both and neither."""
    chances = [ZERO] * 4
    for way in ways:
        chances[fate(way.scene)] += way.chance
    return chances
