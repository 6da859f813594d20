"""Figures, conditions, spins and provisos in words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from tfg_sim.english.synonyms import TYPES
from tfg_sim.game.effect import Landing
from tfg_sim.game.groups import Fact, Group, Proviso, Range, Side, Target, Who
from tfg_sim.game.terms import AFFLICTIONS, Colour, Condition, Zone
from tfg_sim.game.verbs import Verb
from tfg_sim.game.wording import count

SELF, FOE = "this Pokémon", "the opponent"

CONDITION_NOUNS = {
    Condition.POISONED: "poison",
    Condition.NOXIOUS: "bad poison",
    Condition.PARALYZED: "paralysis",
    Condition.BURNED: "burns",
    Condition.CONFUSED: "confusion",
    Condition.ASLEEP: "sleep",
    Condition.FROZEN: "freezing",
}
VERB_NOUNS = {
    Verb.INFLICT: "Special Conditions",
    Verb.WAIT: "Wait",
    Verb.KO: "knock-outs",
    Verb.BENCH: "benching",
    Verb.SLOW: "slowing",
    Verb.PUSH: "pushes",
    Verb.MARK: "markers",
}
_PLACES = {
    Range.ANYWHERE: "on the field",
    Range.BESIDE_FOE: f"next to {FOE}",
    Range.BEHIND_FOE: f"directly behind {FOE}",
    Range.IN_LINE: "in the line of attack",
    Range.CONNECTED: f"connected to {SELF}",
    Range.AT_ENTRY: "on an entry point",
    Range.AT_OWN_ENTRY: "on one of your entry points",
}
# Without quotation marks, these would be taken for something else than a name.
_RESERVED = re.compile(
    "(?i)(miss|red|white|gold|purple|blue|dodge|next|wait|slow|poison|noxious|toxic|paralysis|burn"
    "|confusion|sleep|freeze|the|this|a|an|any|all|one|no|every)( .*)?"
)


def either(words: Iterable[str], joint: str = "or") -> str:
    *first, last = words
    return f"{', '.join(first)} {joint} {last}" if first else last


def name(text: str) -> str:
    plain = re.fullmatch(r"[A-ZÀ-Þ][a-zß-ÿ]+( [A-ZÀ-Þ][a-zß-ÿ]+){0,2}", text)
    return text if plain and not _RESERVED.fullmatch(text) else f"“{text}”"


def _species(names: Sequence[str]) -> str:
    return either(f"“{n}”" if n.lower() in TYPES else name(n) for n in names)


def _types(names: Sequence[str]) -> str:
    plain = (n if n.lower() in TYPES and n.istitle() else f"“{n}”" for n in names)
    return either(plain) + "-type"


def article(noun: str) -> str:
    return f"an {noun}" if re.match("“?[aeiouAEIOU]", noun) else f"a {noun}"


def spaces(number: int) -> str:
    return count(number, "space")


def conditions(some: Iterable[Condition]) -> str:
    return either(map(str, some))


def colours(some: Sequence[Colour]) -> list[str]:
    """Gold counts as White unless a text says otherwise."""
    plain = Colour.GOLD not in some
    return [("plain " if plain and c == Colour.WHITE else "") + str(c).title() for c in some]


def landing(kind: Landing) -> str:
    damage = [f"an attack of {kind.damage} damage or more"] if kind.damage else []
    return either([*colours(kind.colours), *damage])


def figures(group: Group, *, sided: bool = True, place: bool = True, literal: bool = False) -> str:
    """The group without a determiner. `literal` is for places where "other" says nothing."""
    adjacent = (group.range, group.distance) == (Range.WITHIN, 1)
    literal |= (
        group.range == Range.WITHIN or group.zones != (Zone.FIELD,) or group.side == Side.ENEMY
    )
    words = (
        "other" if group.other and not literal else "",
        "adjacent" if adjacent and place else "",
        "opposing" if group.side == Side.ENEMY and sided else "",
        "non-" + _types(group.not_types) if group.not_types else "",
        _types(group.types) if group.types else "",
        _species(group.species) if group.species else "Pokémon",
        "of either side" if adjacent and group.species and not group.side else "",
        _place(group) if place and not adjacent else "",
        " and ".join(_features(group)),
        f"other than {_species(group.not_species)}" if group.not_species else "",
        f"other than {SELF}" if group.other and literal else "",
    )
    return " ".join(filter(None, words))


def _place(group: Group) -> str:
    whose = ("either", "your", "your opponent's")[group.side]
    if group.any_zone:
        return "on the field, the bench or in the Pokémon Center"
    if group.zone != Zone.FIELD:
        return f"on {whose} bench" if group.zone == Zone.BENCH else f"in {whose} Pokémon Center"
    return _PLACES.get(group.range) or f"within {spaces(group.distance)}"


def _features(group: Group) -> Iterable[str]:
    whole = {
        AFFLICTIONS: "with a Special Condition",
        (Condition.NONE,): "with no Special Condition",
    }
    if group.conditions:
        yield whole.get(group.conditions) or f"that is {conditions(group.conditions)}"
    if group.marked:
        yield f"with {article(name(group.marked))} marker"
    if group.knows:
        yield f"that knows {either(map(name, group.knows))}"
    if group.inflicts:
        yield f"that can cause {either(CONDITION_NOUNS[c] for c in group.inflicts)}"
    if group.just_moved:
        yield "that moved last turn"
    if group.grounded:
        yield "that cannot pass through other Pokémon"


def counted(determiner: str, group: Group, **how: bool) -> str:
    """`each of your Pokémon on the field`, `one opposing Pokémon within 2 spaces`."""
    off_field = group.zone != Zone.FIELD  # where the place says whose they are
    noun = figures(group, sided=not off_field, **how)
    if group.side == Side.OWN and not off_field:
        return f"{'one' if determiner == 'a' else determiner} of your {noun}"
    return article(noun) if determiner == "a" else f"{determiner} {noun}"


def party(target: Target) -> str:
    if target.who == Who.ALL:
        return counted("each", target.group) + (
            f" ({SELF} included)" if target.group == Group() else ""
        )
    if target.who == Who.ONE:
        return counted("one", target.group)
    return {Who.SELF: SELF, Who.FOE: FOE, Who.SAME: "the same Pokémon"}[target.who]


def _is(group: Group) -> str:
    """What is said of a figure that fits the group."""
    if group == Group(conditions=group.conditions) and group.conditions not in (
        (),
        AFFLICTIONS,
        (Condition.NONE,),
    ):
        return f"is {conditions(group.conditions)}"
    if group == Group(marked=group.marked) and group.marked:
        return f"has {article(name(group.marked))} marker"
    return "is " + counted("a", group, place=False)


def _with(proviso: Proviso) -> str:
    group = proviso.group
    number = (
        "no"
        if proviso.fact == Fact.WITH_NO
        else f"at least {proviso.amount}"
        if proviso.amount
        else ""
    )
    noun = figures(group, sided=group.zone == Zone.FIELD)
    noun = f"{number} {noun}" if number else re.sub("^an other", "another", article(noun))
    if group.side == Side.OWN:
        return f"you have {noun}"
    return f"there {'are' if proviso.amount else 'is'} {noun}"


def fact(proviso: Proviso, me: str = SELF) -> str:
    """What follows "if". A chance and `once a game` are no such clauses."""
    group = proviso.group
    match proviso.fact:
        case Fact.WITH | Fact.WITH_NO:
            return _with(proviso)
        case Fact.FOE_IS if group == Group(conditions=AFFLICTIONS):
            return f"{FOE} has a Special Condition"
        case Fact.FOE_IS:
            return f"{FOE} {_is(group)}"
        case Fact.SELF_IS:
            return f"{me} {_is(group)}"
        case Fact.SPUN:
            return f"{me} spun {either(colours(proviso.colours) or [name(proviso.attack)])}"
    return f"{me} {_STATES[proviso.fact]}"


_STATES = {
    Fact.ATTACKING: "is attacking",
    Fact.DEFENDING: "is defending",
    Fact.AFFLICTED: "has a Special Condition",
    Fact.HEALTHY: "has no Special Condition",
    Fact.AT_ENTRY: "is on an entry point",
    Fact.FROM_BENCH: "is on the bench",
}
