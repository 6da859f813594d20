"""A set of fitted weights, and the file that keeps each under its feature's name."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfg_sim.game.errors import InputError
from tfg_sim.players.features import FEATURE_NAMES, HIDDEN, TERM_NAMES

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.npz")
ROW_NAMES = (
    *(f"{role}/{name}" for role in ("on_turn", "off_turn") for name in FEATURE_NAMES),
    "bias",
    "output",
)


@dataclass(frozen=True)
class Weights:
    """`network` has a row for each of `ROW_NAMES`, and `ordering` a weight for each term."""

    network: NDArray[np.float32] = field(compare=False, repr=False)
    ordering: NDArray[np.float32] = field(compare=False, repr=False)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        content = self.network.tobytes() + self.ordering.tobytes()
        object.__setattr__(self, "digest", hashlib.sha256(content).hexdigest()[:8])

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(
            file,
            format=FORMAT,
            rows=np.array(ROW_NAMES),
            network=self.network,
            terms=np.array(TERM_NAMES),
            ordering=self.ordering,
        )
        return file.getvalue()


def random_weights(rng: np.random.Generator) -> Weights:
    network = rng.normal(0, 0.05, (len(ROW_NAMES), HIDDEN)).astype(np.float32)
    return Weights(network, np.zeros(len(TERM_NAMES), np.float32))


def load_weights(path: Path) -> Weights:
    """A feature that the file does not name weighs nothing."""
    with np.load(path) as file:
        rows, terms = file["rows"].tolist(), file["terms"].tolist()
        if file["format"] > FORMAT or {*rows, *terms} - {*ROW_NAMES, *TERM_NAMES}:
            raise InputError(f"{path} holds weights of another release of tfg-sim. Fit them again.")
        return Weights(
            _in_order(ROW_NAMES, rows, file["network"]),
            _in_order(TERM_NAMES, terms, file["ordering"]),
        )


def _in_order(wanted: Sequence[str], names: Sequence[str], values: Any) -> NDArray[np.float32]:
    place = {name: place for place, name in enumerate(wanted)}
    found = np.zeros((len(wanted), *values.shape[1:]), np.float32)
    found[[place[name] for name in names]] = values
    return found


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)
