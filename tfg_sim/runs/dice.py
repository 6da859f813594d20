"""Draw the outcome of a chance point. Players never see this stream."""

from enum import IntEnum

from tfg_sim.engine.actions import stem, with_argument
from tfg_sim.engine.compiler import inline
from tfg_sim.engine.legal import list_options, spinning_piece
from tfg_sim.engine.records import Game, Options, Phase, State
from tfg_sim.game.limits import MAX_SEGMENTS
from tfg_sim.game.position import Act
from tfg_sim.players.stream import Stream, fraction, next_bits
from tfg_sim.players.uniform import any_action


class Purpose(IntEnum):
    """Each pair of games has a stream for each of these; the last three have one a side."""

    DICE = 0
    PLAYER = 2
    FIGURES = 4
    CARDS = 6


@inline
def roll(g: Game, s: State, options: Options, dice: Stream) -> int:
    if s.phase == Phase.TRAINER:
        misses = fraction(dice) < g.rules.trainer_miss
        return Act.TRAINER_MISS.value if misses else Act.TRAINER_HIT.value
    if s.phase == Phase.INFLICT:
        list_options(g, s, options)
        return any_action(options, dice)
    piece, point, stop = spinning_piece(s), next_bits(dice) >> 2, 0
    for segment in range(MAX_SEGMENTS):  # a fixed length, so that it compiles to no branch
        stop += g.figure[piece].ends[segment] <= point
    return with_argument(stem(Act.SPIN, piece), stop)
