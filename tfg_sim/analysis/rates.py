"""Rates whose denominator is itself sampled, such as knock-outs a battle."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.intervals import Interval, interval

Fractions = Mapping[Hashable, tuple[ArrayLike, ArrayLike]]


def rate_estimate(
    value: float, variance: float, pairs: int, games: int, limits: Interval
) -> Estimate:
    """`pairs` are those that bear on the rate."""
    return Estimate(value, interval(value, math.sqrt(max(variance, 0)), pairs, limits), games)


class Rates:
    """Named ratios of sums over pairs. Errors are over pairs, by the delta method."""

    def __init__(self, games_a_pair: int = 2) -> None:
        self._games_a_pair = games_a_pair
        self._places: dict[Hashable, int] = {}
        self._sums = self._products = self._bearing = np.zeros(0)

    def add(self, fractions: Fractions) -> None:
        """For each name, each pair's numerator and denominator. The names must not change."""
        parts = [part for fraction in fractions.values() for part in fraction]
        columns = np.array(np.broadcast_arrays(*parts), np.float64)
        if not self._places:
            self._places = {name: 2 * place for place, name in enumerate(fractions)}
            self._sums, self._bearing = np.zeros((2, len(columns)))
            self._products = np.zeros((len(columns), len(columns)))
        self._sums += columns.sum(axis=1)
        self._products += columns @ columns.T
        self._bearing += np.count_nonzero(columns, axis=1)

    def rate(self, name: Hashable, most: float = 1.0) -> Estimate:
        return self._sum({name: 1}, (0.0, most))

    def difference(self, first: Hashable, second: Hashable, most: float = 1.0) -> Estimate:
        """The first rate less the second."""
        return self._sum({first: 1, second: -1}, (-most, most))

    def _sum(self, signs: Mapping[Hashable, int], limits: Interval) -> Estimate:
        places = [self._places[name] for name in signs if name in self._places]
        pairs = int(min((self._bearing[place + 1] for place in places), default=0))
        if not pairs:
            return Estimate(math.nan, limits, 0)
        value, gradient = 0.0, np.zeros(len(self._sums))
        for place, sign in zip(places, signs.values(), strict=True):
            above, below = self._sums[place : place + 2]
            value += sign * float(above / below)
            gradient[place : place + 2] = sign / below, -sign * above / below**2
        variance = float(gradient @ self._products @ gradient) * pairs / max(pairs - 1, 1)
        return rate_estimate(value, variance, pairs, pairs * self._games_a_pair, limits)


def by_pair(counts: ArrayLike) -> np.ndarray:
    """Each pair's total of an array whose first axis is the game."""
    counts = np.asarray(counts)
    return np.asarray(counts.reshape(len(counts) // 2, -1).sum(axis=1))
