"""Who can play: a computer player by name, or the user's own object."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from tfg_sim.game.errors import InputError
from tfg_sim.game.names import suggestion
from tfg_sim.players.levels import LEVELS

if TYPE_CHECKING:
    from tfg_sim.engine.match import Match
    from tfg_sim.game.position import Action

DEFAULT_LEVEL = 2
MAX_LEVEL = len(LEVELS)


@runtime_checkable
class Player(Protocol):
    """Anything with this one method can play."""

    def choose(self, match: Match) -> Action:
        """One of `match.legal_actions()`. The match is a copy, free to be tried out."""
        ...


def checked_player(player: str | Player) -> str | Player:
    """The user's own player, or a computer player's full name: `search` is `search:2`."""
    if not isinstance(player, str):
        if isinstance(player, type) or not isinstance(player, Player):
            raise InputError(
                f"{player!r} is no player: pass an object with a choose(match) method."
            )
        return player
    name = player.strip().lower()
    if name in ("random", "greedy"):
        return name
    if found := re.fullmatch(r"search(?::([0-9]{1,9}))?", name):
        level = int(found[1] or DEFAULT_LEVEL)
        if not 1 <= level <= MAX_LEVEL:
            raise InputError(f"There is no {name}: the levels run from 1 to {MAX_LEVEL}.")
        return f"search:{level}"
    hint = suggestion(name, ("random", "greedy", "search"))
    raise InputError(
        f"There is no player {player!r}: use random, greedy, search or search:N.{hint}"
    )


def player_name(player: str | Player) -> str:
    return player if isinstance(player, str) else type(player).__name__


def search_level(player: str | Player) -> int:
    """The level of a checked `search` player; 0 for any other."""
    searches = isinstance(player, str) and player.startswith("search:")
    return int(str(player).partition(":")[2]) if searches else 0
