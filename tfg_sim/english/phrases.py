"""The phrases that attacks and powers share: figures, conditions, amounts and tests.

Patterns are written in the words that `words` leaves: no "the", plain verbs, "ko" for every way of
saying knocked out, "spot" for steps and spaces, "if" for when, "not" for cannot.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.game.effect import Landing, Trigger
from tfg_sim.game.groups import Fact, Group, Proviso, Range, Side
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Modifier, Stat
from tfg_sim.game.terms import Colour, Condition, Zone

wording("self", "this (pokemon|figure)", "itself", "user")
wording(
    "foe",
    "[your|its] [battle] opponent [pokemon|'s pokemon]",
    "(opposing|enemy|defending) pokemon",
    "target",
)
wording("own", "<self> 's")
wording("on_field", "(on|in) (field|board)")
wording("turn_start", "at (start|beginning) of your turn")
wording("by_mp", "([if] (using|making)|with|by|during) [a] mp move")

for _condition, _wordings in {
    Condition.POISONED: "poisoned|poison",
    Condition.NOXIOUS: "noxious|badly poisoned",
    Condition.PARALYZED: "paralyzed|paralysis",
    Condition.BURNED: "burned|burnt|burn",
    Condition.CONFUSED: "confused|confusion",
    Condition.ASLEEP: "[fall] asleep|sleeping|[put to] sleep",
    Condition.FROZEN: "frozen|freezing",
}.items():
    means("condition", _condition, f"({_wordings}) [condition|status]")


def _listed(phrase: str, item: str, joint: str) -> None:
    """Add the phrase for one item, or for several with the joint before the last."""
    rule(phrase, f"<item:{item}>")(lambda item: (item,))
    rule(phrase, f"<item:{item}> <rest:{phrase}>")(
        lambda item, rest: (item, *rest) if len(rest) > 1 else None
    )
    rule(phrase, f"<item:{item}> {joint} <rest:{phrase}>")(lambda item, rest: (item, *rest))


_listed("one_condition", "condition", "or")
_listed("conditions", "condition", "(or|and|nor)")
_listed("types", "type", "[type] (or|and)")
_listed("some_species", "species", "(or|and)")

rule("distance", "<number> spot")(lambda number: (number, number))
rule("distance", "<span> spot")(lambda span: span)
rule("distance", "<low:number> to <high:number> spot")(lambda low, high: (low, high))
rule("distance", "<low:number> or <high:number> spot")(
    lambda low, high: (low, high) if high == low + 1 else None
)
rule("distance", "up to <number> spot")(lambda number: (0, number))
means("distance", (1, 1), "a spot")

rule("amount", "<signed>")(lambda signed: signed)
rule("amount", "<number> (+|more|extra|additional)", "a (extra|additional) <number>")(
    lambda number: number
)
rule("amount", "<number> less")(lambda number: -number)
rule("at_least", "<number> [damage] (or more|+) [damage]", "at least <number> [damage]")(
    lambda number: number
)
rule("at_least", "(above|over|more than) <number> [damage]")(lambda number: number + 1)
rule("at_most", "<number> [damage] or less [damage]", "(at most|up to) <number> [damage]")(
    lambda number: number
)
rule("at_most", "(below|under|less than) <number> [damage]")(lambda number: number - 1)

for _colour in Colour:
    # Gold is White in every other respect.
    _colours = (Colour.WHITE, Colour.GOLD) if _colour == Colour.WHITE else (_colour,)
    means("result", Landing(_colours), f"[a] {_colour} [attack]")
rule("result", "[a] [white] attack (of|with|that deal) <at_least>")(
    lambda at_least: Landing(damage=at_least) if at_least else None
)


@rule("landing", "<result> [or <landing>]")
def _landing(result: Landing, landing: Landing | None = None) -> Landing | None:
    if landing is None:
        return result
    if result.damage and landing.damage:
        return None
    colours = tuple(sorted({*result.colours, *landing.colours}))
    return Landing(colours, result.damage or landing.damage)


# A description of figures is a tuple of (field of Group, value), gathered word by word.
Description = tuple[tuple[str, Any], ...]
_OWN, _OTHER = ("side", Side.OWN), ("other", True)


def _within(number: int) -> Description:
    return ("range", Range.WITHIN), ("distance", number)


means("adjective", (_OWN,), "your [own]")
means("adjective", (_OWN, _OTHER), "friendly|allied|ally")
means("adjective", (("side", Side.ENEMY),), "[your] opponent ['s]|opposing|enemy")
means("adjective", (_OTHER,), "other")
means("adjective", _within(1), "adjacent")
rule("adjective", "<types> [type]")(lambda types: (("types", tuple(sorted(types))),))
rule("adjective", "<conditions>")(lambda conditions: (("conditions", conditions),))
means("noun", (), "pokemon|figure")
rule("noun", "<some_species>")(
    lambda some_species: (("species", tuple(sorted(some_species, key=name_key))),)
)
means("qualifier", (("zone", Zone.FIELD),), "<on_field>")
for _zone, _place in ((Zone.BENCH, "bench"), (Zone.CENTER, "center")):
    means("qualifier", (("zone", _zone),), f"(on|in|from) {_place}")
    means("qualifier", (("zone", _zone), _OWN), f"[you have] (on|in|from) your {_place}")
means("qualifier", (("zone", Zone.FIELD), _OWN), "you have <on_field>")
means("qualifier", _within(1), "beside <self>", "adjacent")
rule("qualifier", "within <number> spot [of <self>]")(_within)
means("qualifier", (("range", Range.BESIDE_FOE),), "beside <foe>")
means("qualifier", (_OTHER,), "(except|other than|but) (<self>|this one)")
rule("qualifier", "(with|that (have|know)) <attack>")(lambda attack: (("knows", (attack,)),))
rule("qualifier", "that be <conditions>")(lambda conditions: (("conditions", conditions),))


@rule("qualifiers", "<first:qualifier> [<rest:qualifiers>]")
@rule("description", "<first:noun> [<rest:qualifiers>]", "<first:adjective> <rest:description>")
def _describe(first: Description, rest: Description = ()) -> Description | None:
    fields = dict(first)
    if any(fields.setdefault(field, value) != value for field, value in rest):
        return None
    return tuple(sorted(fields.items()))


def tidy(group: Group) -> Group:
    """The group without an `other` that says nothing, so that rewordings read alike."""
    never_self = group.range == Range.WITHIN or group.zone != Zone.FIELD or group.side == Side.ENEMY
    return replace(group, other=False) if never_self else group


@rule("group", "<description>")
def _group(description: Description) -> Group:
    return tidy(Group(**dict(description)))


# With nothing more, "the Pokémon" and "the opponent's Pokémon" may be one figure, and no group.
SINGULAR = (Group(), Group(Side.ENEMY))

rule("all", "(all|each|every) [of] <group>")(lambda group: group)
rule("one", "(a|one [of]) <group>")(lambda group: group)
rule("one", "another [one] [of] <group>")(lambda group: tidy(replace(group, other=True)))
rule("plural", "<group:all>|[any] <group>")(lambda group: group)
rule("some", "<group:one>|[any] <group>")(lambda group: group)


@dataclass(frozen=True)
class When:
    """What must hold for the rest of a sentence to happen."""

    trigger: Trigger = Trigger.ALWAYS
    provisos: tuple[Proviso, ...] = ()
    elided: bool = False  # as in "when attacking", which is about whoever the sentence is about

    def also(self, other: When) -> When | None:
        if self.trigger and other.trigger not in (self.trigger, Trigger.ALWAYS):
            return None
        provisos = sorted({*self.provisos, *other.provisos}, key=lambda p: (p.fact, str(p)))
        return When(self.trigger or other.trigger, tuple(provisos), self.elided or other.elided)


ALWAYS = When()

means(
    "test", When(Trigger.WON), "<foe> [be|have] ko [by this attack]", "this attack knock out <foe>"
)
means(
    "test",
    When(Trigger.FALLEN),
    "<self> [be] ko [in battle|if (it use|using) this (attack|move)]",
)
means("test", When(Trigger.WON), "<self> knock out <foe>")
means("test", When(Trigger.TIED), "(battle|spin) (be|end in) a (tie|draw)")
means("test", When(Trigger.FOE_PURPLE), "<foe> spin [a] purple [attack]")
for _fact, _wordings in {
    Fact.AFFLICTED: "<self> (have|be affected by) (a|any) condition",
    Fact.HEALTHY: "<self> ((be not affected by|not have) (a|any)|have no) condition",
    Fact.AT_ENTRY: "<self> (be|stand) (at|on) a entry spot",
    Fact.ATTACKING: "<self> be attacking|<self> attack|it be your turn",
}.items():
    means("test", When(provisos=(Proviso(_fact),)), _wordings)
means("test", When(provisos=(Proviso(Fact.AT_ENTRY),), elided=True), "(at|on) a entry spot")
means("test", When(provisos=(Proviso(Fact.ATTACKING),), elided=True), "attacking")


def _with(group: Group, **fields: Any) -> When | None:
    if any(getattr(group, name) not in (0, value) for name, value in fields.items()):
        return None
    group = tidy(replace(group, **fields))
    if group.species and group.distance == 1 and not group.side:
        group = replace(group, side=Side.OWN)  # a named neighbour is a partner
    return When(provisos=(Proviso(Fact.WITH, group),))


rule("test", "there be <group:some>")(lambda group: _with(group))
rule("test", "you have <group:some>")(lambda group: _with(group, side=Side.OWN))
rule("test", "[your] opponent have <group:some>")(lambda group: _with(group, side=Side.ENEMY))
rule("test", "<group:some> be <qualifier>")(
    lambda group, qualifier: None if group in SINGULAR else _with(group, **dict(qualifier))
)
rule("test", "<foe> (be [a]|'s type be) <types> [type] [pokemon]")(
    lambda types: _foe_is(Group(types=tuple(sorted(types))))
)
rule("test", "<foe> be <conditions:one_condition>")(
    lambda conditions: _foe_is(Group(conditions=conditions))
)


@rule("test", "[<subject:self> be] beside <group:some>")
def _beside(group: Group, subject: bool = False) -> When | None:
    when = _with(group, **dict(_within(1)))
    return replace(when, elided=not subject) if when else None


def _foe_is(group: Group) -> When:
    return When(provisos=(Proviso(Fact.FOE_IS, group),))


@rule("tests", "<test> [and <tests>]")
def _tests(test: When, tests: When = ALWAYS) -> When | None:
    return test.also(tests)


rule("when", "if <tests>")(lambda tests: tests)

wording("deal", "deal|do|inflict")
rule("damage_change", "<deal> <amount> damage", "<deal> <amount:signed>")(
    lambda amount: Modifier(Stat.DAMAGE, amount)
)
# Without its sign, "gets 20 less damage" would speak of damage taken.
rule("damage_change", "(gain|get) <signed> damage")(lambda signed: Modifier(Stat.DAMAGE, signed))
rule("damage_change", "<deal> <factor> damage")(lambda factor: Modifier(Stat.DAMAGE_TIMES, factor))
rule("damage_change", "be (increased|boosted|raised) by (<number>|<number:signed>)")(
    lambda number: Modifier(Stat.DAMAGE, number) if number > 0 else None
)
rule("damage_change", "be (decreased|reduced|lowered) by <number>")(
    lambda number: Modifier(Stat.DAMAGE, -number)
)
rule("per", "(for (each|every) [of]|per) <group>")(lambda group: group)
