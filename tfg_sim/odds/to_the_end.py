"""The exact odds of battling until a figure leaves the field."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from tfg_sim.game.figure import Figure
from tfg_sim.game.terms import Condition, Zone
from tfg_sim.odds.battle import Fight
from tfg_sim.odds.damage import ONE, ZERO
from tfg_sim.odds.effects import Scene, Status
from tfg_sim.odds.stance import Scope
from tfg_sim.odds.verdicts import fate

_NEITHER = 3

# Where a battle leads: to the scene of the next one, or to an end, numbered as `fate` does.
_Exits = dict[Scene | int, Fraction]


def knock_outs_at_the_end(fight: Fight) -> tuple[list[Fraction], bool]:
    """The chances that only the attacker falls in the end, only the defender, both and neither;
    and whether any battle on the way was rounded.

    The battles are a Markov chain over scenes, solved by taking out one scene at a time.
    """
    chain: dict[Scene, _Exits] = {}
    unseen, rounded = [fight.scene], False
    while unseen:
        scene = unseen.pop()
        if scene not in chain:
            battle = replace(fight, scene=scene, scope=Scope.CARRIED)
            chain[scene], rounded = _exits(battle), rounded or battle.rounded
            unseen += [after for after in chain[scene] if not isinstance(after, int)]
    exits: _Exits = {}
    while chain:
        scene, exits = chain.popitem()  # the first scene comes out last
        leaves = 1 - exits.pop(scene, ZERO)
        exits = {after: p / leaves for after, p in exits.items()} if leaves else {_NEITHER: ONE}
        for others in chain.values():
            if through := others.pop(scene, ZERO):
                for after, chance in exits.items():
                    others[after] = others.get(after, ZERO) + through * chance
    return [exits.get(end, ZERO) for end in range(4)], rounded


def _exits(fight: Fight) -> _Exits:
    exits: _Exits = defaultdict(Fraction)
    for way in fight.ways:
        if all(status.zone == Zone.FIELD for status in way.scene):
            a, b = map(_recovered, fight.figures, way.scene)
            exits[a, b] += way.chance
        else:
            exits[fate(way.scene)] += way.chance
    return exits


def _recovered(figure: Figure, status: Status) -> Status:
    """Each owner starts a turn between two attacks."""
    recovers = status.condition in figure.power.recovers
    return status._replace(condition=Condition.NONE) if recovers else status
