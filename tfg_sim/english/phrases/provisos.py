"""What can follow "if": how the battle went, and how things stand."""

from __future__ import annotations

from dataclasses import replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    ALWAYS,
    AT_MOST,
    ATTACKED,
    FOE,
    FOE_SPUN,
    IN_BATTLE,
    LOSING,
    ON_FIELD,
    SELF,
    SUBJECT,
    WINS,
    Description,
    Party,
    Pick,
    Test,
    When,
    described,
    group,
    without,
)
from tfg_sim.english.phrases.figures import ENEMY, OWN, within

_COLOURS = ("miss", "white", "gold", "purple", "blue", "red", "dodge")

wording("this_move", "this (attack|move)", "<this_attack> [attack]")
wording("by_me", "by (<self>|<this_move>|it)")
wording("beaten", "[be|get|have|have be] -ed (ko|kill|faint|beat)", "faint|fall|go down")
wording("someone", "<him>|(a|any|another) [opposing|opponent] (<piece>|opponent)|something|someone")
wording("my_turn", "(your [own]|its [own|owner 's]) turn")
wording("their_turn", "([your] opponent ['s]|other player 's) turn")
wording("by_move", "[a|its|your] [normal|regular|usual] (mp [move]|move)")

# A state is what a test says of its subject.
means("state", Test("fallen", "won"), "<beaten> [if [it] use <this_move>]")
means("state", Test("fallen"), "<beaten> by <someone>")
# Not by surrounding, say, which a power must be told.
means(
    "states",
    (Test("fallen", "won"), Test(IN_BATTLE, IN_BATTLE)),
    "<beaten> in battle [if [it] use <this_move>]",
)
means(
    "states",
    (Test("fallen"), Test(IN_BATTLE)),
    "<beaten> by (<someone> 's attack|damage|a attack)",
    "[-ed] lose [battle|this battle|spin]",
)
means("state", Test("", "won"), "<beaten> <by_me>")
means(
    "state",
    Test("won", "fallen", names=(FOE,)),
    "[have] [-ed] (ko|kill|beat) <someone> [in battle|with <this_move>]",
)
means("state", Test("", "fallen", names=(SELF,)), "[-ed] (ko|kill|beat) <self>")
means("state", Test("won"), "[-ed] (score|get|land) a (ko|kill)")
means("test", Test("won"), "(this [attack|move]|you) (ko|kill) ,")
means("state", Test(WINS), "[-ed] win [[a|this] (battle|spin)]")
means("state", Test("tied", "tied"), "[-ed] (tie|draw)")
means("state", Test(LOSING), "(would lose|be (lose|about to lose)) [spin|battle]")
means(
    "state",
    Test("attacking", "defending"),
    "[be] attacking [first]|attack|[-ed] attack first|be attacker|[be] on (offense|offence|attack)",
    "be not (defending|defender)",
    "[-ed] (start|initiate) [a|this] (battle|attack)",
)
means(
    "state",
    Test("defending", "attacking"),
    "[be] defending|defend|be defender|[be] on (defense|defence)",
    "be not (attacking|attacker)",
)
means(
    "state",
    Test(ATTACKED),
    "(be [to be|about to be]|get|would be) -ed attack [by <someone>]",
    "[be] -ed target [by a attack]",
    "(come|be) under attack",
)
means("state", Test("", ATTACKED, names=(SELF,)), "(attack|[be] attacking) <self>")
means("state", Test(IN_BATTLE), "[be in [a]] battle [<someone>]|[be] fighting")
means("state", Test(ON_FIELD), "[be|stay|remain] <on_field>")
means("state", Test("at entry"), "[be|stand] (at|on) [a|any] entry")
means(
    "state",
    Test("from bench"),
    "[be] on [your|its] bench",
    "(move|enter [field]|come [in]|deploy) (from|off) [your|its] bench",
    "(leave [your|its] bench|enter field|[be] -ed deploy)",
)
means(
    "state",
    Test("self is [just moved]", "foe is [just moved]"),
    "[have] -ed move (last turn|in its last turn)",
)
rule("state", "<spins> <landing>", "spin be <landing>")(
    lambda landing: Test(f"spun {landing}", FOE_SPUN + landing)
)
means("state", Test("spun miss", FOE_SPUN + "miss"), "[-ed] miss")
rule("state", "[-ed] (spin|land on|use) <name:some_attack>")(
    lambda name: None if name.lower().split()[0] in _COLOURS else Test(f"spun {name}")
)

