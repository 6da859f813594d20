"""The players' ratings in the terminal, in a notebook and as a chart."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.game.wording import agree, percent, span
from tfg_sim.studies.compare.ladder import Ladder
from tfg_sim.views import notebook, style
from tfg_sim.views.result import closing_html, closing_text, share, text_table, unfinished_note

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_HEADER = ["Player", "Rating", "95% interval", "Score against the one below", "Games a second"]


def _interval(rating: Estimate) -> str:
    low, high = rating.interval
    if low == high:
        return "by definition"
    if math.isinf(low):
        return "unknown" if math.isinf(high) else f"below {high:+z.0f}"
    return f"above {low:+z.0f}" if math.isinf(high) else f"{low:+z.0f} to {high:+z.0f}"


def _rows(result: Ladder) -> list[list[str]]:
    rows, order = [], result.order
    for below, place in zip([None, *order], order, strict=False):
        name, rating = result.players[place], result.ratings[place]
        speed = result.games_a_second.get(name)
        rows.append(
            [
                name,
                "" if math.isnan(rating.value) else f"{rating.value:+z.0f}",
                _interval(rating),
                "" if below is None else share(result.score[place][below]),
                "" if speed is None else f"{speed:,.{0 if speed >= 10 else 1}f}",
            ]
        )
    return rows[::-1]


def _notes(result: Ladder) -> list[str]:
    return [
        f"Ratings are Elo points above {result.anchor}, from {result.score[0][1].games:,} games "
        "between every two players on random teams. A lead of 200 is a score of about 76%.",
        "Speed is against itself, on one core." if result.games_a_second else "",
        unfinished_note(result.unfinished, result.record.rules.turn_limit),
    ]


def ladder_text(result: Ladder) -> RenderableType:
    table = text_table(_HEADER, _rows(result))
    return Group(table, closing_text(result, _notes(result), result.summary))


def ladder_html(result: Ladder) -> str:
    return (
        f"<strong>{style.text_html(result.summary)}</strong>"
        + style.table_html(_HEADER, _rows(result))
        + closing_html(result, _notes(result))
    )


def ladder_chart(result: Ladder, ax: Axes | None = None) -> Axes:
    ax = style.chart(ax, size=(7, 1.4 + 0.4 * len(result.players)))
    for row, place in enumerate(result.order):
        rating = result.ratings[place]
        ends = [end if math.isfinite(end) else rating.value for end in rating.interval]
        open_below, open_above = map(math.isinf, rating.interval)
        ax.plot(ends, (row, row), color=style.BLUE, linewidth=2.5)
        ax.plot(rating.value, row, "<" if open_below else ">" if open_above else "o", c=style.BLUE)
    ax.set_yticks(
        range(len(result.players)), [style.label(result.players[p]) for p in result.order]
    )
    ax.grid(axis="x", color=style.GRID)
    ax.set_xlabel(style.label(f"Elo points above {result.anchor}, with the 95% interval"))
    style.title(ax, "How strong each player is")
    return ax


notebook.html.register(Ladder, ladder_html)
notebook.plot.register(Ladder, ladder_chart)


def summary(result: Ladder) -> str:
    """How much the game rewards skill."""
    order, names = result.order, result.players
    best = order[-1]
    base = next(p for p in (names.index(result.anchor), order[-2]) if p != best)
    score = result.score[best][base]
    if not score.games:
        return "Too few games were played to rate the players."
    lead = (
        f"The highest rated player, {names[best]}, scores {percent(score.value)} against "
        f"{names[base]} (95% interval {span(score.interval, percent)})."
    )
    unclear = [
        f"{names[below]} to {names[above]}"
        for below, above in pairwise(order)
        if result.score[above][below].interval[0] <= 0.5
    ]
    if not unclear:
        return f"{lead} Skill pays at every step: each player beats the one below it."
    steps = agree(len(unclear), "step", "steps")
    return f"{lead} These games show no clear gain in the {steps} from {' or '.join(unclear)}."
