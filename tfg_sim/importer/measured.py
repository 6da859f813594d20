"""Snap arcs that were measured by hand to the grid of 24ths on which wheels are printed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from statistics import median

from tfg_sim.files.paths import FilePath
from tfg_sim.files.roster import read_roster, read_sheet
from tfg_sim.files.text import read_bytes
from tfg_sim.game.arcs import UNITS, show
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import WHOLE_WHEEL
from tfg_sim.importer.imported import Correction, Imported

GRID = 24
# In steps of the grid. Two arcs that miss by a whole step between them, in opposite directions,
# fit the wheel with that step moved just as well.
_MOST_ERROR = Fraction(1, 2)
_MOST_SPREAD = Fraction(85, 100)
_UNIT_MARGIN = Fraction(1, 100)  # two units whose distances from the sums differ less are rivals


def read_measured(path: FilePath) -> Imported:
    """The sheet's figures on the grid. A wheel that is too rough to snap is an error."""
    units = _likely_units(path)
    measures: dict[str, tuple[Sequence[Fraction], int]] = {}

    def fit(name: str, arcs: Sequence[Fraction], marked: int | None) -> list[Fraction]:
        steps, unit = _snap_in_any(arcs, [marked] if marked else units)
        measures[name] = arcs, unit
        return [Fraction(step * WHOLE_WHEEL, GRID) for step in steps]

    roster = read_roster(path, fit=fit)
    corrections = []
    for figure in roster:
        arcs, unit = measures[figure.name]
        for place, (segment, arc) in enumerate(zip(figure.wheel.segments, arcs, strict=True), 1):
            snapped = float(segment.arc * unit / WHOLE_WHEEL)
            corrections.append(
                Correction(
                    figure.name, place, segment.attack, UNITS[unit], float(arc), snapped,
                    int(segment.arc),
                )
            )  # fmt: skip
    used = " and ".join(dict.fromkeys(correction.unit for correction in corrections))
    notices = (*roster.notices, f"{path}: arcs are read as {used}.")
    return Imported(replace(roster, notices=notices), corrections=tuple(corrections))


def _likely_units(path: FilePath) -> list[int]:
    """The unit nearest to the sums of the unmarked wheels; 96 and 100 both, if it is close."""
    sums = []

    def note_sum(_: str, arcs: Sequence[Fraction], marked: int | None) -> Sequence[Fraction]:
        if not marked:
            sums.append(sum(arcs, Fraction(0)))
        return arcs

    read_sheet(read_bytes(path), fit=note_sum)
    middle = median(sums) if sums else Fraction(360)
    misses = {unit: abs(middle - unit) / max(middle, Fraction(unit)) for unit in UNITS}
    units = sorted(UNITS, key=misses.__getitem__)
    return [unit for unit in units if misses[unit] <= misses[units[0]] + _UNIT_MARGIN]


def _snap_in_any(arcs: Sequence[Fraction], units: list[int]) -> tuple[list[int], int]:
    """Rounding keeps order, so two units that both fill the wheel give the same wheel."""
    refusals = []
    for unit in units:
        try:
            return snap(arcs, unit), unit
        except InputError as error:
            refusals.append(error)
    raise refusals[0]


def snap(arcs: Sequence[Fraction], unit: int) -> list[int]:
    """Each arc in 24ths, where the whole wheel is `unit`.

    Arcs are not scaled to fill the wheel first, since that would hide a forgotten segment.
    """
    if len(arcs) > GRID:
        raise InputError(f"A wheel on a grid of 24ths has at most {GRID} segments.")
    step = Fraction(unit, GRID)
    sizes = [arc / step for arc in arcs]
    steps = [floor(size + Fraction(1, 2)) for size in sizes]
    if 0 in steps:
        place = steps.index(0)
        raise InputError(
            f"Segment {place + 1} measures {show(arcs[place])}, under half of the smallest printed "
            f"arc, which is {show(step)} in {UNITS[unit]}. Measure it again."
        )
    for place, size in enumerate(sizes):  # an arc just halfway goes the way that fills the wheel
        if sum(steps) > GRID and steps[place] - size == _MOST_ERROR and steps[place] > 1:
            steps[place] -= 1
    errors = [size - count for size, count in zip(sizes, steps, strict=True)]
    long, short = errors.index(max(errors)), errors.index(min(errors))

    def named(place: int) -> str:
        return f"segment {place + 1} ({show(arcs[place])})"

    if sum(steps) != GRID:
        lacking = sum(steps) < GRID
        doubtful = long if lacking else short
        if abs(sum(steps) - GRID) == 1 and abs(errors[doubtful]) > Fraction(1, 4):
            advice = f"Measure again, {named(doubtful)} first."
        else:
            advice = f"Is a segment {'missing' if lacking else 'listed twice'}, or mistyped?"
        raise InputError(
            f"The arcs sum to {show(sum(arcs, Fraction(0)))} and snap to "
            f"{show(sum(steps) * step)}, but in {UNITS[unit]} a wheel is {unit}. {advice}"
        )
    if errors[long] - errors[short] > _MOST_SPREAD and steps[short] > 1:
        raise InputError(
            f"Too rough to snap: {named(long)} and {named(short)} could be "
            f"{show(steps[long] * step)} and {show(steps[short] * step)}, or "
            f"{show((steps[long] + 1) * step)} and {show((steps[short] - 1) * step)}. "
            "Measure them again."
        )
    return steps
