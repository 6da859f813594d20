"""The values that rule options and cards may take."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from tfg_sim.game import limits
from tfg_sim.game.card import STANDARD_CARDS, Card, CardKind
from tfg_sim.game.errors import InputError, located
from tfg_sim.game.fields import check_fields, once_each
from tfg_sim.game.language.words import read_word
from tfg_sim.game.legal.boards import check_board
from tfg_sim.game.names import key_of, name_key, suggestion
from tfg_sim.game.numbers import read_fraction, read_whole
from tfg_sim.game.rules import Rules
from tfg_sim.game.text import known_keys, quoted

_RANGES = {
    "team_size": (1, limits.MAX_TEAM_SIZE),
    "copy_limit": (1, 99),
    "cards": (0, limits.MAX_CARDS),
    "first_turn_penalty": (0, limits.MAX_MP),
    "turn_limit": (1, limits.MAX_TURN_LIMIT),
    "center_size": (0, limits.MAX_TEAM_SIZE),
}
_CHOICES = {
    "wait": ("owner-turn", "next-turn"),
    "paralysis": ("owner", "smallest"),
    "effect_moves": ("must", "may"),
}
_SWITCHES = ("no_return", "harmless_white_wins", "white_effects_on_tie")
OPTIONS = (*_RANGES, "trainer_miss", *_SWITCHES, *_CHOICES)
_TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
_KINDS = {key_of(card.name): card for card in STANDARD_CARDS}


def read_option(name: str, value: object) -> Any:
    """An option's value, from TOML or from text."""
    if name in _RANGES:
        low, high = _RANGES[name]
        return read_whole(str(value).strip(), name, high, low)
    if name in _CHOICES:
        choices = {key_of(choice): choice for choice in _CHOICES[name]}
        if key_of(str(value)) not in choices:
            options = " or ".join(f'"{choice}"' for choice in _CHOICES[name])
            raise InputError(f"{name} must be {options}, not {quoted(value)}.")
        return choices[key_of(str(value))]
    if name in _SWITCHES:
        return _read_switch(name, value)
    if name == "trainer_miss":
        return _read_chance(name, str(value).strip())
    hint = suggestion(name, OPTIONS) or f" The options are: {', '.join(OPTIONS)}."
    raise InputError(f"{quoted(name)} is not a rule option.{hint}")


def _read_switch(name: str, value: object) -> bool:
    truth = (_TRUTHS | {"1": True, "0": False}).get(str(value).strip().lower())
    if truth is None:
        raise InputError(f"{name} must be true or false, not {quoted(value)}.")
    return truth


def _read_chance(name: str, text: str) -> Fraction:
    chance = read_fraction(text.removesuffix("%"), name) / (100 if "%" in text else 1)
    if not 0 <= chance <= 1:
        raise InputError(f'{name} must be a chance from 0 to 1, such as "1/12", not {text}.')
    return chance


def check_deck_size(deck: tuple[Card, ...]) -> None:
    if len(deck) > limits.MAX_CARD_KINDS:
        raise InputError(
            f"There are {len(deck):,} cards, the standard ones included; "
            f"the limit is {limits.MAX_CARD_KINDS}."
        )


def read_card(name: str, table: object) -> Card:
    if not 0 < len(name_key(name)) <= limits.MAX_NAME_LENGTH:
        raise InputError(f"a name has 1 to {limits.MAX_NAME_LENGTH} characters.")
    if isinstance(table, dict) and (stray := [key for key in table if key_of(key) in OPTIONS]):
        raise InputError(f"{stray[0]} is a rule option. Move it above the first [heading].")
    given = known_keys(table, ("kind", "amount", "ends_turn"), "a card")
    standard = _KINDS.get(key_of(name))
    if "kind" not in given and not standard:
        kinds = ", ".join(card.name for card in STANDARD_CARDS)
        raise InputError(f"a new card needs a `kind`, one of: {kinds}.")
    kinds_by_name = {name_key(card.name): card.name for card in STANDARD_CARDS}
    kind = key_of(str(given.get("kind", name))).replace("_", " ")
    card = _KINDS[key_of(read_word(kind[:100], kinds_by_name, "a kind of card"))]
    card = replace(card, name=standard.name if standard else name)
    if "amount" in given:
        if card.kind not in (CardKind.X_ATTACK, CardKind.X_DEFEND):
            raise InputError("only the kinds X Attack and X Defend have an amount.")
        amount = read_whole(str(given["amount"]), "amount", limits.MAX_DAMAGE, 1)
        card = replace(card, amount=amount)
    if "ends_turn" in given:
        card = replace(card, ends_turn=_read_switch("ends_turn", given["ends_turn"]))
    return card


def check_card(card: Card) -> None:
    check_fields(card, Card, f"Card {getattr(card, 'name', card)!r}")
    has_amount = card.kind in (CardKind.X_ATTACK, CardKind.X_DEFEND)
    amount = {"amount": card.amount} if has_amount or card.amount else {}
    with located(subject=f"card {quoted(card.name)}"):
        read_card(card.name, {"kind": str(card.kind)} | amount)


@once_each
def check_rules(rules: Rules) -> Rules:
    """Rules made in Python, held to the limits of a file, and with each option in its own type."""
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be Rules, not {quoted(rules)}. load_rules() reads a file.")
    check_board(rules.board)
    check_fields(rules.deck, tuple[Card, ...], "deck")
    check_deck_size(rules.deck)
    for card in rules.deck:
        check_card(card)
        if rules.card(card.name) is not card or rules.deck.count(card) > 1:
            raise InputError(f"The deck has two cards named {card.name}. Keep one.")
    options = {name: read_option(name, getattr(rules, name)) for name in OPTIONS}
    same = all(repr(value) == repr(getattr(rules, name)) for name, value in options.items())
    return rules if same else replace(rules, **options)
