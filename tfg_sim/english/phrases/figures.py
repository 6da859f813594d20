"""Which figures are meant."""

from __future__ import annotations

from dataclasses import replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    FOE,
    IT,
    SAME,
    SELF,
    THAT,
    THOSE,
    Description,
    Party,
    Pick,
    described,
    without,
)
from tfg_sim.english.phrases.amounts import listed

OWN, ENEMY = (("side", "own"),), (("side", "enemy"),)
OTHER, IN_CENTER = (("other", "other"),), (("zone", "in center"),)
_BEHIND = (("range", "behind foe"),)
_ONE, _MANY = (("number", "one"),), (("number", "many"),)


def within(steps: int) -> Description:
    return (("range", f"within {steps}"),)


wording("piece", "pokemon|figure")
wording(
    "self",
    "this [<piece>|one]",
    "itself|self|user|you",
    "this <piece> itself",
    "<piece> (use this (attack|move)|with this (power|ability))",
)
wording(
    "foe",
    "[your|its|this <piece> 's] [battle|current] opponent [figure|'s figure]",
    "[your|its] battle opponent (pokemon|'s pokemon)",
    "opposing figure|[its|your] target [<piece>]|other (figure|one)|victim",
    "(<piece>|one|anything|opponent) [that] (it|<self>) (hit|[be] (battle|fighting)|-ed battle)",
)
wording(
    "foe",
    "(other|opposing|opponent) <piece> in [this] battle",
    "<piece> (be -ed attack|you -ed attack|on receive end)|-ed attack <piece>",
)
wording("attacker", "attacker", "attacking (<piece>|opponent)", "its attacker")
wording("me", "<self>|<self_it>")
wording("him", "<foe>|<foe_it>|<attacker>|defender|defending <piece>", "<their_pokemon>")
wording("their_pokemon", "([your] opponent ['s]|opposing) pokemon")
wording("own", "<self> 's [own]", "(its|your) [own]")
wording("on_field", "[anywhere] (on|in) field", "in play")

listed("bare_types", "type", "[type] (or|and)")
rule("some_type", "<name:type>|<name:any_type>")(lambda name: name)
listed("types", "some_type", "[type] (or|and)")
listed("some_species", "species", "(or|and [a]|or a)")
rule("some_attack", "<name:attack>|<name:any_attack>")(lambda name: name)
listed("attacks", "some_attack", "or")


def _clause(phrase: str, kind: str, form: str, *patterns: str) -> None:
    rule(phrase, *patterns)(lambda it="": ((kind, form.format(it)),))


means("adjective", OWN, "your [own]|[<self_it>] own")
means("adjective", OWN + OTHER, "friendly|ally|fellow")
means("adjective", ENEMY, "[your] opponent ['s]|opposing|their|other player 's|opponents 's")
means("adjective", OTHER, "other")
means("adjective", within(1), "adjacent|surrounding|neighbour")
means("adjective", IN_CENTER, "-ed (ko|faint|kill)")
_clause("adjective", "zone", "on bench", "[-ed] bench")
_clause("adjective", "range", "connected", "-ed connect")
_clause("adjective", "types", "type {}", "<it:bare_types>", "<it:types> type")
_clause("adjective", "not types", "not type {}", "non <it:bare_types>", "non <it:types> type")
_clause("adjective", "conditions", "{}", "<it:ills>")
_clause("adjective", "conditions", "afflicted", "-ed (afflict|condition)")
_clause("adjective", "conditions", "healthy", "healthy")

wording("own_it", "<self_it>|<self> 's")
wording("foes", "<foe_it>|<him> 's")
means("noun", (), "pokemon")
means("noun", _ONE, "figure")
means("noun", _MANY, "figures")
for _noun, _nouns, _description in (
    ("[<self_it>] ally", "[<self_it>] allies", OWN + OTHER),
    ("[your] opponent|target", "[your] opponents", ENEMY),
    ("[<own_it>] neighbour", "[<own_it>] neighbours", within(1)),
    ("<foes> neighbour", "<foes> neighbours", (("range", "beside foe"),)),
):
    means("noun", _description + _ONE, _noun)
    means("noun", _description + _MANY, _nouns)
_clause("noun", "types", "type {}", "<it:types> type")
_clause("noun", "not types", "not type {}", "non <it:types> type")
_clause("noun", "species", "species {}", "[<piece> -ed name] <it:some_species>")
_clause("noun", "bracket", "{}", "<it:bracket>")

wording("whose_side", "your [own]|<self_it> [own|owner 's]")
wording("their_side", "[your] opponent 's|<foe_it>|opponent|opposing")
for _kind, _text, _place in (
    ("zone", "on bench", "(on|in|from|off) {} bench"),
    ("zone", "in center", "(in|from|at|out of) {} center"),
):
    _there = ((_kind, _text),)
    means("place", _there, _place.format(""))
    means("place", _there + OWN, "[you have] " + _place.format("<whose_side>"))
    means("place", (*_there, ("either side", "")), _place.format("(either|any)"))
    means("place", _there + ENEMY, _place.format("<their_side>"))
