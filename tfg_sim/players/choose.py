"""One door to every computer player. numba cannot cache code that takes a function."""

from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.legal import list_options
from tfg_sim.engine.records import Game, State
from tfg_sim.players.candidates import rank_teammates
from tfg_sim.players.greedy import greedy_action
from tfg_sim.players.kinds import Player, search_level
from tfg_sim.players.mind import Mind
from tfg_sim.players.outlook import size_up
from tfg_sim.players.rows import sum_rows
from tfg_sim.players.search import forget, search_action
from tfg_sim.players.stream import Stream
from tfg_sim.players.threats import note_raiding_ground
from tfg_sim.players.uniform import any_action

USER, RANDOM, GREEDY = -2, -1, 0  # `search` players are their level


def player_number(player: str | Player) -> int:
    if not isinstance(player, str):
        return USER
    return {"random": RANDOM, "greedy": GREEDY}.get(player, search_level(player))


@rule
def prepare(g: Game, s: State, mind: Mind, strongest: int) -> None:
    """Get ready for a match just laid out, as far as its stronger player needs."""
    if strongest >= GREEDY:
        size_up(g, s, mind)
        note_raiding_ground(g, mind)
    if strongest > GREEDY:
        sum_rows(g, mind)
        rank_teammates(g, mind)
        forget(mind)


@inline
def choose(g: Game, s: State, mind: Mind, player: int, stream: Stream) -> int:
    if player > GREEDY:
        return search_action(g, s, mind, player, stream)
    list_options(g, s, mind.options)
    if player == GREEDY:
        return greedy_action(g, s, mind, mind.options, stream)
    return any_action(mind.options, stream)
