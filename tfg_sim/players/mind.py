"""What the computer players keep: fitted weights, what they know of a match, room to think."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, cast

import numpy as np

from tfg_sim.engine.layout import F32, F64, I8, I16, I32, I64, Flag, Pieces, Spots, blank, fields
from tfg_sim.engine.records import PIECES, Options, State
from tfg_sim.game.limits import MAX_SPOTS
from tfg_sim.players.inputs import CUES, INPUTS, PACES, QUALITIES, STANDINGS
from tfg_sim.players.lanes import LANES
from tfg_sim.players.levels import LEVELS, Level

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

NOISE = 0.01  # in a move's value, so that games between the same teams differ
MAX_PLY = 96
MAX_CANDIDATES = 1024  # every move and attack of the largest team on the largest board
KEPT_VERDICTS = 12
KEPT_PAIRS = 8192
KEPT_BATTLES = 1024
KEPT_POSITIONS = 512
HISTORY = 2048


class Outlook:
    """The chances in one figure's attack on another."""

    fells: F32
    falls: F32
    edge: F32  # what the attack is worth, with knock-outs counting 1
    clears: F32  # the foe leaves its spot
    leaps: F32


class Summary:
    """The chances of what one figure does, and suffers, in a battle."""

    fells: F64
    falls: F64
    stuns: F64
    weakens: F64
    displaces: F64
    leaps: F64
    delays: F64


class KnownPair:
    key: I64
    attack: Annotated[list[Summary], 2]  # of either figure on the other


class KnownBattle:
    key: I64
    size: I64
    verdict: Annotated[list[I64], KEPT_VERDICTS]
    chance: Annotated[list[F64], KEPT_VERDICTS]


class Candidates:
    size: I64
    ways: I64  # into which the steps of effects have split the line that leads here
    action: Annotated[list[I32], MAX_CANDIDATES]
    hunch: Annotated[list[F32], MAX_CANDIDATES]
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
    cues: Annotated[list[F32], CUES]
    noise: F64
    levels: Annotated[list[Level], len(LEVELS)]
    level: Level  # of the player that is choosing

    knows_board: Flag
    matches: I64  # salts the keys of known battles, so that none need be forgotten
    seat: I8  # whose values are positive
    pace: Annotated[list[I8], PIECES]
    twins: Annotated[list[Pieces], PIECES]  # earlier copies of the same figure
    betters: Annotated[list[Pieces], PIECES]  # teammates of the same MP that battle better
    raiding_ground: Annotated[list[Spots], 2]  # from where a seat's printed MP may reach the goal
    reach: Annotated[list[Spots], PIECES]
    cover: Annotated[list[Spots], 2]  # by role, where its pieces on the field can be
    full_cover: Annotated[list[Spots], 2]  # and with those on the bench
    rush: Annotated[list[Spots], 2]  # by role, where it can go to threaten the goal
    danger: I8
    exposed: Spots  # own figures one step from being surrounded
    cornered: Spots  # and the enemy's
    approach: Annotated[list[Spots], PACES]  # from where a piece of each pace would threaten to win
    appeal: Annotated[list[F32], MAX_SPOTS]
    quality: Annotated[list[list[F32]], PIECES, QUALITIES]
    outlook: Annotated[list[list[Outlook]], PIECES, PIECES]
    trial_outlook: Outlook
    trial: State
    options: Options
    stack: Annotated[list[State], MAX_PLY]
    candidates: Annotated[list[Candidates], MAX_PLY]
    trial_pair: KnownPair
    pairs: Annotated[list[KnownPair], KEPT_PAIRS]  # from match to match, under one set of rules
    known: Annotated[list[KnownBattle], KEPT_BATTLES]
    seen_key: Annotated[list[I32], HISTORY]
    seen_times: Annotated[list[I16], HISTORY]
    judged_key: Annotated[list[I64], KEPT_POSITIONS]
    judged_value: Annotated[list[F64], KEPT_POSITIONS]
    judged: I64  # positions, ever


@cache
def fitted_weights() -> dict[str, Any]:
    """`cues`, and `rows` of `LANES` numbers: both roles' inputs, then the bias and the output."""
    with np.load(WEIGHTS_FILE) as file:
        return dict(file)


def new_mind(weights: dict[str, Any] | None = None) -> Mind:
    mind, weights = fields(blank(Mind)), weights or fitted_weights()
    mind["weights"] = weights["rows"][:-2].reshape(2, INPUTS, LANES)
    mind["bias"], mind["output"] = weights["rows"][-2:]
    mind["cues"], mind["noise"] = weights["cues"], NOISE
    mind["levels"] = list(LEVELS)
    return cast(Mind, mind)
