"""Drawing in millimetres, with y running down, and writing the pages as a PDF."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from tfg_sim.views.fonts import lacking_letters
from tfg_sim.views.printing import lettering
from tfg_sim.views.printing.lettering import POINT

BLACK, GREY, WHITE = "#000000", "#555555", "#ffffff"
LEADING = 1.25 * POINT  # millimetres from line to line, for each point of size
# These undo settings of the user's that would lose letters or spoil the scale.
_SETTINGS: Any = {"pdf.use14corefonts": False, "savefig.bbox": "standard"}

Point = tuple[float, float]


class Pen(NamedTuple):
    width: float = 0.2
    colour: str = BLACK
    dash: float = 0.0


THIN, CUT = Pen(), Pen(0.15, GREY, 1.2)


class _Shape(NamedTuple):
    path: Path
    pen: Pen | None
    fill: str | None


class _Words(NamedTuple):
    text: str
    at: Point  # the start of the baseline
    size: float
    bold: bool
    colour: str
    turn: float


class _Inset(NamedTuple):
    canvas: Canvas
    at: Point
    window: Bbox | None


@dataclass
class Canvas:
    width: float
    height: float = 0.0
    marks: list[_Shape | _Words | _Inset] = field(default_factory=list)

    def shape(self, path: Path, pen: Pen | None = THIN, fill: str | None = None) -> None:
        self.marks.append(_Shape(path, pen, fill))

    def line(self, *points: Point, pen: Pen = THIN) -> None:
        self.shape(Path(points), pen)

    def box(self, left: float, top: float, right: float, bottom: float, pen: Pen = THIN) -> None:
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self.shape(Path(corners, closed=True), pen)

    def circle(
        self, at: Point, radius: float, pen: Pen | None = THIN, fill: str | None = None
    ) -> None:
        self.shape(Path.circle(at, radius), pen, fill)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        *,
        bold: bool = False,
        colour: str = BLACK,
        anchor: float = 0.0,
        turn: float = 0.0,
    ) -> None:
        """`at` is at half its height, and `anchor` of the way along. Turns go clockwise."""
        along, down = -anchor * lettering.width(text, size, bold), 0.36 * size * POINT
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        start = (at[0] + along * cos - down * sin, at[1] + along * sin + down * cos)
        if text:
            self.marks.append(_Words(text, start, size, bold, colour, turn))

    def paragraph(self, text: str, size: float, *, bold: bool = False, after: float = 1.5) -> None:
        """Add lines at the bottom, and grow by them."""
        for line in lettering.wrapped(text, size, self.width, bold):
            self.text(line, (0, self.height + size * LEADING / 2), size, bold=bold)
            self.height += size * LEADING
        self.height += after if text else 0

    def place(self, canvas: Canvas, at: Point, window: Bbox | None = None) -> None:
        """Draw another here, with only what falls within this canvas's `window` showing."""
        self.marks.append(_Inset(canvas, at, window))

    def texts(self) -> Iterator[_Words]:
        for mark in self.marks:
            if isinstance(mark, _Inset):
                yield from mark.canvas.texts()
            elif isinstance(mark, _Words):
                yield mark


class _Page(Artist):
    """Draws straight to the renderer, since an artist for each mark is many times slower."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas

    def draw(self, renderer: RendererBase) -> None:
        to_points = Affine2D().translate(0, -self._canvas.height).scale(1 / POINT, -1 / POINT)
        _draw(renderer, self._canvas, to_points, None)


def _draw(renderer: RendererBase, canvas: Canvas, to_points: Affine2D, clip: Bbox | None) -> None:
    for mark in canvas.marks:
        if isinstance(mark, _Inset):
            moved = Affine2D(to_points.get_matrix() @ Affine2D().translate(*mark.at).get_matrix())
            window = mark.window.transformed(to_points) if mark.window else clip
            _draw(renderer, mark.canvas, moved, window)
            continue
        context = renderer.new_gc()
        context.set_clip_rectangle(clip)
        if isinstance(mark, _Words):
            x, y = to_points.transform(mark.at)
            font = lettering.font(lettering.borrowed(mark.text, mark.bold), mark.size, mark.bold)
            context.set_foreground(mark.colour)
            renderer.draw_text(context, x, y, mark.text, font, -mark.turn)
        else:
            pen = mark.pen or Pen(0)
            context.set_foreground(pen.colour)
            context.set_linewidth(pen.width / POINT)
            context.set_dashes(0, [pen.dash / POINT] * 2 if pen.dash else None)
            fill = to_rgba(mark.fill) if mark.fill else None
            renderer.draw_path(context, mark.path, to_points, fill)
        context.restore()


def pdf_bytes(pages: Sequence[Canvas], title: str) -> bytes:
    """The same pages always give the same bytes."""
    words = (words for page in pages for words in page.texts())
    borrowed = {family for one in words for family in lettering.borrowed(one.text, one.bold)}
    # Type 42 is the sharper on a screen, but matplotlib mislabels the OpenType fonts that it holds.
    settings, lacking = _SETTINGS | {"pdf.fonttype": 3 if borrowed else 42}, "" in borrowed
    data, about = io.BytesIO(), {"Title": title, "Creator": "tfg-sim", "CreationDate": None}
    with rc_context(settings), lacking_letters(lacking), PdfPages(data, metadata=about) as pdf:
        for page in pages:
            figure = Figure((page.width / 25.4, page.height / 25.4), frameon=False)
            figure.add_artist(_Page(page))
            pdf.savefig(figure)
    return data.getvalue()
