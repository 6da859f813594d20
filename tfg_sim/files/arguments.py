"""The paths that the loading and saving functions are given."""

from __future__ import annotations

import os

from tfg_sim.files.output import FilePath
from tfg_sim.game.errors import InputError
from tfg_sim.game.fields import spread
from tfg_sim.game.text import quoted


def one_path(given: object, call: str) -> FilePath:
    """`call` is an example of the right call."""
    if not isinstance(given, str | os.PathLike) or given == "":
        cause = f"The path of a file is needed, not {quoted(given)}."
        raise InputError(cause, f"Write {call}.", key="path", command_fix="Name a file.")
    return given


def many_paths(given: object, call: str) -> list[FilePath]:
    """A path, a list of them, or None."""
    return [one_path(path, call) for path in spread(given) if path is not None]
