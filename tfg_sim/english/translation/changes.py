"""Changes: a modifier if one always holds, or else a step that leaves it on a figure."""

from __future__ import annotations

import re
from dataclasses import replace

from tfg_sim.english.meaning import (
    AT_MOST,
    ATTACKED,
    FOE,
    FOR_GOOD,
    IN_BATTLE,
    NEXT_BATTLE,
    NEXT_TURN,
    NO_KO,
    ON_FIELD,
    SELF,
    THIS_ATTACK,
    YOUR_TURN,
    Misfit,
    Pick,
)
from tfg_sim.english.translation.draft import A_POWER, Draft, Steps, refuse_strange, written
from tfg_sim.english.translation.referents import Said
from tfg_sim.english.translation.steps import add_step
from tfg_sim.game.names import name_key

_FOR_HOW_LONG = 'Say for how long, such as "in its next battle" or "for 2 turns".'


def add_change(cell: Draft, said: Said) -> None:
    deed, when = said.deed, said.deed.when
    if when.lasts is None and (when.delay is not None or when.evades):
        raise Misfit("A change cannot be put off.")
    if (
        when.may
        and when.lasts is None
        and not re.match("damage [+x]|mp [+]|gold|cannot be|endure", deed.own)
    ):
        raise Misfit("A change is no choice.", 'Leave out "may".')
    chancy = any(re.match("chance|once a game|won|fallen|tied", test) for test in said.tests)
    slows = deed.own.startswith("mp -") and deed.who != SELF
    slows &= bool(when.moment or chancy or cell.segment or {ATTACKED, IN_BATTLE} & {*said.tests})
    if deed.own == "one-life" and when.lasts is None and cell.segment is None:
        cell.sentences.append(_modifier(cell, said, written(deed)))
    elif when.lasts is not None or slows:
        _add_lasting(cell, said)
    elif when.moment or chancy:
        raise Misfit("It does not say how long the change lasts.", _FOR_HOW_LONG)
    elif cell.segment is None:
        _add_modifier(cell, said)
    elif not cell.hits and (ON_FIELD in said.tests or deed.own.startswith("shift")):
        # On an attack, what reads as a power is gained when the attack wins.
        step = f"mark {deed.who} {cell.segment.attack} ({deed.own})"
        add_step(cell, replace(said, tests=tuple(t for t in said.tests if t != ON_FIELD)), step)
    elif (deed.who == SELF and re.match("damage|gold|endure|foe damage|cannot be", deed.own)) or (
        deed.who == FOE and ("@" not in deed.other or IN_BATTLE in said.tests)
    ):
        _add_modifier(cell, said)
    else:
        raise Misfit(A_POWER, _FOR_HOW_LONG)


def _add_modifier(cell: Draft, said: Said) -> None:
    deed, form = said.deed, written(said.deed)
    if IN_BATTLE in said.tests and re.search("respin self|repeat", str(cell.sentences)):
        raise Misfit("It speaks of the next spin.", absurd=True)
    if deed.own != NO_KO:
        cell.sentences.append(_modifier(cell, said, form))
        return
    limits = [t for t in said.tests if t.startswith((AT_MOST, "foe damage"))]
    rest = replace(said, tests=tuple(t for t in said.tests if t not in limits))
    if len(limits) == 1:
        limit = limits[0].split()[-1] + ("" if limits[0].startswith(AT_MOST) else "+")
        endured = [f"endure {limit}"]
    elif limits:
        raise Misfit("It gives two limits for the damage.")
    else:
        endured = ["endure all"] if cell.segment else ["endure all", "immune ko"]
    cell.sentences += [_modifier(cell, rest, form.replace(NO_KO, each)) for each in endured]


def _modifier(cell: Draft, said: Said, form: str) -> str:
    deed = said.deed
    own_attack = cell.segment and name_key(deed.attack) in (
        THIS_ATTACK,
        name_key(cell.segment.attack),
    )
    if deed.attack and not own_attack:
        if cell.segment or deed.attack == THIS_ATTACK:
            raise Misfit(
                "It speaks of another attack." if cell.segment else "It shapes one attack."
            )
        form += f" for {deed.attack}"
    if ON_FIELD in said.tests and form.startswith("mp") and "from bench" not in said.tests:
        raise Misfit("A figure's own MP changes on the bench too.", 'Leave out "on the field".')
    tests = [
        "defending" if t == ATTACKED else t for t in said.tests if t not in (ON_FIELD, IN_BATTLE)
    ]
    refuse_strange(tests)
    per = f" per {deed.when.per}" if deed.when.per else ""
    return form + per + (f" when {' and '.join(tests)}" if tests else "")


def _add_lasting(cell: Draft, said: Said) -> None:
    """A change that a step leaves on a figure."""
    deed, lasts = said.deed, said.deed.when.lasts
    if deed.attack:
        raise Misfit("That change cannot be left on a figure.")
    untimed = replace(said, deed=replace(deed, when=replace(deed.when, lasts=None)))
    if lasts == NEXT_BATTLE:
        if found := re.fullmatch(r"damage ([-+]\d+)", deed.own):
            return add_step(cell, untimed, f"charge {deed.who} {found[1]}")
        if deed.own == NO_KO:
            return add_step(cell, untimed, f"guard {deed.who}")
        raise Misfit(
            "Only added damage, or a guard, lasts for one battle.", "Give a number of turns."
        )
    changes = "endure all, immune ko" if deed.own == NO_KO else deed.own
    last, sentence = cell.marked, cell.sentences[-1] if cell.sentences else None
    joined = said.place.clause.joint != "then" or (last and last.place is said.place)
    if last and joined and isinstance(sentence, Steps) and _one_marker(last, said):
        before = sentence.steps.pop()
        earlier = re.search(r"\((.*)\)", before)
        changes = f"{earlier[1] if earlier else 'mp -1'}, {changes}"
        said = replace(said, deed=replace(deed, who=last.deed.who))
    who = said.deed.who
    if set(changes.split(", ")) == {"cannot move", "cannot attack"} and lasts in (
        NEXT_TURN,
        YOUR_TURN,
    ):
        add_step(cell, untimed, f"wait {who}")
    elif changes == "mp -1" and lasts in (None, FOR_GOOD):
        add_step(cell, untimed, f"slow {who}")
    else:
        add_step(cell, said, f"mark {who} ({changes})")
    cell.marked = said
    return None


def _one_marker(last: Said, said: Said) -> bool:
    same = said.deed.who.pick == Pick.SAME or said.deed.who == last.deed.who
    here = (last.place.sentence, last.tests, last.deed.when.lasts)
    return same and here == (said.place.sentence, said.tests, said.deed.when.lasts)
