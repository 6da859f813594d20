"""Read `effect` and `power` cells. The `str` of each value is the text that reads back to it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from tfg_sim.game.effect import Effect, Landing, Sentence, SpinAgain
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import EVERYONE
from tfg_sim.game.language import groups, steps, words
from tfg_sim.game.language.checks import check_effect, check_length, check_power
from tfg_sim.game.language.modifiers import read_modifier
from tfg_sim.game.language.steps import UNMODELLED
from tfg_sim.game.language.words import FACTOR, match
from tfg_sim.game.power import Modifier, Power, Trait

_TRAITS = {str(trait): trait for trait in Trait}
_IMMUNITIES = words.CONDITIONS | {"wait": "wait", "push": "push"}
_POWER_FORMS = {
    "immune": "`immune poisoned/noxious`",
    "damage": "`damage +20`, `damage x2` or `damage +20 for Ember per Plusle when attacking`",
    "mp": "`mp +1` or `mp +1 from bench`",
    "gold": "`gold` or `gold when afflicted`",
    "neighbours": "`neighbours +30`",
    "neighbouring": "`neighbouring foes -10`",
    "after": "`after battle: wait foe`",
    "when": "`when attacked: may retreat 1`",
    "respin": "`respin foe` or `respin foe on purple`",
    "shift": "`shift 2`",
    "pass-through": "`pass-through` or `pass-through [own]`",
    "passable": "`passable` or `passable [type Water]`",
    "straight": "`straight 2`",
    "recovers": "`recovers asleep`",
    "start": "`start wait 9`",
    **{word: f"`{word}`" for word in (*_TRAITS, "unmodelled")},
}
_ONCE_ONLY = {
    "spin_again": "`repeat` or `boost`",
    "endure_from": "`endure N+`",
    "pass_through": "`pass-through`",
}


@lru_cache(maxsize=4096)
def parse_effect(text: str) -> Effect:
    """The effect that an `effect` cell describes."""
    parts: dict[str, Any] = {}
    sentences = []
    for sentence in _sentences(text):
        trigger, provisos, rest = steps.read_prefix(sentence)
        done = []
        for step in steps.split_steps(rest):
            if match(UNMODELLED, step):
                parts["unmodelled"] = True
            elif shaping := _read_shaping(step):
                if trigger or provisos:
                    raise InputError(
                        f"`{step}` holds whoever wins, so it takes no `if`. "
                        "Give it a sentence of its own."
                    )
                _add_once(parts, shaping)
            else:
                done.append(steps.read_step(step))
        if done:
            sentences.append(Sentence(tuple(done), trigger, provisos))
    effect = Effect(tuple(sentences), **parts)
    check_effect(effect)
    return effect


def _read_shaping(text: str) -> dict[str, Any]:
    if match("repeat", text):
        return {"spin_again": SpinAgain.REPEAT}
    if found := match(r"(repeat once|boost) ?\+ ?([0-9]+)", text):
        kind = SpinAgain.BOOST_ADD if match("boost", found[1]) else SpinAgain.REPEAT_ONCE
        return {"spin_again": kind, "amount": int(found[2])}
    if found := match(f"boost ?{FACTOR}", text):
        return {"spin_again": SpinAgain.BOOST_TIMES, "amount": int(found[1])}
    if found := match(r"endure ([0-9]+)( ?\+)?", text):
        return {"endure_from" if found[2] else "endure": int(found[1])}
    return {}


@lru_cache(maxsize=4096)
def parse_power(text: str) -> Power:
    """The power that a `power` cell describes."""
    reader = _PowerReader()
    for sentence in _sentences(text):
        reader.read(sentence)
    power = reader.power()
    check_power(power)
    return power


class _PowerReader:
    """Gathers the sentences of one cell."""

    def __init__(self) -> None:
        self.single: dict[str, Any] = {}
        self.immune: set[Any] = set()
        self.recovers: set[Any] = set()
        self.traits: set[Trait] = set()
        self.modifiers: list[Modifier] = []
        self.after_battle: list[Sentence] = []
        self.unmodelled = False

    def read(self, text: str) -> None:
        if match(UNMODELLED, text):
            self.unmodelled = True
        elif (word := text.lower().replace(" ", "-").replace("centre", "center")) in _TRAITS:
            self.traits.add(_TRAITS[word])
        elif found := match("immune (?:to )?(.+)", text):
            kind = "a condition, `wait` or `push`"
            self.immune |= {
                words.read_word(w, _IMMUNITIES, kind) for w in re.split("[/,]", found[1])
            }
        elif found := match("recovers (.+)", text):
            self.recovers |= set(words.read_conditions(found[1]))
        elif found := match("after battle ?: ?(.*)", text):
            sentence = self._read_sentence(found[1])
            self.after_battle += [sentence] if sentence.steps else []
        elif found := match("when attacked ?: ?may (.*)", text):
            sentence = self._read_sentence(found[1])
            if sentence.provisos or sentence.trigger:
                raise InputError("`when attacked` takes no `if`. Its owner chooses each time.")
            _add_once(self.single, {"when_attacked": sentence.steps})
        elif modifier := read_modifier(text):
            self.modifiers.append(modifier)
        else:
            _add_once(self.single, _read_single_power(text))

    def _read_sentence(self, text: str) -> Sentence:
        trigger, provisos, rest = steps.read_prefix(text)
        done = []
        for step in steps.split_steps(rest):
            if match(UNMODELLED, step):
                self.unmodelled = True
            elif _read_shaping(step):
                raise InputError(
                    f"`{step}` shapes one attack. Put it in that attack's `effect` cell."
                )
            else:
                done.append(steps.read_step(step))
        return Sentence(tuple(done), trigger, provisos)

    def power(self) -> Power:
        return Power(
            immune=words.in_order(self.immune - {"wait", "push"}),
            immune_wait="wait" in self.immune,
            immune_push="push" in self.immune,
            modifiers=tuple(self.modifiers),
            after_battle=tuple(self.after_battle),
            recovers=words.in_order(self.recovers),
            traits=words.in_order(self.traits),
            unmodelled=self.unmodelled,
            **self.single,
        )


def _read_single_power(text: str) -> dict[str, Any]:
    """A power that a figure can have only once."""
    if found := match(f"(pass[- ]through|passable) ?({groups.GROUP})?", text):
        group = groups.read_group(found[2]) if found[2] else EVERYONE
        return {re.sub("[- ]", "_", found[1].lower()): group}
    if found := match("respin foe(?: on (.+))?", text):
        return {"respin": words.read_landing(found[1]) if found[1] else Landing()}
    if found := match("(shift|straight|start wait) ([0-9]+)", text):
        word = found[1].lower()
        return {word.replace(" ", "_"): words.read_count(found[2], f"`{word}`")}
    if text.startswith("["):
        raise InputError(f"Cannot read {text!r}. Write it like `[enemy, within 2] damage -20`.")
    if words.first_word(text) in (*steps.STEP_FORMS, *steps.SHAPING_FORMS, "if"):
        raise InputError(
            f"{text!r} is not a power. Put it in an attack's `effect` cell, "
            "or start it with `after battle:`."
        )
    raise words.misread(text, "a power", _POWER_FORMS)


def _sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    check_length(text)
    if not re.fullmatch(r"[^\[\]]*(\[[^\[\]]*\][^\[\]]*)*", text):
        raise InputError(
            f"The brackets in {text!r} do not pair up. A group is like `[own, other]`."
        )
    # A closing full stop is habit, unless it ends a name such as Mime Jr.
    parts = (part.strip() for part in text.split(";"))
    return [p if match(".* (for|per|beside) .*", p) else p.rstrip(". ") for p in parts if p]


def _add_once(parts: dict[str, Any], new: dict[str, Any]) -> None:
    if (key := next(iter(new))) in parts:
        word = _ONCE_ONLY.get(key, f"`{key.replace('_', ' ')}`")
        raise InputError(f"A cell can hold only one {word}. Remove the other.")
    parts |= new
