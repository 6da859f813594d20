"""Sampled figures with their intervals, built up block by block."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from tfg_sim.runs.games import Games

# The rule of three: what n pairs never showed may still happen in 3 pairs of n (Hanley and
# Lippman-Hand, 1983). It keeps an interval honest when all pairs agree.
FLOOR = 3.0


@dataclass(frozen=True)
class Estimate:
    """A sampled figure, its 95% interval, and the games behind it. With no games, it is NaN."""

    value: float
    interval: tuple[float, float]
    games: int

    @property
    def half_width(self) -> float:
        """The distance from the value to the farther end of the interval."""
        low, high = self.interval
        return max(self.value - low, high - self.value) if self.games else math.inf

    def covers(self, value: float) -> bool:
        return self.interval[0] <= value <= self.interval[1]

    def to_json(self) -> dict[str, Any]:
        """What is unknown, such as the far end of an open interval, is null."""
        value, *ends = (x if math.isfinite(x) else None for x in (self.value, *self.interval))
        return {"value": value, "interval": ends, "games": self.games}

    def columns(self, name: str) -> dict[str, float]:
        """Three cells of a table: `name`, `name_low` and `name_high`."""
        return {name: self.value, f"{name}_low": self.interval[0], f"{name}_high": self.interval[1]}

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        low, high = self.interval
        return f"Estimate({self.value:.4f}, interval=({low:.4f}, {high:.4f}), games={self.games})"


def critical_value(freedom: float, level: float = 0.95) -> float:
    """The standard errors that make a two-sided interval, by Student's t."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + level) / 2))


class Mean:
    """The mean of one number a pair, each from `low` to `high`. Errors are taken over pairs."""

    def __init__(self, low: float = 0.0, high: float = 1.0, *, games_a_pair: int = 2) -> None:
        self.low, self.high, self.games_a_pair = float(low), float(high), games_a_pair
        self.pairs = 0
        self._sum = self._squares = 0.0

    def add(self, values: ArrayLike) -> None:
        # Scores are quarters, so these sums are exact, however the pairs were grouped.
        numbers = np.asarray(values, dtype=np.float64)
        self.pairs += len(numbers)
        self._sum += float(numbers.sum())
        self._squares += float(np.square(numbers).sum())

    def complement(self) -> Mean:
        """A score as the other side sees it."""
        other = Mean(games_a_pair=self.games_a_pair)
        other.pairs, other._sum = self.pairs, self.pairs - self._sum
        other._squares = self.pairs - 2 * self._sum + self._squares
        return other

    @property
    def variance(self) -> float:
        """Of one pair's number."""
        if self.pairs < 2:
            return math.inf
        return max(self._squares - self._sum**2 / self.pairs, 0.0) / (self.pairs - 1)

    def estimate(self, *, same_input: bool = False, level: float = 0.95) -> Estimate:
        """`same_input` says that both sides are one input, so that agreement is no accident."""
        games = self.pairs * self.games_a_pair
        value = self._sum / self.pairs if self.pairs else math.nan
        if self.pairs < 2:
            return Estimate(value, (self.low, self.high), games)
        if same_input and self.variance == 0:
            return Estimate(value, (value, value), games)
        reach = critical_value(self.pairs - 1, level) * math.sqrt(self.variance / self.pairs)
        is_share = (self.low, self.high) == (0, 1) and 0 < value < 1
        low, high = _wilson(value, reach) if is_share else (value - reach, value + reach)
        floor = FLOOR * math.log(1 - level) / math.log(1 - 0.95) / self.pairs
        low, high = min(low, value - floor), max(high, value + floor)
        return Estimate(value, (max(low, self.low), min(high, self.high)), games)


class Difference(Mean):
    """The change in A's score between two matchups that share their seed and pairs."""

    def __init__(self) -> None:
        super().__init__(-1.0, 1.0, games_a_pair=4)

    def add_games(self, before: Games, after: Games) -> None:
        if not np.array_equal(before.pair, after.pair):
            raise ValueError("A paired difference needs the same pairs on both sides.")
        self.add(after.pair_scores - before.pair_scores)


def _wilson(share: float, reach: float) -> tuple[float, float]:
    """Wilson's interval at the effective sample size, since `share ± reach` fails near 0 and 1."""
    weight = reach**2 / (share * (1 - share))
    centre = (share + weight / 2) / (1 + weight)
    half = math.sqrt(reach**2 + weight**2 / 4) / (1 + weight)
    return centre - half, centre + half
