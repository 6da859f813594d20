"""Elo ratings from a round robin, by Bradley and Terry's model (1952)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tfg_sim.analysis.estimate import Estimate, Mean, critical_value

ELO = 400 / math.log(10)  # points for one unit of log odds


class RoundRobin:
    """Every two players' pair scores. All pairings share their pairs, so their errors covary."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.pairings = list(combinations(range(players), 2))
        self.scores = [Mean() for _ in self.pairings]
        self._sums = np.zeros(len(self.pairings))
        self._products = np.zeros((len(self.pairings),) * 2)

    def add(self, pair_scores: Sequence[NDArray[np.float64]]) -> None:
        """For each of `pairings`, its first player's scores in the same pairs."""
        for mean, scores in zip(self.scores, pair_scores, strict=True):
            mean.add(scores)
        block = np.array(pair_scores)
        self._sums += block.sum(axis=1)
        self._products += block @ block.T

    def ratings(self, anchor: int) -> list[Estimate]:
        """Ratings above the anchor's, with sandwich errors.

        A player that never scored against the anchor, directly or through others, could be any
        distance below it, so that end of its interval is open; and likewise above.
        """
        pairs = self.scores[0].pairs
        games = 2 * pairs * (self.players - 1)
        if pairs < 2:
            return [Estimate(math.nan, (-math.inf, math.inf), games)] * self.players
        sides = np.zeros((len(self.pairings), self.players))
        for row, (first, second) in enumerate(self.pairings):
            sides[row, first], sides[row, second] = 1, -1
        sides[:, anchor] = 0
        # One drawn game, shared among a player's pairings, keeps a clean sweep's rating finite.
        prior = 0.5 / (self.players - 1)
        observed = (self._sums + prior / 2) / (pairs + prior)
        strength, influence = _fit(sides, observed)
        covariance = (self._products - np.outer(self._sums, self._sums) / pairs) / (pairs - 1)
        # Where all pairs agree, a pairing still has the error that its own interval admits.
        critical = critical_value(pairs - 1)
        admitted = [(mean.estimate().half_width / critical) ** 2 for mean in self.scores]
        covariance /= pairs
        np.fill_diagonal(covariance, np.maximum(covariance.diagonal(), admitted))
        reach = critical * np.sqrt((influence @ covariance @ influence.T).diagonal().clip(0))
        linked = self._scored_against()
        return [
            Estimate(
                float(ELO * value),
                (
                    float(ELO * (value - half)) if linked[player, anchor] else -math.inf,
                    float(ELO * (value + half)) if linked[anchor, player] else math.inf,
                ),
                games,
            )
            for player, (value, half) in enumerate(zip(strength, reach, strict=True))
        ]

    def _scored_against(self) -> NDArray[np.bool_]:
        """[i, j]: whether a chain of players, each of which scored against the next, joins them."""
        linked = np.eye(self.players, dtype=bool)
        for (first, second), total in zip(self.pairings, self._sums, strict=True):
            linked[first, second], linked[second, first] = total > 0, total < self.scores[0].pairs
        return np.linalg.matrix_power(linked, self.players)


def _fit(
    sides: NDArray[np.float64], observed: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Log-odds strengths by Newton's method, and how each moves with each pairing's score."""
    strength = np.zeros(sides.shape[1])
    for _ in range(100):
        expected = 1 / (1 + np.exp(-sides @ strength))
        information = sides.T * (expected * (1 - expected)) @ sides
        influence = np.linalg.pinv(information, hermitian=True) @ sides.T
        step = influence @ (observed - expected)
        strength += step
        if np.abs(step).max() < 1e-10:
            break
    free = np.abs(sides).sum(axis=0) > 0
    return np.where(free, strength, 0.0), influence * free[:, None]
