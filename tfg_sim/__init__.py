"""Balance analytics for the Pokémon Trading Figure Game."""

from importlib import import_module
from typing import TYPE_CHECKING

# Names load on first use, so that only matches pay for numba. A public name has a line in both
# lists: the imports are for type checkers and editors.
if TYPE_CHECKING:
    from tfg_sim.game.board import Board as Board
    from tfg_sim.game.card import Card as Card
    from tfg_sim.game.errors import InputError as InputError
    from tfg_sim.game.figure import Figure as Figure
    from tfg_sim.game.position import Act as Act
    from tfg_sim.game.position import Action as Action
    from tfg_sim.game.roster import Roster as Roster
    from tfg_sim.game.rules import Rules as Rules
    from tfg_sim.game.team import Field as Field
    from tfg_sim.game.team import Team as Team
    from tfg_sim.players.kinds import Player as Player

    __version__: str

_HOMES = {
    "Act": "game.position",
    "Action": "game.position",
    "Board": "game.board",
    "Card": "game.card",
    "Field": "game.team",
    "Figure": "game.figure",
    "InputError": "game.errors",
    "Player": "players.kinds",
    "Roster": "game.roster",
    "Rules": "game.rules",
    "Team": "game.team",
}

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a misspelt name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("tfg-sim")
        if name not in _HOMES:
            raise AttributeError(f"module 'tfg_sim' has no attribute {name!r}")
        return getattr(import_module(f"tfg_sim.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
