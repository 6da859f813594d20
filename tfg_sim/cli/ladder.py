"""`tfg-sim ladder`."""

from typing import Annotated

from tfg_sim.cli.flags import Arg
from tfg_sim.cli.options import Given, Many, takes

EXAMPLES = ("tfg-sim ladder", "tfg-sim ladder greedy search:1 search:2 --games 2000")


@takes(but=["teams", "player", "store"])
def command(
    given: Given,
    players: Annotated[Many, Arg("PLAYER", "By default random, greedy and search:1 to 3.")] = None,
) -> None:
    """Rate the players, and see how much skill pays. --games and --margin are for each pairing."""
    from tfg_sim.studies.compare.ladder import DEFAULT_PLAYERS, ladder

    given.emit(ladder(given.figures, players=players or DEFAULT_PLAYERS, **given.run))