means("place", (("fielded", ""),), "<on_field>")
means("place", (("fielded", ""), *OWN), "you have <on_field>")
means("place", OWN, "you control|(on|in) your (team|side)")
_clause("place", "zone", "anywhere", "on field [or] [on] bench or [in] center")
means(
    "place",
    within(1),
    "(beside|around|surrounding|adjacent) <me>",
    "adjacent|(in|on) [a] (adjacent|surrounding) <spot>",
    "[that] <me> be beside",
)
rule(
    "place",
    "within <count> ['s range|range|radius|away] [(of|from) <me>]",
    "(up to|at most|no more than) <count> (away [from <me>]|from <me>)",
    "(in|within) a <count> (range|radius) [(of|around) <me>]",
    "<count> or (less|closer) [<spot>] [away] [from <me>]",
)(lambda count: within(count))
_clause(
    "place",
    "range",
    "beside foe",
    "(beside|around|surrounding) <him>",
    "within one <spot> of <him>",
)
_clause("place", "range", "behind foe", "[directly|right] behind <him>")
_clause("place", "range", "in line", "in [a|this|that|same] [straight] line [of attack|with <him>]")
_clause("place", "range", "connected", "-ed connect to <me>", "[that] <me> be -ed connect to")
_clause("place", "range", "at entry", "(at|on) [a|any] entry")
_clause("place", "range", "at own entry", "(at|on) [a|one of|any of] your [own] entry")

rule("qualifier", "(range|radius) <count>")(lambda count: within(count))
rule("qualifier", "~ [[that] (be|stand)] <place>")(lambda place: place)
rule("qualifier", "~ (that [be|have]|you have) <state:looks>")(lambda state: state)
rule("qualifier", "~ <state:bears>")(lambda state: state)
_clause("looks", "conditions", "{}", "<it:ills>")
_clause("looks", "not types", "not type {}", "not [a] <it:types> type")
means("qualifier", IN_CENTER, "~ (that [be|have]|you have) -ed (ko|faint|lose)")
wording(
    "has",
    "with|[that] (have|carry|hold|bear)|[that be] (-ed (affect|afflict) (by|with)|suffer [from])",
)
wording("lacks", "without|with no|that (have no|not have|lack)")
_clause("bears", "conditions", "afflicted", "<has> <any_condition>")
_clause("bears", "conditions", "healthy", "<lacks> <any_condition>")
_clause("bears", "conditions", "{}", "<has> <it:conditions>")
_clause("bears", "marked", "marked {}", "<has> [a] <it:marker_name> marker")
_clause("bears", "knows", "knows {}", "(with|that have) <it:attack>", "[that] know <it:attacks>")
_clause("bears", "moved", "just moved", "that [have] -ed move (last turn|in its last turn)")
means("bears", (("moved", "just moved"), *ENEMY), "[that] your opponent -ed move last turn")
_clause(
    "bears", "grounded", "grounded", "that not pass through other (<piece>|figures)", "<lacks> soar"
)
_clause(
    "bears",
    "inflicts",
    "inflicts {}",
    "that [(know|have) [a] (attack|move) that] may (cause|inflict) <it:conditions>",
)
_clause("qualifier", "except self", "other", "(except|but) <self>", "<self> -ed exclude")
means("qualifier", (), "of choice")
_clause("qualifier", "also self", "", "including <self>", "<self> -ed include")
_clause("qualifier", "not species", "not species {}", "except [a] <it:some_species>")
_clause(
    "qualifier", "not types", "not type {}", "except (<it:types> type|<it:bare_types>) [<piece>]"
)
_clause("qualifier", "either side", "", "(of|on) (either|both) (side|team)", "ally or opponent")


@rule("qualifiers", "<first:qualifier> [[and] <rest:qualifiers>]")
@rule("kind", "<first:noun> [<rest:qualifiers>]", "<first:adjective> ~ <rest:kind>")
def _describe(first: Description, rest: Description = ()) -> Description | None:
    both = described(first, rest)
    clauses = dict(both or ())
    clash = ("fielded" in clauses and "zone" in clauses) or ("bracket" in clauses and rest)
    # "Other enemies" leaves out the foe, which no group can.
    return None if clash or {*ENEMY, *OTHER} <= set(both or ()) else both


def _uncounted(kind: Description) -> Description:
    return without(kind, "number")


rule("kind", "everything [else] <qualifiers>", "anything <qualifiers>")(
    lambda qualifiers: described(qualifiers, _MANY)
)
means("kind", OWN + _MANY, "your team")
rule("every", "(all [of]|every [one of|of]) <kind>")(lambda kind: _uncounted(kind))
means("every", (("fielded", ""),), "everything")
means("every", OTHER, "everything else|all other")
rule("a", "a <kind>", "<kind:one>")(lambda kind: _uncounted(kind))
rule("one", "([any] (one|1) [of]|any of|[a] (target|-ed choose)) <kind>")(
    lambda kind: _uncounted(kind)
)
rule("one", "one <kind:qualifiers>")(lambda kind: kind)
rule("one", "another [one] [of] <kind>")(lambda kind: _describe(_uncounted(kind), OTHER))
rule("any", "<kind:every>|<kind:a>|[any] <kind>")(lambda kind: _uncounted(kind))
rule("some", "<kind:a>|[any|at least one [of]] <kind>")(lambda kind: _uncounted(kind))


