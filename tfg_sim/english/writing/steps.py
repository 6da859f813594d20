"""Steps and changes in words. A predicate starts with its verb, as it would after "may"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tfg_sim.english.writing import nouns
from tfg_sim.english.writing.nouns import FOE, SELF, article, name, party, spaces
from tfg_sim.game import groups
from tfg_sim.game.effect import Place, Step
from tfg_sim.game.groups import Who
from tfg_sim.game.modifier import Modifier, Stat
from tfg_sim.game.power import Moment
from tfg_sim.game.terms import Condition
from tfg_sim.game.verbs import Verb
from tfg_sim.game.wording import count

_CHANGES = {
    Stat.GOLD: "have Gold instead of White",
    Stat.CANNOT_MOVE: "cannot move",
    Stat.CANNOT_ATTACK: "cannot attack",
    Stat.CANNOT_JUMP: "cannot jump",
    Stat.MUST_MOVE: "must move if it can",
    Stat.MUST_ATTACK: "must attack if it can",
    Stat.IMMUNE_KO: "cannot be knocked out by effects",
    Stat.IMMUNE_SURROUND: "cannot be surrounded",
    Stat.IMMUNE_JUMP: "cannot be jumped over",
    Stat.BARS_CARDS: "stop its opponent from playing Trainer cards",
    Stat.ONE_LIFE: "have only one life",
}
_PREDICATES = {
    Verb.BENCH: "be sent to the bench",
    Verb.SLOW: "gain an MP -1 marker",
    Verb.GUARD: "cannot be knocked out in its next battle",
    Verb.ADVANCE: "move into the opponent's space",
    Verb.SLIDE: "be knocked back as far as possible in a straight line",
    Verb.SUMMON: f"be brought next to {SELF}",
    Verb.WALK: "may make an MP move",
    Verb.REMOVE: "be removed from the game instead of going to the Pokémon Center",
    Verb.REVIVE: "be returned to the bench",
    Verb.ATTACK: "may attack again",
    Verb.YIELD: "take the next turn",
    Verb.EXTRA_TURN: "take another turn",
    Verb.RESTORE_CARD: "get back a used Trainer card",
    Verb.END_TURN: "end",
    Verb.DISABLE: "be disabled",
}
_SUBJECTS = {
    Verb.SWAP: SELF,
    Verb.APPROACH: SELF,
    Verb.EXCHANGE: FOE,
    Verb.YIELD: "your opponent",
    Verb.EXTRA_TURN: "you",
    Verb.RESTORE_CARD: "you",
    Verb.END_TURN: "your turn",
    Verb.DISABLE: f"the attack that {FOE} spun",
}
_PLACES = {
    Place.GOAL: "your goal",
    Place.ENTRY: "one of your entry points",
    Place.BESIDE_ENTRY: "a space next to one of your entry points",
}
# Steps that can share a subject, as in "is pushed back and gains Wait", with no doubt about it.
_LEADS = {Verb.PUSH, Verb.INFLICT, Verb.BENCH, Verb.WAIT, Verb.RETREAT, Verb.MOVE, Verb.ADVANCE}
_FOLLOWS = {Verb.WAIT, Verb.INFLICT, Verb.BENCH, Verb.ADVANCE, Verb.RETREAT}


def conjugated(predicate: str) -> str:
    verb, space, rest = predicate.partition(" ")
    irregular = {"be": "is", "have": "has", "switch": "switches"}
    return (
        (verb if verb in ("may", "cannot", "must") else irregular.get(verb, verb + "s"))
        + space
        + rest
    )


def endured(damage: int, more: bool = False) -> str:
    return f"cannot be knocked out by attacks of {damage} damage or {'more' if more else 'less'}"


def _more(amount: int) -> str:
    return f"{abs(amount)} {'more' if amount > 0 else 'less'} damage"


def times(factor: int) -> str:
    return {2: "double", 3: "triple"}.get(factor, f"×{factor}")


def change(modifier: Modifier) -> str:
    amount = modifier.amount
    match modifier.stat:
        case Stat.DAMAGE:
            return f"deal {_more(amount)}"
        case Stat.DAMAGE_TIMES:
            return f"deal {times(amount)} damage"
        case Stat.FOE_DAMAGE:
            return f"take {_more(amount)}"
        case Stat.MP:
            return f"have {amount:+} MP"
        case Stat.MP_AT_LEAST | Stat.MP_AT_MOST:
            return f"have at {modifier.stat.words.split()[-1]} {amount} MP"
        case Stat.ENDURE:
            return endured(amount) if amount else "cannot be knocked out by damage"
        case Stat.SHIFT:
            return f"have its spin shifted {count(amount, 'segment')} clockwise"
    return _CHANGES[modifier.stat]


def _distance(step: Step) -> str:
    if step.low == step.high:
        return spaces(step.high)
    return f"{step.low or 'up'} to {spaces(step.high)}"


def _marker(step: Step) -> str:
    lasts = f" for {count(step.lasts, 'turn')}" if step.lasts else ""
    if lasts and not step.name and len(step.grants) == 1:
        return change(step.grants[0]) + lasts
    holder = " and ".join(conjugated(change(grant)) for grant in step.grants)
    marker = f"gain {article(name(step.name) + ' marker' if step.name else 'marker')}{lasts}"
    return f"{marker}, whose holder {holder}" if holder else marker


def _predicate(step: Step, moment: Moment | None) -> str:
    at_least = f" if it can go at least {step.low}" if step.low else ""
    match step.verb:
        case Verb.INFLICT if step.conditions == (Condition.ASLEEP,):
            return "fall asleep"
        case Verb.INFLICT:
            at_random = " at random" if len(step.conditions) > 1 else ""
            return f"become {nouns.conditions(step.conditions)}{at_random}"
        case Verb.CURE if step.conditions:
            return f"be no longer {nouns.conditions(step.conditions)}"
        case Verb.CURE:
            return "be cured of any Special Condition"
        case Verb.WAIT:
            return f"gain Wait {step.amount or ''}".strip()
        case Verb.KO if step.on:
            return f"spin and is knocked out if it spins {nouns.landing(step.on)}"
        case Verb.KO:
            return "be knocked out"
        case Verb.CHARGE:
            return f"deal {_more(step.amount)} in its next battle"
        case Verb.PUSH:
            return f"be pushed back {spaces(step.high)}{at_least}"
        case Verb.PULL:
            return f"be pulled {spaces(step.high)} closer{at_least}"
        case Verb.RETREAT:
            return f"move back {_distance(step)}"
        case Verb.MOVE:
            return f"move {_distance(step)}"
        case Verb.JUMP if step.low:
            return f"jump over {FOE} and land {_distance(step)} beyond it"
        case Verb.JUMP:
            return f"jump {_distance(step)} past {FOE}"
        case Verb.THROW:
            return f"be thrown {_distance(step)} behind {SELF}"
        case Verb.SWAP | Verb.EXCHANGE:
            return f"switch places with {party(step.target)}"
        case Verb.APPROACH:
            return f"move next to {party(step.target)}"
        case Verb.WARP:
            return f"move to {_PLACES[step.place]}"
        case Verb.MARK:
            return _marker(step)
        case Verb.UNMARK:
            return f"lose its {name(step.name)} marker" if step.name else "lose all its markers"
        # With the usual words, these two would be the powers `one-life` and `revives-center`.
        case Verb.REMOVE if moment == Moment.WHEN_KNOCKED_OUT and step.target.who == Who.SELF:
            return "be banished from the game"
        case Verb.REVIVE if moment == Moment.WHEN_KNOCKED_OUT:
            return "be revived"
        case Verb.ATTACK if moment == Moment.INSTEAD_OF_MOVING:
            return "may attack"
    return _PREDICATES[step.verb]


def _clause(subject: str, predicate: str, optional: bool) -> str:
    if optional and subject in (SELF, "you") and not predicate.startswith(("cannot", "must")):
        return f"{subject} may {predicate.removeprefix('may ')}".replace(
            "spin and is ", "spin and be "
        )
    said = (
        predicate
        if subject == "you"
        else conjugated(predicate).replace(" and land ", " and lands ")
    )
    return f"{'if you wish, ' if optional else ''}{subject} {said}"


def _with_cures(steps: Sequence[Step]) -> Iterator[tuple[Step, int]]:
    """Each step, and for how many turns it lasts if it is a condition that the next step ends."""
    rest = list(steps)
    while rest:
        step = rest.pop(0)
        turns = rest[0].delay if rest and step.verb == Verb.INFLICT and step.delay is None else None
        cured = turns and rest[0] == replace(step, verb=Verb.CURE, target=groups.SAME, delay=turns)
        yield step, (rest.pop(0).delay or 0) if cured else 0


def clauses(steps: Sequence[Step], moment: Moment | None = None, *, optional: bool = False) -> str:
    """The steps in their order. `optional` says that the owner may do without them all."""
    text, before = "", None
    for step, lasts in _with_cures(steps):
        subject, predicate = (
            _SUBJECTS.get(step.verb) or party(step.target),
            _predicate(step, moment),
        )
        if lasts:
            predicate = (
                predicate.replace("fall asleep", "be asleep") + f" for {count(lasts, 'turn')}"
            )
        plain = not lasts and step.delay is None and len(step.conditions) < 2
        clause = _clause(subject, predicate, optional and not text)
        if step.delay is not None:
            delay = (
                f"after {count(step.delay, 'turn')}" if step.delay else "at the end of this turn"
            )
            clause = f"{delay}, {clause}"
        shares = before and (before.target, before.verb != step.verb) == (step.target, True)
        if shares and plain and step.verb in _FOLLOWS and step.target.who != Who.ONE:
            text, before = f"{text} and {conjugated(predicate)}", None
        else:
            before = step if plain and step.verb in _LEADS and not (optional and not text) else None
            text = f"{text}, then {clause}" if text else clause
    return text
