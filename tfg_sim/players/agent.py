"""An agent: one set of weights, what it knows of the match, and room to search."""

from typing import Annotated, cast

from tfg_sim.engine.layout import F32, F64, I8, I16, I32, I64, Flag, Pieces, Spots, blank, fields
from tfg_sim.engine.records import PIECES, Options, State
from tfg_sim.game.limits import MAX_SPOTS
from tfg_sim.players.features import FEATURES, HIDDEN, PACES, QUALITIES, STANDINGS, TERMS
from tfg_sim.players.levels import LEVELS, Level
from tfg_sim.players.weights import Weights

MAX_PLY = 96
MAX_CANDIDATES = 1024  # every move and attack of the largest team on the largest board
KEPT_OUTCOMES = 12
KEPT_PAIRS = 8192
KEPT_BATTLES = 16384
KEPT_POSITIONS = 1024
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


class KnownPosition:
    key: I64
    value: F64


class Outcomes:
    key: I64
    size: I64
    outcome: Annotated[list[I64], KEPT_OUTCOMES]
    chance: Annotated[list[F64], KEPT_OUTCOMES]


class Candidates:
    size: I64
    ways: I64  # into which the steps of effects have split the line that leads here
    action: Annotated[list[I32], MAX_CANDIDATES]
    priority: Annotated[list[F32], MAX_CANDIDATES]
    value: Annotated[list[F64], MAX_CANDIDATES]
    cost: Annotated[list[F64], MAX_CANDIDATES]
    outcomes: Outcomes


class Agent:
    weights: Annotated[list[list[list[F32]]], 2, FEATURES, HIDDEN]
    bias: Annotated[list[F32], HIDDEN]
    output: Annotated[list[F32], HIDDEN]
    nothing: Annotated[list[F32], HIDDEN]
    # Sums of weights that hold for a whole match, by role first.
    piece_row: Annotated[list[list[list[list[F32]]]], 2, PIECES, STANDINGS, HIDDEN]
    spot_row: Annotated[list[list[list[list[F32]]]], 2, PACES, 2 * MAX_SPOTS, HIDDEN]
    # By seat, then for each four spots, and for each set of those four.
    reach_row: Annotated[list[list[list[list[list[F32]]]]], 2, 2, MAX_SPOTS // 4, 16, HIDDEN]
    spot_kind: Annotated[list[list[I8]], 2, MAX_SPOTS]  # by seat; alike spots share a row
    # Like all above, each state starts on a cache line.
    stack: Annotated[list[State], MAX_PLY]
    trial: State
    before_spins: State  # of the battle being fought

    ordering: Annotated[list[F32], TERMS]
    level: Level  # of the player that is choosing
    judging: Level  # by which luck is judged
    knock_out: F64  # if not 0, luck is judged by knock-outs alone, at so much each

    knows_board: Flag
    matches: I64  # salts the keys of what holds for one match only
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
    wary: Flag  # of a leap, while a turn is searched
    exposed: Spots  # own figures one step from being surrounded
    cornered: Spots  # and the enemy's
    approach: Annotated[list[Spots], PACES]  # from where a piece of each pace would threaten to win
    appeal: Annotated[list[F32], MAX_SPOTS]
    quality: Annotated[list[list[F32]], PIECES, QUALITIES]
    outlook: Annotated[list[list[Outlook]], PIECES, PIECES]
    trial_outlook: Outlook
    options: Options
    trial_options: Options
    choices: Options
    candidates: Annotated[list[Candidates], MAX_PLY]
    trial_pair: KnownPair
    pairs: Annotated[list[KnownPair], KEPT_PAIRS]  # from match to match, under one set of rules
    battles: Annotated[list[Outcomes], KEPT_BATTLES]
    seen_key: Annotated[list[I32], HISTORY]
    seen_times: Annotated[list[I16], HISTORY]
    positions: Annotated[list[KnownPosition], KEPT_POSITIONS]


def new_agent(weights: Weights) -> Agent:
    agent = fields(blank(Agent))
    agent["weights"] = weights.network[:-2].reshape(2, FEATURES, HIDDEN)
    agent["bias"], agent["output"] = weights.network[-2:]
    agent["ordering"], agent["judging"] = weights.ordering, LEVELS[0]
    return cast(Agent, agent)
