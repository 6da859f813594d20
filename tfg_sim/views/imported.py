"""What an import did, for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tfg_sim.game.text import some
from tfg_sim.importer.imported import Imported


def imported_view(result: Imported) -> RenderableType:
    return Group(*_corrections(result), *_readings(result), *_skipped(result), _summary(result))


def _corrections(result: Imported) -> Iterator[RenderableType]:
    if not result.corrections:
        return
    table = Table("figure", "attack", box=box.SIMPLE_HEAD)
    for heading in ("measured", "snapped", "change", "96ths"):
        table.add_column(heading, justify="right")
    for arc in result.corrections:
        sign = {"degrees": "°", "percent": "%"}.get(arc.unit, "")
        change = arc.snapped - arc.measured
        table.add_row(
            Text(arc.figure if arc.segment == 1 else ""),
            Text(arc.attack),
            f"{arc.measured:.4g}{sign}",
            f"{arc.snapped:.4g}{sign}",
            f"{change:+.2g}{sign}" if change else "",
            str(arc.arc),
        )
    yield table


def _readings(result: Imported) -> Iterator[RenderableType]:
    """Each different text once, with the figures that have it. Those not understood come last."""
    places: dict[tuple[str, str], list[str]] = {}
    for reading in result.readings:
        place = f"{reading.figure} ({reading.attack or 'power'})"
        places.setdefault((reading.text, reading.reading), []).append(place)
    for text, meaning in sorted(places, key=lambda pair: "unmodelled" in pair[1]):
        yield Text.assemble(
            (some(places[text, meaning]), "bold"),
            f"\n  printed  {text or '(only a mark after the damage)'}\n  read as  ",
            (meaning or "(no change to play)", "yellow" if "unmodelled" in meaning else "cyan"),
            "\n",
        )


def _skipped(result: Imported) -> Iterator[RenderableType]:
    if result.skipped:
        table = Table("skipped", "why", box=box.SIMPLE_HEAD)
        for skipped in result.skipped:
            table.add_row(Text(skipped.figure), Text(skipped.reason))
        yield table


def _summary(result: Imported) -> Text:
    count, partial = len(result.roster), len(result.unmodelled)
    summary = f"Imported {count:,} figure{'s' * (count != 1)}, {count - partial:,} fully modelled."
    if result.skipped:
        summary += f" Skipped {len(result.skipped):,}."
    if result.corrections:
        moved = sum(arc.snapped != arc.measured for arc in result.corrections)
        summary += f" Corrected {moved:,} of {len(result.corrections):,} arcs."
    if partial:
        summary += f"\nNot fully played: {', '.join(result.unmodelled)}."
    return Text(summary)
