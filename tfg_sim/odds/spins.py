"""Everything that one figure's spinning can come to."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from tfg_sim.game.effect import NO_EFFECT, Effect, Respin, SpinAgain
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure, Segment
from tfg_sim.game.limits import MAX_PRODUCT
from tfg_sim.game.modifier import Stat
from tfg_sim.game.names import name_key
from tfg_sim.game.terms import DAMAGE_PENALTY, Colour, Condition
from tfg_sim.odds.damage import ZERO, Damage, Geometric
from tfg_sim.odds.stance import ANY_DAMAGE, Changes

HITS = (Colour.WHITE, Colour.GOLD)
_BOOSTS = (SpinAgain.BOOST_ADD, SpinAgain.BOOST_TIMES)


class Face(NamedTuple):
    """The result of a figure's spinning, after every change."""

    segment: int
    attack: str
    colour: Colour
    damage: int = 0  # for one landing, and not yet stopped at 0
    step: int = 0  # what each further landing of a `repeat` adds
    stars: int = 0
    effect: Effect = NO_EFFECT
    boosted_by: str = ""
    does_damage: bool = False
    endures: int = -1  # the most damage that does not knock its figure out
    respins: tuple[Respin, ...] = ()  # its power's and its own


Spun = tuple[Face, Damage]


def spins(
    figure: Figure,
    changes: Changes,
    condition: Condition = Condition.NONE,
    paralyzed_attack: int = -1,
) -> list[tuple[Face, Geometric]]:
    """Each result with its chance. Damage is not yet stopped at 0."""
    return list(_Spinner(figure, changes, condition, paralyzed_attack).spins())


class _Spinner:
    def __init__(self, figure: Figure, changes: Changes, condition: Condition, lost: int) -> None:
        wheel = figure.wheel
        self.figure, self.changes = figure, changes
        self.added = changes.added - DAMAGE_PENALTY.get(condition, 0)
        if condition == Condition.BURNED:
            lost = wheel.smallest_attack
        self.segments, self.attacks = wheel.segments, wheel.attack_numbers
        missed = {lost, wheel.attacks.index(changes.disabled) if changes.disabled else -1} - {-1}
        self.disabled = [condition == Condition.FROZEN or n in missed for n in self.attacks]
        shift = figure.power.shift + changes.shift + (condition == Condition.CONFUSED)
        shift %= len(wheel.segments)
        self.chances = wheel.chances[-shift:] + wheel.chances[:-shift] if shift else wheel.chances

    def spins(self) -> Iterator[tuple[Face, Geometric]]:
        for place, chance in enumerate(self.chances):
            if self._spin_again(place) not in _BOOSTS:
                yield from self._landed(place, chance, None)
                continue
            scale = chance / (1 - self._again(place))
            for other, other_chance in enumerate(self.chances):
                if self.attacks[other] != self.attacks[place]:
                    yield from self._landed(other, scale * other_chance, self.segments[place])

    def _spin_again(self, place: int) -> SpinAgain:
        missed = self.disabled[place] or self.attacks[place] < 0
        return SpinAgain.NO if missed else self.segments[place].effect.spin_again

    def _again(self, place: int) -> Fraction:
        """The chance that the next spin shows the same attack."""
        pairs = zip(self.attacks, self.chances, strict=True)
        chance = sum((chance for attack, chance in pairs if attack == self.attacks[place]), ZERO)
        if chance == 1 and self._spin_again(place) != SpinAgain.REPEAT_ONCE:
            raise InputError(
                f"{self.figure.name}'s {self.segments[place].attack} would spin for ever. "
                "Give the wheel another attack or a Miss."
            )
        return chance

    def _landed(
        self, place: int, chance: Fraction, boost: Segment | None
    ) -> Iterator[tuple[Face, Geometric]]:
        segment, changes = self.segments[place], self.changes
        face = Face(place, segment.attack, Colour.MISS, endures=changes.endures)
        if self.disabled[place]:
            yield face._replace(respins=changes.respins), Geometric(chance)
            return
        effect = segment.effect
        gold = segment.colour == Colour.WHITE and (changes.gold or self._own(segment, Stat.GOLD))
        endured = [amount or ANY_DAMAGE for amount in self._own(segment, Stat.ENDURE)]
        face = face._replace(
            colour=Colour.GOLD if gold else segment.colour,
            stars=segment.stars,
            effect=effect,
            endures=max(changes.endures, -1 if effect.endure is None else effect.endure, *endured),
            respins=changes.respins + effect.respins,
        )
        if not segment.does_damage:
            yield face, Geometric(chance)
            return
        factor, added = self._factor_and_addition(segment, boost)
        printed = effect.copy.plus if effect.copy else segment.damage
        totals, step, ratio = [(printed, chance)], 0, ZERO
        if effect.spin_again == SpinAgain.REPEAT and printed:
            step, ratio = printed * factor, self._again(place)
        elif effect.spin_again == SpinAgain.REPEAT_ONCE:
            twice = chance * self._again(place)
            totals = [(printed, chance - twice), (printed + effect.amount, twice)]
        face = face._replace(step=step, boosted_by=boost.attack if boost else "", does_damage=True)
        for total, weight in totals:
            damage = total * factor + added
            yield face._replace(damage=damage), Geometric(weight, damage, step, ratio)

    def _own(self, segment: Segment, stat: Stat) -> list[int]:
        """The amounts of those of the attack's own changes of one kind that hold."""
        own = segment.effect.modifiers
        return [amount for m, amount in self.changes.of_attacks if m.stat == stat and m in own]

    def _factor_and_addition(self, segment: Segment, boost: Segment | None) -> tuple[int, int]:
        """A boost, then the powers' factors, then every addition, as one factor and one sum."""
        factor = min(self.changes.factor * prod(self._own(segment, Stat.DAMAGE_TIMES)), MAX_PRODUCT)
        added = self.added + sum(self._own(segment, Stat.DAMAGE))
        for attack, amount in self.changes.for_attacks:
            added += amount * (name_key(attack) == name_key(segment.attack))
        if boost is None:
            return factor, added
        if boost.effect.spin_again == SpinAgain.BOOST_TIMES:
            return factor * boost.effect.amount, added
        return factor, added + factor * boost.effect.amount
