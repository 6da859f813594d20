"""`tfg-sim report`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from tfg_sim.cli.destination import Writes
from tfg_sim.cli.flags import Flag
from tfg_sim.cli.options import (
    INPUTS,
    OUTPUT,
    RUN,
    Band,
    Given,
    Within,
    takes,
)
from tfg_sim.cli.output import emit, notice
from tfg_sim.files.paths import user_path

EXAMPLES = (
    "tfg-sim report --quick --out first-look",
    "tfg-sim report --roster my-figures.xlsx --out report --store my-run",
    "tfg-sim report --store my-run --out report",
)
WRITES = Writes((), "folder")


@takes(but=["out"])
def command(
    given: Given,
    out: Annotated[
        Path, Flag("DIR", "The folder for index.html, its tables and its charts.", OUTPUT)
    ] = Path("report"),
    quick: Annotated[bool, Flag(None, "A first look: fewer games, played by search:1.")] = False,
    band: Band = 0.03,
    within: Within = None,
) -> None:
    """The balance report: what is too strong or too weak, why, and how sure that is."""
    from tfg_sim.studies.report.report import report
    from tfg_sim.views.report.balance import EDITED, check_report_folder, page, save_report

    check_report_folder(out)
    stored = _stored(given.store) if given.store else {}
    asked = given.only("quick", "band", "within", *RUN)
    if given.only("games", "margin"):
        asked = {"games": None, "margin": None} | asked
    if given.only(*INPUTS) or not stored:
        source = given.figures.source + (EDITED + "; ".join(given.edits) if given.edits else "")
        asked |= {"roster": replace(given.figures, source=source), "rules": given.game_rules}
        asked["teams"] = given.all_teams() if given.teams else None
    result = report(**stored | asked)
    try:
        emit(result, page, given.format)  # first, so that a folder at fault cannot lose it
    finally:
        notice(f"Wrote {save_report(result, out)}. Open it in a browser.")


def _stored(store: str) -> dict[str, Any]:
    """What a report in this store was asked."""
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
    notice(f"{store} holds a report's games; what this command does not name is taken from it.")
    return asked | {"seed": run.seed, "player": run.players[0]}
