"""Sets of pair numbers, held as a few ranges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator


class Ranges:
    """Disjoint ranges in rising order. Those that touch are merged, so a long run stays one."""

    def __init__(self, ranges: Iterable[range] = ()) -> None:
        self._ranges: list[range] = []
        for new in ranges:
            self.add(new)

    def __iter__(self) -> Iterator[range]:
        return iter(self._ranges)

    def __len__(self) -> int:
        return sum(map(len, self._ranges))

    def add(self, new: range) -> None:
        touching = [r for r in self._ranges if r.start <= new.stop and new.start <= r.stop]
        merged = range(
            min(r.start for r in (new, *touching)), max(r.stop for r in (new, *touching))
        )
        apart = [r for r in self._ranges if r not in touching]
        self._ranges = sorted([*apart, merged], key=lambda r: r.start)

    def missing(self, wanted: range) -> Iterator[range]:
        """The parts of `wanted` that are not in the set."""
        start = wanted.start
        for held in self._ranges:
            if gap := range(start, min(held.start, wanted.stop)):
                yield gap
            start = max(start, held.stop)
        if rest := range(start, wanted.stop):
            yield rest
