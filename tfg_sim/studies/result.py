"""What every study that plays games gives back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import tfg_sim
from tfg_sim.game.roster import unmodelled_names
from tfg_sim.game.rules import Rules
from tfg_sim.game.shown import Summarised
from tfg_sim.game.wording import count
from tfg_sim.players.kinds import player_name
from tfg_sim.runs.played import Played
from tfg_sim.runs.setup import Setup, changed_rules, rules_in_words

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

STAND_IN = (
    "The board, the card texts and the built-in figures come from Pokémon Duel, "
    "and stand in for the tabletop game's."
)


@dataclass(frozen=True)
class Record:
    """How a result was made. The roster hash covers the figures that could appear in it."""

    version: str
    roster_hash: str
    rules: Rules = field(repr=False)
    players: tuple[str, ...]
    seed: int
    games: int
    unmodelled: tuple[str, ...]
    warnings: tuple[str, ...]
    interrupted: bool
    resumed_games: int = field(compare=False)
    _played: Played = field(compare=False, repr=False)

    @classmethod
    def of(cls, setup: Setup, played: Played) -> Record:
        """The record of a run in which nothing went amiss."""
        matchups = [series.matchup for series in played.series]
        players = (player_name(p) for one in matchups for p in (one.player_a, one.player_b))
        figures = {*setup.figures, *(figure for one in matchups for figure in one.figures)}
        return cls(
            version=tfg_sim.__version__,
            roster_hash=setup.roster_hash,
            rules=setup.rules,
            players=tuple(dict.fromkeys((*setup.players, *players))),
            seed=setup.seed,
            games=played.games,
            unmodelled=unmodelled_names(figures),
            warnings=(),
            interrupted=False,
            resumed_games=0,
            _played=played,
        )

    def __str__(self) -> str:
        return (
            f"tfg-sim {self.version}, roster {self.roster_hash}, {rules_in_words(self.rules)}, "
            f"played by {', '.join(self.players)}, seed {self.seed}, "
            f"{count(self.games, 'game')}. {STAND_IN}"
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "roster_hash": self.roster_hash,
            "rules": changed_rules(self.rules),
            "players": list(self.players),
            "seed": self.seed,
            "games": self.games,
            "stand_in": STAND_IN,
        }


@dataclass(frozen=True, repr=False)
class Result(Summarised, ABC):
    record: Record = field(kw_only=True, repr=False)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        """The figures in it that are not fully played."""
        return self.record.unmodelled

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C cut it short, so that it rests on fewer games than were asked for."""
        return self.record.interrupted

    def rows(self) -> pl.DataFrame:
        """One row per game. The games are read from the store, or else played again."""
        return self.record._played.rows()

    @abstractmethod
    def table(self) -> pl.DataFrame:
        """The result as a table."""

    def to_pandas(self) -> pd.DataFrame:
        return self.table().to_pandas()

    @abstractmethod
    def _json(self) -> dict[str, Any]:
        """The study's own fields."""

    def to_json(self) -> dict[str, Any]:
        return self._json() | {
            "unmodelled": list(self.unmodelled),
            "warnings": list(self.record.warnings),
            "interrupted": self.interrupted,
            "resumed_games": self.record.resumed_games,
            "record": self.record.to_json(),
        }
