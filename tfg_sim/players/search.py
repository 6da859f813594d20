"""The `search` player: expectimax with alpha-beta pruning, a level's number of turns deep.

Chance nodes are pruned as in Star1 (Ballard, 1983, "The *-minimax search procedure for trees
containing chance nodes"). Before a turn is searched deeply, its actions are ranked one turn deep
and only the best few are kept. An attack that promises too little is not tried (futility pruning).
"""

import math
from typing import cast

import numpy as np

from tfg_sim.engine.actions import argument_of, kind_of, piece_of, stem
from tfg_sim.engine.apply import apply
from tfg_sim.engine.bits import bit, copy_record, has
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.records import NONE, Game, Phase, State
from tfg_sim.game.position import Act
from tfg_sim.players.agent import HISTORY, MAX_CANDIDATES, MAX_PLY, Agent, Candidates
from tfg_sim.players.candidates import list_candidates
from tfg_sim.players.evaluation import evaluate
from tfg_sim.players.features import Danger
from tfg_sim.players.levels import Level
from tfg_sim.players.outcomes import list_chances, recall_battle, take_outcome
from tfg_sim.players.stream import Stream, fraction, mix
from tfg_sim.players.threats import can_keep_goal, raiders

HASTE = 0.002  # a turn: wins are taken early, and losses put off
UNBOUNDED = 100.0
EPSILON = 1e-9  # keeps a bound from passing for a value by rounding
DECIDED = 0.88
FIRST_LOOK = 0.2  # the weight that the first look keeps, as the deeper one is narrow
REPEATED_MOVE, REPEATED_ATTACK, IMPATIENCE, MOST_COST = 0.05, 0.01, 0.3, 0.45
OPENING, OPENING_NOISE = 8, 4  # more noise at first, so that no one line settles a matchup
MOST_WAYS = 1024  # that effects may split one line into
DISAPPOINTMENT = 0.1  # how far the favourites must fall for the next action to be searched
SAMENESS = 0.7  # off the priority of an action, for each one like it that has been judged
PATIENCE = 300  # the turn at which impatience is at its height
# Not a literal: `value_of` must call itself with exactly its own types, or its cached code crashes.
NO_TURNS = cast(int, np.int64(0))


@inline
def _won(s: State, agent: Agent, winner: int) -> float:
    value = 1.0 - HASTE * (s.turn - agent.stack[0].turn)
    return 0.0 if winner == NONE else value if winner == agent.seat else -value


@inline
def _static_value(g: Game, s: State, agent: Agent) -> float:
    value = evaluate(g, s, agent)
    return value if s.seat == agent.seat else -value


@inline
def _is_critical(g: Game, s: State, agent: Agent) -> bool:
    """A threat that stepping onto the goal cannot meet is played out, not judged."""
    if s.turn - agent.stack[0].turn > agent.level.pruning.horizon:
        return False
    return raiders(g, s, agent, 1 - s.seat) != 0 and not can_keep_goal(g, s)


@inline
def _may_split(node: Candidates, ways: int) -> bool:
    """A step aimed at the whole field splits once for each figure, so past a point it may not."""
    if node.ways * ways > MOST_WAYS:
        return False
    node.ways *= ways
    return True


@inline
def _keep_likeliest(node: Candidates) -> None:
    outcomes, best = node.outcomes, 0
    for index in range(outcomes.size):
        best = index if outcomes.chance[index] > outcomes.chance[best] else best
    outcomes.size, outcomes.outcome[0], outcomes.chance[0] = 1, outcomes.outcome[best], 1.0


@inline
def _keep_best(node: Candidates, width: int, margin: float) -> None:
    """Sort the best candidates to the front, and drop those far behind or beyond the width."""
    for place in range(min(width, node.size)):
        best = place
        for index in range(place + 1, node.size):
            best = index if node.value[index] > node.value[best] else best
        node.action[place], node.action[best] = node.action[best], node.action[place]
        node.value[place], node.value[best] = node.value[best], node.value[place]
        node.cost[place], node.cost[best] = node.cost[best], node.cost[place]
        if node.value[place] < node.value[0] - margin:
            node.size = place
            return
    node.size = min(width, node.size)


@inline
def _has_next(node: Candidates, index: int, width: int, window: float, best: float) -> bool:
    """Bring the next best priority to this place, and say whether it is worth a look.

    The width, and how far a priority may trail the first, are set aside while all seems lost.
    """
    if index == node.size or (index >= width and best > -DECIDED):
        return False
    pick, priority = index, node.priority[index]
    for other in range(index + 1, node.size):
        pick = other if node.priority[other] > priority else pick
        priority = max(priority, node.priority[other])
    node.action[index], node.action[pick] = node.action[pick], node.action[index]
    node.priority[index], node.priority[pick] = priority, node.priority[index]
    return priority >= node.priority[0] - window or best <= -DECIDED


