"""How good the start of a turn is for the side on turn, from -1 to 1."""

import math

from tfg_sim.engine.bits import bit, but_lowest, count, has, lowest
from tfg_sim.engine.board import around, free_spots, spots_of
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.movement import odd_movers
from tfg_sim.engine.records import NONE, Game, State
from tfg_sim.players.inputs import (
    CROWD,
    OFF_TURN,
    ON_FIELD,
    ON_TURN,
    WITH_CARD,
    WITH_CONDITION,
    Sign,
    Standing,
)
from tfg_sim.players.lanes import Lanes, lanes_of, plus, plus_scaled, rectified_dot
from tfg_sim.players.mind import Mind
from tfg_sim.players.threats import reach_of, resting

CEILING = 0.97  # a win in hand must beat any position


@inline
def _sign(total: Lanes, mind: Mind, role: int, sign: int, strength: float) -> Lanes:
    return plus_scaled(total, mind.weights[role][sign], strength)


@inline
def _standing(total: Lanes, mind: Mind, role: int, pieces: int, standing: int) -> Lanes:
    while pieces:
        total = plus(total, mind.piece_row[role][lowest(pieces)][standing])
        pieces = but_lowest(pieces)
    return total


@inline
def _holdings(total: Lanes, g: Game, s: State, mind: Mind, role: int, seat: int) -> Lanes:
    """The Center, the cards, and what ails the figures."""
    team = g.team[seat]
    for place in range(s.in_center[seat]):
        standing = Standing.CENTER.value if place else Standing.NEXT_OUT.value
        total = plus(total, mind.piece_row[role][s.center[seat][place]][standing])
    total = _sign(total, mind, role, Sign.CENTER_FULL, s.in_center[seat] == g.rules.center_size)
    cards = s.cards[seat]
    while cards:
        total = plus(total, mind.weights[role][WITH_CARD + g.card[seat][lowest(cards)].kind])
        cards = but_lowest(cards)
    if team & (s.afflicted | s.slow | s.guard | resting(s)):
        total = _standing(total, mind, role, team & s.afflicted, Standing.AFFLICTED)
        total = _standing(total, mind, role, team & s.field & resting(s), Standing.RESTING)
        total = _sign(total, mind, role, Sign.SLOWED, count(team & s.slow))
        total = _sign(total, mind, role, Sign.DEFENDED, count(team & s.guard))
        total = _sign(total, mind, role, Sign.LONG_WAIT, count(team & s.waits_timed))
        afflicted = team & s.afflicted
        while afflicted:
            total = plus(total, mind.weights[role][WITH_CONDITION + s.condition[lowest(afflicted)]])
            afflicted = but_lowest(afflicted)
    return total


@inline
def _surrounds(
    total: Lanes, g: Game, s: State, mind: Mind, role: int, seat: int, once: int, twice: int
) -> Lanes:
    """`once` and `twice` are the spots that one, and that two, of the side's pieces can reach."""
    helpers = s.held[seat] & ~spots_of(s, s.dormant)
    touched = around(g, helpers) & s.held[1 - seat]
    if not touched:
        return total
    half = doomed = 0
    while touched:
        spot = lowest(touched)
        touched = but_lowest(touched)
        total = plus(total, mind.piece_row[1 - role][s.who[spot]][Standing.ENGAGED.value])
        gap, ring = g.board.neighbours[spot] & ~helpers, g.board.neighbours[spot] & helpers
        if but_lowest(gap) or has(g.no_surround, s.who[spot]):
            continue
        # A figure that is part of the ring cannot also close it.
        needed = mind.reach[s.who[lowest(ring)]]
        needed |= mind.reach[s.who[lowest(but_lowest(ring))]] if but_lowest(ring) else 0
        half += 1
        doomed |= bit(spot) if gap & (twice | once & ~needed) else 0
    total = _sign(total, mind, role, Sign.HALF_SURROUNDS, half)
    total = _sign(total, mind, role, Sign.CAN_SURROUND, doomed != 0)
    total = _sign(total, mind, role, Sign.CAN_SURROUND_TWO, count(doomed) > 1)
    total = _sign(total, mind, role, Sign.CAN_SURROUND_KEEPER, has(doomed, g.board.target[seat]))
    raiding = doomed & mind.raiding_ground[1 - seat] != 0
    return _sign(total, mind, role, Sign.CAN_SURROUND_RAIDER, raiding)


