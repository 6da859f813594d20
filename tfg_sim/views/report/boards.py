"""What the templates need to draw a board, and the figures that move on it."""

from __future__ import annotations

from dataclasses import dataclass

from tfg_sim.game.board import Board
from tfg_sim.game.markers import labels
from tfg_sim.game.position import Position
from tfg_sim.views.board import layout

_STEP, _MARGIN = 64, 40  # units of the drawing


@dataclass(frozen=True)
class Drawing:
    points: list[tuple[int, int]]
    lines: str  # an SVG path
    width: int
    height: int
    roles: dict[int, tuple[int, str]]  # by spot: a seat, and "goal" or "entry"


def drawing(board: Board) -> Drawing:
    points = [(round(_MARGIN + _STEP * x), round(_MARGIN + _STEP * y)) for x, y in layout(board)]
    lines = "".join("M{} {}L{} {}".format(*points[a], *points[b]) for a, b in board.lines)
    width, height = (max(ends) + _MARGIN for ends in zip(*points, strict=True))
    roles = {spot: (seat, "entry") for seat in (0, 1) for spot in board.entries[seat]}
    roles |= {spot: (seat, "goal") for seat, spot in enumerate(board.goals)}
    return Drawing(points, lines, width, height, roles)


def places(position: Position) -> str:
    """Each piece's spot or zone, and what marks it, as the page's script reads them."""
    return "|".join(
        ":".join([str(piece.zone if piece.spot is None else piece.spot), *labels(piece)])
        for piece in position.pieces
    )
