"""Who can play: a computer player by its specification, or the user's own object."""

from __future__ import annotations

import re
import zlib
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from tfg_sim.game.errors import InputError
from tfg_sim.game.names import suggestion
from tfg_sim.players.levels import LEVELS, Level, Method
from tfg_sim.players.weights import Weights, shipped_weights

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


class PlayerSpec(str):
    """A computer player. Like a `StrEnum`'s member, it is its own name, such as `search:2`.

    Other weights or limits than the level's own show in the name, so equal names play alike.
    """

    method: Method
    level: int  # 0 unless it searches
    limits: Level
    _weights: Weights | None

    def __new__(
        cls,
        method: Method,
        level: int = 0,
        weights: Weights | None = None,
        limits: Level | None = None,
    ) -> PlayerSpec:
        name, usual = method.name.lower(), LEVELS[max(level - 1, 0)]
        if level:
            name += f":{level}"
        if limits and limits != usual:
            name += f"~{zlib.crc32(repr(limits).encode()):08x}"
        if weights:
            name += f"@{weights.digest}"
        spec = super().__new__(cls, name)
        spec.method, spec.level = method, level
        spec.limits, spec._weights = limits or usual, weights
        return spec

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.method, self.level, self._weights, self.limits

    @property
    def weights(self) -> Weights:
        return self._weights or shipped_weights()


def checked_player(player: str | Player) -> str | Player:
    """The user's own player, or the `PlayerSpec` of that name."""
    if not isinstance(player, str):
        if isinstance(player, type) or not isinstance(player, Player):
            raise InputError(
                f"{player!r} is no player: pass an object with a choose(match) method."
            )
        return player
    return player_spec(player)


def player_spec(player: str) -> PlayerSpec:
    """The computer player of that name: `search` is `search:2`."""
    if isinstance(player, PlayerSpec):
        return player
    name = player.strip().lower()
    if name in ("random", "greedy"):
        return PlayerSpec(Method[name.upper()])
    if found := re.fullmatch(r"search(?::([0-9]{1,9}))?", name):
        level = int(found[1] or DEFAULT_LEVEL)
        if not 1 <= level <= MAX_LEVEL:
            raise InputError(f"There is no {name}: the levels run from 1 to {MAX_LEVEL}.")
        return PlayerSpec(Method.SEARCH, level)
    hint = suggestion(name, ("random", "greedy", "search"))
    raise InputError(
        f"There is no player {player!r}: use random, greedy, search or search:N.{hint}"
    )


def is_own(player: str | Player) -> bool:
    return not isinstance(player, str)


def player_name(player: str | Player) -> str:
    return str(player) if isinstance(player, str) else type(player).__name__


def search_level(player: str | Player) -> int:
    """The level of a `search` player; 0 for any other."""
    return player_spec(player).level if isinstance(player, str) else 0
