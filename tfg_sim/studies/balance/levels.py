"""Play a balance study's teams again at a second level of search."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tfg_sim.analysis.estimate import Difference, Mean
from tfg_sim.analysis.levels import LevelCheck, rank_correlation
from tfg_sim.analysis.values import ValueModel, Values
from tfg_sim.game.errors import InputError
from tfg_sim.players.kinds import Player, checked_player, search_level
from tfg_sim.runs.columns import cut
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.studies.balance.values import DEFAULT_CAP
from tfg_sim.studies.budget import Budget
from tfg_sim.studies.session import Session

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
    if games is not None and Budget.of(games, default=0).games > DEFAULT_CAP:
        raise InputError(f"The check plays at most {DEFAULT_CAP:,} games, not {games:,}.")
    return second


class FirstScores:
    """A's score in each of the main games, for as many as a check may play again."""

    def __init__(self) -> None:
        self._blocks: list[np.ndarray] = []
        self.games = 0

    def add(self, games: Games) -> None:
        if self.games < DEFAULT_CAP:
            self._blocks.append(games.scores.astype(np.float16))
            self.games += len(games)

    def beside(self, blocks: Iterator[tuple[int, Games]]) -> Iterator[tuple[Games, np.ndarray]]:
        """Each block of the check, with the scores of those of its pairs that are here."""
        scores = np.concatenate([np.zeros(0, np.float16), *self._blocks])
        for _, games in blocks:
            start = 2 * int(games.pair[0])
            yield games, scores[start : start + len(games)].astype(np.float64)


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
    second = replace(matchup, player_a=player, player_b=player)
    model = ValueModel(matchup.figures, matchup.rules)
    shifts = ValueModel(matchup.figures, matchup.rules, paired=True)
    starter, starter_shift = Mean(), Difference()
    blocks = session.play([second], max((games + 1) // 2, 1), label=f"Checking with {player}")
    for block, before in scores.beside(blocks):
        model.add(block)
        starter.add(_starter_scores(block.scores))
        if len(before):
            shared = cut(block, 0, len(before) // 2)
            change = shared.scores - before
            shifts.add(shared, (change[::2] + change[1::2]) / 2)
            starter_shift.add(_starter_scores(shared.scores) - _starter_scores(before))
    if not model.pairs:
        return None
    values = model.values(band=main.band, within=main.within)
    return LevelCheck(
        player=player,
        main=main,
        values=values,
        shifts=shifts.values(band=main.band, within=main.within),
        starter_score=starter.estimate(),
        starter_shift=starter_shift.estimate(),
        rank_correlation=rank_correlation(main, values),
    )


def _starter_scores(scores: np.ndarray) -> np.ndarray:
    return np.asarray((scores[::2] + 1 - scores[1::2]) / 2)
