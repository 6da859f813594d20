"""`tfg-sim check`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument

from tfg_sim.cli import options
from tfg_sim.cli.destination import TABLES, Writes
from tfg_sim.cli.output import emit
from tfg_sim.game.errors import InputError
from tfg_sim.game.text import some
from tfg_sim.game.wording import count

if TYPE_CHECKING:
    from tfg_sim.files.check import FileCheck

EXAMPLES = (
    "tfg-sim check roster.xlsx",
    "tfg-sim check teams.toml --roster roster.xlsx --rules rules.toml",
)
WRITES = Writes(TABLES)
_STYLES = {"error": "bold red", "warning": "yellow", "notice": "dim"}


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A roster, a collection, teams or rules.")],
    roster: options.RosterOption = None,
    teams: options.TeamsOption = None,
    rules: options.RulesOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """List every error and likely mistake in a roster, a collection, teams or rules."""
    from tfg_sim.files.check import check

    others = [other for other in roster or () if other != file]
    inputs = options.load_inputs(others, rules=rules)
    found = check(file, roster=inputs.roster if others else None, teams=teams, rules=inputs.rules)
    found.errors = [error.for_command_line() for error in found.errors]
    emit(found, _text, format, out)
    if found.errors:
        raise InputError(f"{count(len(found.errors), 'error')} found in checking {file}.")


def _text(found: FileCheck) -> Text:
    from tfg_sim.views.style import unmodelled_note

    lines = [
        Text.assemble((level, _STYLES[level]), f": {problem}")
        for level, problems in found.by_level().items()
        for problem in problems
    ]
    if found.unmodelled:
        lines.append(Text(unmodelled_note([some(found.unmodelled)])))
    counts = count(len(found.errors), "error"), count(len(found.warnings), "warning")
    return Text("\n").join([*lines, Text(", ".join([*found.contents, *counts]).capitalize() + ".")])
