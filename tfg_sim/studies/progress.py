"""A progress bar on standard error, for work that takes long enough to need one."""

from __future__ import annotations

import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_DELAY = 0.5  # seconds of play before the bar appears
_REDRAW = 0.1


def compiling() -> str:
    """What to say before the compiler's long silence."""
    from tfg_sim.engine.compiler import cache_folder, can_keep_code

    if can_keep_code():
        return "The engine is compiling. This happens once, and takes about a minute."
    return (
        f"The engine is compiling, which takes about a minute. {cache_folder().parent} cannot be "
        "written, so it will every time: set TFG_SIM_CACHE to a folder that can."
    )


class Bar:
    """`shown=None` draws it on a terminal or in a notebook; False also silences `say`."""

    def __init__(self, shown: bool | None) -> None:
        self._silent = shown is False
        terminal = sys.stderr is not None and sys.stderr.isatty()
        self._notebook = "ipykernel" in sys.modules and not terminal
        self._shown = terminal or self._notebook if shown is None else shown
        self._bar: tuple[Progress, TaskID] | None = None
        self._due: float | None = None
        self._line = 0  # the length of the notebook's line
        self.begin("", None)

    def begin(self, label: str, total: int | None) -> None:
        self._label, self.total, self._done = label, total, 0
        if self._bar:
            progress, task = self._bar
            progress.remove_task(task)
            self._bar = progress, progress.add_task(label, total=total)

    def advance(self, games: int) -> None:
        self._done += games
        if not self._shown:
            return
        now = time.monotonic()
        if self._due is None:
            self._due = now + _DELAY
        elif now >= self._due:
            self._due = now + _REDRAW
            self._draw_line() if self._notebook else self._draw_bar()

    def say(self, text: str) -> None:
        if not self._silent:
            self.close()
            with suppress(OSError):
                print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._bar:
            self._bar[0].stop()
        if self._line:
            print("\r" + " " * self._line, end="\r", flush=True)
        self._bar, self._line = None, 0

    def _draw_line(self) -> None:
        """rich's bar needs ipywidgets in a notebook, where standard error also shows in red."""
        total = f" of {max(self.total, self._done):,}" if self.total else ""
        line = f"{self._label}: {self._done:,}{total} games".ljust(self._line)
        print("\r" + line, end="", flush=True)
        self._line = len(line)

    def _draw_bar(self) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

            progress = Progress(
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                TextColumn("{task.completed:,} games"),
                TimeRemainingColumn(),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self._bar = progress, progress.add_task(self._label, total=self.total)
            progress.start()
        progress, task = self._bar
        progress.tasks[0].total = self.total  # through `update`, it would forget its speed
        progress.update(task, completed=self._done, refresh=True)
