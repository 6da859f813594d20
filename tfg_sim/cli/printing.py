"""`tfg-sim print`."""

from pathlib import Path
from typing import Annotated, Literal

from tfg_sim.cli.destination import Writes
from tfg_sim.cli.flags import Arg, Flag
from tfg_sim.cli.options import OUTPUT, Given, takes
from tfg_sim.cli.output import notice, writing
from tfg_sim.game.roster import unmodelled_names
from tfg_sim.game.wording import listed

EXAMPLES = (
    "tfg-sim print --out set.pdf",
    "tfg-sim print Lugia Lugia Doduo --parts wheels --paper letter --out new.pdf",
)
WRITES = Writes((".pdf",), "nothing")


@takes(("roster", "rules", "edits", "out"), out="The PDF to write; by default, set.pdf.")
def command(
    given: Given,
    figures: Annotated[
        list[str] | None, Arg("FIGURE", "Only these figures. Name one twice for two copies.")
    ] = None,
    paper: Annotated[Literal["a4", "letter"], Flag(None, "The size of a page.", OUTPUT)] = "a4",
    wheel_size: Annotated[
        float | None, Flag("MM", "Millimetres across a wheel; by default, 50.", OUTPUT)
    ] = None,
    parts: Annotated[
        list[str] | None, Flag("PART", "Only these of wheels, cards, mat and scores.", OUTPUT)
    ] = None,
) -> None:
    """Write a PDF to play with: wheels to cut out, the Trainer cards, the mat and a score sheet."""
    from tfg_sim.views.printing.document import print_and_play
    from tfg_sim.views.style import unmodelled_note

    roster, out = given.figures, given.out or Path("set.pdf")
    printed = [roster[name] for name in figures] if figures else roster.figures
    given.note_idle_edits(printed)
    options = given.only("paper", "wheel_size", "parts")
    with writing(out, ". Print it at 100%, not fitted to the page."):
        print_and_play(printed, out, rules=given.game_rules, **options)
    if names := unmodelled_names(printed):
        notice(unmodelled_note([listed(names)]))
