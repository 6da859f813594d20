"""Clauses, and the sentences and texts that they make."""

from __future__ import annotations

from dataclasses import replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    ALWAYS,
    AT_RANDOM,
    ATTACKED,
    DODGES,
    EITHER,
    FOE,
    HITS,
    IT,
    NO_KO,
    OBJECT,
    ROLLED_FOR_EACH,
    SELF,
    SUBJECT,
    Clause,
    Deed,
    Deeds,
    Party,
    Pick,
    Role,
    Sentence,
    Test,
    When,
    change,
    done_to,
    given,
    provided,
)
from tfg_sim.english.phrases.steps import KO

_MOST_CLAUSES = 16

means("agent", True, "this [<piece>|one]|user|self|<this_move>|<self_it>")
means("agent", False, "you")
means("modal", When(may=True), "may [then]")
means("modal", When(must=True), "must [then]")
means("modal", provided(AT_RANDOM), "at random")
means("modal", When(lasts="for good"), "permanently")
rule("modal", "[have|there be|with] <chance> (to|of|that)")(lambda chance: chance)
rule("modals", "<modal> [<modals> ~]")(lambda modal, modals=ALWAYS: modal.also(modals))
rule("modals", "[have|there be|with] <chance>")(lambda chance: chance)


@rule("core", "[<subject:parties> ~ [both|all|every|then]] [<modals> ~] <deeds:predicate>")
@rule("core", "<subject:parties> <deeds:things>", "<subject:parties> , <deeds:predicate>")
def _predicated(
    deeds: Deeds, subject: tuple[Party, ...] = (), modals: When = ALWAYS
) -> Clause | None:
    if any(deed.who not in (SUBJECT, EITHER) for deed in deeds) and subject not in ((), (SELF,)):
        return None
    several = len(subject) > 1 or any(party.pick == Pick.ALL for party in subject)
    if several and any(test.own.startswith("chance") for test in modals.tests):
        modals = replace(modals, tests=(*modals.tests, Test(ROLLED_FOR_EACH)))
    return _modal(Clause(deeds, subject), modals)


def _modal(clause: Clause, modals: When) -> Clause | None:
    """A chance covers the clauses that follow; "may" and the like only their own."""
    odds = tuple(test for test in modals.tests if test.own != AT_RANDOM)
    own = tuple(test for test in modals.tests if test not in odds)
    deeds = given(clause.deeds, replace(modals, tests=own))
    return replace(clause, deeds=deeds, odds=When(odds)) if deeds else None


@rule(
    "core",
    "[<agent> ~ [then]] [<modals> ~] (<deeds:order>|<deeds:own_order>)",
    "[<modals> ~] <deeds:bare_order>",
)
@rule("core", "(<this_move>|<self_it>) ~ [<modals> ~] <deeds:bare_order>")
def _ordered(deeds: Deeds, modals: When = ALWAYS, agent: bool = False) -> Clause | None:
    return _modal(Clause(deeds, (SELF,) if agent else ()), modals)


rule("own_order", "<bare_order>")(
    lambda bare_order: None if any(deed.who == OBJECT for deed in bare_order) else bare_order
)
rule("core", "[<modals> ~] <statement>")(
    lambda statement, modals=ALWAYS: _modal(Clause(statement), modals)
)
rule("core", "<this_move> ~ [<modals> ~] <predicate>")(
    lambda predicate, modals=ALWAYS: (
        _modal(Clause(predicate, (SELF,)), modals)
        if all(deed.role != Role.STEP for deed in predicate)
        else None
    )
)
rule("core", "[there be|with] <chance> (that|~) <core>")(
    lambda chance, core: (
        replace(core, odds=chance) if core.odds == ALWAYS and core.subject else None
    )
)


@rule("core", "[<modals> ~] <thing>")
def _noted(thing: Deeds, modals: When = ALWAYS) -> Clause | None:
    """A note such as "Paralysis" is for the foe, and "+20 damage" for this figure."""
    deed = thing[0]
    either = deed.other.startswith(("wait", "guard", "mark")) or deed.own.startswith("mp -")
    whom = EITHER if either else OBJECT if deed.role == Role.STEP else SUBJECT
    return _modal(Clause(done_to((whom,), thing)), modals)


