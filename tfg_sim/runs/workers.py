"""Where games are played on this machine."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tfg_sim.game.errors import InputError
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup

MAX_WORKERS = 1024

Stop = NDArray[np.uint8]
Task = Sequence[tuple[Matchup, range]]
Done = list[tuple[Games, float]]  # for each range of a task, its games and the seconds they took


class Workers(Protocol):
    task_seconds: float  # long enough to hide a task's overhead

    @property
    def window(self) -> int:
        """How many tasks to keep under way, so that a slow one leaves no worker idle."""
        ...

    def submit(self, task: Task, stop: Stop) -> Future[Done]: ...

    def close(self) -> None: ...


def play_task(task: Task, stop: Stop | None = None) -> Done:
    from tfg_sim.runs.loop import play_pairs

    done = []
    for matchup, pairs in task:
        began = time.perf_counter()
        games = play_pairs(matchup, pairs.start, len(pairs), stop)
        done.append((games, time.perf_counter() - began))
        if len(games) < 2 * len(pairs):
            break
    return done


def games_a_second(matchup: Matchup, *, seconds: float = 0.3) -> float:
    """The speed of one core: this thread's own time is counted, whatever else is running."""
    from tfg_sim.runs.loop import play_pairs, warm_up

    warm_up()
    play_pairs(matchup, 0, 1)  # builds its tables
    played, began = 0, time.thread_time()
    while (took := time.thread_time() - began) < seconds:
        played += len(play_pairs(matchup, played, played // 4 + 1)) // 2
    return 2 * played / took


def worker_count(workers: int | None) -> int:
    """The number asked for, checked; by default, the cores that this process may use."""
    if workers is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not isinstance(workers, int | np.integer) or not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"The number of workers must be from 1 to {MAX_WORKERS}, not {workers}.")
    return int(workers)


class Threads:
    task_seconds = 0.05

    def __init__(self, count: int) -> None:
        self.window = 8 * count
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="tfg-sim")

    def submit(self, task: Task, stop: Stop) -> Future[Done]:
        return self._pool.submit(play_task, task, stop)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Caller:
    """The calling thread, a pair at a time: a user's player may keep state, or ask a person."""

    task_seconds = 0.0
    window = 1

    def submit(self, task: Task, stop: Stop) -> Future[Done]:
        future: Future[Done] = Future()
        future.set_result(play_task(task, stop))
        return future

    def close(self) -> None:
        pass
