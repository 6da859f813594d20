"""Steps that move figures on the field."""

from __future__ import annotations

from dataclasses import replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    ALL_THE_WAY,
    FOE,
    HOW_FAR,
    SELF,
    Deed,
    Deeds,
    Party,
    Pick,
    Role,
    When,
    described,
    done_to,
    given,
    step,
    without,
)
from tfg_sim.english.phrases.figures import ENEMY, OTHER, OWN
from tfg_sim.english.phrases.frames import transitive, verb

Span = tuple[int, int]

_THE_TWO = ({SELF, FOE}, {SELF, Party(Pick.DEFENDER)})


def _span(span: Span | None) -> str:
    if span is None:
        return HOW_FAR
    return str(span[1]) if span[0] == span[1] else f"{span[0]}-{span[1]}"


wording("backward", "[straight|directly] back [from <me>]", "back away", "in opposite direction")
wording("away", "away [from <me>]")
wording("they_choose", "(opponent|its owner|they) choose (<spot>|where)")
rule("back", "<far> <backward>", "<backward> <far>")(lambda far: far)
rule("off", "<far> <away>", "<away> <far>")(lambda far: far)
rule("at_least_far", "if (it|they) may (go|move) at least <count>")(lambda count: count)


@transitive(
    "push @ [<far:back>|<far:off>|<far>|<backward>|<away>] [<least:at_least_far>] [<they_choose>]",
    "(knock|blow|force|send|throw|bounce) @ [flying] (<far:back>|<backward>) [<they_choose>]",
    "(knock|blow|force|send) @ <far:off>",
    "(push|knock|blow|force) (back|away) @ [<far>]",
    "knockback @ [[of] <far>]",
)
@transitive("(move|slide) @ (<far:back>|<backward>) [<they_choose>]", default=None)
def _back(far: Span | None = None, least: int = 0) -> Deeds | None:
    # A push goes as far as it can; a choice of distances would be something else.
    if far and 0 < far[0] < far[1]:
        return step("", f"retreat {_span(far)}")
    reach = HOW_FAR if far is None else f"{least}-{far[1]}" if least else far[1]
    return step(f"push @ {reach}", f"retreat {_span(far)}")


means("predicate", _back((1, 1)), "step (back|away)")
rule("bare_order", "<far> knockback")(lambda far: done_to((FOE,), _back(far) or ()))
wording("from_foe", "away from <him>")
rule(
    "predicate",
    "step <far:back> [(from <him>|<from_foe>)]",
    "(move|go|jump|fall|take|slide|dodge|pull|bounce|recoil) (<far:back>|back) "
    "[(from <him>|<from_foe>)]",
    "(retreat|flee|escape|back (off|away|up)) [<far>|<far:back>] [(from <him>|<from_foe>|away)]",
    "(move|step|go|jump) (<far> <from_foe>|<from_foe> <far>)",
)(_back)
rule("order", "move <parties> (<far> <from_foe>|<from_foe> <far>)")(
    lambda parties, far: done_to(parties, _back(far) or ())
)

wording("freely", "in any direction|freely|on field")


@transitive("move @ (<far>|<far:off>) [<freely>]", default=None)
@rule(
    "predicate",
    "(move|step|go) (<far>|<far:off>) [<freely>]",
    "take <far:steps>",
    "[get|make|take] [a] [free] move of <far>",
)
def _move(far: Span) -> Deeds:
    return step("", f"move {_span(far)}")


rule("steps", "<number> step")(lambda number: (number, number))
transitive("move @ <far> away from <me>", default=None)(_back)
rule("predicate", "move <far> away from <self>")(_back)