rule(
    "is_like",
    "[be] <ills>",
    "(have|be -ed (affect|afflict) (by|with)|suffer from) <ills:conditions>",
)(lambda ills: (("conditions", ills),))
means(
    "is_like",
    (("conditions", "afflicted"),),
    "(have|[be] -ed (affect|afflict) (by|with)|[be] suffer [from]|[be] under) <any_condition>",
    "[be] -ed (afflict|condition)",
)
means(
    "is_like",
    (("conditions", "healthy"),),
    "(have no|not have|([be] not -ed (affect|afflict)|[be] unaffected) by|be free (of|from)) "
    "<any_condition>",
    "[be] healthy",
)
rule("is_like", "(be [a]|'s type be) <bare_types>", "(be|'s type be) [of] <bare_types:types> type")(
    lambda bare_types: (("types", f"type {bare_types}"),)
)
rule("is_like", "be not [a] (<types> type|<types:bare_types>) [<piece>]")(
    lambda types: (("not types", f"not type {types}"),)
)
rule("is_like", "be (a|one of) <kind>", "be <kind:named>")(
    lambda kind: (*without(kind, "number"), ("also self", ""))
)
rule("named", "<some_species>")(lambda some_species: (("species", f"species {some_species}"),))
rule("named", "<bracket>")(lambda bracket: (("bracket", bracket),))
rule("is_like", "(have|carry|hold|bear) [a] <marker_name> marker")(
    lambda marker_name: (("marked", f"marked {marker_name}"),)
)
rule("is_like", "know <attacks>")(lambda attacks: (("knows", f"knows {attacks}"),))


@rule("state", "<is_like>")
def _fits(is_like: Description) -> Test | None:
    if {"range", "zone"} & dict(is_like).keys():
        return None
    text = group(is_like)
    plain = is_like in ((("conditions", "afflicted"),), (("conditions", "healthy"),))
    return Test(text[1:-1] if plain else f"self is {text}", f"foe is {text}")


def there_is(kind: Description, more: Description = (), count: int = 1) -> Test | None:
    both = described(kind, more)
    if both is None:
        return None
    clauses = dict(both)
    if (
        "species" in clauses
        and within(1)[0] in both
        and not {"side", "either side"} & clauses.keys()
    ):
        both += OWN  # a named neighbour is a partner
    if count == 1 and without(both, "fielded") == OWN:
        return None  # there is always one, so "if you have one Pokémon" means no more than one
    number = {0: "no ", 1: ""}.get(count, f"{count} ")
    return Test(
        f"with {number}{group(both)}", names=(Party(Pick.ONE, both, loose=True),) * bool(count)
    )


rule("several", "<some>")(lambda some: (some, 1))
rule("several", "no <kind>")(lambda kind: (without(kind, "number"), 0))
rule("several", "<at_least> [of] <kind>")(
    lambda at_least, kind: (without(kind, "number"), at_least)
)
rule("several", "<number> [of] <kind>")(
    lambda number, kind: (without(kind, "number"), number) if number > 1 else None
)
rule("state", "[be|stand] beside <several>")(
    lambda several: there_is(several[0], within(1), several[1])
)
rule("state", "[be|stand] within <count> of <several>")(
    lambda count, several: there_is(several[0], within(count), several[1])
)
rule("state", "[be] not beside <some>")(lambda some: there_is(some, within(1), 0))
rule("state", "have <several>")(
    lambda several: (
        there_is(several[0], count=several[1])
        if {"range", "side"} <= dict(several[0]).keys()
        else None
    )
)
rule("state", "[be] (battle|fighting|face) [against|with] ~ <versus>", "be [up] against <versus>")(
    lambda versus: versus
)


@rule("tests", "<party> ~ <states>")
def _said_of(party: Party, states: tuple[Test, ...]) -> When | None:
    state = states[0]
    if party.provisos:
        return None
    if party.pick in (Pick.ALL, Pick.ONE, Pick.SAME):
        if without(party.description, "side") or ("side", "own") in party.description:
            return None
        if party.pick == Pick.ONE and not state.foe.startswith((ATTACKED, FOE_SPUN, "fallen")):
            return None  # "if an enemy is poisoned" speaks of any enemy
        if party.pick != Pick.ONE and not (party.loose and party.description):
            return None
        party = FOE
    return When(tuple(replace(test, who=party) for test in states))


rule("states", "<state> [and <states>]")(lambda state, states=(): (state, *states))
rule("states", "(attack|[be] attacking) ~ <versus>")(lambda versus: (Test("attacking"), versus))
rule("states", "[be] (-ed attack by|defending against) <versus>")(
    lambda versus: (Test(ATTACKED), versus)
)
rule("tests", "<states>")(lambda states: When(tuple(replace(t, who=SUBJECT) for t in states)))
# "If attacked" is passive, but "if you attacked" is not.
means("tests", When((Test(ATTACKED, who=SUBJECT),)), "-ed attack [by <someone>]")
rule("tests", "<party> ~ -ed attack")(
    lambda party: _said_of(party, (Test("attacking", "defending"),))
)
rule("tests", "<test>")(lambda test: When((test,)))
rule("all_tests", "<tests> [and [if] <all_tests>]")(
    lambda tests, all_tests=ALWAYS: tests.also(all_tests)
)

