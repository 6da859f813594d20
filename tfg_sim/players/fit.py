"""Fit the weights of `search` by self-play.

Each round plays games at level 1 with the weights so far, and then trains the network toward the
TD(lambda) returns of their positions (Sutton, 1988), with the luck taken out. Move ordering is
fitted to what the network likes.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import softmax

from tfg_sim.engine.layout import blank, fields, zeros
from tfg_sim.engine.records import NONE, Game, State
from tfg_sim.engine.tables import use_rules
from tfg_sim.game.rules import Rules
from tfg_sim.players.agent import MAX_CANDIDATES, Agent, new_agent
from tfg_sim.players.evaluation import CEILING
from tfg_sim.players.features import FEATURES, HIDDEN, TERMS
from tfg_sim.players.kinds import PlayerSpec
from tfg_sim.players.levels import LEVELS, Method
from tfg_sim.players.ordering import CERTAIN
from tfg_sim.players.probes import TracedGame, Turn, read_features, read_terms
from tfg_sim.players.weights import Weights, board_key

SelfPlay = Callable[[PlayerSpec, int], Iterable[TracedGame]]  # so many fresh games of a player

PROBES = -(-2 * FEATURES // HIDDEN)
LAMBDA = 0.8
EXPLORATION = (0.02, 0.03, 0.05, 0.1, 0.15)  # the noise in each fifth of a round's games
TEMPERATURE = 0.015  # actions this much worse than the best are wanted 1/e as much
BATCH, RATE, DECAY = 2048, 0.003, 1e-5
FEWEST_ROUNDS, MOST_A_ROUND = 8, 8000  # games
FEWEST_STEPS = 60  # so that a small fit still learns
MOST_POSITIONS = 250_000  # held at once, at 2 kB each
TURNS_A_GAME = 4  # from which move ordering learns


def fit_weights(
    self_play: SelfPlay, rules: Rules, start: Weights, games: int, seed: int = 0
) -> Weights:
    """Go on from these weights for so many games."""
    rng, game = np.random.default_rng(seed), blank(Game)
    use_rules(game, rules)
    weights = replace(start, board=board_key(rules.board), source="")
    rounds = max(FEWEST_ROUNDS, math.ceil(games / MOST_A_ROUND))

    def explore(games: int) -> Iterator[TracedGame]:
        for part, noise in enumerate(EXPLORATION):
            player = PlayerSpec(Method.SEARCH, 1, weights, LEVELS[0]._replace(noise=noise))
            yield from self_play(player, len(range(part, games, len(EXPLORATION))))

    for number in range(rounds):
        played = list(explore(len(range(number, games, rounds))))
        played = [played[place] for place in rng.permutation(len(played))]
        network, rate = weights.network, RATE * (1 - 0.8 * number / rounds)
        for features, targets in _positions(game, played, weights):
            network = _train(network, features, targets, rate, rng)
        weights = replace(weights, network=network)
        if number in (rounds // 2 - 1, rounds - 1):
            weights = replace(weights, ordering=_fit_ordering(game, played, weights, rng))
    return weights


def _predict(network: Any, features: Any) -> tuple[Any, Any, Any]:
    hidden = np.maximum(features @ network[:-2] + network[-2], 0)
    lead = hidden @ network[-1]
    return hidden, lead, CEILING * lead / np.sqrt(1 + lead * lead)


def _returns(values: Any, turns: Any, winner: int) -> Any:
    """TD(lambda) targets for the side on turn, less the luck, from the end of the game backward."""
    signs, luck = 1.0 - 2.0 * turns["seat"], (2 * turns["luck"]).tolist()
    targets = np.empty(len(values), np.float32)
    later = 0.0 if winner == NONE else CEILING * (1 - 2 * winner)
    for turn, value in reversed(list(enumerate((values * signs).tolist()))):
        later -= luck[turn]
        targets[turn] = later
        later = LAMBDA * later + (1 - LAMBDA) * value
    return targets * signs


def _positions(g: Game, games: Sequence[TracedGame], weights: Weights) -> Iterator[tuple[Any, Any]]:
    """The features and the target of every position in these games, in lots that fit memory."""
    agents, state = zeros(Agent, PROBES + 1), blank(State)
    identity = np.eye(2 * FEATURES, PROBES * HIDDEN, dtype=np.float32)
    agents["weights"][:-1] = identity.reshape(2, FEATURES, PROBES, HIDDEN).transpose(2, 0, 1, 3)
    agents[-1] = new_agent(weights)
    total, limit = sum(game.turns for game in games), max(game.turns for game in games)
    most = total // (total // MOST_POSITIONS + 1)
    room, turns = np.empty((most + limit, PROBES, HIDDEN), np.float32), zeros(Turn, limit)
    features, targets = room.reshape(len(room), -1)[:, : 2 * FEATURES], np.empty(len(room), "f4")
    held = 0
    for game in games:
        size = read_features(g, state, game, agents, room[held:], turns)
        values = _predict(weights.network, features[held : held + size])[2]
        targets[held : held + size] = _returns(values, turns[:size], int(fields(state)["winner"]))
        held += size
        if held and (held >= most or game is games[-1]):
            yield features[:held], targets[:held]
            held = 0


def _train(network: Any, features: Any, targets: Any, rate: float, rng: np.random.Generator) -> Any:
    """Two passes of Adam on the squared error, with a rate that falls to nothing."""
    network, mean, square = network.copy(), np.zeros_like(network), np.zeros_like(network)
    order = np.concatenate([rng.permutation(len(targets)) for _ in range(2)])
    batches = np.array_split(order, min(max(len(order) // BATCH, FEWEST_STEPS), len(order)))
    for step, batch in enumerate(batches, 1):
        rows = features[batch]
        hidden, lead, value = _predict(network, rows)
        slope = (value - targets[batch]) * (1 + lead * lead) ** -1.5 / len(batch)
        inner = np.outer(slope, network[-1]) * (hidden > 0)
        gradient = np.vstack([rows.T @ inner, inner.sum(axis=0), slope @ hidden]) + DECAY * network
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        size = rate * min(step / 30, 1 - step / len(batches)) * (1 - 0.99**step) ** 0.5
        network -= np.float32(size) * mean / (np.sqrt(square) + np.float32(1e-7))
        network[np.abs(network) < 1e-9] = 0  # subnormal numbers would slow every game
    return network


def _fit_ordering(
    g: Game, games: Sequence[TracedGame], weights: Weights, rng: np.random.Generator
) -> Any:
    """Softmax regression toward the candidates that a full look one turn deep likes best."""
    agents, state = (new_agent(weights), blank(Agent)), blank(State)
    fields(agents[0])["level"] = LEVELS[3]
    terms, values = np.empty((MAX_CANDIDATES, TERMS), np.float32), np.empty(MAX_CANDIDATES)
    rows, wanted = [], []
    for game in games:
        for step in rng.integers(len(game.actions) + 1, size=TURNS_A_GAME):
            size = read_terms(g, state, game, agents, step, terms, values)
            if size > 1 and np.abs(terms[:size]).max() < CERTAIN / 2:
                rows.append(sparse.csr_array(terms[:size]))
                wanted.append(softmax(values[:size] / TEMPERATURE))
    if not rows:  # no turn offered a choice
        return weights.ordering
    sizes = list(map(len, wanted))
    matrix, target = sparse.vstack(rows), np.concatenate(wanted)
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(fit: Any) -> tuple[float, Any]:
        priority = matrix @ fit
        logs = priority - np.repeat(np.log(np.add.reduceat(np.exp(priority), starts)), sizes)
        drift = fit - weights.ordering  # which holds what these turns say little about
        return drift @ drift / 4 - target @ logs, drift / 2 + matrix.T @ (np.exp(logs) - target)

    best = minimize(loss, weights.ordering, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    return best.x.astype(np.float32)
