"""The ways in which a verb takes its object, so that each verb is described only once.

A `predicate` says what its subject does or undergoes. An `order` names whom this figure does it to,
as in "push the foe". A `thing` is what can be given or gained, such as a condition or Wait.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from tfg_sim.english.grammar import rule, wording
from tfg_sim.english.meaning import (
    ALWAYS,
    AT_RANDOM,
    EITHER,
    OBJECT,
    SUBJECT,
    Deed,
    Deeds,
    Party,
    Pick,
    Role,
    When,
    done_to,
    given,
    provided,
)

Meaning = TypeVar("Meaning", bound=Callable[..., Deeds | None])


def transitive(*patterns: str, default: Party | None = OBJECT) -> Callable[[Meaning], Meaning]:
    """Add a verb in the active, in the passive, and without its object, which is then `default`.

    Each pattern starts with the verb. `@` stands for the object, and `{to @}` goes with it.
    """
    active = [re.sub("[{}]", "", pattern).replace("@", "<parties>") for pattern in patterns]
    bare = [re.sub(r"\{[^}]*\}|@", "", pattern) for pattern in patterns]

    def add(meaning: Meaning) -> Meaning:
        def aimed(parties: tuple[Party, ...] = (default or SUBJECT,), **slots: Any) -> Deeds | None:
            wanted = meaning.__code__.co_varnames[: meaning.__code__.co_argcount]
            deeds = meaning(**{name: slots[name] for name in wanted if name in slots})
            return deeds and done_to(parties, deeds)

        rule("order", *active)(aimed)
        rule("suffered", *(f"-ed ({pattern})" for pattern in bare))(meaning)
        if default:
            rule("bare_order", *bare)(aimed)
        return meaning

    return add


def verb(deeds: Deeds, *patterns: str, default: Party | None = OBJECT) -> None:
    """A transitive verb that always means the same."""
    transitive(*patterns, default=default)(lambda: deeds)


wording("become", "be|become|get|end up|stay|remain|be -ed (leave|make|render)")
rule("predicate", "<become> <suffered> [<by_me>]")(lambda suffered: suffered)
rule("predicate", "<become> at random <suffered>")(
    lambda suffered: given(suffered, provided(AT_RANDOM))
)
rule("predicate", "<suffered>")(lambda suffered: done_to((EITHER,), suffered))

rule("things", "<thing> [(and|+|plus) <things>]")(lambda thing, things=(): thing + things)
rule("things", "<thing> , <things>")(
    lambda thing, things: thing + things if len(things) > 1 else None
)
rule("predicate", "(gain|get|have|be (hit|-ed leave) with|end up with) <things>")(
    lambda things: things
)
rule("predicate", "(receive|suffer [from]|take) <things>")(
    # "Receives 20 less damage" speaks of damage taken.
    lambda things: None if any(deed.own.startswith("damage") for deed in things) else things
)
wording("onto", "on|to|onto|upon")
transitive("give @ <things>", "give <things> {to @}", default=None)(lambda things: things)
transitive("(afflict|inflict|infect|hit|mark) @ with <things>", default=None)(lambda things: things)
rule("order", "<things> [be -ed (give|inflict|apply|attach|put|place)] (<onto>|for) <parties>")(
    lambda things, parties: (
        None
        if things[-1].own.startswith(("damage +", "damage x")) and _foes(parties)
        else done_to(parties, things)
    )
)


def _foes(parties: tuple[Party, ...]) -> bool:
    """Damage "to" them is dealt to them, and is no change of theirs."""
    return any(("side", "own") not in p.description and str(p) != "self" for p in parties)


@rule("order", "(inflict|apply|attach|put|place|leave|cause|add|induce) <things> <onto> <parties>")
@rule("bare_order", "(inflict|apply|attach|cause|induce|give) <things>")
def _inflicted(things: Deeds, parties: tuple[Party, ...] = (OBJECT,)) -> Deeds | None:
    return done_to(parties, things) if all(deed.role == Role.STEP for deed in things) else None


@rule("order", "(make|have|force|cause|leave|render|want|<may:lets>) <parties> [to] <predicate>")
def _caused(parties: tuple[Party, ...], predicate: Deeds, may: bool = False) -> Deeds | None:
    return given(done_to(parties, predicate), When(may=True) if may else ALWAYS)


wording("lets", "let|allow")
rule("order", "(prevent|stop|keep) <parties> from <forbidden>")(
    lambda parties, forbidden: done_to(parties, forbidden)
)


@rule("order", "(choose|target) <party>")
def _chosen(party: Party) -> Deeds | None:
    one = replace(party, loose=False)
    return (Deed(Role.REMARK, "@", who=one),) if party.pick == Pick.ONE else None
