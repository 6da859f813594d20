"""Find the figures in a document, under the keys that the public lists use."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tfg_sim.files import cells
from tfg_sim.game import limits
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import WHOLE_WHEEL, Figure, Segment, Wheel
from tfg_sim.game.names import name_key
from tfg_sim.game.numbers import read_fraction, read_whole
from tfg_sim.game.terms import Colour
from tfg_sim.game.text import quoted, tidy
from tfg_sim.importer.document import Map, children

MAX_KEYS = 200  # of one figure or segment

# The keys of each field, in the order in which they are preferred.
_FIGURE_KEYS = {
    "name": "mon name pokemon figure figurename pokemonname",
    "species": "species",
    "mp": "mp movement movementpoints movepoints",
    "rarity": "rarity",
    "types": "types type",
    "power": "ability abilities specialability pokemonpower power",
    "wheel": "moves attacks wheel segments",
}
_SEGMENT_KEYS = {
    "attack": "name attack attackname move movename",
    "colour": "colour color attacktype movetype type",
    "arc": "size wheelsize basewheelsize arc",
    "damage": "power damage",
    "stars": "stars star",
    "text": "desc notes note description effect additionalnotes text",
}
# Keys that never bear on play, so that leaving them out needs no notice.
_LABELS = frozenset(("id", "num", "number", "no", "image", "img", "url", "link", "icon"))
_LONGEST_VALUE = 4 * limits.MAX_TEXT_LENGTH
_TAG = re.compile(r"</?(br|p|b|i|em|strong) ?/?>", re.IGNORECASE)
_NAME_AND_STARS = re.compile(r"(.*?[^ ★☆*]) ?([★☆*]+)")


@dataclass(frozen=True)
class Entry:
    """A figure with its numbers read, and its texts still as printed."""

    figure: Figure
    power: str
    texts: tuple[str, ...]  # one for each segment
    marks: tuple[str, ...]  # the x or + after each segment's damage
    left_out: int  # segments after the first whole wheel


class Fields:
    """One JSON object, looked up by field."""

    def __init__(self, item: Map, keys: Mapping[str, str], unused: set[str]) -> None:
        if len(item) > MAX_KEYS:
            raise InputError(f"It has an object of {len(item):,} keys; the limit is {MAX_KEYS}.")
        self.values: dict[str, list[Any]] = {}
        for key, value in item:
            self.values.setdefault(_key(key), []).append(value)
        self.keys = {field: names.split() for field, names in keys.items()}
        known = _LABELS.union(*self.keys.values())
        unused.update(tidy(key[:40]) for key, _ in item if _key(key) not in known)

    def get(self, field: str) -> Any:
        for key in self.keys[field]:
            first, *others = self.values.get(key, [None])
            if any(other != first for other in others):
                raise InputError(f"`{key}` is given twice, with different values.")
            if first not in (None, "", []):
                return first
        return None

    def text(self, field: str) -> str:
        value = self.get(field)
        if not isinstance(value, str | None):
            raise InputError(f"Its {field} is not a text or a number.")
        text = _clean(value)
        cells.refuse_failed_formula(field, text)
        return "" if cells.is_blank(text) else text


def _key(key: str) -> str:
    return re.sub(r"[\W_]", "", key[:100]).lower()


def _clean(text: str | None) -> str:
    """Lists that were taken from web pages keep their tags and entities."""
    text = text or ""
    cut = "…" if len(text) > _LONGEST_VALUE else ""  # so that its start is not taken for all of it
    return tidy(html.unescape(_TAG.sub(" ", text[:_LONGEST_VALUE]))) + cut


def _is_figure(item: Any) -> bool:
    wheel_keys = _FIGURE_KEYS["wheel"].split()
    return isinstance(item, Map) and any(_key(key) in wheel_keys for key, _ in item[:MAX_KEYS])


def find_figures(document: Any, source: str) -> list[tuple[str, Any]]:
    """What should be the figures, each with its key in a map, or an empty key in a list."""
    level = [document]
    while level:
        lists = [item for item in level if any(map(_is_figure, children(item)))]
        if lists:
            found = [
                pair
                for item in lists
                for pair in (item if isinstance(item, Map) else (("", child) for child in item))
            ]
            if len(found) > limits.MAX_FIGURES:
                raise InputError(
                    f"{source} has {len(found):,} figures; the limit is {limits.MAX_FIGURES:,}."
                )
            return found
        level = [child for item in level for child in children(item) if isinstance(child, list)]
    if _is_figure(document):
        return [("", document)]
    raise InputError(
        f"{source} holds no figures. Each should be an object with a name, `mp` or `movement`, "
        "and a list of `moves` or `attacks`."
    )


def printed_name(key: str, item: Any) -> str:
    """The figure's name or, failing that, its key; empty if it has neither."""
    try:
        name = Fields(item, _FIGURE_KEYS, set()).text("name") if isinstance(item, Map) else ""
    except InputError:
        name = ""
    return (name or _clean(key)).rstrip("; ")  # what is left of an entity such as &#9794;


