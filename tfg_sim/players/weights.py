"""A set of fitted weights, and the file that keeps each under its feature's name."""

from __future__ import annotations

import hashlib
import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfg_sim.files.paths import FilePath, user_path
from tfg_sim.game.board import Board
from tfg_sim.game.errors import InputError
from tfg_sim.players.features import FEATURE_NAMES, HIDDEN, TERM_NAMES

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.npz")
MOST_BYTES, HEAVIEST = 1 << 22, 1000.0  # far beyond any fit
ROW_NAMES = (
    *(f"{role}/{name}" for role in ("on_turn", "off_turn") for name in FEATURE_NAMES),
    "bias",
    "output",
)
_FIT, _FIT_COMMAND = "Make a file with fit(...).save(path).", "Make a file with `tfg-sim fit`."


@dataclass(frozen=True)
class Weights:
    """`network` has a row for each of `ROW_NAMES`, and `ordering` a weight for each term."""

    network: NDArray[np.float32] = field(compare=False, repr=False)
    ordering: NDArray[np.float32] = field(compare=False, repr=False)
    board: str = ""  # the `board_key` that they were fitted on
    source: str = ""  # the file that they were read from, as the user named it
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        content = self.network.tobytes() + self.ordering.tobytes()
        object.__setattr__(self, "digest", hashlib.sha256(content).hexdigest()[:8])

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(
            file,
            format=FORMAT,
            board=self.board,
            rows=np.array(ROW_NAMES),
            network=self.network,
            terms=np.array(TERM_NAMES),
            ordering=self.ordering,
        )
        return file.getvalue()


def board_key(board: Board) -> str:
    """The same for boards that differ only in their drawing."""
    layout = board.neighbours, [sorted(entries) for entries in board.entries], board.goals
    return f"{zlib.crc32(repr(layout).encode()):08x}"


def load_weights(path: FilePath) -> Weights:
    """A feature that the file does not name weighs nothing."""
    try:
        with zipfile.ZipFile(user_path(path)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise ValueError
        with np.load(user_path(path)) as file:
            return _weights_in(file, str(path))
    except InputError:
        raise
    except OSError as error:
        cause = error.strerror or "it is damaged"
    except Exception:  # zipfile and numpy have many ways to refuse a file
        cause = "it is damaged, or is no file of weights"
    raise InputError(f"Cannot read the weights in {path}: {cause}.", _FIT, command_fix=_FIT_COMMAND)


def _weights_in(file: Any, source: str) -> Weights:
    rows, terms = file["rows"].tolist(), file["terms"].tolist()
    if file["format"] > FORMAT or {*rows, *terms} - {*ROW_NAMES, *TERM_NAMES}:
        cause = f"{source} holds weights of another release of tfg-sim."
        raise InputError(cause, _FIT, command_fix=_FIT_COMMAND)
    network = _in_order(ROW_NAMES, rows, file["network"])
    ordering = _in_order(TERM_NAMES, terms, file["ordering"])
    if (network.shape[1:], ordering.ndim) != ((HIDDEN,), 1):
        raise ValueError
    if not all((np.abs(part) < HEAVIEST).all() for part in (network, ordering)):
        raise ValueError
    return Weights(network, ordering, str(file.get("board", "")), source)


def _in_order(wanted: Sequence[str], names: Sequence[str], values: Any) -> NDArray[np.float32]:
    place = {name: place for place, name in enumerate(wanted)}
    found = np.zeros((len(wanted), *values.shape[1:]), np.float32)
    found[[place[name] for name in names]] = values
    return found


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)
