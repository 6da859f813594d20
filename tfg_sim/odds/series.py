"""Chances over damage, in closed form.

A `repeat` attack can do any multiple of its damage, with chances in geometric series. Nothing is
cut off: two series fall into step after a common multiple of their damages, so every sum over them
is one period over `1 - ratio`.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from tfg_sim.game.errors import InputError

ZERO, ONE = Fraction(0), Fraction(1)

# Past these, the fractions have so many digits that the answer would take minutes.
_MAX_LANDINGS = 20_000
_MAX_RESPIN_PERIOD = 100


class Series(NamedTuple):
    """Damage `first + k * step`, with chance `weight * (1 - ratio) * ratio**k`.

    With no step it is one damage. A weight may be negative: a bounded stretch of a series is the
    series less its tail.
    """

    weight: Fraction
    first: int = 0
    step: int = 0
    ratio: Fraction = ZERO

    def at_least(self, damage: int) -> Series:
        """The part that does this much damage or more."""
        if damage <= self.first:
            return self
        if not self.step:
            return Series(ZERO, damage)
        skipped = _checked(self.terms_below(damage), _MAX_LANDINGS)
        weight = self.weight * self.ratio**skipped
        return self._replace(weight=weight, first=self.first + skipped * self.step)

    def terms_below(self, damage: int) -> int:
        return max(0, -((self.first - damage) // self.step))

    def times(self, chance: Fraction) -> Series:
        return self._replace(weight=self.weight * chance)

    def stopped_at_zero(self) -> Iterator[Series]:
        """The same chances, with the damage that is not above 0 gathered at 0."""
        positive = self.at_least(1)
        if positive.weight != self.weight:
            yield Series(self.weight - positive.weight)
        if positive.weight:
            yield positive


def chance_above(x: Series, y: Series) -> Fraction:
    """The chance that both come up, and `x` does more damage."""
    x = x.at_least(y.first + 1)
    if not y.step:
        return x.weight * y.weight
    if not x.step:
        return x.weight * (y.weight - y.at_least(x.first).weight)
    terms, ratio = _period(x, y, _MAX_LANDINGS)
    below = [y.terms_below(x.first + k * x.step) for k in range(terms)]
    # The sum of x.ratio**k * y.ratio**below[k], by Horner's rule in whole numbers: reducing a
    # fraction at every term would take far longer.
    top = bottom = 1
    for k in reversed(range(1, terms)):
        factor = x.ratio * y.ratio ** (below[k] - below[k - 1])
        bottom *= factor.denominator
        top = top * factor.numerator + bottom
    period = Fraction(top, bottom) * y.ratio ** below[0]
    return x.weight * y.weight * (1 - (1 - x.ratio) * period / (1 - ratio))


def part_below(x: Series, y: Series) -> Iterator[Series]:
    """`x`, with each damage's chance multiplied by the chance that `y` does more."""
    if not x.step:
        yield x.times(y.at_least(x.first + 1).weight)
        return
    tail = x.at_least(y.first)
    if tail != x:
        yield x.times(y.weight)
        yield tail.times(-y.weight)
    if y.step:
        terms, ratio = _period(x, y, _MAX_RESPIN_PERIOD)
        for k in range(terms):
            damage = tail.first + k * x.step
            chance = tail.weight * (1 - x.ratio) * x.ratio**k * y.at_least(damage + 1).weight
            yield Series(chance / (1 - ratio), damage, terms * x.step, ratio)


def _period(x: Series, y: Series, limit: int) -> tuple[int, Fraction]:
    """After how many terms of `x` the two are in step again, and the chance of both going on."""
    common = gcd(x.step, y.step)
    terms, others = _checked(y.step // common, limit), _checked(x.step // common, _MAX_LANDINGS)
    return terms, x.ratio**terms * y.ratio**others


def _checked(landings: int, limit: int) -> int:
    if landings > limit:
        raise InputError(
            f"The exact odds of this battle would follow a `repeat` attack for {landings:,} "
            f"landings; the limit here is {limit:,}. Give the attack a rounder or larger damage."
        )
    return landings
