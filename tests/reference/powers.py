"""What powers and markers do to MP, to damage and to what a figure may do."""

from tests.reference.groups import View
from tfg_sim.game.modifier import Stat


def own_changes(view, stat):
    """The figure's changes to itself that hold now, as (modifier, amount)."""
    return holding(view, [m for m in view.me.power.modifiers if m.stat == stat and m.aura is None])


def holding(view, modifiers):
    return [(m, _amount(view, m)) for m in modifiers if view.holds(m.provisos)]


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


def rulings(table, token, stat):
    """Each (source, amount) by which a rule holds for the figure. A marker's source is itself."""
    found = [(token, amount) for amount in token.granted(stat)]
    for source in table.changers.get(stat, ()):
        for modifier in source.power.modifiers:
            if modifier.stat != stat:
                continue
            view = View(table, source)
            if modifier.aura is None:
                reached = source is token
            else:
                reached = source.on_field and token in view.members(modifier.aura)
            if reached and view.holds(modifier.provisos):
                found.append((source, modifier.amount))
    if found:
        table.note(f"change {stat}")
    return found


def is_under(table, token, stat):
    return bool(rulings(table, token, stat))


def _amount(view, modifier):
    if modifier.per is None:
        return modifier.amount
    count = len(view.members(modifier.per))
    if count > 1:
        view.table.note("power per")
    return modifier.amount * count


def movement_points(table, token, mp_auras):
    if is_under(table, token, Stat.CANNOT_MOVE):
        return 0
    mp = token.figure.mp - token.slow + sum(token.granted(Stat.MP))
    for _, amount in own_changes(View(table, token), Stat.MP):
        table.note("power mp")
        mp += amount
    if amounts := mp_auras.get(token):
        table.note("power mp aura" if len(amounts) == 1 else "power mp auras overlap")
        mp += max(0, *amounts) + min(0, *amounts)
    if table.turn == 1:
        table.note(f"option first_turn_penalty {table.rules.first_turn_penalty}")
        mp -= table.rules.first_turn_penalty
    mp = max(mp, 0, *(least for _, least in rulings(table, token, Stat.MP_AT_LEAST)))
    return min([mp, *(most for _, most in rulings(table, token, Stat.MP_AT_MOST))])
