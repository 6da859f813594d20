"""A figure's sensitivity in the terminal, in a notebook and as a chart."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from tfg_sim.analysis.breakpoints import DamageLadder, Rung
from tfg_sim.game.wording import in_points, sentences
from tfg_sim.studies.tuning.sensitivity import Lever, Sensitivity
from tfg_sim.views import notebook, style
from tfg_sim.views.result import closing_html, closing_text, text_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS = {"arc": style.BLUE, "damage": style.VERMILION, "stars": style.PINK, "mp": style.GREEN}
_STEPS = {"arc": "+4 arc", "damage": "+10 damage", "stars": "+1 star"}
_MOST_LADDERS = 4  # in a chart
_LEVERS = ("Segment", "Step", "Points a step", "95% interval", "Measured over", "Games")
_LADDERS = ("Segment", "Damage", "10 more", "Breakpoints")
_NOTES = (
    "A step's worth is its mean over the range shown. Every version met the same teams and luck.",
    "Breakpoints are exact duel odds when it attacks: the last 10 damage adds that many points to "
    "its chance to knock out less its chance to fall, and helps against that many wheels.",
)


def _segment(result: Sensitivity, number: int | None) -> str:
    if number is None:
        return result.figure.name
    return f"{number} {result.figure.wheel.segments[number - 1].attack}"


def _step(result: Sensitivity, lever: Lever) -> str:
    giver = f" from {_segment(result, lever.partner)}" if lever.partner else ""
    return _STEPS.get(lever.kind, f"{lever.end - lever.start:+g} MP") + giver


def _rung(rung: Rung) -> str:
    return f"{style.points(rung.gain)}, {rung.wheels} wheel{'s' * (rung.wheels != 1)}"


def _tables(result: Sensitivity) -> list[tuple[tuple[str, ...], list[list[str]], str]]:
    levers = [
        [
            _segment(result, lever.segment),
            _step(result, lever),
            style.points(lever.change.value, 2) if lever.change.games else "not played",
            style.points_range(lever.change.interval, 2),
            f"{lever.start:.4g} to {lever.end:.4g}",
            f"{lever.change.games:,}",
        ]
        for lever in result.levers
    ]
    ladders = [
        [
            _segment(result, ladder.segment),
            str(ladder.damage),
            _rung(ladder.next_rung) if ladder.next_rung else "",
            "; ".join(f"{rung.damage} ({_rung(rung)})" for rung in ladder.breakpoints) or "none",
        ]
        for ladder in result.ladders
    ]
    return [(_LEVERS, levers, "ll"), *([(_LADDERS, ladders, "lrll")] if ladders else [])]


def _notes(result: Sensitivity) -> tuple[str, ...]:
    return _NOTES if result.ladders else _NOTES[:1]


def sensitivity_text(result: Sensitivity) -> RenderableType:
    tables = [text_table(header, rows, align=align) for header, rows, align in _tables(result)]
    spaced: list[RenderableType] = [part for table in tables for part in ("", table)]
    return Group(*spaced[1:], closing_text(result, _notes(result), result.summary))


def sensitivity_html(result: Sensitivity) -> str:
    return (
        f"<strong>{style.text_html(result.summary)}</strong>"
        + style.chart_html(sensitivity_chart(result), "The worth of each step, as in the tables")
        + "".join(
            style.table_html(head, rows, align=align) for head, rows, align in _tables(result)
        )
        + closing_html(result, _notes(result))
    )


def sensitivity_chart(result: Sensitivity, ax: Axes | None = None) -> Axes:
    """Each step's worth. On new axes, the largest attacks' breakpoints are drawn below it."""
    if ax is not None:
        return _lever_chart(result, style.chart(ax))
    segments = result.figure.wheel.segments
    unlike = {(x.attack, x.damage): x for x in reversed(result.ladders)}.values()
    largest = sorted(unlike, key=lambda x: -segments[x.segment - 1].arc)[:_MOST_LADDERS]
    heights = [1.0 + 0.3 * len(result.levers), *[1.9] * len(largest)]
    ax = style.chart(size=(8, sum(heights)))
    page = ax.get_figure(root=True)
    assert page is not None
    page.delaxes(ax)
    grid = page.add_gridspec(len(heights), height_ratios=[height - 0.9 for height in heights])
    ax.set_subplotspec(grid[0])
    page.add_axes(ax)
    for row, ladder in enumerate(sorted(largest, key=lambda x: x.segment), 1):
        ladder_chart(ladder, page.add_subplot(grid[row]))
    return _lever_chart(result, ax)


def _lever_chart(result: Sensitivity, ax: Axes) -> Axes:
    for row, lever in enumerate(result.levers):
        if math.isnan(lever.change.value):
            continue
        value, low, high = (100 * x for x in (lever.change.value, *lever.change.interval))
        ax.barh(row, value, height=0.62, color=_COLOURS[lever.kind])
        ax.plot((low, high), (row, row), color=style.INK, linewidth=1.2)
        ax.annotate(
            style.points(lever.change.value, 2),
            (max(high, 0), row),
            (4, 0),
            textcoords="offset points",
            va="center",
            fontsize=8,
        )
    names = [f"{_segment(result, x.segment)}: {_step(result, x)}" for x in result.levers]
    ax.set_yticks(range(len(names)), [style.label(name, 48) for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.use_sticky_edges = False
    ax.margins(x=0.1)
    ax.axvline(0, color=style.GREY, linewidth=1)
    ax.grid(axis="x", color=style.GRID)
    ax.set_xlabel("Change in the figure's value, in points a step, with 95% intervals")
    style.title(ax, f"What each step is worth to {style.shorten(result.figure.name, 30)}")
    return ax


def ladder_chart(ladder: DamageLadder, ax: Axes | None = None) -> Axes:
    """What each 10 damage adds in a duel, and against how many wheels."""
    ax = style.chart(ax, size=(7, 2.4))
    rungs, marked = ladder.rungs, ladder.breakpoints
    bars = ax.bar(
        [rung.damage for rung in rungs],
        [100 * rung.gain for rung in rungs],
        width=7.5,
        color=[style.VERMILION if rung in marked else style.SKY for rung in rungs],
    )
    labels = [f"{rung.wheels}" if rung.wheels else "" for rung in rungs]
    for text, rung in zip(ax.bar_label(bars, labels, fontsize=8), rungs, strict=True):
        text.set_fontweight("bold" if rung in marked else "normal")
    ticks = sorted({ladder.damage, *(rung.damage for rung in rungs[:: 1 + len(rungs) // 18])})
    ax.set_xticks(ticks, [f"[{tick}]" if tick == ladder.damage else str(tick) for tick in ticks])
    ax.margins(y=0.25)
    ax.set_xlabel(
        f"Damage [as printed]; on each bar, the wheels it helps against, of {ladder.foes}"
    )
    ax.set_ylabel("Duel gain,\nin points")
    style.title(ax, f"Breakpoints of {style.shorten(ladder.attack, 30)} (segment {ladder.segment})")
    return ax


notebook.html.register(Sensitivity, sensitivity_html)
notebook.plot.register(Sensitivity, sensitivity_chart)
notebook.plot.register(DamageLadder, ladder_chart)


def summary(result: Sensitivity) -> str:
    wheel = "No step on its wheel clearly helps in these games."
    if best := result._best_step:
        wheel = (
            "Of the steps on its wheel that clearly help, the one that measured highest is "
            f"{best.label}: {in_points(best.change)}."
        )
    mp = (f"{x.label} gives {in_points(x.change)}." for x in result.levers if x.kind == "mp")
    return sentences(f"{result.figure.name} is worth {in_points(result.value)}.", wheel, *mp)
