"""Chances over damage, in closed form.

A `repeat` attack can do any multiple of its damage, with chances in geometric series. Nothing is
cut off: two series fall into step after a common multiple of their damages, so every sum over them
is one period over `1 - ratio`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, gcd, log
from typing import Any, NamedTuple, Protocol

ZERO, ONE = Fraction(0), Fraction(1)

_MAX_LANDINGS = 20_000
_NEGLIGIBLE = 1e-16


class TooLong(Exception):
    """The fractions would have so many digits that the answer would take minutes."""


class Damage(Protocol):
    """Chances over damage: a `Geometric` in fractions, or a `Listed` in floats."""

    @property
    def weight(self) -> Any: ...
    @property
    def first(self) -> int: ...
    @property
    def varies(self) -> bool: ...
    def at_least(self, damage: int, /) -> Damage: ...
    def between(self, low: int, high: int, /) -> Iterable[Damage]: ...
    def plus(self, damage: int, /) -> Damage: ...
    def times(self, chance: Any, /) -> Damage: ...
    def chance_above(self, other: Any, /) -> Any: ...
    def part_below(self, other: Any, /) -> Iterable[Damage]: ...
    def summed(self, parts: Any, /) -> Iterable[Damage]: ...


class Geometric(NamedTuple):
    """Damage `first + k * step`, with chance `weight * (1 - ratio) * ratio**k`.

    With no step it is one damage. A weight may be negative: a bounded stretch of a series is the
    series less its tail.
    """

    weight: Fraction
    first: int = 0
    step: int = 0
    ratio: Fraction = ZERO

    def at_least(self, damage: int) -> Geometric:
        """The part that does this much damage or more."""
        if damage <= self.first:
            return self
        if not self.step:
            return Geometric(ZERO, damage)
        skipped = _checked(self.terms_below(damage))
        weight = self.weight * self.ratio**skipped
        return self._replace(weight=weight, first=self.first + skipped * self.step)

    @property
    def varies(self) -> bool:
        return self.step != 0

    def between(self, low: int, high: int) -> list[Geometric]:
        """The part from `low` to just below `high`."""
        part, tail = self.at_least(low), self.at_least(high)
        return [] if part == tail else [part, tail.times(-ONE)]

    def plus(self, damage: int) -> Geometric:
        return self._replace(first=self.first + damage)

    def terms_below(self, damage: int) -> int:
        return max(0, -((self.first - damage) // self.step))

    def landings(self, negligible: float = _NEGLIGIBLE) -> int:
        """How many terms there are before only a negligible share is left."""
        return 1 + ceil(log(negligible) / log(self.ratio)) if self.ratio else 1

    def times(self, chance: Fraction) -> Geometric:
        return self._replace(weight=self.weight * chance)

    def stopped_at_zero(self) -> Iterator[Geometric]:
        """The same chances, with the damage that is not above 0 gathered at 0."""
        positive = self.at_least(1)
        if positive.weight != self.weight:
            yield Geometric(self.weight - positive.weight)
        if positive.weight:
            yield positive

    def chance_above(self, y: Geometric) -> Fraction:
        """The chance that both come up, and this does more damage."""
        x = self.at_least(y.first + 1)
        if not y.step:
            return x.weight * y.weight
        if not x.step:
            return x.weight * (y.weight - y.at_least(x.first).weight)
        terms, ratio = _period(x, y)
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

    def part_below(self, y: Geometric) -> Iterator[Geometric]:
        """This, with each damage's chance multiplied by the chance that `y` does more."""
        x = self
        if not x.step:
            yield x.times(y.at_least(x.first + 1).weight)
            return
        tail = x.at_least(y.first)
        if tail != x:
            yield x.times(y.weight)
            yield tail.times(-y.weight)
        if y.step:
            terms, ratio = _period(x, y)
            for k in range(terms):
                damage = tail.first + k * x.step
                chance = tail.weight * (1 - x.ratio) * x.ratio**k * y.at_least(damage + 1).weight
                yield Geometric(chance / (1 - ratio), damage, terms * x.step, ratio)

    @staticmethod
    def summed(parts: Iterable[Geometric]) -> list[Geometric]:
        """The same chances, in as few parts as may be."""
        weights: dict[tuple[int, int, Fraction], Fraction] = defaultdict(Fraction)
        for part in parts:
            weights[part.first, part.step, part.ratio] += part.weight
        return [Geometric(weight, *shape) for shape, weight in weights.items() if weight]


def _period(x: Geometric, y: Geometric) -> tuple[int, Fraction]:
    """After how many terms of `x` the two are in step again, and the chance of both going on."""
    common = gcd(x.step, y.step)
    terms, others = _checked(y.step // common), _checked(x.step // common)
    return terms, x.ratio**terms * y.ratio**others


def _checked(landings: int) -> int:
    if landings > _MAX_LANDINGS:
        raise TooLong
    return landings
