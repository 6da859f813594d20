"""`tfg-sim new`."""

from pathlib import Path
from typing import Annotated

from tfg_sim.cli.destination import SHEETS, Writes
from tfg_sim.cli.flags import Arg
from tfg_sim.cli.options import Given, takes
from tfg_sim.cli.output import writing
from tfg_sim.game.errors import InputError

EXAMPLES = ("tfg-sim new my-set.xlsx",)
WRITES = Writes((*SHEETS, ""), "nothing")


@takes(["out"], out="The same as giving FILE.")
def command(
    given: Given, file: Annotated[Path | None, Arg("FILE", "By default, roster.xlsx.")] = None
) -> None:
    """Write a roster workbook to fill in, with drop-downs and a help sheet."""
    from tfg_sim.files.template import write_template

    if file and given.out:
        raise InputError("Name the file once: as FILE, or with --out.")
    path = file or given.out or Path("roster.xlsx")
    if path.name and not path.suffix:
        path = path.with_suffix(".xlsx")
    with writing(path, ". Fill it in, then check it with `tfg-sim check`."):
        write_template(path)
