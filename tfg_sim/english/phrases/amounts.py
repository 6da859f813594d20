"""Numbers, distances, chances, conditions and spins."""

from __future__ import annotations

from tfg_sim.english.grammar import means, rule, wording


def listed(phrase: str, item: str, joint: str) -> None:
    """Add the phrase for one item or several, as the language joins them: `a/b/c`."""
    rule(phrase, f"<item:{item}>")(lambda item: item)
    rule(phrase, f"<item:{item}> , <rest:{phrase}>")(
        lambda item, rest: f"{item}/{rest}" if "/" in rest else None
    )
    rule(phrase, f"<item:{item}> {joint} <rest:{phrase}>")(lambda item, rest: f"{item}/{rest}")


means("number", 100, "a hundred")
rule("signed", "<sign>", "plus <sign:number>")(lambda sign: sign)
rule("signed", "minus <number>")(lambda number: -number)
rule("factor", "<multiple>", "<multiple:number> time")(lambda multiple: multiple)
means("factor", 2, "double")
means("factor", 3, "triple|thrice|treble")
means("factor", 4, "quadruple")

rule("times", "<factor>")(lambda factor: factor)
means("times", 2, "twice")  # only before its noun: "attack twice" is no factor

wording("spot", "spot|step|point|place|position")
rule("count", "<number> [<spot>]")(lambda number: number)
means("count", 1, "a <spot>")
rule("distance", "<count>")(lambda count: (count, count))
rule("distance", "<span> [<spot>]")(lambda span: span)
rule("distance", "[from] <low:number> to <count>", "between <low:number> and <count>")(
    lambda low, count: (low, count)
)
rule("distance", "<low:count> or <count>")(
    lambda low, count: (low, count) if count == low + 1 else None
)
rule(
    "distance",
    "(up to|at most|as many as|as far as|no more than|[a] (max|maximum) [of]) <count>",
    "<count> (or less|max|at most)",
)(lambda count: (0, count))
rule("far", "[by] [exactly] <distance>")(lambda distance: distance)

wording("of_damage", "[point of] damage", "power")
rule(
    "at_least",
    "<number> [<of_damage>] (or (more|higher|greater|above|over)|+|and (up|above|over)) [damage]",
    "(at least|no less than) <number> [<of_damage>]",
)(lambda number: number)
rule("at_least", "(above|over|(more|greater|higher|stronger) than|>) <number> [<of_damage>]")(
    lambda number: number + 1
)
rule(
    "at_most",
    "<number> [<of_damage>] (or (less|lower|below|under|weaker)|and (under|below)) [damage]",
    "(at most|up to|no more than) <number> [<of_damage>]",
)(lambda number: number)
rule("at_most", "(below|under|(less|lower|weaker) than|<) <number> [<of_damage>]")(
    lambda number: number - 1
)

rule("odds", "<number> (%|percent|per cent)")(lambda number: f"{number}%")
rule("odds", "<top:number> (in|out of|or) <number>")(
    lambda top, number: (
        "50%"
        if top == number == 50
        else f"{round(100 * top / number)}%"
        if 0 < top < number
        else None
    )
)
means("odds", "50%", "half|even|fifty fifty")

for _condition, _word in {
    "poisoned": "poison",
    "noxious": "noxious",
    "paralyzed": "paralyze",
    "burned": "burn",
    "confused": "confuse",
    "asleep": "sleep",
    "frozen": "freeze",
}.items():
    means("ail", _condition, _word)  # the verb and the noun
    means("ill", _condition, f"-ed {_word}")  # the adjective
means("ill", "noxious", "noxious")
means("ill", "asleep", "[-ed] put to sleep", "fall -ed sleep", "-ed send to sleep")
means("ill", "burned", "[set] on fire")
rule("condition", "[a] (<name:ail>|<name:ill>) [condition|marker]")(lambda name: name)
listed("one_ail", "ail", "or")
listed("one_ill", "ill", "or [be|become|get]")
listed("one_condition", "condition", "or")
listed("conditions", "condition", "(or|and|nor)")
listed("ills", "ill", "(or|and|nor)")
wording("any_condition", "[a|any|all [of]|every] [its|their|your] [own] condition")

for _colour in ("miss", "gold", "purple", "blue"):
    means("colour", _colour, _colour)
means("colour", "white/gold", "white")  # Gold is White in every other respect
means("colour", "white", "plain white")
rule("result", "[a|any] <colour> [attack|move|segment|result|spin]")(lambda colour: colour)
means("result", "blue", "[a] dodge")
rule("result", "[[a] [white] attack (of|with|[that] (deal|do))] <at_least>")(
    lambda at_least: f"damage {at_least}" if at_least else None
)
listed("results", "result", "or")
rule("landing", "<results>")(lambda results: "/".join(dict.fromkeys(results.split("/"))))
wording("spins", "[-ed] (spin|land on|get|hit|use|come up|stop on)", "have -ed spin")
