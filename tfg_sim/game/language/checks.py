"""Refuse whatever the engine could not play, or would ignore, in an effect or a power.

These look at values, so they hold alike for what a cell says and for what Python builds.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from tfg_sim.game import limits
from tfg_sim.game.effect import SLOT_FIELDS, Effect, Landing, Sentence, SpinAgain, Step
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import EVERYONE, SELF, Fact, Group, Proviso, Range, Side, Who
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Modifier, Power, Stat
from tfg_sim.game.terms import Condition, Zone
from tfg_sim.game.verbs import VERBS, Verb

_CONTRADICTIONS = (
    (Fact.AFFLICTED, Fact.HEALTHY),
    (Fact.FROM_BENCH, Fact.AT_ENTRY),
    (Fact.FROM_BENCH, Fact.AFFLICTED),
)


@lru_cache(maxsize=4096)
def check_effect(effect: Effect) -> None:
    _check_sentences(effect.sentences, "in the effect")
    if effect.spin_again == SpinAgain.BOOST_TIMES:
        _within(effect.amount, "A factor", 2, limits.MAX_FACTOR)
    else:
        _within(effect.amount, "The added damage", 0, limits.MAX_DAMAGE)
    endured = [damage for damage in (effect.endure, effect.endure_from) if damage is not None]
    for damage in endured:
        _within(damage, "The damage endured", 0, limits.MAX_DAMAGE)
    if effect.spin_again >= SpinAgain.BOOST_ADD and (effect.sentences or endured):
        raise InputError(
            "A `boost` stands alone in its cell: another attack becomes the result, "
            "so the rest would never happen."
        )
    check_length(str(effect))


@lru_cache(maxsize=4096)
def check_power(power: Power) -> None:
    _check_sentences(power.after_battle, "after a battle")
    if power.when_attacked:
        _check_sentences([Sentence(power.when_attacked)], "in one sentence")
    for sentence in power.after_battle:
        if sentence.trigger:
            raise InputError(
                f"A power cannot depend on the spin, as `{sentence}` does.",
                "Put that sentence in the attacks' `effect` cells.",
            )
    for modifier in power.modifiers:
        _check_modifier(modifier)
    if (count := len(power.modifiers) + len(power.after_battle)) > limits.MAX_SENTENCES:
        raise InputError(
            f"The power has {count} changes and `after battle` sentences; "
            f"the limit is {limits.MAX_SENTENCES}."
        )
    attacks = {name_key(m.attack): m.attack for m in power.modifiers if m.attack}
    if len(attacks) > 1:
        named = " and ".join(attacks.values())
        raise InputError(f"A power may name one attack with `for`, not {named}.")
    for word, group in (("pass-through", power.pass_through), ("passable", power.passable)):
        _check_group(group)
        if group and group.range:
            raise InputError(f"The group of `{word}` takes no range.", f"Leave it out of {group}.")
    _check_conditions(power.immune)
    _check_conditions(power.recovers)
    _check_landing(power.respin)
    _within(power.shift, "`shift`", 0, limits.MAX_SEGMENTS - 1)
    _within(power.straight, "`straight`", 0, limits.MAX_DISTANCE)
    _within(power.start_wait, "`start wait`", 0, limits.MAX_WAIT)
    check_length(str(power))


def check_length(text: str) -> None:
    if len(text) > limits.MAX_TEXT_LENGTH:
        raise InputError(
            f"The cell has {len(text):,} characters, written in full; "
            f"the limit is {limits.MAX_TEXT_LENGTH}."
        )


def _within(number: int, what: str, low: int, high: int) -> None:
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {number}.")


def _check_change(change: int, what: str, limit: int) -> None:
    _within(change, what, -limit, limit)
    if not change:
        raise InputError(f"{what} of 0 does nothing.", "Give an amount, or leave it out.")


def _check_names(names: Iterable[str]) -> None:
    for name in names:
        if not name_key(name) or len(name) > limits.MAX_NAME_LENGTH or set(name) & set("[];,"):
            raise InputError(
                f"{name!r} cannot be a name here: use 1 to {limits.MAX_NAME_LENGTH} characters, "
                "without brackets, commas or semicolons."
            )


def _check_conditions(conditions: tuple[Condition, ...]) -> None:
    if Condition.NONE in conditions or len(set(conditions)) < len(conditions):
        raise InputError(f"`{'/'.join(map(str, conditions))}` must name conditions, each once.")


def _check_landing(landing: Landing | None) -> None:
    if landing:
        _within(landing.damage, "The damage after `on`", 0, limits.MAX_DAMAGE)


def _check_group(group: Group | None, *, off_field: bool = False) -> None:
    if group is None:
        return
    if group.zone == Zone.REMOVED:
        raise InputError("A group names a zone that no cell can.")
    _check_names((*group.species, *group.types, *group.knows))
    _check_conditions(group.conditions)
    ranged = group.range == Range.WITHIN
    _within(group.distance, "A range", int(ranged), limits.MAX_DISTANCE if ranged else 0)
    if group.zone != Zone.FIELD and not off_field:
        raise InputError(
            f"{group} is off the field, which works only in `with`, `per` and `swap one`."
        )
    if group.zone != Zone.FIELD and (group.range or group.conditions):
        raise InputError(
            f"Nobody fits {group}: off the field, a figure is in no range and has no condition."
        )


def _check_provisos(provisos: tuple[Proviso, ...], *, on_bench: bool = False) -> None:
    if len(provisos) > limits.MAX_TESTS:
        raise InputError(
            f"A sentence has {len(provisos)} provisos; the limit is {limits.MAX_TESTS}."
        )
    facts = {proviso.fact for proviso in provisos}
    for one, other in _CONTRADICTIONS:
        if {one, other} <= facts:
            raise InputError(f"`{Proviso(one)}` and `{Proviso(other)}` never hold together.")
    if Fact.FROM_BENCH in facts and not on_bench:
        raise InputError("`from bench` works only with a figure's own MP: `mp +1 from bench`.")
    for proviso in provisos:
        group = proviso.group
        _check_group(group, off_field=proviso.fact == Fact.WITH)
        if proviso.fact == Fact.FOE_IS and (group.range or group.side == Side.OWN):
            raise InputError(
                f"`foe is` looks only at species, types, attacks and conditions, not {group}."
            )


def _check_sentences(sentences: Sequence[Sentence], where: str) -> None:
    for sentence in sentences:
        _check_provisos(sentence.provisos)
        if not sentence.steps:
            raise InputError("A sentence has no step.")
        for step in sentence.steps:
            _check_step(step)
    if (count := sum(len(sentence.steps) for sentence in sentences)) > limits.MAX_STEPS:
        raise InputError(f"There are {count} steps {where}; the limit is {limits.MAX_STEPS}.")


def _check_step(step: Step) -> None:
    usage, target = VERBS[step.verb], step.target
    used = {f: getattr(step, f) for s in SLOT_FIELDS if s in usage.form for f in SLOT_FIELDS[s]}
    ungrouped = target.who in (Who.SELF, Who.FOE) and target.group != EVERYONE
    if ungrouped or step.on == Landing() or step != replace(Step(step.verb, usage.target), **used):
        raise InputError(f"`{step}` has parts that its text does not show.", "Set it with edit().")
    _check_group(target.group, off_field=step.verb == Verb.SWAP and target.who == Who.ONE)
    _check_conditions(step.conditions)
    _check_landing(step.on)
    if "high" in used:
        _within(step.low, "A distance", 0, limits.MAX_DISTANCE)
        _within(step.high, "The greatest distance", 1, limits.MAX_DISTANCE)
        if step.low > step.high:
            cause = f"The distance {step.low}-{step.high} runs backwards."
            raise InputError(cause, f"Write {step.high}-{step.low}.")
    match step.verb:
        case Verb.INFLICT if not step.conditions:
            raise InputError("`inflict` needs a condition.")
        case Verb.WAIT:
            _within(step.amount, "A Wait", 0, limits.MAX_WAIT)
        case Verb.CHARGE:
            _check_change(step.amount, "A charge", limits.MAX_DAMAGE)
        case Verb.PUSH if target == SELF:
            raise InputError("A figure cannot push itself.", f"Write `retreat {step.high}`.")
        case Verb.SWAP if target.who not in (Who.FOE, Who.ONE):
            raise InputError(f"Cannot swap with {target}.", "Write `swap`, or `swap one [GROUP]`.")
        case Verb.SWAP if target.group.zone != Zone.FIELD and target.group.side != Side.OWN:
            raise InputError(
                "Only an own figure can swap in from off the field.", "Add `own` to the group."
            )


def _check_modifier(modifier: Modifier) -> None:
    stat, aura = modifier.stat, modifier.aura
    if stat == Stat.DAMAGE:
        _check_change(modifier.amount, "A damage change", limits.MAX_DAMAGE)
    elif stat == Stat.MP:
        _check_change(modifier.amount, "An MP change", limits.MAX_MP)
    elif stat == Stat.DAMAGE_TIMES:
        _within(modifier.amount, "A factor", 2, limits.MAX_FACTOR)
    _check_group(aura)
    _check_group(modifier.per, off_field=True)
    _check_names(filter(None, [modifier.attack]))
    _check_provisos(modifier.provisos, on_bench=stat == Stat.MP and not aura)
    adds = stat in (Stat.DAMAGE, Stat.MP)
    if aura and not adds:
        raise InputError(f"`{modifier}`: a power can only add to other figures' damage or MP.")
    if modifier.per and not adds:
        raise InputError(f"`{modifier}`: `per` works only with an addition, such as `damage +10`.")
    if modifier.attack and (aura or stat != Stat.DAMAGE):
        raise InputError(
            f"`{modifier}`: `for` works only with an addition to the figure's own damage."
        )
    named = (aura, modifier.per, *(proviso.group for proviso in modifier.provisos))
    of_foe = any(group.range in (Range.BESIDE_FOE, Range.BEHIND_FOE) for group in named if group)
    of_foe |= any(proviso.fact in (Fact.ATTACKING, Fact.FOE_IS) for proviso in modifier.provisos)
    if of_foe and (aura or stat == Stat.MP):
        raise InputError(
            f"`{modifier}` works outside the figure's own battles, so it cannot speak of the foe "
            "or of `attacking`. Only its own `damage` and `gold` can."
        )
