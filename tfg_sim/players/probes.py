"""Read a played game's features and terms, for a fit, from the very code that plays.

The hidden layer and the priorities are linear in their weights, so an agent whose weights are a
slice of an identity matrix gives the features themselves.
"""

from typing import Any, NamedTuple

from tfg_sim.engine.apply import apply, judge_opening
from tfg_sim.engine.bits import copy_record
from tfg_sim.engine.compiler import entry, inline
from tfg_sim.engine.layout import F64, I8
from tfg_sim.engine.records import Game, Phase, State
from tfg_sim.engine.setup import set_up
from tfg_sim.engine.tables import Tables
from tfg_sim.players.agent import Agent
from tfg_sim.players.candidates import list_candidates
from tfg_sim.players.choose import prepare
from tfg_sim.players.evaluation import hidden_layer
from tfg_sim.players.features import TERMS
from tfg_sim.players.lanes import store
from tfg_sim.players.levels import Method
from tfg_sim.players.luck import apply_with_luck
from tfg_sim.players.search import root_value
from tfg_sim.players.threats import raiders
from tfg_sim.players.tree import UNBOUNDED


class TracedGame(NamedTuple):
    tables: Tables
    figures: Any  # by seat
    cards: Any
    actions: Any
    turns: int


class Turn:
    seat: I8
    luck: F64  # seat 0's


@inline
def _begin(g: Game, s: State, game: TracedGame, agents: Any) -> None:
    set_up(g, s, game.tables, game.figures, game.cards)
    for index in range(len(agents)):
        prepare(g, s, agents[index], Method.SEARCH)
    judge_opening(g, s)


@entry
def read_features(
    g: Game, s: State, game: TracedGame, agents: Any, features: Any, turns: Any
) -> int:
    """Note the features at each turn's start, and return how many turns there were.

    The last agent judges the luck, and the others are the probes.
    """
    _begin(g, s, game, agents)
    done = -1
    for step in range(len(game.actions)):
        if s.phase < Phase.TRAINER:
            apply(g, s, game.actions[step])
        else:
            luck = apply_with_luck(g, s, agents[len(agents) - 1], game.actions[step])
            if done >= 0:
                turns[done].luck += luck
        if s.phase == Phase.TURN:
            done += 1
            turns[done].seat, turns[done].luck = s.seat, 0.0
            for probe in range(len(agents) - 1):
                store(features[done][probe], hidden_layer(g, s, agents[probe]))
    return done + 1


@entry
def read_terms(
    g: Game,
    s: State,
    game: TracedGame,
    agents: tuple[Agent, Agent],
    step: int,
    terms: Any,
    values: Any,
) -> int:
    """Note each candidate's terms and value in the first turn from this step on, and count them."""
    agent, probe = agents
    _begin(g, s, game, agents)
    for number in range(len(game.actions)):
        if number >= step and s.phase == Phase.TURN:
            break
        apply(g, s, game.actions[number])
    if s.phase != Phase.TURN or raiders(g, s, agent, s.seat):
        return 0
    agent.seat, root = s.seat, agent.candidates[0]
    copy_record(probe.level, agent.level)
    root.ways = 1
    copy_record(agent.stack[0], s)
    list_candidates(g, s, agent, root, False)
    for index in range(root.size):
        values[index] = root_value(g, agent, index, 0, -UNBOUNDED)
    for term in range(TERMS):
        probe.ordering[term] = 1.0
        list_candidates(g, s, probe, probe.candidates[0], False)
        probe.ordering[term] = 0.0
        for index in range(root.size):
            terms[index][term] = probe.candidates[0].priority[index]
    return root.size
