"""Two boards that play quite unlike the standard one."""

from tfg_sim.game.board import Board


def _board(width, height, keep):
    """Entry points are in the corners, and each goal half way between two."""
    spots = [(x, y) for y in range(height) for x in range(width) if keep(x, y)]
    steps = [((x, y), other) for x, y in spots for other in ((x + 1, y), (x, y + 1))]
    number, ends = spots.index, (0, height - 1)
    return Board(
        spots=tuple((float(x), float(y)) for x, y in spots),
        lines=tuple((number(a), number(b)) for a, b in steps if b in spots),
        entries=tuple((number((0, y)), number((width - 1, y))) for y in ends),
        goals=tuple(number((width // 2, y)) for y in ends),
    )


GRID = _board(5, 6, lambda x, y: True)
LANES = _board(7, 7, lambda x, y: x % 3 == 0 or y % 3 == 0)
