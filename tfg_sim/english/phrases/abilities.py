"""What a figure can, cannot or must do, and what cannot be done to it."""

from __future__ import annotations

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    NO_KO,
    SELF,
    Deed,
    Deeds,
    Description,
    Party,
    Pick,
    Role,
    change,
    described,
    done_to,
    given,
    group,
    power,
    provided,
    without,
)
from tfg_sim.english.phrases.figures import ENEMY, OWN, within

_ALL_CONDITIONS = "poisoned/noxious/paralyzed/burned/confused/asleep/frozen"
_AS_USUAL: Deeds = (Deed(Role.REMARK, "@", "@"),)

wording(
    "others",
    "[any|all] [other|opposing|opponent ['s]] (pokemon|figures|opponents)",
    "other",
    "anything",
)
wording(
    "effects",
    "[other] effect [of attack]",
    "attack ['s] [effect]",
    "(<others>|<him>) ['s (attack|effect|move)]",
    "(opposing|opponent) (attack|effect)",
    "(attack|effect) of <others>",
)
wording("outright", "ko (effect|attack) [of attack]", "effect that ko [it]")

# A harm is named by a noun, as in "immune to poison"; a fate by a participle, as in "be poisoned".
rule("harm", "<condition>")(lambda condition: power(f"immune {condition}"))
rule("fate", "<ill>")(lambda ill: power(f"immune {ill}"))
means("harm", power(f"immune {_ALL_CONDITIONS}"), "<any_condition>")
rule("harm", "<any_condition> (except|but) <conditions>")(
    lambda conditions: power(
        "immune "
        + "/".join(c for c in _ALL_CONDITIONS.split("/") if c not in conditions.split("/"))
    )
)
means("harm", power("immune wait"), "wait [condition|marker|effect] [<on_field>]")
means("fate", power("immune wait"), "[-ed] (make|force) to wait")
means("harm", power("immune push"), "push [effect]|knockback|-ed force mp")
means(
    "fate",
    power("immune push"),
    "-ed (push|knock) [back|around] [by <effects>]",
    "-ed (move|displace) by <effects> [except sweet scent]",
    "-ed (displace|throw|pull|switch) [by <effects>]",
)
means("harm", change("immune ko"), "<outright>|ko")
means("fate", change("immune ko"), "-ed ko by (<outright>|effect [of attack]|attack effect)")
means("harm", change("immune surround"), "surrounding|surround [ko]")
means(
    "fate",
    change("immune surround"),
    "-ed surround [itself|by <others>]",
    "-ed ko (by (surrounding|be -ed surround|a surround)|if [it] [be] -ed surround)",
)
means("fate", change("immune jump"), "-ed (jump|fly) over")
means("harm", change("endure all"), "[all] damage")
means("fate", change("endure all"), "-ed ko by [attack] damage", "-ed damage")
means("fate", change(NO_KO), "-ed (ko|kill)")
rule("harm", "<fate:being>")(lambda fate: fate)
rule("being", "be <fate>")(lambda fate: fate)
for _kind, _pattern in (("harms", "harm"), ("fates", "fate")):
    rule(_kind, f"<first:{_pattern}> [(,|or|and|nor) [be] <rest:{_kind}>]")(
        lambda first, rest=(): first + rest
    )

rule(
    "blows",
    "[a|any] (attack|hit) [of|with|[that] (deal|do)|for] <limit>",
    "[damage [of]] <limit>",
)(lambda limit: limit)
rule("limit", "<at_most>")(lambda at_most: change(f"endure {at_most}"))
rule("limit", "<at_least>")(lambda at_least: change(f"endure {at_least}+"))
rule("fate", "-ed (ko|kill) by <blows>")(lambda blows: blows)
rule("harm", "<blows>")(lambda blows: blows)
rule(
    "predicate",
    "(survive|endure|withstand|block|ignore|absorb|shrug off|tank|take no damage from) <blows>",
)(lambda blows: blows)
rule("statement", "<blows> not ko <me>")(lambda blows: done_to((SELF,), blows))
means(
    "predicate",
    change(NO_KO),
    "survive",
    "not faint",
    "be (invincible|invulnerable|safe from be -ed ko)",
)
means("predicate", change("endure all"), "take no damage", "survive (any|all) [amount of] damage")

