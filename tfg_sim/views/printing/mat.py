"""The mat, at a size that the wheels fit on, cut into tiles of a page each."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, product

from matplotlib.transforms import Affine2D, Bbox

from tfg_sim.game.errors import InputError
from tfg_sim.game.rules import Rules
from tfg_sim.game.wording import count
from tfg_sim.views.board import outline
from tfg_sim.views.printing.canvas import CUT, GREY, WHITE, Canvas, Pen, Point

MOST_TILES = 100
_PITCH = 1.1  # wheels from a spot to the nearest other; all lengths on the mat are in wheels
_SPOT = 0.36  # its radius: less than a wheel's, so that the lines between near spots show
_EDGE = 0.42
_ZONE = (0.65, 1.75)  # the near and far side of a bench, beyond the last spots
_SEATS = ("top", "bottom")


class Mat:
    """The board between the two sides' benches and Pokémon Centers, lying upright or turned."""

    def __init__(self, rules: Rules, size: float, turn: int) -> None:
        board = rules.board
        scale = _PITCH / min(math.dist(a, b) for a, b in combinations(board.spots, 2))
        xs, ys = zip(*board.spots, strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self._spots = [(scale * (x - middle[0]), scale * (y - middle[1])) for x, y in board.spots]
        self._half_width = max(*(x for x, _ in self._spots), 3 * _PITCH) + _SPOT
        self._half_height = max(y for _, y in self._spots)
        self._rules, self._size, self._turn = rules, size, turn
        self._to_paper = Affine2D().scale(size).rotate_deg(turn)

    def grid(self, room: Point) -> tuple[int, int]:
        """The columns and rows of pages that it takes."""
        corner = self._half_width + _EDGE - _SPOT, self._half_height + _ZONE[1] + _EDGE - _SPOT
        across, down = (2 * abs(end) for end in self._at(*corner))
        return math.ceil(across / room[0]), math.ceil(down / room[1])

    def drawn(self) -> Canvas:
        """About its middle."""
        mat, size, board = Canvas(0), self._size, self._rules.board
        for ends in board.lines:
            mat.line(*(self._at(*self._spots[spot]) for spot in ends), pen=Pen(size / 28, GREY))
        roles = outline(board).roles
        for spot, (x, y) in enumerate(self._spots):
            seat, role = roles.get(spot, (1, ""))
            mat.circle(self._at(x, y), _SPOT * size, Pen(size / (28 if role else 90)), WHITE)
            if role == "goal":
                mat.circle(self._at(x, y), 0.86 * _SPOT * size, Pen(size / 90))
            lines = [(role.upper(), -0.1, 0.3), (f"{_SEATS[seat]} side", 0.04, 0.2)] if role else []
            for text, below, points in [*lines, (f"spot {spot}", 0.16 if role else 0, 0.2)]:
                self._write(mat, text, x, y + below if seat else y - below, points, seat)
        for seat in (0, 1):
            self._zones(mat, seat)
        return mat

    def _zones(self, mat: Canvas, seat: int) -> None:
        sign, half = 1 if seat else -1, self._half_width
        near, far = (sign * (self._half_height + side) for side in _ZONE)
        places = count(self._rules.center_size, "place")
        split = half - 2 * _PITCH
        zones = (("Bench", -half, split - 0.1), (f"Pokémon Center: {places}", split, half))
        for name, left, right in zones:
            corners = ((left, near), (right, near), (right, far), (left, far), (left, near))
            mat.line(*(self._at(sign * x, y) for x, y in corners), pen=Pen(self._size / 90))
            self._write(mat, name, sign * (left + right) / 2, (near + far) / 2, 0.26, seat)

    def _write(self, mat: Canvas, text: str, x: float, y: float, points: float, seat: int) -> None:
        """The right way up for that seat."""
        size, turn = points * self._size, self._turn + (0 if seat else 180)
        mat.text(text, self._at(x, y), size, bold=text.isupper(), anchor=0.5, turn=turn)

    def _at(self, x: float, y: float) -> Point:
        across, down = self._to_paper.transform((x, y))
        return float(across), float(down)


def mat_tiles(rules: Rules, size: float, room: Point) -> Iterator[tuple[str, Canvas]]:
    """Each with its title. The mat lies whichever way takes fewer pages."""
    mat = min((Mat(rules, size, turn) for turn in (0, 90)), key=lambda m: math.prod(m.grid(room)))
    columns, rows = mat.grid(room)
    if columns * rows > MOST_TILES:
        raise InputError(
            f"At this size the mat takes {columns * rows:,} pages, and the most is {MOST_TILES}.",
            "Use smaller wheels, draw the nearest spots farther apart, or leave the mat out.",
        )
    whole = mat.drawn()
    for row, column in product(range(rows), range(columns)):
        tile = Canvas(*room)
        middle = (columns / 2 - column) * room[0], (rows / 2 - row) * room[1]
        tile.place(whole, middle, Bbox([(0, 0), room]))
        tile.box(0, 0, *room, CUT)
        yield f"The mat: row {row + 1} of {rows}, column {column + 1} of {columns}", tile
