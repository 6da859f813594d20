"""Turn a community list, or a sheet of measured wheels, into a roster."""

from __future__ import annotations

from tfg_sim.files.paths import FilePath
from tfg_sim.game.errors import InputError
from tfg_sim.game.limits import MAX_MP
from tfg_sim.game.numbers import read_whole
from tfg_sim.importer.imported import Imported


def import_roster(path: FilePath, *, measured: bool = False, mp: int | None = None) -> Imported:
    """The figures of a community list, as JSON or a sheet; or, if `measured`, of rough arcs.

    `mp` is given to the figures that the list gives none. The result holds the `roster`, the
    `readings` of printed texts, the figures `skipped` and the `corrections` of arcs. Nothing is
    written: pass the roster to `save_roster`.
    """
    if measured:
        from tfg_sim.importer.measured import read_measured

        if mp is not None:
            raise InputError("A measured sheet gives its own MP.", "Fill in its `mp` column.")
        return read_measured(path)
    from tfg_sim.importer.figures import read_community

    return read_community(path, None if mp is None else read_whole(str(mp), "MP", MAX_MP))
