"""What powers do to MP and to damage."""

from tests.reference.groups import View
from tfg_sim.game.power import Stat


def own_changes(view, stat):
    """The figure's changes to itself that hold now, as (modifier, amount)."""
    return [
        (modifier, _amount(view, modifier))
        for modifier in view.me.power.modifiers
        if modifier.stat == stat and modifier.aura is None and view.holds(modifier.provisos)
    ]


def auras(table, stat):
    """For each figure, the amounts by which powers on the field change it."""
    amounts = {}
    for source in table.at.values():
        for modifier in source.power.modifiers:
            if modifier.stat == stat and modifier.aura is not None:
                view = View(table, source)
                if view.holds(modifier.provisos):
                    amount = _amount(view, modifier)
                    for token in view.members(modifier.aura):
                        amounts.setdefault(token, []).append(amount)
    return amounts


def _amount(view, modifier):
    if modifier.per is None:
        return modifier.amount
    count = len(view.members(modifier.per))
    if count > 1:
        view.table.note("power per")
    return modifier.amount * count


def movement_points(table, token, mp_auras):
    mp = token.figure.mp - token.slow
    for _, amount in own_changes(View(table, token), Stat.MP):
        table.note("power mp")
        mp += amount
    if amounts := mp_auras.get(token):
        table.note("power mp aura" if len(amounts) == 1 else "power mp auras overlap")
        mp += max(0, *amounts) + min(0, *amounts)
    if table.turn == 1:
        table.note(f"option first_turn_penalty {table.rules.first_turn_penalty}")
        mp -= table.rules.first_turn_penalty
    return max(mp, 0)