wording(
    "all_the_way", "as far [back] as (possible|it may [go]|they may [go]) [back]", "all way [back]"
)
wording("straight", "(in|along) a [straight] line")
verb(step("slide @", ""), "(push|knock|slide) @ [back] <all_the_way> [<straight>]")
wording(
    "in_its_way", "(any|all|every) (<piece>|figures) ([that] it collide with|in its (way|path))"
)
verb(
    step("slide [in line]", ""),
    "(push|knock|slide) @ [back] <all_the_way> [<straight>] (and|. [also]) <in_its_way> "
    "[be -ed (push|knock) back]",
)
means("predicate", step("slide @", ""), "slide back <all_the_way> [<straight>]")

wording(
    "next_spot",
    "(a|another|any) [free|empty|open] ((surrounding|adjacent) <spot>|<spot> beside (it|they))",
)
wording(
    "far_side",
    "[to|on|onto] ([free|empty] <spot> [directly] behind (it|they)|[its] (other|opposite|far) "
    "side)",
    "[directly|right] behind (it|they)",
)
wording("beyond", "away|(beyond|behind|past) [it|they]|on other side")
rule("landing_far", "[to a <spot>] <far> [<beyond>]")(lambda far: far)
rule("landing_far", "[and] land <far> [<beyond>]")(
    lambda far: (max(far[0], 1), far[1])  # one that lands has not stayed
)
means("landing_far", (1, 1), "[[and] land] ((on|to|in) <next_spot>|<far_side>)")


@rule(
    "predicate",
    "(jump|fly|flip) (over|past|behind) <him> [<landing_far>]",
    "(slip|move|sneak|dig|step) (past|under|behind) <him> [<landing_far>]",
    "(jump|fly) <landing_far:far> [over|past|beyond|behind] <him>",
    "jump <landing_far:far>",
    "leapfrog [over] <him>",
    "(move|go) to [free|empty] <spot> [directly] behind <him>",
    "(end up|land|appear|teleport) [directly] behind <him>",
    "(jump|fly|move) to (other|opposite|far) side of <him>",
)
def _jump(landing_far: Span = (1, 1)) -> Deeds:
    return step("", f"jump {_span(landing_far)}")


wording("behind_me", "(behind|over|past|beyond) (<me>|<own> (shoulder|head))")


@transitive(
    "(throw|move|flip|put|place) @ <far> <behind_me>",
    "(throw|move|flip|put|place) @ [(to|on|into) [a] <spot>] [directly] <behind_me> [<far>]",
    "(throw|flip) @ to (other|opposite) side of <me>",
)
def _throw(far: Span = (1, 1)) -> Deeds:
    return step(f"throw {_span(far)}", "")


wording("closer", "(closer|nearer) [to <me>]", "[in] toward <me>", "in")
wording(
    "to_my_side",
    "[(to|into|onto) a [free|empty|open] <spot>] (beside|adjacent) <me>",
    "to <own> side",
    "(to|into) a adjacent <spot>",
    "adjacent",
    "to <me>",
)


@transitive(
    "(pull|draw|lure|move|bring) @ (<far> <closer>|<closer> <far>) [<least:at_least_far>]",
    "pull @ <far>",
    "pull in @ <far>",
    default=None,
)
def _pull(far: Span, least: int = 0) -> Deeds:
    return step(f"pull @ {least}-{far[1]}" if least else f"pull @ {far[1]}", "")


verb(
    step(f"pull @ {ALL_THE_WAY}", ""),
    "(pull|draw|lure) @ (<to_my_side>|toward <me>|in)",
    "(pull|draw|lure) in @",
    default=None,
)
verb(
    step("summon @", ""), "(move|bring|summon|call|teleport|put|place) @ <to_my_side>", default=None
)

wording("places", "[its] (place|position|spot)")


def _with_partner(party: Party, own: str, other: str = "") -> list[Deeds]:
    """A step between the subject and one more figure."""
    if party.provisos:
        return []
    the_adjacent_opponent = party.loose and ("range", "within 1") in party.description
    if party.pick in (Pick.FOE, Pick.ATTACKER, Pick.DEFENDER) or the_adjacent_opponent:
        return [(Deed(Role.STEP, own=f"{own} foe"),)]
    if party == SELF:
        return [(Deed(Role.STEP, own if other else ""),)]
    if party.pick in (Pick.ONE, Pick.IT, Pick.THAT):
        return [(Deed(Role.STEP, other and f"{other} &", f"{own} &", partner=party),)]
    return []


