"""Whether real games went otherwise than the model's chances allow."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from tfg_sim.analysis.intervals import Z

# People blunder, so no real game is as sure as the computer's can be.
_LEAST_CHANCE = 0.02


def luck_chance(score: float, chances: Sequence[float], doubt: float = 0.0) -> float:
    """The chance that luck alone puts the total `score` this far out, on either side.

    It is exact: the Poisson binomial distribution, with the smaller tail doubled. Every chance
    may be off by `doubt`, and that and the halves of unfinished games count in the model's favour.
    """
    gap = (score - sum(chances)) / len(chances)
    nearest = np.add(chances, np.clip(gap, -doubt, doubt))
    wins = np.ones(1)
    for chance in np.clip(nearest, _LEAST_CHANCE, 1 - _LEAST_CHANCE):
        wins = np.convolve(wins, [1 - chance, chance])
    return min(2 * float(min(wins[: math.ceil(score) + 1].sum(), wins[int(score) :].sum())), 1.0)


def luck_reach(games: int) -> float:
    """How far luck alone can move the score of this many even games, 19 times in 20."""
    return min(Z / 2 / math.sqrt(games), 0.5)


def games_to_show(gap: float) -> int:
    """The even games after which luck alone rarely reaches this far."""
    return math.ceil((Z / 2 / gap) ** 2)
