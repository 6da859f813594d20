"""The `[board]` table of a rules file."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tfg_sim.files.documents import known_keys
from tfg_sim.files.text import quoted
from tfg_sim.game.board import STANDARD_BOARD, UNREACHABLE, Board
from tfg_sim.game.errors import InputError
from tfg_sim.game.fields import check_fields, once_each
from tfg_sim.game.limits import MAX_LINES_AT_SPOT, MAX_SPOTS

_KEYS = ("spots", "lines", "entries", "goals")
_SEATS = ("top", "bottom")
_MAX_COORDINATE = 1e6


def read_board(table: object) -> Board:
    """A board of its own if the table has `spots`; otherwise the standard one, changed."""
    given = known_keys(table, _KEYS, "[board]")
    if "spots" in given and (missing := [key for key in _KEYS if key not in given]):
        raise InputError(f"[board] has its own spots, so it also needs: {', '.join(missing)}.")
    parts: dict[str, Any] = {}
    if "spots" in given:
        parts["spots"] = tuple(map(_position, _list(given["spots"], "spots", "[[0, 0], [1, 0]]")))
    if "lines" in given:
        parts["lines"] = tuple(map(_line, _list(given["lines"], "lines", "[[0, 1], [1, 2]]")))
    if "entries" in given:
        seats = _by_seat(given["entries"], "entries", "{ top = [0, 6], bottom = [10, 16] }")
        lists = (spots if isinstance(spots, list) else [spots] for spots in seats)
        parts["entries"] = tuple(tuple(sorted(set(map(_spot, spots)))) for spots in lists)
    if "goals" in given:
        seats = _by_seat(given["goals"], "goals", "{ top = 3, bottom = 13 }")
        parts["goals"] = tuple(map(_spot, seats))
    return check_board(replace(STANDARD_BOARD, **parts))


def _list(value: object, key: str, example: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"[board] {key} must be like {example}, not {quoted(value)}.")
    return value


def _by_seat(value: object, key: str, example: str) -> list[Any]:
    if isinstance(value, dict):
        seats = known_keys(value, _SEATS, f"[board] {key}")
        value = [seats[seat] for seat in _SEATS if seat in seats]
    if len(both := _list(value, key, example)) != 2:
        raise InputError(f"[board] {key} needs both seats, like {example}.")
    return both


def _position(value: object) -> tuple[float, float]:
    match value:
        case [int() | float() as x, int() | float() as y] if (
            abs(x) <= _MAX_COORDINATE and abs(y) <= _MAX_COORDINATE
        ):
            return float(x), float(y)
    raise InputError(
        f"[board] a spot is its place in the drawing, like [1.5, 2], not {quoted(value)}."
    )


def _line(value: object) -> tuple[int, int]:
    match value:
        case [a, b]:
            return _spot(a), _spot(b)
    raise InputError(f"[board] a line joins two spots, like [0, 1], not {quoted(value)}.")


def _spot(value: object) -> int:
    if type(value) is not int:
        raise InputError(f"[board] a spot is named by its number, from 0, not {quoted(value)}.")
    return value


@once_each
def check_board(board: Board) -> Board:
    """The board itself, or an InputError if no game could be played on it."""
    check_fields(board, Board, "board")
    if fault := _numbering_fault(board) or _shape_fault(board):
        raise InputError(f"[board] {fault}")
    return board


def _numbering_fault(board: Board) -> str:
    count = len(board.spots)
    if not 2 <= count <= MAX_SPOTS:
        return f"has {count:,} spots; a board has 2 to {MAX_SPOTS}."
    named = {"lines": board.lines, "entries": board.entries, "goals": (board.goals,)}
    for key, lists in named.items():
        for spot in (spot for spots in lists for spot in spots):
            if not 0 <= spot < count:
                return f"{key} names spot {spot}, but the spots are numbered 0 to {count - 1}."
    seen = set()
    for a, b in board.lines:
        if a == b or frozenset((a, b)) in seen:
            return f"the line [{a}, {b}] " + (
                "joins a spot to itself." if a == b else "is there twice."
            )
        seen.add(frozenset((a, b)))
    return ""


def _shape_fault(board: Board) -> str:
    for spot, position in enumerate(board.spots):
        if (first := board.spots.index(position)) != spot:
            return f"spots {first} and {spot} are drawn in one place. Move one."
        if (lines := len(board.neighbours[spot])) > MAX_LINES_AT_SPOT:
            return f"spot {spot} has {lines} lines; the limit is {MAX_LINES_AT_SPOT}."
        if board.distances[0][spot] == UNREACHABLE:
            return f"no way leads from spot 0 to spot {spot}. Add a line."
    if board.goals[0] == board.goals[1]:
        return "the two goals must be different spots."
    for seat, entries, target in zip(_SEATS, board.entries, reversed(board.goals), strict=True):
        if not entries:
            return f"the {seat} seat needs an entry point."
        if target in entries:
            return (
                f"the {seat} seat would win by entering at {target}. "
                "A seat's goal is the one that it defends."
            )
    return ""
