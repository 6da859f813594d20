"""What a text says, as the text of an `effect` or a `power` cell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tfg_sim.english.meaning import (
    ALWAYS,
    AT_RANDOM,
    DODGES,
    FOE,
    FOE_SPUN,
    HITS,
    IN_BATTLE,
    LOSING,
    NO_STACK,
    ON_FIELD,
    ONCE_A_TURN,
    ROLLED_FOR_EACH,
    SELF,
    WINS,
    Misfit,
    Role,
)
from tfg_sim.english.translation.changes import add_change
from tfg_sim.english.translation.choices import Choices
from tfg_sim.english.translation.draft import A_POWER, Draft, written
from tfg_sim.english.translation.referents import Said
from tfg_sim.english.translation.steps import add_step
from tfg_sim.game.figure import Segment
from tfg_sim.game.terms import Colour


def translated(text: Sequence[Said], segment: Segment | None, choices: Choices) -> str:
    """The cell's text: the effect of this segment or, without one, a power."""
    cell = Draft(segment, choices)
    for said in text:
        _add(cell, said, alone=len(text) == 1)
    return _with_damage(cell, "; ".join(map(str, cell.sentences)))


def _with_damage(cell: Draft, text: str) -> str:
    """Some amounts are measured from the printed damage."""
    damage = cell.segment.damage if cell.segment else 0
    if not damage and re.search("{(damage|over half)}", text):
        raise Misfit("It is measured from the printed damage, and there is none.")
    text = re.sub("({damage})+", lambda found: str(found[0].count("{") * damage), text)
    return text.replace("{over half}", str(damage // 2 + 1))


def _add(cell: Draft, said: Said, *, alone: bool) -> None:
    deed = said.deed
    tests = tuple(filter(None, (_won(cell) if t == WINS else t for t in said.tests)))
    if AT_RANDOM in tests and not re.match("inflict.*/", deed.other):
        raise Misfit("Only a condition can be picked at random. A figure is picked by the owner.")
    if ROLLED_FOR_EACH in tests:
        raise Misfit(
            "A chance is rolled once for all the figures, and not for each.",
            'If that will do, start with it: "With a 30% chance, ...".',
        )
    if deed.own == HITS and (tests or deed.when != ALWAYS or not (cell.segment and cell.hits)):
        raise Misfit("Only a White or Gold deals damage, and only in a battle.")
    blue = cell.segment and cell.segment.colour == Colour.BLUE
    if deed.own == DODGES and (tests or deed.when != ALWAYS or not blue):
        raise Misfit("Only a Blue dodges, and it always does.")
    if deed.role == Role.REMARK and deed.when.evades and "when attacked" not in str(cell.sentences):
        raise Misfit("Only a figure that is attacked can avoid the battle, by moving away.")
    if deed.own == NO_STACK and not re.search(
        r"] mp |slow |mark ", "".join(map(str, cell.sentences))
    ):
        raise Misfit("Changes of damage always add up.")
    tests = tuple(test for test in tests if test != AT_RANDOM)
    said = replace(said, tests=tests)
    if deed.when.moment == "so":  # "if this Pokémon is knocked out, so is the opponent"
        follows_ko = cell.sentences and re.search("(^|then )ko [^;:]*$", str(cell.sentences[-1]))
        if tests not in (("won",), ("fallen",)) and not follows_ko:
            raise Misfit('"So is" follows no knock-out.', absurd=True)
        said = replace(said, deed=replace(deed, when=replace(deed.when, moment="")))
    if deed.role == Role.STEP:
        add_step(cell, said, written(deed), alone=alone)
    elif deed.role == Role.CHANGE:
        add_change(cell, said)
    elif deed.own == "respin self":
        _add_respin(cell, said)
    elif deed.role != Role.REMARK:
        _add_whole(cell, said)


def _won(cell: Draft) -> str:
    return "won" if cell.hits else ""  # a Purple or Blue acts only when it wins


def _add_whole(cell: Draft, said: Said) -> None:
    """A sentence that takes no circumstances."""
    deed = said.deed
    if deed.role == (Role.SHAPE if cell.segment is None else Role.POWER):
        raise Misfit(A_POWER if cell.segment else "It shapes one attack.")
    allowed = {ON_FIELD, IN_BATTLE} - ({ON_FIELD} if deed.own.startswith("start") else set())
    if set(said.tests) - allowed or replace(deed.when, may=False, must=False) != ALWAYS:
        raise Misfit(f"`{deed.own}` holds always, and takes no condition or duration.")
    cell.sentences.append(written(deed))


def _add_respin(cell: Draft, said: Said) -> None:
    deed, tests = said.deed, list(said.tests)
    when = deed.when
    if cell.segment and IN_BATTLE in tests:
        raise Misfit("It speaks of the next spin.", absurd=True)
    spun = "spun " if deed.who == SELF else FOE_SPUN
    landings = [test.removeprefix(spun) for test in tests if test.startswith(spun)]
    rest = [
        t for t in tests if not t.startswith(spun) and t not in (ONCE_A_TURN, LOSING, IN_BATTLE)
    ]
    if set(rest) - {"once a game"} or len(landings) > 1 or when.moment or when.lasts is not None:
        raise Misfit("A respin can depend only on what was spun.")
    form = " ".join([written(deed), *(f"on {landing}" for landing in landings)])
    form = " ".join([form, *[f"per {when.per}"] * bool(when.per), *rest])
    if when.may or LOSING in tests:
        cell.sentences.append(form)
    elif when.must or landings or (cell.segment and deed.who == FOE):
        cell.sentences.append(f"must {form}")
    else:
        repeat = ["repeat"] * (cell.segment is not None and cell.segment.does_damage and not tests)
        cell.sentences.append(cell.choices.meaning([form, f"must {form}", *repeat]))
