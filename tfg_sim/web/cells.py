"""A figure as the editor's fields, which are read exactly as the cells of a sheet are."""

from __future__ import annotations

from dataclasses import replace

from tfg_sim.english.writing import effect_text, power_text
from tfg_sim.files.columns import COLUMNS, OWN_COLUMNS
from tfg_sim.files.output import csv_text
from tfg_sim.files.roster import read_sheet, sheet_rows
from tfg_sim.game.errors import InputError, Problem, raise_any
from tfg_sim.game.figure import Figure
from tfg_sim.game.limits import MAX_SEGMENTS
from tfg_sim.web.asked import Asked, Json

_SEGMENT_COLUMNS = COLUMNS[len(OWN_COLUMNS) :]
_HEADER = ["arc (96ths)" if column == "arc" else column for column in COLUMNS]
_FIRST_ROW = 2


def cells_of(figure: Figure) -> Json:
    _, *rows = (dict(zip(COLUMNS, map(str, row), strict=True)) for row in sheet_rows([figure]))
    segments = [
        {column: row[column] for column in _SEGMENT_COLUMNS} | {"effect": effect_text(one.effect)}
        for row, one in zip(rows, figure.wheel.segments, strict=True)
    ]
    own = {column: rows[0][column] for column in OWN_COLUMNS}
    return own | {"power": power_text(figure.power), "segments": segments}


def typed_cells(asked: Asked) -> Json:
    segments = asked.get("segments", list)
    if not 0 < len(segments) <= MAX_SEGMENTS:
        raise InputError(f"A wheel has 1 to {MAX_SEGMENTS} segments.", key="arcs")
    rows = [
        {column: one.text(column) for column in _SEGMENT_COLUMNS} for one in map(Asked, segments)
    ]
    return {column: asked.text(column) for column in OWN_COLUMNS} | {"segments": rows}


def read_cells(cells: Json, was: Figure) -> Figure:
    """A problem's key names its field: `mp`, `arcs`, or `2.damage` for the third segment's."""
    if not cells["figure"].strip():
        raise InputError("The name is empty.", "Give the figure a name.", key="figure")
    # What was not retyped keeps its meaning, and spares the grammar.
    effects = {effect_text(one.effect): str(one.effect) for one in was.wheel.segments}
    own: Json = cells | (
        {"power": str(was.power)} if cells["power"] == power_text(was.power) else {}
    )
    rows = [
        own | one | {"effect": effects.get(one["effect"], one["effect"])} for one in own["segments"]
    ]
    sheet = [_HEADER, *([" ".join(row[column].split()) for column in COLUMNS] for row in rows)]
    reading = read_sheet(csv_text(sheet).encode())
    raise_any(list(map(_at_field, reading.errors)))
    if [len(figure.wheel.segments) for figure in reading.figures] != [len(rows)]:
        raise InputError("A sheet would not read this back.", "Try another name.", key="figure")
    return reading.figures[0]


def _at_field(problem: Problem) -> Problem:
    if problem.column in OWN_COLUMNS:
        return replace(problem, key=problem.column)
    if problem.column and len(problem.rows) == 1:
        return replace(problem, key=f"{problem.rows[0] - _FIRST_ROW}.{problem.column}")
    if problem.column == "arc":  # the reader's fix speaks of a sheet's heading
        return replace(problem, key="arcs", fix="Make up the difference in another arc.")
    return replace(problem, key="arcs" if problem.column else "figure")
