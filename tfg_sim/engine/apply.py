"""Take an action or a chance outcome, and play on until the next is needed."""

from tfg_sim.engine.actions import argument_of, card_of, kind_of, piece_of
from tfg_sim.engine.battle import attack, evade, ready_spins, resume, take_stop
from tfg_sim.engine.bits import bit, has, lowest
from tfg_sim.engine.cards import take_effect
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.effects import fails_test, knock_out
from tfg_sim.engine.movement import able, sleepers, targets
from tfg_sim.engine.places import check_board, cure, inflict, put
from tfg_sim.engine.records import NONE, Game, Phase, State
from tfg_sim.engine.turn import can_move_or_attack, end_turn
from tfg_sim.game.position import Act


@inline
def _move(g: Game, s: State, piece: int, spot: int) -> None:
    s.mover, s.left = piece if has(s.field, piece) else NONE, s.spot[piece]
    put(s, piece, spot)
    if not check_board(g, s):
        return
    may_attack = has(s.field & ~g.no_attack_after_move, piece)
    if may_attack and targets(g, s, piece) | sleepers(g, s, piece):
        s.phase, s.actors = Phase.AFTER_MOVE, bit(piece)
    else:
        end_turn(g, s)


@rule
def _play_card(g: Game, s: State) -> None:
    s.actors = take_effect(g, s)
    if not check_board(g, s):
        return
    ends_turn = g.card[s.seat][card_of(s.card_action)].ends_turn
    if not ends_turn and can_move_or_attack(g, s, s.actors & able(g, s)):
        s.phase = Phase.AFTER_CARD
    else:
        end_turn(g, s)


@rule
def _take_part_in_battle(g: Game, s: State, kind: int, argument: int) -> None:
    if kind == Act.FIGHT:
        ready_spins(g, s)
        return
    if s.phase == Phase.SPIN:
        if not take_stop(g, s, argument):
            return
    elif kind == Act.SPIN:
        if fails_test(g, s, argument):
            knock_out(s, s.subject)
    elif kind == Act.PLACE:
        put(s, s.subject, argument)
    elif kind == Act.PICK:
        s.aim[lowest(s.steps)] = bit(argument)
    elif kind == Act.INFLICT:
        inflict(g, s, s.subject, argument)
    else:
        evade(g, s)
    resume(g, s)


@rule
def apply(g: Game, s: State, action: int) -> None:
    """The action must be one that `list_options` gave."""
    kind, argument = kind_of(action), argument_of(action)
    if kind == Act.MOVE:
        _move(g, s, piece_of(action), argument)
    elif kind == Act.ATTACK:
        attack(g, s, piece_of(action), s.who[argument])
    elif kind == Act.STOP or kind == Act.TRAINER_MISS:
        end_turn(g, s)
    elif kind == Act.CARD:
        s.card_action, s.phase = action, Phase.TRAINER
    elif kind == Act.TRAINER_HIT:
        _play_card(g, s)
    elif kind == Act.WAKE:
        cure(s, s.who[argument])
        if check_board(g, s):
            end_turn(g, s)
    else:
        _take_part_in_battle(g, s, kind, argument)
