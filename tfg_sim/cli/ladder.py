"""`tfg-sim ladder`."""

from typing import Annotated

from typer import Argument

from tfg_sim.cli import options
from tfg_sim.cli.output import emit

EXAMPLES = ("tfg-sim ladder", "tfg-sim ladder greedy search:1 search:2 --games 2000")


def command(
    players: Annotated[
        list[str] | None,
        Argument(metavar="PLAYER", help="By default random, greedy and search:1 to search:3."),
    ] = None,
    roster: options.RosterOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    games: options.GamesOption = None,
    margin: options.MarginOption = None,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """Rate the players, and see how much skill pays. --games and --margin are for each pairing."""
    from tfg_sim.studies.compare.ladder import DEFAULT_PLAYERS, ladder
    from tfg_sim.views.ladder import ladder_text

    inputs = options.load_inputs(roster, rules=rules, edits=edits)
    result = ladder(
        inputs.roster,
        players=players or DEFAULT_PLAYERS,
        games=games,
        margin=margin,
        rules=inputs.rules,
        seed=seed,
        workers=workers,
        cluster=cluster,
    )
    emit(result, ladder_text, format, out)
