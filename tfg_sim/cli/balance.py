"""`tfg-sim balance`."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from tfg_sim.cli import options
from tfg_sim.cli.output import emit

EXAMPLES = (
    "tfg-sim balance --roster my-set.csv --out values.xlsx",
    "tfg-sim balance --within rarity --band 0.02 --set Doduo.mp=2",
)


class Within(StrEnum):
    rarity = "rarity"
    mp = "mp"


_VERDICTS = "Verdicts"
BandOption = Annotated[
    float,
    Option(
        "--band",
        metavar="X",
        help="A value this near 0, either way, is fair; 0.03 is three points.",
        rich_help_panel=_VERDICTS,
    ),
]
WithinOption = Annotated[
    Within | None,
    Option(
        "--within",
        case_sensitive=False,
        help="Judge each figure against the others of its rarity or MP.",
        rich_help_panel=_VERDICTS,
    ),
]
CheckOption = Annotated[
    str,
    Option(
        "--check",
        metavar="NAME",
        help="Play the same teams again with this player, or 'none'. "
        "'auto' is the search level below, or level 2 after level 1.",
        rich_help_panel=_VERDICTS,
    ),
]
CheckGamesOption = Annotated[
    int | None,
    Option(
        "--check-games",
        metavar="N",
        help="Games for the check; by default as many again, or a quarter at a higher level.",
        rich_help_panel=_VERDICTS,
    ),
]


def command(
    roster: options.RosterOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    band: BandOption = 0.03,
    within: WithinOption = None,
    check: CheckOption = "auto",
    check_games: CheckGamesOption = None,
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
    """What each figure and card is worth, and which are too strong or too weak.

    Without --games or --margin, it plays until every corrected interval is within half the band
    either way, and at most 1,000,000 games.
    """
    from tfg_sim.studies.balance.balance import balance
    from tfg_sim.views.balance import balance_text

    inputs = options.load_inputs(roster, rules=rules, edits=edits)
    result = balance(
        inputs.roster,
        band=band,
        within=within.value if within else None,
        games=games,
        margin=margin,
        player=player,
        check=check,
        check_games=check_games,
        rules=inputs.rules,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
    )
    emit(result, balance_text, format, out)
