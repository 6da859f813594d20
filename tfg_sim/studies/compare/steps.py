"""An action applied to a match, with all that is needed to tell of it."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from tfg_sim.game.modifier import Stat
from tfg_sim.game.position import Act, Action, Battle, Position, Spin

if TYPE_CHECKING:
    from tfg_sim.engine.match import Match


class DamageChange(NamedTuple):
    """What further spins, powers, cards, markers and conditions did to a spin's damage."""

    factor: int = 1
    added: int = 0
    own_factor: int = 1  # by the attack's own changes
    own_added: int = 0
    landings: int = 1
    boost: int | None = None  # the segment that gave one


class Step(NamedTuple):
    """An action, with the position and this turn's settled spins once it was applied."""

    action: Action
    position: Position
    battle: Battle | None
    pending: bool = False  # the turn goes on
    spins_on: bool = False  # the stop was part of a `repeat`, `boost` or `borrow` that goes on
    used_accuracy: bool = False  # the stop was followed by X Accuracy's fresh spin
    changes: tuple[DamageChange, ...] = ()  # the attacker's and defender's, as the spins settle


def take_step(match: Match, action: Action) -> Step:
    from tfg_sim.engine.match import records_of
    from tfg_sim.engine.records import NONE, Phase
    from tfg_sim.engine.respins import ACCURACY

    game, state = records_of(match)
    unsettled = match.battle is None
    fighter, respins = int(state["spinner"]), int(state["respins"])
    match.apply(action)
    step = Step(action, match.position, match.battle, not (match.outcome or match.at_turn_start))
    if not (unsettled and action.kind == Act.SPIN):
        return step
    if battle := step.battle:
        spins = zip(state["fighter"], (battle.attacker, battle.defender), strict=True)
        return step._replace(changes=tuple(_change(game, *one) for one in spins))
    spun = state["fighter"][fighter]
    begun = spun["segment"] != NONE or spun["boost"] != NONE
    return step._replace(
        spins_on=bool(begun and spun["spin"] == NONE) or int(state["phase"]) == Phase.DRAW,
        used_accuracy=bool(respins & ~int(state["respins"]) & ACCURACY),
    )


def _change(game: Any, fighter: Any, spin: Spin) -> DamageChange:
    from tfg_sim.engine.records import NONE

    figure = game["figure"][fighter["piece"]]
    named = figure["segment"][spin.segment]["attack"] == figure["named_attack"]
    added = fighter["bonus"] + (fighter["named_bonus"] if named else 0)
    own, counts = int(figure["segment"][spin.segment]["changes"]), int(fighter["changes"])
    changes = [
        (int(change["stat"]), int(change["amount"]) * (counts >> 8 * place & 255))
        for place, change in enumerate(figure["attack_change"])
        if own >> place & 1
    ]
    return DamageChange(
        int(fighter["factor"]),
        int(added),
        prod(amount or 1 for stat, amount in changes if stat == Stat.DAMAGE_TIMES),
        sum(amount for stat, amount in changes if stat == Stat.DAMAGE),
        int(fighter["landings"]),
        None if fighter["boost"] == NONE else int(fighter["boost"]),
    )
