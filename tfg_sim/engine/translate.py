"""Between the engine's records and numbers, and the game's `Position` and `Action`."""

from __future__ import annotations

from typing import Any

from tfg_sim.engine.actions import ARGUMENT_SHIFT, CARD_SHIFT, PIECE_SHIFT
from tfg_sim.engine.records import NONE, SEAT_SHIFT, Phase
from tfg_sim.engine.wheel import SEGMENT_SHIFT, STRENGTH_SHIFT
from tfg_sim.game.board import Board
from tfg_sim.game.card import Card, CardKind
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.position import Act, Action, Piece, Position, Spin
from tfg_sim.game.terms import Colour, Condition, Zone

Hands = tuple[tuple[Card, ...], tuple[Card, ...]]
_MASKS = ("waits_now", "waits_next", "slow", "guard")
_IN_EFFECT = (Phase.PLACE, Phase.PICK, Phase.TEST_SPIN, Phase.INFLICT)


class Translator:
    """For one match: its figures, seat 0's first, and the hands that were laid out."""

    def __init__(self, board: Board, figures: tuple[Figure, ...], hands: Hands) -> None:
        self.board, self.figures, self.hands = board, figures, hands
        slots = range(len(figures) // 2)
        self.numbers = [seat << SEAT_SHIFT | slot for seat in range(2) for slot in slots]
        self.places = {number: place for place, number in enumerate(self.numbers)}

    def actions(self, state: Any, options: Any) -> dict[Action, int]:
        size, found = options["size"], {}
        stems, masks = options["stem"][:size].tolist(), options["mask"][:size].tolist()
        for stem, signed in zip(stems, masks, strict=True):
            mask = signed % (1 << 64)
            while mask:
                code = stem | (mask & -mask).bit_length() - 1 << ARGUMENT_SHIFT
                found[self.action(state, code)] = code
                mask &= mask - 1
        return found

    def action(self, state: Any, code: int) -> Action:
        kind, argument = Act(code & 15), code >> ARGUMENT_SHIFT
        piece = self.places[code >> PIECE_SHIFT & 31]
        match kind:
            case Act.MOVE | Act.PLACE:
                return Action(kind, piece, spot=argument)
            case Act.ATTACK | Act.WAKE:
                return Action(kind, piece, other=self.places[state["who"][argument]])
            case Act.SPIN:
                return Action(kind, piece, segment=argument)
            case Act.INFLICT:
                return Action(kind, piece, condition=Condition(argument))
            case Act.PICK:
                return Action(kind, self.places[argument])
            case Act.EVADE | Act.FIGHT:
                return Action(kind, piece)
            case Act.CARD:
                card = self.hands[state["seat"]][code >> CARD_SHIFT & 7]
                if card.kind == CardKind.LONG_THROW:
                    return Action(kind, piece, spot=argument, card=card.name)
                if card.kind == CardKind.SWITCH:
                    return Action(kind, piece, other=self.places[argument], card=card.name)
                return Action(kind, self.places[argument], card=card.name)
        return Action(kind)

    def spin(self, fighter: Any) -> Spin:
        spin = int(fighter["spin"])
        colour, strength = Colour(spin & 7), spin >> STRENGTH_SHIFT
        damage, stars = (0, strength) if colour == Colour.PURPLE else (strength, 0)
        return Spin(
            self.places[fighter["piece"]], spin >> SEGMENT_SHIFT & 31, colour, damage, stars
        )

    def position(self, state: Any) -> Position:
        top, bottom = (
            tuple(self.places[piece] for piece in state["center"][seat][: state["in_center"][seat]])
            for seat in range(2)
        )
        first, second = (
            tuple(card for place, card in enumerate(hand) if state["cards"][seat] >> place & 1)
            for seat, hand in enumerate(self.hands)
        )
        zones = dict.fromkeys((*top, *bottom), Zone.CENTER)
        masks = {name: int(state[name]) for name in (*_MASKS, "field", "bench", "waits_timed")}
        # Until a battle's effects are done, its fallen have not yet entered the Center.
        falling = int(state["fallen"]) if state["phase"] in _IN_EFFECT else 0
        pieces = []
        for place, number in enumerate(self.numbers):
            is_in = {name: bool(mask >> number & 1) for name, mask in masks.items()}
            away = Zone.CENTER if falling >> number & 1 else zones.get(place, Zone.REMOVED)
            defend = int(state["defend"][number])
            pieces.append(
                Piece(
                    self.figures[place],
                    seat=number >> SEAT_SHIFT,
                    zone=Zone.FIELD if is_in["field"] else Zone.BENCH if is_in["bench"] else away,
                    spot=int(state["spot"][number]) if is_in["field"] else None,
                    condition=Condition(state["condition"][number]),
                    waits_until=int(state["waits_until"][number]) * is_in["waits_timed"],
                    defend=None if defend == NONE else defend,
                    charge=int(state["charge"][number]),
                    **{name: is_in[name] for name in _MASKS},
                )
            )
        turn, seat = int(state["turn"]), int(state["seat"])
        return Position(self.board, tuple(pieces), (first, second), (top, bottom), turn, seat)

    def write(self, state: Any, position: Position) -> None:
        """Turn a newly laid out state into the start of the position's turn."""
        state["turn"], state["next_seat"] = position.turn, 1 - position.seat
        state["seat"] = state["chooser"] = position.seat
        state["bench"] = state["waits_timed"] = 0
        for number, piece in zip(self.numbers, position.pieces, strict=True):
            is_in = {name: getattr(piece, name) for name in _MASKS} | {
                "field": piece.zone == Zone.FIELD,
                "bench": piece.zone == Zone.BENCH,
                "afflicted": piece.condition != Condition.NONE,
                "dormant": piece.condition in (Condition.ASLEEP, Condition.FROZEN),
                "waits_timed": piece.waits_until >= position.turn,
            }
            for name, inside in is_in.items():
                state[name] |= inside << number
            for name in ("condition", "waits_until", "charge"):
                state[name][number] = getattr(piece, name)
            state["defend"][number] = NONE if piece.defend is None else piece.defend
            if piece.spot is not None:
                state["spot"][number], state["who"][piece.spot] = piece.spot, number
                state["held"].view("u8")[piece.seat] |= 1 << piece.spot
        for seat, center in enumerate(position.centers):
            state["in_center"][seat] = len(center)
            state["center"][seat][: len(center)] = [self.numbers[place] for place in center]


def check_position(position: Position, team_size: int, center_size: int) -> None:
    """Refuse a position that would send compiled code outside its tables."""
    pieces, board = position.pieces, range(len(position.board.spots))
    spots = [piece.spot for piece in pieces if piece.zone == Zone.FIELD]
    away = [piece for piece in pieces if piece.zone != Zone.FIELD]
    centers = [
        [place for place, p in enumerate(pieces) if p.zone == Zone.CENTER and p.seat == seat]
        for seat in range(2)
    ]
    faults = {
        f"it needs {team_size} pieces of seat 0, then {team_size} of seat 1": (
            [piece.seat for piece in pieces] != [0] * team_size + [1] * team_size
        ),
        "each piece on the field needs a spot of the board to itself": (
            len(set(spots)) != len(spots) or any(spot not in board for spot in spots)
        ),
        "a piece off the field has no spot and no condition": any(
            piece.spot is not None or piece.condition for piece in away
        ),
        f"`centers` must list each seat's pieces in the Center, {center_size} at most": (
            [sorted(center) for center in position.centers] != centers
            or max(map(len, centers)) > center_size
        ),
        "the seat is 0 or 1, and turns count from 1": (
            position.seat not in (0, 1) or position.turn < 1
        ),
    }
    for fault, found in faults.items():
        if found:
            raise InputError(f"That position cannot be played: {fault}.")
