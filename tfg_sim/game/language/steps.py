"""Steps, and the sentences that they make."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tfg_sim.game.effect import SLOT_FIELDS, Place, Sentence, Step, Trigger
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import SAME
from tfg_sim.game.language import groups, words
from tfg_sim.game.language.modifiers import read_grants
from tfg_sim.game.language.words import SIGNED, SPAN, match, split
from tfg_sim.game.modifier import Modifier, Stat
from tfg_sim.game.verbs import VERBS, Verb

STEP_FORMS = {
    str(verb): " or ".join(f"`{example}`" for example in usage.examples)
    for verb, usage in VERBS.items()
} | {"unmodelled": "`unmodelled`"}
SHAPING_FORMS = {
    "repeat": "`repeat` or `repeat once +20`",
    "boost": "`boost +20` or `boost x2`",
    "endure": "`endure 60` or `endure 100+`",
    "damage": "`damage +20 per [own, in center]` or `damage x2 when foe is [type Fire]`",
    "copy": "`copy damage +10` or `copy damage x2`",
    "borrow": "`borrow [own, on bench]`",
    **dict.fromkeys(("respin", "must"), "`respin self` or `must respin foe on purple`"),
    **{w: f"`{w} effects` or `{w} inflict/wait on white`" for w in ("cancel", "reflect", "share")},
}
UNMODELLED = "unmodell?ed"
_TRIGGERS = {t.words: t for t in Trigger if t not in (Trigger.ALWAYS, Trigger.FOE_DAMAGE)}
_FOE_DAMAGE = r"foe damage ([0-9]+)\+?"
_TURNS = " [0-9]+ turns?"


def _read_reach(text: str) -> tuple[int, int]:
    low, high = words.read_span(text)
    return 0 if text.isdigit() else low, high


# For each slot of a form: what it matches, with the space before it, and how that is read.
_SLOTS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "WHO": (f" ?(?:{groups.WHO})", groups.read_target),
    "CONDITIONS": (" [a-z]+(?: ?/ ?[a-z]+)*", words.read_conditions),
    "TURNS": (" [0-9]+", lambda text: words.read_count(text, "A Wait")),
    "DAMAGE": (f" ?{SIGNED}", words.read_number),
    "LANDING": (" .+?", words.read_landing),
    "SPAN": (f" {SPAN}", words.read_span),
    "REACH": (f" {SPAN}", _read_reach),
    "DELAY": (_TURNS, lambda text: int(text.split()[0])),
    "LASTING": (_TURNS, lambda text: words.read_count(text.split()[0], "The number of turns")),
    "NAME": (r" (?!for [0-9])[^()]+?", str),
    "GRANTS": (r" ?\([^()]*\)", read_grants),
    "PLACE": (
        f" (?:{'|'.join(place.words for place in Place)})",
        lambda text: Place[text.upper().replace(" ", "_")],
    ),
}


def _pattern(form: str) -> str:
    form = form.replace("{", "(?:").replace("}", ")?").replace("-", "[- ]")
    return re.sub(" ([A-Z]+)", lambda slot: f"(?P<{slot[1]}>{_SLOTS[slot[1]][0]})", form)


_PATTERNS = {verb: _pattern(usage.form) for verb, usage in VERBS.items()}


def read_prefix(text: str) -> tuple[Sentence, str]:
    """A sentence with its trigger and provisos but no steps, and the text of its steps."""
    text = re.sub("(?ai)^(?=(once a game|chance [0-9]+ ?%) ?:)", "if ", text)
    if words.first_word(text) != "if":
        return Sentence(()), text
    *head, rest = split(text, ":")
    if not head:
        raise InputError(f"{text!r} needs a colon after its `if`, as in `if won: wait self`.")
    triggers, others = [], []
    for part in groups.split_provisos(": ".join(head)):
        if found := match(_FOE_DAMAGE, part):
            triggers.append((Trigger.FOE_DAMAGE, int(found[1])))
        elif part.lower() in _TRIGGERS:
            triggers.append((_TRIGGERS[part.lower()], 0))
        else:
            others.append(part)
    if len(triggers) > 1:
        raise InputError(
            f"{text!r} has two triggers.", "Write one sentence for each, joined by `;`."
        )
    known = f"The triggers are: {', '.join(_TRIGGERS)}, foe damage N."
    trigger, damage = triggers[0] if triggers else (Trigger.ALWAYS, 0)
    return Sentence((), trigger, groups.read_provisos(others, known), damage), rest


def split_steps(text: str) -> list[str]:
    parts = split(text, ",? then ")
    if not all(parts):
        raise InputError("A step is missing after `:` or `then`.", "Add one, such as `wait foe`.")
    return parts


def read_steps(text: str) -> tuple[Step, ...]:
    """One step, or those that a short form stands for."""
    found = match(f"((?:slow|inflict).+) for({_TURNS})", text)
    if not found:
        return (_read_step(text),)
    step, turns = _read_step(found[1]), _SLOTS["LASTING"][1](found[2])
    if step.delay is not None:
        raise InputError(f"{text!r} cannot both wait for its turn and last some turns.")
    if step.verb == Verb.SLOW:
        return (Step(Verb.MARK, step.target, grants=(Modifier(Stat.MP, -1),), lasts=turns),)
    return step, replace(step, verb=Verb.CURE, target=SAME, delay=turns)


def _read_step(text: str) -> Step:
    for verb, pattern in _PATTERNS.items():
        if found := match(pattern, text):
            fields: dict[str, Any] = {"target": VERBS[verb].target}
            for slot, part in found.groupdict().items():
                if part is not None:
                    value, names = _SLOTS[slot][1](part.strip()), SLOT_FIELDS[slot]
                    fields |= zip(names, value if len(names) > 1 else [value], strict=True)
            return Step(verb, **fields)
    if re.search("(?i)(,| and) (" + "|".join(STEP_FORMS) + r")\b", text):
        raise InputError(
            f"Cannot read {text!r}.", "Join steps with `then`, and sentences with `;`."
        )
    raise words.misread(text, "a step", STEP_FORMS | SHAPING_FORMS)
