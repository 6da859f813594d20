"""`tfg-sim odds`."""

from typing import Annotated

from tfg_sim.cli.flags import Arg
from tfg_sim.cli.options import INPUTS, OUTPUTS, Given, Many, takes

EXAMPLES = (
    "tfg-sim odds --out heat-map.png",
    "tfg-sim odds Charizard Pikachu Golem",
)


@takes((*INPUTS, *OUTPUTS), but=["teams"])
def command(
    given: Given, names: Annotated[Many, Arg("FIGURE", "By default, the whole roster.")] = None
) -> None:
    """The battle odds of every figure against every other."""
    from tfg_sim.studies.duel.odds_table import odds_table

    roster = given.figures
    lists = ([name] if name in roster else name.split(",") for name in names or ())
    named = list(dict.fromkeys(roster[n.strip()] for one in lists for n in one if n.strip()))
    given.note_idle_edits(named or roster.figures)
    given.emit(odds_table(named or roster, **given.run))
