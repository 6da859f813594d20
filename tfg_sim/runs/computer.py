"""What a computer player makes of one match: its choice, its chances, and the luck so far."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tfg_sim.engine.match import Match, action_code, apply_code, records_of
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Action
from tfg_sim.players.kinds import player_spec
from tfg_sim.runs.games import scores_of
from tfg_sim.runs.loop import play_from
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
        turn, trace = int(records_of(match)[1]["turn"]), np.empty(1, np.int32)
        games = range(turn, turn + 1)  # so that each turn has its own noise
        play_from(match, player_spec(self.player), self.seed, games, trace, pause=1)
        return apply_code(match.copy(), int(trace[0]))


def judge(match: Match, actions: Sequence[Action], player: str = "search") -> tuple[float, float]:
    """Seat 0's chance to win after these actions and outcomes, and its luck in them.

    The match must wait for a choice, and the actions must not stop between a battle's spins.
    Only a `search` player gives a chance.
    """
    assert match.to_choose is not None
    followed, trace = match.copy(), np.empty(len(actions), np.int32)
    for place, action in enumerate(actions):
        trace[place] = action_code(followed, action)
        followed.apply(action)
    batch, rows = play_from(
        match, player_spec(player), 0, range(1), trace, scripted=len(trace), pause=len(trace)
    )
    return float(batch["win_chance"]), float(rows["luck"][0])


def roll_out(
    match: Match, games: range, player: str = "search", seed: int = 0, first: Action | None = None
) -> NDArray[np.float64]:
    """Seat 0's adjusted score in games played on from a choice, or from taking `first` there.

    Games of one number have the same dice, whatever the match.
    """
    assert match.to_choose is not None
    trace = np.array([action_code(match, first)] if first else [], np.int32)
    _, rows = play_from(match, player_spec(player), seed, games, trace, scripted=len(trace))
    adjusted: NDArray[np.float64] = scores_of(rows["winner"]) - rows["luck"]
    return adjusted
