"""A cell's text, as it is put together."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tfg_sim.english.meaning import (
    AT_MOST,
    FOE,
    FOE_SPUN,
    LOSING,
    ONCE_A_TURN,
    SELF,
    Deed,
    Misfit,
    Party,
    Role,
    described,
)
from tfg_sim.english.translation.choices import Choices
from tfg_sim.english.translation.referents import Said
from tfg_sim.game.figure import Segment
from tfg_sim.game.terms import Colour

_OWN = ("side", "own")
_TRIGGER = re.compile(r"won|fallen|tied|foe purple|foe damage .*")
A_POWER = "It holds all the time, as a power does."


@dataclass
class Steps:
    """One sentence of steps."""

    moment: str
    tests: tuple[str, ...]
    block: int
    steps: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        tests = sorted(self.tests, key=lambda test: not _TRIGGER.fullmatch(test))
        return "".join((
            f"{self.moment}: " if self.moment else "",
            f"if {' and '.join(tests)}: " if tests else "",
            "may " if self.moment == "when attacked" else "",
            " then ".join(self.steps),
        ))  # fmt: skip


def written(deed: Deed) -> str:
    """The deed as it is written of its party."""
    form = deed.own if deed.who == SELF else deed.other
    if not form or ("@" not in form and deed.who not in (SELF, FOE)):
        raise Misfit("That cannot be said of that figure.", absurd=deed.role == Role.STEP)
    who, partner = deed.who, deed.partner
    side = {SELF: "own", FOE: "enemy"}.get(who) or dict(who.description).get("side")
    if deed.side and side and side != deed.side:
        raise Misfit("A figure goes only to its own side's bench or Center.", absurd=True)
    if re.match("(bench|summon|revive)", form) and ("zone", "in center") in who.description:
        form = "revive @"
    if form == "summon @" and {"species", "zone"} & dict(who.description).keys():
        who = _owned(who)
    if form == "revive @":
        who = _owned(who, ("zone", "in center"))
    if partner and {"on bench", "in center"} & set(dict(partner.description).values()):
        partner = _owned(partner) if form.startswith("swap") else partner
    if partner and form.startswith("exchange") and ("zone", "anywhere") in partner.description:
        theirs = described(partner.description, (("side", "enemy"),))
        partner = replace(partner, description=theirs or partner.description)
    return form.replace("&", str(partner)).replace("@", str(who))


def _owned(party: Party, *more: tuple[str, str]) -> Party:
    """Figures that come in from off the field are one's own, unless the text says otherwise."""
    if "either side" in dict(party.description):
        return party
    return replace(
        party, description=described(party.description, (_OWN, *more)) or party.description
    )


def refuse_strange(tests: Sequence[str]) -> None:
    for test in tests:
        if test.startswith((AT_MOST, FOE_SPUN, LOSING, ONCE_A_TURN)):
            raise Misfit(
                f"It cannot be limited to when {test}."
                if test != ONCE_A_TURN
                else "It cannot be limited to once a turn."
            )


@dataclass
class Draft:
    """The effect of a segment or, without one, a power."""

    segment: Segment | None
    choices: Choices
    sentences: list[str | Steps] = field(default_factory=list)
    marked: Said | None = None  # the change that the last step's marker ends with

    @property
    def hits(self) -> bool:
        """Whether it wins by damage, as far as is known."""
        return self.segment is None or self.segment.colour in (Colour.WHITE, Colour.GOLD)
