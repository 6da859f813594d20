"""Letters that matplotlib's own font lacks, as in Japanese or Thai names."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NO_FONT = (
    "No installed font has all the letters of the names, so charts show boxes for some. "
    "Install one that does, such as a Noto font, and delete {}."
)


@contextmanager
def borrowed_letters(figure: Figure) -> Iterator[None]:
    """Draw in this block: texts fall back on installed fonts, with one warning if none will do."""
    from matplotlib import get_cachedir
    from matplotlib.font_manager import findfont
    from matplotlib.text import Text

    lacking = False
    for text in figure.findobj(Text):
        if not text.get_text().isascii():
            own = _letters(findfont(text.get_fontproperties()))
            letters = (c for c in text.get_text() if c.isprintable() and ord(c) not in own)
            families = list(map(_family_with, letters))
            lacking |= "" in families
            text.set_fontfamily([*dict.fromkeys([*text.get_fontfamily(), *filter(None, families)])])
    if lacking:
        warnings.warn(_NO_FONT.format(Path(get_cachedir(), "fontlist-*.json")), stacklevel=1)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from")
        yield


@cache
def _letters(path: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # it was removed or damaged after matplotlib listed it
        return frozenset()
    return frozenset(font.get_charmap() if font.scalable else ())


@cache
def _family_with(letter: str) -> str:
    from matplotlib.font_manager import fontManager

    regular = (f for f in fontManager.ttflist if f.style == "normal" and f.weight in (400, 500))
    fonts = sorted(regular, key=lambda font: ("Sans" not in font.name, font.name))
    # A last-resort font claims every letter, and draws boxes.
    real = (font for font in fonts if "lastresort" not in font.name.replace(" ", "").lower())
    return next((font.name for font in real if ord(letter) in _letters(font.fname)), "")
