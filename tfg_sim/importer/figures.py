"""A community list as a roster."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tfg_sim.english import texts
from tfg_sim.english.words import Lexicon
from tfg_sim.files.paths import FilePath, file_name
from tfg_sim.files.text import decode, read_bytes
from tfg_sim.game.effect import Verb
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure, Segment, Wheel
from tfg_sim.game.groups import SELF
from tfg_sim.game.legal.figures import figure_problems
from tfg_sim.game.limits import MAX_NAME_LENGTH
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Modifier
from tfg_sim.game.roster import Roster
from tfg_sim.game.terms import Colour
from tfg_sim.game.text import some
from tfg_sim.importer.document import read_document
from tfg_sim.importer.entries import Entry, find_figures, numbered, printed_name, read_entry
from tfg_sim.importer.imported import Imported, Skipped, TextReading

MAX_TEXTS = 20_000  # different ones; each takes a few milliseconds to read
_MOVING = (Verb.PUSH, Verb.THROW, Verb.SWAP, Verb.BENCH)

# A segment with its effect, and any change of its damage that must go into the power.
_ReadSegment = tuple[Segment, Modifier | None]


def read_community(path: FilePath) -> Imported:
    data = read_bytes(path)
    try:
        text, guessed = decode(data)
    except InputError:
        raise InputError(f"{path} is not a text file, or is damaged. It should be JSON.") from None
    found = find_figures(read_document(text, str(path)), str(path))
    names = [printed_name(key, item) for key, item in found]
    unused: set[str] = set()
    entries, skipped = _read_entries(found, names, unused)
    _check_text_count(entries, path)

    species = [*names, *(entry.figure.species for entry in entries)]
    attacks = [attack for entry in entries for attack in entry.figure.wheel.attacks]
    lexicon = Lexicon(species, attacks)
    wheels = [list(_read_wheel(entry, lexicon)) for entry in entries]
    lexicon.moving = {name_key(s.attack) for wheel in wheels for s, _ in wheel if _moves_others(s)}

    figures, readings = [], []
    notices = [f"read as {guessed} text; check the names."] if guessed else []
    for entry, wheel in zip(entries, wheels, strict=True):
        figure, its_readings = _finish(entry, wheel, lexicon)
        if fault := _fault(figure):
            skipped.append(Skipped(figure.name, fault))
            continue
        figures.append(figure)
        readings += its_readings
        notices += _doubts(entry, figure)
    if not figures:
        first = f" {skipped[0].figure}: {skipped[0].reason}"
        raise InputError(f"{path}: none of its {len(skipped):,} figures can be used.{first}")
    if unused:
        notices.append(f"these keys are not used: {some(sorted(unused))}.")
    if lexicon.strangers:
        unknown = some(sorted(lexicon.strangers))
        notices.append(
            f"these names in texts are not in the file, and are read as species: {unknown}."
        )
    roster = Roster(tuple(figures), file_name(path), tuple(f"{path}: {line}" for line in notices))
    return Imported(roster, tuple(readings), tuple(skipped))


def _read_entries(
    found: list[tuple[str, object]], names: list[str], unused: set[str]
) -> tuple[list[Entry], list[Skipped]]:
    entries, skipped = [], []
    # Broken figures are numbered too, so that mending one does not rename its namesakes.
    for place, ((_, item), name, own) in enumerate(zip(found, names, numbered(names), strict=True)):
        try:
            entry = read_entry(name, item, unused)
            entry = replace(entry, figure=replace(entry.figure, name=own))
            if fault := _fault(entry.figure):
                raise InputError(fault)
            entries.append(entry)
        except InputError as error:
            skipped.append(Skipped(own[:MAX_NAME_LENGTH] or f"entry {place + 1}", str(error)))
    return entries, skipped


def _fault(figure: Figure) -> str:
    return next((str(problem) for _, problem in figure_problems(figure)), "")


def _check_text_count(entries: list[Entry], path: FilePath) -> None:
    different = {("", entry.power) for entry in entries}
    for entry in entries:
        segments = zip(entry.figure.wheel.segments, entry.texts, strict=True)
        different |= {(segment.attack, text) for segment, text in segments if text}
    if len(different) > MAX_TEXTS:
        raise InputError(f"{path} has {len(different):,} texts; the limit is {MAX_TEXTS:,}.")


def _read_wheel(entry: Entry, lexicon: Lexicon) -> Iterator[_ReadSegment]:
    segments = entry.figure.wheel.segments
    for segment, text, mark in zip(segments, entry.texts, entry.marks, strict=True):
        effect, change = texts.read_attack(text, segment, mark, lexicon)
        yield replace(segment, effect=effect), change


def _moves_others(segment: Segment) -> bool:
    steps = (step for sentence in segment.effect.sentences for step in sentence.steps)
    return any(step.verb in _MOVING and step.target != SELF for step in steps)


def _finish(
    entry: Entry, wheel: list[_ReadSegment], lexicon: Lexicon
) -> tuple[Figure, list[TextReading]]:
    """The figure with its power, and the reading of each of its texts."""
    name = entry.figure.name
    power = texts.read_power(entry.power, lexicon)
    readings = (
        [] if texts.is_blank(entry.power) else [TextReading(name, "", entry.power, str(power))]
    )
    changes = tuple(dict.fromkeys(change for _, change in wheel if change))
    # A power changes every segment of a name alike, so they must all ask for the same change.
    asked = Counter(key for key, _ in {(name_key(s.attack), change) for s, change in wheel})
    alike = all(asked[name_key(change.attack)] == 1 for change in changes)
    joined = texts.checked(replace(power, modifiers=power.modifiers + changes)) if alike else None
    if joined is None:
        wheel = [(replace(s, effect=texts.UNMODELLED) if c else s, None) for s, c in wheel]
    for (segment, change), text in zip(wheel, entry.texts, strict=True):
        if segment.effect or not texts.is_blank(text):
            parts = (str(segment.effect), f"as a power: {change}" if change else "")
            readings.append(TextReading(name, segment.attack, text, "; ".join(filter(None, parts))))
    figure = replace(
        entry.figure,
        wheel=Wheel(tuple(segment for segment, _ in wheel)),
        power=power if joined is None else joined,
    )
    return figure, list(dict.fromkeys(readings))


def _doubts(entry: Entry, figure: Figure) -> Iterator[str]:
    """What was left out of the figure, and what looks like a fault of the list."""
    if entry.left_out:
        yield (
            f"{figure.name}: the first {len(entry.texts)} segments fill the wheel; "
            f"the {entry.left_out:,} after them are left out."
        )
    doubts: dict[str, dict[str, None]] = {}
    for segment in figure.wheel.segments:
        if doubt := _doubt(segment):
            doubts.setdefault(doubt, {})[segment.attack] = None
    for doubt, attacks in doubts.items():
        yield f"{figure.name}: kept as listed, though {doubt}: {', '.join(attacks)}."


def _doubt(segment: Segment) -> str:
    name = name_key(segment.attack)
    if (name == "miss") != (segment.colour == Colour.MISS):
        return "name and colour disagree"
    if segment.colour == Colour.PURPLE and not segment.stars:
        return "a Purple has no stars"
    if segment.colour == Colour.PURPLE and not segment.effect:
        return "a Purple has no effect"
    if segment.colour in (Colour.WHITE, Colour.GOLD) and not (segment.damage or segment.effect):
        return "an attack has neither damage nor effect"
    return ""
