"""Printed texts into the effect language. What is not wholly understood is `unmodelled`."""

from __future__ import annotations

import re
from dataclasses import replace

from tfg_sim.english import powers  # noqa: F401  (adds its phrases to the grammar)
from tfg_sim.english.attacks import AttackText
from tfg_sim.english.words import Lexicon
from tfg_sim.game.effect import NO_EFFECT, Effect, SpinAgain, Trigger
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Segment
from tfg_sim.game.groups import Group, Side
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.power import NO_POWER, Modifier, Power, Stat
from tfg_sim.game.terms import Colour

UNMODELLED = Effect(unmodelled=True)

_NO_TEXT = re.compile(r"none\.?|n/a|null|[-–—]*", re.IGNORECASE)
_TITLE = re.compile(
    r"(\([^()]{0,20}\) ?)?(?!(If|When|While|Once|Unless|On|At|After|Before)\b)"
    r"([A-Z][\w'’-]*( of| the)? ?){1,4}?( [-–—]|:) "
)


def is_blank(text: str) -> bool:
    return bool(_NO_TEXT.fullmatch(text))


def read_power(text: str, lexicon: Lexicon) -> Power:
    """The power of a text, which may start with the power's name."""
    if is_blank(text):
        return NO_POWER
    title = _TITLE.match(text[:60])
    power = lexicon.read("power_text", text[title.end() :] if title else text)
    power = None if power is None else checked(power)
    return Power(unmodelled=True) if power is None else power


def checked(power: Power) -> Power | None:
    """The power, if a `power` cell can hold it."""
    try:
        return parse_power(str(power))
    except InputError:
        return None


def read_attack(
    text: str, segment: Segment, mark: str, lexicon: Lexicon
) -> tuple[Effect, Modifier | None]:
    """A segment's effect, and any change of its damage, which the language has as a power.

    `mark` is the x or + printed after the damage.
    """
    said = AttackText() if is_blank(text) else lexicon.read("attack_text", text, segment.attack)
    if said is None or not _fits(said, segment):
        return UNMODELLED, None
    effect, change = said.effect, said.change
    if said.again:
        amount = _added(said.again, segment)
        effect = replace(effect, spin_again=SpinAgain.REPEAT_ONCE, amount=amount)
    if change:
        change = replace(change, stat=Stat.DAMAGE, amount=_added(change, segment))
    if said.times:
        change = Modifier(Stat.DAMAGE, segment.damage, per=replace(said.times, other=True))
    if mark and not change and not effect.spin_again:
        if mark == "+" or effect != NO_EFFECT:
            return UNMODELLED, None  # the text does not say what the mark stands for
        effect = Effect(spin_again=SpinAgain.REPEAT)
    try:
        return parse_effect(str(effect)), change and replace(change, attack=segment.attack)
    except InputError:
        return UNMODELLED, None


def _added(change: Modifier, segment: Segment) -> int:
    return change.amount if change.stat == Stat.DAMAGE else segment.damage * (change.amount - 1)


def _fits(said: AttackText, segment: Segment) -> bool:
    """Whether the language would play the text as printed on this segment."""
    effect = said.effect
    if segment.colour == Colour.MISS:
        return said == AttackText()
    by_damage = any(s.trigger in (Trigger.WON, Trigger.FALLEN) for s in effect.sentences)
    if by_damage and segment.colour in (Colour.PURPLE, Colour.BLUE):
        return False
    changes = said.again or said.change or said.times
    if (changes or effect.spin_again == SpinAgain.REPEAT) and not segment.does_damage:
        return False
    if said.change and said.change.stat != Stat.DAMAGE and (said.again or effect.spin_again):
        return False
    # A multiple is the printed damage and as much for each other figure only if self is counted.
    return said.times in (None, Group(knows=(segment.attack,)), _own(segment.attack))


def _own(attack: str) -> Group:
    return Group(Side.OWN, knows=(attack,))
