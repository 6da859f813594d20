"""Paths over the board."""

from tfg_sim.engine.bits import bit, but_lowest, has, lowest
from tfg_sim.engine.compiler import inline, rare, rule
from tfg_sim.engine.records import NONE, Game, State, StepData
from tfg_sim.game.verbs import Verb


@inline
def around(g: Game, spots: int) -> int:
    """Every spot next to one of these."""
    table = g.board.around
    near = table[0][spots & 255] | table[1][spots >> 8 & 255]
    near |= table[2][spots >> 16 & 255] | table[3][spots >> 24 & 255]
    if spots >> 32:
        near |= table[4][spots >> 32 & 255] | table[5][spots >> 40 & 255]
        near |= table[6][spots >> 48 & 255] | table[7][spots >> 56 & 255]
    return near


@inline
def free_spots(g: Game, s: State) -> int:
    return g.board.all & ~(s.held[0] | s.held[1])


@inline
def spots_of(s: State, pieces: int) -> int:
    """The spots of pieces on the field."""
    spots = 0
    while pieces:
        spots |= bit(s.spot[lowest(pieces)])
        pieces = but_lowest(pieces)
    return spots


@inline
def pieces_on(s: State, spots: int) -> int:
    pieces = 0
    spots &= s.held[0] | s.held[1]
    while spots:
        pieces |= bit(s.who[lowest(spots)])
        spots = but_lowest(spots)
    return pieces


@inline
def reach(g: Game, first: int, steps: int, open_spots: int) -> int:
    """The spots up to `steps` steps away over open spots, given those one step away."""
    # Three steps are always taken and one picked, as a loop's exit would be mispredicted.
    two = first | around(g, first) & open_spots
    three = two | around(g, two) & open_spots
    seen = first & -(steps > 0) | two & -(steps > 1) | three & -(steps > 2)
    for _ in range(3, steps):
        seen |= around(g, seen) & open_spots
    return seen


@rare
def line_through(g: Game, start: int, through: int) -> int:
    """A neighbouring spot, and all beyond it on the straight line."""
    spots = 0
    while through != NONE and has(g.board.neighbours[start] & ~spots, through):
        spots |= bit(through)
        start, through = through, g.board.beyond[start][through]
    return spots


@rule
def straight_reach(g: Game, start: int, steps: int, free: int, stops: int) -> int:
    spots = 0
    ways = g.board.neighbours[start]
    while ways:
        behind, spot = start, lowest(ways)
        for _ in range(steps):
            if spot == NONE or not has(free, spot):
                break
            spots |= bit(spot)
            if has(stops, spot):
                break
            behind, spot = spot, g.board.beyond[behind][spot]
        ways = but_lowest(ways)
    return spots


@rule
def path_ends(g: Game, start: int, low: int, high: int, free: int) -> int:
    """Where the paths of `low` to `high` steps (1 at least) end that use no free spot twice."""
    # Depth first. The path is kept six bits a spot, and `tried` is the last way out of its end.
    ends, path, steps, tried = 0, start, 1, NONE
    free &= ~bit(start)
    while steps > 0 and high > 0:
        ways = g.board.neighbours[path & 63] & free
        if steps >= low:
            ends |= ways
        if tried != NONE:
            ways &= -2 << tried
        if ways and steps < high:
            path, steps, tried = path << 6 | lowest(ways), steps + 1, NONE
            free &= ~bit(path & 63)
        else:
            path, steps, tried = path >> 6, steps - 1, path & 63
            free |= bit(tried)
    return ends


@rule
def away(g: Game, start: int, source: int, step: StepData, free: int) -> int:
    """Where a `push`, `retreat` or `pull` ends: each step is onto a free spot that is farther from
    the source, or for a `pull` nearer. All but a `retreat` go as far as they can."""
    way = -1 if step.verb == Verb.PULL else 1
    distance = g.board.distance[source]
    ends, front = 0, bit(start)
    for steps in range(1, step.high + 1):
        onward, front = around(g, front) & free, 0
        while onward:
            if distance[lowest(onward)] == distance[start] + way * steps:
                front |= bit(lowest(onward))
            onward = but_lowest(onward)
        if front and steps >= step.low:
            ends = ends | front if step.verb == Verb.RETREAT else front
    return ends
