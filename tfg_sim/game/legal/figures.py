"""Whether a figure can be played, wherever it came from: a sheet, an import or an edit."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from weakref import WeakValueDictionary

from tfg_sim.game import limits
from tfg_sim.game.effect import SpinAgain
from tfg_sim.game.errors import InputError
from tfg_sim.game.fields import check_fields, once_each
from tfg_sim.game.figure import Figure, Segment, Wheel
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.names import name_key, suggestion
from tfg_sim.game.terms import Colour
from tfg_sim.game.text import quoted

SMALLEST_SHARE = Fraction(1, 10_000)


_read_sound: WeakValueDictionary[int, Figure] = WeakValueDictionary()


def vouch_for(figure: Figure) -> Figure:
    """For a reader that has parsed the figure and found no fault: it is not checked again."""
    _read_sound[id(figure)] = figure
    return figure


@once_each
def check_figure(figure: Figure) -> Figure:
    """The figure itself, or an InputError for its first fault."""
    if _read_sound.get(id(figure)) is figure:
        return figure
    name = str(figure.name)[: limits.MAX_NAME_LENGTH]
    check_fields(figure, Figure, name)
    faults = (fault for _, fault in figure_faults(figure))
    for fault in chain(faults, _language_faults(figure)):
        raise InputError(f"{name}: {fault}")
    return figure


def _language_faults(figure: Figure) -> Iterator[str]:
    """Effects and powers must be ones that a cell can hold, since the parser keeps their limits."""
    cells = [(parse_effect, segment.effect) for segment in figure.wheel.segments]
    for parse, value in (*cells, (parse_power, figure.power)):
        try:
            if parse(str(value)) != value:
                yield f"`{value}` has parts that its text does not show. Set it with edit()."
        except InputError as error:
            yield f"`{value}` cannot be played. {error}"
        except IndexError:
            yield "A group names a zone that no cell can. Set the effect or power with edit()."


def figure_faults(figure: Figure) -> Iterator[tuple[int | None, str]]:
    """Every fault, with the place from 0 of the segment at fault, if it is one segment's."""
    for text in dict.fromkeys((figure.name, figure.species, *figure.types, figure.rarity or "-")):
        yield from ((None, fault) for fault in _name_faults(text))
    if not 0 <= figure.mp <= limits.MAX_MP:
        yield None, f"MP must be from 0 to {limits.MAX_MP}, not {figure.mp}."
    segments = figure.wheel.segments
    if not 0 < len(segments) <= limits.MAX_SEGMENTS:
        yield None, f"A wheel has 1 to {limits.MAX_SEGMENTS} segments, not {len(segments):,}."
        return
    if any(segment.arc <= 0 for segment in segments):
        yield None, "Every arc must be above 0."
        return
    for place, segment in enumerate(segments):
        faults = (*segment_faults(segment), *_share_faults(figure.wheel, place))
        yield from ((place, fault) for fault in faults)
    attacks = figure.wheel.attacks
    for attack in dict.fromkeys(m.attack for m in figure.power.modifiers if m.attack):
        if name_key(attack) not in map(name_key, attacks):
            hint = suggestion(attack, attacks)
            yield None, f"The power is for {attack!r}, which is not on the wheel.{hint}"


def _name_faults(name: str) -> Iterator[str]:
    if len(name) > limits.MAX_NAME_LENGTH:
        yield f"{quoted(name)} is longer than the limit of {limits.MAX_NAME_LENGTH} characters."
    elif not name_key(name):
        yield "A name is empty."


def segment_faults(segment: Segment) -> Iterator[str]:
    yield from _name_faults(segment.attack)
    colour = str(segment.colour).title()
    hits = segment.colour in (Colour.WHITE, Colour.GOLD)
    if not 0 <= segment.damage <= limits.MAX_DAMAGE:
        yield f"Damage must be from 0 to {limits.MAX_DAMAGE:,}, not {segment.damage}."
    elif segment.damage and not hits:
        fix = "Put the number under `stars`" if segment.colour == Colour.PURPLE else "Leave it out"
        yield f"A {colour} does no damage. {fix}, or make the segment White."
    if not 0 <= segment.stars <= limits.MAX_STARS:
        yield f"Stars must be from 0 to {limits.MAX_STARS}, not {segment.stars}."
    elif segment.stars and segment.colour != Colour.PURPLE:
        yield f"A {colour} has no stars. Leave them out, or make the segment Purple."
    again = segment.effect.spin_again
    if again in (SpinAgain.REPEAT, SpinAgain.REPEAT_ONCE) and not hits:
        yield f"Only a White or Gold can `repeat`, and this is a {colour}."
    elif again and segment.colour == Colour.MISS:
        yield "A Miss cannot `boost`. Make the segment White, with no damage."


def _share_faults(wheel: Wheel, place: int) -> Iterator[str]:
    segment, number = wheel.segments[place], wheel.attack_numbers[place]
    if wheel.chances[place] < SMALLEST_SHARE:
        yield f"An arc must be at least {SMALLEST_SHARE} of the wheel."
    if number < 0 or segment.effect.spin_again in (SpinAgain.NO, SpinAgain.REPEAT_ONCE):
        return
    share = wheel.attack_chances[number]
    if share == 1:
        yield f"{segment.attack} fills the wheel, so it would spin again without end. Add a Miss."
    elif float(share) > limits.MAX_REPEAT_SHARE:
        yield (
            f"{segment.attack} spins again and takes {float(share):.1%} of the wheel; "
            f"the limit is {limits.MAX_REPEAT_SHARE:.0%}."
        )
