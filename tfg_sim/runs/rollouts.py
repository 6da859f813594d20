"""Games played on from positions. They belong to no matchup, so they have no store or cluster."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Action
from tfg_sim.game.team import Team
from tfg_sim.players.kinds import player_name, player_spec
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.played import Played
from tfg_sim.runs.progress import CancelToken, Progress
from tfg_sim.runs.record import Record
from tfg_sim.runs.seeds import stage_seeds
from tfg_sim.runs.session import SCREENER, STRANGE_BOARD, WEAK_PLAY, is_strange
from tfg_sim.runs.setup import Setup
from tfg_sim.runs.terminal import cancel_on_ctrl_c, compiling, observer_of
from tfg_sim.runs.workers import worker_count

if TYPE_CHECKING:
    from tfg_sim.engine.match import Match

Job = TypeVar("Job")
Done = TypeVar("Done")

_EXPERT = "search:4"  # its choice is always looked at, whatever the screening makes of it
_SCORES = {0: 1.0, 1: 0.0, None: 0.5}  # seat 0's, by the winner
_BLOCKS = (50, 50, 50, 10, 4, 2)  # games in one job, by the player's level


class Start:
    """Where rollouts begin: a match that waits for a choice or is over, and perhaps that choice."""

    def __init__(self, match: Match, first: Action | None = None) -> None:
        self.match, self.first, after = match, first, match.copy()
        match.legal_actions()  # listed now, so that threads only read the match
        if first:
            after.apply(first)
        ended = after.outcome
        self.score = _SCORES[ended.winner] if ended else None

    def judged(self, player: str) -> float:
        from tfg_sim.runs.computer import judge

        if self.score is not None:
            return self.score
        return judge(self.match, [self.first] if self.first else [], player)[0]

    def rolled_out(self, games: range, player: str, seed: int) -> tuple[NDArray[np.float64], int]:
        from tfg_sim.runs.computer import roll_out

        if self.score is not None:
            return np.full(len(games), self.score), 0
        return roll_out(self.match, games, player, seed, self.first)


@dataclass(frozen=True)
class Prospect:
    """A chance to win, or the gap between two: `base` plus seat 0's weighted chances at starts."""

    terms: tuple[tuple[float, Start], ...]
    base: float = 0.0

    def of_seat(self, seat: int) -> Prospect:
        """Seat 0's chance as this seat's."""
        return Prospect((), 1.0) - self if seat else self

    def __sub__(self, other: Prospect) -> Prospect:
        negated = ((-weight, start) for weight, start in other.terms)
        return Prospect((*self.terms, *negated), self.base - other.base)

    @property
    def exact(self) -> float | None:
        """Its value, if the game is over at every start."""
        if any(start.score is None for _, start in self.terms):
            return None
        return self.base + sum(weight * (start.score or 0) for weight, start in self.terms)

    def judged(self, player: str) -> float:
        """By a `search` player's evaluation, which plays no games."""
        return self.base + sum(weight * start.judged(player) for weight, start in self.terms)


class Sitting:
    """Threads, an observer, a cancel token and Ctrl-C, for games that a `Session` cannot play.

    Use it in a `with` block.
    """

    def __init__(self, options: RunOptions) -> None:
        self.options, self.workers = options, worker_count(options.workers)
        self._cancel, self._observer = (
            options.cancel or CancelToken(),
            observer_of(options.progress),
        )
        self._progress, self.games = Progress(), 0

    def __enter__(self) -> Self:
        from tfg_sim.runs import loop

        if not loop.is_compiled():
            self._say(compiling())
            loop.warm_up()
        self._open = ExitStack()
        self._open.enter_context(cancel_on_ctrl_c(self._cancel, lambda: True, self._say))
        self._pool = ThreadPoolExecutor(self.workers, thread_name_prefix="tfg-sim")
        self._open.callback(self._pool.shutdown, wait=False, cancel_futures=True)
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)

    def _say(self, note: str) -> None:
        self._observer(Progress(note=note))

    def tell(self, **changes: Any) -> None:
        self._progress = replace(self._progress, **changes)
        self._observer(self._progress)

    def begin(self, stage: str, expected_games: int | None) -> None:
        self._progress = Progress(stage, expected_games=expected_games)
        self.tell()

    def count(self, games: int) -> None:
        self.games += games
        self.tell(games=self._progress.games + games)

    @property
    def interrupted(self) -> bool:
        return self._cancel.cancelled

    def map(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> Iterator[Done]:
        """In order, until the jobs run out or the sitting is cancelled."""
        waiting = iter(jobs)
        under_way: deque[Future[Done]] = deque()
        try:
            while not self.interrupted:
                more = islice(waiting, 4 * self.workers - len(under_way))
                under_way += (self._pool.submit(work, job) for job in more)
                if not under_way:
                    return
                yield under_way.popleft().result()
        finally:
            for future in under_way:
                future.cancel()


class Rollouts(Sitting):
    """Luck-adjusted rollouts, as in GNU Backgammon. Games of one number have the same dice."""

    def __init__(self, study: str, match: Match, options: RunOptions) -> None:
        super().__init__(options)
        if not isinstance(options.player, str):
            cause = f"Rollouts are played by the computer, not by {player_name(options.player)}."
            raise InputError(cause, 'Name a player, such as "search".', key="player")
        self.player = player_spec(options.player)
        self.screener = self.player.lend_weights(SCREENER) if self.player.level else self.player
        self.expert = self.player.lend_weights(_EXPERT)
        self.turns = 0  # played in the latest stage
        pieces = match.position.pieces
        teams = tuple(Team(tuple(p.figure for p in pieces if p.seat == s)) for s in range(2))
        self._setup = Setup(study, teams, match.rules, (str(self.player),), options.seed, {})
        self._seeds = stage_seeds(options.seed)
        self._warnings: list[str] = []
        if not self.player.level:
            self.warn(WEAK_PLAY.format(self.player))
        if is_strange(match.rules.board, self.player):
            self.warn(STRANGE_BOARD)

    def warn(self, text: str) -> None:
        self._warnings.append(text)
        warnings.warn(text, stacklevel=4)

    def blocks(
        self,
        prospects: Sequence[Prospect],
        games: int,
        stage: str,
        *,
        screening: bool = False,
        open_ended: bool = False,
    ) -> Generator[NDArray[np.float64]]:
        """Each prospect's value in each game, as `[prospect, game]`. Each call has fresh dice.

        `open_ended` says that the caller may well stop before `games`.
        """
        player, seed = self.screener if screening else self.player, next(self._seeds)
        starts = list(dict.fromkeys(start for one in prospects for _, start in one.terms))
        played, size = sum(start.score is None for start in starts), _BLOCKS[player.level]
        firsts = range(0, games, size)
        jobs = ((start, range(n, min(n + size, games))) for n in firsts for start in starts)
        done = self.map(lambda job: job[0].rolled_out(job[1], player, seed), jobs)
        self.turns = 0
        self.begin(stage, None if open_ended else games * played)
        try:
            for _ in firsts:
                results = list(islice(done, len(starts)))
                if len(results) < len(starts):
                    return
                scores = {start: one for start, (one, _) in zip(starts, results, strict=True)}
                self.turns += sum(turns for _, turns in results)
                self.count(played * len(scores[starts[0]]))
                yield np.array(
                    [one.base + sum(w * scores[s] for w, s in one.terms) for one in prospects]
                )
        finally:
            self.tell(done=True)

    def record(self) -> Record:
        return replace(
            Record.of(self._setup, Played((), self.workers, None)),
            games=self.games,
            warnings=tuple(self._warnings),
            interrupted=self.interrupted,
        )
