"""Wheels, drawn as SVG and with matplotlib.

Colour is never the only sign: White shows its damage, Gold its damage and a broken line along the
rim, Purple its stars, Blue a diamond and a Miss a cross.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Container, Iterator
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from rich.cells import cell_len

from tfg_sim.english.writing import effect_text
from tfg_sim.game.effect import SpinAgain
from tfg_sim.game.figure import Figure, Segment, Wheel
from tfg_sim.game.terms import Colour
from tfg_sim.views import style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Lengths are in units of the drawing, whose y axis points down; angles go clockwise from the top.
RADIUS = 100
_EDGE = 104
HUB = 17
GOLD_RIM = 95.5
_UPRIGHT_FROM = 56  # degrees: a narrower segment is labelled along its radius
_LABELLED_FROM = 6


def strength(segment: Segment) -> str:
    """What a segment shows beside its name: `50`, `50×`, `★★`, `◆` or `✕`."""
    if segment.colour == Colour.PURPLE:
        return "★" * segment.stars if 0 < segment.stars <= 4 else f"{segment.stars}★"
    if segment.colour in (Colour.WHITE, Colour.GOLD):
        again = {SpinAgain.REPEAT: "×", SpinAgain.REPEAT_ONCE: "+"}
        return f"{segment.damage}{again.get(segment.effect.spin_again, '')}"
    return "◆" if segment.colour == Colour.BLUE else "✕"


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    size: float
    colour: str
    bold: bool = False
    turn: float = 0.0


def _point(angle: float, radius: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(angle)), -radius * math.cos(math.radians(angle))


def slices(wheel: Wheel) -> Iterator[tuple[Segment, float, float]]:
    start = 0.0
    for segment, chance in zip(wheel.segments, wheel.chances, strict=True):
        end = start + 360 * float(chance)
        yield segment, start, end
        start = end


def _width(text: str) -> int:
    """In letters, of which a Japanese one counts as two."""
    return max(cell_len(text), 1)


def _segment_labels(segment: Segment, start: float, end: float) -> Iterator[Label]:
    ink = style.SEGMENT_COLOURS[segment.colour][1]
    middle, width, mark = (start + end) / 2, end - start, strength(segment)
    if width >= _UPRIGHT_FROM:
        letters = 12 if width >= 80 else 9
        lines = textwrap.wrap(segment.attack, letters, break_long_words=False)
        lines = [*lines[:1], " ".join(lines[1:])] if len(lines) > 1 else lines
        x, y = _point(middle, 60)
        top = y - 5 * len(lines) - 3
        for number, line in enumerate(style.shorten(line, letters + 3) for line in lines):
            yield Label(line, x, top + 10 * number, min(9.5, 9.5 * letters / _width(line)), ink)
        yield Label(mark, x, top + 10 * len(lines) + 4, min(16, 44 / len(mark)), ink, bold=True)
    elif width >= _LABELLED_FROM:
        turn = middle - 90 if middle <= 180 else middle + 90
        size = min(11.5 if len(mark) < 3 else 27 / len(mark), width * 1.2)
        yield Label(mark, *_point(middle, 82), size, ink, bold=True, turn=turn)
        if width >= 2 * _LABELLED_FROM and segment.attack:
            name = style.shorten(segment.attack, 14)
            size = min(8.5, 84 / _width(name), width / 2)
            yield Label(name, *_point(middle, 45), size, ink, turn=turn)


def labels(drawn: Figure | Wheel) -> Iterator[Label]:
    for piece in slices(_wheel(drawn)):
        yield from _segment_labels(*piece)
    if isinstance(drawn, Figure):
        yield Label(str(drawn.mp), 0, -3, 16, style.PAPER, bold=True)
        yield Label("MP", 0, 9, 6.5, style.PAPER)


def _wheel(drawn: Figure | Wheel) -> Wheel:
    return drawn.wheel if isinstance(drawn, Figure) else drawn


def _describe(segment: Segment) -> str:
    words = [segment.attack, str(segment.colour)]
    if segment.colour not in (Colour.MISS, Colour.BLUE):
        words.append(strength(segment))
    words += [f"{float(segment.arc):.4g}/96", effect_text(segment.effect)]
    return ", ".join(filter(None, words))


def _arc_path(start: float, end: float, radius: float) -> str:
    # In two halves, since one SVG arc cannot close a circle.
    first, *rest = (
        "{:z.1f} {:z.1f}".format(*_point(angle, radius))
        for angle in (start, (start + end) / 2, end)
    )
    return f"M{first}" + "".join(f"A{radius} {radius} 0 0 1 {point}" for point in rest)


def wheel_svg(drawn: Figure | Wheel, *, size: int = 240, marked: Container[int] = ()) -> str:
    """An SVG element `size` pixels wide. It has no ids, so a page may hold any number of them.

    The segments at the `marked` places get a bar, which lies just outside that size.
    """
    wheel = _wheel(drawn)
    name = f"{drawn.name}'s wheel" if isinstance(drawn, Figure) else "A wheel"
    summary = f"{name}: " + "; ".join(map(_describe, wheel.segments))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="wheel {style.NO_MATH}" role="img" '
        f'aria-label="{escape(summary)}" width="{size}" height="{size}" '
        f'viewBox="{-_EDGE} {-_EDGE} {2 * _EDGE} {2 * _EDGE}" '
        'style="max-width:100%;height:auto;overflow:visible" '
        'font-family="system-ui,sans-serif" text-anchor="middle">'
    ]
    for place, (segment, start, end) in enumerate(slices(wheel)):
        parts.append(
            f'<path d="{_arc_path(start, end, RADIUS)}L0 0Z" stroke="{style.INK}" '
            f'stroke-width=".8" fill="{style.SEGMENT_COLOURS[segment.colour][0]}">'
            f"<title>{escape(_describe(segment))}</title></path>"
        )
        if segment.colour == Colour.GOLD:
            parts.append(
                f'<path d="{_arc_path(start, end, GOLD_RIM)}" fill="none" stroke="{style.INK}" '
                'stroke-width="1.6" stroke-dasharray="3 2.4"/>'
            )
        if place in marked:
            parts.append(
                f'<path class="marked" d="{_arc_path(start, end, _EDGE + 3)}" fill="none" '
                f'stroke-width="7" {style.themed(stroke="note-edge")}/>'
            )
    parts.append(
        f'<circle r="{RADIUS + 1}" fill="none" stroke-width="3" '
        f"{style.themed(stroke='rim')}/>"
        f'<circle r="{HUB}" fill="{style.INK}"/>'
    )
    for text in labels(drawn):
        weight = ' font-weight="700"' if text.bold else ""
        turn = f" rotate({text.turn:z.1f})" if text.turn else ""
        parts.append(
            f'<text transform="translate({text.x:z.1f} {text.y:z.1f}){turn}" dy=".35em" '
            f'font-size="{text.size:.1f}" fill="{text.colour}"{weight}>{escape(text.text)}</text>'
        )
    return "".join(parts) + "</svg>"


def captioned_wheel(figure: Figure, caption: str) -> str:
    drawing = wheel_svg(figure, size=200) + style.text_html(caption)
    return f'<div style="text-align:center">{drawing}</div>'


def plot_wheel(drawn: Figure | Wheel, ax: Axes | None = None) -> Axes:
    """The same drawing with matplotlib. Its letters are shapes, so they scale with the axes."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import Arc, Circle, PathPatch, Wedge
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    ax = style.chart(ax, size=(3.6, 3.8))
    for segment, start, end in slices(_wheel(drawn)):
        fill = style.SEGMENT_COLOURS[segment.colour][0]
        first, last = 90 - end, 90 - start
        ax.add_patch(Wedge((0, 0), RADIUS, first, last, fc=fill, ec=style.INK, lw=0.8))
        if segment.colour == Colour.GOLD:
            across = 2 * GOLD_RIM
            rim = Arc((0, 0), across, across, theta1=first, theta2=last, ec=style.INK, ls="--")
            ax.add_patch(rim)
    ax.add_patch(Circle((0, 0), RADIUS + 0.5, fill=False, ec=style.INK, lw=2.5))
    ax.add_patch(Circle((0, 0), HUB, color=style.INK))
    for text in labels(drawn):
        font = FontProperties(weight="bold" if text.bold else "normal")
        shape = TextPath((0, 0), style.label(text.text), size=0.92 * text.size, prop=font)
        centred = Affine2D().translate(-shape.get_extents().intervalx.mean(), -0.33 * text.size)
        placed = centred.rotate_deg(-text.turn).translate(text.x, -text.y)
        ax.add_artist(PathPatch(placed.transform_path(shape), fc=text.colour, lw=0))
    ax.set(xlim=(-_EDGE, _EDGE), ylim=(-_EDGE, _EDGE), aspect="equal")
    ax.set_axis_off()
    if isinstance(drawn, Figure):
        ax.set_title(style.label(drawn.name), fontweight="bold", color=style.INK)
    return ax
