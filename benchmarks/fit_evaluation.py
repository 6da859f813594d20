"""Refit the `search` player's evaluation by self-play on random teams.

    python -m benchmarks.fit_evaluation --roster may.csv --out tfg_sim/players/weights.npz

Each round plays games with the weights so far, and then trains the network toward the TD(lambda)
returns of their positions (Sutton, 1988). Every fourth figure by name is held out of the fit.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.players import split
from tfg_sim.engine.apply import apply
from tfg_sim.engine.bits import copy_record
from tfg_sim.engine.compiler import entry
from tfg_sim.engine.layout import blank, dtype
from tfg_sim.engine.records import NONE, Game, Phase, State
from tfg_sim.engine.setup import set_up
from tfg_sim.engine.tables import tables_of, use_rules
from tfg_sim.engine.turn import judge_opening
from tfg_sim.files.roster import load_roster
from tfg_sim.game.team import Field
from tfg_sim.players.candidates import list_candidates
from tfg_sim.players.choose import GREEDY, prepare
from tfg_sim.players.evaluation import CEILING, hidden_layer
from tfg_sim.players.hunches import CERTAIN
from tfg_sim.players.inputs import CUES, INPUTS
from tfg_sim.players.lanes import LANES, store
from tfg_sim.players.mind import MAX_CANDIDATES, Mind, new_mind
from tfg_sim.players.search import root_value
from tfg_sim.players.threats import raiders
from tfg_sim.runs.draw import Draw
from tfg_sim.runs.kernel import Job, play
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.tally import Row

PROBES = -(-2 * INPUTS // LANES)
LAMBDA = 0.75
EXPLORATION = (0.02, 0.05, 0.05, 0.1, 0.3)  # the root noise, game by game
TEMPERATURE = 0.015  # actions this much worse than the best are wanted 1/e as much
BATCH, DECAY = 2048, 1e-5


@entry
def read_inputs(g, s, tables, team, hand, trace, probes, inputs, seats):
    """Replay a game, and note the inputs and the seat at each turn's start.

    The hidden layer is linear in the weights, so minds whose weights are slices of an identity
    matrix give the inputs themselves, from the very code that plays.
    """
    set_up(g, s, tables, team, hand)
    for probe in range(len(probes)):
        prepare(g, s, probes[probe], 1)
    judge_opening(g, s)
    turns = 0
    for step in range(len(trace)):
        apply(g, s, trace[step])
        if s.phase == Phase.TURN:
            for probe in range(len(probes)):
                store(inputs[turns][probe], hidden_layer(g, s, probes[probe]))
            seats[turns] = s.seat
            turns += 1
    return turns


def probe_minds():
    probes = np.zeros(PROBES, dtype(Mind))
    identity = np.eye(2 * INPUTS, PROBES * LANES, dtype=np.float32)
    probes["weights"] = identity.reshape(2, INPUTS, PROBES, LANES).transpose(2, 0, 1, 3)
    return probes


def predict(weights, inputs):
    hidden = np.maximum(inputs @ weights[:-2] + weights[-2], 0)
    lead = hidden @ weights[-1]
    return hidden, lead, CEILING * lead / np.sqrt(1 + lead * lead)


def returns(values, seats, winner):
    """TD(lambda) targets for the side on turn, from the end of the game backward."""
    signs = 1.0 - 2.0 * seats
    targets = np.empty(len(values), np.float32)
    later = 0.0 if winner == NONE else CEILING * (1 - 2 * int(winner))
    for turn, value in reversed(list(enumerate((values * signs).tolist()))):
        targets[turn] = later
        later = LAMBDA * later + (1 - LAMBDA) * value
    return targets * signs


def self_play(matchup, weights, player, first_game, games):
    """Each game's winner, and what `replay` functions need to go through it again."""
    rules, tables = matchup.rules, tables_of(matchup.figures, matchup.rules.deck)
    game, state, mind = blank(Game), blank(State), new_mind(weights)
    use_rules(game, rules)
    teams, hands = Draw(matchup).teams(first_game, games)
    trace, stop = np.empty(1 << 16, np.int32), np.zeros(1, np.uint8)
    for number in range(games):
        job, row = blank(Job), np.zeros(1, dtype(Row))
        job["first_game"], job["players"], job["answer"] = 2 * (first_game + number), player, NONE
        mind["noise"] = EXPLORATION[number % len(EXPLORATION)]
        team, hand = teams[number : number + 1], hands[number : number + 1]
        play(job, game, state, mind, tables, team, hand, row, trace, stop)
        yield row["winner"][0], (game, state, tables, team[0], hand[0], trace[: job["actions"]])


def positions(games, rows, turn_limit):
    """The inputs and targets of every position in these games."""
    probes, inputs = probe_minds(), np.empty((turn_limit, PROBES, LANES), np.float32)
    seats, all_inputs, all_targets = np.empty(turn_limit, np.int8), [], []
    for winner, game in games:
        turns = read_inputs(*game, probes, inputs, seats)
        found = inputs.reshape(len(inputs), -1)[:turns, : 2 * INPUTS]
        all_targets.append(returns(predict(rows, found)[2], seats[:turns], winner))
        all_inputs.append(found.copy())
    return np.concatenate(all_inputs), np.concatenate(all_targets).astype(np.float32)


