"""The odds table, for the terminal, a notebook and a heat map."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text

from tfg_sim.studies.duel.odds_table import OddsTable
from tfg_sim.views import notebook, style
from tfg_sim.views.result import text_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_IN_GRID = 12
_MOST_NAMED = 250  # on the heat map's axes
_MOST_IN_NOTEBOOK = 60
_GRID = "The chance that only the column's figure falls when the row's figure attacks it"
_RANKING = "Each figure attacking the others, on average"
_CAUTION = "Duel odds are not balance: MP, surrounding and most Purple effects count on the board."


def _grid(odds: OddsTable) -> tuple[list[str], list[list[str]]]:
    rows = zip(odds.figures, odds.knocks_out, strict=True)
    return ["Attacker", *odds.figures], [[name, *map(style.percent, row)] for name, row in rows]


def _ranking(odds: OddsTable) -> tuple[list[str], list[list[str]]]:
    header = ["Figure", "Knocks out", "Falls", "Margin", "Best against", "Worst against"]
    return header, [
        [
            r.figure,
            style.percent(r.knocks_out),
            style.percent(r.falls),
            style.points(r.margin),
            r.best_against,
            r.worst_against,
        ]
        for r in odds.rankings()
    ]


def odds_text(odds: OddsTable) -> RenderableType:
    parts: list[RenderableType] = []
    notes = [_CAUTION, style.unmodelled_note(odds.unmodelled)]
    if len(odds.figures) <= _MOST_IN_GRID:
        parts += [Text(_GRID, "bold"), text_table(*_grid(odds)), Text()]
    else:
        notes.append(
            f"For each pair, name up to {_MOST_IN_GRID} figures, or use --out odds.csv or .png."
        )
    parts += [Text(_RANKING, "bold"), text_table(*_ranking(odds), align="lrrrll"), Text()]
    return Group(*parts, *(Text(note) for note in notes if note))


def odds_html(odds: OddsTable) -> str:
    header, rows = _ranking(odds)
    shown = f"; the best {_MOST_IN_NOTEBOOK} of {len(rows):,}" * (len(rows) > _MOST_IN_NOTEBOOK)
    return (
        style.chart_html(plot_odds(odds), _GRID)
        + f"<details><summary>{_RANKING}{shown}</summary>"
        + f"{style.table_html(header, rows[:_MOST_IN_NOTEBOOK], align='lrrrll')}</details>"
        + style.text_html(_CAUTION, quiet=True)
        + style.text_html(style.unmodelled_note(odds.unmodelled), quiet=True)
    )


def plot_odds(odds: OddsTable, ax: Axes | None = None) -> Axes:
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
        names = [style.label(figure.name, 24) + "*" * figure.unmodelled for figure in figures]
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
            ax.text(column, row, f"{rate:.0f}", ha="center", va="center", color=ink, fontsize=9)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    ax.set_ylabel("Attacker, whose rate it is (best margin first)")
    ax.set_xlabel("Defender, who falls" + partly * bool(odds.unmodelled))
    style.title(ax, "How often the row knocks the column out")
    return ax


notebook.html.register(OddsTable, odds_html)
notebook.plot.register(OddsTable, plot_odds)
