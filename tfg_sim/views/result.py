"""The words that every view of played games ends with."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tfg_sim.views import style

if TYPE_CHECKING:  # `duel` uses this module, and starts without numpy
    from tfg_sim.analysis.estimate import Estimate
    from tfg_sim.studies.result import Result


def share(estimate: Estimate) -> str:
    """`61.2% (59.1% to 63.3%)`."""
    if math.isnan(estimate.value):
        return "not played"
    return f"{style.percent(estimate.value)} ({style.percent_range(estimate.interval)})"


def caveats(result: Result) -> list[str]:
    """What a reader must know before trusting the figures."""
    stopped = f"Interrupted: this is the result so far, after {result.record.games:,} games."
    notes = [
        stopped if result.interrupted else "",
        *result.record.warnings,
        style.unmodelled_note(result.unmodelled),
    ]
    return [note for note in notes if note]


def assumed_cards_note(assumed: Mapping[str, Sequence[str]]) -> str:
    if not assumed:
        return ""
    cards = ", ".join(next(iter(assumed.values())))
    return f"Cards assumed for {' and '.join(assumed)}, which named none: {cards}."


def unfinished_note(unfinished: int, turn_limit: int) -> str:
    if not unfinished:
        return ""
    games = "1 game was" if unfinished == 1 else f"{unfinished:,} games were"
    return f"{games} unfinished after {turn_limit} turns; such a game counts half to each side."


def made(result: Result) -> str:
    resumed = result.record.resumed_games
    return f"{result.record}" + (f" {resumed:,} games came from the store." if resumed else "")


def text_table(header: Sequence[str], rows: Sequence[Sequence[str]], *, align: str = "") -> Table:
    """A terminal table of plain text. `align` is as in `style.table_html`."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(header))
    for name, side in zip(header, (align or "l").ljust(len(header), "r"), strict=True):
        table.add_column(Text(name), justify="left" if side == "l" else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def closing_text(result: Result, notes: Sequence[str] = (), answer: str = "") -> RenderableType:
    """Notes, caveats and the record; last of all the answer, where the eye lands."""
    lines = [Text(note) for note in (*notes, *caveats(result)) if note]
    last = [Text(), Text(answer, style="bold")] if answer else []
    return Group(Text(), *lines, Text(made(result), style="dim"), *last)


def closing_html(result: Result, notes: Sequence[str] = ()) -> str:
    lines = "".join(style.text_html(note) for note in (*notes, *caveats(result)))
    return lines + style.text_html(made(result), quiet=True)