def read_entry(name: str, item: Any, unused: set[str]) -> Entry:
    """The entry, or an InputError that says why it is skipped. Unknown keys join `unused`."""
    if not isinstance(item, Map):
        raise InputError("It is not a figure.")
    fields = Fields(item, _FIGURE_KEYS, unused)
    if not name:
        raise InputError("It has no name.")
    if name.startswith(("#", "//")) or cells.is_blank(name):
        raise InputError("A sheet would take its name for a comment or an empty cell.")
    moves = fields.get("wheel")
    if not moves:
        raise InputError("Its wheel is empty.")
    if not isinstance(moves, list) or not all(isinstance(m, Map) for m in children(moves)):
        raise InputError("Its wheel is not a list of segments.")
    leading = _leading_wheel(children(moves), unused)
    segments, marks = zip(*(_read_segment(*part) for part in leading), strict=True)
    mp = re.sub("(?i) ?mp ?", "", fields.text("mp"))
    figure = Figure(
        name,
        read_whole(mp, "MP", limits.MAX_MP),
        Wheel(segments),
        species=fields.text("species"),
        rarity=fields.text("rarity"),
        types=cells.read_types("/".join(_texts(fields.get("types"), "types"))),
    )
    texts = tuple(segment.text("text") for segment, _ in leading)
    return Entry(figure, _power_text(fields.get("power")), texts, marks, len(moves) - len(leading))


def _texts(value: Any, what: str) -> list[str]:
    items = children(value) if isinstance(value, list) else [value]
    if len(items) > limits.MAX_SENTENCES or not all(isinstance(i, str | None) for i in items):
        raise InputError(f"Its {what} should be a text or a short list of texts.")
    texts = [text for item in items if (text := _clean(item)) and not cells.is_blank(text)]
    for text in texts:
        cells.refuse_failed_formula(what, text)
    return texts


def _power_text(value: Any) -> str:
    """A power may be one text, its name and its text apart, or a list of texts."""
    if isinstance(value, Map):
        fields = Fields(value, _SEGMENT_KEYS, set())
        if text := fields.text("text"):
            return text
    return " ".join(_texts(value, "power"))


def _leading_wheel(moves: list[Map], unused: set[str]) -> list[tuple[Fields, Fraction]]:
    """The leading segments that fill a wheel. Some lists go on with other versions of it."""
    leading = []
    total = Fraction(0)
    for move in moves[: limits.MAX_SEGMENTS]:
        fields = Fields(move, _SEGMENT_KEYS, unused)
        arc = read_fraction(fields.text("arc"), "A segment's size")
        leading.append((fields, arc))
        total += arc
        if total == WHOLE_WHEEL:
            return leading
    if total < WHOLE_WHEEL and len(moves) > limits.MAX_SEGMENTS:
        raise InputError(f"Its wheel has over {limits.MAX_SEGMENTS} segments, which is the limit.")
    which = f"first {len(leading)} " if len(moves) > len(leading) else ""
    raise InputError(f"Its {which}arcs sum to {float(total):g}, not {WHOLE_WHEEL}.")


def _read_segment(fields: Fields, arc: Fraction) -> tuple[Segment, str]:
    row = {field: fields.text(field) for field in ("attack", "colour", "damage", "stars")}
    row = {field: text for field, text in row.items() if text}
    colour = cells.read_segment_colour(row)
    attack = row.get("attack", "Miss" if colour == Colour.MISS else "")
    if colour == Colour.PURPLE and (found := _NAME_AND_STARS.fullmatch(attack[:100])):
        attack = found[1]
        row.setdefault("stars", found[2])
    plus = row.get("damage", "").endswith("+")
    if plus:
        row["damage"] = row["damage"][:-1]
    try:
        damage, stars, times = cells.read_strength(row)
    except InputError as error:
        raise InputError(f"{quoted(attack)}: {error}") from None
    segment = Segment(attack, colour, arc, damage, stars)
    if colour == Colour.PURPLE and stars in (0, damage) and 0 < damage <= limits.MAX_STARS:
        segment = replace(segment, damage=0, stars=damage)  # one key holds damage or stars
    return segment, "+" if plus else "x" if times else ""


def numbered(names: list[str]) -> list[str]:
    """Namesakes as Deoxys, Deoxys 2, ..., passing over any such name that is taken."""
    taken = set(map(name_key, names))
    counts: dict[str, int] = {}
    result = []
    for name in names:
        key, new = name_key(name), name
        if name and key in counts:
            while name_key(new) in taken:
                counts[key] += 1
                new = f"{name} {counts[key]}"
            taken.add(name_key(new))
        counts.setdefault(key, 1)
        result.append(new)
    return result
