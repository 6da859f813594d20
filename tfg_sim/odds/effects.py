"""What effects do to two figures that stand side by side with nobody else in the game.

Sentences are first bound to the two figures, which settles everything that is printed: species,
types, immunities and the wheels that `ko on` spins. Many figures' effects then turn out equal, and
are played once for all of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from tfg_sim.game.effect import Landing, Sentence, Step, Trigger, Verb
from tfg_sim.game.figure import Figure
from tfg_sim.game.groups import Fact, Group, Proviso, Range, Side, Target, Who
from tfg_sim.game.terms import Condition, Zone
from tfg_sim.odds.series import ONE, ZERO

_AFFLICTIONS = tuple(condition for condition in Condition if condition)


class Standing(NamedTuple):
    """How a figure stands. One that has fallen counts as in the Center."""

    zone: Zone = Zone.FIELD
    condition: Condition = Condition.NONE
    charge: int = 0
    guard: bool = False


FALLEN = Standing(Zone.CENTER)
Scene = tuple[Standing, Standing]  # the attacker, then the defender


class Reach(NamedTuple):
    """What is left of a group once the printed facts are known."""

    own: bool
    foe: bool
    conditions: tuple[Condition, ...] = ()
    zone: Zone | None = Zone.FIELD  # None: wherever it is

    def members(self, scene: Scene, owner: int) -> list[int]:
        return [
            side
            for side in (0, 1)
            if (self.own if side == owner else self.foe)
            and self.zone in (None, scene[side].zone)
            and (not self.conditions or scene[side].condition in self.conditions)
        ]


class Deed(NamedTuple):
    """A bound step. The pairs hold the value for self, then that for the foe."""

    verb: Verb
    reach: Reach
    amount: int = 0
    chances: tuple[Fraction, Fraction] | None = None  # of `ko on`
    conditions: tuple[Condition, ...] = ()
    immune: tuple[tuple[Condition, ...], ...] = ((), ())


class Line(NamedTuple):
    """A bound sentence. Each of its provisos must have a member."""

    trigger: Trigger
    provisos: tuple[Reach, ...]
    deeds: tuple[Deed, ...]


Script = tuple[Line, ...]


class Viewpoint(NamedTuple):
    """A figure facing its foe, and the kinds of step that can matter."""

    figure: Figure
    foe: Figure
    attacking: bool
    verbs: frozenset[Verb]
    held: tuple[Condition, Condition] | None = None  # self's and the foe's, if taken as fixed

    def group(self, group: Group) -> Reach:
        on_field, anywhere = group.zone == Zone.FIELD, group.range == Range.ANYWHERE
        if not on_field and (group.zone != Zone.BENCH or not anywhere):
            return Reach(False, False)
        own = group.side != Side.ENEMY and not group.other
        own = own and (anywhere or group.range == Range.BESIDE_FOE)
        foe = group.side != Side.OWN and (anywhere or group.range == Range.WITHIN)
        return Reach(
            own and group.fits_printed(self.figure),
            foe and group.fits_printed(self.foe),
            group.conditions,
            group.zone,
        )

    def proviso(self, proviso: Proviso) -> Reach:
        match proviso.fact:
            case Fact.ATTACKING:
                return Reach(self.attacking, False, zone=None)
            case Fact.AFFLICTED:
                return Reach(True, False, _AFFLICTIONS, None)
            case Fact.HEALTHY:
                return Reach(True, False, (Condition.NONE,), None)
            case Fact.WITH:
                return self.group(proviso.group)
            case Fact.FOE_IS:
                fits = proviso.group.fits_printed(self.foe)
                return Reach(False, fits, proviso.group.conditions, None)
        return Reach(False, False)  # neither at an entry point nor on the bench

    def script(self, sentences: Iterable[Sentence]) -> Script:
        lines = []
        for sentence in sentences:
            deeds = [self._deed(step) for step in sentence.steps if step.verb in self.verbs]
            if deeds := [deed for deed in deeds if deed.reach.own or deed.reach.foe]:
                provisos = tuple(self._held(self.proviso(p)) for p in sentence.provisos)
                lines.append(Line(sentence.trigger, provisos, tuple(deeds)))
        return tuple(lines)

    def _held(self, reach: Reach) -> Reach:
        if self.held is None or not reach.conditions:
            return reach
        own, foe = (condition in reach.conditions for condition in self.held)
        return Reach(reach.own and own, reach.foe and foe, (), reach.zone)

    def _target(self, target: Target) -> Reach:
        if target.who in (Who.SELF, Who.FOE):
            return Reach(target.who == Who.SELF, target.who == Who.FOE)
        reach = self._held(self.group(target.group))
        return reach._replace(own=False) if target.who == Who.ONE else reach

    def _deed(self, step: Step) -> Deed:
        reach = self._target(step.target)
        if step.verb == Verb.BENCH and self.foe.power.immune_push:
            return Deed(step.verb, reach._replace(foe=False))
        if step.verb == Verb.KO and step.on:
            own = landing_chance(self.figure, step.on) if reach.own else ZERO
            return Deed(step.verb, reach, chances=(own, landing_chance(self.foe, step.on)))
        if step.verb == Verb.INFLICT:
            immune = (self.figure.power.immune, self.foe.power.immune)
            return Deed(step.verb, reach, conditions=step.conditions, immune=immune)
        return Deed(step.verb, reach, step.amount)


def landing_chance(figure: Figure, landing: Landing) -> Fraction:
    """The chance that one spin of the printed wheel fits."""
    pairs = zip(figure.wheel.segments, figure.wheel.chances, strict=True)
    first, *others = [chance for s, chance in pairs if landing.fits(s.colour, s.damage)] or [ZERO]
    return sum(others, first)


def play(
    script: Script, owner: int, scenes: dict[Scene, Fraction], guarded: tuple[bool, bool]
) -> dict[Scene, Fraction]:
    """The chance of each scene after one effect. `guarded` is as the battle began."""
    if not script:
        return scenes
    results: dict[Scene, Fraction] = defaultdict(Fraction)
    for start, weight in scenes.items():
        reached = {start: weight}
        for line in script:
            if all(proviso.members(start, owner) for proviso in line.provisos):
                for deed in line.deeds:
                    for side in deed.reach.members(start, owner):
                        if not (deed.verb == Verb.KO and guarded[side]):
                            reached = _do(deed, side, side != owner, reached)
        for scene, chance in reached.items():
            results[scene] += chance
    return results


def _do(
    deed: Deed, side: int, is_foe: bool, scenes: dict[Scene, Fraction]
) -> dict[Scene, Fraction]:
    results: dict[Scene, Fraction] = defaultdict(Fraction)
    for scene, weight in scenes.items():
        for standing, chance in _results(deed, scene[side], is_foe):
            if chance:
                results[(scene[0], standing) if side else (standing, scene[1])] += weight * chance
    return results


def _results(deed: Deed, target: Standing, is_foe: bool) -> Iterator[tuple[Standing, Fraction]]:
    if target.zone != Zone.FIELD:
        yield target, ONE
        return
    match deed.verb:
        case Verb.KO:
            falls = deed.chances[is_foe] if deed.chances else ONE
            yield FALLEN, falls
            yield target, 1 - falls
        case Verb.BENCH:
            yield Standing(Zone.BENCH), ONE
        case Verb.INFLICT:
            for condition in deed.conditions:
                given = target.condition if condition in deed.immune[is_foe] else condition
                yield target._replace(condition=given), ONE / len(deed.conditions)
        case Verb.CURE:
            yield target._replace(condition=Condition.NONE), ONE
        case Verb.CHARGE:
            yield target._replace(charge=deed.amount), ONE
        case Verb.GUARD:
            yield target._replace(guard=True), ONE
        case _:
            raise NotImplementedError(f"the odds do not play {deed.verb}")
