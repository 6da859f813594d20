"""The running totals of one matchup."""

from __future__ import annotations

import numpy as np

from tfg_sim.analysis.estimate import Mean
from tfg_sim.game.limits import MAX_TURN_LIMIT
from tfg_sim.game.terms import Ending
from tfg_sim.runs.games import NOBODY, A, B, Games


def starter_scores(scores: np.ndarray) -> np.ndarray:
    """The starter's mean score in each pair, from A's score in each game."""
    return np.asarray((scores[::2] + 1 - scores[1::2]) / 2)


class Tally:
    """Wins, endings, A's score, the starter's score and the length of games."""

    def __init__(self, turn_limit: int = MAX_TURN_LIMIT) -> None:
        self.wins_a = self.wins_b = self.unfinished = 0
        self.endings = {ending.name.lower(): 0 for ending in Ending if ending != Ending.NONE}
        self.score = Mean()
        self.starter_score = Mean()
        self.turns = Mean(0, turn_limit)

    @property
    def games(self) -> int:
        return self.wins_a + self.wins_b + self.unfinished

    def add(self, games: Games) -> None:
        self.wins_a += int(np.count_nonzero(games.winner == A))
        self.wins_b += int(np.count_nonzero(games.winner == B))
        self.unfinished += int(np.count_nonzero(games.winner == NOBODY))
        counts = np.bincount(games.ending, minlength=len(Ending))
        for name in self.endings:
            self.endings[name] += int(counts[Ending[name.upper()]])
        self.score.add(games.pair_scores)
        self.starter_score.add(starter_scores(games.scores))
        self.turns.add(games.turns.reshape(-1, 2).mean(axis=1))
