"""Steps, and the sentences that they make."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from tfg_sim.game.effect import SLOT_FIELDS, Step, Trigger
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import Proviso
from tfg_sim.game.language import groups, words
from tfg_sim.game.language.words import SIGNED, SPAN, match, split
from tfg_sim.game.verbs import VERBS

STEP_FORMS = {
    str(verb): " or ".join(f"`{example}`" for example in usage.examples)
    for verb, usage in VERBS.items()
} | {"unmodelled": "`unmodelled`"}
SHAPING_FORMS = {
    "repeat": "`repeat` or `repeat once +20`",
    "boost": "`boost +20` or `boost x2`",
    "endure": "`endure 60` or `endure 100+`",
}
UNMODELLED = "unmodell?ed"
_TRIGGERS = {str(trigger).replace("-", " "): trigger for trigger in Trigger if trigger}


def _read_reach(text: str) -> tuple[int, int]:
    low, high = words.read_span(text)
    return 0 if text.isdigit() else low, high


# For each slot of a form: what it matches, with the space before it, and how that is read.
_SLOTS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "WHO": (f" ?(?:{groups.WHO})", groups.read_target),
    "CONDITIONS": (" [a-z]+(?: ?/ ?[a-z]+)*", words.read_conditions),
    "TURNS": (" [0-9]+", lambda text: words.read_count(text, "A Wait")),
    "DAMAGE": (f" ?{SIGNED}", words.read_number),
    "LANDING": (" .+", words.read_landing),
    "SPAN": (f" {SPAN}", words.read_span),
    "REACH": (f" {SPAN}", _read_reach),
}


def _pattern(form: str) -> str:
    form = form.replace("{", "(?:").replace("}", ")?")
    return re.sub(" ([A-Z]+)", lambda slot: f"(?P<{slot[1]}>{_SLOTS[slot[1]][0]})", form)


_PATTERNS = {verb: _pattern(usage.form) for verb, usage in VERBS.items()}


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
        raise InputError(
            f"{text!r} has two triggers.", "Write one sentence for each, joined by `;`."
        )
    others = [part for part in parts if part.lower() not in _TRIGGERS]
    provisos = groups.read_provisos(others, f"The triggers are: {', '.join(_TRIGGERS)}.")
    return (triggers[0] if triggers else Trigger.ALWAYS), provisos, rest


def split_steps(text: str) -> list[str]:
    parts = split(text, ",? then ")
    if not all(parts):
        raise InputError("A step is missing after `:` or `then`.", "Add one, such as `wait foe`.")
    return parts


def read_step(text: str) -> Step:
    """One step that is done; the caller deals with `unmodelled` and the shaping steps."""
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
