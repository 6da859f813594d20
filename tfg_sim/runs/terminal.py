"""A study at a terminal or in a notebook: the bar is its observer, and Ctrl-C cancels it."""

from __future__ import annotations

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from tfg_sim.runs.progress import CancelToken, Observer, Progress

if TYPE_CHECKING:
    import rich.progress

_DELAY = 0.5  # seconds of play before the bar appears
_REDRAW = 0.1


def compiling() -> str:
    """What to say before the compiler's long silence."""
    from tfg_sim.engine.compiler import cache_folder, can_keep_code

    if can_keep_code():
        return "The engine is compiling. This happens once, and takes about half a minute."
    return (
        f"The engine is compiling, which takes half a minute. {cache_folder().parent} cannot be "
        "written, so it will every time: set TFG_SIM_CACHE to a folder that can."
    )


@contextmanager
def cancel_on_ctrl_c(
    token: CancelToken, can_stop_well: Callable[[], bool], say: Callable[[str], None]
) -> Iterator[None]:
    """A second Ctrl-C, or one with no result to give, raises KeyboardInterrupt as usual."""
    in_charge = threading.current_thread() is threading.main_thread()
    if not (in_charge and signal.getsignal(signal.SIGINT) is signal.default_int_handler):
        yield
        return
    presses = 0

    def press(*_: object) -> None:
        nonlocal presses
        presses += 1
        token.cancel()
        if presses > 1 or not can_stop_well():
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, press)
    try:
        yield
    except (KeyboardInterrupt, CancelledError):
        if not presses:
            raise
        say("Interrupted before there was a result.")
        raise KeyboardInterrupt from None  # the compiler's callbacks may have swallowed the first
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def observer_of(progress: bool | Observer | None) -> Observer:
    """None draws the bar on a terminal or in a notebook; False silences the notes too."""
    if callable(progress):
        return progress
    return Bar(progress) if progress is None or progress else lambda _: None


class Bar:
    """Writes on standard error, once the work has taken long enough to need a bar."""

    def __init__(self, always: bool | None) -> None:
        terminal = sys.stderr is not None and sys.stderr.isatty()
        # A program may import ipykernel and still write its JSON to a pipe.
        self._notebook = type(sys.stdout).__module__.startswith("ipykernel.") and not terminal
        self._shown = always or terminal or self._notebook
        self._bar: rich.progress.Progress | None = None
        self._due: float | None = None
        self._line = 0  # the length of the notebook's line

    def __call__(self, progress: Progress) -> None:
        if progress.note or progress.done:
            self._clear()
            if progress.note:
                with suppress(OSError):
                    print(progress.note, file=sys.stderr, flush=True)
        elif self._shown and progress.games:
            now = time.monotonic()
            if self._due is None:
                self._due = now + _DELAY
            elif now >= self._due:
                self._due = now + _REDRAW
                self._draw_line(progress) if self._notebook else self._draw_bar(progress)

    def _clear(self) -> None:
        if self._bar:
            self._bar.stop()
        if self._line:
            print("\r" + " " * self._line, end="\r", flush=True)
        self._bar, self._line = None, 0

    def _draw_line(self, now: Progress) -> None:
        """rich's bar needs ipywidgets in a notebook, where standard error also shows in red."""
        total = f" of {max(now.expected_games, now.games):,}" if now.expected_games else ""
        line = f"{now.stage}: {now.games:,}{total} games".ljust(self._line)
        print("\r" + line, end="", flush=True)
        self._line = len(line)

    def _draw_bar(self, now: Progress) -> None:
        if self._bar is None:
            from rich import console, progress

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TextColumn("{task.completed:,} games"),
                progress.TimeRemainingColumn(),
                console=console.Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            self._bar.add_task(now.stage, completed=now.games)
            self._bar.start()
        (task,) = self._bar.tasks
        task.total = now.expected_games  # through `update`, it would forget its speed
        self._bar.update(task.id, completed=now.games, refresh=True)