wording(
    "immune",
    "[be|become] (immune|impervious) (to|from|against)",
    "[have|gain|get|give] immunity [to|from|against]",
    "[be] (-ed protect|safe) (from|against)",
    "[be] unaffected by",
)
wording("never", "not|be not")
rule(
    "predicate",
    "<immune> <deeds:harms>",
    "(ignore|prevent) <deeds:harms>",
    "[have] <deeds:harms> (immunity|immune|proof)",
    "<never> [be|become|get] <deeds:fates>",
    "<never> [be] -ed (affect by|give|(afflict|inflict) with) <deeds:harms>",
    "not (get|have|gain|enter|receive|suffer [from]) <deeds:harms>",
)(lambda deeds: deeds)
means("predicate", power("immune wait"), "not [must] wait")
rule("predicate", "not <ail>")(
    lambda ail: power(f"immune {ail}") if ail in ("asleep", "frozen", "burned") else None
)
means("predicate", power("immune push"), "[be] (immovable|unmovable|unpushable)", "not be -ed move")
rule("statement", "<harms> (have no effect on|not (affect|work on)) <parties>")(
    lambda harms, parties: done_to(parties, harms)
)
rule("order", "protect <parties> (from|against) <harms>")(
    lambda harms, parties: done_to(parties, harms)
)
means(
    "statement",
    done_to((SELF,), power("immune push")),
    "(<effects> not|nobody may) (move|push) <me> [around|back]",
)
means(
    "statement",
    done_to((SELF,), change("immune surround")),
    "(<others> not|nobody may) surround <me>",
    "(surrounding|be -ed surround) not ko <me>",
)
means(
    "statement",
    done_to((SELF,), change("immune jump")),
    "<others> not (jump|use fly away to pass) over <me>",
)

means("forbidden", change("cannot move"), "move|make <by_move>")
means(
    "forbidden",
    change("cannot attack"),
    "attack|attacking|battle|(start|initiate) [a] (battle|attack)",
)
means("forbidden", change("cannot jump"), "jump")
means("forbidden", change("cannot move") + change("cannot attack"), "act|do anything|be -ed use")
rule("forbiddens", "<forbidden> [(or|nor) <forbiddens>]")(
    lambda forbidden, forbiddens=(): forbidden + forbiddens
)
rule("predicate", "(not|may neither) <forbiddens>")(lambda forbiddens: forbiddens)
means("predicate", change("cannot move"), "be immobile")
wording("if_able", "if (it|they) may")
means("predicate", change("must attack"), "must attack [<if_able>]")
means("predicate", change("must move"), "must move [on (its|their) turn] [<if_able>]")


@rule("statement", "<any> must attack <me> [<if_able>]")
def _taunts(any: Description) -> Deeds | None:
    """Only an enemy can, and only from the next spot."""
    kind = described(any, ENEMY)
    if kind is None or within(1)[0] not in kind:
        return None
    return done_to((Party(Pick.ALL, kind),), change("must attack"))


