"""Figures and rosters in the terminal."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.table import Table
from rich.text import Text

from tfg_sim.game.figure import Figure, Wheel
from tfg_sim.game.roster import Roster, unmodelled_names
from tfg_sim.game.terms import Colour
from tfg_sim.views import style
from tfg_sim.views.wheel import strength

_RADIUS = 6  # in lines; a line is as high as two characters are wide
_MARKS = "123456789abcdefghijklmnopqrstuvw"
_COLOURS = (Colour.WHITE, Colour.GOLD, Colour.PURPLE, Colour.BLUE, Colour.MISS)


class _Disc:
    """A wheel, clockwise from the top, with each segment filled with its number."""

    def __init__(self, wheel: Wheel) -> None:
        self.wheel = wheel
        self.ends = list(accumulate(map(float, wheel.chances)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        for line in range(-_RADIUS, _RADIUS + 1):
            text = Text(no_wrap=True)
            for column in range(-2 * _RADIUS - 1, 2 * _RADIUS + 1):
                text.append(*self._cell(column / 2 + 0.25, line))
            yield text

    def _cell(self, x: float, y: float) -> tuple[str, str]:
        if not 1.2 < math.hypot(x, y) <= _RADIUS + 0.4:
            return " ", ""
        turn = math.atan2(x, -y) / math.tau % 1
        place = min(bisect_right(self.ends, turn), len(self.ends) - 1)
        return _MARKS[place], _paint(self.wheel.segments[place].colour)


def _paint(colour: Colour) -> str:
    fill, ink = style.SEGMENT_COLOURS[colour]
    return f"{ink} on {fill}"


def _table(*headings: str, right: tuple[str, ...]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, justify="right" if heading in right else "left", overflow="fold")
    return table


def figure_text(figure: Figure) -> RenderableType:
    wheel = figure.wheel
    numbers = ("#", "Strength", "Arc", "Chance")
    table = _table("#", "Attack", "Colour", "Strength", "Arc", "Chance", "Effect", right=numbers)
    for place, (segment, chance) in enumerate(zip(wheel.segments, wheel.chances, strict=True)):
        table.add_row(
            str(place + 1) + (f" ({_MARKS[place]})" if place > 8 else ""),
            Text(segment.attack),
            Text(str(segment.colour), _paint(segment.colour)),
            "" if segment.colour in (Colour.MISS, Colour.BLUE) else strength(segment),
            f"{float(segment.arc):.4g}",
            style.percent(chance),
            Text(str(segment.effect)),
        )
    species = f"species {figure.species}" if figure.species != figure.name else ""
    facts = filter(None, (f"MP {figure.mp}", figure.rarity, "/".join(figure.types), species))
    notes = (
        f"Power: {figure.power}" if figure.power else "",
        style.unmodelled_note(unmodelled_names([figure])),
    )
    heading = Text.assemble((figure.name, "bold"), ": " + ", ".join(facts))
    return Group(heading, *map(Text, filter(None, notes)), "", _Disc(wheel), "", table)


def roster_text(roster: Roster) -> RenderableType:
    numbers = ("MP", "Top", *(str(colour).title() for colour in _COLOURS))
    table = _table("Figure", "MP", "Rarity", *numbers[1:], "Power", right=numbers)
    for figure in roster:
        shares = (figure.wheel.share(colour) for colour in _COLOURS)
        hardest = max(figure.wheel.segments, key=lambda segment: segment.damage)
        table.add_row(
            Text(figure.name + (" *" if figure.unmodelled else "")),
            str(figure.mp),
            Text(figure.rarity),
            strength(hardest) if hardest.damage else "",
            *(style.percent(share, 0) if share else "" for share in shares),
            Text(str(figure.power)),
        )
    notes = [
        f"{len(roster):,} in all. Top is the highest damage; a colour, its share of the wheel."
    ]
    if unmodelled := unmodelled_names(roster):
        notes.append(f"* Not fully modelled, so played without some effects: {len(unmodelled):,}.")
    if "builtin" in roster.source.split(", "):
        notes.append(
            "The starter figures are Pokémon Duel's, which stand in for the tabletop ones."
        )
    return Group(table, "", *map(Text, notes))
