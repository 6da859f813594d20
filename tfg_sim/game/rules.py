"""The rule options, with the board and the cards that they are played with."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tfg_sim.game.board import STANDARD_BOARD, Board
from tfg_sim.game.card import STANDARD_CARDS, Card
from tfg_sim.game.errors import InputError
from tfg_sim.game.fields import check_fields, frozen
from tfg_sim.game.names import name_key, suggestion


@dataclass(frozen=True)
class Rules:
    team_size: int = 6
    copy_limit: int = 3
    cards: int = 3
    first_turn_penalty: int = 1
    turn_limit: int = 300
    trainer_miss: Fraction = Fraction(1, 12)
    no_return: bool = False
    center_size: int = 2
    wait: Literal["owner-turn", "next-turn"] = "owner-turn"
    harmless_white_wins: bool = True
    white_effects_on_tie: bool = False
    paralysis: Literal["owner", "smallest"] = "owner"
    effect_moves: Literal["must", "may"] = "may"
    board: Board = STANDARD_BOARD
    deck: tuple[Card, ...] = STANDARD_CARDS  # every card that a team may hold

    def __post_init__(self) -> None:
        object.__setattr__(self, "deck", frozen(self.deck))

    def card(self, name: str) -> Card:
        check_fields(name, str, "A card's name")
        for card in self.deck:
            if name_key(card.name) == name_key(name):
                return card
        hint = suggestion(name, (card.name for card in self.deck))
        raise InputError(f"The rules have no card {name!r}.", hint)


DEFAULT_RULES = Rules()
