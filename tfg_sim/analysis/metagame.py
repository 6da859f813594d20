"""The shape of a round robin: its equilibrium, dominated teams and cycles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtri

from tfg_sim.analysis.as_json import FieldsAsJson
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.intervals import ALPHA, Z
from tfg_sim.analysis.regression import Floats

RESAMPLES = 400
MOST_CYCLES = 20
_UNPLAYED = 1e-6  # a smaller weight is the solver's rounding


@dataclass(frozen=True)
class Share:
    """A team's weight in the mixture, and the share of redrawn matrices in which it has any."""

    name: str
    weight: Estimate
    played: float

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name} | self.weight.to_json() | {"played": self.played}


@dataclass(frozen=True)
class Dominance(FieldsAsJson):
    """`by` scores more than `team` against every team, by `least_gap` at the least."""

    team: str
    by: str
    least_gap: float


@dataclass(frozen=True)
class Cycle(FieldsAsJson):
    """Each team beats the next with that score, and the last beats the first."""

    teams: tuple[str, ...]
    scores: tuple[Estimate, ...]


def nash_mixture(payoffs: Floats) -> Floats:
    """The row player's maximin strategy in a zero-sum game, by Dantzig's (1951) linear program."""
    from scipy.optimize import linprog

    rows, columns = payoffs.shape
    solved = linprog(
        c=[0] * rows + [-1],  # the last variable is the payoff that the mixture guarantees
        A_ub=np.hstack([-payoffs.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    )
    weights = np.where(solved.x[:rows] > _UNPLAYED, solved.x[:rows], 0)
    return np.asarray(weights / weights.sum())


class Standings:
    """`score[i][j]` is team i's against team j. A cell with no games could be anything."""

    def __init__(self, names: Sequence[str], score: Sequence[Sequence[Estimate]]) -> None:
        self._names, self._score = names, score
        self._edge = np.nan_to_num(np.array([[c.value - 0.5 for c in row] for row in score]))
        self._error = np.array([[min(c.half_width, 0.5) / Z for c in row] for row in score])
        np.fill_diagonal(self._error, 0)
        self._games = sum(cell.games for row in score for cell in row) // 2
        self._whole = all(c.games for i, row in enumerate(score) for c in row[:i])

    def mixture(self) -> tuple[Share, ...]:
        """Its intervals come from solving again with every cell redrawn from its error."""
        if not self._whole:
            unknown = Estimate(float("nan"), (0.0, 1.0), self._games)
            return tuple(Share(name, unknown, 1.0) for name in self._names)
        # Solving in order of name keeps the order of the list from choosing among equilibria.
        order = np.argsort(self._names)
        edge, error = (cells[np.ix_(order, order)] for cells in (self._edge, self._error))
        random = np.random.default_rng(0)
        noises = (np.triu(error * random.standard_normal(error.shape)) for _ in range(RESAMPLES))
        mixtures = [nash_mixture(edge), *(nash_mixture(edge + n - n.T) for n in noises)]
        found = np.array(mixtures)[:, np.argsort(order)]
        weights, redrawn = found[0], found[1:]
        low, high = np.quantile(redrawn, [ALPHA / 2, 1 - ALPHA / 2], axis=0)
        ends = np.transpose([np.minimum(low, weights), np.maximum(high, weights)]).tolist()
        played = (redrawn > 0).mean(axis=0).tolist()
        return tuple(
            Share(name, Estimate(float(weights[n]), tuple(ends[n]), self._games), played[n])
            for n, name in enumerate(self._names)
        )

    def dominated(self) -> tuple[tuple[Dominance, ...], int]:
        """The clearly dominated teams, and how many more only seem so.

        Dominance needs every one of its gaps, so only the pairs of teams are corrected for.
        """
        count, clear, seeming = len(self._names), [], 0
        z = -ndtri(ALPHA / (count * (count - 1)))
        for team, name in enumerate(self._names):
            gaps = self._edge - self._edge[team]
            surely = (gaps - z * np.hypot(self._error, self._error[team])).min(axis=1)
            by = int(surely.argmax())
            if surely[by] > 0:
                clear.append(Dominance(name, self._names[by], float(gaps[by].min())))
            else:
                seeming += bool((gaps.min(axis=1) > 0).any())
        return tuple(clear), seeming

    def cycles(self) -> tuple[tuple[Cycle, ...], int, int]:
        """The clearest cycles of three, how many are clear, and how many more only seem so."""
        count = len(self._names)
        surely = self._edge + ndtri(ALPHA / (count * (count - 1))) * self._error
        clear, seen = (
            int(np.trace(np.linalg.matrix_power((edges > 0).astype(float), 3))) // 3
            for edges in (surely, self._edge)
        )
        found = []
        for first in range(count):
            rest = slice(first + 1, None)
            weakest = np.minimum(surely[first, rest, None], surely[rest, first])
            weakest = np.minimum(weakest, surely[rest, rest])
            for cell in np.argsort(-weakest, axis=None, kind="stable")[:MOST_CYCLES]:
                second, third = divmod(int(cell), len(weakest))
                if weakest[second, third] > 0:
                    teams = first, first + 1 + second, first + 1 + third
                    found.append((-weakest[second, third], teams))
        cycles = tuple(
            Cycle(
                tuple(self._names[team] for team in teams),
                tuple(self._score[teams[n]][teams[(n + 1) % 3]] for n in range(3)),
            )
            for _, teams in sorted(found)[:MOST_CYCLES]
        )
        return cycles, clear, seen - clear
