"""The options that every study which plays games takes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from tfg_sim.files.paths import user_path
from tfg_sim.game.errors import InputError, located
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.text import quoted
from tfg_sim.players.kinds import Player, checked_player
from tfg_sim.runs.budget import Budget, checked_games, checked_margin
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.seeds import checked_seed
from tfg_sim.runs.workers import worker_count


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """A new option is a field here, its use in `Session`, and a keyword of each public study."""

    games: int | None = None
    margin: float | None = None
    player: str | Player = "search"
    rules: Rules = DEFAULT_RULES
    seed: int = 0
    workers: int | None = None
    store: Path | None = None
    cluster: str | None = None
    progress: bool | Observer | None = None
    cancel: CancelToken | None = None

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> RunOptions:
        """From a public function's `locals()`, on its first line. None stands for the default."""
        given = {f.name: arguments[f.name] for f in fields(cls) if f.name in arguments}
        checked_seed(given.get("seed", 0))  # elsewhere None asks for a random one
        return cls(**{name: value for name, value in given.items() if value is not None})

    def __post_init__(self) -> None:
        for name, check in _CHECKS.items():
            if (value := getattr(self, name)) is not None:
                with located(key=name):
                    object.__setattr__(self, name, check(value))
        for name, kind, wanted in (
            ("cluster", str, "the address of a Dask scheduler"),
            ("cancel", CancelToken, "a CancelToken()"),
        ):
            if not isinstance(value := getattr(self, name), kind | None):
                raise InputError(f"{name} must be {wanted}, not {quoted(value)}.", key=name)
        if not (callable(self.progress) or self.progress in (None, False, True)):
            raise InputError(
                f"progress must be True, False or a function, not {quoted(self.progress)}.",
                key="progress",
            )

    @property
    def open_ended(self) -> bool:
        """Whether it is left to the study how long to play."""
        return self.games is None and self.margin is None

    def budget(self, *, default: int) -> Budget:
        return Budget.of(self.games, self.margin, default=default)


_CHECKS: dict[str, Any] = {
    "margin": checked_margin,
    "games": checked_games,
    "player": checked_player,
    "rules": check_rules,
    "seed": checked_seed,
    "workers": worker_count,
    "store": user_path,
}
