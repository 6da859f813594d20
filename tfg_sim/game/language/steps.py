"""Steps, and the sentences that they make."""

from __future__ import annotations

import re

from tfg_sim.game.effect import Sentence, Step, Trigger, Verb
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import FOE, SELF, Proviso, Side, Who
from tfg_sim.game.language import groups, words
from tfg_sim.game.language.groups import WHO, read_target
from tfg_sim.game.language.words import SIGNED, SPAN, match, split
from tfg_sim.game.limits import MAX_DAMAGE, MAX_STEPS, MAX_WAIT
from tfg_sim.game.terms import Zone

STEP_FORMS = {
    "inflict": "`inflict foe poisoned`",
    "cure": "`cure self`",
    "wait": "`wait foe` or `wait foe 3`",
    "ko": "`ko foe` or `ko neighbours on miss`",
    "remove": "`remove foe`",
    "bench": "`bench foe`",
    "slow": "`slow foe`",
    "charge": "`charge self +50`",
    "guard": "`guard self`",
    "push": "`push foe 2`",
    "retreat": "`retreat 1-2`",
    "move": "`move 2`",
    "jump": "`jump 1-2`",
    "throw": "`throw 1`",
    "swap": "`swap` or `swap one [own, on bench]`",
    "advance": "`advance`",
    "yield": "`yield`",
    "unmodelled": "`unmodelled`",
}
SHAPING_FORMS = {
    "repeat": "`repeat` or `repeat once +20`",
    "boost": "`boost +20` or `boost x2`",
    "endure": "`endure 60` or `endure 100+`",
}
UNMODELLED = "unmodell?ed"
_TRIGGERS = {str(trigger).replace("-", " "): trigger for trigger in Trigger if trigger}


def read_prefix(text: str) -> tuple[Trigger, tuple[Proviso, ...], str]:
    """A sentence's trigger and provisos, and the text of its steps."""
    if words.first_word(text) != "if":
        return Trigger.ALWAYS, (), text
    *head, rest = split(text, ":")
    if not head:
        raise InputError(f"{text!r} needs a colon after its `if`, as in `if won: wait self`.")
    parts = groups.split_provisos(": ".join(head))
    triggers = [_TRIGGERS[part.lower()] for part in parts if part.lower() in _TRIGGERS]
    if len(triggers) > 1:
        raise InputError(f"{text!r} has two triggers. Write one sentence for each, joined by `;`.")
    try:
        provisos = groups.read_provisos([part for part in parts if part.lower() not in _TRIGGERS])
    except InputError as error:
        if "is not a proviso" not in str(error) and "foe is" not in str(error):
            raise
        raise InputError(f"{error} The triggers are: {', '.join(_TRIGGERS)}.") from None
    groups.refuse_from_bench(provisos)
    return (triggers[0] if triggers else Trigger.ALWAYS), provisos, rest


def split_steps(text: str) -> list[str]:
    parts = split(text, ",? then ")
    if not all(parts):
        raise InputError("A step is missing after `:` or `then`. Add one, such as `wait foe`.")
    return parts


def read_step(text: str) -> Step:
    """One step that is done; the caller deals with `unmodelled` and the shaping steps."""
    if found := match(f"(cure|wait|ko|remove|bench|slow|guard) ?({WHO})", text):
        return Step(Verb[found[1].upper()], read_target(found[2]))
    if found := match(f"inflict ?({WHO}) ([a-z]+(?: ?/ ?[a-z]+)*)", text):
        conditions = words.read_conditions(found[2])
        return Step(Verb.INFLICT, read_target(found[1]), conditions=conditions)
    if found := match(f"wait ?({WHO}) ([0-9]+)", text):
        turns = words.read_number(found[2], "A Wait", 1, MAX_WAIT)
        return Step(Verb.WAIT, read_target(found[1]), amount=turns)
    if found := match(f"ko ?({WHO}) on (.+)", text):
        return Step(Verb.KO, read_target(found[1]), on=words.read_landing(found[2]))
    if found := match(f"charge ?({WHO}) ?({SIGNED})", text):
        damage = words.read_change(found[2], "A charge", MAX_DAMAGE)
        return Step(Verb.CHARGE, read_target(found[1]), amount=damage)
    if found := match(f"push ?({WHO}) ({SPAN})", text):
        return _read_push(found[1], found[2])
    if found := match(f"(retreat|move|jump)(?: self)? ({SPAN})", text):
        return Step(Verb[found[1].upper()], SELF, *words.read_span(found[2]))
    if found := match(f"throw(?: foe)? ({SPAN})", text):
        return Step(Verb.THROW, FOE, *words.read_span(found[1]))
    if found := match(f"swap ?({WHO})?", text):
        return _read_swap(found[1] or "foe")
    if match("advance|yield", text):
        return Step(Verb[text.upper()])
    if re.search("(?i)(,| and) (" + "|".join(STEP_FORMS) + r")\b", text):
        raise InputError(f"Cannot read {text!r}. Join steps with `then`, and sentences with `;`.")
    raise words.misread(text, "a step", STEP_FORMS | SHAPING_FORMS)


def _read_push(who: str, span: str) -> Step:
    target = read_target(who)
    if target == SELF:
        raise InputError(f"A figure cannot push itself. Write `retreat {span}`.")
    low, high = words.read_span(span)
    return Step(Verb.PUSH, target, 0 if span.isdigit() else low, high)


def _read_swap(who: str) -> Step:
    target = read_target(who, off_field=True)
    if target.who not in (Who.FOE, Who.ONE):
        raise InputError(f"Cannot swap with {who}. Write `swap`, or `swap one [GROUP]`.")
    if target.group.zone != Zone.FIELD and target.group.side != Side.OWN:
        raise InputError(
            "Only an own figure can swap in from off the field. Add `own` to the group."
        )
    return Step(Verb.SWAP, target)


def check_step_count(sentences: list[Sentence], where: str) -> None:
    count = sum(len(sentence.steps) for sentence in sentences)
    if count > MAX_STEPS:
        raise InputError(f"There are {count} steps {where}; the limit is {MAX_STEPS}.")
