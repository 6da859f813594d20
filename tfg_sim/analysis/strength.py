"""A belief about how strong any team is, to steer a search. Nothing from it is ever reported.

The log-odds of a win are a sum over a team's members and over its pairs of members. The belief is
a Gaussian, updated batch by batch by Laplace's approximation (Chapelle and Li, 2011).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit

from tfg_sim.analysis.regression import Floats, Places
from tfg_sim.game.figure import Figure
from tfg_sim.game.groups import Group, Side

# Prior standard deviations, in log-odds; 0.04 is a point of score.
_LEVEL, _FIGURE, _CARD = 2.0, 0.2, 0.1
_COPIES, _PARTNERS, _MP_MIX = 0.1, 0.15, 0.04
_FOE, _AGAINST_FOE = 0.5, 0.12  # one of several foes, and an item against that foe
_OTHER_PLAYER = 0.3  # how far a change of player moves a weight, as a share of its prior
_NEWTON_STEPS = 4


def partners_of(figures: Sequence[Figure]) -> list[list[int]]:
    """For each figure, the others that its power or attacks name by species, type or attack."""
    found = []
    for figure in figures:
        groups = [
            group
            for group in dict.fromkeys(_groups(figure))
            if group.side != Side.ENEMY and (group.species or group.types or group.knows)
        ]
        others = ((n, other) for n, other in enumerate(figures) if groups and other is not figure)
        found.append([n for n, other in others if any(g.fits_printed(other) for g in groups)])
    return found


def _groups(value: object) -> Iterator[Group]:
    if isinstance(value, Group):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _groups(part)
    elif is_dataclass(value):
        yield from _groups(tuple(getattr(value, field.name) for field in fields(value)))


@dataclass(frozen=True)
class Strengths:
    """What each item adds to a team, and what each two add besides.

    With `by_foe`, only the hardest foe counts. A foe's row has what each item adds against it,
    and last how much easier it is than the hardest.
    """

    level: float
    alone: Floats
    together: Floats
    by_foe: Floats | None = None

    def _foes(self, items: Sequence[int]) -> Floats:
        assert self.by_foe is not None
        return np.asarray(self.by_foe[:, [*items, -1]].sum(axis=1))

    def gains(self, held: Sequence[int]) -> Floats:
        """What each item would add to these."""
        gains: Floats = self.alone + self.together[list(held)].sum(axis=0)
        if self.by_foe is not None:
            foes = self._foes(held)
            gains += (foes[:, None] + self.by_foe[:, :-1]).min(axis=0) - foes.min()
        return gains

    def synergy(self, items: Sequence[int]) -> float:
        return float(sum(self.together[a, b] for n, a in enumerate(items) for b in items[:n]))

    def of(self, items: Sequence[int]) -> float:
        hardest = 0 if self.by_foe is None else self._foes(items).min()
        return float(sum(self.alone[item] for item in items) + hardest) + self.synergy(items)

    def score(self, items: Sequence[int]) -> float:
        return float(expit(self.level + self.of(items)))


class StrengthModel:
    """Items are the figures and then the cards. -1 is an item that the model does not know.

    Each of several `foes` has a level of its own. For the `worst` score, so has each item there.
    """

    def __init__(
        self, figures: Sequence[Figure], cards: int, foes: int = 1, *, worst: bool = False
    ) -> None:
        count, items = len(figures), len(figures) + cards
        self.partners = partners_of(figures)
        priors = [_FIGURE] * count + [_CARD] * cards + [_COPIES] * items
        # Each layer gives the column of a pair of items. The last row and column are for -1.
        copies, named, mixes = self._layers = np.full((3, items + 1, items + 1), -1, np.int32)
        copies[range(items), range(items)] = range(items, 2 * items)
        for figure, partners in enumerate(self.partners):
            if partners:
                named[figure, partners] = named[partners, figure] = len(priors)
                priors.append(_PARTNERS)
        speeds = np.clip([figure.mp for figure in figures], 1, 3) - 1
        mix = np.array([[0, 1, 2], [1, 3, 4], [2, 4, 5]])
        mixes[:count, :count] = len(priors) + mix[np.ix_(speeds, speeds)]
        priors += [_MP_MIX] * 6
        # For each foe, the column of each item, then of its level, then of none.
        self._by_foe, self._worst = np.full((foes, items + 2), -1), worst
        own = [*[_AGAINST_FOE] * (items if worst else 0), _FOE]
        for columns in self._by_foe if foes > 1 else ():
            columns[-1 - len(own) : -1] = range(len(priors), len(priors) + len(own))
            priors += own
        self._items, self._priors = items, np.array([*priors, _LEVEL])
        self._mean = np.zeros(len(self._priors))
        self._precision = np.diag(self._priors**-2.0)

    def add(self, teams: Places, foes: Places, which: Places, scores: Floats, worth: float) -> None:
        """A row for each pair of games: both sides' items, which foe it was, and the team's score.

        A pair tells as much as `worth` plain games.
        """
        first, second = np.triu_indices(teams.shape[1], 1)
        pairs = [layer[teams[:, first], teams[:, second]] for layer in self._layers]
        level = np.full((len(teams), 1), len(self._mean) - 1)
        by_foe = self._by_foe[which[:, None], teams], self._by_foe[which, -2:]
        design = self._counts(np.hstack([teams, *pairs, *by_foe, level])) - self._counts(foes)
        mean = self._mean
        for _ in range(_NEWTON_STEPS):
            chance = expit(design @ mean)
            # The floor keeps a step from overshooting when nearly every game is won.
            weights = sparse.diags_array(worth * np.maximum(chance * (1 - chance), 0.04))
            precision = self._precision + (design.T @ (weights @ design)).toarray()
            slope = worth * design.T @ (scores - chance) - self._precision @ (mean - self._mean)
            mean = mean + linalg.cho_solve(linalg.cho_factor(precision), slope)
        self._mean, self._precision = mean, precision

    def _counts(self, columns: Places) -> sparse.csr_array:
        rows, places = np.nonzero(columns >= 0)
        cells = np.ones(len(rows)), (rows, columns[rows, places])
        return sparse.csr_array(cells, shape=(len(columns), len(self._mean)))

    def loosen(self) -> None:
        """Trust the games so far less, since another player takes over."""
        doubt = np.diag((_OTHER_PLAYER * self._priors) ** 2)
        self._precision = np.linalg.inv(np.linalg.inv(self._precision) + doubt)

    def expected(self) -> Strengths:
        return self._strengths(self._mean)

    def draws(self, count: int, rng: np.random.Generator, spread: float) -> Iterator[Strengths]:
        """Strengths that the games so far allow; a `spread` below 1 keeps nearer the mean."""
        noise = rng.standard_normal((len(self._mean), count))
        steps = linalg.solve_triangular(linalg.cholesky(self._precision), noise)
        return (self._strengths(self._mean + spread * step) for step in steps.T)

    def _strengths(self, weights: Floats) -> Strengths:
        together = np.append(weights, 0.0)[self._layers[:, :-1, :-1]].sum(axis=0)
        level, by_foe = float(weights[-1]), None
        if self._worst:
            by_foe = weights[self._by_foe[:, :-1]]
            level += (hardest := by_foe[:, -1].min())
            by_foe[:, -1] -= hardest
        return Strengths(level, weights[: self._items], together, by_foe)
