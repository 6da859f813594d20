"""What the computer players keep: the fitted weights, what they know of a match, and room to think.

The evaluation is a network with one hidden layer. Each input has a row of weights for either
role: the side on turn, and the side that is not.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from tfg_sim.engine.layout import F32, F64, I8, I16, I32, I64, Flag, Pieces, Spots, blank, fields
from tfg_sim.engine.records import PIECES, Options, State
from tfg_sim.game.card import CardKind
from tfg_sim.game.limits import MAX_SPOTS
from tfg_sim.game.terms import Condition
from tfg_sim.players.lanes import LANES

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")

ON_TURN, OFF_TURN = 0, 1
PACES = 3  # MP of 1 or less, 2, and 3 or more
FAR = 11  # distances count up to this
CROWD = 7  # as do numbers of figures
MAX_PLY = 96
MAX_CANDIDATES = 512
KEPT_VERDICTS = 12
KEPT_BATTLES = 1024
HISTORY = 2048


class Quality(IntEnum):
    """What a figure is like. Chances are means over the enemy team, from the battle odds."""

    ONE = 0
    SLOW = 1
    FAST = 2
    FELLS = 3
    FALLS = 4
    STUNS = 5
    WEAKENS = 6
    DISPLACES = 7
    LEAPS = 8
    DELAYS = 9
    FELLS_SQUARED = 10
    FELLS_BY_PACE = 11
    FALLS_BY_PACE = 12
    PASSES = 13
    IS_HINDERED = 14


class Standing(IntEnum):
    """Where a figure is, and what else is true of it. Each weighs every `Quality`."""

    FIELD = 0
    BENCH = 1
    NEXT_OUT = 2  # of the Center
    CENTER = 3
    KEEPER = 4
    ENGAGED = 5
    AFFLICTED = 6
    RESTING = 7


QUALITIES, STANDINGS = len(Quality), len(Standing)


class Sign(IntEnum):
    """What is true of a side as a whole."""

    THREATENS_GOAL = 0
    THREATENS_GOAL_TWICE = 1
    NEARS_GOAL = 2  # two moves from it
    NEARS_GOAL_TWICE = 3
    CAN_KEEP_GOAL = 4
    CAN_BLOCK_ENTRY = 5
    CAN_ENTER = 6
    SHUT_OUT = 7
    ONE_ENTRY_LEFT = 8
    CAN_SURROUND = 9
    CAN_SURROUND_TWO = 10
    CAN_SURROUND_KEEPER = 11
    HALF_SURROUNDS = 12
    CAN_ATTACK = 13
    BEST_EDGE = 14
    BEST_FELLS = 15
    CLEARS_KEEPER = 16
    CLEARS_RAIDER = 17
    LEAPS_TO_GOAL = 18
    MOBILITY = 19
    STUCK = 20
    SLOWED = 21
    DEFENDED = 22
    CHARGED = 23
    LONG_WAIT = 24
    CENTER_FULL = 25
    CAN_SURROUND_RAIDER = 26
    BESIEGES_GOAL = 27


# Where each block of inputs starts.
BY_STANDING = len(Sign)
TO_TARGET = BY_STANDING + STANDINGS * QUALITIES
TO_HOME = TO_TARGET + PACES * (FAR + 1)
TO_ENEMY_ENTRY = TO_HOME + PACES * (FAR + 1)
AT_OWN_ENTRY = TO_ENEMY_ENTRY + FAR + 1
AT_JUNCTION = AT_OWN_ENTRY + 1
WITH_CARD = AT_JUNCTION + 1
WITH_CONDITION = WITH_CARD + len(CardKind)
ON_FIELD = WITH_CONDITION + len(Condition)
INPUTS = ON_FIELD + CROWD + 1


class Outlook:
    """The chances in one figure's attack on another."""

    fells: F32
    falls: F32
    edge: F32  # what the attack is worth, with knock-outs counting 1
    clears: F32  # the foe leaves its spot
    leaps: F32


class KnownBattle:
    key: I64
    size: I64
    verdict: Annotated[list[I64], KEPT_VERDICTS]
    chance: Annotated[list[F64], KEPT_VERDICTS]


class Candidates:
    size: I64
    killer: I64  # the action that was best the last time at this ply
    action: Annotated[list[I32], MAX_CANDIDATES]
    value: Annotated[list[F64], MAX_CANDIDATES]
    cost: Annotated[list[F64], MAX_CANDIDATES]
    battle: KnownBattle


class Mind:
    weights: Annotated[list[list[list[F32]]], 2, INPUTS, LANES]
    bias: Annotated[list[F32], LANES]
    output: Annotated[list[F32], LANES]
    nothing: Annotated[list[F32], LANES]
    # Sums of weights that hold for a whole match, by role first.
    piece_row: Annotated[list[list[list[list[F32]]]], 2, PIECES, STANDINGS, LANES]
    spot_row: Annotated[list[list[list[list[list[F32]]]]], 2, 2, PACES, MAX_SPOTS, LANES]
    hidden: Annotated[list[F32], LANES]

    knows_board: Flag
    matches: I64  # salts the keys of known battles, so that none need be forgotten
    seat: I8  # whose values are positive
    pace: Annotated[list[I8], PIECES]
    twins: Annotated[list[Pieces], PIECES]  # earlier copies of the same figure
    betters: Annotated[list[Pieces], PIECES]  # teammates of the same MP that battle better
    raiding_ground: Annotated[list[Spots], 2]  # from where a seat's printed MP may reach the goal
    reach: Annotated[list[Spots], PIECES]
    quality: Annotated[list[list[F32]], PIECES, QUALITIES]
    outlook: Annotated[list[list[Outlook]], PIECES, PIECES]
    trial_outlook: Outlook
    trial: State
    options: Options
    stack: Annotated[list[State], MAX_PLY]
    candidates: Annotated[list[Candidates], MAX_PLY]
    known: Annotated[list[KnownBattle], KEPT_BATTLES]
    seen_key: Annotated[list[I32], HISTORY]
    seen_times: Annotated[list[I16], HISTORY]
    tune: Annotated[list[list[F64]], 2, 16]
    evals: I64


@cache
def fitted_weights() -> Any:
    """Rows of `LANES` numbers: the inputs of both roles, then the bias and the output."""
    return np.load(WEIGHTS_FILE)


def new_mind(weights: Any = None) -> Mind:
    mind = blank(Mind)
    rows = fitted_weights() if weights is None else weights
    fields(mind)["weights"] = rows[:-2].reshape(2, INPUTS, LANES)
    fields(mind)["bias"], fields(mind)["output"] = rows[-2:]
    fields(mind)["tune"][:, :8] = [0.1, 3, 0.1, 0.01, 0.05, 0.01, 5, 0.15]
    return mind
