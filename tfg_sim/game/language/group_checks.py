"""Refuse the numbers, names, groups and provisos that the engine could not play."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from tfg_sim.game import limits
from tfg_sim.game.effect import Landing
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import GROUP_FACTS, Fact, Group, Proviso, Range, Side
from tfg_sim.game.names import name_key
from tfg_sim.game.terms import Condition, Zone

_CONTRADICTIONS = (
    (Fact.AFFLICTED, Fact.HEALTHY),
    (Fact.ATTACKING, Fact.DEFENDING),
    (Fact.FROM_BENCH, Fact.AT_ENTRY),
    (Fact.FROM_BENCH, Fact.AFFLICTED),
)
# The provisos that work only in some places, and which those are.
_WORKS_ONLY = {
    Fact.FROM_BENCH: "with a figure's own MP, as in `mp +1 from bench`, with `cannot move`, and "
    "in `before moving` and `instead of moving`",
    Fact.CHANCE: "with steps, and not in `when attacked`. For a chance of more damage, split the "
    "segment in two",
    Fact.ONCE_A_GAME: "with steps, as in `before moving: if once a game: charge self +50`",
    Fact.SPUN: "in `after battle`",
}


def within(number: int, what: str, low: int, high: int) -> None:
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {number}.")


def check_change(change: int, what: str, limit: int) -> None:
    within(change, what, -limit, limit)
    if not change:
        raise InputError(f"{what} of 0 does nothing.", "Give an amount, or leave it out.")


def check_names(names: Iterable[str]) -> None:
    for name in names:
        if not name_key(name) or len(name) > limits.MAX_NAME_LENGTH or set(name) & set("[];,"):
            raise InputError(
                f"{name!r} cannot be a name here: use 1 to {limits.MAX_NAME_LENGTH} characters, "
                "without brackets, commas or semicolons."
            )


def check_conditions(conditions: tuple[Condition, ...]) -> None:
    if Condition.NONE in conditions or len(set(conditions)) < len(conditions):
        raise InputError(f"`{'/'.join(map(str, conditions))}` must name conditions, each once.")


def check_landing(landing: Landing | None) -> None:
    if landing:
        within(landing.damage, "The damage after `on`", 0, limits.MAX_DAMAGE)


def check_marker_name(name: str) -> None:
    check_names([name])
    if re.search(r"(?i)[():]|(^| )(then|for|after)( |$)", name) or name != " ".join(name.split()):
        raise InputError(
            f"{name!r} cannot name a marker.", "Use a word or two. A time reads `for 2 turns`."
        )


def check_group(group: Group | None, *, off_field: bool = False) -> None:
    if group is None:
        return
    if group.zone == Zone.REMOVED:
        raise InputError("A group names a zone that no cell can.")
    check_names((*group.species, *group.types, *group.knows, *group.not_species, *group.not_types))
    if group.marked:
        check_marker_name(group.marked)
    check_conditions(() if group.conditions == (Condition.NONE,) else group.conditions)
    check_conditions(group.inflicts)
    ranged = group.range == Range.WITHIN
    within(group.distance, "A range", int(ranged), limits.MAX_DISTANCE if ranged else 0)
    if group.any_zone and group.zone != Zone.FIELD:
        raise InputError(f"{group} has two clauses that say where.", "Keep one.")
    if group.zones == (Zone.FIELD,):
        return
    if not off_field:
        raise InputError(
            f"{group} is off the field, which works only in `with`, `per`, `borrow`, `revive`, "
            "`summon`, `exchange` and `swap one`."
        )
    if group.range or group.conditions or group.marked or group.just_moved:
        raise InputError(
            f"Nobody fits {group} off the field: there, a figure is in no range, has not just "
            "moved, and has no condition or marker."
        )


def check_provisos(provisos: tuple[Proviso, ...], also: Collection[Fact] = ()) -> None:
    """`also` holds the provisos of `_WORKS_ONLY` that work here."""
    if (count := len(provisos)) > limits.MAX_TESTS:
        raise InputError(f"A sentence has {count} provisos; the limit is {limits.MAX_TESTS}.")
    facts = [proviso.fact for proviso in provisos]
    for one, other in _CONTRADICTIONS:
        if one in facts and other in facts:
            raise InputError(f"`{one.words}` and `{other.words}` never hold together.")
    if facts.count(Fact.CHANCE) > 1:
        raise InputError("A sentence has two chances.", "Multiply them into one.")
    for proviso in provisos:
        if proviso.fact in _WORKS_ONLY and proviso.fact not in also:
            raise InputError(f"`{proviso}` works only {_WORKS_ONLY[proviso.fact]}.")
        _check_proviso(proviso)


def _check_proviso(proviso: Proviso) -> None:
    fact, group = proviso.fact, proviso.group
    shown = Proviso(fact, group) if fact in GROUP_FACTS else Proviso(fact)
    check_group(group, off_field=fact in (Fact.WITH, Fact.WITH_NO))
    if fact == Fact.CHANCE:
        within(proviso.amount, "A chance, in percent,", 1, 99)
    elif fact == Fact.WITH and proviso.amount:
        within(proviso.amount, "The number after `with`", 2, 2 * limits.MAX_TEAM_SIZE)
    elif fact == Fact.SPUN:
        check_names([] if proviso.colours else [proviso.attack])
    elif proviso != shown:
        raise InputError(f"`{proviso}` has parts that its text does not show.")
    other_side = {Fact.FOE_IS: Side.OWN, Fact.SELF_IS: Side.ENEMY}.get(fact)
    if other_side and (group.range or group.side == other_side):
        raise InputError(
            f"`{fact.words}` looks only at what is printed on a figure and what it carries, "
            f"not {group}."
        )


def speaks_of_foe(provisos: Iterable[Proviso], *groups: Group | None) -> bool:
    of_foe = (Range.BESIDE_FOE, Range.BEHIND_FOE, Range.IN_LINE)
    return any(group.range in of_foe for group in groups if group) or any(
        p.fact in (Fact.ATTACKING, Fact.DEFENDING, Fact.FOE_IS) or p.group.range in of_foe
        for p in provisos
    )
