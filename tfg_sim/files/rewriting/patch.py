"""The changes to one sheet, whatever kind of file holds it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from enum import IntEnum

from tfg_sim.files.sheets.grid import Grid, Row


class Beside(IntEnum):
    """Where a new row goes. A range of rows that ends there takes it in, unless it is `APART`."""

    ABOVE = -1
    BELOW = 1
    APART = 2


@dataclass
class Patch:
    """Rows are numbered as they were before it. An empty text clears its cell."""

    grid: Grid
    read: set[tuple[int, int]]  # the row and column of each cell that a figure is read from
    changed: dict[int, Row] = field(default_factory=dict)
    removed: set[int] = field(default_factory=set)
    added: dict[tuple[int, Beside], list[Row]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changed or self.removed or self.added)


class Renumbering:
    """Where a patch moves the rows."""

    def __init__(self, patch: Patch) -> None:
        self._removed = sorted(patch.removed)
        self._added = sorted(place for place, rows in patch.added.items() for _ in rows)

    def start(self, row: int, side: int = 0) -> int:
        """The new number of this row, or of the first of those added on one side of it."""
        removed = bisect_left(self._removed, row + (side > 0))
        return row + (side > 0) - removed + bisect_left(self._added, (row, side))

    def span(self, first: int, last: int, reach: Beside) -> tuple[int, int] | None:
        """A range of rows, with those added at its ends; None if all of it is gone."""
        above, below = (Beside.ABOVE, reach) if last > first else (0, 0)
        start = self.start(first, above)
        end = last - bisect_right(self._removed, last) + bisect_right(self._added, (last, below))
        return (start, end) if start <= end else None
