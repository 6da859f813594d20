"""The `[board]` table of a rules file."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tfg_sim.game.board import STANDARD_BOARD, Board
from tfg_sim.game.errors import InputError
from tfg_sim.game.legal.boards import SEATS, check_board
from tfg_sim.game.text import known_keys, quoted

_KEYS = ("spots", "lines", "entries", "goals")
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
        seats = known_keys(value, SEATS, f"[board] {key}")
        value = [seats[seat] for seat in SEATS if seat in seats]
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
