"""The `import` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tfg_sim.cli.destination import SHEETS, Writes
from tfg_sim.cli.output import Format, emit, notice, writing

EXAMPLES = (
    "tfg-sim import figures.js --out duel.csv",
    "tfg-sim import measured.csv --measured --out mine.xlsx",
)
WRITES = Writes(SHEETS, "nothing")


def command(
    file: Annotated[
        Path, Argument(metavar="FILE", help="A community JSON list, or with --measured a sheet.")
    ],
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="The roster to write: CSV, TSV or XLSX. Without it, only show."
        ),
    ] = None,
    measured: Annotated[
        bool, Option("--measured", help="Snap a sheet's rough arcs to the grid of 24ths.")
    ] = False,
    format: Annotated[
        Format, Option(case_sensitive=False, help="How to show what was done.")
    ] = Format.TABLE,
) -> None:
    """Make a roster from a community list of figures, or from wheels measured by hand."""
    from tfg_sim.files.roster import save_roster
    from tfg_sim.importer.importing import import_roster
    from tfg_sim.views.imported import imported_view

    result = import_roster(file, measured=measured)
    if out:
        with writing(out):  # first, so that piping into `head` cannot lose it
            save_roster(result.roster, out)
    emit(result, imported_view, format)
    notice(*result.notices)
    if format == Format.CSV:  # which has no place for them
        notice(*(f"Skipped {skipped.figure}: {skipped.reason}" for skipped in result.skipped))
    if not out:
        notice("Nothing was written. Add --out FILE to keep the roster.")