@inline
def _most_gain(g: Game, s: State, agent: Agent, action: int) -> float:
    """About the most that an action after a move can add to stopping there."""
    piece, spot = piece_of(action), argument_of(action)
    if kind_of(action) != Act.ATTACK or s.card_action != NONE or has(s.afflicted, s.who[spot]):
        return UNBOUNDED
    outlook = agent.outlook[piece][s.who[spot]]
    in_the_way = has(agent.raiding_ground[1 - s.seat] | bit(g.board.target[s.seat]), spot)
    decisive = outlook.leaps + outlook.clears * in_the_way
    return agent.level.pruning.slack + 0.5 * outlook.edge + decisive


@rule
def value_of(g: Game, agent: Agent, ply: int, turns: int, alpha: float, beta: float) -> float:
    """The value for `agent.seat` of the state at this ply, with `turns` more turns to be opened."""
    s, node = agent.stack[ply], agent.candidates[ply]
    if s.phase == Phase.OVER:
        return _won(s, agent, s.winner)
    if s.phase == Phase.TURN:
        if raiders(g, s, agent, s.seat):
            return _won(s, agent, s.seat)
        if turns == 0 and not _is_critical(g, s, agent):
            return _static_value(g, s, agent)
    if ply == MAX_PLY - 1:
        return _static_value(g, s, agent)
    child, later = agent.stack[ply + 1], max(turns - int(s.phase == Phase.TURN), 0)
    node.ways = agent.candidates[ply - 1].ways

    if s.phase >= Phase.TRAINER:
        if s.phase == Phase.SPIN:
            recall_battle(g, s, agent, node.outcomes, False)
        else:
            list_chances(g, s, agent.options, node.outcomes)
        if s.phase > Phase.SPIN and not _may_split(node, node.outcomes.size):
            _keep_likeliest(node)
        total, rest, pruning = 0.0, 1.0, agent.level.pruning
        negligible = pruning.negligible if s.turn > agent.stack[0].turn else 0.0
        for index in range(node.outcomes.size):
            chance = node.outcomes.chance[index]
            rest -= chance
            take_outcome(g, s, child, node.outcomes.outcome[index])
            low, high = (alpha - total - rest) / chance, (beta - total + rest) / chance
            value = value_of(
                g, agent, ply + 1, later if chance > pruning.unlikely else 0, low, high
            )
            total += chance * value
            if value <= low:
                return min(total + rest, alpha) - EPSILON
            if value >= high:
                return max(total - rest, beta) + EPSILON
            if rest < negligible:
                return total / (1 - rest)
        return total

    sign = 1.0 if s.chooser == agent.seat else -1.0
    list_candidates(g, s, agent, node, s.turn != agent.stack[0].turn)
    if s.phase >= Phase.PLACE and not _may_split(node, node.size):
        node.size = 1
    reply = agent.level.reply
    width, window = reply.width, reply.window
    if s.phase == Phase.AFTER_CARD:
        width = (width + 2) // 3
    elif s.phase != Phase.TURN:
        width, window = MAX_CANDIDATES, math.inf
    elif agent.danger == Danger.THREATENED:
        width, window = width + 3, window + 1.5
    ranked = later > 0 and node.size > 1
    if ranked:
        index, best = 0, -UNBOUNDED
        while _has_next(node, index, width, window, best):
            copy_record(child, s)
            apply(g, child, node.action[index])
            node.value[index] = sign * value_of(g, agent, ply + 1, NO_TURNS, -UNBOUNDED, UNBOUNDED)
            index, best = index + 1, max(best, node.value[index])
        node.size = index
        _keep_best(node, reply.keep, reply.margin)
    index, best = 0, -UNBOUNDED
    while index < node.size if ranked else _has_next(node, index, width, window, best):
        if s.phase == Phase.AFTER_MOVE and index and not ranked:  # the first was to stop
            hope = node.value[0] + _most_gain(g, s, agent, node.action[index])
            if hope < (alpha if sign > 0 else -beta):
                index += 1
                continue
        copy_record(child, s)
        apply(g, child, node.action[index])
        value = value_of(g, agent, ply + 1, later, alpha, beta)
        node.value[index] = sign * value
        index, best = index + 1, max(best, sign * value)
        if sign > 0:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return sign * best


@inline
def _position_key(s: State, action: int) -> int:
    """Names the position that a move or an attack makes, well enough to notice repeats."""
    mine, piece = s.held[s.seat], piece_of(action)
    mine &= ~((s.field >> piece & 1) << s.spot[piece])
    return mix(mix(mine ^ mix(action)) ^ s.held[1 - s.seat])


@inline
def _times_seen(agent: Agent, key: int) -> int:
    place = key & HISTORY - 1
    return agent.seen_times[place] if agent.seen_key[place] == key >> 32 else 0


@inline
def _remember(agent: Agent, key: int) -> None:
    agent.seen_times[key & HISTORY - 1] = _times_seen(agent, key) + 1
    agent.seen_key[key & HISTORY - 1] = key >> 32


