"""`tfg-sim balance`."""

from typing import Annotated

from tfg_sim.cli.flags import Flag
from tfg_sim.cli.options import VERDICTS, Band, Base, Given, Only, Targets, Within, takes

EXAMPLES = (
    "tfg-sim balance --roster my-set.csv --out values.xlsx",
    'tfg-sim balance --roster new.xlsx --base builtin --targets "C=-2%,R=3%,EX=7%"',
    "tfg-sim balance --only Lugia --set Lugia.mp=1",
    "tfg-sim balance --within rarity --band 0.02 --set Doduo.mp=2",
)


@takes(but=["teams"])
def command(
    given: Given,
    base: Base = None,
    only: Only = None,
    targets: Targets = None,
    band: Band = 0.03,
    within: Within = None,
    check: Annotated[
        str,
        Flag(
            "NAME",
            "Who plays the same teams again, or 'none'. 'auto' is the level below, or else 2.",
            VERDICTS,
        ),
    ] = "auto",
    check_games: Annotated[
        int | None, Flag("N", "By default as many again, or a quarter at a higher level.", VERDICTS)
    ] = None,
) -> None:
    """What each figure and card is worth, and which are too strong or too weak.

    Without --games or --margin, it plays until every corrected interval is within half the band
    either way, and at most 1,000,000 games.
    """
    from tfg_sim.studies.balance.balance import balance

    asked = given.only("band", "within", "check", "check_games")
    given.emit(balance(given.figures, **asked, **given.judging, **given.run))
