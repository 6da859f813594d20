"""`tfg-sim build`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tfg_sim.cli import options
from tfg_sim.cli.destination import RESULTS, Writes
from tfg_sim.cli.output import emit, notice, writing

EXAMPLES = (
    "tfg-sim build --out best.toml",
    "tfg-sim build --against Rush --collection my-box.csv --require Pikachu --ban Lugia",
    "tfg-sim build --swap Wall",
)
WRITES = Writes((".toml", *RESULTS), "teams")


def _option(name: str, metavar: str, help: str, panel: str = "The team") -> Any:
    return Option(name, metavar=metavar, help=help, rich_help_panel=panel)


def command(
    against: Annotated[
        str, _option("--against", "TEAM", "The team to beat: a name, or a list of figures.")
    ] = "field",
    collection: Annotated[
        Path | None,
        _option("--collection", "FILE", "The figures and cards that you own, with their counts."),
    ] = None,
    require: Annotated[
        list[str] | None,
        _option("--require", "NAMES", "Figures or cards that it must hold: 'Eevee,2 Zubat'."),
    ] = None,
    ban: Annotated[
        list[str] | None, _option("--ban", "NAMES", "Figures or cards that it must not hold.")
    ] = None,
    swap: Annotated[
        str | None,
        _option("--swap", "TEAM", "Find the best change of one figure or card to this team."),
    ] = None,
    roster: options.RosterOption = None,
    teams: options.TeamsOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    games: Annotated[
        int | None,
        Option(
            "--games",
            metavar="N",
            parser=options.read_count,
            help="The most games, for the search and the score together.",
            rich_help_panel="Play",
        ),
    ] = None,
    margin: options.MarginOption = None,
    player: options.PlayerOption = "search",
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    format: options.FormatOption = None,
    out: Annotated[
        Path | None,
        _option(
            "--out",
            "FILE",
            "Write the team to a teams file (.toml), or the result to .json, .csv, .xlsx or .png.",
            "Output",
        ),
    ] = None,
    store: options.StoreOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """The best legal team and cards, the best counter to one team, or the best single swap."""
    from tfg_sim.files.teams import save_teams
    from tfg_sim.studies.building.build import build
    from tfg_sim.views.build import build_text

    inputs = options.load_inputs(roster, rules=rules, teams=teams, edits=edits)
    team_file = out if out and out.suffix.lower() not in RESULTS else None
    start: Any = inputs.team(swap) if swap is not None else None
    result = build(
        inputs.roster,
        against=inputs.team(against),
        collection=collection,
        require=require or (),
        ban=ban or (),
        swap=start,
        games=games,
        margin=margin,
        player=player,
        rules=inputs.rules,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
    )
    # Printed first, so that a file at fault cannot lose it. After Ctrl-C, nothing is written.
    emit(result, build_text, format, None if team_file else out)
    if team_file and result.swap and not result.swap.gain.interval[0] > 0:
        notice(f"{team_file} was not written, since no swap is shown to help.")
    elif team_file:
        with writing(team_file, f". The team is named {result.team.name}."):
            save_teams([result.team], team_file)
