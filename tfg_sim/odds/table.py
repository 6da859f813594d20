"""The odds of many battles at once, in float64.

Arrays hold `[attacker's result, defender's result, battle]`. They only find who wins each spin and
whether the damage fells; what follows is asked of the exact code, once for each distinct case.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tfg_sim.game.figure import Figure
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.terms import Colour
from tfg_sim.odds.battle import Fight, knock_outs
from tfg_sim.odds.lineup import HEALTHY, RANK_STEP, Lineup, Results, width
from tfg_sim.odds.verdicts import TIE, aftermath, fate

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_MAX_BATTLES = 1 << 20  # in one tile of the table
_MAX_PLAY_PAIRS = 1 << 22  # likewise
_BATCH_CELLS = 1 << 17  # small enough to stay in the processor's cache
_VERDICTS = ((TIE, False), (0, False), (0, True), (1, False), (1, True))  # winner, fells


def knock_out_table(
    attackers: Sequence[Figure], defenders: Sequence[Figure], rules: Rules = DEFAULT_RULES
) -> Floats:
    """`[k, i, j]`: when attacker `i` meets defender `j`, the chance that only the attacker falls
    (`k` is 0), only the defender (1), both (2) or neither (3). Good to 1e-12."""
    table = np.zeros((4, len(attackers), len(defenders)))
    if table.size:
        _fill(table, attackers, defenders, rules)
    return table


def _fill(
    table: Floats, attackers: Sequence[Figure], defenders: Sequence[Figure], rules: Rules
) -> None:
    if table[0].size <= _MAX_BATTLES:
        a, b = Lineup(attackers, defenders, 0), Lineup(defenders, attackers, 1)
        if len(a.plays) * len(b.plays) <= _MAX_PLAY_PAIRS or table[0].size == 1:
            table[:] = _Tile(a, b, rules).odds(attackers, defenders)
            return
    half = max(len(attackers), len(defenders)) // 2
    for part in (slice(half), slice(half, None)):
        if len(attackers) > len(defenders):
            _fill(table[:, part], attackers[part], defenders, rules)
        else:
            _fill(table[:, :, part], attackers, defenders[part], rules)


class _Tile:
    def __init__(self, a: Lineup, b: Lineup, rules: Rules) -> None:
        self.a, self.b, self.rules = a, b, rules
        # A case is both plays and the verdict. It has a row of `fates` once it has come up.
        self.rows = np.zeros(len(a.plays) * len(b.plays) * len(_VERDICTS), np.intp)
        self.fates = np.zeros((1, 4))

    def odds(self, attackers: Sequence[Figure], defenders: Sequence[Figure]) -> Floats:
        a, b = self.a.stance.ravel(), self.b.stance.T.ravel()
        shapes = int(self.b.shape.max()) + 1
        shape_pairs = self.a.shape[a] * shapes + self.b.shape[b]
        odds = np.empty((len(a), 4))
        for shape_pair in np.flatnonzero(np.bincount(shape_pairs)):
            battles = np.flatnonzero(shape_pairs == shape_pair)
            cells = width(shape_pair // shapes) * width(shape_pair % shapes)
            if not cells:
                for battle in battles:
                    i, j = divmod(battle, len(defenders))
                    fight = Fight((attackers[i], defenders[j]), rules=self.rules)
                    odds[battle] = knock_outs(fight.ways)
                continue
            size = max(1, _BATCH_CELLS // cells)
            for batch in np.split(battles, range(size, len(battles), size)):
                odds[batch] = self._battle(a[batch], b[batch])
        return np.minimum(odds.T, 1.0).reshape(4, len(attackers), len(defenders))

    def _battle(self, a_stances: NDArray[np.intp], b_stances: NDArray[np.intp]) -> Floats:
        a_chance, a = self.a.results(a_stances)
        b_chance, b = self.b.results(b_stances)
        a = Results(*(column[:, None] for column in _under_aura(a, self.b.on_foe[b_stances])))
        b = Results(*(column[None] for column in _under_aura(b, self.a.on_foe[a_stances])))
        a_wins, b_wins = self._wins(a, b), self._wins(b, a)
        spun = a_chance[:, None], b_chance[None]
        if self.a.respins[a_stances].any() or self.b.respins[b_stances].any():
            chance = _after_respins(spun, (b_wins & _sends_back(a, b), a_wins & _sends_back(b, a)))
        else:
            chance = spun[0] * spun[1]
        verdict = a_wins.view(np.uint8) + (a_wins & _fells(a, b))
        verdict += 3 * b_wins.view(np.uint8) + (b_wins & _fells(b, a))
        cases = a.play * (len(self.b.plays) * len(_VERDICTS)) + b.play * len(_VERDICTS)
        cases += verdict
        rows = self._rows_of(cases)
        odds: Floats = np.einsum("xyn,xynk->nk", chance, self.fates.take(rows, axis=0))
        return odds

    def _wins(self, own: Results, foe: Results) -> Flags:
        strength = own.strength
        if not self.rules.harmless_white_wins:
            strength = np.where(strength == RANK_STEP, 0, strength)
        wins: Flags = strength > foe.strength
        wins |= (own.colour == Colour.GOLD) & (foe.colour == Colour.PURPLE)
        wins &= (own.colour != Colour.PURPLE) | (foe.colour != Colour.GOLD)
        return wins

    def _rows_of(self, cases: NDArray[np.int64]) -> NDArray[np.intp]:
        rows = self.rows.take(cases)
        if rows.all():
            return rows
        self.rows[cases[rows == 0]] = -1
        new = np.flatnonzero(self.rows < 0)
        self.rows[new] = len(self.fates) + np.arange(len(new))
        self.fates = np.vstack([self.fates, [self._fates(case) for case in new.tolist()]])
        return self.rows.take(cases)

    def _fates(self, case: int) -> list[float]:
        plays, verdict = divmod(case, len(_VERDICTS))
        a, b = divmod(plays, len(self.b.plays))
        pair = self.a.plays[a], self.b.plays[b]
        fates = [0.0] * 4
        for scene, chance in aftermath(pair, *_VERDICTS[verdict], HEALTHY, self.rules).items():
            fates[fate(scene)] += float(chance)
        return fates


def _under_aura(own: Results, added: NDArray[np.int64]) -> Results:
    """The foe's aura is the last damage change, so here damage stops at 0."""
    changed = np.maximum(own.strength + added, RANK_STEP)
    return own._replace(strength=np.where(own.does_damage, changed, own.strength))


def _fells(winner: Results, loser: Results) -> Flags:
    return (winner.strength >= loser.falls_from) & (winner.strength < loser.falls_below)


def _sends_back(loser: Results, winner: Results) -> Flags:
    by_damage = (winner.strength >= loser.respin_from) & (winner.strength < 2 * RANK_STEP)
    sends: Flags = by_damage | (loser.respin_colours >> winner.colour & 1).astype(bool)
    return sends


def _after_respins(spun: tuple[Floats, Floats], respins: tuple[Flags, Flags]) -> Floats:
    """The chance that each pair of results stands, if each side may once send the foe's back."""

    def afresh(chance: Floats, side: int) -> Floats:
        held: Floats = (chance * respins[side]).sum(axis=1 - side, keepdims=True)
        return held * spun[1 - side]

    first = spun[0] * spun[1]
    stands = first * ~(respins[0] | respins[1])
    for side in (0, 1):
        second = afresh(first, side)
        stands += second * ~respins[1 - side] + afresh(second, 1 - side)
    return stands
