"""`tfg-sim figures`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tfg_sim.cli import options
from tfg_sim.cli.destination import TABLES, Writes
from tfg_sim.cli.output import emit
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import unmodelled_names

EXAMPLES = ("tfg-sim figures", "tfg-sim figures --out roster.xlsx")
WRITES = Writes(TABLES)


@dataclass(frozen=True)
class Listing:
    """Figures as JSON, or as the rows of a roster sheet."""

    figures: Sequence[Figure]

    def to_json(self) -> dict[str, Any]:
        return {
            "figures": list(map(figure_json, self.figures)),
            "unmodelled": list(unmodelled_names(self.figures)),
        }

    def table(self) -> list[Sequence[object]]:
        from tfg_sim.files.roster import sheet_rows

        return list(sheet_rows(self.figures))


def figure_json(figure: Figure) -> dict[str, Any]:
    from tfg_sim.files.plain import figure_to_plain

    data = figure_to_plain(figure)
    wheel = figure.wheel
    for entry, segment, chance in zip(data["wheel"], wheel.segments, wheel.chances, strict=True):
        entry |= {"arc": float(segment.arc), "chance": float(chance)}
    return data


def command(
    roster: options.RosterOption = None,
    edits: options.SetOption = None,
    format: options.FormatOption = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write the roster as a sheet to edit (.xlsx, .csv or .tsv), or as .json.",
            rich_help_panel="Output",
        ),
    ] = None,
) -> None:
    """List a roster's figures, or write them as a sheet to edit."""
    from tfg_sim.views.figures import roster_text

    figures = options.load_inputs(roster, edits=edits).roster
    emit(Listing(figures.figures), lambda _: roster_text(figures), format, out)
