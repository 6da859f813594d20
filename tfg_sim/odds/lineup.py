"""One side of many battles, laid out in arrays for the odds table."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfg_sim.game.effect import Landing
from tfg_sim.game.figure import Figure
from tfg_sim.game.terms import Colour
from tfg_sim.odds.effects import Standing, Viewpoint
from tfg_sim.odds.series import Series
from tfg_sim.odds.spins import Face, spins
from tfg_sim.odds.stance import Questions, Scope, changes, questions, viewpoint
from tfg_sim.odds.verdicts import RANK, Play

HEALTHY = (Standing(), Standing())
RANK_STEP = 1 << 56  # more than any damage

_NEGLIGIBLE = 1e-14  # a `repeat` is followed until so little chance is left
_WIDTHS = (4, 6, 10, 24, 48, 96, 256, 1024)  # wheels are padded to one of these many results


class Results(NamedTuple):
    """Columns of spin results. A strength is the colour's rank in `RANK_STEP`s, plus the damage
    or the stars, so that the greater strength wins but for Gold against Purple."""

    strength: NDArray[np.int64]
    does_damage: NDArray[np.int64]
    colour: NDArray[np.int64]
    play: NDArray[np.int64]  # a place in `Lineup.plays`
    falls_from: NDArray[np.int64]  # the strengths that knock it out: from this,
    falls_below: NDArray[np.int64]  # and below this
    respin_colours: NDArray[np.int64]  # a bit for each colour that it sends back
    respin_from: NDArray[np.int64]  # the strength from which it sends a White or Gold back


class Lineup:
    """Each figure's *stances*: one for each kind of foe that it treats differently."""

    def __init__(self, figures: Sequence[Figure], foes: Sequence[Figure], side: int) -> None:
        self._plays: dict[Play, int] = {}
        self._rows: list[tuple[int, ...]] = [(0,) * len(Results._fields)]  # padding, of chance 0
        self._chances = [0.0]
        self._stances: list[tuple[int, int, int, bool]] = []
        self.stance = np.empty((len(figures), len(foes)), np.intp)
        sorted_foes: dict[Questions, tuple[list[Figure], NDArray[np.intp]]] = {}
        for place, figure in enumerate(figures):
            asked = questions(figure)
            if asked not in sorted_foes:
                sorted_foes[asked] = _sort_foes(asked, foes)
            examples, kinds = sorted_foes[asked]
            self.stance[place] = kinds + len(self._stances)
            for foe in examples:
                pair = (foe, figure) if side else (figure, foe)
                self._add(viewpoint(pair, side, HEALTHY, Scope.BATTLE))
        self.plays = list(self._plays)
        self._first, self._count, self.on_foe, self.respins = np.array(self._stances, np.int64).T
        # Stances of one shape are battled together.
        self.shape = 2 * np.searchsorted(_WIDTHS, self._count) + self.respins
        self._columns = np.array(self._rows, np.int64).T.copy()
        self._chance = np.array(self._chances)

    def results(self, stances: NDArray[np.intp]) -> tuple[NDArray[np.float64], Results]:
        """The chances and results of these stances, each array as `[result, stance]`."""
        counts = self._count[stances]
        places = np.arange(counts.max())[:, None]
        rows = np.where(places < counts, self._first[stances] + places, 0)
        # Padding repeats the first result, so that it brings no new play with it.
        filled = np.where(rows, rows, rows[0])
        return self._chance[rows], Results(*self._columns.take(filled, axis=1))

    def _add(self, view: Viewpoint) -> None:
        power = view.figure.power
        changed = changes(view, HEALTHY)
        after, respin = view.script(power.after_battle), _respin(power.respin)
        chances: dict[tuple[int, ...], float] = defaultdict(float)
        for face, series in spins(view.figure, changed):
            play = Play(face.colour, view.script(face.effect.sentences), after)
            number = self._plays.setdefault(play, len(self._plays))
            rest = (face.does_damage, face.colour, number, *_falls_between(face), *respin)
            base = RANK[face.colour] * RANK_STEP + face.stars * (face.colour == Colour.PURPLE)
            for damage, chance in _terms(series):
                chances[base + damage, *rest] += chance
        self._stances.append((len(self._rows), len(chances), changed.on_foe, bool(power.respin)))
        self._rows += chances
        self._chances += chances.values()


def width(shape: int) -> int:
    """The most results that a stance of this shape has; 0 if that is too many for arrays."""
    return _WIDTHS[shape // 2] if shape // 2 < len(_WIDTHS) else 0


def _sort_foes(asked: Questions, foes: Sequence[Figure]) -> tuple[list[Figure], NDArray[np.intp]]:
    """One foe of each kind that the questions tell apart, and each foe's kind."""
    kinds: dict[Hashable, tuple[int, Figure]] = {}
    numbers = [kinds.setdefault(asked.answers(foe), (len(kinds), foe))[0] for foe in foes]
    return [foe for _, foe in kinds.values()], np.array(numbers, np.intp)


def _terms(series: Series) -> Iterator[tuple[int, float]]:
    left, ratio = float(series.weight), float(series.ratio)
    more = math.ceil(math.log(_NEGLIGIBLE) / math.log(min(ratio, 0.999))) if ratio else 0
    more = min(more, _WIDTHS[-1])  # any more make it too wide all the same
    for landing in range(more):
        yield series.first + landing * series.step, left * (1 - ratio)
        left *= ratio
    yield series.first + more * series.step, left


def _falls_between(face: Face) -> tuple[int, int]:
    endure, endure_from = face.effect.endure, face.effect.endure_from
    return (
        RANK_STEP + (0 if endure is None else endure + 1),
        RANK_STEP + (RANK_STEP if endure_from is None else endure_from),
    )


def _respin(landing: Landing | None) -> tuple[int, int]:
    never = 2 * RANK_STEP
    if landing is None:
        return 0, never
    colours = tuple(Colour) if landing == Landing() else landing.colours
    bits = sum(1 << colour for colour in set(colours))
    return bits, RANK_STEP + landing.damage if landing.damage else never
