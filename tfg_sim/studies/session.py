"""The sitting in which a study plays its games: workers, store, progress and Ctrl-C."""

from __future__ import annotations

import os
import signal
import threading
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from tfg_sim.game.errors import InputError
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.players.kinds import Player, checked_player, player_name
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.played import Played, Series, matchup_key
from tfg_sim.runs.runner import BLOCK, Runner
from tfg_sim.runs.setup import Setup
from tfg_sim.runs.workers import Threads, Workers, worker_count
from tfg_sim.studies.budget import MAX_GAMES, Budget
from tfg_sim.studies.progress import Bar, compiling
from tfg_sim.studies.result import Record
from tfg_sim.studies.sides import check_sides

Folder = str | os.PathLike[str]

_WEAK_PLAY = (
    "The {} player is too weak for a verdict: it can be far off, however narrow the interval. "
    "Use search, or search:1 for a quick look."
)


class Session:
    """Use it in a `with` block. The arguments up to `seed` are what the user asked about.

    A store refuses a run in which they differ. It also keeps `options`, which may differ.
    `verdict=False` is for a study that is about the players themselves.
    """

    def __init__(
        self,
        study: str,
        sides: Sequence[Team | Field],
        *,
        rules: Rules = DEFAULT_RULES,
        players: Sequence[str | Player] = ("search",),
        seed: int = 0,
        workers: int | None = None,
        store: Folder | None = None,
        cluster: str | None = None,
        progress: bool | None = None,
        options: Mapping[str, Any] | None = None,
        verdict: bool = True,
    ) -> None:
        check_sides(sides)
        rules = check_rules(rules)
        self.players = tuple(map(checked_player, players))
        self.rules, self.seed = rules, seed
        for side in sides:
            self.matchup(side, side)  # bad input is refused before a store is made
        if (store is not None or cluster) and not all(isinstance(p, str) for p in self.players):
            raise InputError(
                "Your own player cannot use a store or a cluster, since its games may not repeat. "
                "Its rows are kept in memory: save result.rows() instead."
            )
        names = tuple(map(player_name, self.players))
        self._setup = Setup(study, tuple(sides), rules, names, int(seed), dict(options or {}))
        self._workers, self._cluster = worker_count(workers), cluster
        self._store = None if store is None else Path(store).expanduser()
        self._bar = Bar(progress)
        self._series: dict[Hashable, Series] = {}
        self._warnings: list[str] = []
        self._arrived = False
        if cluster and workers is not None:
            self.warn("The number of workers is not used: a cluster has its own.")
        for weak in ("random", "greedy"):
            if verdict and weak in self.players:
                self.warn(_WEAK_PLAY.format(weak))

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            workers = stack.enter_context(closing(self._open_workers()))
            store = None
            if self._store:
                from tfg_sim.runs.store import Store

                store = Store(self._store, self._setup)
            self._runner = Runner(
                workers, store, on_games=self._arrive, on_compile=lambda: self._bar.say(compiling())
            )
            stack.pop_all()
        self._open = ExitStack()
        self._open.callback(self._bar.close)
        in_charge = threading.current_thread() is threading.main_thread()
        if in_charge and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            previous = signal.signal(signal.SIGINT, self._on_ctrl_c)
            self._open.callback(signal.signal, signal.SIGINT, previous)
        self._open.callback(self._runner.close)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._open.close()
        if kind is KeyboardInterrupt:
            self._bar.say("Interrupted before there was a result.")

    def _open_workers(self) -> Workers:
        if not self._cluster:
            return Threads(self._workers)
        from tfg_sim.runs.cluster import Cluster

        return Cluster(self._cluster, self._bar.say)

    def _on_ctrl_c(self, *_: object) -> None:
        at_once = self.interrupted or self._runner.compiling or not self._arrived
        self._runner.interrupt()
        if at_once:
            raise KeyboardInterrupt

    def _arrive(self, games: int) -> None:
        self._arrived = True
        self._bar.advance(games)

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C was pressed. From then on, `play` yields nothing."""
        return self._runner.interrupted

    def warn(self, text: str) -> None:
        """Warn the user now, and keep the warning in the record."""
        if text not in self._warnings:
            self._warnings.append(text)
            self._bar.close()
            warnings.warn(text, stacklevel=3)

    def warn_unmet(self, budget: Budget) -> None:
        if not self.interrupted:
            self.warn(f"The margin of {budget.margin:g} was not reached in {budget.games:,} games.")

    def matchup(self, a: Team | Field, b: Team | Field, **changes: Any) -> Matchup:
        """A matchup under this session's rules and seed. A has its first player, B its last."""
        own: dict[str, Any] = {"rules": self.rules, "seed": self.seed}
        own |= {"player_a": self.players[0], "player_b": self.players[-1]}
        return Matchup(a, b, **own | changes)

    def play(
        self,
        matchups: Sequence[Matchup],
        pairs: int | range,
        *,
        label: str = "Playing",
        until: Callable[[int], bool] | None = None,
        block: int = BLOCK,
    ) -> Iterator[tuple[int, Games]]:
        """Yield (a matchup's place, a block of its games), as `Runner.play` does."""
        pairs = pairs if isinstance(pairs, range) else range(pairs)
        total = 2 * len(pairs) * len(matchups)
        self._bar.begin(label, total if total < MAX_GAMES else None)
        series = [self._series.setdefault(matchup_key(m), Series(m)) for m in matchups]
        with closing(self._runner.play(matchups, pairs, until=until, block=block)) as blocks:
            for number, games in blocks:
                series[number].add(games)
                yield number, games
        if self.interrupted and not self._arrived:  # the compiler's callbacks may swallow the first
            raise KeyboardInterrupt

    def play_within(
        self,
        budget: Budget,
        matchups: Sequence[Matchup],
        half_width: Callable[[int], float],
        *,
        label: str = "Playing",
        block: int = BLOCK,
    ) -> Iterator[tuple[int, Games]]:
        """Play each matchup until `half_width(its place)` meets the budget, or games run out."""
        if budget.margin is None:
            yield from self.play(matchups, budget.pairs, label=label, block=block)
            return
        played, expected = [0] * len(matchups), [0] * len(matchups)
        unmet = set(range(len(matchups)))

        def until(number: int) -> bool:
            width = half_width(number)
            expected[number] = budget.expected_games(played[number], width)
            self.expect(sum(expected))
            if budget.met(width):
                unmet.remove(number)
            return number not in unmet

        for number, games in self.play(
            matchups, budget.pairs, label=label, until=until, block=block
        ):
            played[number] += len(games)
            yield number, games
        if unmet:
            self.warn_unmet(budget)

    def rounds(
        self,
        matchups: Sequence[Matchup],
        pairs: int | range,
        *,
        label: str = "Playing",
        block: int = BLOCK,
    ) -> Iterator[list[Games]]:
        """Yield the same block of pairs from every matchup, for paired comparisons."""
        blocks: list[Games] = []
        for _, games in self.play(matchups, pairs, label=label, block=block):
            blocks.append(games)
            if len(blocks) == len(matchups) and len(games) == len(blocks[0]):
                yield blocks
                blocks = []

    def expect(self, games: int) -> None:
        """Tell the progress bar how many games the present call will probably come to."""
        self._bar.total = games

    def record(self, matchups: Iterable[Matchup] | None = None) -> Record:
        """The record of all the games so far, or of those of some matchups."""
        keys = self._series if matchups is None else dict.fromkeys(map(matchup_key, matchups))
        series = tuple(self._series[key].copy() for key in keys if key in self._series)
        played = Played(series, self._workers, self._store and self._store.resolve())
        return replace(
            Record.of(self._setup, played),
            warnings=tuple(self._warnings),
            interrupted=self.interrupted,
            resumed_games=min(self._runner.resumed_games, played.games),
        )
