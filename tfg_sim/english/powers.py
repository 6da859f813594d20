"""What the text of a power means."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Any

from tfg_sim.english.actions import Deeds, deeds
from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.phrases import ALWAYS, SINGULAR, When
from tfg_sim.game.effect import Landing, Sentence, Step, Verb
from tfg_sim.game.groups import EVERYONE, FOE, SELF, Fact, Group, Proviso, Side
from tfg_sim.game.power import NO_POWER, Modifier, Power, Stat, Trait
from tfg_sim.game.terms import Zone


def combine(first: Power, second: Power = NO_POWER) -> Power | None:
    """Both powers; None if each sets something of which a figure has only one."""
    values: dict[str, Any] = {}
    for name in (field.name for field in fields(Power)):
        a, b, blank = getattr(first, name), getattr(second, name), getattr(NO_POWER, name)
        if isinstance(a, tuple) and name != "when_attacked":
            values[name] = tuple(sorted({*a, *b})) if name == "traits" else a + b
        elif blank in (a, b) or a is b is True:
            values[name] = b if a == blank else a
        else:
            return None
    return Power(**values)


def _trait(trait: Trait) -> Power:
    return Power(traits=(trait,))


# An ability is what a sentence says of the figure itself.
wording("proof", "not (be|become|get|have|gain|enter) [affected by|given]", "be immune to")
rule("ability", "<proof> <conditions>", "not fall <conditions>")(
    lambda conditions: Power(immune=conditions)
)
means("ability", Power(immune_wait=True), "<proof> wait [status] [<on_field>]")
means(
    "ability",
    Power(immune_push=True),
    "not be moved by (other pokemon ['s attack]|attack of other pokemon) [except <idle_attack>]",
)
wording(
    "after_move", "after (moving|[making] a mp move)", "in same turn as it (moved|made a mp move)"
)
means("ability", _trait(Trait.NO_ATTACK_AFTER_MOVE), "not attack <after_move>")
means("ability", NO_POWER, "may [always] attack <after_move>")  # as every figure may
means(
    "ability",
    _trait(Trait.NO_SURROUND),
    "not surround [<plural>] (and not|or|nor) be surrounded [itself]",
)
rule("ability", "(gain|have|get) wait <number> at (start|beginning) of (duel|game)")(
    lambda number: Power(start_wait=number)
)
rule("ability", "(start|begin) (duel|game) with wait <number>")(
    lambda number: Power(start_wait=number)
)
rule("ability", "may move up to <number> spot in a straight line")(
    lambda number: Power(straight=number)
)
rule("ability", "(wake [up]|recover) from <conditions> <turn_start> [and you may use it again]")(
    lambda conditions: Power(recovers=conditions)
)

wording("pass", "may [mp] (move|pass|fly|slip) (through|over|past)")
rule("ability", "<pass> <plural> [<by_mp>]")(
    lambda plural: Power(pass_through=replace(plural, other=False))
)
rule("power_sentence", "<plural> <pass> <self> [<by_mp>]")(
    lambda plural: Power(passable=replace(plural, other=False))
)

wording("entering", "if (moving|it move|entering) from bench")


def _from_bench(amount: int = 1) -> Power:
    return Power(modifiers=(Modifier(Stat.MP, amount, (Proviso(Fact.FROM_BENCH),)),))


rule(
    "ability",
    "may move <amount> spot [<on_field>] <entering>",
    "not (spend|use) mp <entering> to a entry spot",
)(_from_bench)

rule("mp", "mp <signed>", "<signed:amount> mp")(lambda signed: Modifier(Stat.MP, signed))
rule("change", "(gain|get|have) <change:mp>", "<change:damage_change>")(lambda change: change)


@rule("ability", "<change> [<per>] [<own_turn>]")
@rule("own_power", "<change:mp> for <self> [<per>]", "<change:damage_change> [<per>]")
@rule(
    "own_power",
    "<own> (attack [damage]|damage) <change:damage_change> [<per>]",
    "<own> <attack> ['s damage] <change:damage_change> [<per>]",
)
def _change(
    change: Modifier, per: Group | None = None, attack: str = "", own_turn: bool = False
) -> Power | None:
    if per and change.stat == Stat.DAMAGE_TIMES:
        return None
    provisos = (Proviso(Fact.ATTACKING),) if own_turn else ()
    return Power(modifiers=(replace(change, per=per, attack=attack, provisos=provisos),))


means("own_turn", True, "[in battle] (in|on|during) your turn")
means(
    "own_power",
    Power(modifiers=(Modifier(Stat.GOLD),)),
    "<own> white attack (become|be|count as) gold [attack]",
)
rule("own_power", "<own> spin (miss|shift|be shifted) [by] <number> segment <clockwise>")(
    lambda number: Power(shift=number)
)
wording("clockwise", "clockwise", "in a clockwise direction")
rule("abilities", "<first:ability> [and <second:abilities>]")(combine)
rule("own_power", "<self> <abilities>")(lambda abilities: abilities)


@rule("own_power", "<plural> ['s attack] <change> [. <no_stack>]")
def _aura(plural: Group, change: Modifier, no_stack: bool = False) -> Power | None:
    if plural in SINGULAR or (no_stack and change.stat != Stat.MP):
        return None  # the language always adds up damage
    return Power(modifiers=(replace(change, aura=plural),))


means("no_stack", True, "this [effect] not stack")
wording("fielded", "if <self> be <on_field>", "<on_field>")


@rule("power_sentence", "<fielded> <own_power>")
def _on_field(own_power: Power) -> Power | None:
    # A figure's own MP is the one thing that would also change on the bench.
    own_mp = any(m.stat == Stat.MP and not m.aura for m in own_power.modifiers)
    return None if own_mp or own_power.start_wait else own_power


@rule("power_sentence", "[<when>] <own_power>", "<own_power> <when>")
def _provided(own_power: Power, when: When = ALWAYS) -> Power | None:
    if when == ALWAYS:
        return own_power
    if when.trigger or own_power != Power(modifiers=own_power.modifiers):
        return None  # only changes of damage, MP and colour take provisos
    if when.elided and any(modifier.aura for modifier in own_power.modifiers):
        return None  # the language would judge it for the figure that has the power
    modifiers = (replace(m, provisos=m.provisos + when.provisos) for m in own_power.modifiers)
    return Power(modifiers=tuple(modifiers))


@rule("power_sentence", "<plural> that (battle|fight|have battled) [with|against] <self> <acts>")
def _after_battle(plural: Group, acts: tuple[Step, ...]) -> Power | None:
    group = replace(plural, side=Side.ANY, other=False)
    done = deeds((FOE,), acts)
    if not done or plural.side == Side.OWN or group.range or group.zone != Zone.FIELD:
        return None
    provisos = () if group == EVERYONE else (Proviso(Fact.FOE_IS, group),)
    return Power(after_battle=(Sentence(done.steps, provisos=provisos),))


wording("attacked", "if [<self> be [to be]] attacked")
wording("no_battle", "without battling", "instead of battling", ". [a] battle not occur")
rule("escape", "<self> may <acts>")(lambda acts: deeds((SELF,), acts))
rule("escape", "you may <clause>")(lambda clause: clause)


@rule(
    "power_sentence",
    "<attacked> <escape> [<no_battle>] [. [then] [if (it|you) do [so]] <self> <acts>]",
)
def _evades(escape: Deeds, acts: tuple[Step, ...] = ()) -> Power | None:
    after = deeds((SELF,), acts)
    leaves = (Verb.BENCH, Verb.RETREAT, Verb.MOVE, Verb.JUMP)
    # A step that leaves the figure where it is says nothing of missing the battle.
    if not after or escape.unmodelled or not escape.steps:
        return None
    first = escape.steps[0]
    if first.verb not in leaves or first.target != SELF:
        return None
    return Power(when_attacked=escape.steps + after.steps)


wording("once", "once (per|a|each) (turn|battle)")
wording("force", "you may (force|make) <foe> [to] spin again")
rule("power_sentence", "[if <foe> spin <landing>] (<once> <force>|<force> <once>)")(
    lambda landing=None: Power(respin=landing or Landing())
)

wording("falls", "if <self> [be] ko")
means(
    "power_sentence",
    _trait(Trait.ONE_LIFE),
    "<falls> <self> (be (removed|excluded) <from_game>|leave (duel|game))",
)
means(
    "power_sentence",
    _trait(Trait.REVIVES_CENTER),
    "<falls> all (other pokemon in your center <moved> <to_bench>"
    "|pokemon in your center <moved> <to_bench> (<self> excluded|except <self>))",
)
wording("bench_is_shared", "if (there be|you have) other pokemon on your bench")
wording("stays_out", "<self> not enter field <by_mp>")
means(
    "power_sentence",
    _trait(Trait.ENTERS_LAST),
    "<bench_is_shared> <stays_out>",
    "<stays_out> <bench_is_shared>",
)
means(
    "power_sentence",
    _trait(Trait.NO_LIMIT),
    "(<number> pokemon|copy) limit not apply to <self> [in your deck]",
)
means(
    "power_sentence",
    Power(unmodelled=True),
    "<self> [and <group> beside it] be protected from "
    "[instant] (knock out|knockout) effect [of attack]",
)

# The tabletop game has no evolution, so these never happen.
means(
    "power_sentence",
    NO_POWER,
    "if <self> (evolve|have evolved) <anything>",
    "if <self> [be] [not] ko [in battle] (you|it) may evolve [it] [without sending it to center]",
)

rule("power_text", "<first:power_sentence> . [<second:power_text>]")(combine)


rule("power_text", "<self> <first:abilities> . [then] (it|<self>) <second:abilities> .")(combine)
