"""Sum, ahead of play, the weights that cannot change in a match."""

from tfg_sim.engine.bits import bit, but_lowest, count, has, lowest
from tfg_sim.engine.compiler import rare, rule
from tfg_sim.engine.records import Game
from tfg_sim.players.agent import Agent
from tfg_sim.players.features import (
    AT_JUNCTION,
    AT_OWN_ENTRY,
    BY_STANDING,
    FAR,
    PACES,
    QUALITIES,
    REACHES,
    STANDINGS,
    TO_ENEMY_ENTRY,
    TO_FLANK,
    TO_HOME,
    TO_TARGET,
)
from tfg_sim.players.lanes import lanes_of, plus, plus_scaled, store


@rule
def _flank(g: Game, seat: int) -> int:
    """One of the seat's entry points, to tell left from right. The board's lines say which."""
    to_home, entries = g.board.distance[g.board.target[1 - seat]], g.board.entries[seat]
    flank, most = lowest(entries), 0
    while entries:
        weight = 0
        for spot in range(g.board.size):
            weight += g.board.distance[lowest(entries)][spot] * to_home[spot]
        if weight > most:
            flank, most = lowest(entries), weight
        entries = but_lowest(entries)
    return flank


@rule
def _traits(g: Game, seat: int, spot: int) -> tuple[int, int, int, int, bool, bool]:
    """Spots are known by distances and not by number, so that any board can be played."""
    distance, to_entry, entries = g.board.distance[spot], FAR, g.board.entries[1 - seat]
    while entries:
        to_entry, entries = min(to_entry, distance[lowest(entries)]), but_lowest(entries)
    return (
        min(distance[g.board.target[seat]], FAR),
        min(distance[g.board.target[1 - seat]], FAR),
        to_entry,
        min(distance[_flank(g, seat)], FAR),
        has(g.board.entries[seat], spot),
        count(g.board.neighbours[spot]) > 2,
    )


@rare
def _sum_spot(g: Game, agent: Agent, seat: int, spot: int) -> None:
    """Its kind is the first spot, of either seat, with the same traits."""
    traits, kind = _traits(g, seat, spot), 0
    while _traits(g, kind // g.board.size, kind % g.board.size) != traits:
        kind += 1
    agent.spot_kind[seat][spot] = kind
    to_target, to_home, to_entry, to_flank, at_entry, at_junction = traits
    for role in range(2):
        for pace in range(PACES):
            weights, block = agent.weights[role], pace * (FAR + 1)
            row = lanes_of(weights[TO_TARGET + block + to_target])
            row = plus(row, weights[TO_HOME + block + to_home])
            row = plus(row, weights[TO_ENEMY_ENTRY + to_entry])
            row = plus(row, weights[TO_FLANK + block + to_flank])
            row = plus_scaled(row, weights[AT_OWN_ENTRY], at_entry)
            row = plus_scaled(row, weights[AT_JUNCTION], at_junction)
            store(agent.spot_row[role][pace][kind], row)
        row = lanes_of(agent.nothing)
        for landmark, distance in enumerate((to_target, to_home, to_entry, to_flank)):
            row = plus(row, agent.weights[role][REACHES + landmark * (FAR + 1) + distance])
        sets, own = agent.reach_row[role][seat][spot >> 2], bit(spot & 3)
        for earlier in range(own):  # the sets of the spots before it are summed already
            store(sets[own + earlier], plus(row, sets[earlier]))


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
            _sum_spot(g, agent, seat, spot)
    agent.knows_board = True
