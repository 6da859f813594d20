"""`tfg-sim report`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from tfg_sim.cli import options
from tfg_sim.cli.balance import BandOption, WithinOption
from tfg_sim.cli.destination import Writes
from tfg_sim.cli.output import emit, notice
from tfg_sim.files.paths import user_path

EXAMPLES = (
    "tfg-sim report --quick --out first-look",
    "tfg-sim report --roster my-figures.xlsx --out report --store my-run",
    "tfg-sim report --store my-run --out report",
)

# What the command line says of one of a group's options replaces the whole group in a stored run.
_GROUPS = (("roster", "teams", "rules", "edits"), ("games", "margin"))
WRITES = Writes((), "folder")


def command(
    context: Context,
    out: Annotated[
        Path,
        Option(
            "--out",
            metavar="DIR",
            help="The folder for index.html, its tables and its charts.",
            rich_help_panel="Output",
        ),
    ] = Path("report"),
    quick: Annotated[
        bool, Option("--quick", help="A first look: fewer games, played by search:1.")
    ] = False,
    band: BandOption = 0.03,
    within: WithinOption = None,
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
    store: options.StoreOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """The balance report: what is too strong or too weak, why, and how sure that is."""
    from tfg_sim.studies.report.report import report
    from tfg_sim.views.report.balance import EDITED, check_report_folder, report_text, save_report

    check_report_folder(out)
    given = _given(context)
    asked: dict[str, Any] = {"quick": quick, "games": games, "margin": margin, "band": band}
    asked |= {
        "within": within and within.value,
        "player": player if "player" in given else None,
        "seed": seed,
    }
    asked |= _stored(store, given) if store else {}
    if "roster" not in asked:
        inputs = options.load_inputs(roster, rules=rules, teams=teams, edits=edits)
        source = inputs.roster.source + (EDITED + "; ".join(edits) if edits else "")
        asked |= {"roster": replace(inputs.roster, source=source), "rules": inputs.rules}
        asked["teams"] = inputs.teams if teams else None
    result = report(**asked, workers=workers, store=store, cluster=cluster)
    try:
        emit(result, report_text, format)  # first, so that a folder at fault cannot lose it
    finally:
        notice(f"Wrote {save_report(result, out)}. Open it in a browser.")


def _given(context: Context) -> set[str]:
    sources = {name: context.get_parameter_source(name) for name in context.params}
    given = {name for name, source in sources.items() if source and source.name == "COMMANDLINE"}
    return given.union(*(group for group in _GROUPS if given.intersection(group)))


def _stored(store: Path, given: set[str]) -> dict[str, Any]:
    """What a report in this store was asked, less what the command line says."""
    from tfg_sim.runs.manifest import MANIFEST
    from tfg_sim.studies.stored import load_run

    if not (user_path(store) / MANIFEST).exists():
        return {}
    run = load_run(store)
    if run.study != "report":
        return {}  # the store will refuse it, and say why
    roster = replace(run.roster, source=run.options["source"])
    asked = {name: run.options[name] for name in ("quick", "games", "margin", "band", "within")}
    asked |= {"roster": roster, "rules": run.rules, "teams": run.teams[1:] or None}
    asked |= {"seed": run.seed, "player": run.players[0]}
    notice(f"{store} holds a report's games; what this command does not name is taken from it.")
    return {name: value for name, value in asked.items() if name not in given}
