"""The one table of markers: all that a figure can carry in a match, besides a condition."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tfg_sim.game.position import Piece


@dataclass(frozen=True)
class Marker:
    field: str  # of `Piece`, and of the engine's `State`
    label: Callable[[Any], str]  # beside a figure on a drawn board
    gained: Callable[[Any], str]  # what a replay says of a figure that gets it
    on_bench: bool = False  # whether a figure off the field can hold it

    def of(self, piece: Piece) -> Any:
        return getattr(piece, self.field)

    def is_on(self, piece: Piece) -> bool:
        return bool(self.of(piece) != getattr(Piece, self.field))


MARKERS = (
    Marker("waits_now", lambda _: "waiting", lambda _: "must wait a turn", on_bench=True),
    Marker("waits_next", lambda _: "waiting", lambda _: "must wait a turn", on_bench=True),
    Marker("waits_until", lambda _: "waiting", "must wait until turn {} is over".format, True),
    Marker("slow", lambda _: "slow", lambda _: "has 1 MP less"),
    Marker("defend", lambda _: "X Defend", "will endure {} damage in its next battle".format),
    Marker(
        "charge",
        "{:+}".format,
        lambda n: f"will do {abs(n)} {'more' if n > 0 else 'less'} damage in its next battle",
    ),
    Marker("guard", lambda _: "guarded", lambda _: "is guarded in its next battle"),
)


def labels(piece: Piece) -> list[str]:
    """Its condition and its markers, each in a word or two."""
    held = [marker.label(marker.of(piece)) for marker in MARKERS if marker.is_on(piece)]
    return list(dict.fromkeys([str(piece.condition), *held] if piece.condition else held))


def gains(old: Piece, new: Piece, turn_passed: bool) -> list[str]:
    """The markers that a figure has got, as phrases that follow its name."""
    got = {m.field: m for m in MARKERS if m.is_on(new) and m.of(new) != m.of(old)}
    # A Wait goes from `waits_next` to `waits_now` as the turn passes, and the bench's own delay
    # of the turn at hand is no news.
    if old.waits_next or not turn_passed or "waits_until" in got:
        got.pop("waits_now", None)
    if "waits_until" in got:
        got.pop("waits_next", None)
    return list(dict.fromkeys(marker.gained(marker.of(new)) for marker in got.values()))
