"""The estimators of scores with their luck taken out, which most studies share."""

from __future__ import annotations

from collections.abc import Sequence

from tfg_sim.analysis.estimate import Difference, Estimate, Score
from tfg_sim.analysis.guests import GuestModel
from tfg_sim.analysis.values import Values
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.sampling import Estimator


class Scores(Estimator):
    """A's score in each matchup, and its `changes` from one matchup to another, by their places.

    The margin is for the first score and for every change.
    """

    def __init__(self, *matchups: Matchup, changes: Sequence[tuple[int, int]] = ()) -> None:
        self.matchups, self._ends = matchups, changes
        self.scores, self.changes = [Score() for _ in matchups], [Difference() for _ in changes]

    def add(self, blocks: Sequence[Games]) -> None:
        for score, games in zip(self.scores, blocks, strict=True):
            score.add_games(games)
        for change, (before, after) in zip(self.changes, self._ends, strict=True):
            change.add_games(blocks[before], blocks[after])

    def estimates(self) -> dict[str, Estimate]:
        return {m.a.name: s.estimate() for m, s in zip(self.matchups, self.scores, strict=True)}

    def half_width(self) -> float:
        return max(mean.estimate().half_width for mean in (self.scores[0], *self.changes))


class GuestValue(Estimator):
    """What A's guests are worth in a random team: its score against the field, less a half.

    `known` are values from other games, which may spare it some of its own.
    """

    def __init__(self, matchup: Matchup, name: str, known: Values | None = None) -> None:
        self.matchups, self.name, self._model = [matchup], name, GuestModel(matchup, known)
        self.score, self.value = self._model.score, self._model.estimate

    def add(self, blocks: Sequence[Games]) -> None:
        self._model.add(blocks[0])

    def estimates(self) -> dict[str, Estimate]:
        return {self.name: self.value()}
