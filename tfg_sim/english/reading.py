"""An English text in the effect language; or an error that says why it has no one reading."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from itertools import takewhile

from tfg_sim.english import hints
from tfg_sim.english.grammar import Parse, TooInvolved
from tfg_sim.english.lexicon import Known, Lexicon
from tfg_sim.english.meaning import Misfit, Sentence
from tfg_sim.english.names import Names
from tfg_sim.english.order import SETTLED_FIRST, hinges_on_order
from tfg_sim.english.phrases import GRAMMAR
from tfg_sim.english.titles import Headed, headed
from tfg_sim.english.translation.cell import translated
from tfg_sim.english.translation.choices import Choices, every_way
from tfg_sim.english.translation.referents import resolved
from tfg_sim.english.translation.scope import scoped
from tfg_sim.english.words import Word, is_known
from tfg_sim.english.writing import in_english
from tfg_sim.game.effect import Effect
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Segment
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Power
from tfg_sim.game.terms import Colour
from tfg_sim.game.text import quoted
from tfg_sim.game.wording import listed

Text = tuple[Sentence, ...]

_MOST_PARSES = 40
_ANY_WORDS = ("any_type", "any_attack", "marker_name")
_ANY_ATTACK = Segment("this attack", Colour.WHITE, Fraction(1), 50)


@dataclass
class _Outcome:
    readings: dict[Effect | Power, str] = field(default_factory=dict)
    misfits: list[Misfit] = field(default_factory=list)
    doubted: bool = False  # a reading that cannot be played is as likely as those that can


@lru_cache(maxsize=4)
def _lexicon(names: Names) -> Lexicon:
    return Lexicon(names.species, names.attacks)


def in_language(text: str, segment: Segment | None, names: Names) -> str:
    """The one reading of the text, as the effect of this segment or, without one, as a power."""
    attack = segment.attack if segment and name_key(segment.attack) in name_key(text) else ""
    rest = re.sub(rf"(?i) {SETTLED_FIRST}\.?", "", text)
    try:
        reading = _only_reading(rest, segment, names, attack)
    except (TooInvolved, RecursionError):
        raise InputError(
            f"{quoted(text)} is too involved to read.", "Write it as shorter sentences."
        ) from None
    settled = rest != text or "already" in text.lower()
    if not settled and hinges_on_order((parse_effect if segment else parse_power)(reading)):
        raise InputError(
            f"{quoted(text)} cannot be played in that order. An effect finds its figures, and "
            "judges each `if`, before its first step.",
            f'Put what changes them last or, if that is as you mean it, add "'
            f'{SETTLED_FIRST.capitalize()}."',
        )
    return reading


def title_of(text: str, names: Names) -> str:
    """The words that `in_language` took for the name of this power, if any."""
    parts = headed(text)
    if parts and (parts.quoted or not _outcome(_parses(text, "", names), None).readings):
        return parts.heading
    return ""


def _only_reading(text: str, segment: Segment | None, names: Names, attack: str) -> str:
    parts = headed(text)
    parses = () if parts and parts.quoted and not segment else _parses(text, attack, names)
    outcome = _outcome(parses, segment)
    if parts and not outcome.readings and _is_name(parts, segment, names):
        whole, text = text, parts.body
        parses = _parses(text, attack, names) or parses
        outcome = _outcome(parses, segment)
        if outcome.readings and segment is None and parts.may_limit:
            raise InputError(
                f"{quoted(whole)} has two readings: {quoted(parts.heading)} may be the power's "
                "name, or a condition that is not understood.",
                "Put a name in quotation marks, or leave it out.",
            )
    if len(outcome.readings) == 1 and not outcome.doubted:
        return next(iter(outcome.readings.values()))
    if len(outcome.readings) > 1:
        offers = [f'"{in_english(value)}" (`{value}`)' for value in list(outcome.readings)[:4]]
        raise InputError(
            f"{quoted(text)} has {'two' if len(offers) == 2 else 'several'} readings: "
            f"{' or '.join(offers)}.",
            "Write the one that you mean.",
        )
    if outcome.readings:
        value = next(iter(outcome.readings))
        raise InputError(
            f'{quoted(text)} has two readings: "{in_english(value)}" (`{value}`), or one about '
            "the other figure, which cannot be played.",
            "Name the figure that you mean.",
        )
    if hints.is_language(text) and not (parses and "[" not in text):
        parse_effect(text) if segment else parse_power(text)
    raise _unplayable(text, parses, segment, outcome) if parses else _unread(text, attack, names)


@lru_cache(maxsize=4096)
def _parses(text: str, attack: str, names: Names) -> tuple[Text, ...]:
    words, known = _lexicon(names).find(text, attack)
    # An "if" with no comma after it is tried only when the text cannot do without.
    for lax in (False, True):
        if parses := _parse(words, known, lax).meanings("text"):
            if len(parses) > _MOST_PARSES:
                raise TooInvolved
            return tuple(parses)
    return ()


def _parse(words: list[Word], known: Known, lax: bool = True) -> Parse:
    pauses = {at for at, word in enumerate(words) if word.after_pause}
    return Parse(GRAMMAR, [word.plain for word in words], pauses, known, lax=lax)


def _is_name(parts: Headed, segment: Segment | None, names: Names) -> bool:
    """An effect may start with its attack's name, and a power with words that mean nothing else."""
    if segment:
        return name_key(parts.heading) in (name_key(segment.attack), "effect")
    words, known = _lexicon(names).find(parts.heading, "")
    for found_here in known:
        found_here.pop("any_attack", None)
    return parts.quoted or not _parse(words[:-1], known[:-1]).meanings("heading")


