"""`tfg-sim advise`."""

from typing import Annotated

from tfg_sim.cli.flags import Arg, Flag
from tfg_sim.cli.options import OUTPUT, Given, takes

EXAMPLES = (
    'tfg-sim advise "Golem@3, Eevee@25[poisoned], Zubat@9, 2 Squirtle, Caterpie@center; X Attack '
    '/ Charizard@13, Pikachu@24, 2 Murkrow, Doduo@1, Scyther; Max Revive / top 21"',
)


@takes(
    but=("teams", "store", "cluster"),
    games="How many games to play on from each turn. With --margin, the most to play.",
)
def command(
    given: Given,
    position: Annotated[
        str, Arg("POSITION", "One line, in quotes: the top side / the bottom side / whose turn.")
    ],
    top: Annotated[int, Flag("N", "How many turns to show.", OUTPUT)] = 5,
) -> None:
    """The best turns in a position, each with its chance to win."""
    from tfg_sim.game.position import Position
    from tfg_sim.studies.play.advise import advise

    asked = Position.from_notation(position, given.figures, given.game_rules)
    given.note_idle_edits([piece.figure for piece in asked.pieces])
    given.emit(advise(asked, top=top, **given.run))
