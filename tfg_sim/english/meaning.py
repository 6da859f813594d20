"""What a text says, before it is known which cell holds it and whom its pronouns stand for.

Steps, changes and provisos are held as the effect language writes them, with @ for their target.
The language's parser is then the one judge of what can be played.
"""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any

# Figures described, as (kind, clause): (("side", "own"), ("range", "within 2")).
Description = tuple[tuple[str, str], ...]
_NOT_CLAUSES = ("number", "also self", "either side")


def described(*parts: Description) -> Description | None:
    """All the parts together; None if two say different things of one kind."""
    clauses: dict[str, str] = {}
    for kind, clause in (pair for part in parts for pair in part):
        if clauses.setdefault(kind, clause) != clause:
            return None
    return tuple(sorted(clauses.items()))


def without(description: Description, *kinds: str) -> Description:
    return tuple(pair for pair in description if pair[0] not in kinds)


def group(description: Description) -> str:
    """The language's group. An "other" that says nothing goes, so that rewordings read alike."""
    clauses = dict(without(description, *_NOT_CLAUSES))
    if "bracket" in clauses:
        return clauses["bracket"]
    place = clauses.get("range", "").startswith("within") or "zone" in clauses
    if place or clauses.get("side") == "enemy" or "except self" in clauses:
        clauses.pop("other", None)
    return "[" + (", ".join(filter(None, clauses.values())) or "any") + "]"


class Pick(Enum):
    SELF = auto()
    FOE = auto()
    ALL = auto()
    ONE = auto()
    SAME = auto()
    ATTACKER = auto()
    DEFENDER = auto()
    IT = auto()  # any figure that has been named
    THAT = auto()  # one that has been named, other than this figure
    THOSE = auto()  # the same, or the two that have just changed places
    SUBJECT = auto()  # left out, as in "... and gains Wait"
    OBJECT = auto()  # left out, as in "Paralyzes."
    EITHER = auto()  # left out, as in "Wait 2."


@dataclass(frozen=True)
class Party:
    """Whom some words are about."""

    pick: Pick
    description: Description = ()
    loose: bool = False  # as in "burns Grass types", which may speak only of the foe
    provisos: tuple[str, ...] = ()  # of the foe, in "any Pokémon that attacks this one"

    def __str__(self) -> str:
        if self.pick in (Pick.ALL, Pick.ONE):
            return ("one " if self.pick == Pick.ONE else "") + group(self.description)
        return self.pick.name.lower()


SELF, FOE, SAME, IT, THAT = map(Party, (Pick.SELF, Pick.FOE, Pick.SAME, Pick.IT, Pick.THAT))
THOSE, SUBJECT, OBJECT, EITHER = map(Party, (Pick.THOSE, Pick.SUBJECT, Pick.OBJECT, Pick.EITHER))


@dataclass(frozen=True)
class Test:
    """A trigger or a proviso, as it is written of this figure and of the foe, if it can be."""

    own: str
    foe: str = ""
    who: Party = SELF
    names: tuple[Party, ...] = ()  # others that it speaks of, whom a pronoun may mean


# Tests that the language has no word for, and that only some steps and changes can take.
ON_FIELD, IN_BATTLE, ATTACKED, WINS = "on the field", "in battle", "attacked", "it wins"
LOSING, ONCE_A_TURN, AT_MOST = "it would lose", "once a turn", "the foe's damage is at most "
FOE_SPUN, AT_RANDOM, ROLLED_FOR_EACH = "the foe spun ", "at random", "chance for each"
# Remarks that are true only in some places.
NO_STACK, HITS, DODGES = "does not add up", "deals its damage", "dodges"

# How long a change lasts, where that is no number of turns.
NEXT_BATTLE, NEXT_TURN, YOUR_TURN, FOR_GOOD = "next battle", "next turn", "your turn", "for good"


@dataclass(frozen=True)
class When:
    """The circumstances of a deed."""

    tests: tuple[Test, ...] = ()
    moment: str = ""
    lasts: int | str | None = None
    delay: int | str | None = None
    per: str = ""
    may: bool = False
    must: bool = False
    evades: bool = False  # there is no battle

    def also(self, other: When) -> When | None:
        """Both; None if they disagree."""
        values: dict[str, Any] = {"tests": self.tests + other.tests}
        for field in fields(When)[1:]:
            mine, theirs = getattr(self, field.name), getattr(other, field.name)
            if mine is not field.default and theirs is not field.default and mine != theirs:
                return None
            values[field.name] = theirs if mine is field.default else mine
        return When(**values)


ALWAYS = When()


def provided(own: str, foe: str = "", who: Party = SELF) -> When:
    return When((Test(own, foe, who),))


class Role(Enum):
    STEP = auto()
    CHANGE = auto()  # holds for a while: a modifier, or what a marker does
    POWER = auto()  # can only be a sentence of a power
    SHAPE = auto()  # can only be a sentence of an attack
    SPIN = auto()  # can be either: respins, and what cancels an effect
    REMARK = auto()  # says what is so in any case, or picks a figure for what follows


@dataclass(frozen=True)
class Deed:
    """One thing said of one party, as it is written of others and of this figure, if it can be.

    `other` without an @ can be said only of the foe.
    """

    role: Role
    other: str = ""
    own: str = ""
    who: Party = SUBJECT
    when: When = ALWAYS
    partner: Party | None = None  # as of a swap
    attack: str = ""  # whose damage changes
    side: str = ""  # that its party must be of, as when it goes to "your bench"
    exact: bool = False  # it is this step, though a power of one word would say nearly the same


THIS_ATTACK = "this attack"
# What these become depends on the circumstances.
NO_KO, EJECT, ALL_THE_WAY, HOW_FAR = "cannot be knocked out", "eject @", "{all the way}", "{far}"

Deeds = tuple[Deed, ...]


def step(form: str, own: str | None = None) -> Deeds:
    return (Deed(Role.STEP, form, form if own is None else own),)


def change(form: str) -> Deeds:
    return (Deed(Role.CHANGE, "@ " + form, form),)


def power(form: str) -> Deeds:
    return (Deed(Role.POWER, own=form),)


def given(deeds: Deeds, when: When) -> Deeds | None:
    whens = [deed.when.also(when) for deed in deeds]
    both = tuple(replace(deed, when=w) for deed, w in zip(deeds, whens, strict=True) if w)
    return both if len(both) == len(deeds) else None


def done_to(parties: tuple[Party, ...], deeds: Deeds) -> Deeds:
    """Each deed for each party, unless it has its own."""
    done: list[Deed] = []
    for deed in deeds:
        # The one behind makes room for a push, and this figure falls last.
        last = {"push": FOE, "ko": SELF}.get(deed.other.partition(" ")[0])
        order = sorted(parties, key=lambda party: party == last)
        open_ended = deed.who in (SUBJECT, EITHER)
        done += [replace(deed, who=party) for party in order] if open_ended else [deed]
    return tuple(done)


@dataclass(frozen=True)
class Clause:
    deeds: Deeds
    subject: tuple[Party, ...] = ()  # empty if it is left out
    lead: When = ALWAYS
    odds: When = ALWAYS  # "has a 50% chance to", which may or may not cover what follows
    trail: When = ALWAYS
    joint: str = ""  # with what goes before, such as "and", "then" or "also"


Sentence = tuple[Clause, ...]


class Misfit(Exception):
    """A reading that cannot be played. An absurd one was surely not meant."""

    def __init__(self, cause: str, fix: str = "", *, absurd: bool = False) -> None:
        self.cause, self.fix, self.absurd = cause, fix, absurd
