"""`tfg-sim sensitivity`."""

from typing import Annotated

from typer import Argument, Option

from tfg_sim.cli import options
from tfg_sim.cli.output import emit

EXAMPLES = (
    "tfg-sim sensitivity Pikachu --out pikachu.png",
    "tfg-sim sensitivity Lapras --player search:1 --margin 0.002",
)


def command(
    figure: Annotated[str, Argument(metavar="FIGURE", help="The figure's name.")],
    span: Annotated[
        int,
        Option(
            metavar="N",
            help="Average each step over this many around the printed number; 1 is just the next.",
        ),
    ] = 6,
    roster: options.RosterOption = None,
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
    """What 4 arc, 10 damage, a star or 1 MP is worth to a figure, and its damage breakpoints."""
    from tfg_sim.studies.tuning.sensitivity import sensitivity
    from tfg_sim.views.sensitivity import sensitivity_text

    inputs = options.load_inputs(roster, rules=rules, edits=edits)
    result = sensitivity(
        inputs.roster,
        figure,
        span=span,
        games=games,
        margin=margin,
        player=player,
        rules=inputs.rules,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
    )
    emit(result, sensitivity_text, format, out)
