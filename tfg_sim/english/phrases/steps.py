"""Steps that move nobody on the field: conditions, Wait, markers, knock-outs and turns."""

from __future__ import annotations

from dataclasses import replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    ALWAYS,
    EITHER,
    EJECT,
    FOE,
    NO_KO,
    SELF,
    SUBJECT,
    Clause,
    Deed,
    Deeds,
    Party,
    Pick,
    Role,
    When,
    change,
    done_to,
    given,
    step,
)
from tfg_sim.english.phrases.frames import transitive, verb

_CONDITION_NAMES = (
    "poison",
    "noxious",
    "toxic",
    "paralysis",
    "burn",
    "confusion",
    "sleep",
    "freeze",
)


def _exactly(deeds: Deeds) -> Deeds:
    return tuple(replace(deed, exact=True) for deed in deeds)


def _inflict(conditions: str) -> Deeds:
    return step(f"inflict @ {conditions}")


transitive("[either] <conditions:one_ail> @")(_inflict)
rule("suffered", "[either] <conditions:one_ill>")(_inflict)
rule("predicate", "(fall|go|turn) <conditions:ill>", "either <become> <conditions:one_ill>")(
    _inflict
)
rule("thing", "[either] <conditions:one_condition>", "a random condition [of] <conditions>")(
    _inflict
)
means("predicate", _inflict("asleep"), "(go|fall|drift off) to sleep|(doze|nod) off")
means("predicate", _inflict("frozen"), "freeze (up|over)")
means("predicate", _inflict("burned"), "catch fire")
means(
    "thing",
    _inflict("poisoned/noxious/paralyzed/burned/confused/asleep/frozen"),
    "a random condition",
)
verb(_inflict("asleep"), "(put|send|lull|sing) @ (to|into) [a] sleep", "put to sleep @")
verb(_inflict("burned"), "set @ (on fire|-ed burn|alight)", "set fire {to @}")

rule("ailments", "<any_condition>")(lambda: "")
rule("ailments", "[its|their|any|all] <conditions>")(lambda conditions: " " + conditions)


@transitive(
    "cure @ [(of|from) <ailments>]",
    "(cure|remove|clear|end|lift|wipe|get rid of) <ailments> {(from|on|of|for) @}",
    "(clear|free) @ (of|from) <ailments>",
    default=SUBJECT,
)
@rule(
    "predicate", "(recover|wake [up]) from <ailments>", "(lose|shake off|shrug off|shed) <ailments>"
)
@rule("predicate", "recover")
def _cure(ailments: str = "") -> Deeds:
    return step(f"cure @{ailments}")


rule(
    "order",
    "(cure|remove|clear) <parties> 's <ailments>",
    "<parties> 's <ailments> be -ed (cure|remove|clear)",
)(lambda parties, ailments: done_to(parties, _cure(ailments)))
rule("order", "<ailments> [(on|of) <parties>] (be -ed (cure|remove|clear)|wear off|end)")(
    lambda ailments, parties=(SUBJECT,): done_to(parties, _cure(ailments))
)
rule("predicate", "(be no longer -ed affect by|no longer have|be free (of|from)) <ailments>")(_cure)
rule("predicate", "be no longer <ills>")(lambda ills: _exactly(_cure(f" {ills}")))
means("predicate", _cure(" asleep"), "wake [up]")
means("predicate", _cure(" frozen"), "thaw [out]")
verb(_cure(" asleep"), "wake [up] @", "wake @ up", default=None)


@rule("thing", "[a] wait [<number>] [marker|condition]", "<number> (turn of wait|wait)")
def _wait(number: int = 0) -> Deeds:
    return step(f"wait @ {number}" if number else "wait @")


rule("predicate", "wait [<number>]")(lambda number=0: done_to((EITHER,), _wait(number)))
rule("predicate", "(wait|sit out) [for] <turns> [before (it may (move|act)|move|act) again]")(
    lambda turns: _wait(0 if turns == 1 else turns)
)
means(
    "predicate",
    _wait(),
    "(skip|lose|miss|sit out) its [next] turn",
    "sit out [their] next turn",
    "wait out a turn",
)
wording("loses_turn", "(skip|lose|miss) (a|their|your|one|[their|your] next) turn")
means(
    "predicate",
    _wait(),
    "<loses_turn>",
    "(enter|go into) wait",
    "rest [for] (a|one|[its] next) turn",
)
verb(_wait(), "(put|place) @ (on|in|into) wait [condition]", default=None)
# "The opponent" may be the player.
means("statement", done_to((SELF,), step("", "extra-turn")), "[your] opponent <loses_turn>")
means("statement", done_to((FOE,), step("yield", "")), "you <loses_turn>")

KO = step("ko @")
means("home", "", "its|their|its owner 's|their owner 's")
means("home", "own", "your [own]")
means("home", "enemy", "[your] opponent ['s]|opposing")
rule("to_center", "[straight|directly] (to|into|in) [<home>] center")(lambda home="": home)


