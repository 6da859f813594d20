"""Single words and numbers of the effect language."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from tfg_sim.game.effect import Landing
from tfg_sim.game.errors import InputError
from tfg_sim.game.names import name_key, suggestion
from tfg_sim.game.terms import Colour, Condition

T = TypeVar("T")

SIGNED = r"[-+−–] ?[0-9]+"
FACTOR = r"[x×*] ?([0-9]+)"
SPAN = r"[0-9]+(?: ?[-–] ?[0-9]+)?"

COLOURS = {str(colour): colour for colour in Colour} | {
    "red": Colour.MISS,
    "yellow": Colour.GOLD,
    # The Finnish rulebook's words.
    "ohi": Colour.MISS,
    "punainen": Colour.MISS,
    "valkoinen": Colour.WHITE,
    "kulta": Colour.GOLD,
    "kultainen": Colour.GOLD,
    "liila": Colour.PURPLE,
    "violetti": Colour.PURPLE,
    "sininen": Colour.BLUE,
}
CONDITIONS = {str(condition): condition for condition in Condition if condition} | {
    "poison": Condition.POISONED,
    "paralysed": Condition.PARALYZED,
    "paralysis": Condition.PARALYZED,
    "burn": Condition.BURNED,
    "burnt": Condition.BURNED,
    "confusion": Condition.CONFUSED,
    "sleep": Condition.ASLEEP,
    "freeze": Condition.FROZEN,
}


def match(pattern: str, text: str) -> re.Match[str] | None:
    """Match all of the text, whatever its case."""
    return re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII)


def split(text: str, separator: str) -> list[str]:
    """The trimmed parts between separators that stand outside brackets."""
    pattern = rf"(?:{separator})(?![^\[]*\])"
    return [part.strip() for part in re.split(pattern, text, flags=re.IGNORECASE | re.ASCII)]


def first_word(text: str) -> str:
    return re.split(r"[ \[:+0-9]", text)[0].lower()


def misread(text: str, kind: str, forms: Mapping[str, str], more: str = "") -> InputError:
    """The error for a phrase that fits no form. `forms` gives an example by first word."""
    word = first_word(text)
    if word in forms:
        return InputError(f"Cannot read {text!r}.", f"Write it like {forms[word]}. {more}")
    fix = suggestion(word, forms) or f"Start with one of: {', '.join(forms)}."
    return InputError(f"{text!r} is not {kind}.", f"{fix} {more}")


def read_word(text: str, words: Mapping[str, T], kind: str) -> T:
    if (key := name_key(text)) in words:
        return words[key]
    choices = ", ".join(dict.fromkeys(map(str, words.values())))
    raise InputError(
        f"{text.strip()!r} is not {kind}.", suggestion(text, words) or f"Use one of: {choices}."
    )


def read_colour(text: str) -> Colour:
    return read_word(text, COLOURS, "a colour")


def read_conditions(text: str) -> tuple[Condition, ...]:
    """Conditions joined by `/`, in the order written."""
    conditions = tuple(read_word(word, CONDITIONS, "a condition") for word in text.split("/"))
    if len(set(conditions)) < len(conditions):
        raise InputError(f"{text!r} names a condition twice.", "Name each once.")
    return conditions


def in_order(terms: Iterable[T]) -> tuple[T, ...]:
    """Terms each once and sorted, so that the order in which they were written changes nothing."""
    return tuple(sorted(set(terms)))  # type: ignore[type-var]


def read_names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split("/"))


def read_number(text: str) -> int:
    return int(re.sub("[−–]", "-", text.replace(" ", "")))


def read_count(text: str, what: str) -> int:
    """A number that a value holds as 0 where the text leaves it out."""
    if number := int(text):
        return number
    raise InputError(f"{what} must be at least 1, not 0.")


def read_span(text: str) -> tuple[int, int]:
    """The least and the greatest distance of `N` or `N-M`."""
    ends = re.findall("[0-9]+", text)
    return int(ends[0]), int(ends[-1])


def read_landing(text: str) -> Landing:
    """What follows `on`: colours and at most one `damage N`, joined by `/`."""
    colours, damages = [], []
    for part in split(text, "/"):
        if found := match(r"damage ([0-9]+)\+?", part):
            damages.append(read_count(found[1], "The damage after `on`"))
        else:
            colours.append(read_colour(part))
    if len(damages) > 1:
        raise InputError(f"{text!r} names two damages.", "Keep the smaller: it covers the other.")
    return Landing(in_order(colours), *damages)
