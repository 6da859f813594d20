"""Play a balance study's teams again at a second level of search."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from tfg_sim.analysis.estimate import Difference, Mean
from tfg_sim.analysis.levels import LevelCheck, rank_correlation
from tfg_sim.analysis.rates import by_pair
from tfg_sim.analysis.tally import starter_scores
from tfg_sim.analysis.values import ValueModel, Values
from tfg_sim.game.errors import InputError
from tfg_sim.players.kinds import Player, checked_player, search_level
from tfg_sim.runs.budget import Budget, checked_games
from tfg_sim.runs.columns import cut
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.values import DEFAULT_CAP, FieldValues

_SHARE_ABOVE = 4  # a higher level is about five times slower, so it gets one game in this many


def second_player(player: str | Player, check: str | None, games: int | None = None) -> str | None:
    """Who checks `player`. `auto` is the level below, or level 2; only search is checked so."""
    if not (check is None or isinstance(check, str)):
        raise InputError(f"The check must be auto, none or a player such as search:3, not {check}.")
    player, check = checked_player(player), (check or "none").strip().lower()
    level = search_level(player)
    if check == "auto":
        check = f"search:{level - 1 or 2}" if level else "none"
    if check == "none":
        if games is not None:
            raise InputError("There is no check to play those games: name its player, as search:1.")
        return None
    second = str(checked_player(check))
    if second == player:
        raise InputError(f"The check needs another player than {player}, which plays the study.")
    if games is not None and Budget.of(checked_games(games), default=0).games > DEFAULT_CAP:
        raise InputError(f"The check plays at most {DEFAULT_CAP:,} games, not {games:,}.")
    return second


class FirstScores:
    """A's plain and adjusted score in each main game, for as many as a check may play again."""

    def __init__(self) -> None:
        self._blocks: list[np.ndarray] = []
        self.games = 0

    def add(self, games: Games) -> None:
        if self.games < DEFAULT_CAP:
            scores = games.adjusted_scores if games.has_luck else games.scores
            self._blocks.append(np.stack([games.scores, scores], axis=1).astype(np.float32))
            self.games += len(games)

    def all(self) -> np.ndarray:
        return np.concatenate([np.zeros((0, 2), np.float32), *self._blocks])


class _SecondValues(FieldValues):
    """The second player's values, and their shift in those pairs that the first also played."""

    def __init__(self, matchup: Matchup, main: Values, first_scores: np.ndarray) -> None:
        figures, rules = matchup.figures, matchup.rules
        super().__init__(matchup, ValueModel(figures, rules), main.band, main.within)
        self.shifts, self._first_scores = ValueModel(figures, rules, paired=True), first_scores
        self.starter, self.starter_shift = Mean(), Difference()

    def add(self, blocks: Sequence[Games]) -> None:
        super().add(blocks)
        games, start = blocks[0], 2 * int(blocks[0].pair[0])
        self.starter.add(starter_scores(games.scores))
        if len(before := self._first_scores[start : start + len(games)].astype(np.float64)):
            shared = cut(games, 0, len(before) // 2)
            plain, best = before.T
            self.shifts.add(shared, shared.best_pair_scores - by_pair(best) / 2)
            self.starter_shift.add(starter_scores(shared.scores) - starter_scores(plain))


def play_check(
    session: Session,
    matchup: Matchup,
    main: Values,
    scores: FirstScores,
    player: str,
    games: int | None,
) -> LevelCheck | None:
    """None if it was interrupted before its first game."""
    if games is None:
        slower = search_level(player) > search_level(matchup.player_a) > 0
        games = scores.games // (_SHARE_ABOVE if slower else 1)
    second = _SecondValues(session.matchup(matchup.a, matchup.b, player), main, scores.all())
    session.play_until([second], Budget(max(math.ceil(games / 2), 1)), f"Checking with {player}")
    if not second.model.pairs:
        return None
    values = second.values()
    return LevelCheck(
        player=player,
        main=main,
        values=values,
        shifts=second.shifts.values(band=main.band, within=main.within),
        starter_score=second.starter.estimate(),
        starter_shift=second.starter_shift.estimate(),
        rank_correlation=rank_correlation(main, values),
    )
