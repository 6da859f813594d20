"""Turns, and how a game ends."""

from tests.reference.battle import attack
from tests.reference.cards import card_actions, play_card
from tests.reference.movement import destinations, surrounded
from tests.reference.powers import auras, movement_points
from tests.reference.state import FALLEN, Choice, kept_action
from tfg_sim.game.position import Act, Action, Outcome
from tfg_sim.game.power import Stat, Trait
from tfg_sim.game.terms import Condition, Ending, Zone

STOP = Action(Act.STOP)


def play(table):
    """The game, from the start of a turn to its end."""
    while table.turn <= table.rules.turn_limit:
        in_play = table.side(table.seat, Zone.FIELD, Zone.BENCH)
        actions = _figure_actions(table, in_play) + card_actions(table)
        if actions:
            yield from _turn(table, (yield Choice(table.seat, actions, starts_turn=True)))
        elif table.turn == 1:
            table.note("starter passes")
        else:
            _end(table, 1 - table.seat, Ending.NO_MOVE, table.turn - 1)
        if table.outcome:
            return
        _next_turn(table)
    _end(table, None, Ending.TURN_LIMIT, table.rules.turn_limit)


def _recover(table):
    for token in table.side(table.seat, Zone.FIELD):
        if token.condition in token.power.recovers:
            table.note("power recovers")
            token.condition = Condition.NONE


def _turn(table, action):
    table.battle = departure = None
    if action.kind == Act.CARD:
        affected = yield from play_card(table, action)
        # A trainer's Miss changes nothing, so nothing is judged after it.
        if affected is not None:
            _judge(table)
        action = yield from _go_on(table, _figure_actions(table, affected or []))
    if action.kind == Act.MOVE:
        token = table.tokens[action.piece]
        departure = (token, token.spot)
        table.place(token, action.spot)
        _judge(table)
        contacts = _contacts(table, token)
        if contacts and token.has(Trait.NO_ATTACK_AFTER_MOVE):
            table.note("power no-attack-after-move")
            contacts = []
        action = yield from _go_on(table, contacts)
    if action.kind == Act.ATTACK:
        yield from attack(table, table.tokens[action.piece], table.tokens[action.other])
        _judge(table)
    if action.kind == Act.WAKE:
        table.note("waking an ally")
        table.tokens[action.other].condition = Condition.NONE
        _judge(table)
    table.departures[table.seat] = departure


def _go_on(table, actions):
    if table.outcome or not actions:
        return STOP
    return (yield Choice(table.seat, [*actions, STOP]))


def _figure_actions(table, tokens):
    actions, mp_auras = [], auras(table, Stat.MP)
    for token in tokens:
        if token.zone not in (Zone.FIELD, Zone.BENCH) or token.sleeps:
            continue
        if table.waits(token):
            if table.turn <= token.power.start_wait:
                table.note("power start wait")
            continue
        spots = destinations(table, token, movement_points(table, token, mp_auras))
        actions += [kept_action(Act.MOVE, token.number, spot) for spot in sorted(spots)]
        actions += _contacts(table, token)
    return actions


def _contacts(table, token):
    """The attacks and wakings open to a figure where it stands."""
    if not token.on_field:
        return []
    return [
        Action(
            Act.WAKE if other.seat == token.seat else Act.ATTACK, token.number, other=other.number
        )
        for other in table.beside(token)
        if other.seat != token.seat or other.sleeps
    ]


def _judge(table):
    """Surrounding, then the goals."""
    for token in surrounded(table):
        table.note("surrounding")
        table.leave(token, FALLEN)
    table.admit_fallen()
    for seat in (table.seat, 1 - table.seat):
        token = table.at.get(table.board.goals[1 - seat])
        if token and token.seat == seat:
            _end(table, seat, Ending.GOAL, table.turn)
            return


def _end(table, winner, ending, turns):
    table.note(f"ending {ending}")
    table.outcome = Outcome(winner, ending, turns)


def _next_turn(table):
    table.turn += 1
    table.seat, table.next_seat = table.next_seat, 1 - table.next_seat
    table.x_attack, table.x_accuracy = {}, set()
    for token in table.tokens:
        on_turn = token.seat == table.seat
        token.waits_now = on_turn and token.waits_next
        token.waits_next = token.waits_next and not on_turn
    _recover(table)
