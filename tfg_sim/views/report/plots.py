"""Where the marks of a report's plots go, on the page and in the charts alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.health import Health
from tfg_sim.studies.balance.balance import Balance
from tfg_sim.views.report.templating import Scale

_MOST_BARS = 30
_MOST_LABELS = 12


@dataclass(frozen=True)
class Dot:
    name: str
    x: float
    y: float
    verdict: str


@dataclass(frozen=True)
class Scatter:
    dots: list[Dot]
    x: Scale
    y: Scale

    @classmethod
    def of(cls, dots: Iterable[Dot], least: float) -> Scatter:
        known = [dot for dot in dots if math.isfinite(dot.x) and math.isfinite(dot.y)]
        x = Scale.around((1.05 * dot.x for dot in known), least=least)
        return cls(known, x, Scale.around((1.1 * dot.y for dot in known), least=least))

    @property
    def labelled(self) -> list[Dot]:
        """The unfair figures, then those farthest from the crowd, where their names have room."""

        def place(dot: Dot) -> tuple[float, float]:
            return self.x.share(dot.x), self.y.share(dot.y)

        def room(dot: Dot) -> float:
            others = sorted(math.dist(place(dot), other) for other in places)
            return sum(others[:4]) + abs(place(dot)[1] - self.y.share(0)) / 2

        places = list(map(place, self.dots))
        chosen: list[Dot] = []
        outermost = sorted(self.dots, key=lambda d: -math.dist(place(d), (0.5, 0.5)))[:250]
        for dot in sorted(outermost, key=lambda d: (d.verdict in ("fair", "unclear"), -room(d))):
            x, y = place(dot)
            inward = -1 if x > 0.5 else 1  # the side on which its name goes
            under = (0 < inward * (a - x) < 0.14 and abs(y - b) < 0.03 for a, b in places)
            near = (abs(x - a) < 0.3 and abs(y - b) < 0.045 for a, b in map(place, chosen))
            if not any(under) and not any(near):
                chosen.append(dot)
        return chosen[:_MOST_LABELS]


def duels(balance: Balance) -> Scatter:
    """Each figure's duel margin across, and its value up."""
    dots = (
        Dot(v.name, balance.why[v.name].duel_margin, v.value, v.verdict) for v in balance.figures
    )
    return Scatter.of(dots, max(1.2 * balance.band, 0.02))


def levels(balance: Balance) -> Scatter:
    """Each figure's value across, and its value with the second player up."""
    others = {v.name: v.value for v in balance.check.values.figures} if balance.check else {}
    dots = (Dot(v.name, v.value, others.get(v.name, math.nan), v.verdict) for v in balance.figures)
    return Scatter.of(dots, max(1.2 * balance.band, 0.02))


def axis(estimates: Iterable[Estimate], least: float = 0.02) -> Scale:
    """An axis for the intervals of those estimates that are known."""
    known = (one for one in estimates if math.isfinite(one.value))
    return Scale.around((end for one in known for end in _ends(one)), least=max(1.3 * least, 0.02))


def _ends(estimate: Estimate) -> Sequence[float]:
    return getattr(estimate, "corrected_interval", estimate.interval)


def lengths(health: Health) -> list[tuple[int, int, float]]:
    """Bars of (first turn, last turn, share of the games). The last takes in the long tail."""
    counts = health.turn_counts
    if not health.games:
        return []
    shown = min(len(counts), 2 * health.long_turns + 1)
    # An even width, since the two sides win on alternate turns.
    width = next((w for w in (2, 4, 10, 20, 50, 100) if shown <= w * _MOST_BARS), shown // 20)
    firsts = range(0, shown, width)
    lasts = [first + width - 1 for first in firsts[:-1]] + [len(counts) - 1]
    return [
        (first, last, sum(counts[first : last + 1]) / health.games)
        for first, last in zip(firsts, lasts, strict=True)
    ]
