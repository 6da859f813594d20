"""Tunings in the terminal, in a notebook and as charts."""

from __future__ import annotations

import math
from itertools import chain
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.game.figure import Figure
from tfg_sim.game.wording import in_points
from tfg_sim.studies.tuning.tune import Tuning
from tfg_sim.studies.tuning.tune_all import RosterTuning
from tfg_sim.views import notebook, style
from tfg_sim.views.build import change
from tfg_sim.views.result import closing_html, closing_text, text_table
from tfg_sim.views.wheel import plot_wheel, side_by_side, strength, wheel_svg

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ALTERNATIVES = ("", "Edit", "Value, in points", "Games", "Works")
_FIGURES = ("Figure", "Edit", "Before, in points", "After", "Verdict")
_MOST_ROWS = 80  # in a roster's chart


def _versions(result: Tuning) -> list[tuple[str, Figure, Estimate]]:
    """The figure as it is and each alternative, under their headings."""
    return [("Before", result.figure, result.before)] + [
        (f"Edit {number}{' (chosen)' * (one is result.best)}", one.figure, one.value)
        for number, one in enumerate(result.alternatives, 1)
    ]


def _alternative_rows(result: Tuning, joint: str) -> list[list[str]]:
    told = [("", "")] + [
        (joint.join(one.changes), "yes" if one.works else "not confirmed")
        for one in result.alternatives
    ]
    return [
        [name, edit, change(value), f"{value.games:,}", works]
        for (name, _, value), (edit, works) in zip(_versions(result), told, strict=True)
    ]


def _wheel_cells(figure: Figure) -> list[str]:
    cells = (f"{strength(one)}, arc {float(one.arc):.4g}" for one in figure.wheel.segments)
    return [str(figure.mp), *cells]


def _wheels_text(result: Tuning) -> RenderableType:
    """The wheels side by side; a cell that an edit changes is marked."""
    segments = result.figure.wheel.segments
    names = ["MP", *(f"{n} {one.attack} ({one.colour})" for n, one in enumerate(segments, 1))]
    old = _wheel_cells(result.figure)
    columns = [
        [cell + " *" * (cell != was) for cell, was in zip(_wheel_cells(figure), old, strict=True)]
        for _, figure, _ in _versions(result)
    ]
    header = [result.figure.name, *(name for name, _, _ in _versions(result))]
    return text_table(header, list(zip(names, *columns, strict=True)), align="l" * len(header))


def _notes(result: Tuning) -> list[str]:
    if not result.alternatives:
        return []
    return [
        "Each edit was measured on fresh games, in a field that holds it too.",
        *(
            f"Edit {n} for --set: {', '.join(x.edits)}"
            for n, x in enumerate(result.alternatives, 1)
        ),
    ]


def tuning_text(result: Tuning) -> RenderableType:
    table = text_table(_ALTERNATIVES, _alternative_rows(result, "\n"), align="llrrl")
    wheels = [_wheels_text(result), ""] if result.alternatives else []
    return Group(*wheels, table, closing_text(result, _notes(result), result.summary))


def tuning_html(result: Tuning) -> str:
    wheels = (
        wheel_svg(figure, size=180) + style.text_html(f"{name}: {change(value)}", quiet=True)
        for name, figure, value in _versions(result)
    )
    return (
        f"<strong>{style.text_html(result.summary)}</strong>"
        + side_by_side(*wheels)
        + style.table_html(_ALTERNATIVES, _alternative_rows(result, "; "), align="llrrl")
        + closing_html(result, _notes(result))
    )


def tuning_chart(result: Tuning, ax: Axes | None = None) -> Axes:
    """The wheel before, and after each alternative."""
    versions = _versions(result)
    lines = max((len(one.changes) for one in result.alternatives), default=0) + 2
    captions = [()] + [
        (*one.changes, *["Not confirmed"] * (not one.works)) for one in result.alternatives
    ]
    text = 0.17 * lines  # inches
    ax = style.chart(ax, size=(max(3.0 * len(versions), 4.5), 3.6 + text))
    ax.set_axis_off()
    foot, width = text / (3.2 + text), 1 / len(versions)
    for column, (name, figure, value) in enumerate(versions):
        inset = ax.inset_axes((width * (column + 0.04), foot, 0.92 * width, 0.84 - foot))
        plot_wheel(figure, inset).set_title(f"{name}\n{change(value)}", fontsize=10)
        caption = "\n".join(style.label(line, 48) for line in captions[column])
        middle = width * (column + 0.5)
        ax.text(middle, foot - 0.02, caption, transform=ax.transAxes, ha="center", va="top", size=8)
    name = style.shorten(result.figure.name, 30)
    style.title(ax, f"{name}: value in points, with 95% intervals")
    return ax


