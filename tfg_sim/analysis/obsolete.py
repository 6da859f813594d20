"""Old figures that a new figure leaves with no reason to be played."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tfg_sim.analysis.changes import interval
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.regression import Floats
from tfg_sim.analysis.values import ALPHA, Value, Values
from tfg_sim.game.figure import Figure
from tfg_sim.game.rules import Rules
from tfg_sim.odds.table import knock_out_table

_EXACT = 1e-9


@dataclass(frozen=True)
class Obsolete:
    """`by` has as much MP as `name`, and does no worse in a duel with any old figure.

    It is also clearly worth more on the board (by `gap`), or else it is an `upgrade`, with the same
    effects and power, that is not clearly worth less.
    """

    name: str
    by: str
    gap: Estimate
    upgrade: bool

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "by": self.by,
            "gap": self.gap.to_json(),
            "upgrade": self.upgrade,
        }


def obsolete_figures(
    old: Sequence[Figure], new: Sequence[Figure], values: Values, rules: Rules
) -> tuple[Obsolete, ...]:
    """`values` are those of the roster that holds both."""
    if not (old and new):
        return ()
    old_duels, suspects = _margins(old, old, rules), []
    for figure, duels in zip(new, _margins(new, old, rules), strict=True):
        for place in np.flatnonzero((duels >= old_duels - _EXACT).all(axis=1)).tolist():
            better = figure.mp > old[place].mp or (duels > old_duels[place] + _EXACT).any()
            if figure.mp >= old[place].mp:
                suspects.append((old[place], figure, bool(better and _alike(old[place], figure))))
    found = []
    for figure, by, upgrade in suspects:
        gap = values[by.name], values[figure.name]
        low, high = _gap(*gap, ALPHA / len(suspects)).interval
        if low > 0 or (upgrade and high > 0):
            found.append(Obsolete(figure.name, by.name, _gap(*gap, ALPHA), upgrade))
    return tuple(found)


def _margins(figures: Sequence[Figure], foes: Sequence[Figure], rules: Rules) -> Floats:
    """`[figure, duel]`: that only the foe falls, less that only it does; attacking, then not."""
    attacking, defending = (knock_out_table(*s, rules) for s in ((figures, foes), (foes, figures)))
    return np.hstack([attacking[1] - attacking[0], (defending[0] - defending[1]).T])


def _alike(old: Figure, new: Figure) -> bool:
    was, now = ({s.effect for s in figure.wheel.segments if s.effect} for figure in (old, new))
    return was == now and old.power == new.power and not old.unmodelled


def _gap(new: Value, old: Value, alpha: float) -> Estimate:
    gap, games = new.value - old.value, min(new.games, old.games)
    return Estimate(gap, interval(gap, math.hypot(new.error, old.error), games // 2, alpha), games)