@transitive("(ko|kill) @", "(send|move|put) @ <to_center>", "take @ (out|down) [with it]")
def _ko(to_center: str = "") -> Deeds:
    return (replace(KO[0], side=to_center),)


rule("order", "(take|bring|pull) <parties> [down] with (it|you)")(
    lambda parties: done_to(parties, KO)
)
means(
    "predicate",
    KO,
    "faint",
    "(go|move) <to_center>",
    "go down [with it]",
    "(be -ed ko|faint) with it",
)
means("thing", KO, "[a] ko")
means("sentence", (Clause(done_to((SELF,), KO)),), "[<self>] self destruct .")

wording("they", "they|it|those|one|any [pokemon]|anything|every [one]|all|[a] <piece>")
rule("spun", "<spins> <landing>", "be <landing>")(lambda landing: landing)
means("spun", "miss", "miss")
wording("falls", "(be|get) -ed (ko|(send|move) <to_center>)|faint")
rule(
    "falls_on",
    "(if (<they>|be|result)|<they> [that]) <spun> [then] [<they>] <falls>",
    "[<they>] <falls> (if <they> <spun>|on <spun:landing>)",
    "(on|if) <spun:landing> [<they>] (<falls>|ko [it|they])",
    "ko (<they> that <spun>|[it|they] (if <they> <spun>|on <spun:landing>))",
)(lambda spun: step(f"ko @ on {spun}"))
rule("predicate", "[every] spin [once] [and|. [then|but]] <falls_on>")(lambda falls_on: falls_on)
rule("order", "spin for <parties> [and|. [then|but]] <falls_on>")(
    lambda parties, falls_on: done_to(parties, falls_on)
)
rule("statement", "<every> spin except <self> [and|. [then|but]] <falls_on>")(
    lambda every, falls_on: done_to((Party(Pick.ALL, (*every, ("other", "other"))),), falls_on)
)

wording("from_game", "(from|out of) (game|play) [permanently|for good]")
wording(
    "not_center", "(instead of|and not|without) [(go|be -ed send|send it|put it|move)] <to_center>"
)
REMOVE = step("remove @")
for _deeds, _ending in ((step(EJECT), ""), (REMOVE, "<not_center>")):
    verb(_deeds, f"[permanently] (remove|exclude|exile|take|ko) @ <from_game> {_ending}")
    means(
        "predicate",
        _deeds,
        "(leave game|be out of game|be -ed go|be permanently -ed remove [<from_game>]) "
        f"[permanently|for good|for rest of game] {_ending}",
    )
verb(step(EJECT), "exile @", "permanently (remove|ko) @")
means(
    "predicate",
    REMOVE,
    "(not (go|be -ed send) <to_center>|skip center) (and|but|. [but]|,) [instead] [they|it] be -ed "
    "(remove|exclude) <from_game> [instead]",
)
verb(_exactly(step(EJECT)), "banish @ [<from_game>]")
means("predicate", REMOVE, "not (come back|return|be -ed revive)")
wording("fallen_one", "[a|any] -ed (ko|kill) (<piece>|opponent)")
means(
    "statement",
    done_to((FOE,), REMOVE),
    "<fallen_one> be -ed (remove|exclude) <from_game>",
    "(remove|exclude) <fallen_one> <from_game>",
)

rule("to_bench", "[straight] [back] (to|onto|on) [<home>] bench")(lambda home="": home)
wording("unless_fallen", "(except if|unless) (<foe>|it) <beaten>")  # true of every step
BENCH = step("bench @")


@transitive("(send|bounce|push|knock|blow|throw|force|put|recall) @ <to_bench> [<unless_fallen>]")
@transitive("(move|return|bring|pull|retreat|take) @ <to_bench> [<unless_fallen>]", default=None)
@rule(
    "predicate",
    "(move|return|go|retreat|flee|escape|head|jump|teleport) [away] <to_bench> [instead]",
)
def _bench(to_bench: str) -> Deeds:
    return (replace(BENCH[0], side=to_bench),)


verb(BENCH, "bench @ [<unless_fallen>]", default=EITHER)
verb(BENCH, "bounce @", "send @ home", default=None)

wording("from_center", "(from|out of) [your|its] center")
REVIVE = step("revive @")
verb(
    REVIVE,
    "revive @ [<from_center>] [<to_bench>]",
    "bring back @ [<to_bench>]",
    "bring @ back",
    "(rescue|recover) @ [<to_bench>]",
    "(bring|return|move|take) @ back <from_center> [<to_bench>]",
    default=None,
)