wording(
    "after_move",
    "after <moves>",
    "(in|on) [same|a] turn [as|[in] that|where] it [-ed] (move|make <by_move>)",
    "if it [have] -ed move [this turn]",
)
means(
    "predicate",
    power("no-attack-after-move"),
    "not (attack|battle) <after_move>",
    "not [both] move and attack [(in|on) (same|one|a) turn]",
)
means("predicate", _AS_USUAL, "may attack <after_move>")
means(
    "predicate",
    power("no-surround"),
    "(not|may neither) [help] surround [<others>|<foe>] (and not|or|nor) be -ed surround [itself]",
    "(not|may neither) be -ed surround (and not|or|nor) [help] surround [<others>]",
)
rule(
    "predicate",
    "(start|enter) [game] with wait <number>",
    "(gain|have|get) wait <number> at start of game",
)(lambda number: power(f"start wait {number}"))
rule("statement", "at start of game <self> (gain|have|get) wait <number>")(
    lambda number: done_to((SELF,), power(f"start wait {number}"))
)
rule(
    "predicate",
    "(start [game] with wait [<number>]|not (move|enter [field]|be -ed use) (for|during|in) first "
    "<number> turn)",
)(lambda number=0: power(f"start wait {number}") if number else None)
rule(
    "predicate",
    "[instead] (move|charge|rush) [up to] <count> [straight] <straight> [instead [of <by_move>]]",
    "move [up to] <count> straight",
)(lambda count: power(f"straight {count}"))
rule("predicate", "not (spend|use) mp if (move|enter) from bench to a entry")(
    lambda: given(change("mp +1"), provided("from bench"))
)

wording("by_mp", "([if] (use|make)|with|by|during) <by_move>", "if [it] move")
wording(
    "passes",
    "[mp] (move|pass|fly|slip|phase|go|step|float|glide) [right|straight|freely] "
    "(through|over|past)",
)
rule("whom", "<any>")(
    lambda any: "" if not without(any, "other", "fielded") else " " + group(without(any, "other"))
)
means("whom", " " + group(ENEMY), "opponents but not allies")
means("whom", " " + group(OWN), "allies but not opponents")
means(
    "whom",
    "",
    "anything|other|everything",
    "[both] (allies and opponents|opponents and allies|ally (and|or) opponent)",
    "[both] (friendly and (opponent|opposing)|(opponent|opposing) and friendly) (pokemon|figures)",
)
rule(
    "predicate",
    "<passes> <whom> [<by_mp>]",
    "(may jump over|ignore) <whom> <by_mp>",
    "be not -ed block by <whom>",
)(lambda whom: power(f"pass-through{whom}"))
rule("predicate", "may jump over <whom:plural>")(lambda whom: power(f"pass-through{whom}"))
rule("plural", "<kind>")(
    lambda kind: (
        None
        if ("number", "one") in kind
        else ""
        if not without(kind, "other", "number")
        else " " + group(without(kind, "other"))
    )
)
rule("statement", "<whom> not block (<me>|<own> (mp|path|way|move))")(
    lambda whom: done_to((SELF,), power(f"pass-through{whom}"))
)
rule(
    "statement",
    "<whom> [may] <passes> <me> [<by_mp>]",
    "[<self>] (not block|may be -ed (pass|move) through by) <whom>",
    "[<self>] <lets> <whom> [to] <passes> [<me>]",
)(lambda whom: done_to((SELF,), power(f"passable{whom}")))
rule(
    "statement",
    "(<whom> not|nobody may) <passes> <me> [<by_mp>|<by_power>]",
    "[<self>] not be -ed (pass|move) through by <whom>",
)(lambda whom="": done_to((SELF,), power(f"impassable{whom}")))
rule(
    "statement",
    "<whom> not (pass [by]|(move|go|get|slip) (past|by)) <me>",
    "<whom> not (pass|move past) beside <me> [<by_mp>]",
    "<whom> [must] stop [move] (if (they|it) (move|come|be|reach a <spot>) beside|beside) <me>",
    "on reach a <spot> beside <self> <whom> [must] stop",
    "<whom> that (move|come) beside <me> [must] stop [there|move]",
)(lambda whom: done_to((SELF,), power(f"stops{whom}")))

