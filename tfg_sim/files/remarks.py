"""What reading a sheet brings up."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tfg_sim.game.figure import Figure


@dataclass(frozen=True)
class Remark:
    """Something to tell the user about a file, or about some of its rows."""

    text: str
    rows: tuple[int, ...] = ()

    def at(self, file: object) -> str:
        if not self.rows:
            return f"{file}: {self.text}"
        first, last = min(self.rows), max(self.rows)
        where = f"row {first}" if first == last else f"rows {first}-{last}"
        return f"{file}, {where}: {self.text}"


@dataclass
class Reading:
    """The sound figures of a sheet, with the rows of their segments, and all that was wrong."""

    figures: list[Figure] = field(default_factory=list)
    rows: dict[str, tuple[int, ...]] = field(default_factory=dict)
    errors: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)


def some(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
