"""Whether a game can be played on a board."""

from __future__ import annotations

from tfg_sim.game.board import UNREACHABLE, Board
from tfg_sim.game.errors import InputError
from tfg_sim.game.fields import check_fields, once_each
from tfg_sim.game.limits import MAX_LINES_AT_SPOT, MAX_SPOTS

SEATS = ("top", "bottom")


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
    for seat, entries, target in zip(SEATS, board.entries, reversed(board.goals), strict=True):
        if not entries:
            return f"the {seat} seat needs an entry point."
        if target in entries:
            return (
                f"the {seat} seat would win by entering at {target}. "
                "A seat's goal is the one that it defends."
            )
    return ""
