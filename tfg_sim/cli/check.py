"""`tfg-sim check`."""

from typing import Annotated

from tfg_sim.cli.destination import TABLES, Writes
from tfg_sim.cli.flags import Arg
from tfg_sim.cli.options import INPUTS, OUTPUTS, Given, read_roster, read_rules, takes
from tfg_sim.game.errors import InputError
from tfg_sim.game.wording import count

EXAMPLES = (
    "tfg-sim check roster.xlsx",
    "tfg-sim check teams.toml --roster roster.xlsx --rules rules.toml",
)
WRITES = Writes(TABLES)


@takes((*INPUTS, *OUTPUTS), but=["edits"])
def command(
    given: Given,
    file: Annotated[str, Arg("FILE", "A roster, teams, rules, a collection or real games.")],
) -> None:
    """List the errors and likely slips in a roster, teams, rules, a collection or real games."""
    from tfg_sim.files.check import check

    others = [other for other in given.roster or () if other != file]
    roster = read_roster(*others) if others else None
    found = check(file, roster=roster, teams=given.teams, rules=read_rules(given.rules))
    found.errors = [error.for_command_line() for error in found.errors]
    given.emit(found)
    if found.errors:
        raise InputError(f"{count(len(found.errors), 'error')} found in checking {file}.")
