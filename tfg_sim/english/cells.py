"""Read an `effect` or `power` cell that holds the effect language, English, or both.

The grammar is loaded only when a text needs it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from tfg_sim.english.names import NO_NAMES, Names
from tfg_sim.english.writing import in_english
from tfg_sim.game.effect import Effect
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Segment
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Power

Value = TypeVar("Value", Effect, Power)

MAX_ENGLISH_LENGTH = 3_000  # English is wordier than the language
MAX_TEXTS = 20_000  # different ones in a file; each takes a few milliseconds to read

# Between sentences, but not within brackets or quotes.
_BREAK = re.compile(r"(;|(?<=\.) )(?![^\[]*\]|[^“]*”)")


@dataclass(frozen=True)
class TextReading:
    """A text and what it became: in the language, and as a card would say it.

    `attack` is empty for a power. `reason` says why an imported text is `unmodelled`, if it is.
    `title` is the start of the text, if that was taken for the power's name and so is not played.
    """

    figure: str
    attack: str
    text: str
    reading: str
    reading_text: str = ""
    reason: str = ""
    title: str = ""

    @classmethod
    def of(
        cls,
        figure: str,
        attack: str,
        text: str,
        value: Effect | Power,
        names: Names,
        reason: str = "",
    ) -> TextReading:
        title = "" if attack or reason else _title(" ".join(text.split()), names)
        return cls(figure, attack, text, str(value), in_english(value), reason, title)


def check_text_count(effects: Collection[str], powers: Collection[str]) -> None:
    """Refuse a file with more English than can be read in a few minutes."""
    if len(effects) + len(powers) <= MAX_TEXTS:
        return
    english = sum(_parsed(text, parse_effect) is None for text in effects)
    english += sum(_parsed(text, parse_power) is None for text in powers)
    if english > MAX_TEXTS:
        raise InputError(f"it has {english:,} different texts; the limit is {MAX_TEXTS:,}.")


def read_effect(text: str, segment: Segment, names: Names = NO_NAMES) -> Effect:
    """The effect of this segment, whose name, colour and damage some texts depend on."""
    return _read(" ".join(text.split()), parse_effect, segment, names)


def read_power(text: str, names: Names = NO_NAMES) -> Power:
    return _read(" ".join(text.split()), parse_power, None, names)


def _parsed(text: str, parse: Callable[[str], Value]) -> Value | None:
    try:
        return parse(text)
    except InputError:
        return None


def _read(text: str, parse: Callable[[str], Value], segment: Segment | None, names: Names) -> Value:
    value = _parsed(text, parse)
    if value is not None:
        if _names_a_phrase(text, value, names):
            with suppress(InputError):
                return parse("; ".join(_in_language(text, parse, segment, names)))
        return value
    if len(text) > MAX_ENGLISH_LENGTH:
        raise InputError(
            f"The cell has {len(text):,} characters; the limit is {MAX_ENGLISH_LENGTH:,}."
        )
    return parse("; ".join(_in_language(text, parse, segment, names)))


def _in_language(
    text: str, parse: Callable[[str], Value], segment: Segment | None, names: Names
) -> Iterator[str]:
    from tfg_sim.english.reading import in_language

    for is_english, part in _parts(text, parse, names):
        yield in_language(part, segment, names) if is_english else part


def _title(text: str, names: Names) -> str:
    if _parsed(text, parse_power) is not None:
        return ""
    from tfg_sim.english.reading import title_of

    english = (part for is_english, part in _parts(text, parse_power, names) if is_english)
    return ", ".join(filter(None, (title_of(part, names) for part in english)))


def _parts(text: str, parse: Callable[[str], Value], names: Names) -> Iterator[tuple[bool, str]]:
    """The text's sentences, and whether each is English. English ones in a row stay together."""

    def is_english(part: tuple[str, str]) -> bool:
        value = _parsed(part[0].strip(), parse)
        return value is None or _names_a_phrase(part[0], value, names)

    pieces: list[str] = _BREAK.split(text)
    parts = zip(pieces[::2], [*pieces[1::2], ""], strict=True)
    for english, run in groupby(parts, is_english):
        if english:
            yield True, "".join(map("".join, run)).strip("; ")
        else:
            yield from ((False, sentence) for sentence, _ in run)


def _names_a_phrase(text: str, value: Effect | Power, names: Names) -> bool:
    """Whether the language took plain words for a name, as in `damage +10 per adjacent ally`."""
    groups = [m.per for m in value.modifiers if m.per]
    groups += [proviso.group for modifier in value.modifiers for proviso in modifier.provisos]
    named = [*(m.attack for m in value.modifiers), *(n for group in groups for n in group.species)]
    named += [s.name for sentence in value.sentences for s in sentence.steps if " " in s.name]
    phrases = [name for name in named if any(word.islower() for word in name.split())]
    known = map(name_key, (*names.species, *names.attacks)) if phrases else ()
    return "[" not in text and bool(set(map(name_key, phrases)).difference(known))
