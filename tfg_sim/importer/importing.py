"""Turn a community list, or a sheet of measured wheels, into a roster."""

from __future__ import annotations

from pathlib import Path

from tfg_sim.files.paths import FilePath
from tfg_sim.game.errors import InputError
from tfg_sim.importer.imported import Imported

_SHEETS = (".csv", ".tsv", ".xlsx", ".ods", ".xls")


def import_roster(path: FilePath, *, measured: bool = False) -> Imported:
    """The figures of a community JSON list or, if `measured`, of a sheet with rough arcs.

    The result holds the `roster`, the `readings` of printed texts, the figures `skipped` and the
    `corrections` of arcs. Nothing is written: pass the roster to `save_roster`.
    """
    if measured:
        from tfg_sim.importer.measured import read_measured

        return read_measured(path)
    if Path(path).suffix.lower() in _SHEETS:
        snap = "To snap arcs that were measured by hand"
        raise InputError(
            f"{path} is a sheet, which needs no importing.",
            f"load_roster() reads it as it is. {snap}, pass measured=True.",
            command_fix=f"--roster reads it as it is. {snap}, add --measured.",
        )
    from tfg_sim.importer.figures import read_community

    return read_community(path)
