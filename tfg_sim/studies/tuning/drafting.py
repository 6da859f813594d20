"""Proposes the smallest edit that the forecast expects to reach a value. It plays no games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.forecast import Forecast, Yardstick, mp_worth
from tfg_sim.analysis.regression import Floats
from tfg_sim.game.legal.figures import figure_problems
from tfg_sim.studies.tuning.dials import Dials, Setting

WHEEL = ("arc", "damage", "stars")
_ARC_DOUBT = 0.005  # odds do not see what an effect is worth, so each arc has a weight of its own
_LEAST_GAIN = 0.0005  # of value, for a move to be worth making
_MOST_MOVES = 12
_TRADES_FOLLOWED = 2


class Drafter:
    """One figure's dials, and what is known of their worth."""

    def __init__(self, dials: Dials, yardstick: Yardstick) -> None:
        self.dials, self._yardstick = dials, yardstick
        self._forecast = Forecast()
        self._mp, self._arcs = dials.numbers("mp"), dials.numbers("arc")
        self._worths: dict[Setting, Floats] = {dials.unedited: yardstick.worths([dials.figure])[0]}

    def learn(
        self, setting: Setting, value: Estimate, *, screened: bool = False, shift: float = 0.0
    ) -> None:
        self._forecast.add(self._points([setting])[0], value, screened=screened, shift=shift)

    def expects(self, setting: Setting, *, screened: bool = False) -> float:
        return float(self._forecast.values(self._points([setting]), screened=screened)[0])

    def mp_first(self, goal: float) -> Setting | None:
        """One MP towards the goal. That may overshoot, and `draft` then turns the wheel back."""
        step = 1 if self.expects(self.dials.unedited) < goal else -1
        return self.dials.turned(self.dials.unedited, {self._mp[0]: step}) if self._mp else None

    def rank(self, setting: Setting, goal: float, aim: float) -> tuple[float, float]:
        """The best sorts first: the smallest of those within `aim` of the goal, or the nearest."""
        return max(abs(self.expects(setting) - goal), aim), self.dials.size(setting)

    def draft(self, start: Setting, keys: Sequence[str], goal: float, aim: float) -> Setting:
        """Make the move that gains most for its size, again and again, on these kinds of dial."""
        setting, found = start, [start]
        for _ in range(_MOST_MOVES):
            gap, size = self.rank(setting, goal, aim)
            moves = [*self._turns(setting, keys), *self._trades(setting, keys, goal)] * (gap > aim)
            if not moves:
                break
            gaps = np.maximum(self._gaps(moves, goal), aim)
            useful = (gaps == aim) | (gap - gaps >= _LEAST_GAIN)
            if not useful.any():
                break
            sizes = np.array([self.dials.size(move) for move in moves])
            gains = np.where(useful, (gap - gaps) / np.maximum(sizes - size, 0.5), -1)
            setting = moves[gains.argmax()]
            found += [setting, moves[np.lexsort((sizes, gaps))[0]]]
        return min(found, key=lambda setting: self.rank(setting, goal, aim))

    def _turns(self, setting: Setting, keys: Sequence[str]) -> Iterator[Setting]:
        for number in self.dials.numbers(*(key for key in keys if key != "arc")):
            dial = self.dials.dials[number]
            for steps in dial.steps:
                # A draft that began with MP stays one, so that it remains a true alternative.
                undoes_mp = dial.key == "mp" and setting[number] and steps * setting[number] <= 0
                if steps != setting[number] and not undoes_mp:
                    yield (*setting[:number], steps, *setting[number + 1 :])

    def _trades(self, setting: Setting, keys: Sequence[str], goal: float) -> Iterator[Setting]:
        """Arc is worth much the same at every step, so one step shows which trades to follow."""
        if "arc" not in keys:
            return
        first = {
            (taker, giver): move
            for taker, giver in permutations(self._arcs, 2)
            if (move := self.dials.turned(setting, {taker: 1, giver: -1}))
        }
        if not first:
            return
        yield from first.values()
        values = self._forecast.values(self._points(list(first.values())))
        order = np.argsort(values if self.expects(setting) > goal else -values, kind="stable")
        for taker, giver in (list(first)[place] for place in order[:_TRADES_FOLLOWED]):
            steps = 2
            while move := self.dials.turned(setting, {taker: steps, giver: -steps}):
                yield move
                steps += 1

    def _gaps(self, settings: Sequence[Setting], goal: float) -> Floats:
        gaps = abs(self._forecast.values(self._points(settings)) - goal)
        return np.where(np.isnan(gaps), np.inf, gaps)

    def _points(self, settings: Sequence[Setting]) -> Floats:
        """The forecast's points; NaN for a wheel that could not be played."""
        wheels = [tuple(s * (n not in self._mp) for n, s in enumerate(one)) for one in settings]
        self._weigh([wheel for wheel in dict.fromkeys(wheels) if wheel not in self._worths])
        duels = np.array([self._worths[wheel] for wheel in wheels])
        duels -= self._worths[self.dials.unedited]
        steps, mp = np.array(settings, dtype=int), self.dials.figure.mp
        moving = [mp_worth(mp + more) - mp_worth(mp) for more in steps[:, self._mp].sum(axis=1)]
        guess = duels.sum(axis=1) + moving
        return np.column_stack([guess, duels, moving, steps[:, self._arcs] * _ARC_DOUBT])

    def _weigh(self, settings: Sequence[Setting]) -> None:
        figures = {setting: self.dials.edited(setting) for setting in settings}
        if any(segment.effect.spin_again for segment in self.dials.figure.wheel.segments):
            # Only a wheel that spins again can be made unplayable by these edits.
            figures = {s: f for s, f in figures.items() if not any(figure_problems(f))}
        self._worths |= dict.fromkeys(settings, self._worths[self.dials.unedited] * np.nan)
        if figures:
            worths = self._yardstick.worths(list(figures.values()))
            self._worths |= zip(figures, worths, strict=True)