rule("core", "so (be|do) <parties>", "<parties> (be|do)")(
    lambda parties: Clause(done_to(parties, given(KO, When(moment="so")) or ()))
)
rule("core", "<parties> be -ed ko instead [of <me>]")(
    lambda parties: (
        Clause((*done_to((SELF,), change(NO_KO)), *done_to(parties, KO)))
        if parties == (FOE,)
        else None
    )
)


@rule("core", "[<self>] [may] (dodge|prevent|escape|evade) [a|any] (attack|battle) by <predicate>")
def _evades(predicate: Deeds) -> Clause:
    lead = replace(provided(ATTACKED), evades=True)
    return Clause(predicate, (SELF,), lead)


rule("core", "[<agent>] (deal [its|normal] damage|(hit|strike|damage) [<foe>])")(
    lambda: Clause((Deed(Role.REMARK, HITS, HITS, FOE),))
)
means("core", Clause((Deed(Role.REMARK, DODGES, DODGES, SELF),)), "[<agent>] dodge [attack]")
means("modal", When(may=True), "<lets> you [to]")


@rule(
    "clause",
    "[(<lead:whens>|<lead:placed>) ; [then]|<lead:label> ,] <core> [[but] [only] <trail:whens>]",
)
@rule("clause", "<lead:whens> then <core> [<trail:whens>]")
def _clause(core: Clause, lead: When = ALWAYS, trail: When = ALWAYS) -> Clause | None:
    both = lead.also(core.lead)
    return replace(core, lead=both, trail=trail) if both else None


@rule("clauses", "<clause> [(<joint:and_word>|<joint:then_word>|,) <clauses>]")
def _clauses(clause: Clause, clauses: Sentence = (), joint: str = "and") -> Sentence | None:
    if len(clauses) >= _MOST_CLAUSES:
        return None
    return (clause, replace(clauses[0], joint=joint), *clauses[1:]) if clauses else (clause,)


@rule("clause", "<core> <trail:placed>")
def _placed(core: Clause, trail: When) -> Clause | None:
    own = all(deed.role == Role.CHANGE and deed.who in (SUBJECT, SELF, IT) for deed in core.deeds)
    return replace(core, trail=trail) if own else None


means("and_word", "and", "and|+|plus|but|and so")
means("then_word", "then", "[and|but] then")
means("opening", "also", "also [then|but|and]")
means("opening", "then", "(and|plus|but) [then]")
means("opening", "then", "then")
means("opening", "", "[also] (so|well) ,", "[also] (idea|effect) be [that]")
means("opening", "if so", "[also] if ((it|you|they) do [so]|so)")
means("opening", "apart", "in addition")


@rule("sentence", "[<opening>] <clauses> .")
def _sentence(clauses: Sentence, opening: str = "") -> Sentence:
    return (replace(clauses[0], joint=opening), *clauses[1:])


means(
    "sentence",
    (Clause(()),),
    "(no [extra|special] (effect|power|ability)|none|nobody [special|happen]) .",
)
rule("sentences", "<sentence> [<sentences>]")(lambda sentence, sentences=(): (sentence, *sentences))
rule("text", "<sentences>")(lambda sentences: sentences)


@rule("text", "<sentence> [this|it|<this_move>] [[may] [only] (work|be -ed use)] <once_a_game> .")
def _used_once(sentence: Sentence) -> tuple[Sentence] | None:
    """Only after a lone sentence is it clear what the limit covers."""
    first, *rest = sentence
    lead = first.lead.also(provided("once a game"))
    return ((replace(first, lead=lead), *rest),) if lead and first.deeds else None


@rule("clause", "<ills> , <stat_thing>")
def _while_ill(ills: str, stat_thing: Deeds) -> Clause:
    """As in "Poisoned: +30 damage", which does not say who is."""
    lead = provided(f"self is [{ills}]", f"foe is [{ills}]", EITHER)
    return Clause(stat_thing, (SELF,), lead)


# What may stand before a colon and is no title.
wording("heading", "<whens>|<placed>|<tests>|<parties>")
