"""The steps of effects. A step that needs a choice or a chance sets the phase, and is resumed."""

from tfg_sim.engine.actions import seat_of
from tfg_sim.engine.bits import bit, but_lowest, count, has, lowest
from tfg_sim.engine.board import away, free_spots, path_ends
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.groups import in_zone, members, provisos_hold
from tfg_sim.engine.places import (
    change_places,
    cure,
    give_wait,
    inflict,
    leave_field,
    put,
    reach_bench,
)
from tfg_sim.engine.records import Game, Phase, State, StepData
from tfg_sim.engine.wheel import lands_on
from tfg_sim.game.effect import Verb
from tfg_sim.game.groups import Who
from tfg_sim.game.terms import Zone


@inline
def acting_role(s: State) -> int:
    return s.stage & 1


@inline
def current_step(g: Game, s: State) -> StepData:
    return g.step[s.fighter[acting_role(s)].piece][s.first_step + lowest(s.steps)]


@rule
def begin_effect(g: Game, s: State, first_step: int, steps: int) -> None:
    """Judge the provisos, and fix whom each step is aimed at."""
    actor, foe = s.fighter[acting_role(s)].piece, s.fighter[1 - acting_role(s)].piece
    s.first_step, s.steps = first_step, steps
    while steps:
        step = g.step[actor][first_step + lowest(steps)]
        if step.provisos and not provisos_hold(g, s, actor, step.first_proviso, step.provisos, foe):
            aim = 0
        elif step.who == Who.SELF or step.who == Who.FOE:
            aim = bit(actor if step.who == Who.SELF else foe)
        else:
            aim = members(g, s, actor, step.group, foe)
        s.aim[lowest(steps)] = aim & ~bit(actor) if step.who == Who.ONE else aim
        steps = but_lowest(steps)


@inline
def fall(s: State, piece: int) -> None:
    leave_field(s, piece)
    s.fallen |= bit(piece)


@inline
def knock_out(s: State, piece: int) -> None:
    """By a `ko` step."""
    for role in range(2):
        if s.fighter[role].piece == piece and s.fighter[role].guarded:
            return
    fall(s, piece)


@inline
def fails_test(g: Game, s: State, stop: int) -> bool:
    """Whether the figure that spins for a `ko on` step falls at this stop."""
    step, segment = current_step(g, s), g.figure[s.subject].segment[stop]
    return lands_on(step.on_colours, step.on_damage, segment.colour, segment.damage)


@rule
def own_move_ends(g: Game, s: State, step: StepData, actor: int, foe: int) -> int:
    """The other spots that a `retreat`, `move` or `jump` can take the actor to."""
    free, spot = free_spots(g, s), s.spot[actor]
    if step.verb == Verb.RETREAT:
        return away(g, spot, s.spot[foe], step.low, step.high, free, False)
    return path_ends(g, spot if step.verb == Verb.MOVE else s.spot[foe], step.low, step.high, free)


@inline
def is_own_move(verb: int) -> bool:
    return verb == Verb.RETREAT or verb == Verb.MOVE or verb == Verb.JUMP


@inline
def _wait_for(s: State, phase: int, subject: int, seat: int) -> bool:
    s.phase, s.subject, s.chooser = phase, subject, seat
    return True


@rule
def _move(g: Game, s: State, step: StepData, actor: int, foe: int, piece: int) -> bool:
    """A step that moves the piece to a spot that someone may have to pick."""
    chooser, stay = seat_of(actor), bit(s.spot[piece])
    if is_own_move(step.verb):
        places = own_move_ends(g, s, step, actor, foe)
        places |= stay if step.low == 0 or g.rules.moves_optional else 0
    elif piece == actor or g.figure[piece].immune_push:
        return False
    elif step.verb == Verb.PUSH:
        chooser = seat_of(piece)
        places = away(g, s.spot[piece], s.spot[actor], step.low, step.high, free_spots(g, s), True)
    elif has(s.field, actor):
        places = path_ends(g, s.spot[actor], step.low, step.high, free_spots(g, s))
        places |= stay if step.low == 0 else 0
    else:
        return False
    if count(places) > 1:
        s.places = places
        return _wait_for(s, Phase.PLACE, piece, chooser)
    if places:
        put(s, piece, lowest(places))
    return False


