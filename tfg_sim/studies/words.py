"""Lists and estimates, as the studies' sentences give them."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tfg_sim.analysis.estimate import Estimate


def listed(phrases: Iterable[str], most: int = 5) -> str:
    """`A, B and C`; or the first `most` and how many more, if that is shorter."""
    shown = list(phrases)
    if len(shown) > most + 1:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def in_points(change: Estimate) -> str:
    """`+3.1 points (+2.1 to +4.1)`."""
    if math.isnan(change.value):
        return "an unknown amount"
    low, high = change.interval
    return f"{100 * change.value:+z.1f} points ({100 * low:+z.1f} to {100 * high:+z.1f})"


def in_percent(score: Estimate) -> str:
    low, high = score.interval
    return f"{score.value:.1%} over {score.games:,} games (95% interval {low:.1%} to {high:.1%})"