def _figure_rows(result: RosterTuning, joint: str) -> list[list[str]]:
    return [
        [x.name, joint.join(x.changes), change(x.before), change(x.after), x.after.verdict]
        for x in result.figures
    ]


def _roster_notes(result: RosterTuning) -> list[str]:
    if not result.edits:
        return []
    return [
        f"Rounds of edits: {result.rounds}. The values rest on {result.before.games:,} games "
        f"before and {result.after.games:,} fresh games after. "
        "Standard deviations leave out sampling noise."
    ]


def roster_tuning_text(result: RosterTuning) -> RenderableType:
    table = text_table(_FIGURES, _figure_rows(result, "\n"), align="llrrl")
    return Group(table, closing_text(result, _roster_notes(result), result.summary))


def roster_tuning_html(result: RosterTuning) -> str:
    return (
        f"<strong>{style.text_html(result.summary)}</strong>"
        + style.chart_html(roster_tuning_chart(result), "Values before and after, as in the table")
        + style.table_html(_FIGURES, _figure_rows(result, "; "), align="llrrl")
        + closing_html(result, _roster_notes(result))
    )


def roster_tuning_chart(result: RosterTuning, ax: Axes | None = None) -> Axes:
    """Each figure's value before and after; of a large roster, the strongest and the weakest."""
    shown, half = result.figures, _MOST_ROWS // 2
    if len(shown) > _MOST_ROWS:
        shown = tuple(chain(shown[:half], shown[-half:]))
    ax = style.chart(ax, size=(7.5, 1.8 + 0.2 * len(shown)))
    band = 100 * result.band
    ax.axvspan(-band, band, color=style.GRID, label="Fair band", zorder=0)
    ax.axvline(0, color=style.GREY, linewidth=1)
    for name, colour, marker, offset in (
        ("before", style.ORANGE, "s", -0.17),
        ("after", style.BLUE, "o", 0.17),
    ):
        values = {row + offset: getattr(figure, name) for row, figure in enumerate(shown)}
        known = {row: value for row, value in values.items() if not math.isnan(value.value)}
        lows, highs = ([100 * value.interval[end] for value in known.values()] for end in (0, 1))
        ax.hlines(list(known), lows, highs, color=colour, linewidth=1.2)
        middles = [100 * value.value for value in known.values()]
        ax.plot(middles, list(known), marker, color=colour, markersize=4, label=name.title())
    names = [style.label(figure.name, 24) + " *" * bool(figure.edits) for figure in shown]
    ax.set_yticks(range(len(shown)), names)
    ax.set_ylim(len(shown) - 0.3, -0.7)
    ax.set_xlabel("Value in points, with 95% intervals (* edited)")
    ax.legend(loc="lower right", frameon=False)
    some = f": the {half} strongest and weakest" * (len(shown) < len(result.figures))
    style.title(ax, f"Values before and after tuning{some}")
    return ax


notebook.html.register(Tuning, tuning_html)
notebook.html.register(RosterTuning, roster_tuning_html)
notebook.plot.register(Tuning, tuning_chart)
notebook.plot.register(RosterTuning, roster_tuning_chart)


def summary(result: Tuning) -> str:
    name, now, band = result.figure.name, in_points(result.before), f"{100 * result.band:g} points"
    goal = f"within the fair band of {band} either way"
    if result.target:
        goal = f"within {band} of {100 * result.target:+g}"
    if result.best:
        return (
            f"Change {name}: {'; '.join(result.best.changes)}. That takes it from {now} "
            f"to {in_points(result.after)} on fresh games, {goal}."
        )
    worth = f"{name} is worth {now}"
    return {
        "already": f"{name} needs no edit: at {now}, it is {goal} already.",
        "locked": f"No edit works: {worth}, and no number is left free to change.",
        "out of reach": f"No edit works: {worth}, and none that was tried brings it {goal}. "
        "Lock fewer numbers, or change an effect or its power.",
        "unconfirmed": f"No edit is confirmed: {worth}, and the games do not show that any "
        f"edit brings it {goal}. Play more games, or widen the band.",
        "interrupted": f"No edit was confirmed before the interruption. {worth}.",
    }[result.outcome]
