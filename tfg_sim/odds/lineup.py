"""The figures of many battles, laid out in arrays for the odds table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tfg_sim.game.effect import Landing
from tfg_sim.game.figure import Figure
from tfg_sim.game.terms import Colour
from tfg_sim.odds.damage import Geometric
from tfg_sim.odds.effects import Status, Viewpoint
from tfg_sim.odds.spins import Face, spins
from tfg_sim.odds.stance import Questions, Scope, changes, questions, viewpoint
from tfg_sim.odds.verdicts import RANK, Play

HEALTHY = (Status(), Status())
RANK_STEP = 1 << 56  # more than any damage

_NEGLIGIBLE = 1e-14  # a `repeat` is followed until so little chance is left
MOST_RESULTS = 1024  # a stance with more is left to the exact code

Floats = NDArray[np.float64]
Places = NDArray[np.intp]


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
    """Each figure's *stances*: one for each kind of foe that it treats differently.

    `a[i, j]` and `b[i, j]` are the stances in which attacker `i` and defender `j` meet.
    """

    def __init__(self, attackers: Sequence[Figure], defenders: Sequence[Figure]) -> None:
        self._plays: dict[Play, int] = {}
        self._results: dict[tuple[int, ...], int] = {}
        self._entries: list[int] = []  # every stance's results, one stance after another
        self._chances: list[float] = []
        self._stances: list[tuple[int, int, int, bool]] = []
        self._sorted_foes: dict[Hashable, tuple[list[Figure], Places]] = {}
        self._asked: dict[int, Questions] = {}
        self._known: dict[Hashable, Places] = {}
        self.a = np.array([self._facing(figure, defenders, 0) for figure in attackers])
        self.b = np.array([self._facing(figure, attackers, 1) for figure in defenders]).T
        self.plays = list(self._plays)
        self.columns = np.array(list(self._results), np.int64).T.copy()
        self._entry, self._chance = np.array(self._entries), np.array(self._chances)
        self._first, self.count, self.on_foe, self.respins = np.array(self._stances, np.int64).T

    def padded(self, stances: Places) -> tuple[Floats, Results]:
        """The chances and results of these stances, each array as `[result, stance]`."""
        places = np.arange(self.count[stances].max())[:, None]
        real = places < self.count[stances]
        entries = self._first[stances] + places * real
        return self._chance[entries] * real, Results(*self.columns[:, self._entry[entries]])

    def pooled(self, stances: Places) -> tuple[Floats, Results]:
        """The distinct results of these stances, and their chances as `[stance, result]`."""
        counts = self.count[stances]
        owners = np.repeat(np.arange(len(stances)), counts)
        entries = np.arange(len(owners)) + (self._first[stances] - counts.cumsum() + counts)[owners]
        results, places = np.unique(self._entry[entries], return_inverse=True)
        chances = np.zeros((len(stances), len(results)))
        chances[owners, places] = self._chance[entries]
        return chances, Results(*self.columns[:, results])

    def _facing(self, figure: Figure, foes: Sequence[Figure], side: int) -> Places:
        """The figure's stance against each foe. Most stand alike in attack and in defence."""
        if id(figure) not in self._asked:
            self._asked[id(figure)] = questions(figure)
        asked = self._asked[id(figure)]
        key = id(figure), id(foes), asked.attacking and side
        if key not in self._known:
            if (asked, id(foes)) not in self._sorted_foes:
                self._sorted_foes[asked, id(foes)] = _sort_foes(asked, foes)
            examples, kinds = self._sorted_foes[asked, id(foes)]
            self._known[key] = kinds + len(self._stances)
            for foe in examples:
                pair = (foe, figure) if side else (figure, foe)
                self._add(viewpoint(pair, side, HEALTHY, Scope.BATTLE))
        return self._known[key]

    def _add(self, view: Viewpoint) -> None:
        power = view.figure.power
        changed = changes(view, HEALTHY)
        after, respin = view.script(power.after_battle), _respin(power.respin)
        chances: dict[int, float] = defaultdict(float)
        for face, series in spins(view.figure, changed):
            play = Play(face.colour, view.script(face.effect.sentences), after)
            number = self._plays.setdefault(play, len(self._plays))
            rest = (face.does_damage, face.colour, number, *_falls_between(face), *respin)
            base = RANK[face.colour] * RANK_STEP + face.stars * (face.colour == Colour.PURPLE)
            for damage, chance in _terms(series):
                result = self._results.setdefault((base + damage, *rest), len(self._results))
                chances[result] += chance
        self._stances.append((len(self._entries), len(chances), changed.on_foe, bool(power.respin)))
        self._entries += chances
        self._chances += chances.values()


def _sort_foes(asked: Questions, foes: Sequence[Figure]) -> tuple[list[Figure], Places]:
    """One foe of each kind that the questions tell apart, and each foe's kind."""
    kinds: dict[Hashable, tuple[int, Figure]] = {}
    numbers = [kinds.setdefault(asked.answers(foe), (len(kinds), foe))[0] for foe in foes]
    return [foe for _, foe in kinds.values()], np.array(numbers, np.intp)


def _terms(series: Geometric) -> Iterator[tuple[int, float]]:
    left, ratio = float(series.weight), float(series.ratio)
    more = min(series.landings(_NEGLIGIBLE) - 1, MOST_RESULTS)  # any more are too many all the same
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
