"""Where the marks of a report's plots go, on the page and in the charts alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.health import Health
from tfg_sim.analysis.rarity import RarityLadder
from tfg_sim.analysis.values import Value
from tfg_sim.studies.balance.balance import Balance
from tfg_sim.views.report.labels import Label, place_labels
from tfg_sim.views.report.templating import Scale
from tfg_sim.views.style import shorten

_MOST_BARS = 30
_MOST_LABELS = 120
_FEW_LABELS = 12  # fair figures are named too, up to this many names in all


@dataclass(frozen=True)
class Dot:
    name: str
    x: float
    y: float
    verdict: str
    verdict_text: str

    @property
    def unfair(self) -> bool:
        return self.verdict in ("strong", "weak")

    @property
    def label(self) -> str:
        return shorten(self.name, 18)


@dataclass(frozen=True)
class Layout:
    """The least width of a plot, its height and the size of its letters, in pixels."""

    name: str
    width: int
    height: int
    font: int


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
    def layouts(self) -> tuple[Layout, Layout]:
        """For a wide page and a narrow one. Many names need a taller plot."""
        more = min(8 * sum(dot.unfair for dot in self.dots), 260)
        return Layout("wide", 640, 340 + more, 12), Layout("narrow", 265, 360 + more, 11)

    def labels(self, layout: Layout) -> list[tuple[Dot, Label]]:
        """The unfair figures' names and a few more, farthest out first, where they have room."""
        places = [(self.x.share(dot.x), self.y.share(dot.y)) for dot in self.dots]
        order = sorted(range(len(places)), key=lambda n: -math.dist(places[n], (0.5, 0.5)))
        unfair = [n for n in order if self.dots[n].unfair][:_MOST_LABELS]
        others = [n for n in order if not self.dots[n].unfair][: max(_FEW_LABELS - len(unfair), 0)]
        names = {n: self.dots[n].label for n in (*unfair, *others)}
        placed = place_labels(places, names, (layout.width, layout.height), layout.font)
        return [(self.dots[label.dot], label) for label in placed]


def duels(balance: Balance) -> Scatter:
    """Each figure's duel margin across, and its value up."""
    dots = (
        Dot(v.name, balance.why[v.name].duel_margin, v.value, v.verdict, v.verdict_text)
        for v in balance.figures
    )
    return Scatter.of(dots, max(1.2 * balance.band, 0.02))


def levels(balance: Balance) -> Scatter:
    """Each figure's value across, and its value with the second player up."""
    others = {v.name: v.value for v in balance.check.values.figures} if balance.check else {}
    dots = (
        Dot(v.name, v.value, others.get(v.name, math.nan), v.verdict, v.verdict_text)
        for v in balance.figures
    )
    return Scatter.of(dots, max(1.2 * balance.band, 0.02))


def axis(estimates: Iterable[Estimate], least: float = 0.02) -> Scale:
    """An axis for the intervals of those estimates that are known."""
    known = (one for one in estimates if math.isfinite(one.value))
    return Scale.around((end for one in known for end in _ends(one)), least=max(1.3 * least, 0.02))


def rarity_axis(ladder: RarityLadder, band: float) -> Scale:
    """It shows every figure, every mean's interval and every target's band."""
    ends = (
        (*rung.value.interval, rung.target - band, rung.target + band, *map(float, rung.figures))
        for rung in ladder.rungs
    )
    return Scale.around(chain.from_iterable(ends))


def _ends(estimate: Estimate) -> Sequence[float]:
    """With the fair band of a value that has a target."""
    if not isinstance(estimate, Value):
        return estimate.interval
    band = [estimate.target + side * estimate.band for side in (-1, 1) if estimate.target]
    return [*estimate.corrected_interval, *band]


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
