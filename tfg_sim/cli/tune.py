"""`tfg-sim tune`."""

from pathlib import Path
from typing import Annotated

from tfg_sim.cli.destination import SHEETS, Writes
from tfg_sim.cli.flags import Arg, Flag
from tfg_sim.cli.options import OUTPUT, Given, Many, takes
from tfg_sim.cli.output import emit, notice, writing
from tfg_sim.game.errors import InputError
from tfg_sim.game.shown import view

EXAMPLES = (
    "tfg-sim tune Caterpie --out tuned.csv --chart wheels.png",
    "tfg-sim tune Pikachu --target 0.05 --lock mp --lock Thunderbolt.damage",
    "tfg-sim tune --all --roster mine.xlsx --out tuned.xlsx",
)
WRITES = Writes(SHEETS, "nothing")


@takes(but=["teams"], out="Write the tuned roster to a new .csv, .tsv or .xlsx file.")
def command(
    given: Given,
    figure: Annotated[str | None, Arg("FIGURE", "The figure's name.")] = None,
    everything: Annotated[bool, Flag(None, "Rebalance the whole roster.", name="--all")] = False,
    target: Annotated[float | None, Flag("X", "The value to reach: 5% is five points.")] = None,
    band: Annotated[
        float | None, Flag("X", "How far off it may stay: 3%, or 2% with --target.")
    ] = None,
    lock: Annotated[
        Many, Flag("WHAT", "Leave alone: mp, arc, damage, stars, a segment, a figure, Doduo.2.arc.")
    ] = None,
    alternatives: Annotated[int | None, Flag("N", "Edits to offer: 1 to 4; 3 by default.")] = None,
    rounds: Annotated[int | None, Flag("N", "With --all, the most rounds; 5 by default.")] = None,
    chart: Annotated[Path | None, Flag("FILE", "Draw before and after as a .png.", OUTPUT)] = None,
) -> None:
    """The smallest edits that make a figure fair, or a whole roster, confirmed on fresh games."""
    if everything == (figure is not None):
        raise InputError("Name one figure to tune, or else give --all.")
    if everything and (target is not None or alternatives is not None):
        raise InputError("--target and --alternatives are for one figure, and not for --all.")
    if rounds is not None and not everything:
        raise InputError("--rounds is for --all, and not for one figure.")
    from tfg_sim.files.roster import save_roster
    from tfg_sim.studies.tuning.tune import tune
    from tfg_sim.studies.tuning.tune_all import tune_all

    asked = given.only("target", "band", "lock", "alternatives", "rounds") | given.run
    roster, out = given.figures, given.out
    result = tune_all(roster, **asked) if figure is None else tune(roster, figure, **asked)
    try:
        # A roster's edits are worth keeping even where the games were too few to confirm them.
        if out and (result.works or (everything and not result.interrupted)):
            with writing(out, "." if result.edits else ", with no edits."):
                save_roster(result.roster, out)
        elif out:
            notice(f"No edit was confirmed, so {out} was not written.")
    except (InputError, OSError):  # the edits took minutes to find, so they are printed even so
        emit(result, view(result).page, given.format)
        raise
    emit(result, view(result).page, given.format, chart)
