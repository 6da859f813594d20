"""Elo ratings from a round robin, by Bradley and Terry's model (1952)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tfg_sim.analysis.estimate import Estimate, Mean
from tfg_sim.analysis.intervals import critical_value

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
        """Ratings above the anchor's.

        Each end of an interval is a fresh fit, to scores moved as far against or for that player
        as their joint errors allow: a rating is too curved near a clean sweep for `± error`.
        """
        pairs = self.scores[0].pairs
        games = 2 * pairs * (self.players - 1)
        if pairs < 2:
            return [Estimate(math.nan, (-math.inf, math.inf), games)] * self.players
        sides = np.zeros((len(self.pairings), self.players))
        for row, (first, second) in enumerate(self.pairings):
            sides[row, first], sides[row, second] = 1, -1
        sides[:, anchor] = 0

        def fit(scores: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
            # One drawn game, shared among a player's pairings, keeps a clean sweep finite.
            prior = 0.5 / (self.players - 1)
            return _fit(sides, (pairs * scores + prior / 2) / (pairs + prior))

        observed, errors = self._sums / pairs, self._errors(pairs)
        strength, influence = fit(observed)
        lows, highs = np.array([mean.estimate().interval for mean in self.scores]).T

        def end(player: int, way: int) -> float:
            pull = errors @ influence[player]
            moved = (observed + way * pull / math.sqrt(influence[player] @ pull)).clip(lows, highs)
            # Who never scores against the anchor, even through others, may be any distance below.
            below, above = (player, anchor) if way < 0 else (anchor, player)
            if not self._scored_against(moved)[below, above]:
                return way * math.inf
            return float(ELO * fit(moved)[0][player])

        return [
            Estimate(0.0, (0.0, 0.0), games)
            if player == anchor
            else Estimate(float(ELO * strength[player]), (end(player, -1), end(player, 1)), games)
            for player in range(self.players)
        ]

    def _errors(self, pairs: int) -> NDArray[np.float64]:
        """The covariance of the pairings' scores, in squared half-widths."""
        spread = (self._products - np.outer(self._sums, self._sums) / pairs) / (pairs - 1)
        errors = critical_value(pairs - 1) ** 2 * spread / pairs
        # Where all pairs agree, a pairing still has the error that its own interval admits.
        np.fill_diagonal(errors, [mean.estimate().half_width ** 2 for mean in self.scores])
        return errors

    def _scored_against(self, scores: NDArray[np.float64]) -> NDArray[np.bool_]:
        """[i, j]: whether a chain of players, each of which scored against the next, joins them."""
        linked = np.eye(self.players, dtype=bool)
        for (first, second), score in zip(self.pairings, scores, strict=True):
            linked[first, second], linked[second, first] = score > 0, score < 1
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
        strength += step / max(np.abs(step).max(), 1)  # a long step could overshoot
        if np.abs(step).max() < 1e-10:
            break
    return strength, influence
