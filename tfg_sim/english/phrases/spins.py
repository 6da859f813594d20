"""Spinning again, and what becomes of the foe's effect."""

from __future__ import annotations

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    FOE,
    FOE_SPUN,
    SELF,
    SUBJECT,
    Deed,
    Deeds,
    Description,
    Role,
    When,
    done_to,
    given,
    group,
    provided,
)


def _shape(form: str) -> Deeds:
    return (Deed(Role.SHAPE, own=form, who=SELF),)


wording(
    "again",
    "spin (again [once]|once more)|respin [once|once more]|(redo|retry|repeat) "
    "[its|your|their|a|one] [battle] spin",
)
wording("same", "<this_move>|it|this [segment|one]|same (attack|move|segment|result)")
wording("next", ". [and|then|but]|and [then]|then")
wording("comes_up", "land|be -ed spin|come up|hit|appear")
wording("you_spin", "[you|it|<self>] <spins>")
wording(
    "different",
    "(a|any) attack except <same>",
    "(another|a different|any other) (attack|move|result|segment)",
    "(something|anything) else",
)
wording("go_on", "[you] (spin [again]|respin|(keep|continue) (spin|respin))")
wording(
    "until_another",
    "<go_on> until (<same> ((not|no longer) <comes_up>|stop <comes_up>)|<different> "
    "<comes_up>|<you_spin> "
    "<different>|you not <spins> <same>|you miss <this_move>)",
    "(keep|continue) (spin|respin) <while_same>",
)
wording(
    "while_same", "[for] if (<same> [keep] <comes_up>|[you] keep <spins> <same>|<you_spin> <same>)"
)
wording("until_it_stops", "<until_another>|<go_on> <while_same>")
wording(
    "landings",
    "number of ([<same>] (spin|hit|land)|time [that] (<same> [-ed] <comes_up>|<you_spin> <same>))",
)
wording(
    "every_landing",
    "(for every|per) (spin|hit|land|time <same> <comes_up>)",
    "[for] if <same> (<comes_up>|did)",
)
means(
    "statement",
    _shape("repeat"),
    "<until_it_stops> [<next>] ([its] damage be -ed multiply by <landings>|multiply [its] damage "
    "by <landings>|[[<same>] <deal>] [its] damage (time|x|-ed multiply by) <landings>)",
    "<until_it_stops> [<next>] ((deal|add) [its] damage [again] <every_landing>|add up "
    "damage|damage (stack|add up))",
)
wording(
    "result_of",
    "(damage|that|next|new|result) (attack|move|spin)",
    "result",
    "that",
    "it",
    "[damage of] (anything|result) [attack] [that] (come up|you <spins>)",
)
rule(
    "gains",
    "<deal> (<amount:damage_by>|<amount>)",
    "(gain|get|have) (<amount:damage_by>|<amount:by>)",
    "<amount:damage_by>|<amount:by>",
)(lambda amount: amount)
rule("gains", "add <number> [damage]", "(gain|be -ed (increase|boost) by) <number> [damage]")(
    lambda number: f"+{number}"
)
rule("gains", "['s damage] be -ed <factor>", "<factor> damage")(lambda factor: f"x{factor}")


@rule(
    "statement",
    "(<until_another>|[you] <again>) [<next>] <result_of> <gains>",
    "(<until_another>|[you] <again>) ([<next>] <gains:adds> to <result_of> ['s damage]|with "
    "<gains>)",
    "<until_another> [<next>] <gains>",
    "(<until_another>|[you] <again>) [<next>] <gains:doubles> "
    "(damage of <result_of>|<result_of> 's damage)",
)
def _boost(gains: str) -> Deeds | None:
    return None if gains[0] == "-" else _shape(f"boost {gains}")


rule("adds", "add (<number>|<number:signed>) [damage]")(lambda number: f"{number:+}")
rule("adds", "<amount:damage_by>")(lambda amount: amount)
rule("doubles", "<factor>")(lambda factor: f"x{factor}")


@rule(
    "statement",
    "[you] <again> [<next>] if (<same> <comes_up>|<you_spin> <same>|it be <same>) "
    "[again|twice|once more] [then] [<same>] <gains>",
    "[you] <again> [<next>] [<same>] <gains> if (<same> <comes_up>|<you_spin> <same>) [again]",
)
def _repeat_once(gains: str) -> Deeds:
    added = gains if gains[0] != "x" else "+" + "{damage}" * (int(gains[1:]) - 1)
    return _shape(f"repeat once {added}")


RESPIN: Deeds = (Deed(Role.SPIN, "respin foe", "respin self"),)
means("predicate", RESPIN, "<again>", "(get|have) (a|one) [free] (respin|second spin)")
means("order", done_to((FOE,), RESPIN), "force a respin", "respin <foe> ['s (spin|wheel)]")
means("order", done_to((SELF,), RESPIN), "respin (<self>|<own> (spin|wheel|attack))")
rule("predicate", "respin [its|their|your|all] <landing>")(
    lambda landing: given(RESPIN, provided(f"spun {landing}", FOE_SPUN + landing, SUBJECT))
)
rule("predicate", "<again> up to <number_of>", "<again> once <per>")(
    lambda number_of=(), per="": given(RESPIN, When(per=per or group(number_of)))
)


