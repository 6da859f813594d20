"""The ladder of rarity, in words and as a chart."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from tfg_sim.game.wording import change, count, in_points, listed, points, sentences
from tfg_sim.views import style
from tfg_sim.views.result import typeset

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tfg_sim.analysis.rarity import RarityLadder, Rung
    from tfg_sim.studies.balance.valuation import Valuation

_HEADLINES = {
    "yes": "Rarer is stronger, at every step.",
    "on the whole": "Rarer is stronger on the whole, but not clearly at every step.",
    "no": "Rarer is not stronger.",
    "unclear": "Whether rarer is stronger is unclear.",
}


def falling(ladder: RarityLadder) -> list[str]:
    """The steps that clearly lead down."""
    return [
        f"from {below.rarity} to {rung.rarity}: {change(rung.step)}"
        for below, rung in pairwise(ladder.rungs)
        if rung.step and rung.step.interval[1] < 0
    ]


def off_target(ladder: RarityLadder, judged: Valuation) -> list[Rung]:
    """The rungs that lie clearly outside the band around their targets."""
    if not judged.targets:
        return []
    return [
        rung
        for rung in ladder.rungs
        if abs(rung.value.value - rung.target)
        > judged.band + rung.value.widened(len(ladder.rungs)).half_width
    ]


def headline(ladder: RarityLadder) -> str:
    if ladder.rarer_is_stronger == "on the whole" and falling(ladder):
        return "Rarer is stronger on the whole, but not at every step."
    return _HEADLINES[ladder.rarer_is_stronger]


def detail(ladder: RarityLadder, judged: Valuation) -> str:
    down = listed(falling(ladder))
    missed = listed(
        f"{rung.rarity} averages {change(rung.value)} for a target of {points(rung.target)}"
        for rung in off_target(ladder, judged)
    )
    told = sentences(
        f"Among these figures, a step up in rarity is worth {in_points(ladder.slope)} on average.",
        down and f"The value drops {down}.",
        missed and f"{missed}.",
    )
    return typeset(told)


def chart(ladder: RarityLadder, judged: Valuation) -> Axes:
    """The rarest at the top, as on a ladder."""
    rungs = ladder.rungs[::-1]
    ax = style.chart(size=(7.5, 1.6 + 0.5 * len(rungs)))
    ax.axvline(0, color=style.GREY, linewidth=1)
    if judged.targets:
        lows = [100 * (rung.target - judged.band) for rung in rungs]
        name = "Fair for its target"
        ax.barh(range(len(rungs)), 200 * judged.band, 0.8, lows, color=style.GRID, label=name)
        ax.use_sticky_edges = False
    dots = [(100 * v.value, row + 0.22) for row, rung in enumerate(rungs) for v in rung.figures]
    ax.plot(*zip(*dots, strict=True), "|", color=style.GREY, label="A figure")
    means = {row - 0.1: rung.value for row, rung in enumerate(rungs)}
    style.draw_points(ax, means, style.BLUE, "o", "Their mean", corrected=False)
    names = [f"{style.shorten(r.rarity, 20)} ({count(len(r.figures), 'figure')})" for r in rungs]
    style.name_rows(ax, names)
    ax.set_xlabel(f"Value in points, with 95% intervals, over {ladder.slope.games:,} games")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
    style.title(ax, "The ladder of rarity")
    return ax
