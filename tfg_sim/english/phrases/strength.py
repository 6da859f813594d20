"""Changes of damage, MP and colour."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    ALWAYS,
    EITHER,
    FOE,
    IT,
    NEXT_BATTLE,
    SELF,
    SUBJECT,
    THAT,
    THIS_ATTACK,
    Deed,
    Deeds,
    Description,
    Party,
    Role,
    Test,
    When,
    change,
    done_to,
    given,
    group,
    provided,
)

_NOT_ATTACKS = ("white", "gold", "purple", "blue", "next")

# An amount is written as the language does: +20, -20 or x2.
wording("more", "more|extra|bonus|further")
rule("by", "<signed>")(lambda signed: f"{signed:+}")
rule("by", "<factor>")(lambda factor: f"x{factor}")
rule("amount", "[a [<more>]] <by>")(lambda by: by)
rule("amount", "<number> (<more>|+)", "[a] <more> <number>", "another <number>")(
    lambda number: f"+{number}"
)
means("amount", "x2", "twice")
rule("amount", "<number> less")(lambda number: f"-{number}")

wording("force", "[point of] [attack|base] damage [output]", "[attack] (power|strength)", "attack")
wording("pace", "mp|move|[point of] mp")
wording("boost", "boost|bonus|buff|increase|penalty|modifier")
rule(
    "boosted",
    "<amount> (<force> <boost>|[<boost>] (to|on|in) [its|their|all [its]] <force>)",
    "a <force> <boost> of <amount>",
)(lambda amount: amount)
rule(
    "boosted",
    "a <number> [point] <force> (boost|bonus|buff)",
    "a <force> (boost|bonus|buff) of <number>",
)(lambda number: f"+{number}")
rule(
    "damage_by",
    "<amount> [its [normal|usual]|normal|as much] <force>",
    "<force> <amount:by>",
    "<amount:boosted>",
)(lambda amount: amount)
rule("damage_by", "<number> <force> <more>")(lambda number: f"+{number}")
rule("damage_by", "<number> <force> less")(lambda number: f"-{number}")
rule("mp_by", "<amount> <pace>", "<pace> <amount:by>", "<amount> [<boost>] to [its|their] mp")(
    lambda amount: amount
)
rule("mp_by", "<number> mp <more>")(lambda number: f"+{number}")
rule("mp_by", "<number> mp less")(lambda number: f"-{number}")
means("mp_by", "+1", "a extra mp")


def _damage(amount: str) -> Deeds:
    return change(f"damage {amount}")


def _mp(amount: str) -> Deeds:
    return change(f"mp {amount}")


rule("stat_thing", "<amount:damage_by>")(_damage)
rule("stat_thing", "<amount:mp_by>")(_mp)
rule("thing", "<stat_thing>")(lambda stat_thing: stat_thing)
rule("predicate", "receive <amount:boosted>")(_damage)
rule("thing", "a <amount:by> (boost|bonus)")(_damage)

wording("deal", "deal|do|inflict|cause|(hit|strike|attack) (for|with)|dish out")
rule("dealt", "<deal> (<amount:damage_by>|<amount>)")(_damage)
rule(
    "dealt",
    "(hit|strike|be) <number> [damage|point] (harder|stronger)",
    "(gain|add) <number> <force>",
)(lambda number: _damage(f"+{number}"))
rule("dealt", "be <number> [damage|point] weaker", "lose <number> <force>")(
    lambda number: _damage(f"-{number}")
)
rule("dealt", "(hit|be) <factor:times> as (hard|strong|powerful)")(
    lambda factor: _damage(f"x{factor}")
)
rule("dealt", "be -ed (increase|boost|buff) by (<number>|<number:signed>) [damage]")(
    lambda number: _damage(f"+{number}") if number > 0 else None
)
rule("dealt", "be -ed decrease by <number> [damage]")(lambda number: _damage(f"-{number}"))
rule("predicate", "<dealt>")(lambda dealt: dealt)


@rule("predicate", "(<dealt>|[gain|get] <dealt:damage_thing>) (to|on) <versus>")
def _against(dealt: Deeds, versus: Test) -> Deeds | None:
    # "+20 damage to Fire types" is dealt to them.
    return given(dealt, When((versus,)))


rule("damage_thing", "<amount:damage_by>")(_damage)
rule("predicate", "<dealt> to <foe>")(lambda dealt: dealt)
rule("predicate", "(gain|add) <number> mp", "be <number> (mp|<spot>) faster")(
    lambda number: _mp(f"+{number}")
)
rule("predicate", "lose <number> <pace>", "be -ed slow by <number> [mp]")(
    lambda number: _mp(f"-{number}")
)
rule("order", "slow <parties> [down] by <number> [mp]")(
    lambda parties, number: done_to(parties, _mp(f"-{number}"))
)
rule("predicate", "[may] move (<amount> <spot>|<amount:further>) [<on_field>]")(
    lambda amount: _mp(amount) if amount[0] != "x" else None
)
rule("further", "<count> (further|farther|more)")(lambda count: f"+{count}")
rule("further", "<count> less")(lambda count: f"-{count}")
means("further", "+1", "a extra <spot>")
rule("predicate", "(have|get) at <bound> <number> mp", "have [a] mp of at <bound> <number>")(
    lambda bound, number: change(f"mp at {bound} {number}")
)
means("bound", "least", "least")
means("bound", "most", "most")


@rule(
    "predicate", "(take|receive|suffer) <damage_by:amount> damage [from (attack|all attack|<him>)]"
)
@rule("predicate", "(take|receive|suffer) <damage_by:amount> damage from <versus>")
def _taken(damage_by: str, versus: Test | None = None) -> Deeds:
    """Damage that one of the two takes is the other's."""
    when = When((versus,)) if versus else ALWAYS
    return (Deed(Role.CHANGE, f"damage {damage_by}", f"foe damage {damage_by}", when=when),)


