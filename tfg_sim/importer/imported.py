"""A roster from another kind of file, with everything that was done to get it."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from tfg_sim.english.cells import TextReading as TextReading
from tfg_sim.game.roster import Roster, unmodelled_names

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Skipped:
    figure: str
    reason: str


@dataclass(frozen=True)
class Correction:
    """A measured arc and the one that it snapped to, in the sheet's unit; `arc` is in 96ths."""

    figure: str
    segment: int
    attack: str
    unit: str
    measured: float
    snapped: float
    arc: int


@dataclass(frozen=True)
class Imported:
    roster: Roster
    readings: tuple[TextReading, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    corrections: tuple[Correction, ...] = ()  # every segment of a measured sheet

    @property
    def notices(self) -> tuple[str, ...]:
        return self.roster.notices

    @property
    def unmodelled(self) -> tuple[str, ...]:
        return unmodelled_names(self.roster)

    def __repr__(self) -> str:
        return (
            f"<Imported {len(self.roster)} figures: {len(self.unmodelled)} not fully modelled, "
            f"{len(self.skipped)} more skipped>"
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "figures": list(self.roster.names),
            "unmodelled": list(self.unmodelled),
            "skipped": [asdict(skipped) for skipped in self.skipped],
            "readings": [asdict(reading) for reading in self.readings],
            "corrections": [asdict(correction) for correction in self.corrections],
            "notices": list(self.notices),
        }

    def table(self) -> pl.DataFrame:
        """The corrections of a measured sheet, or else the readings."""
        import polars as pl

        if self.corrections:
            return pl.DataFrame([asdict(correction) for correction in self.corrections])
        columns = dict.fromkeys(TextReading.__dataclass_fields__, pl.String)
        return pl.DataFrame([asdict(reading) for reading in self.readings], schema=columns)
