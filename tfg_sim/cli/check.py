"""`tfg-sim check`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text
from typer import Argument

from tfg_sim.cli import options
from tfg_sim.cli.output import emit
from tfg_sim.game.errors import InputError
from tfg_sim.game.roster import Roster

if TYPE_CHECKING:
    from tfg_sim.files.check import Checked

EXAMPLES = (
    "tfg-sim check roster.xlsx",
    "tfg-sim check teams.toml --roster roster.xlsx --rules rules.toml",
)
_STYLES = {"error": "bold red", "warning": "yellow", "notice": "dim"}


def command(
    file: Annotated[
        str, Argument(metavar="FILE", help="A roster sheet, or a TOML file of teams or rules.")
    ],
    roster: options.RosterOption = None,
    teams: options.TeamsOption = None,
    rules: options.RulesOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """List every error and likely slip in a roster, teams or rules file."""
    from tfg_sim.files.check import Checked, check_sheet, check_toml, counted, is_sheet
    from tfg_sim.files.output import refuse_overwriting

    if out:
        refuse_overwriting(out, file, teams, rules, *roster or ())
    if is_sheet(file):
        roster = [other for other in roster or () if other != file]
    inputs = options.load_inputs(roster, rules=rules)
    checked = Checked()
    figures: Roster | None = inputs.roster
    if is_sheet(file):
        figures = check_sheet(file, checked, inputs.roster if roster else Roster(()), inputs.rules)
    else:
        check_toml(file, checked, inputs.roster, inputs.rules)
    if teams and figures is not None:
        check_toml(teams, checked, figures, inputs.rules)
    emit(checked, _Findings, format, out)
    if errors := checked.messages("error"):
        later = (
            f" Mend that first, and {teams} can be checked." if teams and figures is None else ""
        )
        raise InputError(f"{counted(len(errors), 'error')} found in checking {file}.{later}")


class _Findings:
    """Each finding, then the counts."""

    def __init__(self, checked: Checked) -> None:
        self.checked = checked

    def __rich_console__(self, console: Console, _: ConsoleOptions) -> RenderResult:
        from tfg_sim.files.check import counted
        from tfg_sim.game.text import some
        from tfg_sim.views.style import unmodelled_note

        checked = self.checked
        for finding in checked.findings:
            yield Text.assemble((finding.level, _STYLES[finding.level]), ": ", finding.message)
        counts = [counted(len(checked.messages(level)), level) for level in ("error", "warning")]
        if checked.unmodelled:
            yield Text(unmodelled_note([some(checked.unmodelled)]))
        yield Text(", ".join([*checked.contents, *counts]).capitalize() + ".")
