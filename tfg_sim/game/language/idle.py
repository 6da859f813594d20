"""Parts of an attack's effect that can be written, but that the rules never let happen."""

from __future__ import annotations

from collections.abc import Iterator

from tfg_sim.game.effect import Sentence, Step, Trigger, Verb
from tfg_sim.game.figure import Figure, Segment
from tfg_sim.game.groups import FOE, SELF, Fact
from tfg_sim.game.power import Stat
from tfg_sim.game.terms import Colour, Condition

_HITS = (Colour.WHITE, Colour.GOLD)
_ENDED_BY_SPINNING = {Condition.ASLEEP, Condition.FROZEN}
_NEED_SELF = (Verb.SWAP, Verb.THROW)  # whoever their target is


def idle_parts(figure: Figure, segment: Segment) -> Iterator[str]:
    for sentence in segment.effect.sentences:
        if reason := _idle_trigger(figure, segment, sentence.trigger) or _idle_proviso(sentence):
            yield f"`{sentence}` can never happen on {segment.attack}: {reason}."
            continue
        if any(wanted <= _ENDED_BY_SPINNING for wanted in _foe_conditions(sentence)):
            yield (
                f"`{sentence}` on {segment.attack} comes too late for a sleeping or frozen foe, "
                "which wakes when it spins."
            )
        for step in sentence.steps:
            if reason := _idle_step(step, sentence.trigger):
                yield f"In `{sentence}` on {segment.attack}, `{step}` does nothing: {reason}."


def _idle_trigger(figure: Figure, segment: Segment, trigger: Trigger) -> str:
    colour = str(segment.colour).title()
    if trigger == Trigger.TIED:
        return ""
    if segment.colour == Colour.MISS:
        return "a Miss never wins"
    if trigger in (Trigger.WON, Trigger.FALLEN) and segment.colour not in _HITS:
        return f"`won` and `fallen` mean a knock-out by damage. A {colour} acts when it wins"
    turns_gold = any(modifier.stat == Stat.GOLD for modifier in figure.power.modifiers)
    if trigger == Trigger.FOE_PURPLE and segment.colour == Colour.WHITE and not turns_gold:
        return "a White does nothing when it loses to Purple"
    return ""


def _idle_proviso(sentence: Sentence) -> str:
    afflicted = any(proviso.fact == Fact.AFFLICTED for proviso in sentence.provisos)
    wanted = _foe_conditions(sentence)
    if (sentence.trigger == Trigger.FALLEN and afflicted) or (
        sentence.trigger == Trigger.WON and wanted
    ):
        return "a figure loses its condition as it falls"
    if wanted and not set.intersection(*wanted):
        return "the foe has one condition at most. For either, join them with `/`"
    return ""


def _foe_conditions(sentence: Sentence) -> list[set[Condition]]:
    groups = (proviso.group for proviso in sentence.provisos if proviso.fact == Fact.FOE_IS)
    return [set(group.conditions) for group in groups if group.conditions]


def _idle_step(step: Step, trigger: Trigger) -> str:
    if step.verb in (Verb.REMOVE, Verb.YIELD):
        return ""
    if trigger == Trigger.WON and step.target == FOE:
        return "the foe has already fallen"
    if trigger == Trigger.FALLEN and (step.target == SELF or step.verb in _NEED_SELF):
        return "this figure has already fallen"
    return ""
