"""Whom each pronoun, and each subject or object that is left out, stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tfg_sim.english.meaning import (
    ATTACKED,
    EITHER,
    FOE,
    HITS,
    IN_BATTLE,
    IT,
    OBJECT,
    ON_FIELD,
    SAME,
    SELF,
    SUBJECT,
    THAT,
    THOSE,
    Clause,
    Deed,
    Misfit,
    Party,
    Pick,
    Role,
    Test,
    When,
    done_to,
    group,
    without,
)
from tfg_sim.english.translation.choices import Choices
from tfg_sim.english.translation.scope import Scoped, together

_OWN = ("side", "own")
# Without a subject, as in "when attacking", these are about this figure.
_OF_THE_BATTLE = ("attacking", "defending", ATTACKED, IN_BATTLE, ON_FIELD, "tied", "won")
_IMPERSONAL = re.compile("with |chance|once|tied|at random|on the field")
_NAMES_FOE = re.compile("jump|swap foe|advance|approach foe|copy")


@dataclass(frozen=True)
class Said:
    """A deed of which all is known. Its `when` holds no tests: they are here, as written."""

    deed: Deed
    tests: tuple[str, ...]
    place: Scoped


def resolved(clauses: Sequence[Scoped], choices: Choices, *, in_power: bool) -> list[Said]:
    reader = _Reader(clauses, choices, in_power)
    said = [each for place in range(len(clauses)) for each in reader.read(place)]
    if reader.picked:
        raise Misfit("A figure is chosen, but nothing is done to it.")
    return said


class _Reader:
    """Goes through a text, and remembers whom it has spoken of."""

    def __init__(self, clauses: Sequence[Scoped], choices: Choices, in_power: bool) -> None:
        self.clauses, self.choices, self.in_power = clauses, choices, in_power
        self.named: list[Party] = []  # in this sentence
        self.earlier: list[Party] = []  # in the last sentence that named anybody
        self.subject: tuple[Party, ...] = ()
        self.last: Said | None = None  # in this sentence
        self.aimed_at: Party | None = None  # by the last step
        self.picked: Party | None = None  # "choose a figure", until a step is aimed at it
        self.swapped: tuple[Party, ...] = ()  # by the last step
        # One "if" means the same for all that it covers.
        self.named_before: dict[Test, list[Party]] = {}
        self.judged: dict[Test, Party] = {}
        self.guessed = False  # in this clause

    def read(self, at: int) -> Iterator[Said]:
        place = self.clauses[at]
        clause = place.clause
        if at and place.sentence != self.clauses[at - 1].sentence:
            self.named, self.earlier = [], self.named or self.earlier
            self.subject, self.last = (), None
            if place.block != self.clauses[at - 1].block:
                self.judged, self.named_before = {}, {}
        self.guessed = False
        for test in clause.lead.tests:
            self.named_before.setdefault(test, list(self.named or self.earlier))
            self._note(test)
        before = list(self.named or self.earlier)
        if clause.subject == (THOSE,) and self.swapped:
            self.subject = self.swapped
        elif clause.subject:
            self.subject = tuple(self._party(party, clause, before) for party in clause.subject)
        elif any(deed.who not in (SUBJECT, EITHER) for deed in clause.deeds):
            self.subject = ()
        self.named += [party for party in self.subject if party == SELF]
        written = {*clause.subject, *(deed.who for deed in clause.deeds)}
        meant: dict[Party, Party] = {}
        for deed in done_to(self.subject, clause.deeds) if self.subject else clause.deeds:
            is_new = deed.who.pick == Pick.ONE and deed.who in written and deed.who not in meant
            if deed.who not in meant:
                meant[deed.who] = self._whom(deed, at, before)
            said = self._said(replace(deed, who=meant[deed.who]), place, before, is_new)
            _refuse_afterthought(self.last, said)
            self.named += [SELF] * (deed.who == SELF)
            self.last = said
            yield said

    def _note(self, test: Test) -> None:
        impersonal = test.names or _IMPERSONAL.match(test.own)
        if test.who.pick in (Pick.FOE, Pick.DEFENDER):
            self.named.append(FOE)
        elif (test.who == SELF and (test.foe or not impersonal)) or (
            test.who in (IT, SUBJECT) and (test.own in _OF_THE_BATTLE or not test.foe)
        ):
            self.named.append(SELF)
        self.named += test.names

    def _guess(self, options: list[Party]) -> Party:
        self.guessed |= len(set(options)) > 1
        return self.choices.meaning(options)

    def _whom(self, deed: Deed, at: int, before: list[Party]) -> Party:
        clause = self.clauses[at].clause
        if deed.who in self.subject:
            return deed.who
        near = self.clauses[max(at - 1, 0) : at + 2]
        clauses = [each.clause for each in near if each.sentence == self.clauses[at].sentence]
        groups = [d.who for each in clauses for d in each.deeds if d.who.description]
        if deed.who == SUBJECT and deed.other.startswith("cure"):  # "heals and guards all allies"
            return self._guess([SELF, *(who for who in groups if _OWN in who.description)])
        if deed.who == SUBJECT:  # "gets poisoned" may be a note on the foe
            doubtful = deed.other.startswith("inflict") and not self.last
            return self._guess([SELF, FOE]) if doubtful else SELF
        if deed.who == EITHER:
            return SELF if self.in_power and deed.role == Role.CHANGE else self._guess([FOE, SELF])
        if deed.who == OBJECT:  # "poisons and slows all adjacent enemies" has one object
            return self._guess([FOE, *(who for who in groups if _OWN not in who.description)])
        # Of this figure, "poisons it" would be "poisons itself".
        goes_on = self.last and self.last.deed.role in (Role.STEP, Role.REMARK)
        if deed.who == IT and (clause.subject == (SELF,) or goes_on) and set(self.named) - {SELF}:
            return self._party(THAT, clause, self.named)
        return self._party(deed.who, clause, before)

    def _party(self, party: Party, clause: Clause, before: list[Party]) -> Party:
        tests = {t.foe if t.who == FOE else t.own for t in clause.lead.tests + clause.trail.tests}
        if party.pick == Pick.ATTACKER:
            hit = self.in_power or tests & {"defending", "fallen", ATTACKED}
            return SELF if "attacking" in tests else FOE if hit else self._guess([FOE, SELF])
        if party.pick == Pick.DEFENDER:
            if self.in_power and not tests:  # as in "Defender: +20 damage"
                return self._guess([FOE, SELF])
            return SELF if tests & {"defending", ATTACKED} else FOE
        if party == THOSE and self.swapped:
            raise Misfit("It does not say which of the two that changed places it means.")
        if party in (THAT, THOSE):
            return next((p for p in reversed(before) if p != SELF), FOE)
        if party != IT:
            return party
        if not before:
            foes_too = any(deed.role == Role.STEP and deed.other for deed in clause.deeds)
            own_move = self.in_power or (self.aimed_at == SELF and IT in clause.subject)
            return self._guess([FOE, SELF]) if foes_too and not own_move else SELF
        if IT in clause.subject and SELF in before:  # "if it is next to an ally, it ..."
            before = [party for party in before if not party.loose]
        # "If the foe is poisoned, it deals double damage" may speak of this attack.
        deals = any(deed.own.startswith("damage") for deed in clause.deeds)
        return self._guess([*reversed(before), *[SELF] * deals])

    def _said(self, deed: Deed, place: Scoped, before: list[Party], is_new: bool) -> Said:
        clause = place.clause
        when = together(together(clause.lead, deed.when), clause.trail)
        who, provisos = self._narrowed(deed, when)
        deed = replace(deed, who=who)
        tests = [
            self._test(test, deed, clause, leads=number < len(clause.lead.tests))
            for number, test in enumerate(when.tests)
        ]
        attacker = Party(Pick.ATTACKER) in (*clause.subject, *(d.who for d in clause.deeds))
        if self.in_power and attacker and who == FOE and not {"fallen", ATTACKED} & {*tests}:
            provisos = ["defending"]
        tests += [proviso for proviso in provisos if proviso not in tests]
        unnamed = self.guessed or SELF not in (*clause.subject, *(d.who for d in clause.deeds))
        if deed.role == Role.STEP and not re.match("remove|eject|$", deed.other):
            beaten = who == FOE and "won" in tests and self.guessed
            if beaten or (who == SELF and "fallen" in tests and unnamed and not self.last):
                raise Misfit("It does something to a figure that has fallen.", absurd=True)
        partner = deed.partner and replace(self._party(deed.partner, clause, before), loose=False)
        if partner == self.picked:
            self.picked = None
        target = self._again(deed, is_new)
        self.named += [party for party in (who, partner) if party and party not in (SAME, SELF)]
        self.named += [FOE] * bool(_NAMES_FOE.match(deed.own))
        if deed.role == Role.STEP or when.lasts is not None or deed.own == HITS:
            self.aimed_at = partner or (who if who != SAME else self.aimed_at)
            other = FOE if deed.own in ("swap", "swap foe") else partner
            self.swapped = (other, who) if other else ()
        deed = replace(deed, who=target, partner=partner, when=replace(when, tests=()))
        return Said(deed, tuple(tests), place)

    def _narrowed(self, deed: Deed, when: When) -> tuple[Party, list[str]]:
        """The party, and the provisos on the foe that its description may stand for."""
        party, plain = deed.who, replace(deed.who, loose=False)
        if party.provisos:
            return FOE, list(party.provisos)
        if not party.loose:
            return party, []
        if party.description == (_OWN,):  # "your Pokémon" may be one or all
            return self.choices.meaning((plain, SELF)), []
        aura = self.in_power and deed.role != Role.STEP and not when.moment and when.lasts is None
        if party.pick == Pick.FOE:
            return Party(Pick.ALL, (("side", "enemy"),)) if aura and not when.tests else FOE, []
        no_foe = aura or when.moment not in ("", "after battle", "after attacking")
        no_foe |= deed.other.startswith("pull")  # the foe is next to this figure already
        if no_foe or self.choices.meaning((True, False)):
            return plain, []
        kind = without(party.description, "side", "range", "other")
        return FOE, [f"foe is {group(kind)}"] if kind else []

    def _again(self, deed: Deed, is_new: bool) -> Party:
        """One figure that was picked is `same` from then on, which reaches only the next step."""
        who = deed.who
        if deed.role == Role.REMARK and who.pick == Pick.ONE:
            self.picked = who
        elif who == self.picked and not is_new:
            self.picked = None
        elif who.pick == Pick.ONE and not is_new:
            if self.aimed_at != who:
                raise Misfit("It comes back to a figure that no step has just picked.")
            return SAME
        return who

    def _test(self, test: Test, deed: Deed, clause: Clause, *, leads: bool) -> str:
        if not leads:
            who = self._about(test, deed, clause, list(self.named), leads)
            self._note(test)
        elif (who := self.judged.get(test, SUBJECT)) == SUBJECT:
            who = self.judged[test] = self._about(
                test, deed, clause, self.named_before[test], leads
            )
        if text := test.own if who == SELF else test.foe if who.pick == Pick.FOE else "":
            return text
        raise Misfit("Its condition cannot be asked of that figure.", absurd=not test.own)

    def _about(
        self, test: Test, deed: Deed, clause: Clause, before: list[Party], leads: bool
    ) -> Party:
        """Whom a test is about."""
        whom = deed.who if deed.who != SAME else self.aimed_at or SAME
        is_step = deed.role == Role.STEP
        if test.who == EITHER:
            return self._guess([SELF, FOE])
        if test.who == SUBJECT:
            if whom == SELF or test.own == ON_FIELD:
                return SELF
            if test.own == "fallen":
                return self._guess([SELF, FOE] if whom == FOE else [SELF])
            if clause.subject and not leads and not (is_step and test.own in _OF_THE_BATTLE):
                return whom
            if test.own in _OF_THE_BATTLE or (is_step and not test.foe):
                return SELF
            return self._guess([SELF, whom]) if leads or whom != FOE else FOE
        if test.who not in (IT, THAT):
            return self._party(test.who, clause, before)
        named = before if leads and before else [*before, whom]
        if test.who == THAT:
            return self._party(THAT, clause, named)
        if not leads and whom == FOE and is_step and test.foe:
            return self._guess([FOE, SELF]) if test.own in ("fallen", "won") else FOE
        if leads and not before:
            return (
                SELF if self.in_power or test.own in _OF_THE_BATTLE else self._guess([SELF, whom])
            )
        return self._guess(named)


def _refuse_afterthought(last: Said | None, said: Said) -> None:
    """A clause with no subject of its own may be the end of a list in the clause before."""
    clause, deed = said.place.clause, said.deed
    same_clause = last is not None and last.place is said.place
    if last is None or last.tests != said.tests:
        return
    nobody_waits = not last.place.clause.subject and last.place.clause.deeds[0].who == SUBJECT
    if nobody_waits and clause.joint == "then" and re.match("wait @ [0-9]", last.deed.other):
        fix = 'For a delay, write "After 3 turns, ...". For Wait, say who gains it.'
        raise Misfit("Wait keeps a figure from acting, and puts nothing off.", fix)
    if not same_clause and (clause.subject or clause.joint == "then"):
        return
    form, earlier = deed.other, last.deed.other
    if (
        form.startswith("inflict")
        and earlier.startswith("inflict")
        and deed.who in (last.deed.who, SAME)
    ):
        raise Misfit("A figure holds one condition at a time.", "Join them with `or`.", absurd=True)
    if same_clause or clause.deeds[0].who not in (OBJECT, EITHER, SUBJECT):
        return
    if form.startswith("inflict") and earlier.startswith("cure @ "):
        raise Misfit("It names a condition apart from those that are cured.", absurd=True)
    if deed.role == Role.CHANGE and last.deed.own.startswith(("mark", "copy")):
        raise Misfit("It names a change apart from what it belongs to.", absurd=True)