@entry
def read_cues(g, s, tables, team, hand, trace, mind, probe, step, cues, values):
    """Replay a game to its first turn from this step on, and note each candidate's cues and value.

    Hunches are linear in their weights, so a weight of 1 among zeros gives that cue.
    """
    set_up(g, s, tables, team, hand)
    prepare(g, s, mind, 1)
    prepare(g, s, probe, 1)
    judge_opening(g, s)
    for number in range(len(trace)):
        if number >= step and s.phase == Phase.TURN:
            break
        apply(g, s, trace[number])
    if s.phase != Phase.TURN or raiders(g, s, mind, s.seat):
        return 0
    mind.seat, root = s.seat, mind.candidates[0]
    copy_record(mind.level, mind.levels[3])
    copy_record(mind.stack[0], s)
    list_candidates(g, s, mind, root, False)
    for index in range(root.size):
        values[index] = root_value(g, mind, index, 0, -2.0)
    for cue in range(CUES):
        probe.cues[cue] = 1.0
        list_candidates(g, s, probe, probe.candidates[0], False)
        probe.cues[cue] = 0.0
        for index in range(root.size):
            cues[index][cue] = probe.candidates[0].hunch[index]
    return root.size


def fit_cues(games, weights, rng):
    """Softmax regression toward the candidates that a full look one turn deep likes best."""
    mind, probe = new_mind(weights), blank(Mind)
    cues, values = np.empty((MAX_CANDIDATES, CUES), np.float32), np.empty(MAX_CANDIDATES)
    rows, wanted = [], []
    for _, game in games:
        for step in rng.integers(len(game[-1]), size=len(game[-1]) // 20 + 1):
            size = read_cues(*game, mind, probe, step, cues, values)
            if size > 1 and np.abs(cues[:size]).max() < CERTAIN / 2:
                rows.append(sparse.csr_array(cues[:size]))
                wanted.append(softmax(values[:size] / TEMPERATURE))
    sizes = list(map(len, wanted))
    matrix, target, starts = (
        sparse.vstack(rows),
        np.concatenate(wanted),
        np.cumsum([0, *sizes[:-1]]),
    )

    def loss(fit):
        hunches = matrix @ fit
        logs = hunches - np.repeat(np.log(np.add.reduceat(np.exp(hunches), starts)), sizes)
        return fit @ fit / 4 - target @ logs, fit / 2 + matrix.T @ (np.exp(logs) - target)

    best = minimize(loss, weights["cues"], jac=True, method="L-BFGS-B", options={"maxiter": 150})
    print(f"hunches: {len(sizes):,} turns, cross-entropy {best.fun / len(sizes):.3f}", flush=True)
    return best.x.astype(np.float32)


def train(weights, inputs, targets, rate, rng):
    """Two passes of Adam on the squared error, with a rate that falls to nothing."""
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    order = np.concatenate([rng.permutation(len(targets)) for _ in range(2)])
    batches = np.array_split(order, len(order) // BATCH + 1)
    for step, batch in enumerate(batches, 1):
        rows = inputs[batch]
        hidden, lead, value = predict(weights, rows)
        slope = (value - targets[batch]) * (1 + lead * lead) ** -1.5 / len(batch)
        inner = np.outer(slope, weights[-1]) * (hidden > 0)
        gradient = np.vstack([rows.T @ inner, inner.sum(axis=0), slope @ hidden]) + DECAY * weights
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        size = rate * min(step / 30, 1 - step / len(batches)) * (1 - 0.99**step) ** 0.5
        weights -= np.float32(size) * mean / (np.sqrt(square) + np.float32(1e-7))
        weights[np.abs(weights) < 1e-9] = 0  # subnormal numbers would slow every game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--roster", default="builtin")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--games", type=int, default=10_000, help="in each round")
    parser.add_argument("--level", type=int, default=2)
    parser.add_argument("--rate", type=float, default=0.004)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--all", action="store_true", help="hold no figure out")
    options = parser.parse_args()
    roster, rng = load_roster(options.roster), np.random.default_rng(options.seed)
    field = Field(roster if options.all else split(roster)[0])
    matchup = Matchup(field, field, seed=options.seed)
    fresh = rng.normal(0, 0.05, (2 * INPUTS + 2, LANES)).astype(np.float32)
    weights = (
        dict(np.load(options.start)) if options.start else {"rows": fresh, "cues": np.zeros(CUES)}
    )
    for number in range(options.rounds):
        player = GREEDY if number < 2 and not options.start else options.level
        if number % 3 == (0 if options.start else 2):
            games = self_play(
                matchup, weights, GREEDY if number == 2 else 2, 10**9 + number * 10**5, 3000
            )
            weights["cues"] = fit_cues(games, weights, rng)
        games = self_play(matchup, weights, player, number * options.games, options.games)
        inputs, targets = positions(games, weights["rows"], matchup.rules.turn_limit)
        error = np.mean((predict(weights["rows"], inputs)[2] - targets) ** 2)
        print(f"round {number + 1}: {len(targets):,} positions, error {error:.4f}", flush=True)
        rate = options.rate * (1 - 0.8 * number / options.rounds)
        train(weights["rows"], inputs, targets, rate, rng)
        np.savez(options.out, **weights)


if __name__ == "__main__":
    main()