@rule("statement", "if (<self> or <him>|either <piece>) <spun> they must <again> [for that turn]")
def _both_respin(spun: str) -> Deeds:
    forms = (f"must respin {who} on {spun}" for who in ("foe", "self"))
    return tuple(Deed(Role.SPIN, own=form, who=SELF) for form in forms)


means("kind_of_effect", "inflict", "condition")
means("kind_of_effect", "mark", "marker")
for _verb in ("wait", "ko", "bench", "slow", "push"):
    means("kind_of_effect", _verb, f"{_verb} [effect]")
rule("kind_of_effect", "<quoted> effect")(lambda quoted: quoted)
means("kind_of_effect", "effects", "[extra|special|side] effect")
rule("kinds_of_effect", "[all|any] <first:kind_of_effect> [(,|and|or) <rest:kinds_of_effect>]")(
    lambda first, rest="": f"{first}/{rest}" if rest else first
)
wording("attacks_of_foe", "(<him> 's|opposing|opponent|opponents 's|incoming|their)")
rule(
    "on_colours",
    "<attacks_of_foe> [<landing:colours>] (attack|move)",
    "<landing:colours> (attack|move)",
)(lambda landing="": f" on {landing}" if landing else "")
rule("colours", "<first:colour> [(,|or|and) <rest:colours>]")(
    lambda first, rest="": f"{first}/{rest}" if rest else first
)
rule("colours", "<landing>")(lambda landing: landing)
rule(
    "foes_effect",
    "<kinds_of_effect> (of|from|for|-ed (cause|inflict) by) <on_colours>",
    "<on_colours> ['s] <kinds_of_effect>",
    "<attacks_of_foe> <kinds_of_effect>",
    "<kinds_of_effect> [that] <him> [would] (inflict|cause|apply|give) [[on|to] <me>]",
    "<kinds_of_effect> [(-ed aim at|on) <me>]",
)(lambda kinds_of_effect, on_colours="": kinds_of_effect + on_colours)
wording("at_foe", "back [(at|to|onto|on) (<him>|it|they)]|(at|to|onto|on) <him>")
means("answer", "cancel", "cancel|negate|nullify|block")
means("answer", "reflect", "reflect|bounce|redirect")
means("answer", "share", "share")


@rule(
    "statement",
    "[<agent>] <answer> <foes_effect> [<at_foe>|with <him>]",
    "<foes_effect> be -ed <answer> [<at_foe>|with <him>]",
)
def _answer(answer: str, foes_effect: str) -> Deeds:
    return (Deed(Role.SPIN, own=f"{answer} {foes_effect}", who=SELF),)


rule("statement", "[<agent>] ignore <foes_effect>")(
    lambda foes_effect: (
        None if foes_effect in ("inflict", "wait", "ko", "push") else _answer("cancel", foes_effect)
    )
)
rule("statement", "<on_colours> have no (extra|special|side) effect [on <me>]")(
    lambda on_colours: _answer("cancel", "effects" + on_colours)
)
wording(
    "culprit", "<him>|(<piece>|one|anything) [that] -ed (cause|inflict|give) (it|they|condition)"
)
wording(
    "turns_back",
    "(bounce|rebound|go) back [(to|at|on|onto) <culprit>]",
    "(hit|affect|be -ed (cause|inflict) on) <culprit> instead",
)
rule("statement", "<foes_effect> <turns_back>")(lambda foes_effect: _answer("reflect", foes_effect))
rule("causes", "(cause|inflict|attach|give) [a] <first:kind_of_effect> [or <rest:causes>]")(
    # Duel counts Wait and MP -1 among the markers.
    lambda first, rest="": "/".join(filter(None, (first.replace("mark", "wait/slow/mark"), rest)))
)
rule(
    "statement", "if [a] <him> ['s attack|use a attack that] <causes> (it|that effect) <turns_back>"
)(lambda causes: _answer("reflect", causes))
wording("some_ills", "<ill> (<some_ills>|etc)")
wording("falls_ill", "(get|gain|receive|be -ed give) a condition", "<become> <some_ills>")
wording("catches_it", "(get|gain|receive|become) (it|same [one|condition]|that condition)")
means(
    "statement",
    _answer("share", "inflict"),
    "if <self> <falls_ill> [from <him>|by a attack] <culprit> <catches_it>",
)


@rule(
    "statement",
    "a random <kind> spin [instead] (and|.) (its (attack|result)|attack that be -ed spin) "
    "(take place of|replace|be -ed use instead of) <this_move>",
    "use (attack|spin|wheel) of a random <kind> [instead]",
)
def _borrow(kind: Description) -> Deeds:
    return _shape(f"borrow {group(kind)}")