@inline
def _swap(g: Game, s: State, actor: int, other: int) -> None:
    if other != actor and not g.figure[other].immune_push:
        change_places(s, actor, other)


@inline
def _within_reach(g: Game, s: State, step: StepData, actor: int) -> int:
    """The pieces to which a step can still do anything."""
    if step.verb == Verb.YIELD:
        return -1
    if step.verb == Verb.WAIT:
        return s.field | s.bench
    if step.verb == Verb.REMOVE:
        return s.fallen
    if step.verb != Verb.SWAP:
        return s.field
    if not has(s.field, actor):
        return 0
    zone = g.group[actor][step.group].zone if step.who == Who.ONE else Zone.FIELD.value
    return in_zone(s, zone)


@inline
def _do_to(g: Game, s: State, step: StepData, actor: int, foe: int, piece: int) -> bool:
    """Do a step to one piece. True if that waits for a choice or a chance."""
    verb = step.verb
    if verb == Verb.WAIT:
        give_wait(g, s, piece, step.amount)
    elif verb == Verb.YIELD:
        s.next_seat = seat_of(foe)
    elif verb == Verb.REMOVE:
        s.removed |= bit(piece)
    elif verb == Verb.SWAP:
        _swap(g, s, actor, piece)
    elif verb == Verb.INFLICT:
        if count(step.conditions) > 1:
            return _wait_for(s, Phase.INFLICT, piece, s.seat)
        inflict(g, s, piece, lowest(step.conditions))
    elif verb == Verb.KO:
        if step.on_colours | step.on_damage:
            return _wait_for(s, Phase.TEST_SPIN, piece, s.seat)
        knock_out(s, piece)
    elif verb == Verb.BENCH:
        if piece == actor or not g.figure[piece].immune_push:
            leave_field(s, piece)
            reach_bench(s, piece)
    elif verb == Verb.CURE:
        cure(s, piece)
    elif verb == Verb.SLOW:
        s.slow |= bit(piece)
    elif verb == Verb.CHARGE:
        s.charge[piece] = step.amount
    elif verb == Verb.GUARD:
        s.guard |= bit(piece)
    elif verb == Verb.ADVANCE:
        if has(free_spots(g, s), s.began_on[1 - acting_role(s)]):
            put(s, piece, s.began_on[1 - acting_role(s)])
    elif verb == Verb.PUSH or verb == Verb.THROW or is_own_move(verb):
        return _move(g, s, step, actor, foe, piece)
    return False


@inline
def _next_target(g: Game, s: State, step: StepData, actor: int, aim: int) -> int:
    first = lowest(aim)
    seen = g.board.seen_from[seat_of(actor)]
    while aim and step.verb == Verb.PUSH:
        if seen[s.spot[lowest(aim)]] < seen[s.spot[first]]:
            first = lowest(aim)
        aim = but_lowest(aim)
    return first


@rule
def run_steps(g: Game, s: State) -> bool:
    """Go on with the effect under way. True if it waits for a choice or a chance."""
    actor, foe = s.fighter[acting_role(s)].piece, s.fighter[1 - acting_role(s)].piece
    while s.steps:
        step, number = current_step(g, s), lowest(s.steps)
        s.aim[number] &= _within_reach(g, s, step, actor)
        if step.who == Who.ONE and count(s.aim[number]) > 1:
            return _wait_for(s, Phase.PICK, actor, seat_of(actor))
        while s.aim[number]:
            piece = _next_target(g, s, step, actor, s.aim[number])
            s.aim[number] &= ~bit(piece)
            if _do_to(g, s, step, actor, foe, piece):
                return True
        s.steps = but_lowest(s.steps)
    return False
