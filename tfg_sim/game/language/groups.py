"""Groups, targets and provisos."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from tfg_sim.game import groups
from tfg_sim.game.errors import InputError
from tfg_sim.game.groups import Fact, Group, Proviso, Range, Side, Target, Who
from tfg_sim.game.language import words
from tfg_sim.game.language.words import match, split
from tfg_sim.game.terms import Zone

GROUP = r"\[[^\]]*\]"
NAMED_GROUP = r"neighbou?ring foes|neighbou?rs|field"
WHO = rf"self|foe|{NAMED_GROUP}|(?:one ?)?{GROUP}"
PROVISO_START = (
    r"(?:(?:when|if|beside|at entry|from bench|foe is|attacking|afflicted|healthy)(?: |$)"
    r"|with ?\[)"
)

_PLAIN_CLAUSES: dict[str, dict[str, Any]] = {
    **{str(side): {"side": side} for side in Side},
    "other": {"other": True},
    "on bench": {"zone": Zone.BENCH},
    "in center": {"zone": Zone.CENTER},
    "in centre": {"zone": Zone.CENTER},
    "beside foe": {"range": Range.BESIDE_FOE},
    "behind foe": {"range": Range.BEHIND_FOE},
}
_CLAUSE_FORMS = {
    **{
        word: f"`{word}`, with a comma before the next clause"
        for word in (*map(str, Side), "other")
    },
    "species": "`species Deino/Zweilous`",
    "type": "`type Fire/Water`",
    "knows": "`knows Round`",
    "within": "`within 2`",
    "beside": "`beside foe`",
    "behind": "`behind foe`",
    "on": "`on bench`",
    "in": "`in center`",
}
_PLAIN_FACTS = {
    str(fact).replace("-", " "): fact for fact in Fact if fact not in (Fact.WITH, Fact.FOE_IS)
}
_PROVISO_FORMS = {
    **{word.split()[0]: f"`{word}`" for word in _PLAIN_FACTS},
    "with": "`with [own, type Fire]`",
    "beside": "`beside Plusle`",
    "foe": "`foe is [type Fire]`",
}


def read_group(text: str) -> Group:
    """A group in brackets, or one of the named ones."""
    if match(NAMED_GROUP, text):
        if match("field", text):
            return groups.FIELD
        return groups.NEIGHBOURING_FOES if " " in text else groups.NEIGHBOURS
    parts: dict[str, Any] = {}
    for clause in text[1:-1].split(","):
        part = _read_clause(clause.strip())
        if not parts.keys().isdisjoint(part):
            raise InputError(
                f"{text} has two clauses of the kind {clause.strip()!r}.",
                "Keep one; join alternative names or conditions with `/`.",
            )
        parts |= part
    return Group(**parts)


def _read_clause(text: str) -> dict[str, Any]:
    if text.lower() in _PLAIN_CLAUSES:
        return _PLAIN_CLAUSES[text.lower()]
    if found := match("species (.+)", text):
        return {"species": read_species(found[1])}
    if found := match("types? (.+)", text):
        return {"types": words.read_names(found[1])}
    if found := match("knows (.+)", text):
        return {"knows": words.read_names(found[1])}
    if found := match("within ([0-9]+)", text):
        return {"range": Range.WITHIN, "distance": int(found[1])}
    if text.split("/")[0].strip().lower() in words.CONDITIONS:
        return {"conditions": words.in_order(words.read_conditions(text))}
    conditions = {str(c): f"`{c}`" for c in words.CONDITIONS.values()}
    raise words.misread(text, "a clause of a group", _CLAUSE_FORMS | conditions)


def read_species(text: str) -> tuple[str, ...]:
    names = words.read_names(text)
    for name in names:
        # `beside NAME` and `per NAME` have no brackets to show where the name ends.
        if re.search(rf"(?ai)^(foe|self)$| (and |(?:per|for) |{PROVISO_START})|(^| )and$", name):
            raise InputError(
                f"{name!r} cannot be read as a species. Join species with `/`, provisos with "
                "`and`, and write other figures as a group: `[enemy, type Fire]`."
            )
    return names


def read_target(text: str) -> Target:
    if match("self|foe", text):
        return Target(Who[text.upper()])
    if found := match(f"one ?({GROUP})", text):
        return Target(Who.ONE, read_group(found[1]))
    return Target(Who.ALL, read_group(text))


def read_provisos(parts: list[str], more_help: str = "") -> tuple[Proviso, ...]:
    """`more_help` follows the fix for a part that is no proviso."""
    return tuple(_read_proviso(part, more_help) for part in parts)


def split_provisos(text: str) -> list[str]:
    return [re.sub("(?ai)^(when|if) ", "", part) for part in split(text, " and ")]


def _read_proviso(text: str, more_help: str) -> Proviso:
    if text.lower() in _PLAIN_FACTS:
        return Proviso(_PLAIN_FACTS[text.lower()])
    if found := match(f"with ?({GROUP})", text):
        return Proviso(Fact.WITH, read_group(found[1]))
    if found := match(r"beside ([^\[]+)", text):
        species = read_species(found[1])
        return Proviso(Fact.WITH, replace(groups.NEIGHBOURS, side=Side.OWN, species=species))
    if found := match(f"foe is ?({GROUP})", text):
        return Proviso(Fact.FOE_IS, read_group(found[1]))
    raise words.misread(text, "a proviso", _PROVISO_FORMS, more_help)
