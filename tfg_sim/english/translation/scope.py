"""Which clauses each "if", chance and duration of a text covers."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tfg_sim.english.meaning import (
    ALWAYS,
    IT,
    THAT,
    THOSE,
    Clause,
    Misfit,
    Role,
    Sentence,
    When,
)
from tfg_sim.english.translation.choices import Choices


@dataclass(frozen=True)
class Scoped:
    """A clause with all that covers it, and the number of its sentence."""

    clause: Clause
    sentence: int
    block: int  # the sentence whose circumstances it shares


def scoped(text: tuple[Sentence, ...], choices: Choices, *, in_power: bool) -> list[Scoped]:
    result: list[Scoped] = []
    for number, sentence in enumerate(text):
        lead, block = ALWAYS, number
        if result and _leans(sentence, result[-1].clause, choices, in_power):
            lead, block = _conditions(result[-1].clause.lead), result[-1].block
        result += [Scoped(clause, number, block) for clause in _covered(sentence, lead, choices)]
    return result


def _conditions(when: When) -> When:
    return When(when.tests, when.moment, evades=when.evades)


def together(first: When, second: When) -> When:
    both = first.also(second)
    if both is None:
        raise Misfit("It gives two times for one thing.", "Write a sentence for each.")
    return both


def _leans(sentence: Sentence, before: Clause, choices: Choices, in_power: bool) -> bool:
    """Whether a sentence happens only when the one before does."""
    first, conditional = sentence[0], _conditions(before.lead) != ALWAYS
    if first.joint == "if so":
        if not conditional:
            raise Misfit("A step cannot depend on whether the one before it did anything.")
        return True
    if not conditional or _conditions(first.lead) != ALWAYS or first.joint == "apart":
        return False
    whom = {*first.subject, *(deed.who for deed in first.deeds)}
    steps = all(deed.role in (Role.STEP, Role.REMARK) for c in sentence for deed in c.deeds)
    if in_power and not steps and all(deed.role != Role.STEP for deed in before.deeds):
        return bool(first.joint) and choices.scope()
    return bool(first.joint or whom & {IT, THAT, THOSE} or (in_power and steps)) and choices.scope()


def _covered(sentence: Sentence, carried: When, choices: Choices) -> list[Clause]:
    clauses: list[Clause] = []
    odds = ALWAYS
    for place, clause in enumerate(sentence):
        if clause.joint == "then":
            carried = _conditions(carried)
        if place and clause.lead.tests:
            # A second "if" may stand within the first, or beside it.
            within = carried.tests and not _only_chance(carried) and choices.scope()
            carried = carried if within else When(moment=carried.moment)
        if place and clause.lead.moment and clause.lead.moment != "after battle":
            carried = ALWAYS
        carried = together(carried, clause.lead)
        goes_on = clause.joint == "and" and not clause.subject and clause.lead == ALWAYS
        if clause.odds != ALWAYS or (odds != ALWAYS and not goes_on and not choices.scope()):
            odds = clause.odds
        clauses.append(replace(clause, lead=together(carried, odds)))
        if clause.lead == ALWAYS:
            _reach_back(clauses, choices)
    return clauses


def _only_chance(when: When) -> bool:
    return all(test.own.startswith("chance") for test in when.tests)


def _reach_back(clauses: list[Clause], choices: Choices) -> None:
    """What follows the last clause may cover those before it too."""
    trail = replace(clauses[-1].trail, per="")
    start = len(clauses) - 1
    while start and clauses[start - 1].trail == ALWAYS:
        if clauses[start].joint == "then" and _conditions(trail) == ALWAYS:
            break
        start -= 1
    if trail == ALWAYS or start == len(clauses) - 1:
        return
    changes = all(deed.role == Role.CHANGE for clause in clauses[start:] for deed in clause.deeds)
    if (changes and _conditions(trail) == ALWAYS and not clauses[-1].subject) or choices.scope():
        clauses[start:-1] = [replace(clause, trail=trail) for clause in clauses[start:-1]]
