"""Which teams are worth bringing, when the opponent chooses among the same ones."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tfg_sim.analysis.metagame import Cycle, Dominance, Share, Standings
from tfg_sim.files.paths import FilePath
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.players.kinds import Player
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.studies.compare.matrix import Matrix, Teams, run_matrix
from tfg_sim.studies.result import Result

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, repr=False)
class Metagame(Result):
    """`mixture` says how often to bring each team so that no choice among them beats you.

    `dominated` and `cycles` hold only what is beyond sampling error, and the `unclear` counts are
    of those that the scores show but cannot confirm. `cycles` is the clearest of `cycle_count`.
    """

    matrix: Matrix
    mixture: tuple[Share, ...]
    dominated: tuple[Dominance, ...]
    unclear_dominated: int
    cycles: tuple[Cycle, ...]
    cycle_count: int
    unclear_cycles: int

    @classmethod
    def of(cls, played: Matrix) -> Metagame:
        standings = Standings(played.names, played.score)
        dominated, unclear = standings.dominated()
        mixture, cycles = standings.mixture(), standings.cycles()
        return cls(played, mixture, dominated, unclear, *cycles, record=played.record)

    @property
    def names(self) -> tuple[str, ...]:
        return self.matrix.names

    @property
    def games(self) -> int:
        return self.matrix.games

    def table(self) -> pl.DataFrame:
        """One row for each team. `matrix.table()` has the matchups."""
        import polars as pl

        by = {one.team: one.by for one in self.dominated}
        rows = [
            {"team": share.name}
            | share.weight.columns("weight")
            | {"played": share.played}
            | mean.columns("mean_score")
            | {"games": mean.games, "dominated_by": by.get(share.name)}
            for share, mean in zip(self.mixture, self.matrix.mean_scores, strict=True)
        ]
        return pl.DataFrame(rows, schema_overrides={"dominated_by": pl.String})

    def _json(self) -> dict[str, Any]:
        return self.matrix._json() | {
            "mixture": [share.to_json() for share in self.mixture],
            "dominated": [one.to_json() for one in self.dominated],
            "unclear_dominated": self.unclear_dominated,
            "cycles": [cycle.to_json() for cycle in self.cycles],
            "cycle_count": self.cycle_count,
            "unclear_cycles": self.unclear_cycles,
            "summary": self.summary,
        }


def metagame(
    teams: Teams | None,
    *,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    cluster: str | None = None,
    progress: bool | Observer | None = None,
    cancel: CancelToken | None = None,
) -> Metagame:
    """Play the round robin of `matrix`, and find its Nash mixture, dominated teams and cycles."""
    return Metagame.of(run_matrix(teams, RunOptions.of(locals())))