wording(
    "benched_too",
    "if (there be|you have) other (pokemon|figures) on your bench",
    "until your bench be [otherwise] empty",
    "until (all|every) [of] your other (pokemon|figures) have [-ed (enter|leave bench)]",
)
wording("stays_out", "not (enter [field]|leave bench|be -ed deploy) [<by_mp>]")
means(
    "predicate",
    power("enters-last"),
    "<stays_out> <benched_too>",
    "[must] (enter [field]|be -ed deploy|leave bench) last",
    "[must] be last [of your (pokemon|figures)|<piece>|one] to (enter [field]|leave bench)",
)
means("statement", done_to((SELF,), power("enters-last")), "<benched_too> <self> <stays_out>")
wording("copy_limit", "(<number> (pokemon|figure|copy)|copy|team|species) limit")
wording("in_team", "(in|on) (your|a) team")
means(
    "statement",
    done_to((SELF,), power("no-limit")),
    "<copy_limit> not apply [to <me>] [<in_team>]",
    "[you] may (have|use|include|play|field) (any number|as many copy|unlimited copy|more than "
    "<number> [copy]) of <self> [as you (like|want)] [<in_team>]",
    "[there be] no <copy_limit>",
    "there be no limit (to|on) how many (of these|copy) you may (have|use) [<in_team>]",
    "[your|a] team may (contain|have|include|hold) any number of <self>",
)
means(
    "predicate",
    power("no-limit"),
    "(ignore|be exempt from|not count (toward|against)) <copy_limit>",
)
means("predicate", change("one-life"), "[only] have [only] one life", "leave game if it be -ed ko")
means("statement", done_to((SELF,), change("one-life")), "[only] one life")
rule("shift_by", "[by] <number> segment [clockwise|in a clockwise direction|further [on]]")(
    lambda number: change(f"shift {number}")
)
rule(
    "statement",
    "[all] [<whose>] (spin|attack|wheel) (miss|shift|be -ed (shift|move|rotate)|land) <shift_by>",
    "(shift|rotate|move) <whose> (spin|attack|wheel|result) <shift_by>",
)(lambda shift_by, whose=(SELF,): done_to(whose, shift_by))
rule("predicate", "have its spin -ed shift <shift_by>")(lambda shift_by: shift_by)
wording("no_cards", "not (use|play) [any] [trainer] card")
means(
    "statement", done_to((SELF,), change("bars cards")), "([your] opponent|other player) <no_cards>"
)
means(
    "predicate",
    change("bars cards"),
    "(stop|keep|prevent) [your|its] opponent from (use|play) [trainer] card",
)
means(
    "predicate",
    power("cancels-damage-powers"),
    "(negate|cancel|ignore|nullify) (ability|power) that "
    "(change|(boost|increase) or (lower|decrease)) ([attack] damage for <foe>|<foe> 's damage)",
)


@rule(
    "statement",
    "(all|every) <kind> (be -ed (move|send|return)|return|go|move) <to_bench> "
    "[(<self> -ed exclude|except <self>)]",
)
def _empties_center(kind: Description) -> Deeds | None:
    center = ("zone", "in center") in kind
    return done_to((Party(Pick.ALL, kind),), (Deed(Role.STEP, "bench @"),)) if center else None


rule(
    "predicate",
    "recover from <conditions> at start of your turn [and you may use it again]",
    "wake up from <conditions> at start of your turn and you may use it again",
)(lambda conditions: power(f"recovers {conditions}"))

means(
    "statement",
    done_to((SELF,), power("no-attack-after-move")),
    "if <me> [-ed] move <me> not attack [(in|on|during)] (that|this|same) turn",
)
means(
    "predicate",
    power("enters-last"),
    "[may] only enter [field] (if|once) your bench be [otherwise] empty",
    "[may] only enter [field] (after|once) all [of] your other (pokemon|figures) "
    "[have [-ed enter]]",
)
rule("statement", "no <harms>")(
    lambda harms: done_to((SELF,), harms) if all(h.role == Role.POWER for h in harms) else None
)
rule("predicate", "wait [for] <turns> at start of game")(lambda turns: power(f"start wait {turns}"))
rule(
    "predicate", "([may] only be|be only) -ed ko by [attack [of|that deal]|damage [of]] <at_least>"
)(lambda at_least: change(f"endure {at_least - 1}"))
rule("statement", "it take <at_least> to ko <me>")(
    lambda at_least: done_to((SELF,), change(f"endure {at_least - 1}"))
)
