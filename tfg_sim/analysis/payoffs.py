"""A belief about any team's score against any other, to steer the search for the metagame.

The log-odds of a win are a sum: over each side's items, over its pairs of items, and over the
pairs that face each other. Most of these terms are never seen, so the Gaussian belief is solved
over the matchups instead, as a Gaussian process, and drawn from by correcting draws of the prior
(Matheron's rule). No score from it is ever reported.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit, logit

from tfg_sim.analysis.regression import Floats
from tfg_sim.analysis.strength import Strengths

Items = tuple[int, ...]

# Standard deviations in log-odds, where 0.04 is a point of score. The games adjust the first five.
_ALONE, _COPIES, _SCREENER = 0.06, 0.03, 0.025
_TOGETHER, _VERSUS = 0.07, 0.1  # shared among a team's figures
_CARDS = 0.5  # of a figure's, in a pair
_CELL = 0.05  # what the terms leave unexplained in one matchup
_STEADY = 3  # terms' worth of reluctance to adjust a deviation
_LEAST, _MOST = 0.6, 30  # times the first guess
_LEAST_DRAWS = 8  # for that adjustment
_COMMON = 40  # a term in more matchups than this is faster in a dense product


def counts_of(teams: Sequence[Items], items: int) -> Floats:
    """A row for each team, with its copies of each item. All are of one length."""
    counts = np.zeros((len(teams), items))
    np.add.at(counts, (np.arange(len(teams))[:, None], np.array(teams)), 1)
    return counts


@dataclass(frozen=True)
class Payoffs:
    """`versus[i, j]` is what an item i gains from facing a j. `cells` are matchups' own terms."""

    alone: Floats
    together: Floats
    versus: Floats
    cells: Mapping[tuple[Items, Items], float] = field(default_factory=dict)

    def against(self, mixture: Mapping[Items, float]) -> Strengths:
        """Exact for one foe, and near enough to pick a counter to several."""
        foe = np.array(list(mixture.values())) @ counts_of(list(mixture), len(self.alone))
        return Strengths(0.0, self.alone + self.versus @ foe, self.together)

    def edges(self, teams: Sequence[Items], foes: Sequence[Items]) -> Floats:
        """Each team's score against each foe, less a half."""
        a, b = (counts_of(side, len(self.alone)) for side in (teams, foes))
        odds = self.strength(teams)[:, None] - self.strength(foes) + a @ (self.versus @ b.T)
        if self.cells:
            odds += [[self.cells.get((team, foe), 0.0) for foe in foes] for team in teams]
        return np.asarray(expit(odds) - 0.5)

    def strength(self, teams: Sequence[Items]) -> Floats:
        counts = counts_of(teams, len(self.alone))
        pairs = ((counts @ self.together) * counts).sum(axis=1) - counts @ self.together.diagonal()
        return np.asarray(counts @ self.alone + pairs / 2)