SLOW = step("slow @")
verb(SLOW, "slow @ [down]", "slow down @")
means("thing", SLOW, "[a] (mp -1|-1 mp|slow) marker")
verb(change("cannot move"), "(root|pin|hold) @ in place", "(root|immobilize|immobilise) @")
means("thing", step("guard @"), "guard")
verb(step("guard @"), "guard @", default=None)


@rule("thing", "[a|one] <marker_name> marker [<holder>]", "a marker <holder>")
def _marker(marker_name: str = "", holder: Deeds = ()) -> Deeds | None:
    if marker_name.lower() in _CONDITION_NAMES or any(
        deed.role != Role.CHANGE or deed.when != ALWAYS or deed.who != SUBJECT for deed in holder
    ):
        return None
    changes = f" ({', '.join(deed.own for deed in holder)})" if holder else ""
    changes = changes.replace(NO_KO, "endure all, immune ko")
    return step(f"mark @ {marker_name}".strip() + changes)


rule("predicates", "<predicate> [(and|,) <predicates>]")(
    lambda predicate, predicates=(): predicate + predicates
)
rule(
    "holder",
    "whose (holder|bearer) <changes:predicates>",
    "that (give [it]|mean) <changes:things>",
    "that (make|mean) it <changes:predicates>",
    "(,|with|of) <changes:things>",
    ", <changes:predicates>",
    "[.] if it have (it|[this|that] marker) it <changes:predicates>",
)(lambda changes: changes)
rule("thing", "[a|one] [<marker_name>] marker <lasts> <holder>")(
    lambda lasts, holder, marker_name="": (
        given(_marker(marker_name, holder) or (), When(lasts=lasts)) or None
    )
)
rule(
    "thing",
    "[a|one] <marker_name> marker . [a|any] (<piece>|figures) <has> [a] <again:marker_name> marker "
    "<predicates>",
)(
    lambda marker_name, again, predicates: (
        _marker(marker_name, predicates) if again == marker_name else None
    )
)
rule("thing", "[a] <change:stat_thing> marker")(
    lambda change: None if change[0].own == "mp -1" else _marker("", change)
)
transitive("mark @ (as|with) <marker_name>", default=None)(_marker)
rule("markers", "[a|[all] (its|their)|all|any|every] [<marker_name>] marker")(
    lambda marker_name="": step(f"unmark @ {marker_name}".strip())
)
transitive("(remove|clear|discard) <markers> {from @}", default=None)(lambda markers: markers)
rule("predicate", "(lose|discard|remove) <markers>")(lambda markers: markers)

DISABLE = step("disable @")
means("predicate", DISABLE, "not (use|spin) (that|same) (attack|move) again")
wording("its_attack", "'s [last] (attack|move)")
rule("order", "disable <parties> [<its_attack>]", "<parties> <its_attack> be -ed disable")(
    lambda parties: done_to(parties, DISABLE)
)
rule(
    "statement",
    "(attack|move) [that] <him> -ed (spin|use) (be -ed disable|become a miss)",
    "disable (attack|move) [that] <him> -ed (spin|use)",
)(lambda: done_to((FOE,), DISABLE))

wording("another", "another|a (extra|second|bonus)|one (more|extra)|extra|bonus")
means(
    "predicate",
    (Deed(Role.STEP, "yield", "extra-turn"),),
    "(take|get|gain|have|play) <another> turn [after this (one|turn)]",
    "(go|play) again",
)
means(
    "bare_order",
    done_to((SELF,), step("", "extra-turn")),
    "<another> turn",
    "give [you] <another> turn",
)
means("predicate", (Deed(Role.STEP, "yield"),), "(take|get) next turn", "go next")
means(
    "statement",
    done_to((FOE,), (Deed(Role.STEP, "yield"),)),
    "next turn (be|go to|belong to) (other player|[your] opponent) ['s]",
    "other player take next turn",
)
means(
    "predicate",
    step("", "attack"),
    "(attack|battle) (again|once more)",
    "(make|get|gain|have) <another> (attack|battle)",
)
means("predicate", given(step("", "attack"), When(may=True)), "may [then] attack")
means("bare_order", done_to((SELF,), step("", "attack")), "<another> attack")
wording("turn_ends", "[your|this] turn [then] end", "[this] end [your] turn")
means("statement", done_to((SELF,), step("", "end-turn")), "<turn_ends>")
wording("used_card", "(a|one [of your]|your last) [-ed (use|spend|play)] [trainer] card")
means(
    "predicate",
    step("", "restore-card"),
    "(get back|regain|recover|restore|return|reuse|take back) <used_card> [to your hand]",
    "(get|take) <used_card> back",
)
means(
    "statement",
    done_to((SELF,), step("", "restore-card")),
    "<used_card> (switch from -ed use to unused|become (unused|usable again)|be -ed restore)",
)
means(
    "statement",
    done_to((SELF,), (Deed(Role.SPIN, own="unmodelled"),)),
    "[another|a|its] (effect|power|part) be not -ed model",
    "not -ed model",
)
