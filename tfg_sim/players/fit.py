"""Fit the weights of `search` by self-play.

Each round plays games with the weights so far, and then trains the network toward the TD(lambda)
returns of their positions (Sutton, 1988). Move ordering is fitted to what the network likes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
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
from tfg_sim.players.kinds import DEFAULT_LEVEL, PlayerSpec
from tfg_sim.players.levels import LEVELS, Method
from tfg_sim.players.ordering import CERTAIN
from tfg_sim.players.probes import TracedGame, read_features, read_terms
from tfg_sim.players.weights import Weights, random_weights

SelfPlay = Callable[[PlayerSpec, int], Iterable[TracedGame]]  # so many fresh games of a player

PROBES = -(-2 * FEATURES // HIDDEN)
LAMBDA = 0.75
EXPLORATION = (0.02, 0.05, 0.05, 0.1, 0.3)  # the noise in each fifth of a round's games
TEMPERATURE = 0.015  # actions this much worse than the best are wanted 1/e as much
BATCH, DECAY = 2048, 1e-5


def fit(
    self_play: SelfPlay,
    rules: Rules,
    start: Weights | None,
    *,
    rounds: int,
    games: int,
    level: int = DEFAULT_LEVEL,
    rate: float = 0.004,
    seed: int = 0,
) -> Iterator[Weights]:
    """The weights after each round. With no `start`, the first two learn from `greedy`."""
    rng, game = np.random.default_rng(seed), blank(Game)
    use_rules(game, rules)
    weights = start or random_weights(rng)

    def explore(method: Method, games: int) -> Iterator[TracedGame]:
        for noise in EXPLORATION:
            player = PlayerSpec(method, level, weights, LEVELS[level - 1]._replace(noise=noise))
            yield from self_play(player, games // len(EXPLORATION))

    for number in range(rounds):
        method = Method.GREEDY if number < 2 and not start else Method.SEARCH
        features, targets = _positions(game, explore(method, games), weights.network)
        network = _train(
            weights.network, features, targets, rate * (1 - 0.8 * number / rounds), rng
        )
        weights = Weights(network, weights.ordering)
        if number % 3 == 1 or number == rounds - 1:
            ordering = _fit_ordering(game, explore(method, games // 3), weights, rng)
            weights = Weights(network, ordering)
        yield weights


def _predict(network: Any, features: Any) -> tuple[Any, Any, Any]:
    hidden = np.maximum(features @ network[:-2] + network[-2], 0)
    lead = hidden @ network[-1]
    return hidden, lead, CEILING * lead / np.sqrt(1 + lead * lead)


def _returns(values: Any, seats: Any, winner: int) -> Any:
    """TD(lambda) targets for the side on turn, from the end of the game backward."""
    signs = 1.0 - 2.0 * seats
    targets = np.empty(len(values), np.float32)
    later = 0.0 if winner == NONE else CEILING * (1 - 2 * winner)
    for turn, value in reversed(list(enumerate((values * signs).tolist()))):
        targets[turn] = later
        later = LAMBDA * later + (1 - LAMBDA) * value
    return targets * signs


def _positions(g: Game, games: Iterable[TracedGame], network: Any) -> tuple[Any, Any]:
    """The features and the target of every position in these games."""
    probes, state, limit = zeros(Agent, PROBES), blank(State), fields(g)["rules"]["turn_limit"]
    identity = np.eye(2 * FEATURES, PROBES * HIDDEN, dtype=np.float32)
    probes["weights"] = identity.reshape(2, FEATURES, PROBES, HIDDEN).transpose(2, 0, 1, 3)
    room, seats = np.empty((limit, PROBES, HIDDEN), np.float32), np.empty(limit, np.int8)
    features, targets = [], []
    for game in games:
        turns = read_features(g, state, game, probes, room, seats)
        features.append(room.reshape(limit, -1)[:turns, : 2 * FEATURES].copy())
        values = _predict(network, features[-1])[2]
        targets.append(_returns(values, seats[:turns], int(fields(state)["winner"])))
    return np.concatenate(features), np.concatenate(targets).astype(np.float32)


def _train(network: Any, features: Any, targets: Any, rate: float, rng: np.random.Generator) -> Any:
    """Two passes of Adam on the squared error, with a rate that falls to nothing."""
    network, mean, square = network.copy(), np.zeros_like(network), np.zeros_like(network)
    order = np.concatenate([rng.permutation(len(targets)) for _ in range(2)])
    batches = np.array_split(order, len(order) // BATCH + 1)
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
    g: Game, games: Iterable[TracedGame], weights: Weights, rng: np.random.Generator
) -> Any:
    """Softmax regression toward the candidates that a full look one turn deep likes best."""
    agents, state = (new_agent(weights), blank(Agent)), blank(State)
    fields(agents[0])["level"] = LEVELS[3]
    terms, values = np.empty((MAX_CANDIDATES, TERMS), np.float32), np.empty(MAX_CANDIDATES)
    rows, wanted = [], []
    for game in games:
        for step in rng.integers(len(game.actions) + 1, size=len(game.actions) // 20 + 1):
            size = read_terms(g, state, game, agents, step, terms, values)
            if size > 1 and np.abs(terms[:size]).max() < CERTAIN / 2:
                rows.append(sparse.csr_array(terms[:size]))
                wanted.append(softmax(values[:size] / TEMPERATURE))
    sizes = list(map(len, wanted))
    matrix, target = sparse.vstack(rows), np.concatenate(wanted)
    starts = np.cumsum([0, *sizes[:-1]])

    def loss(fit: Any) -> tuple[float, Any]:
        priority = matrix @ fit
        logs = priority - np.repeat(np.log(np.add.reduceat(np.exp(priority), starts)), sizes)
        return fit @ fit / 4 - target @ logs, fit / 2 + matrix.T @ (np.exp(logs) - target)

    best = minimize(loss, weights.ordering, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    return best.x.astype(np.float32)