def _is_loose(kind: Description) -> bool:
    """Whether the figures might be no more than the foe, if it fits."""
    clauses = dict(kind)
    return (
        clauses.keys() <= {"side", "types", "species", "conditions"} and ("side", "own") not in kind
    )


means("party", SELF, "<self>")
means("party", FOE, "<foe>")
means("party", Party(Pick.ATTACKER), "<attacker>")
means(
    "party", Party(Pick.DEFENDER), "defender|defending <piece>|your opponent 's defending <piece>"
)
means("party", IT, "it")
means("party", THAT, "they|that (<piece>|one|ally|opponent)|every of they")
means("party", THOSE, "those [pokemon|figures]")
means("party", Party(Pick.FOE, provisos=("fallen",)), "[its] killer")
means("party", SAME, "same (<piece>|figures)|[all] -ed (affect|push|move) (pokemon|figures)")
rule("party", "<every>")(lambda every: Party(Pick.ALL, every))
rule("party", "one <bracket>")(lambda bracket: Party(Pick.ONE, (("bracket", bracket),)))


rule("party", "<one>")(lambda one: Party(Pick.ONE, one))


@rule("party", "a <kind>")
def _one(kind: Description) -> Party:
    kind = _uncounted(kind)
    return Party(Pick.ONE, kind, loose=_is_loose(kind) and bool(kind))


@rule("party", "[<any:any_word>] <kind>")
def _bare(kind: Description, any: bool = False) -> list[Party]:
    """Without "all" or "one", the noun's number must tell."""
    number, kind = dict(kind).get("number"), _uncounted(kind)
    many, one = Party(Pick.ALL, kind, _is_loose(kind)), Party(Pick.ONE, kind)
    if number == "many" or "bracket" in dict(kind):
        return [many]
    if any:
        return [many, one]
    if kind == OWN:
        return [SELF if number else Party(Pick.ALL, kind, loose=True)]  # "your Pokémon"
    if kind == ENEMY and not number:
        return [Party(Pick.FOE, loose=True)]  # "your opponent's Pokémon" may be them all
    if kind in ((), ENEMY, OTHER):  # "the Pokémon" is nobody, and "the opponent" is the foe
        return [Party(Pick.ALL, kind, loose=True)] if kind and not number else []
    if number != "one":
        return [many]
    if ("range", "behind foe") in kind:  # there is only one such
        return [many]
    if kind == described(ENEMY, within(1)):
        return [Party(Pick.ONE, kind, loose=True)]
    return (
        [Party(Pick.ONE, kind, True)]
        if _is_loose(kind)
        else [one]
        if OWN[0] in kind
        else [one, many]
    )


wording("any_word", "any")
rule("parties", "<party>")(lambda party: (party,))


@rule("parties", "[both] <party> (and|+|plus) <parties>")
def _both(party: Party, parties: tuple[Party, ...]) -> list[tuple[Party, ...]]:
    """In "adjacent enemies and allies", what is said of one may hold for the other."""
    if party == FOE and parties[0].description == _BEHIND:
        return []  # those behind the foe have their own wordings below
    forwards = (party, *(_sharing(other, party) for other in parties))
    backwards = (_sharing(party, parties[-1]), *parties)
    return list(dict.fromkeys([(party, *parties), forwards, backwards]))


def _sharing(party: Party, other: Party) -> Party:
    own = dict(party.description)
    if party.pick not in (Pick.ALL, Pick.ONE) or "bracket" in (*own, *dict(other.description)):
        return party
    shared = _describe(party.description, without(other.description, "other", *own))
    return replace(party, description=shared or party.description)


rule("parties", "<party> , <parties>")(
    lambda party, parties: (party, *parties) if len(parties) > 1 else None
)
means(
    "parties",
    (SELF, FOE),
    "both [of] [battle] (pokemon|figures|figure) [in [this] battle]",
    "both [of you|battler|combatant]|you both",
)
means(
    "parties",
    (Party(Pick.ALL, (("range", "in line"),)),),
    "<foe> and ((all|any|every) (<piece>|figures)|everything) [in a [straight] line] "
    "[directly] behind (it|they) [in a [straight] line]",
)
means(
    "parties",
    (FOE, Party(Pick.ALL, _BEHIND)),
    "<foe> and [a|one] [adjacent|neighbour] <piece> [directly|right] behind (it|they)",
)
means(
    "parties",
    (Party(Pick.ONE, (("range", "in line"),)),),
    "either <foe> or (a|one) <piece> behind it [in a [straight] line [from <self>]]",
)
