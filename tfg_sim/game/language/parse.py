"""Read `effect` and `power` cells. The `str` of each value is the text that reads back to it.

Whatever the engine could not play, or would ignore, is refused here.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from tfg_sim.game import limits
from tfg_sim.game.effect import Effect, Landing, Sentence, SpinAgain
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import EVERYONE
from tfg_sim.game.language import groups, steps, words
from tfg_sim.game.language.modifiers import read_modifier
from tfg_sim.game.language.steps import UNMODELLED
from tfg_sim.game.language.words import FACTOR, match
from tfg_sim.game.names import name_key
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
_NUMBER_POWERS = {
    "shift": limits.MAX_SEGMENTS - 1,
    "straight": limits.MAX_DISTANCE,
    "start wait": limits.MAX_WAIT,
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
    steps.check_step_count(sentences, "in the effect")
    effect = Effect(tuple(sentences), **parts)
    boosts = effect.spin_again in (SpinAgain.BOOST_ADD, SpinAgain.BOOST_TIMES)
    if boosts and (sentences or parts.keys() & {"endure", "endure_from"}):
        raise InputError(
            "A `boost` stands alone in its cell: another attack becomes the result, "
            "so the rest would never happen."
        )
    _check_length(str(effect))
    return effect


def _read_shaping(text: str) -> dict[str, Any]:
    if match("repeat", text):
        return {"spin_again": SpinAgain.REPEAT}
    if found := match(r"(repeat once|boost) ?\+ ?([0-9]+)", text):
        kind = SpinAgain.BOOST_ADD if match("boost", found[1]) else SpinAgain.REPEAT_ONCE
        amount = words.read_number(found[2], "The added damage", 0, limits.MAX_DAMAGE)
        return {"spin_again": kind, "amount": amount}
    if found := match(f"boost ?{FACTOR}", text):
        factor = words.read_number(found[1], "A factor", 2, limits.MAX_FACTOR)
        return {"spin_again": SpinAgain.BOOST_TIMES, "amount": factor}
    if found := match(r"endure ([0-9]+)( ?\+)?", text):
        damage = words.read_number(found[1], "The damage endured", 0, limits.MAX_DAMAGE)
        return {"endure_from" if found[2] else "endure": damage}
    return {}


@lru_cache(maxsize=4096)
def parse_power(text: str) -> Power:
    """The power that a `power` cell describes."""
    reader = _PowerReader()
    for sentence in _sentences(text):
        reader.read(sentence)
    power = reader.power()
    _check_length(str(power))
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
            if sentence.provisos:
                raise InputError("`when attacked` takes no `if`. Its owner chooses each time.")
            _add_once(self.single, {"when_attacked": sentence.steps})
        elif modifier := read_modifier(text):
            self.modifiers.append(modifier)
        else:
            _add_once(self.single, _read_single_power(text))

    def _read_sentence(self, text: str) -> Sentence:
        trigger, provisos, rest = steps.read_prefix(text)
        if trigger:
            raise InputError(
                f"A power cannot depend on the spin, as {text!r} does. "
                "Put that sentence in the attacks' `effect` cells."
            )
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
        sentence = Sentence(tuple(done), provisos=provisos)
        steps.check_step_count([sentence], "in one sentence")
        return sentence

    def power(self) -> Power:
        steps.check_step_count(self.after_battle, "after a battle")
        if (count := len(self.modifiers) + len(self.after_battle)) > limits.MAX_SENTENCES:
            raise InputError(
                f"The power has {count} changes and `after battle` sentences; "
                f"the limit is {limits.MAX_SENTENCES}."
            )
        attacks = {name_key(m.attack): m.attack for m in self.modifiers if m.attack}
        if len(attacks) > 1:
            raise InputError(
                f"A power may name one attack with `for`, not {' and '.join(attacks.values())}."
            )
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
        if group.range:
            raise InputError(f"The group of `{found[1]}` takes no range. Leave it out of {group}.")
        return {re.sub("[- ]", "_", found[1].lower()): group}
    if found := match("respin foe(?: on (.+))?", text):
        return {"respin": words.read_landing(found[1]) if found[1] else Landing()}
    if found := match(f"({'|'.join(_NUMBER_POWERS)}) ([0-9]+)", text):
        word = found[1].lower()
        number = words.read_number(found[2], f"`{word}`", 1, _NUMBER_POWERS[word])
        return {word.replace(" ", "_"): number}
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
    _check_length(text)
    if not re.fullmatch(r"[^\[\]]*(\[[^\[\]]*\][^\[\]]*)*", text):
        raise InputError(
            f"The brackets in {text!r} do not pair up. A group is like `[own, other]`."
        )
    # A closing full stop is habit, unless it ends a name such as Mime Jr.
    parts = (part.strip() for part in text.split(";"))
    return [p if match(".* (for|per|beside) .*", p) else p.rstrip(". ") for p in parts if p]


def _check_length(text: str) -> None:
    if len(text) > limits.MAX_TEXT_LENGTH:
        raise InputError(
            f"The cell has {len(text):,} characters, written in full; "
            f"the limit is {limits.MAX_TEXT_LENGTH}."
        )


def _add_once(parts: dict[str, Any], new: dict[str, Any]) -> None:
    if (key := next(iter(new))) in parts:
        word = _ONCE_ONLY.get(key, f"`{key.replace('_', ' ')}`")
        raise InputError(f"A cell can hold only one {word}. Remove the other.")
    parts |= new