# "Gets 20 less damage" may speak of damage taken, as well as of damage dealt.
rule("predicate", "get <number> less damage")(lambda number: _taken(f"-{number}"))
rule("predicate", "(block|absorb) [up to] <number> damage")(lambda number: _taken(f"-{number}"))
# So may "reduces damage by 20".
rule("statement", "(<down> damage|damage [be] [-ed] <down>) <points>")(
    lambda points: [
        done_to((SELF,), _taken(f"-{points}")),
        done_to((EITHER,), _damage(f"-{points}")),
    ]
)
means("hitter", ALWAYS, "<foe>|[all] opponents")
means("hitter", provided("defending"), "<attacker>")
rule("statement", "<hitter> <deal> <amount:damage_by> to <me>")(
    lambda hitter, amount: given(done_to((SELF,), _taken(amount)), hitter)
)


@dataclass(frozen=True)
class _Stat:
    """As in "its damage", or "the MP of adjacent allies"."""

    name: str
    whose: tuple[Party, ...] = (SUBJECT,)
    attack: str = ""
    when: When = ALWAYS

    def has(self, deeds: Deeds) -> Deeds | None:
        if not all(
            deed.own.startswith(("mp",) if self.name == "mp" else ("damage", "gold"))
            for deed in deeds
        ):
            return None
        return given(
            tuple(replace(d, attack=self.attack) for d in done_to(self.whose, deeds)), self.when
        )


rule("whose", "<parties> 's")(lambda parties: parties)
means("whose", (IT,), "its")
means("whose", (THAT,), "their")
means("whose", (SELF,), "your [own]", "its own")
means("whose", (FOE,), "opponent|opposing")
means("stat_name", "damage", "<force>", "(attack|move) 's damage", "damage of attack")
means("stat_name", "mp", "mp")
rule("stat", "[all [of]] [<whose>] <stat_name>")(
    lambda stat_name, whose=(SUBJECT,): _Stat(stat_name, whose)
)
rule("stat", "<stat_name> (of|-ed deal by|from) <parties>", "<stat_name> [that] <parties> deal")(
    lambda stat_name, parties: _Stat(stat_name, parties)
)
means(
    "stat",
    _Stat("damage", (SELF,), THIS_ATTACK),
    "<this_move> ['s <force>]",
    "<force> of <this_move>",
)
rule(
    "stat",
    "<own> (<attack>|<attack:any_attack> attack) ['s damage]",
    "<attack> ['s damage]",
    "damage of <attack>",
)(lambda attack: None if attack.lower() in _NOT_ATTACKS else _Stat("damage", (SELF,), attack))
rule("stat", "[<whose>] next attack ['s damage]")(
    lambda whose=(SUBJECT,): _Stat("damage", whose, when=When(lasts=NEXT_BATTLE))
)
means(
    "stat",
    _Stat("damage", (FOE,)),
    "incoming (damage|attack)",
    "attack (against|on) <me>",
    "damage (-ed (take|receive) [by <me>]|[-ed deal] to <me>|<me> (take|receive))",
)

