"""`tfg-sim duel`."""

from typing import Annotated

from tfg_sim.cli.flags import Arg, Flag
from tfg_sim.cli.options import INPUTS, OUTPUTS, Given, takes
from tfg_sim.game.terms import Condition

EXAMPLES = (
    "tfg-sim duel Charizard Pikachu",
    "tfg-sim duel Charizard Pikachu --a-condition paralyzed --b-damage 30 --to-the-end",
)
_BATTLE = "Battle"
_CONDITIONS = ", ".join(str(condition) for condition in Condition if condition)


@takes((*INPUTS, "seed", *OUTPUTS), but=["teams"])
def command(
    given: Given,
    a: Annotated[str, Arg("A", "The figure that attacks.")],
    b: Annotated[str, Arg("B", "The figure that defends.")],
    a_condition: Annotated[str | None, Flag("NAME", f"One of {_CONDITIONS}.", _BATTLE)] = None,
    b_condition: Annotated[str | None, Flag("NAME", "B's condition.", _BATTLE)] = None,
    a_damage: Annotated[int, Flag("N", "Added to A's damage: 30, or -10.", _BATTLE)] = 0,
    b_damage: Annotated[int, Flag("N", "Added to B's damage.", _BATTLE)] = 0,
    to_the_end: Annotated[
        bool,
        Flag(None, "A attacks until a figure leaves the field; conditions carry over.", _BATTLE),
    ] = False,
    simulate: Annotated[
        int | None, Flag("N", "Also spin N battles in the engine.", _BATTLE)
    ] = None,
) -> None:
    """The exact odds of one battle, and why."""
    from tfg_sim.studies.duel.duel import duel

    attacker, defender = given.figures[a], given.figures[b]
    given.note_idle_edits([attacker, defender])
    asked = given.only("a_condition", "b_condition", "a_damage", "b_damage", "to_the_end")
    given.emit(duel(attacker, defender, **asked, simulate=simulate, **given.run))
