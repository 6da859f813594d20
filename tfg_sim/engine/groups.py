"""Which pieces a group holds, and whether a proviso is true."""

from tfg_sim.engine.actions import seat_of
from tfg_sim.engine.bits import bit, but_lowest, count, has, lowest
from tfg_sim.engine.board import pieces_on
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.records import NONE, Game, GroupData, ModifierData, State
from tfg_sim.game.groups import Fact, Range
from tfg_sim.game.terms import Zone


@inline
def in_zone(s: State, zone: int) -> int:
    if zone != Zone.CENTER:
        return s.field if zone == Zone.FIELD else s.bench
    found = 0
    for seat in range(2):
        for place in range(s.in_center[seat]):
            found |= bit(s.center[seat][place])
    return found


@inline
def fitting(s: State, group: GroupData, pieces: int) -> int:
    """Those of the pieces whose side, print and condition fit, wherever they are."""
    pieces &= group.pieces
    if group.conditions:
        pieces &= s.afflicted
        rest = pieces
        while rest:
            if not has(group.conditions, s.condition[lowest(rest)]):
                pieces &= ~bit(lowest(rest))
            rest = but_lowest(rest)
    return pieces


@rule
def members(g: Game, s: State, piece: int, index: int, foe: int) -> int:
    """The pieces in one of this piece's groups. `foe` is NONE outside a battle."""
    group = g.group[piece][index]
    if not group.pieces:
        return 0
    if group.range == Range.ANYWHERE or group.zone != Zone.FIELD:
        return fitting(s, group, in_zone(s, group.zone))
    spot, spots = s.spot[piece], 0
    if foe == NONE and not has(s.field, piece):
        return 0
    if group.range == Range.WITHIN:
        spots = g.board.within[spot][group.distance]
    elif foe != NONE and group.range == Range.BESIDE_FOE:
        spots = g.board.neighbours[s.spot[foe]]
    elif foe != NONE and g.board.beyond[spot][s.spot[foe]] != NONE:
        spots = bit(g.board.beyond[spot][s.spot[foe]])
    return fitting(s, group, pieces_on(s, spots))


@rule
def provisos_hold(g: Game, s: State, piece: int, first: int, number: int, foe: int) -> bool:
    for index in range(first, first + number):
        fact = g.group[piece][index].fact
        if fact == Fact.WITH:
            holds = members(g, s, piece, index, foe) != 0
        elif fact == Fact.AT_ENTRY:
            entries = g.board.entries[0] | g.board.entries[1]
            holds = (foe != NONE or has(s.field, piece)) and has(entries, s.spot[piece])
        elif fact == Fact.FROM_BENCH:
            holds = has(s.bench, piece)
        elif fact == Fact.ATTACKING:
            holds = foe != NONE and seat_of(piece) == s.seat
        elif fact == Fact.FOE_IS:
            holds = foe != NONE and fitting(s, g.group[piece][index], bit(foe)) != 0
        else:
            holds = has(s.afflicted, piece) == (fact == Fact.AFFLICTED)
        if not holds:
            return False
    return True


@rule
def times_applied(
    g: Game, s: State, owner: int, modifier: ModifierData, piece: int, foe: int
) -> int:
    """How often a modifier of the owner's counts for the piece."""
    if modifier.aura == NONE:
        if owner != piece:
            return 0
    elif not has(s.field, owner) or not has(members(g, s, owner, modifier.aura, NONE), piece):
        return 0
    if not provisos_hold(g, s, owner, modifier.first_proviso, modifier.provisos, foe):
        return 0
    return 1 if modifier.per == NONE else count(members(g, s, owner, modifier.per, foe))
