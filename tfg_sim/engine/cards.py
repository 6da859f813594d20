"""Trainer cards: their targets and their effects."""

from tfg_sim.engine.actions import argument_of, card_of, piece_of
from tfg_sim.engine.bits import bit, but_lowest, has, lowest
from tfg_sim.engine.board import around, free_spots
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.groups import in_zone
from tfg_sim.engine.modifiers import is_under
from tfg_sim.engine.movement import waiting
from tfg_sim.engine.places import (
    center_place,
    change_places,
    cure,
    leave_center,
    leave_field,
    put,
    reach_bench,
)
from tfg_sim.engine.records import NONE, Game, State
from tfg_sim.game.card import CardKind
from tfg_sim.game.modifier import Stat
from tfg_sim.game.terms import Zone


@inline
def is_copy(g: Game, s: State, card: int) -> bool:
    """Whether an earlier face-up card is the same. Copies lie together and go first to last."""
    hand = g.card[s.seat]
    return (
        card > 0 and has(s.cards[s.seat], card - 1) and hand[card - 1].number == hand[card].number
    )


@inline
def takes_two(kind: int) -> bool:
    return kind == CardKind.SWITCH or kind == CardKind.LONG_THROW


@inline
def card_targets(g: Game, s: State, kind: int) -> int:
    """The pieces that a card may name; for one that takes two choices, name first."""
    team = g.team[s.seat]
    if kind == CardKind.X_ATTACK or kind == CardKind.X_ACCURACY:
        return team & (s.field | s.bench)
    if kind == CardKind.FULL_HEAL:
        return team & s.afflicted
    if kind == CardKind.MAX_REVIVE:
        return team & in_zone(s, Zone.CENTER)
    if kind == CardKind.SWITCH:
        return team & (s.field | s.bench & ~waiting(s))
    if kind == CardKind.LONG_THROW:
        return team & s.bench & ~waiting(s)
    return team & s.field


@inline
def second_choices(g: Game, s: State, kind: int, piece: int) -> int:
    """The later pieces that Switch may pair with this one, or the spots of a Long Throw."""
    if kind == CardKind.LONG_THROW:
        free = free_spots(g, s)
        return around(g, g.board.entries[s.seat] & free) & free
    later = card_targets(g, s, CardKind.SWITCH) & -2 << piece
    return later if has(s.field, piece) else later & s.field


@rule
def cards_barred(g: Game, s: State) -> bool:
    enemies = g.team[1 - s.seat] & s.field
    while enemies and not is_under(g, s, lowest(enemies), Stat.BARS_CARDS):
        enemies = but_lowest(enemies)
    return enemies != 0


@rule
def can_play_card(g: Game, s: State) -> bool:
    for card in range(0 if cards_barred(g, s) else g.hand[s.seat]):
        kind = g.card[s.seat][card].kind
        pieces = card_targets(g, s, kind) if has(s.cards[s.seat], card) else 0
        while pieces:
            if not takes_two(kind) or second_choices(g, s, kind, lowest(pieces)):
                return True
            pieces = but_lowest(pieces)
    return False


@rule
def take_effect(g: Game, s: State) -> int:
    """Use up the card that was named, and return the pieces that it affected.

    X Attack and X Accuracy do nothing here: the battle asks `played_on`.
    """
    card = g.card[s.seat][card_of(s.card_action)]
    first, piece = piece_of(s.card_action), argument_of(s.card_action)
    s.cards[s.seat] &= ~bit(card_of(s.card_action))
    if card.kind == CardKind.LONG_THROW:
        put(s, first, argument_of(s.card_action))
        return bit(first)
    if card.kind == CardKind.SWITCH:
        if has(s.field, first):
            change_places(s, first, piece)
        else:
            change_places(s, piece, first)
        return bit(first) | bit(piece)
    if card.kind == CardKind.X_DEFEND:
        s.defend[piece] = max(s.defend[piece], card.amount)
    elif card.kind == CardKind.FULL_HEAL:
        cure(s, piece)
    elif card.kind == CardKind.MAX_REVIVE:
        leave_center(s, s.seat, center_place(s, piece))
    elif card.kind == CardKind.SCOOP_UP:
        leave_field(s, piece)
        reach_bench(s, piece)
    return bit(piece)


@inline
def played_on(g: Game, s: State, kind: int, piece: int) -> bool:
    """Whether a card of this kind was played on the piece this turn."""
    if s.card_action == NONE or argument_of(s.card_action) != piece:
        return False
    return g.card[s.seat][card_of(s.card_action)].kind == kind