rule("test", "there be <several>", "<several> be present")(
    lambda several: there_is(several[0], count=several[1])
)
rule("test", "you (have|control) <several>")(
    lambda several: None if ENEMY[0] in several[0] else there_is(several[0], OWN, several[1])
)
rule("test", "[your] opponent (have|control) <several>")(
    lambda several: None if "range" in dict(several[0]) else there_is(several[0], ENEMY, several[1])
)
rule("test", "there be (pokemon|figures) (at|on) <number> entry")(
    lambda number: there_is((("range", "at entry"),), count=number)
)
rule("counted", "<a>|(any|at least one) [of] <a:kind>")(lambda a: (without(a, "number"), 1))
rule("counted", "<several>")(
    lambda several: several if several[1] != 1 or without(several[0], "side", "other") else None
)
rule("test", "<counted> (be|stand) (<place>|<place:looks>)")(
    lambda counted, place: there_is(counted[0], place, counted[1])
)
rule("test", "<counted> have <place:fallen>")(
    lambda counted, place: there_is(counted[0], place, counted[1])
)
means("fallen", (("zone", "in center"),), "-ed faint")
means(
    "test",
    Test("tied"),
    "([this] battle|spin|result|it|there) (be|end in|result in) [a] [-ed] (tie|draw)",
    "(both [pokemon|figures|attack|spin]|attack|spin|you both) [-ed] (tie|draw)",
)
means("test", Test("attacking"), "it be <my_turn>")
means("test", Test("defending"), "it be <their_turn>")
means(
    "test",
    Test("won", names=(FOE,)),
    "<this_move> [-ed] (ko|kill|beat) <someone>",
    "<this_move> (score|get) a ko",
)
means("test", Test(WINS), "<this_move> [-ed] win [battle|spin]", "battle be -ed win")
means(
    "test",
    Test(IN_BATTLE),
    "<this_move> (hit|land|connect|succeed|work|come up|be successful|be -ed (spin|use))",
)
rule("test", "<name:attack> be -ed spin")(lambda name: Test(f"spun {name}"))

wording(
    "blow",
    "<him> ('s (attack [damage]|damage) (be|deal|do)|deal|do|hit for|attack for)",
    "[incoming] damage [-ed (inflict|deal) (onto|on|to) <me>|-ed (take|receive)|<me> "
    "(take|receive)] be",
    "<me> (would take|take|(be|get) hit (for|by))",
)
rule("test", "<blow> <at_least>")(lambda at_least: Test(f"foe damage {at_least}", names=(FOE,)))
rule("test", "<blow> <at_most>")(lambda at_most: Test(f"{AT_MOST}{at_most}", names=(FOE,)))
means(
    "test",
    Test("foe damage {over half}"),
    "<blow> (more than|over) half [of] (damage that <own> attack deal|(<own>|<this_move> 's) "
    "damage)",
)


@rule("versus", "<any>", "<any:bare_kind>")
def versus(any: Description) -> Test | None:
    kind = without(any, "side", "fielded")
    fits = (
        kind and ("side", "own") not in any and not {"range", "zone", "other"} & dict(kind).keys()
    )
    return Test(f"foe is {group(kind)}") if fits else None


rule("bare_kind", "<bare_types>")(lambda bare_types: (("types", f"type {bare_types}"),))
rule("bare_kind", "<conditions>")(lambda conditions: (("conditions", conditions),))


# Some words for the foe say when, as "any Pokémon that battles this one" does.
def _met(test: str, *patterns: str) -> None:
    @rule("party", *patterns)
    def meaning(any: Description = ()) -> Party | None:
        kind = versus(any)
        if not kind and without(any, "side"):
            return None
        return Party(Pick.FOE, provisos=(test, kind.own) if kind else (test,))


rule("uncounted", "<kind>")(lambda kind: without(kind, "number"))
rule("whoever", "<any>")(lambda any: any)
means("whoever", (), "anything|one|those")
_met(
    IN_BATTLE,
    "<any:whoever> [that] ~ [have|be] [-ed] (battle|fighting) [with|against] <me>",
    "<any:whoever> [that] ~ [be|get] hit by (<this_move>|<self>)",
    "(any|every|a|all) <any:uncounted> [that] ~ <me> (battle|hit)",
)
_met("defending", "<any:whoever> [that] ~ [-ed] (attack|attacking) <me>")
_met("fallen", "<any:whoever> [that] ~ [-ed] (ko|kill|beat) <me>")
_met(
    "won",
    "<any:whoever> [that] ~ [be|get] -ed (ko|kill) <by_me>",
    "<any:whoever> [that] ~ (<me>|<this_move>) [-ed] (ko|kill)",
)
