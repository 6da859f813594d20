"""`tfg-sim build`."""

from typing import Annotated

from tfg_sim.cli.destination import RESULTS, Writes
from tfg_sim.cli.flags import Flag
from tfg_sim.cli.options import Given, Many, takes
from tfg_sim.cli.output import emit, notice, writing
from tfg_sim.game.shown import view

EXAMPLES = (
    "tfg-sim build --out best.toml",
    "tfg-sim build --against Rush --collection my-box.csv --require Pikachu --ban Lugia",
    "tfg-sim build --swap Wall",
)
WRITES = Writes((".toml", *RESULTS), "teams")
_TEAM = "The team"


@takes(
    games="The most games, for the search and the score together.",
    out="Write the team to a teams file (.toml), or the result to .json, .csv, .xlsx or .png.",
)
def command(
    given: Given,
    against: Annotated[str, Flag("TEAM", "The team to beat: a name, or a list.", _TEAM)] = "field",
    collection: Annotated[str | None, Flag("FILE", "The figures and cards you own.", _TEAM)] = None,
    require: Annotated[Many, Flag("NAMES", "What it must hold: 'Eevee,2 Zubat'.", _TEAM)] = None,
    ban: Annotated[Many, Flag("NAMES", "Figures or cards that it must not hold.", _TEAM)] = None,
    swap: Annotated[str | None, Flag("TEAM", "Find this team's best single change.", _TEAM)] = None,
) -> None:
    """The best legal team and cards, the best counter to one team, or the best single swap."""
    from tfg_sim.files.teams import save_teams
    from tfg_sim.studies.building.build import build

    asked = given.only("collection", "require", "ban")
    asked |= {"against": given.team(against), "swap": None if swap is None else given.team(swap)}
    result, out = build(given.figures, **asked, **given.run), given.out
    if not out or out.suffix.lower() in RESULTS:
        given.emit(result)
        return
    # Printed first, so that a file at fault cannot lose it. After Ctrl-C, nothing is written.
    emit(result, view(result).page, given.format)
    if result.swap and not result.swap.gain.interval[0] > 0:
        notice(f"{out} was not written, since no swap is shown to help.")
    else:
        with writing(out, f". The team is named {result.team.name}."):
            save_teams([result.team], out)
