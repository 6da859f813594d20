"""What follows from a spin: the damage, both effects, and both figures' powers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tfg_sim.game.effect import Step, Trigger, Ward, WardKind
from tfg_sim.game.groups import FOE
from tfg_sim.game.limits import MAX_MARKS
from tfg_sim.game.names import name_key
from tfg_sim.game.position import Mark
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Colour, Condition, Zone
from tfg_sim.game.verbs import RETURNABLE, Verb
from tfg_sim.odds.binding import BoundSentence, BoundStep, Scene, Script, Status, Viewpoint
from tfg_sim.odds.damage import ONE
from tfg_sim.odds.spins import HITS, Face

TIE = 2  # beside the sides, 0 for the attacker and 1 for the defender
_ENDS_BY_SPINNING = (Condition.ASLEEP, Condition.FROZEN)

Scenes = dict[Scene, Fraction]


class Play(NamedTuple):
    """All that matters about a figure's result once the spin is decided."""

    colour: Colour
    effect: Script = ()
    after_battle: Script = ()
    when_knocked_out: Script = ()
    ward: Ward | None = None
    turns_back: bool = False  # the ward is its attack's `reflect`
    immune_ko: bool = False
    attack: str | None = None  # where the foe can `disable` it


def play_of(view: Viewpoint, face: Face, immune_ko: bool, foe_damage: int) -> Play:
    effect, power = face.effect, view.figure.power
    script = view.script(s for s in effect.sentences if foe_damage >= s.damage)
    after: Script = ()
    last: Script = ()
    if view.held is None:
        after = view._replace(spun=(face.colour, face.attack)).script(power.after_battle)
        last = view.script(power.when_knocked_out)
    turns_back = effect.ward is not None and effect.ward.kind == WardKind.REFLECT
    wheel, attack = view.figure.wheel, None
    if Verb.DISABLE in view.verbs and face.colour != Colour.MISS:
        attack = wheel.attacks[wheel.attack_numbers[face.segment]]
    ward = effect.ward or power.ward
    return Play(face.colour, script, after, last, ward, turns_back, immune_ko, attack)


class Setting(NamedTuple):
    """What holds through one figure's steps."""

    owner: int
    guarded: tuple[bool, bool] = (False, False)
    foe_immune_ko: bool = False
    ward: Ward | None = None
    foes_attack: str | None = None


def spread(scenes: Scenes, onward: Callable[[Scene], Iterable[tuple[Scene, Fraction]]]) -> Scenes:
    results: Scenes = defaultdict(Fraction)
    for scene, weight in scenes.items():
        for after, chance in onward(scene):
            if chance:
                results[after] += weight * chance
    return results


def with_status(scene: Scene, side: int, status: Status) -> Scene:
    return (scene[0], status) if side else (status, scene[1])


def play(script: Script, setting: Setting, scenes: Scenes) -> Scenes:
    """The chance of each scene after one effect."""
    return spread(scenes, partial(_play_from, script, setting)) if script else scenes


def _play_from(script: Script, setting: Setting, start: Scene) -> Iterable[tuple[Scene, Fraction]]:
    owner, own = setting.owner, start[setting.owner]
    held = [
        sentence
        for sentence in script
        if all(proviso.holds(start, owner) for proviso in sentence.provisos)
        and (sentence.once is None or not own.spent)
    ]
    spent = own.spent or any(sentence.once is not None for sentence in held)
    scenes = {with_status(start, owner, own._replace(spent=spent)): ONE}
    for sentence in held:
        done = scenes
        for pick, steps in groupby(sentence.steps, lambda step: step.pick):
            idle = {s: p for s, p in done.items() if not pick.finds(s, owner)} if pick else {}
            done = {s: p for s, p in done.items() if s not in idle} if idle else done
            for step in steps:
                done = spread(done, partial(_do, step, step.whom.members(start, owner), setting))
            done |= {s: p + done.get(s, 0) for s, p in idle.items()}
        if sentence.chance < 1:
            hit = sentence.chance
            done = {s: hit * done.get(s, 0) + (1 - hit) * scenes.get(s, 0) for s in done | scenes}
        scenes = done
    return scenes.items()


def _do(
    bound: BoundStep, aim: list[int], setting: Setting, scene: Scene
) -> Iterator[tuple[Scene, Fraction]]:
    owner, ward, verb = setting.owner, setting.ward, bound.step.verb
    struck = {side for side in aim if scene[side].zone == Zone.FIELD}
    if ward and verb in (ward.verbs or [verb]) and 1 - owner in struck:
        if ward.kind != WardKind.SHARE:
            struck.remove(1 - owner)
        if ward.kind != WardKind.CANCEL and verb in RETURNABLE and scene[owner].zone == Zone.FIELD:
            struck.add(owner)
    a, b = (
        list(_results(bound, scene[side], side, setting))
        if side in struck
        else [(scene[side], ONE)]
        for side in (0, 1)
    )
    return (((x, y), p * q) for x, p in a for y, q in b)


