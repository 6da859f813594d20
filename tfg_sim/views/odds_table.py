"""The odds of every figure against every other."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tfg_sim.game.wording import number, percent, points
from tfg_sim.studies.duel.odds_table import OddsTable
from tfg_sim.views import style
from tfg_sim.views.page import Drawing, Page, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_IN_GRID = 12
_MOST_NAMED = 250  # on the heat map's axes
_GRID = "The chance that only the column's figure falls when the row's figure attacks it"


def page(odds: OddsTable) -> Page:
    notes = [
        "Duel odds are not balance: MP, surrounding and most Purple effects count on the board.",
        style.unmodelled_note(odds.unmodelled),
    ]
    grid: Table | str = (
        f"For each pair, name up to {_MOST_IN_GRID} figures, or use --out odds.csv or .png."
    )
    if len(odds.figures) <= _MOST_IN_GRID:
        pairs = zip(odds.figures, odds.knocks_out, strict=True)
        rows = [[name, *map(percent, row)] for name, row in pairs]
        grid = Table(["Attacker", *odds.figures], rows, title=_GRID)
    header = ["Figure", "Knocks out", "Falls", "Margin", "Best against", "Worst against"]
    ranking = [
        [
            r.figure,
            percent(r.knocks_out),
            percent(r.falls),
            points(r.margin),
            r.best_against,
            r.worst_against,
        ]
        for r in odds.rankings()
    ]
    table = Table(header, ranking, "lrrrll", "Each figure attacking the others, on average", 60)
    return Page([Drawing(lambda: style.chart_html(chart(odds), _GRID), grid), table], notes)


def chart(odds: OddsTable, ax: Axes | None = None) -> Axes:
    """A heat map, with the figures in order of their mean margin."""
    places = {name: place for place, name in enumerate(odds.figures)}
    order = [places[ranking.figure] for ranking in odds.rankings()]
    count, rates = len(order), 100 * odds.knocks_out[np.ix_(order, order)]
    side = min(4.5 + 0.11 * count, 18) if count <= _MOST_NAMED else 9
    ax = style.chart(ax, size=(side + 1, side))
    image = ax.imshow(rates, cmap=style.SEQUENTIAL, vmin=0, vmax=100, interpolation="nearest")
    ax.figure.colorbar(image, ax=ax, shrink=0.6, label="Chance that only the defender falls, %")
    if count <= _MOST_NAMED:
        figures = [odds.roster.figures[place] for place in order]
        names = [style.label(f.name, 24) + ("*" if f.unmodelled else "") for f in figures]
        size = min(9, 52 * side / count)
        ax.set_xticks(range(count), names, rotation=90, fontsize=size)
        ax.set_yticks(range(count), names, fontsize=size)
        partly = "\n* not fully modelled"
    else:
        ax.set(xticks=[], yticks=[])
        partly = f"\n{len(odds.unmodelled):,} of the {count:,} figures are not fully modelled"
    if count <= _MOST_IN_GRID:
        for (row, column), rate in np.ndenumerate(rates):
            ink = style.PAPER if rate < 55 else style.INK
            ax.text(column, row, number(rate, 0), ha="center", va="center", color=ink, fontsize=9)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    ax.set_ylabel("Attacker, whose rate it is (best margin first)")
    ax.set_xlabel("Defender, who falls" + (partly if odds.unmodelled else ""))
    style.title(ax, "How often the row knocks the column out")
    return ax