rule("partner", "<party>")(lambda party: party)
rule("partner", "any <kind>")(
    lambda kind: Party(Pick.ONE, tuple(p for p in kind if p[0] != "number"))
)


@rule("predicate", "((switch|tag) [out] [<places>]|change <places>) with <partner>")
def _swap(partner: Party) -> list[Deeds]:
    meanings = _with_partner(partner, "swap", "exchange")
    if {*OWN, *OTHER} <= set(partner.description):  # the foe's "ally" may be its own
        theirs = described(without(partner.description, "side", "other"), ENEMY) or ()
        meanings += [(Deed(Role.STEP, "exchange &", partner=replace(partner, description=theirs)),)]
    return meanings


@rule("order", "switch <party> ['s <places>] (with|for|and) <partner>")
def _swaps(party: Party, partner: Party) -> list[Deeds]:
    return [done_to((party,), deeds) for deeds in _swap(partner)]


rule("suffered", "-ed switch (with|for) <partner>")(_swap)
means("statement", done_to((SELF,), step("", "swap")), "they (switch|change) <places>")
means("bare_order", done_to((SELF,), step("", "swap")), "switch [<places>]", "position switch")
rule(
    "statement",
    "<parties> (switch [<places>] [with every other]|change <places>|be -ed switch)",
    "switch [<places> of] <parties>",
    "<places> of <parties> be -ed switch",
)(lambda parties: done_to((SELF,), step("", "swap")) if set(parties) in _THE_TWO else None)
wording("next_to", "[(to|onto) a [free|empty|open] <spot>] beside")
rule("predicate", "(move|teleport|warp|appear|jump|go) <next_to> <partner>")(
    lambda partner: _with_partner(partner, "approach")
)

rule("through", "through <partner> to a <spot> (beside|behind) (it|that <piece>)")(
    lambda partner: partner
)
rule("predicate", "(move|slip|pass) <through>")(lambda through: _with_partner(through, "approach"))
rule("order", "move <self> <through>")(
    lambda through: [done_to((SELF,), deeds) for deeds in _with_partner(through, "approach")]
)

wording(
    "foes_spot",
    "(its|their|<him> 's|-ed ko <piece> 's) [previous|former|old|-ed vacate] <spot>",
    "(-ed vacate|empty) <spot>",
    "<spot> (where <him> (be|stood)|[that] (it|<him>) -ed (leave|vacate))",
)
means(
    "predicate",
    step("", "advance"),
    "(claim|take [over]|occupy|(move|step|advance|follow [it]) [forward|up|in] (into|to|onto|in)) "
    "<foes_spot>",
    "advance|follow (it|they|<him>)",
)

rule("goes_to", "(your|its) [own] goal")(lambda: step("", "warp goal"))
rule("goes_to", "([a|one of|any of] (your|its) [own]|a friendly) entry")(
    lambda: step("", "warp entry")
)
rule("goes_to", "a [free] <spot> beside [one of] (your|its) entry")(
    lambda: step("", "warp beside entry")
)
rule("predicate", "(move|teleport|warp|go|return|jump) [back|straight|directly] to <goes_to>")(
    lambda goes_to: goes_to
)
transitive("(move|teleport|warp|return|put|place) @ (to|on) <goes_to>", default=None)(
    lambda goes_to: goes_to
)

WALK = given(step("walk @"), When(may=True)) or ()
wording("by_own_mp", "(within|up to|with|use|by) (its|their) [own] mp")
means(
    "predicate",
    WALK,
    "(make|take|get) (a|another|a (free|extra)) [mp] move",
    "move (<by_own_mp>|again)",
)
verb(WALK, "move @ <by_own_mp>", default=None)
