"""What a figure brings to a battle against one foe: its powers' changes and its bound effects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto
from math import prod
from typing import NamedTuple

from tfg_sim.game.effect import Landing, Respin, Sentence, Verb
from tfg_sim.game.figure import Figure
from tfg_sim.game.groups import EVERYONE, Fact, Group, Side, Who
from tfg_sim.game.limits import MAX_RESPINS
from tfg_sim.game.modifier import Modifier, Stat
from tfg_sim.game.power import Trait
from tfg_sim.game.verbs import Alters, verbs_altering
from tfg_sim.odds.binding import Scene, Viewpoint, has_ward, landing_chance

ANY_DAMAGE = 1 << 55  # what `endure all` endures
_LEAVING = verbs_altering(Alters.PRESENCE)
_CONDITIONS = verbs_altering(Alters.PRESENCE, Alters.CONDITION)
_CARRIED = verbs_altering(Alters.PRESENCE, Alters.CONDITION, Alters.NEXT_BATTLE)


class Changes(NamedTuple):
    """What a figure's powers and markers do, fixed as the battle begins."""

    factor: int = 1
    added: int = 0
    for_attacks: tuple[tuple[str, int], ...] = ()
    gold: bool = False
    on_foe: int = 0  # what it adds to the foe's damage
    shift: int = 0
    endures: int = -1
    disabled: str | None = None
    of_attacks: tuple[tuple[Modifier, int], ...] = ()  # those that hold, with their amounts
    immune_ko: bool = False
    shields_foe: bool = False  # its aura makes the foe immune to `ko`
    respins: tuple[Respin, ...] = ()  # its power's, as far as it has them now
    own_respins: int = 1  # how often it can spin afresh


class Scope(Enum):
    """How much of a battle is played."""

    MARGIN = auto()  # for paralysis: the wheels' effects, with conditions as the battle began
    BATTLE = auto()  # all that decides who falls
    CARRIED = auto()  # also all that lasts to the next battle


def viewpoint(figures: tuple[Figure, Figure], side: int, scene: Scene, scope: Scope) -> Viewpoint:
    """How the attacker (`side` 0) or the defender faces the other."""
    figure, foe = figures[side], figures[1 - side]
    if scope == Scope.MARGIN:
        held = scene[side].condition, scene[1 - side].condition
        return Viewpoint(figure, foe, side, _LEAVING, held)
    if scope == Scope.CARRIED:
        return Viewpoint(figure, foe, side, _CARRIED)
    matter = _reads_conditions(figure) or _reads_conditions(foe)
    return Viewpoint(figure, foe, side, _CONDITIONS if matter else _LEAVING)


def changes(view: Viewpoint, scene: Scene) -> Changes:
    power, status, foe = view.figure.power, scene[view.side], 1 - view.side
    own: dict[Stat, list[int]] = defaultdict(list)
    foes: dict[Stat, list[int]] = defaultdict(list)
    for_attacks = []
    for modifier, amount in _holding(view, scene, power.modifiers):
        whom = view.group(modifier.aura).members(scene, view.side) if modifier.aura else [view.side]
        if modifier.stat == Stat.FOE_DAMAGE:
            foes[Stat.DAMAGE].append(amount)
        elif modifier.attack:
            for_attacks.append((modifier.attack, amount))
        else:
            for side in whom:
                (foes if side == foe else own)[modifier.stat].append(amount)
    if Trait.CANCELS_DAMAGE_POWERS in view.foe.power.traits:
        own[Stat.DAMAGE], own[Stat.DAMAGE_TIMES], for_attacks = [], [], []
    if Trait.CANCELS_DAMAGE_POWERS in power.traits:
        foes[Stat.DAMAGE] = []
    for grant in (grant for mark in status.marks for grant in mark.step.grants):
        own[grant.stat].append(grant.amount)
    uses = {
        respin: len(view.group(respin.per).members(scene, view.side)) if respin.per else 1
        for respin in power.all_respins
        if not (respin.once and status.spent)
    }
    return Changes(
        factor=prod(own[Stat.DAMAGE_TIMES]),
        added=sum(own[Stat.DAMAGE]),
        for_attacks=tuple(for_attacks),
        gold=bool(own[Stat.GOLD]),
        on_foe=sum(foes[Stat.DAMAGE]) + sum(own[Stat.FOE_DAMAGE]),
        shift=sum(own[Stat.SHIFT]),
        endures=max((amount or ANY_DAMAGE for amount in own[Stat.ENDURE]), default=-1),
        disabled=status.disabled,
        of_attacks=tuple(_holding(view, scene, _attack_modifiers(view.figure))),
        immune_ko=bool(own[Stat.IMMUNE_KO]),
        shields_foe=bool(foes[Stat.IMMUNE_KO]),
        respins=tuple(respin for respin in uses if uses[respin]),
        own_respins=min(max([1, *uses.values()]), MAX_RESPINS),
    )


