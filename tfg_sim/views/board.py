"""A board, with or without figures on it, as SVG and as text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import combinations

from tfg_sim.game.board import Board
from tfg_sim.game.legal.positions import SEAT_NAMES
from tfg_sim.game.markers import labels
from tfg_sim.game.position import Piece, Position
from tfg_sim.game.terms import Zone
from tfg_sim.views import style
from tfg_sim.views.narration import piece_tags
from tfg_sim.views.page import Drawing, Line, Page

_STEP, _MARGIN, _RADIUS = 64, 40, 17  # pixels
_CELL = (6, 1.6)  # characters across and down, between the nearest two spots
_LARGEST = 24  # steps between nearest spots that a drawing may span


def layout(board: Board) -> list[tuple[float, float]]:
    """The spots from the top left corner, in steps between the nearest two."""
    xs, ys = zip(*board.spots, strict=True)
    nearest = min(math.dist(a, b) for a, b in combinations(board.spots, 2))
    step = max(nearest, (max(xs) - min(xs)) / _LARGEST, (max(ys) - min(ys)) / _LARGEST) or 1
    return [((x - min(xs)) / step, (y - min(ys)) / step) for x, y in board.spots]


@dataclass(frozen=True)
class Outline:
    points: list[tuple[int, int]]
    lines: str  # an SVG path
    width: int
    height: int
    roles: dict[int, tuple[int, str]]  # by spot: a seat, and "goal" or "entry"


def outline(board: Board) -> Outline:
    """Where the spots and lines of any picture of the board go."""
    points = [(round(_MARGIN + _STEP * x), round(_MARGIN + _STEP * y)) for x, y in layout(board)]
    lines = "".join("M{} {}L{} {}".format(*points[a], *points[b]) for a, b in board.lines)
    width, height = (max(ends) + _MARGIN for ends in zip(*points, strict=True))
    roles = {spot: (seat, "entry") for seat in (0, 1) for spot in board.entries[seat]}
    roles |= {spot: (seat, "goal") for seat, spot in enumerate(board.goals)}
    return Outline(points, lines, width, height, roles)


def places(position: Position) -> str:
    """Each piece's spot or zone, and what marks it, as the page's script reads them."""
    return "|".join(
        ":".join([str(piece.zone if piece.spot is None else piece.spot), *labels(piece)])
        for piece in position.pieces
    )


def side_lines(position: Position, seat: int, letters: Sequence[str] = "AB") -> list[str]:
    """Where each of a seat's figures is, and the cards that it has left."""
    tags = piece_tags(position, letters)

    def named(number: int) -> str:
        piece = position.pieces[number]
        spot = "" if piece.spot is None else f" on {piece.spot}"
        marks = f" ({', '.join(labels(piece))})" if labels(piece) else ""
        return f"{tags[number]} {piece.figure.name}{spot}{marks}"

    def within(zone: Zone) -> list[str]:
        pieces = enumerate(position.pieces)
        return [named(n) for n, piece in pieces if (piece.seat, piece.zone) == (seat, zone)]

    lists = {
        "Field": within(Zone.FIELD),
        "Bench": within(Zone.BENCH),
        "Pokémon Center": [named(number) for number in position.centers[seat]],
        "Out of the game": within(Zone.REMOVED),
        "Cards": [card.name for card in position.cards[seat]],
    }
    return [f"{place}: {', '.join(names)}" for place, names in lists.items() if names]


