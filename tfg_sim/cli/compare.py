"""`tfg-sim compare`."""

from typing import Annotated

from typer import Argument, Option

from tfg_sim.cli import options
from tfg_sim.cli.output import emit

EXAMPLES = (
    "tfg-sim compare Rush Wall --margin 0.01",
    'tfg-sim compare "Pikachu,Pikachu,Golem,Eevee,Zubat,Lugia" field --robust',
)

TEAM_HELP = "A team's name, a list of figures and cards, or 'field' for random teams."
OpponentOption = Annotated[
    str | None,
    Option("--opponent", metavar="NAME", help="Another player for B.", rich_help_panel="Play"),
]


def command(
    a: Annotated[str, Argument(metavar="A", help=TEAM_HELP)],
    b: Annotated[str, Argument(metavar="B", help="The other team.")],
    roster: options.RosterOption = None,
    teams: options.TeamsOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    games: options.GamesOption = None,
    margin: options.MarginOption = None,
    player: options.PlayerOption = "search",
    opponent: OpponentOption = None,
    robust: Annotated[
        bool,
        Option(
            "--robust",
            help="Ask again at search levels 1 to 3, and say whether the answer holds.",
            rich_help_panel="Play",
        ),
    ] = False,
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
    store: options.StoreOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """Which of two teams is better, by how much, and how sure that is."""
    from tfg_sim.studies.compare.compare import compare
    from tfg_sim.views.compare import comparison_text

    inputs = options.load_inputs(roster, rules=rules, teams=teams, edits=edits)
    sides = inputs.team(a), inputs.team(b)
    inputs.note_idle_edits(sides)
    result = compare(
        *sides,
        games=games,
        margin=margin,
        player=player,
        opponent=opponent,
        robust=robust,
        rules=inputs.rules,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
    )
    emit(result, comparison_text, format, out)
