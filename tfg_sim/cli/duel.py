"""`tfg-sim duel`."""

from typing import Annotated

from typer import Argument, Option

from tfg_sim.cli import options
from tfg_sim.cli.output import emit
from tfg_sim.game.terms import Condition

EXAMPLES = (
    "tfg-sim duel Charizard Pikachu",
    "tfg-sim duel Charizard Pikachu --a-condition paralyzed --b-damage 30 --to-the-end",
)

_BATTLE = "Battle"
_CONDITIONS = ", ".join(str(condition) for condition in Condition if condition)


def command(
    a: Annotated[str, Argument(metavar="A", help="The figure that attacks.")],
    b: Annotated[str, Argument(metavar="B", help="The figure that defends.")],
    a_condition: Annotated[
        str | None,
        Option(metavar="NAME", help=f"A's condition: {_CONDITIONS}.", rich_help_panel=_BATTLE),
    ] = None,
    b_condition: Annotated[
        str | None, Option(metavar="NAME", help="B's condition.", rich_help_panel=_BATTLE)
    ] = None,
    a_damage: Annotated[
        int,
        Option(metavar="N", help="Added to A's damage: 30, or -10.", rich_help_panel=_BATTLE),
    ] = 0,
    b_damage: Annotated[
        int, Option(metavar="N", help="Added to B's damage.", rich_help_panel=_BATTLE)
    ] = 0,
    to_the_end: Annotated[
        bool,
        Option(
            "--to-the-end",
            help="A attacks until a figure leaves the field, with conditions carried over.",
            rich_help_panel=_BATTLE,
        ),
    ] = False,
    simulate: Annotated[
        int | None,
        Option(
            metavar="N",
            parser=options.read_count,
            help="Also spin N battles in the match engine, and show their odds.",
            rich_help_panel=_BATTLE,
        ),
    ] = None,
    seed: options.SeedOption = 0,
    roster: options.RosterOption = None,
    rules: options.RulesOption = None,
    edits: options.SetOption = None,
    format: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """The exact odds of one battle, and why."""
    from tfg_sim.studies.duel.duel import duel
    from tfg_sim.views.duel import duel_text

    inputs = options.load_inputs(roster, rules=rules, edits=edits)
    figures = inputs.roster[a], inputs.roster[b]
    inputs.note_edits_beyond(figures)
    result = duel(
        *figures,
        a_condition=a_condition,
        b_condition=b_condition,
        a_damage=a_damage,
        b_damage=b_damage,
        rules=inputs.rules,
        to_the_end=to_the_end,
        simulate=simulate,
        seed=seed,
    )
    emit(result, duel_text, format, out)
