"""A folder that keeps every game of a run, open for one process to resume or extend."""

from __future__ import annotations

import errno
import time
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import polars as pl
from filelock import FileLock, Timeout

from tfg_sim.game.errors import InputError
from tfg_sim.runs import parts
from tfg_sim.runs.columns import cut, join, pairs_of
from tfg_sim.runs.games import Games
from tfg_sim.runs.manifest import MANIFEST, Manifest
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.parts import Stretch
from tfg_sim.runs.ranges import Ranges
from tfg_sim.runs.setup import Setup

SAVE_SECONDS = 1.0
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


class Store:
    """Games are found by matchup and pair, so any order of play, and any gap, can be resumed."""

    def __init__(self, folder: Path, setup: Setup) -> None:
        self.folder = folder
        # A soft lock is a mere file, which a killed run would leave behind.
        self._lock = FileLock(folder / ".lock", 0, thread_local=False, fallback_to_soft=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise InputError(
                f"Another run is using {folder}.", "Wait for it to end, or use another folder."
            ) from None
        except OSError as error:
            if error.errno in _NO_LOCKS:
                raise InputError(
                    f"Cannot keep a run in {folder}: its drive has no file locks.",
                    "Use a local folder.",
                ) from None
            cause = "it is a file" if folder.is_file() else error.strerror
            raise InputError(f"Cannot keep a run in {folder}: {cause}.") from None
        try:
            self._open(setup)
        except BaseException:
            self._lock.release()
            raise

    def _open(self, setup: Setup) -> None:
        paths = parts.part_paths(self.folder)
        if paths or (self.folder / MANIFEST).exists():
            self._manifest = Manifest.read(self.folder)
        if paths:
            self._manifest.resume(setup)
        else:  # a run that saved no game has no claim on the folder
            self._manifest = Manifest.new(self.folder, setup)
        self._saved: dict[int, list[Stretch]] = defaultdict(list)
        self._held: dict[int, Ranges] = defaultdict(Ranges)  # saved, or waiting to be
        for stretch in checked_stretches(paths, self._manifest):
            self._held[stretch.matchup].add(stretch.pairs)
            insort(self._saved[stretch.matchup], stretch, key=_start)
        self._manifest.save()
        for pattern in (f".{MANIFEST}.*.tmp", f"{parts.PARTS}/.*.parquet.*.tmp"):
            for unfinished in self.folder.glob(pattern):  # left by a run that was killed
                unfinished.unlink()
        self._waiting: dict[int, tuple[Matchup, list[Games]]] = {}
        self._last_part = max((int(path.stem) for path in paths), default=0)
        self._saved_at = time.monotonic()
        self._detail = lru_cache(4)(parts.read_detail)

    @property
    def older_release(self) -> str | None:
        """The release that played its games, if this one plays differently and can only read."""
        return str(self._manifest.data["version"]) if self._manifest.outdated else None

    def span(self, matchup: Matchup, pairs: range) -> tuple[bool, int]:
        """Whether the first of these pairs is saved, and how many from it on are likewise."""
        before, after = self._around(matchup, pairs.start)
        if before and pairs.start in before.pairs:
            return True, min(before.pairs.stop, pairs.stop) - pairs.start
        self._manifest.check_play_version("resumed with more games than it holds")
        return False, min(after.pairs.start if after else pairs.stop, pairs.stop) - pairs.start

    def read(self, matchup: Matchup, pairs: range) -> Games:
        """Pairs that `span` found saved."""
        stretch, _ = self._around(matchup, pairs.start)
        assert stretch
        return parts.unpack(stretch, self._detail(stretch.part), pairs)

    def _around(self, matchup: Matchup, pair: int) -> tuple[Stretch | None, Stretch | None]:
        saved = self._saved[self._manifest.number(matchup)]
        place = bisect_right(saved, pair, key=_start)
        return saved[place - 1] if place else None, saved[place] if place < len(saved) else None

    def add(self, matchup: Matchup, games: Games) -> None:
        """Take the pairs that it does not hold yet."""
        number, pairs = self._manifest.number(matchup), pairs_of(games)
        for new in list(self._held[number].missing(pairs)):
            _, pieces = self._waiting.setdefault(number, (matchup, []))
            pieces.append(cut(games, new.start - pairs.start, new.stop - pairs.start))
            self._held[number].add(new)

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if not self._waiting:
            return
        waiting, self._waiting, self._saved_at = self._waiting, {}, time.monotonic()
        stretches = [
            (number, matchup, games)
            for number, (matchup, pieces) in waiting.items()
            for games in _unbroken(pieces)
        ]
        self._manifest.save()  # first, so that no row ever names a matchup that it lacks
        self._last_part += 1
        path = self.folder / parts.PARTS / f"{self._last_part:08}.parquet"
        for stretch in parts.write_part(path, self._manifest.run, stretches):
            insort(self._saved[stretch.matchup], stretch, key=_start)

    def close(self) -> None:
        try:
            self.save()
        finally:
            self._lock.release()


def checked_stretches(paths: Sequence[Path], manifest: Manifest) -> Iterator[Stretch]:
    """The stretches of these parts. Files copied in by hand must not count a game twice."""
    seen: dict[int, Ranges] = defaultdict(Ranges)
    for path in paths:
        for stretch in parts.read_stretches(path, manifest.run):
            fresh = list(seen[stretch.matchup].missing(stretch.pairs)) == [stretch.pairs]
            if not fresh or stretch.matchup >= manifest.matchups:
                raise InputError(f"{path} repeats games, or is from another run. Delete it.")
            seen[stretch.matchup].add(stretch.pairs)
            yield stretch


def select_rows(
    folder: Path, wanted: Sequence[tuple[Matchup, Ranges]], outdated: bool
) -> pl.DataFrame:
    """The stored rows of these pairs, with matchups numbered by their place in `wanted`."""
    paths = parts.part_paths(folder)
    manifest = Manifest.read(folder)
    if manifest.outdated != outdated:
        raise InputError(f"{folder} now holds another run than this result's.")
    ranges = pl.LazyFrame(
        [
            (manifest.number(matchup), place, pairs.start, pairs.stop)
            for place, (matchup, held) in enumerate(wanted)
            for pairs in held
        ],
        {"matchup": pl.Int32, "place": pl.Int32, "start": pl.Int64, "stop": pl.Int64},
        orient="row",
    )
    return (
        parts.scan_parts(paths)
        .join(ranges, on="matchup")
        .filter(pl.col("pair").is_between("start", "stop", closed="left"))
        .with_columns(matchup="place")
        .drop("place", "start", "stop")
        .sort("matchup", "game")
        .collect()
    )


def _start(stretch: Stretch) -> int:
    return stretch.pairs.start


def _unbroken(pieces: list[Games]) -> Iterator[Games]:
    """Join the pieces whose pairs follow on."""
    run = pieces[:1]
    for piece in pieces[1:]:
        if pairs_of(piece).start != pairs_of(run[-1]).stop:
            yield join(run)
            run = []
        run.append(piece)
    yield join(run)