def _results(
    bound: BoundStep, target: Status, side: int, setting: Setting
) -> Iterator[tuple[Status, Fraction]]:
    step, is_foe = bound.step, side != setting.owner
    if is_foe and (bound.foe_rooted or (step.verb == Verb.KO and setting.foe_immune_ko)):
        yield target, ONE
    elif mark := step.as_mark:
        yield _marked(target, mark), ONE
    elif step.verb == Verb.KO:
        falls = bound.chances[is_foe] * (not setting.guarded[side])
        yield target.gone_to(Zone.CENTER), falls
        yield target, 1 - falls
    elif step.verb == Verb.INFLICT:
        for condition in step.conditions:
            given = target.condition if condition in bound.immune[is_foe] else condition
            yield target._replace(condition=given), ONE / len(step.conditions)
    elif step.verb == Verb.DISABLE:
        yield target._replace(disabled=setting.foes_attack or target.disabled), ONE
    else:
        yield after_step(step, target), ONE


def after_step(step: Step, target: Status) -> Status:
    """For the steps that come out alike on every figure."""
    match step.verb:
        case Verb.BENCH:
            return target.gone_to(Zone.BENCH)
        case Verb.CURE:
            cured = not step.conditions or target.condition in step.conditions
            return target._replace(condition=Condition.NONE) if cured else target
        case Verb.CHARGE:
            return target._replace(charge=step.amount)
        case Verb.GUARD:
            return target._replace(guard=True)
        case Verb.UNMARK:
            key = name_key(step.name)
            kept = (mark for mark in target.marks if key and name_key(mark.step.name) != key)
            return target._replace(marks=tuple(kept))
    raise NotImplementedError(f"the odds do not play {step.verb}")


def _marked(target: Status, step: Step) -> Status:
    key = name_key(step.name)
    others = [m for m in target.marks if (name_key(m.step.name) != key if key else m.step != step)]
    if step.delay is not None and len(others) < len(target.marks):
        return target
    turns = step.lasts or step.delay
    marks = (*others, Mark(step, 0 if turns is None else 1 + turns))
    return target._replace(marks=marks[-MAX_MARKS:])


def aftermath(
    plays: tuple[Play, Play], winner: int, fells: bool, start: Scene, rules: Rules
) -> Scenes:
    """The chance of each scene once the damage, both effects and both powers are done."""
    guarded = start[0].guard, start[1].guard
    fells = fells and not guarded[1 - winner]
    a, b = (_after_spinning(start[side], fells and side != winner) for side in (0, 1))
    scenes = {(a, b): ONE}
    settings = [Setting(side, guarded, plays[1 - side].immune_ko) for side in (0, 1)]
    came = [[Trigger.ALWAYS, *_how_it_went(side, winner, fells)] for side in (0, 1)]
    for side, (own, foe) in enumerate((plays, plays[::-1])):
        if own.effect:
            ward = foe.ward if foe.ward and own.colour in (foe.ward.colours or Colour) else None
            outdone = own.colour in HITS and foe.colour in HITS
            if winner == TIE:
                happens = own.colour in HITS and rules.white_effects_on_tie
            else:
                happens = winner == side or outdone
            triggers = [Trigger.TIED] if winner == TIE else []
            if happens:
                triggers = [*came[side], Trigger.FOE_DAMAGE]
                triggers += [Trigger.FOE_PURPLE] if foe.colour == Colour.PURPLE else []
            script = tuple(sentence for sentence in own.effect if sentence.trigger in triggers)
            if ward and foe.turns_back and not triggers and own.colour != Colour.MISS:
                script = tuple(_turned_back(own.effect, ward))
            scenes = play(
                script, settings[side]._replace(ward=ward, foes_attack=foe.attack), scenes
            )
    for side, own in enumerate(plays):
        script = tuple(sentence for sentence in own.after_battle if sentence.trigger in came[side])
        scenes = play(script, settings[side], scenes)
    return last_words([own.when_knocked_out for own in plays], settings, scenes)


def last_words(scripts: list[Script], settings: list[Setting], scenes: Scenes) -> Scenes:
    """`when knocked out`, for each that has fallen, and then for any that this fells."""

    def onward(heard: tuple[int, ...], scene: Scene) -> Iterable[tuple[Scene, Fraction]]:
        for side in (0, 1):
            if scene[side].zone == Zone.CENTER and side not in heard:
                done = play(scripts[side], settings[side], {scene: ONE})
                return spread(done, partial(onward, (*heard, side))).items()
        return [(scene, ONE)]

    return spread(scenes, partial(onward, ())) if any(scripts) else scenes


def _turned_back(script: Script, ward: Ward) -> Iterator[BoundSentence]:
    """What a winning `reflect` makes happen of the attack that it beat."""
    verbs = RETURNABLE.intersection(ward.verbs or Verb)
    for sentence in script:
        steps = tuple(s for s in sentence.steps if s.step.target == FOE and s.step.verb in verbs)
        if sentence.trigger == Trigger.ALWAYS and (steps or verbs & (sentence.once or set())):
            yield sentence._replace(steps=steps)


def _after_spinning(status: Status, falls: bool) -> Status:
    """The battle wakes a figure, and uses up its charge and guard."""
    if falls:
        return status.gone_to(Zone.CENTER)
    condition = Condition.NONE if status.condition in _ENDS_BY_SPINNING else status.condition
    return status._replace(condition=condition, charge=0, guard=False)


def _how_it_went(side: int, winner: int, fells: bool) -> list[Trigger]:
    if winner == TIE:
        return [Trigger.TIED]
    return [Trigger.WON if winner == side else Trigger.FALLEN] if fells else []


def fate(scene: Scene) -> int:
    """Who fell, as a place in `(a, b, both, neither)`."""
    a, b = scene[0].zone == Zone.CENTER, scene[1].zone == Zone.CENTER
    return (2 if b else 0) if a else (1 if b else 3)