wording("up", "increase|boost|buff|up")
wording("down", "decrease|lower|drop")
rule("points", "by (<number>|<number:signed>) [point|damage|mp]")(lambda number: abs(number))
rule("shifted", "(<up>|[be] -ed <up>|rise|go up|grow) <points>")(lambda points: f"+{points}")
rule("shifted", "(<down>|[be] -ed <down>|fall|go down) <points>")(lambda points: f"-{points}")
rule("shifted", "be <number> (higher|greater)", "up <number>")(lambda number: f"+{number}")
rule("shifted", "be <number> (lower|less)", "down <number>")(lambda number: f"-{number}")
rule("shifted", "[be] [-ed] <factor>", "be -ed multiply by (<factor>|<factor:number>)")(
    lambda factor: f"x{factor}"
)
rule("shifted", "[be] <by>")(lambda by: by)


@rule("statement", "<stat> <shifted>")
def _shifted(stat: _Stat, shifted: str) -> Deeds | None:
    return stat.has(change(f"{stat.name} {shifted}"))


rule("statement", "<stat> (<deeds:dealt>|(gain|get|have) <deeds:stat_thing>)")(
    lambda stat, deeds: stat.has(deeds)
)
rule("predicate", "have (its|their) <stat_name> <shifted>")(
    lambda stat_name, shifted: change(f"{stat_name} {shifted}")
)
rule("statement", "<stat> (gain|get) <by>")(lambda stat, by: _shifted(stat, by))
rule("statement", "<stat> <deeds:dealt> (to|on) <versus>")(
    lambda stat, deeds, versus: stat.has(_against(deeds, versus) or ()) or None
)
rule("order", "<up> <stat> <points>")(lambda stat, points: _shifted(stat, f"+{points}"))
rule("order", "<down> <stat> <points>")(lambda stat, points: _shifted(stat, f"-{points}"))
rule("order", "add (<number>|<number:signed>) [damage] to <stat>")(
    lambda stat, number: _shifted(stat, f"{number:+}")
)
rule("order", "subtract <number> [damage] from <stat>")(
    lambda stat, number: _shifted(stat, f"-{number}")
)
rule("order", "<factor> <stat>", "multiply <stat> by <factor:number>")(
    lambda stat, factor: _shifted(stat, f"x{factor}")
)
rule("order", "(boost|buff|increase) <parties> by <number> damage")(
    lambda parties, number: done_to(parties, _damage(f"+{number}"))
)
rule("predicate", "(gain|get) <by>")(
    lambda by: _damage(by) if abs(int(by.lstrip("x"))) > 9 else None
)
rule("order", "decrease <parties> by <number> damage")(
    lambda parties, number: done_to(parties, _damage(f"-{number}"))
)
rule("bare_order", "add <amount:damage_by>")(_damage)
rule("statement", "<parties> <by>")(
    # A bare number is damage, unless it is small enough to be MP.
    lambda parties, by: done_to(parties, _damage(by)) if abs(int(by.lstrip("x"))) > 9 else None
)
rule("statement", "<by>")(lambda by: _damage(by) if by[0] == "x" or abs(int(by)) > 9 else None)

rule("number_of", "number of <kind>")(lambda kind: kind)


