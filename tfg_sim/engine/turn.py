"""The end of one turn and the start of the next."""

from tfg_sim.engine.bits import bit, but_lowest, has, lowest
from tfg_sim.engine.board import free_spots
from tfg_sim.engine.cards import can_play_card
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.movement import able, destinations, odd_movers, sleepers, targets
from tfg_sim.engine.places import cure, end_game
from tfg_sim.engine.records import NONE, Game, Phase, State
from tfg_sim.game.terms import Ending


@rule
def can_move_or_attack(g: Game, s: State, pieces: int) -> bool:
    while pieces:
        piece = lowest(pieces)
        if has(s.field, piece) and targets(g, s, piece) | sleepers(g, s, piece):
            return True
        if destinations(g, s, piece):
            return True
        pieces = but_lowest(pieces)
    return False


@inline
def _can_act(g: Game, s: State) -> bool:
    pieces = able(g, s)
    plain = pieces & ~odd_movers(g, s) & s.field
    # Nearly always the first piece on the field has somewhere to go.
    if plain and g.board.neighbours[s.spot[lowest(plain)]] & free_spots(g, s):
        return True
    return can_move_or_attack(g, s, pieces) or can_play_card(g, s)


@inline
def open_turn(g: Game, s: State, seat: int) -> None:
    s.turn += 1
    s.seat = s.chooser = seat
    s.next_seat = 1 - seat
    s.phase = Phase.TURN
    s.card_action = NONE
    s.mover = NONE
    s.waits_now = s.waits_next & g.team[seat]
    s.waits_next &= ~g.team[seat]
    timed = s.waits_timed
    while timed:
        if s.waits_until[lowest(timed)] < s.turn:
            s.waits_timed &= ~bit(lowest(timed))
        timed = but_lowest(timed)
    recovering = g.recovers & s.afflicted & g.team[seat]
    while recovering:
        piece = lowest(recovering)
        if has(g.figure[piece].recovers, s.condition[piece]):
            cure(s, piece)
        recovering = but_lowest(recovering)


@rule
def end_turn(g: Game, s: State) -> None:
    if s.turn >= g.rules.turn_limit:
        end_game(s, NONE, Ending.TURN_LIMIT)
        return
    s.last_mover[s.seat], s.last_left[s.seat] = s.mover, s.left
    open_turn(g, s, s.next_seat)
    if not _can_act(g, s):
        s.turn -= 1
        end_game(s, 1 - s.seat, Ending.NO_MOVE)


@rule
def judge_opening(g: Game, s: State) -> None:
    """For a turn that did not follow another: a stuck starter passes, and anyone else has lost."""
    if can_move_or_attack(g, s, able(g, s)) or can_play_card(g, s):
        return
    if s.turn == 1:
        end_turn(g, s)
    else:
        s.turn -= 1
        end_game(s, 1 - s.seat, Ending.NO_MOVE)
