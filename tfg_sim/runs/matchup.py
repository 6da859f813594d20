"""Everything that decides a series of games."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.roster import by_name
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.players.kinds import Player, checked_player

MAX_SEED = 2**63 - 1


def check_seed(seed: object) -> None:
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")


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
        check_seed(self.seed)
        for side in (self.a, self.b):
            if isinstance(side, Team):
                side.check(self.rules)

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        """Every figure that can appear, in order of name. Rows number figures by this.

        Two versions of one name, such as a figure and its edit as a guest, are both here.
        """
        found: list[Figure] = []
        for side in (self.a, self.b):
            found += side.figures if isinstance(side, Team) else (*side.roster, *side.guests)
        return by_name(dict.fromkeys(found))
