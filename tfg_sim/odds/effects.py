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
from tfg_sim.odds.damage import ONE, ZERO

_AFFLICTIONS = tuple(condition for condition in Condition if condition)


class Status(NamedTuple):
    """How a figure stands. One that has fallen counts as in the Center."""

    zone: Zone = Zone.FIELD
    condition: Condition = Condition.NONE
    charge: int = 0
    guard: bool = False


FALLEN = Status(Zone.CENTER)
Scene = tuple[Status, Status]  # the attacker, then the defender


class BoundGroup(NamedTuple):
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


class BoundStep(NamedTuple):
    """A bound step. The pairs hold the value for self, then that for the foe."""

    verb: Verb
    whom: BoundGroup
    amount: int = 0
    chances: tuple[Fraction, Fraction] | None = None  # of `ko on`
    conditions: tuple[Condition, ...] = ()
    immune: tuple[tuple[Condition, ...], ...] = ((), ())


class BoundSentence(NamedTuple):
    """A bound sentence. Each of its provisos must have a member."""

    trigger: Trigger
    provisos: tuple[BoundGroup, ...]
    steps: tuple[BoundStep, ...]


Script = tuple[BoundSentence, ...]


class Viewpoint(NamedTuple):
    """A figure facing its foe, and the kinds of step that can matter."""

    figure: Figure
    foe: Figure
    attacking: bool
    verbs: frozenset[Verb]
    held: tuple[Condition, Condition] | None = None  # self's and the foe's, if taken as fixed

    def group(self, group: Group) -> BoundGroup:
        on_field, anywhere = group.zone == Zone.FIELD, group.range == Range.ANYWHERE
        if not on_field and (group.zone != Zone.BENCH or not anywhere):
            return BoundGroup(False, False)
        own = group.side != Side.ENEMY and not group.other
        own = own and (anywhere or group.range == Range.BESIDE_FOE)
        foe = group.side != Side.OWN and (anywhere or group.range == Range.WITHIN)
        return BoundGroup(
            own and group.fits_printed(self.figure),
            foe and group.fits_printed(self.foe),
            group.conditions,
            group.zone,
        )

    def proviso(self, proviso: Proviso) -> BoundGroup:
        match proviso.fact:
            case Fact.ATTACKING:
                return BoundGroup(self.attacking, False, zone=None)
            case Fact.AFFLICTED:
                return BoundGroup(True, False, _AFFLICTIONS, None)
            case Fact.HEALTHY:
                return BoundGroup(True, False, (Condition.NONE,), None)
            case Fact.WITH:
                return self.group(proviso.group)
            case Fact.FOE_IS:
                fits = proviso.group.fits_printed(self.foe)
                return BoundGroup(False, fits, proviso.group.conditions, None)
        return BoundGroup(False, False)  # neither at an entry point nor on the bench

    def script(self, sentences: Iterable[Sentence]) -> Script:
        lines = []
        for sentence in sentences:
            steps = [self._step(step) for step in sentence.steps if step.verb in self.verbs]
            if steps := [step for step in steps if step.whom.own or step.whom.foe]:
                provisos = tuple(self._held(self.proviso(p)) for p in sentence.provisos)
                lines.append(BoundSentence(sentence.trigger, provisos, tuple(steps)))
        return tuple(lines)

    def _held(self, whom: BoundGroup) -> BoundGroup:
        if self.held is None or not whom.conditions:
            return whom
        own, foe = (condition in whom.conditions for condition in self.held)
        return BoundGroup(whom.own and own, whom.foe and foe, (), whom.zone)

    def _target(self, target: Target) -> BoundGroup:
        if target.who in (Who.SELF, Who.FOE):
            return BoundGroup(target.who == Who.SELF, target.who == Who.FOE)
        whom = self._held(self.group(target.group))
        return whom._replace(own=False) if target.who == Who.ONE else whom

    def _step(self, step: Step) -> BoundStep:
        whom = self._target(step.target)
        if step.verb == Verb.BENCH and self.foe.power.immune_push:
            return BoundStep(step.verb, whom._replace(foe=False))
        if step.verb == Verb.KO and step.on:
            own = landing_chance(self.figure, step.on) if whom.own else ZERO
            return BoundStep(step.verb, whom, chances=(own, landing_chance(self.foe, step.on)))
        if step.verb == Verb.INFLICT:
            immune = (self.figure.power.immune, self.foe.power.immune)
            return BoundStep(step.verb, whom, conditions=step.conditions, immune=immune)
        return BoundStep(step.verb, whom, step.amount)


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
                for step in line.steps:
                    for side in step.whom.members(start, owner):
                        if not (step.verb == Verb.KO and guarded[side]):
                            reached = _do(step, side, side != owner, reached)
        for scene, chance in reached.items():
            results[scene] += chance
    return results


def _do(
    step: BoundStep, side: int, is_foe: bool, scenes: dict[Scene, Fraction]
) -> dict[Scene, Fraction]:
    results: dict[Scene, Fraction] = defaultdict(Fraction)
    for scene, weight in scenes.items():
        for status, chance in _results(step, scene[side], is_foe):
            if chance:
                results[(scene[0], status) if side else (status, scene[1])] += weight * chance
    return results


def _results(step: BoundStep, target: Status, is_foe: bool) -> Iterator[tuple[Status, Fraction]]:
    if target.zone != Zone.FIELD:
        yield target, ONE
        return
    match step.verb:
        case Verb.KO:
            falls = step.chances[is_foe] if step.chances else ONE
            yield FALLEN, falls
            yield target, 1 - falls
        case Verb.BENCH:
            yield Status(Zone.BENCH), ONE
        case Verb.INFLICT:
            for condition in step.conditions:
                given = target.condition if condition in step.immune[is_foe] else condition
                yield target._replace(condition=given), ONE / len(step.conditions)
        case Verb.CURE:
            yield target._replace(condition=Condition.NONE), ONE
        case Verb.CHARGE:
            yield target._replace(charge=step.amount), ONE
        case Verb.GUARD:
            yield target._replace(guard=True), ONE
        case _:
            raise NotImplementedError(f"the odds do not play {step.verb}")
