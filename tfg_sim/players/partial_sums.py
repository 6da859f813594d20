"""Sum, ahead of play, the weights that cannot change in a match."""

from tfg_sim.engine.bits import but_lowest, count, has, lowest
from tfg_sim.engine.compiler import rule
from tfg_sim.engine.records import Game
from tfg_sim.players.agent import Agent
from tfg_sim.players.features import (
    AT_JUNCTION,
    AT_OWN_ENTRY,
    BY_STANDING,
    FAR,
    PACES,
    QUALITIES,
    STANDINGS,
    TO_ENEMY_ENTRY,
    TO_HOME,
    TO_TARGET,
)
from tfg_sim.players.lanes import lanes_of, plus, plus_scaled, store


@rule
def _sum_spot(g: Game, agent: Agent, role: int, seat: int, pace: int, spot: int) -> None:
    """Spots are known by distances and not by number, so that any board can be played."""
    weights, distance = agent.weights[role], g.board.distance[spot]
    to_entry, entries = FAR, g.board.entries[1 - seat]
    while entries:
        to_entry, entries = min(to_entry, distance[lowest(entries)]), but_lowest(entries)
    block = pace * (FAR + 1)
    row = lanes_of(weights[TO_TARGET + block + min(distance[g.board.target[seat]], FAR)])
    row = plus(row, weights[TO_HOME + block + min(distance[g.board.target[1 - seat]], FAR)])
    row = plus(row, weights[TO_ENEMY_ENTRY + to_entry])
    row = plus_scaled(row, weights[AT_OWN_ENTRY], has(g.board.entries[seat], spot))
    row = plus_scaled(row, weights[AT_JUNCTION], count(g.board.neighbours[spot]) > 2)
    store(agent.spot_row[role][seat][pace][spot], row)


@rule
def _sum_piece(agent: Agent, role: int, piece: int) -> None:
    for standing in range(STANDINGS):
        row = lanes_of(agent.nothing)
        for quality in range(QUALITIES):
            weights = agent.weights[role][BY_STANDING + standing * QUALITIES + quality]
            row = plus_scaled(row, weights, agent.quality[piece][quality])
        store(agent.piece_row[role][piece][standing], row)


@rule
def sum_rows(g: Game, agent: Agent) -> None:
    """After `size_up`."""
    for role in range(2):
        pieces = g.team[0] | g.team[1]
        while pieces:
            _sum_piece(agent, role, lowest(pieces))
            pieces = but_lowest(pieces)
        for spot in range(0 if agent.knows_board else g.board.size):
            for seat in range(2):
                for pace in range(PACES):
                    _sum_spot(g, agent, role, seat, pace, spot)
    agent.knows_board = True
