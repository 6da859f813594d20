"""What a user asked a study about."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tfg_sim.files.plain import Plain, roster_hash, rules_to_plain
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import by_name
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team


@dataclass(frozen=True)
class Setup:
    """A stored run belongs to one of these. Only `options`, such as the games, may change."""

    study: str
    sides: tuple[Team | Field, ...]
    rules: Rules
    players: tuple[str, ...]
    seed: int
    options: dict[str, Any]

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return figures_of(self.sides)

    @cached_property
    def roster_hash(self) -> str:
        return roster_hash(self.figures)


def figures_of(sides: Iterable[Team | Field]) -> tuple[Figure, ...]:
    """Every figure that the sides can hold, once and in order of name."""
    lists = (s.figures if isinstance(s, Team) else (*s.roster, *s.guests) for s in sides)
    return by_name(dict.fromkeys(figure for figures in lists for figure in figures))


def changed_rules(rules: Rules) -> Plain:
    """The options that differ from the defaults."""
    default = rules_to_plain(DEFAULT_RULES)
    return {name: value for name, value in rules_to_plain(rules).items() if value != default[name]}


def rules_in_words(rules: Rules) -> str:
    own = {"board": "its own board", "deck": "its own cards"}
    changes = [
        own.get(name, f"{name} = {value}".lower()) for name, value in changed_rules(rules).items()
    ]
    return f"rules ({', '.join(changes)})" if changes else "default rules"
