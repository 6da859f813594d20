"""Seeds, and every way in which a study gets games that share no luck with its others.

A pair's luck depends on its matchup's seed and its own number alone. So matchups with one seed are
paired, and fresh games need another seed or far-off numbers. New work takes `stage_seeds`. The
other ways stay because stored runs find their games by them.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from itertools import count
from numbers import Integral

import numpy as np

from tfg_sim.game.errors import InputError
from tfg_sim.game.names import name_key

MAX_SEED = 2**63 - 1
FRESH_PAIRS = 10**9  # the first of a range that a study's other games never reach

_STRIDE = 0x9E3779B97F4A7C15  # far from any seed that a user would try next


def checked_seed(seed: object) -> int:
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    return int(seed)


def stage_seeds(seed: int) -> Iterator[int]:
    """One for each stage of a study that follows the games under `seed` itself."""
    return ((seed + stage * _STRIDE) % (MAX_SEED + 1) for stage in count(1))


def named_seed(seed: int, name: str) -> int:
    """One for each name, such as a figure's, whatever else the study plays."""
    digest = hashlib.sha256(f"{seed} {name_key(name)}".encode(errors="replace")).digest()
    return int.from_bytes(digest) % MAX_SEED


def opposite_seed(seed: int) -> int:
    """For games that are played beside those under `seed`, and must not depend on them."""
    return (seed + MAX_SEED // 2) % MAX_SEED


def drawn_seed(rng: np.random.Generator) -> int:
    """For a search that draws its candidates from `rng` too."""
    return int(rng.integers(MAX_SEED))
