"""Everything that decides a series of games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.roster import by_name
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.players.kinds import Player, checked_player
from tfg_sim.runs.seeds import checked_seed


@dataclass(frozen=True)
class Matchup:
    """Side A against side B. With a pair's number, it fixes both games of that pair."""

    a: Team | Field
    b: Team | Field
    rules: Rules = DEFAULT_RULES
    player_a: str | Player = "search"
    player_b: str | Player = "search"
    seed: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "player_a", checked_player(self.player_a))
        object.__setattr__(self, "player_b", checked_player(self.player_b))
        object.__setattr__(self, "rules", check_rules(self.rules))
        checked_seed(self.seed)
        for side in (self.a, self.b):
            if isinstance(side, Team):
                side.check(self.rules)

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        """Every figure that can appear, in order of name. Rows number figures by this.

        Two versions of one name, such as a figure and its edit as a guest, are both here.
        """
        return figures_of((self.a, self.b))


def figures_of(sides: Iterable[Team | Field]) -> tuple[Figure, ...]:
    """Every figure that the sides can hold, once and in order of name."""
    lists = (s.figures if isinstance(s, Team) else (*s.roster, *s.guests) for s in sides)
    return by_name(dict.fromkeys(figure for figures in lists for figure in figures))