def _outcome(parses: tuple[Text, ...], segment: Segment | None) -> _Outcome:
    outcome = _Outcome()
    for parse in parses:
        by_scope = defaultdict(set)
        for scopes, way in every_way(partial(_reading, parse, segment)):
            if isinstance(way, Misfit):
                outcome.misfits.append(way)
                by_scope[scopes].add("absurd" if way.absurd else "unplayable")
            else:
                outcome.readings.setdefault(*way)
                by_scope[scopes].add("read")
        outcome.doubted |= any({"read", "unplayable"} <= ways for ways in by_scope.values())
    return outcome


def _reading(parse: Text, segment: Segment | None, choices: Choices) -> tuple[Effect | Power, str]:
    in_power = segment is None
    said = resolved(scoped(parse, choices, in_power=in_power), choices, in_power=in_power)
    text = translated(said, segment, choices)
    try:
        return parse_power(text) if in_power else parse_effect(text), text
    except InputError as error:
        raise Misfit(f"It reads as `{text}`. {error}") from None


def _unplayable(
    text: str, parses: tuple[Text, ...], segment: Segment | None, outcome: _Outcome
) -> InputError:
    misfit = min(outcome.misfits, key=lambda misfit: misfit.absurd)
    elsewhere = _outcome(parses, None if segment else _ANY_ATTACK).readings
    if not any(elsewhere):
        return InputError(f"{quoted(text)} cannot be played. {misfit.cause}", misfit.fix)
    what, cell = (
        ("a power", "the `power` cell")
        if segment
        else ("an attack's effect", "that attack's `effect` cell")
    )
    otherwise = f" Or else: {misfit.fix[0].lower()}{misfit.fix[1:]}" if misfit.fix else ""
    return InputError(
        f"{quoted(text)} reads as {what} (`{next(iter(elsewhere))}`).",
        f"Put it in {cell}.{otherwise}",
    )


def _unread(text: str, attack: str, names: Names) -> InputError:
    """Name the words that the grammar lacks or, if it has them all, where it lost its way."""
    words, known = _lexicon(names).find(text, attack)
    parse = _parse(words, known)
    parse.meanings("text")
    named = {
        at
        for start, found in enumerate(known)
        for phrase, matches in found.items()
        for _, end in matches
        if phrase not in _ANY_WORDS or words[end].plain in ("type", "marker")
        for at in range(start, end)
    }
    strange = [
        text[word.start : word.end]
        for at, word in enumerate(words)
        if at not in named and not is_known(word.plain)
    ]
    if not strange and words:
        start = min(parse.reached, len(words) - 1)
        if words[start].plain == ".":  # every word has a place, but the sentence makes no sense
            start = max((at + 1 for at in range(start) if words[at].plain == "."), default=0)
        rest = list(takewhile(lambda word: word.plain != ".", words[start:])) or words
        strange = [text[min(word.start for word in rest) : max(word.end for word in rest)]]
    shown = listed(map(quoted, dict.fromkeys(strange or [text])))
    return InputError(
        f"Cannot read {quoted(text)}: {shown} {'is' if len(set(strange)) < 2 else 'are'} not "
        f"understood.",
        hints.advice([word.plain for word in words]),
    )
