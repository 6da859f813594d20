"""A battle, from the attack to the end of the turn."""

from enum import IntEnum

from tfg_sim.engine.actions import card_of, seat_of
from tfg_sim.engine.bits import bit, but_lowest, copy_record, has, lowest
from tfg_sim.engine.cards import played_on
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.effects import (
    acting_role,
    begin_effect,
    fall,
    is_own_move,
    own_move_ends,
    run_steps,
)
from tfg_sim.engine.fates import chance_to_fall, sum_fates
from tfg_sim.engine.groups import times_applied
from tfg_sim.engine.odds import EXACT, list_verdicts
from tfg_sim.engine.places import check_board, cure, enter_center
from tfg_sim.engine.records import NONE, Fighter, Game, Phase, State
from tfg_sim.engine.turn import end_turn
from tfg_sim.engine.wheel import (
    ATTACKER,
    DEFENDER,
    Respin,
    felled,
    first_step_of,
    land,
    respin_used,
    spin_afresh,
    steps_of,
    verdict_of,
    who_respins,
)
from tfg_sim.game.card import CardKind
from tfg_sim.game.power import Stat
from tfg_sim.game.terms import DAMAGE_PENALTY, Condition

PENALTY = tuple(DAMAGE_PENALTY.get(condition, 0) for condition in Condition)
EQUAL_MARGINS = 1e-12


class Stage(IntEnum):
    """Whose steps are being done. The lowest bit is the role."""

    ATTACKERS_EFFECT = 0
    DEFENDERS_EFFECT = 1
    ATTACKERS_POWER = 2
    DEFENDERS_POWER = 3


@inline
def plain_fighter(g: Game, fighter: Fighter, piece: int) -> None:
    """The figure as printed, with nothing changed."""
    fighter.piece, fighter.shift = piece, g.figure[piece].shift
    fighter.factor, fighter.bonus, fighter.named_bonus = 1, 0, 0
    fighter.lost_attack = fighter.defend = NONE
    fighter.frozen = fighter.gold = fighter.guarded = False
    spin_afresh(fighter)


@rule
def _apply_powers(g: Game, s: State, fighter: Fighter, foe: int) -> None:
    owners = g.damage_auras & s.field | bit(fighter.piece)
    while owners:
        owner = lowest(owners)
        for index in range(g.figure[owner].modifiers):
            modifier = g.figure[owner].modifier[index]
            if modifier.stat == Stat.MP:
                continue
            foe_known = foe if modifier.aura == NONE else NONE
            times = times_applied(g, s, owner, modifier, fighter.piece, foe_known)
            if times and modifier.stat == Stat.GOLD:
                fighter.gold = True
            elif times and modifier.stat == Stat.DAMAGE_TIMES:
                fighter.factor *= modifier.amount
            elif modifier.for_attack:
                fighter.named_bonus += modifier.amount * times
            else:
                fighter.bonus += modifier.amount * times
        owners = but_lowest(owners)


@inline
def ready_fighter(g: Game, s: State, fighter: Fighter, piece: int, foe: int) -> None:
    """Work in the figure's powers, card and condition, all but paralysis."""
    plain_fighter(g, fighter, piece)
    if g.damage_auras & s.field or g.figure[piece].modifiers:
        _apply_powers(g, s, fighter, foe)
    if played_on(g, s, CardKind.X_ATTACK, piece):
        fighter.bonus += g.card[s.seat][card_of(s.card_action)].amount
    fighter.bonus += s.charge[piece]
    if has(s.afflicted, piece):
        condition = s.condition[piece]
        fighter.bonus -= PENALTY[condition]
        fighter.shift += condition == Condition.CONFUSED
        fighter.frozen = condition == Condition.FROZEN
        if condition == Condition.BURNED:
            fighter.lost_attack = g.figure[piece].smallest_attack


@rule
def _paralyzed_attack(g: Game, s: State, role: int) -> int:
    """The attack that paralysis takes, with the foe as it is now."""
    piece = s.fighter[role].piece
    if s.condition[piece] != Condition.PARALYZED:
        return s.fighter[role].lost_attack
    if g.rules.smallest_paralysis:
        return g.figure[piece].smallest_attack
    trial = g.odds.fighter
    copy_record(trial[ATTACKER], s.fighter[ATTACKER])
    copy_record(trial[DEFENDER], s.fighter[DEFENDER])
    best, best_margin = NONE, -2.0
    for attack in range(g.figure[piece].attacks):
        trial[role].lost_attack = attack
        list_verdicts(g, trial[ATTACKER], trial[DEFENDER], 0, EXACT)
        sum_fates(g, s)
        margin = chance_to_fall(g, 1 - role) - chance_to_fall(g, role)
        if margin > best_margin + EQUAL_MARGINS:
            best, best_margin = attack, margin
    return best


