"""Who can act, and where an MP move can go."""

from tfg_sim.engine.actions import seat_of
from tfg_sim.engine.bits import bit, but_lowest, has, lowest
from tfg_sim.engine.board import free_spots, reach, spots_of, straight_reach
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.groups import fitting, times_applied
from tfg_sim.engine.records import NONE, Game, State
from tfg_sim.game.power import Stat


@inline
def waiting(s: State) -> int:
    return s.waits_now | s.waits_timed


@inline
def able(g: Game, s: State) -> int:
    """The pieces of the side on turn that may move or attack."""
    return g.team[s.seat] & (s.field | s.bench) & ~(waiting(s) | s.dormant)


@inline
def odd_movers(g: Game, s: State) -> int:
    """The pieces whose MP move is not simply their printed MP over open spots."""
    return -1 if g.passable & s.field or s.turn == 1 or g.rules.no_return else g.odd_movers | s.slow


@inline
def plain_destinations(g: Game, s: State, piece: int, free: int, open_spots: int) -> int:
    """`destinations` for a piece that is no odd mover. Sleepers' spots are open but not free."""
    from_field = g.board.neighbours[s.spot[piece]] & open_spots
    from_bench = g.board.entries[seat_of(piece)] & free
    first = from_field if has(s.field, piece) else from_bench
    return reach(g, first, g.mp[piece], open_spots) & free


@rule
def mp_of(g: Game, s: State, piece: int) -> int:
    mp = g.mp[piece] - (s.slow >> piece & 1)
    if s.turn == 1:
        mp -= g.rules.first_turn_penalty
    gain = loss = 0
    owners = g.mp_auras & s.field | bit(piece)
    while owners:
        owner = lowest(owners)
        for index in range(g.figure[owner].modifiers):
            modifier = g.figure[owner].modifier[index]
            if modifier.stat == Stat.MP:
                change = modifier.amount * times_applied(g, s, owner, modifier, piece, NONE)
                if modifier.aura == NONE:
                    mp += change
                else:
                    gain, loss = max(gain, change), min(loss, change)
        owners = but_lowest(owners)
    return min(max(mp + gain + loss, 0), g.board.size)


@rule
def destinations(g: Game, s: State, piece: int) -> int:
    """The spots on which an MP move of this piece may end, Wait and sleep aside."""
    figure, seat, free = g.figure[piece], seat_of(piece), free_spots(g, s)
    mp = mp_of(g, s, piece)
    passed = s.dormant
    hosts = g.passable & s.field
    while hosts:
        host = lowest(hosts)
        if fitting(s, g.group[host][g.figure[host].passable], bit(piece)):
            passed |= bit(host)
        hosts = but_lowest(hosts)
    if has(s.field, piece):
        if figure.pass_through != NONE:
            passed |= fitting(s, g.group[piece][figure.pass_through], s.field)
        open_spots = free | spots_of(s, passed)
        spots = reach(g, g.board.neighbours[s.spot[piece]] & open_spots, mp, open_spots) & free
        if figure.straight and mp:
            spots |= straight_reach(g, s.spot[piece], figure.straight, free)
    elif has(g.enters_last, piece) and s.bench & g.team[seat] & ~g.enters_last:
        return 0
    else:
        spots = reach(g, g.board.entries[seat] & free, mp, free | spots_of(s, passed)) & free
    if g.rules.no_return and s.last_mover[seat] == piece:
        spots &= ~bit(s.last_left[seat])
    return spots


@inline
def targets(g: Game, s: State, piece: int) -> int:
    """The spots of the enemies next to a piece on the field."""
    return g.board.neighbours[s.spot[piece]] & s.held[1 - seat_of(piece)]


@inline
def sleepers(g: Game, s: State, piece: int) -> int:
    """The spots of the allies that a piece on the field could wake."""
    return g.board.neighbours[s.spot[piece]] & spots_of(s, s.dormant & g.team[seat_of(piece)])
