"""Which games a study used. They are played again, or read from the store, when asked for."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from tfg_sim.game.errors import InputError
from tfg_sim.runs.columns import join, pairs_of
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.ranges import Ranges
from tfg_sim.runs.runner import Runner, has_own_player
from tfg_sim.runs.workers import Threads

if TYPE_CHECKING:
    import polars as pl

_ROWS_BLOCK = 20_000  # pairs


def matchup_key(matchup: Matchup) -> Hashable:
    """Unlike equality, this tells teams apart by name, and takes players that have no hash."""
    players = [p if isinstance(p, str) else id(p) for p in (matchup.player_a, matchup.player_b)]
    a, b = matchup.a, matchup.b
    return (a, a.name, b, b.name, matchup.rules, *players, matchup.seed)


@dataclass
class Series:
    """The pairs of one matchup."""

    matchup: Matchup
    pairs: Ranges = field(default_factory=Ranges)
    kept: list[Games] = field(default_factory=list)  # a user's player may not play the same again

    def add(self, games: Games) -> None:
        self.pairs.add(pairs_of(games))
        if has_own_player(self.matchup):
            self.kept.append(games)

    def copy(self) -> Series:
        return Series(self.matchup, Ranges(self.pairs), self.kept.copy())


@dataclass(frozen=True)
class Played:
    series: tuple[Series, ...]
    workers: int
    store: Path | None
    outdated: bool = False  # so that only the store has these games

    @property
    def games(self) -> int:
        return 2 * sum(len(series.pairs) for series in self.series)

    def rows(self) -> pl.DataFrame:
        import polars as pl

        from tfg_sim.runs.rows import SCHEMA, rows_of

        if (stored := self._stored_rows()) is not None:
            return stored
        if self.outdated:
            raise InputError(
                f"{self.store} no longer holds these games, and an earlier release played them.",
                "Put the folder back.",
            )
        with closing(Threads(self.workers)) as threads, closing(Runner(threads)) as runner:
            frames = [
                rows_of(series.matchup, games, number)
                for number, series in enumerate(self.series)
                for games in _games_of(series, runner)
            ]
        return pl.concat([pl.DataFrame(schema=SCHEMA), *frames], rechunk=True)

    def _stored_rows(self) -> pl.DataFrame | None:
        """None if there is no store, or if it has since been moved or emptied."""
        if self.store is None:
            return None
        from tfg_sim.runs.store import select_rows

        try:
            rows = select_rows(
                self.store, [(s.matchup, s.pairs) for s in self.series], self.outdated
            )
        except InputError:
            return None
        return rows if len(rows) == self.games else None


def _games_of(series: Series, runner: Runner) -> Iterable[Games]:
    if series.kept:
        return [join(series.kept)]
    return (
        games
        for pairs in series.pairs
        for _, games in runner.play([series.matchup], pairs, block=_ROWS_BLOCK)
    )
