"""The odds of a battle in the middle of a match, from the engine's own battle rules."""

from tfg_sim.engine.bits import bit, has
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.records import MAX_SPINS, NONE, Fighter, FigureData, Game
from tfg_sim.engine.wheel import (
    ATTACKER,
    DEFENDER,
    boosts,
    counted_segment,
    live_attack,
    respin_used,
    spin_of,
    verdict_of,
    who_respins,
)
from tfg_sim.game.effect import SpinAgain

EXACT = 1e-16  # a chance below this cannot show in a float64 result


@inline
def _share(figure: FigureData, fighter: Fighter, attack: int) -> float:
    share = 0.0
    for stop in range(figure.size):
        if live_attack(figure, fighter, counted_segment(figure, fighter, stop)) == attack:
            share += figure.segment[stop].chance
    return share


@inline
def _add_spin(g: Game, role: int, spin: int, chance: float) -> None:
    g.odds.spin[role][g.odds.spins[role]] = spin
    g.odds.spin_chance[role][g.odds.spins[role]] = chance
    g.odds.spins[role] += 1


@rule
def _add_landings(
    g: Game, role: int, fighter: Fighter, segment: int, boost: int, chance: float, cut: float
) -> None:
    """List the spins whose result is this segment, cutting a `repeat` off at a small chance."""
    figure = g.figure[fighter.piece]
    attack, again = live_attack(figure, fighter, segment), figure.segment[segment].spin_again
    landings = 1
    if attack != NONE and (again == SpinAgain.REPEAT or again == SpinAgain.REPEAT_ONCE):
        share = _share(figure, fighter, attack)
        room = (MAX_SPINS - g.odds.spins[role] - figure.size**2) // 2
        most = 2 if again == SpinAgain.REPEAT_ONCE else room
        while landings < most and chance * share > cut:
            spin = spin_of(figure, fighter, segment, landings, boost)
            _add_spin(g, role, spin, chance * (1 - share))
            chance *= share
            landings += 1
    _add_spin(g, role, spin_of(figure, fighter, segment, landings, boost), chance)


@rule
def list_spins(g: Game, role: int, fighter: Fighter, cut: float) -> None:
    figure = g.figure[fighter.piece]
    g.odds.spins[role] = 0
    for stop in range(figure.size):
        segment, chance = counted_segment(figure, fighter, stop), figure.segment[stop].chance
        attack = live_attack(figure, fighter, segment)
        if attack == NONE or not boosts(figure, segment):
            _add_landings(g, role, fighter, segment, NONE, chance, cut)
            continue
        chance /= 1 - _share(figure, fighter, attack)
        for later in range(figure.size):
            result = counted_segment(figure, fighter, later)
            if live_attack(figure, fighter, result) != attack:
                both = chance * figure.segment[later].chance
                _add_landings(g, role, fighter, result, segment, both, cut)


@inline
def _add_verdict(g: Game, verdict: int, chance: float) -> None:
    odds = g.odds
    for index in range(odds.verdicts):
        if odds.verdict[index] == verdict:
            odds.chance[index] += chance
            return
    odds.verdict[odds.verdicts], odds.chance[odds.verdicts] = verdict, chance
    odds.verdicts += 1


@rule
def _list_with_respins(g: Game, attacker: Fighter, defender: Fighter, respins: int) -> None:
    """`kept[unused][role][i]` is the chance that a role keeps spin i while its foe spins afresh."""
    odds = g.odds
    for unused in range(respins + 1):
        for role in range(2):
            for index in range(odds.spins[role]):
                opening = unused == respins and role == ATTACKER
                odds.kept[unused][role][index] = odds.spin_chance[role][index] if opening else 0.0
    reached = bit(respins)
    for unused in range(respins, -1, -1):
        for first in range(odds.spins[ATTACKER] if has(reached, unused) else 0):
            for second in range(odds.spins[DEFENDER]):
                chance = odds.kept[unused][ATTACKER][first] * odds.spin_chance[DEFENDER][second]
                chance += odds.kept[unused][DEFENDER][second] * odds.spin_chance[ATTACKER][first]
                spin, other = odds.spin[ATTACKER][first], odds.spin[DEFENDER][second]
                used = respin_used(g, attacker, defender, unused, spin, other)
                if used:
                    keeper = 1 - who_respins(used)
                    odds.kept[unused & ~used][keeper][second if keeper else first] += chance
                    reached |= bit(unused & ~used)
                elif chance > 0:
                    _add_verdict(g, verdict_of(g, attacker, defender, spin, other), chance)


@rule
def list_verdicts(g: Game, attacker: Fighter, defender: Fighter, respins: int, cut: float) -> None:
    """Fill `g.odds` with each distinct verdict and its chance."""
    odds = g.odds
    list_spins(g, ATTACKER, attacker, cut)
    list_spins(g, DEFENDER, defender, cut)
    odds.verdicts = 0
    if respins:
        _list_with_respins(g, attacker, defender, respins)
        return
    for first in range(odds.spins[ATTACKER]):
        for second in range(odds.spins[DEFENDER]):
            spin, other = odds.spin[ATTACKER][first], odds.spin[DEFENDER][second]
            chance = odds.spin_chance[ATTACKER][first] * odds.spin_chance[DEFENDER][second]
            _add_verdict(g, verdict_of(g, attacker, defender, spin, other), chance)
