"""CSV and TSV, with whichever separator the file uses."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from tfg_sim.files.output import from_text
from tfg_sim.files.sheets.grid import Grid
from tfg_sim.game.errors import InputError

_SEPARATORS = ",;\t|"
_MAX_LINES = 1_100_000  # a spreadsheet may save all of its empty rows
_MAX_LINE_LENGTH = 200_000


def read_delimited(text: str, known_headings: Callable[[list[str]], int]) -> Grid:
    """The separator is the one that a `sep=` line names, or that finds the most known headings."""
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise InputError(f"it has more than the limit of {_MAX_LINES:,} lines.")
    if named := re.match(r'"?sep=([^\w"\r\n])"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE):
        separator, text = named[1], "\n" + text[named.end() :]
    else:
        start = text[:_MAX_LINE_LENGTH].splitlines()[:200]
        separator = max(
            [s for s in _SEPARATORS if any(s in row for row in start)] or _SEPARATORS[0],
            key=lambda s: (_best_header(start, s, known_headings), sum(s in row for row in start)),
        )
    try:
        return _read(text, separator, strict=True)
    except csv.Error:
        return _read(text, separator, strict=False)


def _best_header(lines: list[str], separator: str, known: Callable[[list[str]], int]) -> int:
    best = 0
    for line in lines:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            best = max(best, known(list(islice(filter(None, cells), 200))))
    return best


def _read(text: str, separator: str, *, strict: bool) -> Grid:
    """Loose reading allows `"a" ,b`, but not a stray quote that swallows the rows after it."""
    grid, number = Grid(separator=separator), 0
    lines = map(_checked, io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if not any(cells):
                continue
            if not strict and any("\n" in cell or "\r" in cell for cell in cells):
                raise InputError(f'row {number} has a quotation mark (") that is never closed.')
            for column, cell in enumerate(cells):
                if cell:
                    grid.put(number, column, from_text(cell))
            grid.widths[number] = len(cells)
    except csv.Error:
        if strict:
            raise
        raise InputError(
            f'row {number + 1} has a cell without end. Look for a quotation mark (") left open.'
        ) from None
    return grid


def _checked(line: str) -> str:
    if len(line) > _MAX_LINE_LENGTH:
        raise InputError(f"it has a line past the limit of {_MAX_LINE_LENGTH:,} characters.")
    return line
