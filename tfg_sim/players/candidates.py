"""The legal actions that are worth a look. Replies get a narrower list than the player's own."""

from tfg_sim.engine.actions import card_of, kind_of, piece_of, seat_of, with_argument
from tfg_sim.engine.bits import bit, but_lowest, has, lowest
from tfg_sim.engine.board import around, free_spots, pieces_on, spots_of
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.legal import list_options
from tfg_sim.engine.movement import able, odd_movers
from tfg_sim.engine.records import Game, Phase, State
from tfg_sim.game.card import CardKind
from tfg_sim.game.position import Act
from tfg_sim.players.mind import MAX_CANDIDATES, Candidates, Mind, Quality
from tfg_sim.players.threats import reach_of


@inline
def _prowess(mind: Mind, piece: int) -> float:
    return mind.quality[piece][Quality.FELLS.value] - mind.quality[piece][Quality.FALLS.value]


@rule
def rank_teammates(g: Game, mind: Mind) -> None:
    """After `size_up`: note which pieces can stand in for which."""
    pieces = g.team[0] | g.team[1]
    while pieces:
        piece = lowest(pieces)
        pieces = but_lowest(pieces)
        mind.twins[piece] = mind.betters[piece] = 0
        others = g.team[seat_of(piece)] & ~bit(piece)
        while others:
            other = lowest(others)
            others = but_lowest(others)
            if g.number[other] == g.number[piece] and other < piece:
                mind.twins[piece] |= bit(other)
            lead = _prowess(mind, other) - _prowess(mind, piece)
            plain = not has(g.odd_movers | g.no_attack_after_move, other)
            if plain and g.mp[other] == g.mp[piece] and (lead > 0 or (lead == 0 and other < piece)):
                mind.betters[piece] |= bit(other)


@inline
def _stood_in_for(g: Game, s: State, mind: Mind, reply: bool) -> int:
    """Benched pieces that need no look, as another on the bench does the same or better."""
    bench = rest = able(g, s) & s.bench
    found = 0
    while rest:
        piece = lowest(rest)
        found |= bit(piece) * ((mind.twins[piece] | mind.betters[piece] * reply) & bench != 0)
        rest = but_lowest(rest)
    return found


@rule
def _attackers(g: Game, s: State, pieces: int) -> int:
    free, front = free_spots(g, s), around(g, s.held[1 - s.seat])
    open_spots, odd = free | spots_of(s, s.dormant), odd_movers(g, s)
    found = pieces & pieces_on(s, front)
    pieces &= ~found & ~g.no_attack_after_move
    while pieces:
        piece = lowest(pieces)
        found |= bit(piece) * (reach_of(g, s, piece, free, open_spots, odd) & front != 0)
        pieces = but_lowest(pieces)
    return found


@inline
def _card_mask(g: Game, s: State, action: int, mask: int, spare: int, reply: bool) -> int:
    kind = g.card[s.seat][card_of(action)].kind
    if kind <= CardKind.X_ACCURACY:
        return 0 if reply else _attackers(g, s, mask & able(g, s) & ~spare)
    if kind == CardKind.X_DEFEND:
        return (
            0
            if reply
            else mask & pieces_on(s, around(g, around(g, s.held[1 - s.seat]) | s.held[1 - s.seat]))
        )
    if kind == CardKind.LONG_THROW or kind == CardKind.SWITCH:
        if reply or has(spare, piece_of(action)):
            return 0
        return mask & ~spare if kind == CardKind.SWITCH else mask
    return 0 if reply and kind != CardKind.FULL_HEAL else mask


@inline
def _add(found: Candidates, size: int, action: int, mask: int) -> int:
    while mask and size < MAX_CANDIDATES:
        found.action[size] = with_argument(action, lowest(mask))
        size, mask = size + 1, but_lowest(mask)
    return size


@rule
def list_candidates(g: Game, s: State, mind: Mind, found: Candidates, reply: bool) -> None:
    options, size, spare, ends = mind.options, 0, 0, -1
    list_options(g, s, options)
    if s.phase == Phase.TURN:
        spare = _stood_in_for(g, s, mind, reply)
    elif s.phase == Phase.AFTER_CARD:
        for_battle = g.card[s.seat][card_of(s.card_action)].kind <= CardKind.X_ACCURACY
        ends = around(g, s.held[1 - s.seat]) if for_battle else -1
    for index in range(options.size):
        action, mask = options.stem[index], options.mask[index]
        if kind_of(action) == Act.MOVE:
            mask &= 0 if has(spare, piece_of(action)) else ends
        elif kind_of(action) == Act.CARD:
            mask = _card_mask(g, s, action, mask, spare, reply)
        size = _add(found, size, action, mask)
    for index in range(0 if size else options.size):
        size = _add(found, size, options.stem[index], options.mask[index])
    found.size = size
