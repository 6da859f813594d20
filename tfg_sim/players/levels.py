"""How a player chooses, and how widely and how deeply each level of `search` looks."""

from enum import IntEnum
from typing import NamedTuple

from tfg_sim.engine.layout import F64, I64


class Method(IntEnum):
    """In order of how much must be known of a match."""

    RANDOM = 0
    GREEDY = 1
    OWN = 2  # the user's own player, in Python, whose luck search judges
    SEARCH = 3


class Breadth(NamedTuple):
    """Of a turn's actions, `width` are judged, while within `window` of the first in priority.

    The best `keep` of those within `margin` of the best are then searched deeper.
    """

    width: I64
    window: F64
    keep: I64
    margin: F64


class Level(NamedTuple):
    turns: I64
    own: Breadth
    reply: Breadth
    noise: F64 = 0.01  # in an action's value, so that games between the same teams differ


LEVELS = (
    Level(1, own=Breadth(4, 2.5, 1, 0.0), reply=Breadth(2, 1.0, 1, 0.0)),
    Level(2, own=Breadth(8, 3.5, 2, 0.025), reply=Breadth(3, 1.5, 1, 0.0)),
    Level(3, own=Breadth(14, 5.0, 3, 0.06), reply=Breadth(4, 2.0, 1, 0.0)),
    Level(3, own=Breadth(28, 7.0, 6, 0.12), reply=Breadth(9, 4.0, 2, 0.05)),
    Level(4, own=Breadth(40, 8.0, 7, 0.14), reply=Breadth(12, 5.0, 3, 0.07)),
)
