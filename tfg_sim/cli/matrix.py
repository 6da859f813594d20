"""`tfg-sim matrix`."""

from typing import Annotated

from typer import Argument, Option

from tfg_sim.cli import options
from tfg_sim.cli.output import emit
from tfg_sim.game.team import Field, Team

EXAMPLES = (
    "tfg-sim matrix Rush Wall field --margin 0.02",
    "tfg-sim matrix --random 8 --out heat-map.png",
)


def command(
    names: Annotated[
        list[str] | None,
        Argument(metavar="TEAM", help="By default, all of --teams or the built-in teams."),
    ] = None,
    random: Annotated[
        int | None,
        Option("--random", metavar="N", help="Draw N teams too.", rich_help_panel="Input"),
    ] = None,
    roster: options.RosterOption = None,
    teams: options.TeamsOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    games: options.GamesOption = None,
    margin: options.MarginOption = None,
    player: options.PlayerOption = "search",
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
    store: options.StoreOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """Every team against every other, as a heat map. --games and --margin are for each cell."""
    from tfg_sim.studies.compare.matrix import matrix, random_teams
    from tfg_sim.views.matrix import matrix_text

    inputs = options.load_inputs(roster, rules=rules, teams=teams, edits=edits)
    sides: list[Team | Field] = [inputs.team(name) for name in names or ()]
    if not names and (teams or random is None):
        sides += inputs.teams.values()
    if random is not None:
        sides += random_teams(inputs.roster, random, rules=inputs.rules, seed=seed).values()
    inputs.note_idle_edits(sides)
    result = matrix(
        sides,
        games=games,
        margin=margin,
        player=player,
        rules=inputs.rules,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
    )
    emit(result, matrix_text, format, out)
