"""`tfg-sim new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tfg_sim.cli.destination import SHEETS, Writes
from tfg_sim.cli.output import writing
from tfg_sim.game.errors import InputError

EXAMPLES = ("tfg-sim new my-set.xlsx",)
WRITES = Writes((*SHEETS, ""), "nothing")


def command(
    file: Annotated[Path | None, Argument(metavar="FILE", help="By default, roster.xlsx.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="The same as giving FILE.")] = None,
) -> None:
    """Write a roster workbook to fill in, with drop-downs and a help sheet."""
    from tfg_sim.files.template import write_template

    if file and out:
        raise InputError("Name the file once: as FILE, or with --out.")
    path = file or out or Path("roster.xlsx")
    if path.name and not path.suffix:
        path = path.with_suffix(".xlsx")
    with writing(path, ". Fill it in, then check it with `tfg-sim check`."):
        write_template(path)
