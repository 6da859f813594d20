"""`tfg-sim tune`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tfg_sim.cli import options
from tfg_sim.cli.destination import SHEETS, Writes
from tfg_sim.cli.output import emit, notice, writing
from tfg_sim.game.errors import InputError

if TYPE_CHECKING:
    from tfg_sim.studies.tuning.tune import Tuning
    from tfg_sim.studies.tuning.tune_all import RosterTuning

EXAMPLES = (
    "tfg-sim tune Caterpie --out tuned.csv --chart wheels.png",
    "tfg-sim tune Pikachu --target 0.05 --lock mp --lock Thunderbolt.damage",
    "tfg-sim tune --all --roster mine.xlsx --out tuned.xlsx",
)
WRITES = Writes(SHEETS, "nothing")


def command(
    figure: Annotated[str | None, Argument(metavar="FIGURE", help="The figure's name.")] = None,
    everything: Annotated[bool, Option("--all", help="Rebalance the whole roster.")] = False,
    target: Annotated[
        float | None,
        Option(metavar="X", help="The value to reach, in place of 0; 0.05 is five points."),
    ] = None,
    band: Annotated[
        float | None,
        Option(metavar="X", help="How far off it may stay: 0.03, or 0.02 with --target."),
    ] = None,
    lock: Annotated[
        list[str] | None,
        Option(
            metavar="WHAT",
            help="Leave this alone: mp, arc, damage, stars, a segment, a figure, or Doduo.2.arc.",
        ),
    ] = None,
    alternatives: Annotated[
        int | None, Option(metavar="N", help="How many edits to offer, from 1 to 4; 3 by default.")
    ] = None,
    rounds: Annotated[
        int | None, Option(metavar="N", help="With --all, the most rounds of edits; 5 by default.")
    ] = None,
    roster: options.RosterOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    games: options.GamesOption = None,
    margin: options.MarginOption = None,
    player: options.PlayerOption = "search",
    seed: options.SeedOption = 0,
    workers: options.WorkersOption = None,
    format: options.FormatOption = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write the tuned roster to a new .csv, .tsv or .xlsx file.",
            rich_help_panel="Output",
        ),
    ] = None,
    chart: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw before and after as a .png.", rich_help_panel="Output"),
    ] = None,
    store: options.StoreOption = None,
    cluster: options.ClusterOption = None,
) -> None:
    """The smallest edits that make a figure fair, or a whole roster, confirmed on fresh games."""
    if everything == (figure is not None):
        raise InputError("Name one figure to tune, or else give --all.")
    if everything and (target is not None or alternatives is not None):
        raise InputError("--target and --alternatives are for one figure, and not for --all.")
    if rounds is not None and not everything:
        raise InputError("--rounds is for --all, and not for one figure.")
    inputs = options.load_inputs(roster, rules=rules, edits=edits)
    asked = {"target": target, "band": band, "alternatives": alternatives, "rounds": rounds}
    how: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    how |= {"lock": lock or (), "games": games, "margin": margin, "player": player, "seed": seed}
    how |= {"rules": inputs.rules, "workers": workers, "store": store, "cluster": cluster}

    from tfg_sim.studies.tuning.tune import tune
    from tfg_sim.studies.tuning.tune_all import tune_all
    from tfg_sim.views.tune import roster_tuning_text, tuning_text

    result: Any = (
        tune_all(inputs.roster, **how) if figure is None else tune(inputs.roster, figure, **how)
    )
    try:
        _write(result, out, chart)
    finally:  # the edits took minutes to find, so they are printed even if a file fails
        emit(result, roster_tuning_text if everything else tuning_text, format)


def _write(result: "Tuning | RosterTuning", out: Path | None, chart: Path | None) -> None:
    from tfg_sim.files.output import write_bytes
    from tfg_sim.files.roster import save_roster
    from tfg_sim.studies.tuning.tune_all import RosterTuning
    from tfg_sim.views import notebook, style

    # A roster's edits are worth keeping even where the games were too few to confirm them.
    usable = result.works or (isinstance(result, RosterTuning) and not result.interrupted)
    if out and usable:
        with writing(out, "." if result.edits else ", with no edits."):
            save_roster(result.roster, out)
    elif out:
        notice(f"No edit was confirmed, so {out} was not written.")
    if chart:
        with writing(chart):
            write_bytes(chart, style.png_bytes(notebook.plot(result)))
