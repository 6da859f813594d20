"""Which teams are worth bringing, when the opponent chooses among the same ones."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tfg_sim.analysis.metagame import Cycle, Dominance, Share, Standings
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.players.kinds import Player
from tfg_sim.studies.budget import Budget
from tfg_sim.studies.compare.matrix import Matrix, matrix, play_matrix
from tfg_sim.studies.result import Result
from tfg_sim.studies.session import Folder, Session
from tfg_sim.studies.words import listed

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

    @property
    def summary(self) -> str:
        if math.isnan(self.mixture[0].weight.value):
            return "Too few games were played to find the metagame."
        return " ".join(filter(None, [self._mixture(), self._dominated(), self._cycles()]))

    def _mixture(self) -> str:
        used = sorted((s for s in self.mixture if s.weight.value), key=lambda s: -s.weight.value)
        if used[0].weight.interval[0] == 1:
            return f"{used[0].name} is the one team to bring: none of the others beats it."
        shares = [
            "{} {:.0%} ({:.0%} to {:.0%})".format(s.name, s.weight.value, *s.weight.interval)
            for s in used
        ]
        maybe = [s.name for s in self.mixture if not s.weight.value and s.weight.interval[1]]
        doubt = f" Within sampling error, {listed(maybe)} may belong in it." if maybe else ""
        return f"The mixture that no team here beats is {listed(shares)}.{doubt}"

    def _dominated(self) -> str:
        if not self.dominated:
            return "No team is clearly dominated."
        names = [f"{one.team} (by {one.by})" for one in self.dominated]
        return f"Dominated, so never worth bringing: {listed(names)}."

    def _cycles(self) -> str:
        if not self.cycles:
            return "No three teams clearly beat each other in a cycle." * (len(self.names) > 2)
        a, b, c = self.cycles[0].teams
        more = f": the clearest of {self.cycle_count:,} cycles" if self.cycle_count > 1 else ""
        return f"{a} beats {b}, which beats {c}, which beats {a}{more}."

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Metagame: {self.summary}>"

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
    teams: Iterable[Team | Field] | Mapping[str, Team],
    *,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = None,
    store: Folder | None = None,
    cluster: str | None = None,
    progress: bool | None = None,
) -> Metagame:
    """Play the round robin of `matrix`, and find its Nash mixture, dominated teams and cycles."""
    return Metagame.of(
        matrix(
            teams,
            games=games,
            margin=margin,
            player=player,
            rules=rules,
            seed=seed,
            workers=workers,
            store=store,
            cluster=cluster,
            progress=progress,
        )
    )


def play_metagame(session: Session, teams: Iterable[Team | Field], budget: Budget) -> Metagame:
    """The same, within a larger study's session."""
    return Metagame.of(play_matrix(session, teams, budget))