@rule
def ready_spins(g: Game, s: State) -> None:
    """Settle paralysis, use up what lasted until this battle, and wait for the first spin."""
    attacker, defender = s.fighter[ATTACKER], s.fighter[DEFENDER]
    if s.afflicted & (bit(attacker.piece) | bit(defender.piece)):
        first, second = _paralyzed_attack(g, s, ATTACKER), _paralyzed_attack(g, s, DEFENDER)
        attacker.lost_attack, defender.lost_attack = first, second
    for role in range(2):
        fighter = s.fighter[role]
        fighter.defend, fighter.guarded = s.defend[fighter.piece], has(s.guard, fighter.piece)
        s.defend[fighter.piece], s.charge[fighter.piece] = NONE, 0
        s.guard &= ~bit(fighter.piece)
    s.respins = (
        Respin.ACCURACY.value * played_on(g, s, CardKind.X_ACCURACY, attacker.piece)
        | Respin.BY_ATTACKER.value * g.figure[attacker.piece].respins
        | Respin.BY_DEFENDER.value * g.figure[defender.piece].respins
    )
    s.phase, s.spinner = Phase.SPIN, ATTACKER


@inline
def _may_evade(g: Game, s: State, piece: int, foe: int) -> bool:
    if not g.figure[piece].evasion_steps or has(s.dormant, piece):
        return False
    step = g.step[piece][g.figure[piece].evasion]
    return not is_own_move(step.verb) or own_move_ends(g, s, step, piece, foe) != 0


@rule
def attack(g: Game, s: State, attacker: int, defender: int) -> None:
    s.fallen = s.removed = 0
    s.began_on[ATTACKER], s.began_on[DEFENDER] = s.spot[attacker], s.spot[defender]
    ready_fighter(g, s, s.fighter[ATTACKER], attacker, defender)
    ready_fighter(g, s, s.fighter[DEFENDER], defender, attacker)
    if _may_evade(g, s, defender, attacker):
        s.phase, s.subject, s.chooser = Phase.EVADE, defender, seat_of(defender)
    else:
        ready_spins(g, s)


@rule
def resume(g: Game, s: State) -> None:
    """Go on with the battle's effects until something is awaited or the turn is over."""
    while True:
        if s.steps and run_steps(g, s):
            return
        if s.stage == Stage.DEFENDERS_POWER:
            break
        s.stage += 1
        figure = g.figure[s.fighter[acting_role(s)].piece]
        if s.stage == Stage.DEFENDERS_EFFECT:
            first_step, steps = first_step_of(s.verdict, DEFENDER), steps_of(s.verdict, DEFENDER)
        else:
            first_step, steps = figure.after_battle, figure.after_battle_steps
        if steps:
            begin_effect(g, s, first_step, steps)
    if s.fallen:
        enter_center(g, s, s.fallen, s.removed)
    if check_board(g, s):
        end_turn(g, s)


@inline
def evade(g: Game, s: State) -> None:
    s.stage = Stage.DEFENDERS_POWER  # the last stage: no battle, so nothing follows
    figure = g.figure[s.fighter[DEFENDER].piece]
    begin_effect(g, s, figure.evasion, figure.evasion_steps)


@rule
def settle(g: Game, s: State, verdict: int) -> None:
    """Take the verdict of the spins, ready for `resume`."""
    for role in range(2):
        piece = s.fighter[role].piece
        if felled(verdict, role):
            fall(s, piece)
        elif has(s.dormant, piece):
            cure(s, piece)
    s.verdict, s.stage, s.steps = verdict, Stage.ATTACKERS_EFFECT, 0
    if steps_of(verdict, ATTACKER):
        begin_effect(g, s, first_step_of(verdict, ATTACKER), steps_of(verdict, ATTACKER))


@rule
def take_stop(g: Game, s: State, stop: int) -> bool:
    """Take one stop of the spinner's wheel. True if that settled the spins."""
    attacker, defender = s.fighter[ATTACKER], s.fighter[DEFENDER]
    if not land(g.figure[s.fighter[s.spinner].piece], s.fighter[s.spinner], stop):
        return False
    if defender.spin == NONE:
        s.spinner = DEFENDER
        return False
    if s.respins:
        used = respin_used(g, attacker, defender, s.respins, attacker.spin, defender.spin)
        if used:
            s.respins &= ~used
            s.spinner = who_respins(used)
            spin_afresh(s.fighter[s.spinner])
            return False
    settle(g, s, verdict_of(g, attacker, defender, attacker.spin, defender.spin))
    return True
