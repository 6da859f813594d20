"""`tfg-sim playtest`."""

from typing import Annotated

from tfg_sim.cli.flags import Arg
from tfg_sim.cli.options import Given, takes

EXAMPLES = (
    "tfg-sim playtest games.csv",
    "tfg-sim playtest games.xlsx --roster builtin --roster mine.xlsx --teams ours.toml",
)


@takes(games="The model's games for each two teams that met. With --margin, the most.")
def command(
    given: Given,
    file: Annotated[str, Arg("FILE", "A row a game: team a, team b, starter and winner.")],
) -> None:
    """Set games that people played beside what the model expects of them."""
    from tfg_sim.studies.playtest.playtest import playtest

    given.emit(playtest(file, roster=given.figures, teams=given.teams, **given.run))
