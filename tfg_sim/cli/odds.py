"""`tfg-sim odds`."""

from typing import Annotated

from typer import Argument

from tfg_sim.cli import options
from tfg_sim.cli.output import emit

EXAMPLES = (
    "tfg-sim odds --out heat-map.png",
    "tfg-sim odds Charizard Pikachu Golem",
)


def command(
    names: Annotated[
        list[str] | None, Argument(metavar="FIGURE", help="By default, the whole roster.")
    ] = None,
    roster: options.RosterOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """The battle odds of every figure against every other."""
    from tfg_sim.studies.duel.odds_table import odds_table
    from tfg_sim.views.odds_table import odds_text

    inputs = options.load_inputs(roster, rules=rules, edits=edits)
    lists = ([name] if name in inputs.roster else name.split(",") for name in names or ())
    named = list(dict.fromkeys(inputs.roster[n.strip()] for one in lists for n in one if n.strip()))
    inputs.note_edits_beyond(named or inputs.roster.figures)
    emit(odds_table(named or inputs.roster, rules=inputs.rules), odds_text, format, out)
