"""Which module shows each kind of value.

A module gives `page(value)`, and may give `summary(value)` and `chart(value, ax)`. It is imported
only when it is first needed.
"""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from tfg_sim.game.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CLASSES = {
    "advise": ("Advice",),
    "balance": ("Balance", "LevelCheck"),
    "board": ("Board", "Position"),
    "breakpoints": ("DamageLadder",),
    "build": ("Build",),
    "check": ("FileCheck",),
    "combinations": ("Combinations", "Combo"),
    "compare": ("Comparison",),
    "diff": ("Diff",),
    "duel": ("Duel",),
    "figure": ("Figure", "Wheel"),
    "fit": ("Fit",),
    "imported": ("Imported",),
    "ladder": ("Ladder",),
    "matrix": ("Matrix",),
    "metagame": ("Metagame",),
    "narration": ("Turn",),
    "odds_table": ("OddsTable",),
    "playtest": ("Playtest",),
    "replay": ("Replay",),
    "report.balance": ("Report",),
    "review": ("Review",),
    "roster": ("Roster",),
    "sensitivity": ("Sensitivity",),
    "tune": ("Tuning",),
    "tune_all": ("RosterTuning",),
}
_MODULES = {name: module for module, names in _CLASSES.items() for name in names}


def view_of(value: object) -> ModuleType | None:
    """The module for a value, or for a class."""
    kinds = (value if isinstance(value, type) else type(value)).__mro__
    ours = (kind.__name__ for kind in kinds if kind.__module__.startswith("tfg_sim."))
    module = next(filter(None, map(_MODULES.get, ours)), None)
    return import_module(f"tfg_sim.views.{module}") if module else None


def plot(result: object, ax: Axes | None = None) -> Axes:
    """Draw a figure's wheel or a study's chart, on `ax` or on new axes, and return the axes."""
    chart = getattr(view_of(result), "chart", None)
    if chart is None or isinstance(result, type):
        kind = type(result).__name__
        raise InputError(f"A {kind} has no chart.", "Plot a figure or a study's result.")
    drawn: Axes = chart(result, ax)
    return drawn