def respin_uses(figure: Figure, changed: Changes) -> dict[Who, int]:
    """How often it can make each wheel spin afresh."""
    on_wheel = (respin for segment in figure.wheel.segments for respin in segment.effect.respins)
    wheels = {respin.who for respin in (*changed.respins, *on_wheel)}
    return {who: changed.own_respins if who == Who.SELF else 1 for who in sorted(wheels)}


def _attack_modifiers(figure: Figure) -> list[Modifier]:
    segments = figure.wheel.segments
    return list(dict.fromkeys(m for segment in segments for m in segment.effect.modifiers))


def _holding(
    view: Viewpoint, scene: Scene, modifiers: Iterable[Modifier]
) -> Iterator[tuple[Modifier, int]]:
    for modifier in modifiers:
        if all(view.proviso(proviso).holds(scene, view.side) for proviso in modifier.provisos):
            times = len(view.group(modifier.per).members(scene, view.side)) if modifier.per else 1
            yield modifier, modifier.amount * times


class Questions(NamedTuple):
    """All that a figure's changes and effects ask about its foe, in a single battle.

    It stands alike against all the foes that give the same answers.
    """

    groups: tuple[Group, ...]
    landings: tuple[Landing, ...]
    benches: bool
    inflicts: bool
    reads_conditions: bool
    changes_damage: bool
    attacking: bool  # whether it matters which of the two attacks

    def answers(self, foe: Figure) -> Hashable:
        conditions = self.inflicts and (self.reads_conditions or _reads_conditions(foe))
        return (
            tuple([group.fits_printed(foe) for group in self.groups]),
            tuple([landing_chance(foe, landing) for landing in self.landings]),
            self.benches and foe.power.immune_push,
            foe.power.immune if conditions else None,
            bool(self.landings) and has_ward(foe),
            self.changes_damage and Trait.CANCELS_DAMAGE_POWERS in foe.power.traits,
        )


def questions(figure: Figure) -> Questions:
    sentences = [s for s in _sentences(figure) if _verbs(s) & _CONDITIONS or s.once]
    steps = [step for sentence in sentences for step in sentence.steps]
    modifiers = [modifier for modifier in figure.power.modifiers if modifier.stat != Stat.MP]
    modifiers += _attack_modifiers(figure)
    provisos = [p for s in sentences for p in s.provisos]
    provisos += [p for modifier in modifiers for p in modifier.provisos]
    groups = [step.target.group for step in steps] + [proviso.group for proviso in provisos]
    groups += [group for m in modifiers for group in (m.per, m.aura) if group]
    groups += [respin.per for respin in figure.power.respins if respin.per]
    groups = [group for group in groups if group.side != Side.OWN]
    groups += [proviso.group for proviso in provisos if proviso.fact == Fact.FOE_IS]
    return Questions(
        tuple(dict.fromkeys(group.printed for group in groups if group.printed != EVERYONE)),
        tuple(dict.fromkeys(step.on for step in steps if step.on)),
        any(step.verb == Verb.BENCH for step in steps),
        any(_verbs(sentence) & (_CONDITIONS - _LEAVING) for sentence in sentences),
        _reads_conditions(figure),
        bool(figure.power.modifiers),
        any(proviso.fact in (Fact.ATTACKING, Fact.DEFENDING) for proviso in provisos),
    )


def _sentences(figure: Figure) -> Iterator[Sentence]:
    for segment in figure.wheel.segments:
        yield from segment.effect.sentences
    yield from figure.power.after_battle
    yield from figure.power.when_knocked_out


def _verbs(sentence: Sentence) -> set[Verb]:
    return {step.verb if step.delay is None else Verb.MARK for step in sentence.steps}


def _reads_conditions(figure: Figure) -> bool:
    """Whether a condition or marker given in this battle can decide whom it takes off the field."""
    if (barred := figure.power.impassable) and (barred.conditions or barred.marked):
        return True
    for sentence in _sentences(figure):
        if sentence.once or any(step.verb in _LEAVING for step in sentence.steps):
            if any(step.verb == Verb.WALK for step in sentence.steps):
                return True  # it picks nobody who sleeps
            groups = [step.target.group for step in sentence.steps]
            groups += [proviso.group for proviso in sentence.provisos]
            if any(group.conditions or group.marked for group in groups) or any(
                proviso.fact in (Fact.AFFLICTED, Fact.HEALTHY) for proviso in sentence.provisos
            ):
                return True
    return False
