"""Trainer cards."""

from itertools import combinations

from tests.reference.powers import is_under
from tests.reference.state import Chance, kept_action
from tfg_sim.game.card import CardKind
from tfg_sim.game.modifier import Stat
from tfg_sim.game.position import Act, Action
from tfg_sim.game.terms import Condition, Zone


def card_actions(table):
    if any(is_under(table, t, Stat.BARS_CARDS) for t in table.side(1 - table.seat, Zone.FIELD)):
        return []
    distinct = {card.name: card for card in table.cards[table.seat]}
    return [action for card in distinct.values() for action in _plays(table, card)]


def _plays(table, card):
    def play(token, **more):
        return kept_action(Act.CARD, token.number, card=card.name, **more)

    in_play = table.side(table.seat, Zone.FIELD, Zone.BENCH)
    match card.kind:
        case CardKind.X_ATTACK | CardKind.X_ACCURACY:
            return [play(token) for token in in_play]
        case CardKind.X_DEFEND | CardKind.SCOOP_UP:
            return [play(token) for token in in_play if token.on_field]
        case CardKind.FULL_HEAL:
            return [play(token) for token in in_play if token.condition != Condition.NONE]
        case CardKind.MAX_REVIVE:
            return [play(token) for token in table.side(table.seat, Zone.CENTER)]
        case CardKind.SWITCH:
            free = [token for token in in_play if token.on_field or not table.waits(token)]
            pairs = combinations(free, 2)
            return [play(a, other=b.number) for a, b in pairs if a.on_field or b.on_field]
        case CardKind.LONG_THROW:
            ready = [token for token in in_play if not token.on_field and not table.waits(token)]
            spots = {
                spot
                for entry in table.board.entries[table.seat]
                for spot in table.geometry.neighbours[entry]
                if entry not in table.at and spot not in table.at
            }
            return [play(token, spot=spot) for token in ready for spot in sorted(spots)]


def play_card(table, action):
    """Spin the trainer and play. Returns the figures that may still act; None on a Miss."""
    miss = table.rules.trainer_miss
    spins = ((Act.TRAINER_HIT, 1 - miss), (Act.TRAINER_MISS, miss))
    spun = yield Chance([(Action(kind), float(chance)) for kind, chance in spins if chance])
    table.note(f"option trainer_miss {miss}")
    if spun.kind == Act.TRAINER_MISS:
        return None
    hand = table.cards[table.seat]
    card = next(card for card in hand if card.name == action.card)
    hand.remove(card)
    table.used_cards[table.seat].append(card)
    table.note(f"card {card.name}")
    affected = [table.tokens[n] for n in (action.piece, action.other) if n is not None]
    token = affected[0]
    match card.kind:
        case CardKind.X_ATTACK:
            table.x_attack[token] = card.amount
        case CardKind.X_ACCURACY:
            table.x_accuracy.add(token)
        case CardKind.X_DEFEND:
            token.defend = max(token.defend or 0, card.amount)
        case CardKind.FULL_HEAL:
            token.condition = Condition.NONE
        case CardKind.MAX_REVIVE | CardKind.SCOOP_UP:
            table.send_to_bench(token)
        case CardKind.SWITCH:
            table.exchange(*(affected if token.on_field else reversed(affected)))
        case CardKind.LONG_THROW:
            table.place(token, action.spot)
    return [] if card.ends_turn else affected