@rule("statement", "<stat> be -ed multiply by <number_of>", "multiply <stat> by <number_of>")
def _times_count(stat: _Stat, number_of: Description) -> Deeds | None:
    # That is the printed damage, and as much for each other figure, only if this one is counted.
    counted = dict(number_of)
    if (
        counted.keys()
        - {"fielded", "number", "knows"}
        - ({"side"} if counted.get("side") == "own" else set())
    ):
        return None
    others = When(per=group((*number_of, ("other", "other"))))
    return stat.has(given(_damage("+{damage}"), others) or ()) if "knows" in counted else None


@rule(
    "per_count",
    "<number_of> (<signed>|time <signed:number>|<signed:multiple>)",
    "<signed:number> time <number_of>",
)
def _per_count(number_of: Description, signed: int) -> Deeds | None:
    return given(_damage(f"{signed:+}"), When(per=group(number_of)))


rule("statement", "<stat> be -ed <up> by <per_count> [and <more:per_count>]")(
    lambda stat, per_count, more=(): stat.has(per_count + more)
)

GOLD = change("gold")
wording(
    "turn_gold",
    "(become|be|turn [into]|count as|act as|be -ed (treat|count) as|change to|be -ed "
    "(turn into|upgrade to)) gold [attack|move|segment|one]",
)
wording("whites", "white [attack|move|segment]")
rule(
    "statement",
    "[all [of]] [<whose>] <whites> <turn_gold>",
    "(turn|make|treat) [all [of]] [<whose>] <whites> [into|as|to] gold [attack]",
)(lambda whose=(SUBJECT,): done_to(whose, GOLD))
means(
    "statement",
    tuple(replace(d, who=SELF, attack=THIS_ATTACK) for d in GOLD),
    "<this_move> <turn_gold>",
)
means("predicate", GOLD, "<turn_gold>", "have gold instead of white")


def _copy(amount: str = "") -> Deeds:
    return (Deed(Role.SHAPE, own=f"copy damage {amount}".strip(), who=SELF),)


wording(
    "theirs",
    "(<him> 's|their|opponent|opposing) (attack ['s] damage|damage|attack)",
    "damage (of <him> ['s attack]|of (opposing|opponent) attack|[that] <him> (deal|do)|-ed deal by "
    "<him>)",
)
rule("on_top", "<signed> [damage|more]")(lambda signed: f" {signed:+}")
rule("copied", "[<factor:times>] <theirs> [<on_top>]")(
    lambda factor=0, on_top="": _copy(f"x{factor}{on_top}" if factor else on_top.strip())
)
rule("copied", "<theirs> (<multiple>|time <multiple:number>) [<on_top>]")(
    lambda multiple, on_top="": _copy(f"x{multiple}{on_top}")
)
rule("copied", "<number> [damage] more [damage] than (<theirs>|<him> [do|deal])")(
    lambda number: _copy(f"+{number}")
)
rule("bare_order", "(hit|strike) <number> [damage] harder than (<theirs>|<him>)")(
    lambda number: _copy(f"+{number}")
)
rule("copied", "<number> [damage] less [damage] than (<theirs>|<him> [do|deal])")(
    lambda number: _copy(f"-{number}")
)
rule("copied", "(as much|same) damage as (<theirs>|<him> [do|deal]) [<on_top>]")(
    lambda on_top="": _copy(on_top.strip())
)
rule(
    "bare_order",
    "(<deal> [back] [damage equal to]|(hit|strike) back (for|with)|game) <copied>",
)(lambda copied: copied)
rule("bare_order", "(copy|mirror|return) (<him> 's|their) [attack ['s]] damage [<on_top>]")(
    lambda on_top="": _copy(on_top.strip())
)
rule("bare_order", "(copy|mirror) <theirs> and add <number> [damage|more]")(
    lambda number: _copy(f"+{number}")
)
rule("statement", "[<own>|<this_move> 's] damage (be [equal to|same as]|equal [to]|,) <copied>")(
    lambda copied: copied
)
rule("predicate", "(<dealt>|[gain|get] <dealt:damage_thing>) (with|if use) [its] <attack>")(
    lambda dealt, attack: tuple(replace(deed, attack=attack) for deed in dealt)
)
