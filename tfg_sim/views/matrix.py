"""A round robin as a heat map: in the terminal, in a notebook and as a chart."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from rich.color import Color, blend_rgb
from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.studies.compare.matrix import Matrix
from tfg_sim.views import notebook, style
from tfg_sim.views.compare import members
from tfg_sim.views.result import (
    assumed_cards_note,
    closing_html,
    closing_text,
    share,
    text_table,
    unfinished_note,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

HEADING = "Score of the row's team against the column's"
_MOST_NUMBERED = 20  # teams whose cells have room for figures


def _cell(score: Estimate) -> str:
    if not score.games:
        return "-"
    return ("~" if score.covers(0.5) else "") + style.percent(score.value, 0)


def _shaded(score: Estimate) -> Text:
    if not score.games:
        return Text("-")
    hue = style.BLUE if score.value > 0.5 else style.VERMILION
    paper, full = (Color.parse(colour).get_truecolor() for colour in (style.PAPER, hue))
    shade = Color.from_triplet(blend_rgb(paper, full, 1.5 * abs(score.value - 0.5)))
    return Text(f"{_cell(score):>4}", Style(color=style.INK, bgcolor=shade))


def _ranking(result: Matrix) -> tuple[list[str], list[list[str]]]:
    ranked = sorted(zip(result.teams, result.mean_scores, strict=True), key=lambda x: -x[1].value)
    rows = [[team.name, share(mean), members(team, result.record.rules)] for team, mean in ranked]
    return ["Team", "Mean score", "Figures; cards"], rows


def _notes(result: Matrix) -> list[str]:
    cells = [cell for row in result.score for cell in row if cell.games]
    notes = [
        unfinished_note(sum(map(sum, result.unfinished)) // 2, result.record.rules.turn_limit),
        assumed_cards_note(result.assumed_cards),
    ]
    if not cells:
        return notes
    fewest, most = min(cell.games for cell in cells), max(cell.games for cell in cells)
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    widest = 100 * max(cell.half_width for cell in cells)
    precision = f"Each cell is {games} games, good to {widest:.1f} points either way at 95%."
    return [f"{precision} ~ marks one too close to call.", *notes]


def matrix_text(result: Matrix) -> RenderableType:
    grid = text_table(["", *(str(n) for n in range(1, len(result.teams) + 1))], [])
    for number, (name, row) in enumerate(zip(result.names, result.score, strict=True), 1):
        grid.add_row(Text(f"{number} {name}"), *map(_shaded, row))
    ranking = text_table(*_ranking(result), align="lll")
    return Group(Text(HEADING, "bold"), grid, "", ranking, closing_text(result, _notes(result)))


def matrix_html(result: Matrix) -> str:
    return (
        style.chart_html(matrix_chart(result), HEADING)
        + style.table_html(*_ranking(result), align="lll")
        + closing_html(result, _notes(result))
    )


def matrix_chart(result: Matrix, ax: Axes | None = None) -> Axes:
    from matplotlib.ticker import PercentFormatter

    count = len(result.teams)
    side = min(2.6 + 0.5 * count, 14)
    ax = style.chart(ax, size=(side + 1.2, side))
    scores = [[cell.value if cell.games else math.nan for cell in row] for row in result.score]
    image = ax.imshow(scores, cmap=style.DIVERGING, vmin=0, vmax=1)
    names = [style.label(name, 22) for name in result.names]
    size = min(9, 600 / count)
    ax.set_xticks(range(count), names, rotation=40, ha="right", rotation_mode="anchor", size=size)
    ax.set_yticks(range(count), names, size=size)
    ax.set(xlabel="…against this team", ylabel="Score of this team…")
    for i, row in enumerate(result.score if count <= _MOST_NUMBERED else ()):
        for j, cell in enumerate(row):
            ink = style.PAPER if abs(cell.value - 0.5) > 0.3 else style.INK
            text = _cell(cell).replace("~", "≈")  # a small tilde looks like a minus
            ax.text(j, i, text, ha="center", va="center", color=ink, size=9)
    ax.figure.colorbar(
        image, ax=ax, shrink=0.7, format=PercentFormatter(1), label="Score of the row's team"
    )
    style.title(ax, HEADING)
    fewest = min((cell.games for row in result.score for cell in row if cell.games), default=0)
    note = f"At least {fewest:,} games a cell; ≈ is too close to call."
    ax.annotate(
        note, (0.5, 0), (0, -14), ax.xaxis.label, "offset points", ha="center", size=8, c=style.GREY
    )
    return ax


notebook.html.register(Matrix, matrix_html)
notebook.plot.register(Matrix, matrix_chart)


def summary(result: Matrix) -> str:
    played = zip(result.names, result.mean_scores, strict=True)
    known = [(name, mean) for name, mean in played if not math.isnan(mean.value)]
    if len(known) < len(result.names):
        return "Too few games were played to rank the teams."
    name, mean = max(known, key=lambda one: one[1].value)
    return f"Of the {len(known)} teams, {name} had the highest mean score: {share(mean)}."
