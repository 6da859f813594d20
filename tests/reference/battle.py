"""A battle, from the attack to the last `after battle` power."""

import math
from dataclasses import replace

from tests.reference.effects import OWN_MOVES, Actor
from tests.reference.paralysis import best_attack_to_lose
from tests.reference.powers import auras, own_changes
from tests.reference.state import FALLEN, Choice
from tests.reference.wheels import (
    HITS,
    BattleWheel,
    beats,
    endures,
    is_harmless,
    lands_on,
    smallest_attack,
    spin,
    triggered,
)
from tfg_sim.game.effect import Landing, Sentence, Trigger
from tfg_sim.game.names import name_key
from tfg_sim.game.position import Act, Action, Battle, Spin
from tfg_sim.game.power import Stat
from tfg_sim.game.terms import Condition


def attack(table, attacker, defender):
    actors = (
        Actor(table, attacker, defender, attacking=True),
        Actor(table, defender, attacker, attacking=False),
    )
    if (yield from _evades(actors[1])):
        table.note("power when attacked")
        yield from actors[1].perform([Sentence(defender.power.when_attacked)])
    else:
        yield from _battle(table, actors)
    table.admit_fallen()


def _evades(actor):
    me, steps = actor.me, actor.me.power.when_attacked
    if not steps or me.sleeps or (steps[0].verb in OWN_MOVES and not actor.landings(steps[0])):
        return False
    answer = yield Choice(me.seat, [Action(Act.EVADE, me.number), Action(Act.FIGHT, me.number)])
    return answer.kind == Act.EVADE


def _battle(table, actors):
    tokens = [actor.me for actor in actors]
    wheels = _wheels(table, actors)
    defends = [token.defend for token in tokens]
    guarded = [token for token in tokens if token.guard]
    for actor in actors:
        actor.guarded = guarded
        actor.me.charge, actor.me.guard, actor.me.defend = 0, False, None

    results = yield from _spin_both(table, tokens, wheels)
    loser = _loser(table, results)
    _record(table, tokens, results, loser)
    for token in tokens:
        if token.sleeps:
            token.condition = Condition.NONE

    if loser is not None and results[1 - loser].colour in HITS:
        damage, effect = results[1 - loser].damage, results[loser].effect
        if endures(effect, damage):
            table.note("endure up to" if damage <= (effect.endure or 0) else "endure from")
        elif defends[loser] is not None and damage <= defends[loser]:
            table.note("X Defend saves")
        elif tokens[loser] in guarded:
            table.note("guard stops damage")
        else:
            table.leave(tokens[loser], FALLEN)
    fell = [token.zone == FALLEN for token in tokens]

    for me, actor in enumerate(actors):
        sentences = triggered(
            results[me], results[1 - me], table.rules, fell=fell[me], foe_fell=fell[1 - me]
        )
        if loser is None and any(sentence.trigger != Trigger.TIED for sentence in sentences):
            table.note("option white_effects_on_tie")
        yield from actor.perform(sentences)
    for actor in actors:
        if actor.me.power.after_battle:
            table.note("power after battle")
            yield from actor.perform(actor.me.power.after_battle)


def _wheels(table, actors):
    damage_auras = auras(table, Stat.DAMAGE)
    whole = [_wheel(table, actor, damage_auras.get(actor.me, [])) for actor in actors]
    wheels = list(whole)
    for me, wheel in enumerate(whole):
        if wheel.condition == Condition.PARALYZED:
            lost = smallest = smallest_attack(wheel.figure)
            if table.rules.paralysis == "owner":
                lost = best_attack_to_lose(whole, me, table.rules)
            if lost != smallest or table.rules.paralysis == "smallest":
                table.note(f"option paralysis {table.rules.paralysis}")
            wheels[me] = replace(wheel, lost_attack=lost)
    return wheels


def _wheel(table, actor, aura_amounts):
    me, view = actor.me, actor.view()
    additions = own_changes(view, Stat.DAMAGE)
    general = [amount for modifier, amount in additions if not modifier.attack]
    named = [(name_key(m.attack), amount) for m, amount in additions if m.attack]
    factors = [amount for _, amount in own_changes(view, Stat.DAMAGE_TIMES)]
    gold = bool(own_changes(view, Stat.GOLD))
    x_attack = table.x_attack.get(me, 0)
    for rule, applies in (
        (f"battle while {me.condition}", True),
        ("power damage", general),
        ("power damage for", named),
        ("power damage factor", factors),
        ("power damage aura", aura_amounts),
        ("power gold", gold),
        ("power shift", me.power.shift),
        ("charge spent", me.charge),
        ("X Attack adds", x_attack),
    ):
        if applies:
            table.note(rule)
    return BattleWheel(
        figure=me.figure,
        condition=me.condition,
        factor=math.prod(factors),
        bonus=sum(general) + sum(aura_amounts) + me.charge + x_attack,
        attack_bonuses=tuple(named),
        gold=gold,
        lost_attack=smallest_attack(me.figure) if me.condition == Condition.BURNED else None,
    )


def _spin_both(table, tokens, wheels):
    results = []
    for token, wheel in zip(tokens, wheels, strict=True):
        results.append((yield from spin(table, token, wheel)))
    respins = [token.power.respin for token in tokens]
    while (loser := _loser(table, results)) is not None:
        winner, respin = results[1 - loser], respins[loser]
        if tokens[loser] in table.x_accuracy:
            table.note("X Accuracy respins")
            table.x_accuracy.remove(tokens[loser])
            again = loser
        elif respin and (respin == Landing() or lands_on(respin, winner.colour, winner.damage)):
            table.note("power respin" if respin == Landing() else "power respin on")
            respins[loser] = None
            again = 1 - loser
        else:
            break
        results[again] = yield from spin(table, tokens[again], wheels[again])
    return results


def _loser(table, results):
    for me in (0, 1):
        if beats(results[1 - me], results[me], table.rules):
            return me
    return None


def _record(table, tokens, results, loser):
    spins = [
        Spin(token.number, result.segment, result.colour, result.damage, result.stars)
        for token, result in zip(tokens, results, strict=True)
    ]
    table.battle = Battle(*spins, winner=None if loser is None else tokens[1 - loser].number)
    table.note(f"spin {results[0].colour} against {results[1].colour}")
    if is_harmless(*results) or is_harmless(*reversed(results)):
        table.note(f"option harmless_white_wins {table.rules.harmless_white_wins}")