class PayoffModel:
    """It starts from `prior`, the strengths against random teams. The first items are `figures`."""

    def __init__(self, prior: Strengths, figures: int, team_size: int) -> None:
        items = len(prior.alone)
        self._prior = Payoffs(prior.alone, prior.together, np.zeros((items, items)))
        self._upper = np.triu_indices(items, 1)
        size = np.where(np.arange(items) < figures, 1, _CARDS)
        pairs, each = np.outer(size, size)[self._upper] / team_size, np.ones(items)
        kinds = [
            _ALONE * each,
            _COPIES * each,
            _TOGETHER * pairs,
            _VERSUS * pairs,
            _SCREENER * each,
        ]
        self._guess, self._scales = np.concatenate(kinds), np.ones(len(kinds))
        self._sizes = [len(kind) for kind in kinds]
        self._starts = np.cumsum([0, *self._sizes[:-1]])
        self._places: dict[tuple[Items, Items, bool], int] = {}
        self._rows: list[sparse.csr_array] = []
        self._sums: list[Floats] = []  # for each matchup: pairs, and the sum of their scores
        self._variance = np.array([1.0, 0.125])  # of a pair's score: its weight, and a weighted sum

    def add(
        self, team: Items, foe: Items, score: float, pairs: int, screened: bool = False
    ) -> None:
        """The team's mean score. A `screened` game had a weaker player."""
        if team == foe or not pairs:
            return
        if team > foe:
            team, foe, score = foe, team, 1 - score
        place = self._places.setdefault((team, foe, screened), len(self._rows))
        if place == len(self._rows):
            self._rows.append(self._row(team, foe, screened))
            self._sums.append(np.zeros(2))
        self._sums[place] += pairs, pairs * score

    def add_pairs(self, team: Items, foe: Items, scores: Floats, screened: bool) -> None:
        """From each pair's score, which also tells how noisy the games are."""
        self.add(team, foe, float(scores.mean()), len(scores), screened)
        self._variance += len(scores) - 1, len(scores) * scores.var()

    def _row(self, team: Items, foe: Items, screened: bool) -> sparse.csr_array:
        a, b = counts_of([team, foe], len(self._prior.alone))
        first, second = self._upper
        terms = [
            a - b,
            (a * (a - 1) - b * (b - 1)) / 2,
            a[first] * a[second] - b[first] * b[second],
            a[first] * b[second] - b[first] * a[second],
            (a - b) * screened,
        ]
        return sparse.csr_array(np.concatenate(terms)[None])

    def fit(self, rng: np.random.Generator, spreads: Floats) -> tuple[Payoffs, Iterator[Payoffs]]:
        """What is expected, and a draw for each spread; one below 1 keeps nearer the expected."""
        deviations = self._guess * np.repeat(self._scales, self._sizes)
        steps = rng.standard_normal((len(deviations), max(len(spreads), _LEAST_DRAWS)))
        mean, cells = np.zeros(len(deviations)), {}
        if self._rows:
            design = sparse.vstack(self._rows, format="csr") @ sparse.diags_array(deviations)
            surprises, noise = self._observed()
            made_up = design @ steps + np.sqrt(noise)[:, None] * rng.standard_normal(
                (len(noise), steps.shape[1])
            )
            factor = linalg.cho_factor(_gram(design) + np.diag(noise), overwrite_a=True)
            solved = linalg.cho_solve(factor, np.column_stack([surprises, made_up]))
            fitted = design.T @ solved
            mean, steps = fitted[:, 0], steps - fitted[:, 1:]
            self._adjust(fitted)
            for (team, foe, screened), own in zip(self._places, solved[:, 0], strict=True):
                if not screened:
                    cells[team, foe], cells[foe, team] = _CELL**2 * own, -(_CELL**2) * own
        draws = (mean + spread * step for spread, step in zip(spreads, steps.T, strict=False))
        expected = replace(self._payoffs(deviations * mean), cells=cells)
        return expected, (self._payoffs(deviations * draw) for draw in draws)

    def _observed(self) -> tuple[Floats, Floats]:
        """How far each matchup's log-odds lie from the prior's, and their variance."""
        pairs, totals = np.transpose(self._sums)
        scores = np.clip((totals + 0.25) / (pairs + 0.5), 0.03, 0.97)
        teams, foes, _ = zip(*self._places, strict=True)
        expected = self._prior.strength(teams) - self._prior.strength(foes)
        sampling = self._variance[1] / self._variance[0] / pairs
        return logit(scores) - expected, sampling * 4 / (scores * (1 - scores)) + _CELL**2

    def _adjust(self, fitted: Floats) -> None:
        """Widen each kind of term that real games move more than games drawn from the prior.

        It is MacKay's evidence update, with the terms that the games determine sampled.
        """
        kinds = np.split(np.square(fitted), self._starts[1:])
        moved = np.array([kind.sum(axis=0) for kind in kinds])
        ratios = (moved[:, 0] + _STEADY) / (moved[:, 1:].mean(axis=1) + _STEADY)
        self._scales = np.clip(self._scales * np.sqrt(ratios), _LEAST, _MOST)

    def _payoffs(self, weights: Floats) -> Payoffs:
        alone, copies, *pairs, _ = np.split(weights, self._starts[1:])
        together, versus = halves = np.zeros((2, len(alone), len(alone)))
        halves[:, *self._upper] = pairs
        together = self._prior.together + together + together.T + np.diag(copies)
        return Payoffs(self._prior.alone + alone, together, versus - versus.T)


def _gram(design: sparse.csr_array) -> Floats:
    columns = design.tocsc()
    common = np.diff(columns.indptr) > _COMMON
    dense, rare = columns[:, common].toarray(), columns[:, ~common]
    return np.asarray(dense @ dense.T + (rare @ rare.T).toarray())
