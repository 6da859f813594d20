"""How lucky a chance outcome was, and a position's chance to win.

With V the chance to win as search judges it, the luck of an outcome is V(what came) less the mean
of V over all that could have come. That has mean zero whatever V is, so a game's score less its
summed luck has the same mean as its score, and less noise. GNU Backgammon's rollouts do this, and
so does AIVAT (Burch et al., 2018).

A battle's spins count as one chance point, whose outcomes are its verdicts.

`random` and `greedy` do not make of a position what search would. In games between them V counts
only knock-outs by damage, which takes out more noise and costs far less.
"""

from tfg_sim.engine.apply import apply
from tfg_sim.engine.bits import copy_record
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.records import NONE, Game, Phase, State
from tfg_sim.engine.verdicts import felled
from tfg_sim.engine.wheel import ATTACKER, DEFENDER
from tfg_sim.players.agent import Agent
from tfg_sim.players.levels import Method
from tfg_sim.players.outcomes import alike, list_chances, recall_battle, take_outcome
from tfg_sim.players.tree import MOST_WAYS, UNBOUNDED, value_of

WAYS = 32  # that effects may split a judged line into
# What a knock-out adds to the chance to win, by the better method in the game; 0 asks search.
KNOCK_OUT = tuple({Method.RANDOM: 0.02, Method.GREEDY: 0.1}.get(method, 0.0) for method in Method)


@inline
def _judge_from(s: State, agent: Agent) -> None:
    agent.seat, agent.candidates[0].ways = 0, MOST_WAYS // WAYS
    copy_record(agent.level, agent.judging)
    copy_record(agent.stack[0], s)
    copy_record(agent.stack[1], s)


@inline
def _chance_after(g: Game, agent: Agent) -> float:
    return 0.5 + 0.5 * value_of(g, agent, 1, 0, -UNBOUNDED, UNBOUNDED)


@rule
def win_chance(g: Game, s: State, agent: Agent) -> float:
    """Seat 0's, anywhere but between a battle's spins."""
    _judge_from(s, agent)
    return _chance_after(g, agent)


@rule
def _luck_of(g: Game, s: State, agent: Agent, came: int) -> float:
    """Only the likeliest outcomes are listed. The rest count as their mean, which adds no bias."""
    outcomes = agent.candidates[0].outcomes
    if s.phase == Phase.SPIN:
        recall_battle(g, s, agent, outcomes, True)
    elif agent.knock_out:
        return 0.0
    else:
        list_chances(g, s, agent.options, outcomes)
    place = 0
    while place < outcomes.size and not alike(g, s, outcomes.outcome[place], came):
        place += 1
    if place == outcomes.size or outcomes.size == 1:
        return 0.0
    if not agent.knock_out:
        _judge_from(s, agent)
    luck = 0.0
    for index in range(outcomes.size):
        outcome = outcomes.outcome[index]
        if agent.knock_out:
            lead = int(felled(outcome, DEFENDER)) - int(felled(outcome, ATTACKER))
            value = agent.knock_out * lead * (1 - 2 * s.seat)
        else:
            take_outcome(g, s, agent.stack[1], outcome)
            value = _chance_after(g, agent)
        luck += ((index == place) - outcomes.chance[index]) * value
    return luck


@inline
def apply_with_luck(g: Game, s: State, agent: Agent, outcome: int) -> float:
    """Apply a chance outcome, and return seat 0's luck in it. A battle's comes at its last spin."""
    if s.phase == Phase.SPIN and s.verdict != NONE:  # the last battle's, so this is the first spin
        copy_record(agent.before_spins, s)
        s.verdict = NONE
    if s.verdict == NONE:
        apply(g, s, outcome)
        return 0.0 if s.verdict == NONE else _luck_of(g, agent.before_spins, agent, s.verdict)
    luck = _luck_of(g, s, agent, outcome)
    apply(g, s, outcome)
    return luck