@rule
def forget(agent: Agent) -> None:
    """Nothing of an earlier match may steer the next."""
    for place in range(HISTORY):
        agent.seen_times[place] = 0


@rule
def root_value(g: Game, agent: Agent, index: int, turns: int, floor: float) -> float:
    """A root candidate's value less its cost; exact if that is above the floor."""
    root = agent.candidates[0]
    copy_record(agent.stack[1], agent.stack[0])
    apply(g, agent.stack[1], root.action[index])
    return value_of(g, agent, 1, turns, floor + root.cost[index], UNBOUNDED) - root.cost[index]


@inline
def _holds_back(g: Game, s: State, agent: Agent, action: int) -> float:
    """1 for an action that avoids a fight, or fights one that seldom changes anything."""
    kind, piece, spot = kind_of(action), piece_of(action), argument_of(action)
    if kind == Act.ATTACK and s.phase == Phase.TURN:
        outlook = agent.outlook[piece][s.who[spot]]
        return max(1 - 3.0 * (outlook.clears + outlook.falls), 0.0)
    if kind != Act.MOVE:
        return 1.0 if kind == Act.STOP else 0.0
    if g.board.neighbours[spot] & s.held[1 - s.seat]:
        return 0.0
    to_goal = g.board.distance[g.board.target[s.seat]]
    return 1.0 if has(s.field, piece) and to_goal[spot] >= to_goal[s.spot[piece]] else 0.4


@inline
def _demote_similar(node: Candidates, index: int) -> None:
    """Six figures can enter to one spot, and would crowd every other idea out."""
    others = ~stem(0, 31)
    for later in range(index + 1, node.size):
        node.priority[later] -= SAMENESS * (
            node.action[later] & others == node.action[index] & others
        )


@inline
def _first_look(g: Game, s: State, agent: Agent, stream: Stream) -> None:
    """Value the likeliest candidates one turn deep.

    Two careful players would shuffle until the turn limit. So a repeat has a cost, and as the game
    drags on, so has holding back.
    """
    root, own = agent.candidates[0], agent.level.own
    lateness = min(s.turn / PATIENCE, 1.0)
    width = own.width + int(8 * lateness) if s.phase <= Phase.AFTER_CARD else MAX_CANDIDATES
    index, best, window = 0, -UNBOUNDED, own.window + 4 * lateness
    noise = agent.level.noise * (OPENING_NOISE if s.turn <= OPENING else 1)
    if s.phase == Phase.TURN and (
        agent.danger == Danger.RUSHED or agent.danger == Danger.THREATENED
    ):
        width, window = 2 * width + 2, window + 2
    while _has_next(root, index, width, window, best):
        action = root.action[index]
        repeats = _times_seen(agent, _position_key(s, action)) if s.phase == Phase.TURN else 0
        cost = repeats * (REPEATED_MOVE if kind_of(action) == Act.MOVE else REPEATED_ATTACK)
        cost += IMPATIENCE * lateness * lateness * _holds_back(g, s, agent, action)
        root.cost[index] = min(cost, MOST_COST) + noise * fraction(stream)
        root.value[index] = root_value(g, agent, index, 0, best - own.margin)
        _demote_similar(root, index)
        index, best = index + 1, max(best, root.value[index])
        width, window = width + (repeats > 0), window + 0.5 * repeats  # there must be something new
    root.size = index


@inline
def _deeper_look(g: Game, agent: Agent) -> int:
    """Settle a close call, and go on down the list while the favourites disappoint."""
    root, own = agent.candidates[0], agent.level.own
    _keep_best(root, 2 * own.keep, UNBOUNDED)
    if own.keep == 1 or root.size == 1 or root.value[1] < root.value[0] - own.margin:
        return 0
    choice, best = 0, -UNBOUNDED
    for index in range(root.size):
        close = index < own.keep and root.value[index] >= root.value[0] - own.margin
        if not close and root.value[index] < best + DISAPPOINTMENT:
            break
        shallow = FIRST_LOOK * root.value[index]
        floor = (best - shallow) / (1 - FIRST_LOOK)
        deep = root_value(g, agent, index, agent.level.turns - 1, floor)
        if deep > floor:
            choice, best = index, shallow + (1 - FIRST_LOOK) * deep
    return choice


@rule
def search_action(g: Game, s: State, agent: Agent, level: Level, stream: Stream) -> int:
    root = agent.candidates[0]
    agent.seat, root.ways = s.chooser, 1
    copy_record(agent.level, level)
    copy_record(agent.stack[0], s)
    list_candidates(g, s, agent, root, False)
    if root.size == 1:
        return root.action[0]
    _first_look(g, s, agent, stream)
    choice = _deeper_look(g, agent)
    if s.phase == Phase.TURN:
        _remember(agent, _position_key(s, root.action[choice]))
    return root.action[choice]
