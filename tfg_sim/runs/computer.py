"""A computer player with the same one method as a user's own."""

from __future__ import annotations

from dataclasses import dataclass

from tfg_sim.engine.match import Match
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Action
from tfg_sim.players.kinds import player_spec
from tfg_sim.runs.loop import advise
from tfg_sim.runs.seeds import checked_seed


@dataclass(frozen=True)
class Computer:
    """For advice on one position, or for an own player to fall back on.

    It does not remember earlier turns. To play whole games, pass the name, such as `"search:3"`.
    """

    player: str = "search"
    seed: int = 0

    def __post_init__(self) -> None:
        name = self.player if isinstance(self.player, str) else repr(self.player)
        object.__setattr__(self, "player", player_spec(name))
        checked_seed(self.seed)

    def choose(self, match: Match) -> Action:
        if not isinstance(match, Match):
            raise InputError(f"choose takes a Match, not a {type(match).__name__}.")
        if match.to_choose is None:
            raise InputError("There is nothing to choose: the match is over or at a chance point.")
        return advise(match, player_spec(self.player), self.seed)
