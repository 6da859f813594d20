"""How values and results draw themselves.

A views module registers its types with `html.register(Type, function)` and `plot.register(Type,
function)`, and is named in `_MODULES`. It is imported only when something is first drawn.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import singledispatch
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from tfg_sim.game.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MODULES = [
    "wheel",
    "duel",
    "odds_table",
    "compare",
    "matrix",
    "ladder",
    "board",
    "replay",
    "balance",
    "metagame",
    "report.balance",
    "sensitivity",
    "tune",
    "build",
    "diff",
]


@singledispatch
def html(value: object) -> str:
    """The HTML that a notebook shows for a value or a result."""
    if not _load_until(lambda: html.dispatch(type(value)) is not html.dispatch(object)):
        raise TypeError(f"A {type(value).__name__} has no drawing.")
    return html(value)


@singledispatch
def plot(result: object, ax: Axes | None = None) -> Axes:
    """Draw a figure's wheel or a study's chart, on `ax` or on new axes, and return the axes."""
    if not has_chart(result):
        raise InputError(
            f"A {type(result).__name__} has no chart. Plot a figure or a study's result."
        )
    return plot(result, ax)


def has_chart(result: object) -> bool:
    return _load_until(lambda: plot.dispatch(type(result)) is not plot.dispatch(object))


def _load_until(found: Callable[[], bool]) -> bool:
    # Stopping early spares a wheel the libraries that later views need.
    for name in _MODULES:
        import_module(f"tfg_sim.views.{name}")
        if found():
            return True
    return False


_VIEWS = {
    "Balance": "balance",
    "LevelCheck": "balance",
    "Build": "build",
    "Combinations": "combinations",
    "Combo": "combinations",
    "Comparison": "compare",
    "Diff": "diff",
    "Ladder": "ladder",
    "Matrix": "matrix",
    "Metagame": "metagame",
    "Replay": "replay",
    "Turn": "narration",
    "Report": "report.balance",
    "RosterTuning": "tune_all",
    "Sensitivity": "sensitivity",
    "Tuning": "tune",
}


def view_of(value: object) -> ModuleType:
    kind = value if isinstance(value, type) else type(value)
    return import_module(f"tfg_sim.views.{_VIEWS[kind.__name__]}")