@inline
def _side(total: Lanes, g: Game, s: State, mind: Mind, role: int, seat: int) -> Lanes:
    goal, home = g.board.target[seat], g.board.target[1 - seat]
    team, theirs, free = g.team[seat], s.held[1 - seat], free_spots(g, s)
    open_spots, odd, idle = free | spots_of(s, s.dormant), odd_movers(g, s), resting(s)
    one_off = g.board.neighbours[goal] & open_spots
    two_off = one_off | around(g, one_off) & open_spots
    approaches = (one_off, two_off, two_off | around(g, two_off) & open_spots)
    beside_goal = g.board.neighbours[goal] if has(free, goal) else 0
    once = twice = nearing = marked = charged = 0
    edge, fells, keeper, raider, leap = -1.0, 0.0, 0.0, 0.0, 0.0

    pieces = team & (s.field | s.bench)
    while pieces:
        piece = lowest(pieces)
        pieces = but_lowest(pieces)
        pace, here = mind.pace[piece], 0
        if has(s.field, piece):
            here = bit(s.spot[piece])
            total = plus(total, mind.piece_row[role][piece][Standing.FIELD.value])
            total = plus(total, mind.spot_row[role][seat][pace][s.spot[piece]])
            marked += s.defend[piece] != NONE
            charged += s.charge[piece] > 0
        else:
            total = plus(total, mind.piece_row[role][piece][Standing.BENCH.value])
        ready = (idle >> piece & 1) - 1
        spots = mind.reach[piece] = reach_of(g, s, piece, free, open_spots, odd) & ready
        once, twice = once | spots, twice | once & spots
        nearing += (spots | here) & approaches[pace] != 0
        foes = around(g, spots | here) & theirs & ready
        while foes:
            spot = lowest(foes)
            foes = but_lowest(foes)
            outlook = mind.outlook[piece][s.who[spot]]
            edge, fells = max(edge, outlook.edge), max(fells, outlook.fells)
            keeper = max(keeper, outlook.clears * (spot == goal))
            raider = max(raider, outlook.clears * has(mind.raiding_ground[1 - seat], spot))
            leap = max(leap, outlook.leaps * has(beside_goal | bit(goal), spot))

    if edge > -1.0:
        total = _sign(total, mind, role, Sign.CAN_ATTACK, 1.0)
        total = _sign(total, mind, role, Sign.BEST_EDGE, edge)
        total = _sign(total, mind, role, Sign.BEST_FELLS, fells)
        total = _sign(total, mind, role, Sign.CLEARS_KEEPER, keeper)
        total = _sign(total, mind, role, Sign.CLEARS_RAIDER, raider)
        total = _sign(total, mind, role, Sign.LEAPS_TO_GOAL, leap)
    if has(s.held[seat], home):
        total = plus(total, mind.piece_row[role][s.who[home]][Standing.KEEPER.value])
    if nearing:
        open_goal = has(free, goal)
        total = _sign(total, mind, role, Sign.THREATENS_GOAL, has(once, goal))
        total = _sign(total, mind, role, Sign.THREATENS_GOAL_TWICE, has(twice, goal))
        total = _sign(total, mind, role, Sign.NEARS_GOAL, open_goal)
        total = _sign(total, mind, role, Sign.NEARS_GOAL_TWICE, nearing > 1)
        total = _sign(total, mind, role, Sign.BESIEGES_GOAL, not open_goal)
    if marked | charged:
        total = _sign(total, mind, role, Sign.DEFENDED, marked)
        total = _sign(total, mind, role, Sign.CHARGED, charged)
    entries, benched = g.board.entries[seat], team & s.bench != 0
    total = _sign(total, mind, role, Sign.CAN_ENTER, benched & (entries & free != 0))
    total = _sign(total, mind, role, Sign.SHUT_OUT, entries & ~theirs == 0)
    total = _sign(total, mind, role, Sign.ONE_ENTRY_LEFT, count(entries & ~theirs) == 1)
    total = _sign(total, mind, role, Sign.CAN_KEEP_GOAL, has(once, home))
    total = _sign(total, mind, role, Sign.CAN_BLOCK_ENTRY, once & g.board.entries[1 - seat] != 0)
    total = _sign(total, mind, role, Sign.MOBILITY, min(count(once), 20) * 0.1)
    total = _sign(total, mind, role, Sign.STUCK, once == 0)
    total = plus(total, mind.weights[role][ON_FIELD + min(count(team & s.field), CROWD)])
    total = _surrounds(total, g, s, mind, role, seat, once, twice)
    return _holdings(total, g, s, mind, role, seat)


@inline
def hidden_layer(g: Game, s: State, mind: Mind) -> Lanes:
    """The bias plus every input's weights, which is linear in the weights."""
    total = _side(lanes_of(mind.bias), g, s, mind, ON_TURN, s.seat)
    return _side(total, g, s, mind, OFF_TURN, 1 - s.seat)


@rule
def evaluate(g: Game, s: State, mind: Mind) -> float:
    mind.evals += 1
    lead = rectified_dot(hidden_layer(g, s, mind), mind.output)
    return CEILING * lead / math.sqrt(1 + lead * lead)
