"""What the text under an attack means."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tfg_sim.english.actions import Deeds, Targets, deeds
from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.phrases import ALWAYS, When
from tfg_sim.game.effect import NO_EFFECT, Effect, Sentence, SpinAgain, Step, Trigger, Verb
from tfg_sim.game.groups import FOE, SELF, Group
from tfg_sim.game.power import Modifier, Stat


@dataclass(frozen=True)
class AttackText:
    """A text's meaning. Some of it can be put in the language only once the damage is known."""

    effect: Effect = NO_EFFECT
    again: Modifier | None = None  # the change if one more spin is the same attack
    change: Modifier | None = None  # of this attack's damage, which the language has as a power
    times: Group | None = None  # the damage is dealt once for each of these


@rule("attack_sentence", "[<when> [then]] <clauses>", "<clauses:clause> <when>")
def _sentence(clauses: Deeds, when: When = ALWAYS) -> AttackText | None:
    if when.elided and any(step.target != SELF for step in clauses.steps):
        return None
    sentences = (Sentence(clauses.steps, when.trigger, when.provisos),) if clauses.steps else ()
    return AttackText(Effect(sentences, unmodelled=clauses.unmodelled))


@rule("attack_sentence", "<when> so be <targets>")
def _falls_too(when: When, targets: Targets) -> AttackText | None:
    falls = deeds(targets, (Step(Verb.KO),))
    after_fall = when in (When(Trigger.WON), When(Trigger.FALLEN))
    return _sentence(falls, when) if falls and after_fall else None


wording("beaten", "pokemon ko by this attack")
wording("from_game", "from (duel|game)")


@rule(
    "attack_sentence",
    "[<when>] ((exclude|remove) <beaten>|<beaten> be (excluded|removed)) <from_game>",
)
def _removes(when: When = ALWAYS) -> AttackText | None:
    won = when.also(When(Trigger.WON))
    return _sentence(Deeds((Step(Verb.REMOVE, FOE),)), won) if won else None


wording(
    "blow",
    "<foe> 's (attack [damage]|damage) (be|deal|do)",
    "damage (inflicted|dealt) (onto|on|to) <self> be",
)
wording("stands", "<self> (not [be]|be not) ko")
rule("attack_sentence", "if <blow> <at_most> <stands>", "<stands> if <blow> <at_most>")(
    lambda at_most: AttackText(Effect(endure=at_most))
)
rule("attack_sentence", "if <blow> <at_least> <stands>", "<stands> if <blow> <at_least>")(
    lambda at_least: AttackText(Effect(endure_from=at_least))
)

wording("same", "<this_attack> [attack]", "this attack", "it")
wording("next", "[.|and] [then]")
wording("lands", "land|be spun|come up")
wording(
    "until_another",
    "(spin [again]|keep spinning) until (<same> not <lands>|<another> <lands>)",
)
wording("another", "a attack other than <same>", "(another|a different) attack", "something else")
means(
    "attack_sentence",
    AttackText(Effect(spin_again=SpinAgain.REPEAT)),
    "<until_another> <next> damage be multiplied by number of ([<same>] spin|time <same> <lands>)",
)


@rule("attack_sentence", "<until_another> <next> (damage|damaging|that) attack <damage_change>")
def _boost(damage_change: Modifier) -> AttackText | None:
    kind = SpinAgain.BOOST_ADD if damage_change.stat == Stat.DAMAGE else SpinAgain.BOOST_TIMES
    effect = Effect(spin_again=kind, amount=damage_change.amount)
    return AttackText(effect) if damage_change.amount > 0 else None


rule(
    "attack_sentence",
    "spin again [once] <next> if (<same> <lands> [again]|it land on <same>) <same> <damage_change>",
)(lambda damage_change: AttackText(again=damage_change))
rule("attack_sentence", "[this attack 's] damage be multiplied by number of <group>")(
    lambda group: AttackText(times=group)
)


@rule(
    "attack_sentence",
    "<when> [this attack ['s damage]] <damage_change> [<per>]",
    "[this attack ['s damage]] <damage_change> (<per> [<when>]|<when>)",
)
def _change(
    damage_change: Modifier, when: When = ALWAYS, per: Group | None = None
) -> AttackText | None:
    if when.trigger or (per and damage_change.stat != Stat.DAMAGE):
        return None
    return AttackText(change=replace(damage_change, provisos=when.provisos, per=per))


rule("attack_text", "<first:attack_sentence> .")(lambda first: first)


@rule("attack_text", "<first:attack_sentence> . [<sequel>] <rest:attack_text>")
def _text(first: AttackText, rest: AttackText, sequel: bool = False) -> AttackText | None:
    a, b = first.effect, rest.effect
    if sequel and _is_conditional(first):
        return None  # does the "if" cover what follows?
    spins = [bool(text.effect.spin_again or text.again) for text in (first, rest)]
    changes = [bool(text.change or text.times) for text in (first, rest)]
    endures = [e.endure is not None or e.endure_from is not None for e in (a, b)]
    if all(spins) or all(changes) or all(endures):
        return None
    sentences = a.sentences + b.sentences
    if a.sentences and b.sentences and _is_plain(sentences[0]) and _is_plain(sentences[1]):
        sentences = (Sentence(sentences[0].steps + sentences[1].steps), *sentences[2:])
    enduring = a if endures[0] else b
    effect = Effect(
        sentences,
        a.spin_again or b.spin_again,
        a.amount or b.amount,
        enduring.endure,
        enduring.endure_from,
        a.unmodelled or b.unmodelled,
    )
    return AttackText(
        effect, first.again or rest.again, first.change or rest.change, first.times or rest.times
    )


means("sequel", True, "then|[then] (in (exchange|return)|after that|afterward)")


def _is_conditional(text: AttackText) -> bool:
    effect = text.effect
    endures = effect.endure is not None or effect.endure_from is not None
    return endures or bool(text.again or text.change) or not all(map(_is_plain, effect.sentences))


def _is_plain(sentence: Sentence) -> bool:
    return not sentence.trigger and not sentence.provisos
