"""The edits that rebalance a whole roster."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tfg_sim.game.wording import (
    spread,
)
from tfg_sim.studies.tuning.tune_all import RosterTuning
from tfg_sim.views import style
from tfg_sim.views.page import Drawing, Measure, Page, Part, Table
from tfg_sim.views.result import result_page

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_MOST_ROWS = 80  # in a chart


def page(result: RosterTuning) -> Page:
    rows = [
        (x.name, "\n".join(x.changes), Measure(x.before), Measure(x.after), x.after.verdict)
        for x in result.figures
    ]
    parts: list[Part] = [
        Drawing(lambda: style.chart_html(chart(result), "Values before and after")),
        Table(["Figure", "Edit", "Before, in points", "After", "Verdict"], rows, "llrrl"),
    ]
    note = (
        f"Rounds of edits: {result.rounds}. The values rest on {result.before.games:,} games "
        f"before and {result.after.games:,} fresh games after. "
        "Standard deviations leave out sampling noise."
    )
    return result_page(result, parts, [note] if result.edits else [])


def chart(result: RosterTuning, ax: Axes | None = None) -> Axes:
    """Each figure's value before and after; of a large roster, the strongest and the weakest."""
    shown, half, title = result.figures, _MOST_ROWS // 2, "Values before and after tuning"
    if len(shown) > _MOST_ROWS:
        shown, title = shown[:half] + shown[-half:], f"{title}: the {half} strongest and weakest"
    ax = style.chart(ax, size=(7.5, 1.8 + 0.2 * len(shown)))
    ax.axvspan(-100 * result.band, 100 * result.band, color=style.GRID, label="Fair band", zorder=0)
    ax.axvline(0, color=style.GREY, linewidth=1)
    before = {row - 0.17: figure.before for row, figure in enumerate(shown)}
    after = {row + 0.17: figure.after for row, figure in enumerate(shown)}
    style.draw_points(ax, before, style.ORANGE, "s", "Before", corrected=False)
    style.draw_points(ax, after, style.BLUE, "o", "After", corrected=False)
    style.name_rows(ax, [style.shorten(x.name, 24) + (" *" if x.edits else "") for x in shown])
    ax.set_xlabel("Value in points, with 95% intervals (* edited)")
    ax.legend(loc="lower right", frameon=False)
    style.title(ax, title)
    return ax


def summary(result: RosterTuning) -> str:
    before, after = spread(result.before), spread(result.after)
    edited = sum(bool(figure.edits) for figure in result.figures)
    verdicts = [figure.after.verdict for figure in result.figures]
    counts = ", ".join(
        f"{verdicts.count(word)} {word}"
        for word in ("fair", "unclear", "strong", "weak")
        if word in verdicts
    )
    if not edited:
        lead = "No edit is needed" if result.works else "No edit was made"
        more = " More games may show what to edit." if "unclear" in verdicts else ""
        return f"{lead}: the standard deviation of the values is {after}, with {counts}.{more}"
    some = f"{edited} of {len(verdicts)} figures"
    if not result.after.games:
        return f"The edits to {some} were not measured on fresh games."
    doubt = "" if result.works else " These games do not confirm that the edits help."
    return (
        f"Editing {some} takes the standard deviation of the values from {before} to {after} "
        f"on fresh games. That leaves {counts}.{doubt}"
    )
