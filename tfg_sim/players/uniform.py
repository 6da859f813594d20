"""The `random` player: uniform over the legal actions."""

from tfg_sim.engine.actions import with_argument
from tfg_sim.engine.bits import but_lowest, count, lowest
from tfg_sim.engine.compiler import inline
from tfg_sim.engine.records import Options
from tfg_sim.players.stream import Stream, below


@inline
def any_action(options: Options, stream: Stream) -> int:
    total = 0
    for index in range(options.size):
        total += count(options.mask[index])
    skip, index = below(stream, total), 0
    while skip >= count(options.mask[index]):
        skip -= count(options.mask[index])
        index += 1
    mask = options.mask[index]
    for _ in range(skip):
        mask = but_lowest(mask)
    return with_argument(options.stem[index], lowest(mask))
