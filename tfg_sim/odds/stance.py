"""What a figure brings to a battle against one foe: its powers' changes and its bound effects."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tfg_sim.game.effect import Landing, Sentence, Verb
from tfg_sim.game.figure import Figure
from tfg_sim.game.groups import Fact, Group, Side
from tfg_sim.game.power import Stat
from tfg_sim.game.verbs import Alters, verbs_altering
from tfg_sim.odds.effects import Scene, Viewpoint, landing_chance

_LEAVING = verbs_altering(Alters.PRESENCE)
_CONDITIONS = verbs_altering(Alters.PRESENCE, Alters.CONDITION)
_CARRIED = verbs_altering(Alters.PRESENCE, Alters.CONDITION, Alters.NEXT_BATTLE)


class Changes(NamedTuple):
    """What a figure's powers do to damage and colour, fixed as the battle begins."""

    factor: int = 1
    added: int = 0
    for_attacks: tuple[tuple[str, int], ...] = ()
    gold: bool = False
    on_foe: int = 0  # what its auras add to the foe's damage


class Scope(Enum):
    """How much of a battle is played."""

    MARGIN = auto()  # for paralysis: the wheels' effects, with conditions as the battle began
    BATTLE = auto()  # all that decides who falls
    CARRIED = auto()  # also all that lasts to the next battle


def viewpoint(figures: tuple[Figure, Figure], side: int, scene: Scene, scope: Scope) -> Viewpoint:
    """How the attacker (`side` 0) or the defender faces the other."""
    figure, foe, attacking = figures[side], figures[1 - side], side == 0
    if scope == Scope.MARGIN:
        held = scene[side].condition, scene[1 - side].condition
        return Viewpoint(figure, foe, attacking, _LEAVING, held)
    if scope == Scope.CARRIED:
        return Viewpoint(figure, foe, attacking, _CARRIED)
    matter = _reads_conditions(figure) or _reads_conditions(foe)
    return Viewpoint(figure, foe, attacking, _CONDITIONS if matter else _LEAVING)


def changes(view: Viewpoint, scene: Scene) -> Changes:
    owner = 0 if view.attacking else 1
    factor, added, gold, on_foe = 1, 0, False, 0
    for_attacks = []
    for modifier in view.figure.power.modifiers:
        if not all(view.proviso(proviso).members(scene, owner) for proviso in modifier.provisos):
            continue
        count = len(view.group(modifier.per).members(scene, owner)) if modifier.per else 1
        amount = modifier.amount * count
        if modifier.stat == Stat.GOLD:
            gold = True
        elif modifier.stat == Stat.DAMAGE_TIMES:
            factor *= modifier.amount
        elif modifier.stat == Stat.DAMAGE and modifier.aura:
            members = view.group(modifier.aura).members(scene, owner)
            added += amount * (owner in members)
            on_foe += amount * (1 - owner in members)
        elif modifier.stat == Stat.DAMAGE and modifier.attack:
            for_attacks.append((modifier.attack, amount))
        elif modifier.stat == Stat.DAMAGE:
            added += amount
    return Changes(factor, added, tuple(for_attacks), gold, on_foe)


class Questions(NamedTuple):
    """All that a figure's changes and effects ask about its foe, in a single battle.

    It stands alike against all the foes that give the same answers.
    """

    groups: tuple[Group, ...]
    landings: tuple[Landing, ...]
    benches: bool
    inflicts: bool
    reads_conditions: bool
    attacking: bool  # whether it matters which of the two attacks

    def answers(self, foe: Figure) -> Hashable:
        conditions = self.inflicts and (self.reads_conditions or _reads_conditions(foe))
        return (
            tuple([group.fits_printed(foe) for group in self.groups]),
            tuple([landing_chance(foe, landing) for landing in self.landings]),
            self.benches and foe.power.immune_push,
            foe.power.immune if conditions else None,
        )


def questions(figure: Figure) -> Questions:
    sentences = [s for s in _sentences(figure) if any(t.verb in _CONDITIONS for t in s.steps)]
    steps = [step for sentence in sentences for step in sentence.steps]
    modifiers = [modifier for modifier in figure.power.modifiers if modifier.stat != Stat.MP]
    provisos = [p for s in sentences for p in s.provisos]
    provisos += [p for modifier in modifiers for p in modifier.provisos]
    groups = [step.target.group for step in steps] + [proviso.group for proviso in provisos]
    groups += [group for m in modifiers for group in (m.per, m.aura) if group]
    groups = [group for group in groups if group.side != Side.OWN]
    groups += [proviso.group for proviso in provisos if proviso.fact == Fact.FOE_IS]
    return Questions(
        tuple(dict.fromkeys(g for g in groups if g.species or g.types or g.knows)),
        tuple(dict.fromkeys(step.on for step in steps if step.on)),
        any(step.verb == Verb.BENCH for step in steps),
        any(step.verb in _CONDITIONS - _LEAVING for step in steps),
        _reads_conditions(figure),
        any(proviso.fact == Fact.ATTACKING for proviso in provisos),
    )


def _sentences(figure: Figure) -> Iterator[Sentence]:
    for segment in figure.wheel.segments:
        yield from segment.effect.sentences
    yield from figure.power.after_battle


def _reads_conditions(figure: Figure) -> bool:
    """Whether a condition given in this battle can decide whom it knocks out or benches."""
    for sentence in _sentences(figure):
        leaving = [step for step in sentence.steps if step.verb in _LEAVING]
        if leaving and (
            any(step.target.group.conditions for step in leaving)
            or any(
                proviso.fact in (Fact.AFFLICTED, Fact.HEALTHY) or proviso.group.conditions
                for proviso in sentence.provisos
            )
        ):
            return True
    return False
