"""The look that every view shares: colours, number formats, charts and HTML tables.

Importing this does not load matplotlib, and nothing here touches matplotlib's global state.
"""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING, SupportsFloat

from tfg_sim.game.terms import Colour
from tfg_sim.views.fonts import borrowed_letters

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072b2"
VERMILION = "#d55e00"
GREEN = "#009e73"
ORANGE = "#e69f00"
SKY = "#56b4e9"
PINK = "#cc79a7"
YELLOW = "#f0e442"
SERIES = (BLUE, VERMILION, GREEN, ORANGE, SKY, PINK, YELLOW)

INK = "#1f2430"
GREY = "#6b7280"
GRID = "#e2e5ea"
PAPER = "#ffffff"

SIDE_A, SIDE_B = BLUE, VERMILION
VERDICT_COLOURS = {"strong": VERMILION, "weak": BLUE, "fair": GREEN, "unclear": GREY}
SEQUENTIAL = "cividis"  # matplotlib colour maps
DIVERGING = "RdBu"  # blue is high

# The game's own colours, in shades that also differ in lightness: (fill, text on it).
SEGMENT_COLOURS = {
    Colour.MISS: ("#c2402a", PAPER),
    Colour.WHITE: ("#fbfaf6", INK),
    Colour.GOLD: ("#f6cf4a", INK),
    Colour.PURPLE: ("#53307f", PAPER),
    Colour.BLUE: ("#62b0e8", INK),
}

_DPI = 144


def percent(rate: SupportsFloat, digits: int = 1) -> str:
    """`0.6694` as `66.9%`. Only the impossible shows as 0, and only the certain as 100."""
    value, step = float(rate) * 100, 10.0**-digits
    if 0 < value < step:
        return f"<{step:.{digits}f}%"
    if 100 - step < value < 100:
        return f">{100 - step:.{digits}f}%"
    return f"{value:.{digits}f}%"


def points(change: SupportsFloat, digits: int = 1) -> str:
    """A change of score in points: `0.031` as `+3.1`."""
    return f"{float(change) * 100:+z.{digits}f}"


def percent_range(interval: Sequence[float], digits: int = 1) -> str:
    return f"{percent(interval[0], digits)} to {percent(interval[1], digits)}"


def points_range(interval: Sequence[float], digits: int = 1) -> str:
    return f"{points(interval[0], digits)} to {points(interval[1], digits)}"


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def label(text: str, length: int | None = None) -> str:
    """A user's text for a chart, where dollar signs would otherwise start mathematics."""
    return (text if length is None else shorten(text, length)).replace("$", r"\$")


def chart(ax: Axes | None = None, *, size: tuple[float, float] = (7.0, 4.0)) -> Axes:
    """`ax`, or new axes of `size` inches, in the house style."""
    if ax is None:
        from matplotlib.figure import Figure

        ax = Figure(figsize=size, layout="constrained", facecolor=PAPER).add_subplot()
        # A notebook shows only pyplot's charts, unless a chart can draw itself.
        for drawn in (ax, ax.figure):
            vars(drawn)["_repr_png_"] = partial(png_bytes, ax, dpi=100)
    ax.set_prop_cycle(color=SERIES)
    ax.set_axisbelow(True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(color=GREY, labelcolor=INK, labelsize=9)
    return ax


def title(ax: Axes, text: str) -> None:
    """Set a chart's title, which may hold a user's text."""
    ax.set_title(label(text), loc="left", fontsize=11, fontweight="bold", color=INK)


def png_bytes(ax: Axes, *, dpi: int = _DPI) -> bytes:
    """The whole chart that `ax` is part of, as a PNG."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    buffer = io.BytesIO()
    with borrowed_letters(figure):
        no_name = {"Software": None}
        figure.savefig(buffer, format="png", dpi=dpi, bbox_inches="tight", metadata=no_name)
    return buffer.getvalue()


def chart_html(ax: Axes, alt: str) -> str:
    """A chart as a self-contained image element."""
    data = base64.b64encode(png_bytes(ax, dpi=100)).decode("ascii")
    return f'<img alt="{escape(alt)}" style="max-width:100%" src="data:image/png;base64,{data}">'


def text_html(text: str, *, quiet: bool = False) -> str:
    """A paragraph of plain text; nothing if there is no text."""
    style = "margin:.4em 0" + (";opacity:.75;font-size:.9em" if quiet else "")
    # The class keeps a notebook's MathJax away from dollar signs in names.
    return f'<p class="{NO_MATH}" style="{style}">{escape(text)}</p>' if text else ""


NO_MATH = "tex2jax_ignore mathjax_ignore"


def table_html(header: Sequence[str], rows: Iterable[Sequence[object]], *, align: str = "") -> str:
    """A table of plain text. `align` has an `l` or `r` for each column; the default is `lrr...`."""
    sides = ["left" if side == "l" else "right" for side in (align or "l").ljust(len(header), "r")]

    def line(tag: str, cells: Sequence[object]) -> str:
        return "".join(
            f'<{tag} style="text-align:{side};padding:.2em .6em">{escape(str(cell))}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )

    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
    return (
        f'<table class="{NO_MATH}" style="border-collapse:collapse;margin:.4em 0">'
        f"<thead><tr>{line('th', header)}</tr></thead><tbody>{body}</tbody></table>"
    )


def unmodelled_note(names: Sequence[str]) -> str:
    """The sentence that names the figures of a result that are not fully played; or nothing."""
    return (
        f"Not fully modelled, so played without some effects: {', '.join(names)}." if names else ""
    )
