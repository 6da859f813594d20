"""How widely and how deeply each level of `search` looks."""

from typing import NamedTuple

from tfg_sim.engine.layout import F64, I64


class Breadth(NamedTuple):
    """Of a turn's actions, `width` are judged, while their hunch is within `doubt` of the first.

    The best `keep` of those within `margin` of the best are then searched deeper.
    """

    width: I64
    doubt: F64
    keep: I64
    margin: F64


class Level(NamedTuple):
    turns: I64
    own: Breadth
    reply: Breadth


LEVELS = (
    Level(1, own=Breadth(4, 2.5, 1, 0.0), reply=Breadth(1, 0.0, 1, 0.0)),
    Level(2, own=Breadth(8, 3.5, 2, 0.025), reply=Breadth(3, 1.5, 1, 0.0)),
    Level(2, own=Breadth(16, 5.0, 4, 0.08), reply=Breadth(6, 3.0, 1, 0.0)),
    Level(3, own=Breadth(24, 6.0, 5, 0.1), reply=Breadth(7, 3.5, 2, 0.04)),
    Level(3, own=Breadth(48, 9.0, 8, 0.16), reply=Breadth(14, 5.0, 4, 0.08)),
    Level(4, own=Breadth(48, 9.0, 8, 0.16), reply=Breadth(14, 5.0, 3, 0.06)),
)
