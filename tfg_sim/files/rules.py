"""Load a rules file: options, a board and cards."""

from __future__ import annotations

from typing import Any

from tfg_sim.files.boards import read_board
from tfg_sim.files.documents import read_toml
from tfg_sim.files.output import FilePath
from tfg_sim.game.card import STANDARD_CARDS, Card
from tfg_sim.game.errors import InputError, Problem, gathered, located, raise_any
from tfg_sim.game.legal.rules import (
    OPTIONS,
    check_deck_size,
    read_card,
    read_option,
)
from tfg_sim.game.names import key_of, name_key
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.text import quoted, tidy


def load_rules(path: FilePath | None = None) -> Rules:
    """The rules of a TOML file. Whatever it leaves out keeps its default."""
    if path is None:
        return DEFAULT_RULES
    document = read_toml(path)
    with located(file=path):
        return read_rules(document)


def read_rules(document: dict[str, Any]) -> Rules:
    entries: list[tuple[str, Any]] = []
    for key, value in document.items():
        nested = key_of(key) in ("rules", "options") and isinstance(value, dict)
        entries += value.items() if nested else [(key, value)]
    parts: dict[str, Any] = {}
    errors: list[Problem] = []
    for key, value in entries:
        with gathered(errors, key=key):
            name, value = _read_entry(key_of(key), value)
            if name in parts:
                raise InputError(f"{key} is given twice. Keep one.")
            parts[name] = value
    raise_any(errors)
    return Rules(**parts)


def _read_entry(key: str, value: object) -> tuple[str, Any]:
    if key in ("board", "card", "cards") and isinstance(value, dict):
        if stray := [option for option in value if key_of(option) in OPTIONS]:
            raise InputError(f"{stray[0]} stands under [{key}]. Move it above the first [heading].")
        return ("board", read_board(value)) if key == "board" else ("deck", _read_deck(value))
    if key in ("board", "card"):
        raise InputError(f'{key} must be a table, headed [board] or [card."NAME"].')
    if key in ("teams", "team"):
        raise InputError("it holds teams. Pass a teams file with --teams, and rules with --rules.")
    return key, read_option(key, value)


def _read_deck(tables: dict[str, Any]) -> tuple[Card, ...]:
    """The standard cards, changed or joined by those of the file."""
    cards: dict[str, Card] = {}
    errors: list[Problem] = []
    for name, table in tables.items():
        with gathered(errors, subject=f"card {quoted(name)}", key=f"card.{name}"):
            card = read_card(tidy(name), table)
            if cards.setdefault(name_key(card.name), card) is not card:
                raise InputError("it is given twice. Keep one.")
    raise_any(errors)
    standard = [cards.pop(name_key(card.name), card) for card in STANDARD_CARDS]
    deck = (*standard, *(cards[key] for key in sorted(cards)))
    check_deck_size(deck)
    return deck
