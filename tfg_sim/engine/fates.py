"""Who falls, by damage and by the wheels' effects, with the two figures taken as alone.

This is the margin that settles paralysis. The two figures' fates are one number:
the attacker's plus 3 times the defender's.
"""

from enum import IntEnum

from tfg_sim.engine.bits import bit, has
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.groups import fitting
from tfg_sim.engine.records import Game, State, StepData
from tfg_sim.engine.wheel import ATTACKER, DEFENDER, felled, first_step_of, lands_on, steps_of
from tfg_sim.game.effect import Verb
from tfg_sim.game.groups import Fact, Range, Who
from tfg_sim.game.limits import MAX_STEPS
from tfg_sim.game.terms import Zone

FATES = 9
TOTAL, BETWEEN, RUNNING = 0, 1, 2  # rows of scratch


class Fate(IntEnum):
    STANDS = 0
    FALLEN = 1
    BENCHED = 2


@inline
def fate_of(fate: int, role: int) -> int:
    return fate // 3 if role else fate % 3


@rule
def _members(g: Game, s: State, role: int, index: int, fate: int) -> int:
    piece, foe = s.fighter[role].piece, s.fighter[1 - role].piece
    group = g.group[piece][index]
    if group.zone == Zone.CENTER or group.range == Range.BEHIND_FOE:
        return 0
    own = Fate.BENCHED if group.zone == Zone.BENCH else Fate.STANDS
    found = bit(piece) if fate_of(fate, role) == own else 0
    if fate_of(fate, 1 - role) == own and group.range != Range.BESIDE_FOE:
        found |= bit(foe)
    return fitting(s, group, found)


@rule
def _aim(g: Game, s: State, role: int, step: StepData, fate: int) -> int:
    piece, foe = s.fighter[role].piece, s.fighter[1 - role].piece
    for index in range(step.first_proviso, step.first_proviso + step.provisos):
        fact = g.group[piece][index].fact
        if fact == Fact.WITH:
            holds = _members(g, s, role, index, fate) != 0
        elif fact == Fact.FOE_IS:
            holds = fitting(s, g.group[piece][index], bit(foe)) != 0
        elif fact == Fact.AFFLICTED or fact == Fact.HEALTHY:
            holds = has(s.afflicted, piece) == (fact == Fact.AFFLICTED)
        else:
            holds = fact == Fact.ATTACKING and role == ATTACKER
        if not holds:
            return 0
    if step.who == Who.SELF or step.who == Who.FOE:
        return bit(piece if step.who == Who.SELF else foe)
    found = _members(g, s, role, step.group, fate)
    return found & ~bit(piece) if step.who == Who.ONE else found


@rule
def _chance_to_strike(g: Game, step: StepData, actor: int, piece: int) -> float:
    figure = g.figure[piece]
    if step.verb == Verb.BENCH:
        return 0.0 if figure.immune_push and piece != actor else 1.0
    if not step.on_colours | step.on_damage:
        return 1.0
    chance = 0.0
    for index in range(figure.size):
        segment = figure.segment[index]
        if lands_on(step.on_colours, step.on_damage, segment.colour, segment.damage):
            chance += segment.chance
    return chance


@rule
def _run_effect(g: Game, s: State, role: int, verdict: int, start: int, chance: float) -> None:
    """Follow a role's effect from one fate; add the attacker's to BETWEEN, the other's to TOTAL."""
    actor, fates = s.fighter[role].piece, g.odds.fate[RUNNING]
    for fate in range(FATES):
        fates[fate] = chance if fate == start else 0.0
    for number in range(MAX_STEPS):
        if not has(steps_of(verdict, role), number):
            continue
        step = g.step[actor][first_step_of(verdict, role) + number]
        aim = (
            _aim(g, s, role, step, start) if step.verb == Verb.KO or step.verb == Verb.BENCH else 0
        )
        for struck in range(2):
            if has(aim, s.fighter[struck].piece):
                share = _chance_to_strike(g, step, actor, s.fighter[struck].piece)
                own = Fate.FALLEN.value if step.verb == Verb.KO else Fate.BENCHED.value
                for fate in range(FATES):
                    if fate_of(fate, struck) == Fate.STANDS:
                        fates[fate + own * (3 if struck else 1)] += fates[fate] * share
                        fates[fate] *= 1 - share
    for fate in range(FATES):
        g.odds.fate[TOTAL if role else BETWEEN][fate] += fates[fate]


@rule
def sum_fates(g: Game, s: State) -> None:
    """Turn the verdicts listed in `g.odds` into the chance of each fate."""
    odds = g.odds
    for fate in range(FATES):
        odds.fate[TOTAL][fate] = 0.0
    by_effect = g.figure[s.fighter[0].piece].can_ko or g.figure[s.fighter[1].piece].can_ko
    for index in range(odds.verdicts):
        verdict = odds.verdict[index]
        start = int(felled(verdict, ATTACKER)) + 3 * int(felled(verdict, DEFENDER))
        if not by_effect:
            odds.fate[TOTAL][start] += odds.chance[index]
            continue
        for fate in range(FATES):
            odds.fate[BETWEEN][fate] = 0.0
        _run_effect(g, s, ATTACKER, verdict, start, odds.chance[index])
        for fate in range(FATES):
            if odds.fate[BETWEEN][fate] > 0:
                _run_effect(g, s, DEFENDER, verdict, fate, odds.fate[BETWEEN][fate])


@rule
def chance_to_fall(g: Game, role: int) -> float:
    """After `sum_fates`: the chance that this role falls, alone or with its foe."""
    chance = 0.0
    for fate in range(FATES):
        if fate_of(fate, role) == Fate.FALLEN:
            chance += g.odds.fate[TOTAL][fate]
    return chance