def board_text(board: Board, tags: Mapping[int, str] | None = None) -> str:
    """Free spots show their numbers, and the others their `tags`."""
    cells = [(round(x * _CELL[0]), round(y * _CELL[1])) for x, y in layout(board)]
    width, height = (max(ends) for ends in zip(*cells, strict=True))
    page = [[" "] * (width + 5) for _ in range(height + 1)]
    for a, b in board.lines:
        (x0, y0), (x1, y1) = cells[a], cells[b]
        stroke = "-" if y0 == y1 else "|" if x0 == x1 else "\\/"[(x1 > x0) != (y1 > y0)]
        steps = abs(y1 - y0) or abs(x1 - x0)
        if steps == 1:  # no row lies between them
            page[y0][(x0 + x1) // 2 + 2] = stroke
        for n in range(1, steps):
            page[y0 + (y1 - y0) * n // steps][round(x0 + (x1 - x0) * n / steps) + 2] = stroke
    for spot, (x, y) in enumerate(cells):
        text = f"[{tags[spot]}]" if tags and spot in tags else str(spot)
        left = x + 2 - len(text) // 2
        page[y][left : left + len(text)] = text
    return "\n".join("".join(row).rstrip() for row in page)


def position_text(
    position: Position, *, labels: Sequence[str] = SEAT_NAMES, letters: Sequence[str] = "AB"
) -> str:
    """`labels` and `letters` are by seat, top first."""
    board, tags = position.board, piece_tags(position, letters)
    standing = {p.spot: tags[n] for n, p in enumerate(position.pieces) if p.spot is not None}

    def side(seat: int) -> str:
        entries = " and ".join(map(str, board.entries[seat]))
        head = f"{labels[seat]} enters at {entries}, and defends {board.goals[seat]}."
        return "\n  ".join([head, *side_lines(position, seat, letters)])

    return "\n\n".join([side(0), board_text(board, standing), side(1)])


def position_svg(
    position: Position, *, labels: Sequence[str] = SEAT_NAMES, letters: Sequence[str] = "AB"
) -> str:
    """The figures on the field. A's are round and B's square, so colour is not the only sign."""
    pieces = list(zip(position.pieces, piece_tags(position, letters), strict=True))
    return _svg(position.board, pieces, letters, f"{labels[0]} at the top, {labels[1]} below")


def _svg(
    board: Board, pieces: Sequence[tuple[Piece, str]], letters: Sequence[str], title: str
) -> str:
    shape = outline(board)
    points, width, height = shape.points, shape.width, shape.height
    on_field = [(piece, tag, piece.spot) for piece, tag in pieces if piece.spot is not None]
    taken = {spot for _, _, spot in on_field}
    shapes = [
        *(s for spot in range(len(points)) for s in _spot(shape, spot, letters, taken)),
        *(s for piece, tag, spot in on_field for s in _piece(piece, tag, points[spot])),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" class="{style.NO_MATH}" font-family="sans-serif" text-anchor="middle" '
        f'style="max-width:100%;height:auto"><title>{escape(title)}</title>'
        f'<rect width="100%" height="100%" rx="8" {style.themed(fill="paper")}/>'
        f'<path d="{shape.lines}" {style.themed(stroke="quiet")} stroke-width="1.5"/>'
        f"{''.join(shapes)}</svg>"
    )


def _text(x: float, y: float, text: str, size: int, token: str, *, halo: bool = False) -> str:
    paint = style.themed(fill=token)
    if halo:
        paint = style.themed(fill=token, stroke="paper") + ' stroke-width="3" paint-order="stroke"'
    where = f'x="{x:.0f}" y="{y + size * 0.35:.0f}"'
    return f'<text {where} font-size="{size}" {paint}>{escape(text)}</text>'


def _spot(shape: Outline, spot: int, letters: Sequence[str], taken: set[int]) -> Iterator[str]:
    (x, y), (seat, word) = shape.points[spot], shape.roles.get(spot, (0, ""))
    ring = letters[seat].lower() if word else "quiet"
    yield (
        f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{14 if word else 11}" '
        f"{style.themed(fill='paper', stroke=ring)} "
        f'stroke-width="{ {"goal": 5, "entry": 2.5}.get(word, 1) }"/>'
    )
    if spot not in taken:
        yield _text(x, y, str(spot), 11, "quiet")
    if word:
        yield _text(x, y - _RADIUS - 9, word, 10, ring, halo=True)


def _piece(piece: Piece, tag: str, at: tuple[float, float]) -> Iterator[str]:
    x, y = at
    yield (
        f'<rect x="{x - _RADIUS:.0f}" y="{y - _RADIUS:.0f}" width="{2 * _RADIUS}" '
        f'height="{2 * _RADIUS}" rx="{_RADIUS if tag[0] == "A" else 4}" '
        f"{style.themed(fill=tag[0].lower())}/>"
    )
    yield _text(x, y, tag, 14, "on-side")
    yield _text(x, y + _RADIUS + 7, style.shorten(piece.figure.name, 11), 11, "ink", halo=True)
    yield _text(x, y + _RADIUS + 18, ", ".join(labels(piece)), 9, "quiet", halo=True)


def position_html(
    position: Position, *, labels: Sequence[str] = SEAT_NAMES, letters: Sequence[str] = "AB"
) -> str:
    top, bottom = (
        style.text_html(". ".join([labels[seat], *side_lines(position, seat, letters)]), quiet=True)
        for seat in (0, 1)
    )
    return top + position_svg(position, labels=labels, letters=letters) + bottom


def page(shown: Board | Position) -> Page:
    if isinstance(shown, Board):
        return Page([Drawing(lambda: _svg(shown, (), "AB", "The board"), board_text(shown))])
    heading = Line(f"Turn {shown.turn}, {SEAT_NAMES[shown.seat]}'s.")
    return Page([heading, Drawing(lambda: position_html(shown), position_text(shown))])
