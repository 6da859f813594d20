"""The rulebook's advice, tested on games between random teams."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfg_sim.analysis.claims import Claim, Evidence, Support
from tfg_sim.analysis.duels import Duels
from tfg_sim.analysis.rates import Rates
from tfg_sim.analysis.regression import Floats
from tfg_sim.analysis.values import ValueModel
from tfg_sim.analysis.why import figure_counts
from tfg_sim.game.figure import Figure
from tfg_sim.game.power import NO_POWER, Power
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Colour
from tfg_sim.runs.games import Games

Flags = NDArray[np.bool_]

TEXTS = {
    3: "Figures with much Blue defend well.",
    5: "A team gains from a mix of attacks, MP and powers.",
    6: "Each figure has another that it is weak against.",
    7: "High MP brings no special strength in battle; it is for surrounding and reaching the goal.",
    8: "Purple is strong, but a team also needs figures that hit hard with White.",
}
ESPECIALLY = 0.05  # a duel margin this far above the others' is especially strong
_MIXES = ("kinds of attack", "MP", "powers and none")
_SUPPORT: dict[int, Support] = {1: "supported", 0: "unclear", -1: "contradicted"}


def top_quarter(amounts: Sequence[float]) -> Flags:
    """The highest amounts, as near a quarter of them as ties allow; none if all are equal."""
    numbers = np.round(np.array(amounts, np.float64), 9)
    cuts, counts = np.unique(numbers, return_counts=True)
    above = len(numbers) - np.cumsum(counts)[:-1]
    cut = cuts[np.abs(above - len(numbers) / 4).argmin()] if len(above) else np.inf
    return np.asarray(numbers > cut)


def _damage(figure: Figure) -> float:
    """The mean printed damage of a spin."""
    spins = zip(figure.wheel.segments, figure.wheel.chances, strict=True)
    return sum(float(chance) * segment.damage for segment, chance in spins if segment.does_damage)


def _claim(number: int, sign: int, summary: str, *evidence: Evidence) -> Claim:
    return Claim(number, TEXTS[number], _SUPPORT[sign], summary, evidence)


def _untestable(number: int, lack: str) -> Claim:
    return _claim(number, 0, f"This roster cannot test it: {lack}.")


class ClaimEvidence:
    """Accumulates the evidence. `figures` are in order of name."""

    def __init__(self, figures: Sequence[Figure], rules: Rules) -> None:
        self._figures, self._rules, self._rates = figures, rules, Rates()
        self._blue = top_quarter([float(f.wheel.share(Colour.BLUE)) for f in figures])
        self._purple = top_quarter([float(f.wheel.share(Colour.PURPLE)) for f in figures])
        self._hitter = top_quarter([_damage(figure) for figure in figures])
        self._fast = top_quarter([figure.mp for figure in figures])
        self._purple_team = max(rules.team_size // 3, 1)
        powered = [f.power not in (NO_POWER, Power(unmodelled=True)) for f in figures]
        styles = np.select([self._purple, self._hitter, self._blue], [1, 2, 3])
        self._kinds = np.array([styles, [figure.mp for figure in figures], powered])
        self._model = ValueModel(figures, rules, traits=len(_MIXES))

    def add(self, games: Games) -> None:
        teams, done = games.figures[::2], figure_counts(games)
        # The members that differ, counted in twos, over that count in a team split in half.
        kinds, size = self._kinds[:, teams], self._rules.team_size
        unlike = (kinds[..., None] != kinds[..., None, :]).sum(axis=(3, 4))
        mix = unlike / max(2 * (size // 2) * (size - size // 2), 1)
        self._model.add(games, traits=(mix[..., 0] - mix[..., 1]).T)

        fractions: dict[Hashable, tuple[ArrayLike, ArrayLike]] = {}
        for inside in (True, False):
            blue, fast = (group[teams] == inside for group in (self._blue, self._fast))
            fractions["taken", inside] = _total(done["taken"], blue), _total(done["battles"], blue)
            for count in ("goals", "surrounds"):
                fractions[count, inside] = _total(done[count], fast), _total(2, fast)
            chosen = self._purple[teams].sum(axis=2) >= self._purple_team
            chosen &= self._hitter[teams].any(axis=2) == inside
            scores = np.stack([games.pair_scores, 1 - games.pair_scores], axis=1)
            fractions["score", inside] = _total(scores, chosen), _total(1, chosen)
        self._rates.add(fractions)

    def claims(self, duels: Duels, values: ValueModel) -> tuple[Claim, ...]:
        return (
            self._blue_defends(duels),
            self._mix_pays(),
            self._all_have_a_weakness(duels),
            self._speed_is_for_the_board(duels),
            self._purple_needs_white(values),
        )

    def _gap(self, name: str, label: str, unit: str) -> Evidence:
        most = 1.0 if unit == "points" else float(self._rules.turn_limit)
        return Evidence(label, self._rates.difference((name, True), (name, False), most), unit)

    def _blue_defends(self, duels: Duels) -> Claim:
        blue = self._blue
        if not blue.any():
            return _untestable(3, "every figure has as much Blue as every other")
        who = f"the {blue.sum()} figures with the most Blue against the rest"
        exact = Evidence.exactly(
            f"Chance of falling when attacked, {who}", _lead(blue) @ duels.falls_defending, "points"
        )
        board = self._gap("taken", f"Knock-outs taken on the board, {who}", "a battle")
        duel, play = (one.compared for one in (exact, board))
        summary = (
            f"With much Blue, the chance of falling is {duel} in a duel, and {play} on the board."
        )
        return _claim(3, -exact.sign if exact.sign == board.sign else 0, summary, exact, board)

    def _mix_pays(self) -> Claim:
        varied = np.ptp(self._kinds, axis=1) > 0
        if not varied.any() or self._rules.team_size < 2:
            return _untestable(5, "its teams cannot mix attacks, MP or powers")
        parts = {
            name: Evidence(
                f"Gain from an even mix of {name}, beyond the members' own values",
                self._model.contrast(traits=np.eye(len(_MIXES))[place]),
                "points",
            )
            for place, name in enumerate(_MIXES)
            if varied[place]
        }
        whole = Evidence("All these mixes together", self._model.contrast(traits=varied), "points")
        against = [name for name, part in parts.items() if part.sign == -whole.sign != 0]
        but = f", but a mix of {' or of '.join(against)} does the opposite" if against else ""
        summary = (
            f"Beside the sum of its members' values, a mixed team's score is {whole.compared}{but}."
        )
        return _claim(5, 0 if against else whole.sign, summary, *parts.values(), whole)

    def _all_have_a_weakness(self, duels: Duels) -> Claim:
        if len(self._figures) < 2:
            return _untestable(6, "it has one figure")
        unbeaten = [f.name for f in compress(self._figures, duels.worst_margin >= 0)]
        safest = int(duels.worst_margin.argmax())
        figure, foe = (self._figures[n].name for n in (safest, duels.worst_foe[safest]))
        evidence = (
            Evidence.exactly(
                "Without a foe that has the better duel odds", len(unbeaten), "figures"
            ),
            Evidence.exactly(
                f"The mildest worst duel: the margin of {figure} against {foe}",
                duels.worst_margin[safest],
                "points",
            ),
        )
        if not unbeaten:
            return _claim(6, 1, "Every figure has a foe with the better odds in a duel.", *evidence)
        more = f" or {len(unbeaten) - 5} more" if len(unbeaten) > 5 else ""
        summary = f"No figure has the better odds in a duel with {', '.join(unbeaten[:5])}{more}."
        return _claim(6, -1, summary, *evidence)

    def _speed_is_for_the_board(self, duels: Duels) -> Claim:
        fast = self._fast
        if not fast.any():
            return _untestable(7, "every figure has the same MP")
        least = min(figure.mp for figure in compress(self._figures, fast))
        who = f"the {fast.sum()} figures with at least {least} MP against the rest"
        battle = Evidence.exactly(f"Duel margin, {who}", _lead(fast) @ duels.margin, "points")
        goals = self._gap("goals", f"Goals, {who}", "a game")
        surrounds = self._gap("surrounds", f"Surrounds, {who}", "a game")
        fights = battle.estimate.value > ESPECIALLY
        signs = goals.sign, surrounds.sign
        summary = (
            f"Figures with high MP are {'' if fights else 'not '}especially strong in a duel. "
            f"Their rate of goals is {goals.compared}, "
            f"and of surrounds {surrounds.compared}."
        )
        sign = -1 if fights or sum(signs) == -2 else int(sum(signs) > 0)
        return _claim(7, sign, summary, battle, goals, surrounds)

    def _purple_needs_white(self, values: ValueModel) -> Claim:
        if not (self._purple.any() and self._hitter.any()):
            return _untestable(8, "its figures do not differ in both Purple and damage")
        worth = Evidence(
            f"Value, the {self._purple.sum()} figures with the most Purple against the rest",
            values.contrast(_lead(self._purple)),
            "points",
        )
        need = self._gap(
            "score",
            f"Score of teams with at least {self._purple_team} of those, "
            f"with one of the {self._hitter.sum()} hardest hitters against with none",
            "points",
        )
        summary = (
            f"Compared with the rest, the value of figures with much Purple is {worth.compared}. "
            f"If a team of them has a hard hitter too, its score is {need.compared}."
        )
        return _claim(8, min(worth.sign, need.sign), summary, worth, need)


def _total(counts: ArrayLike, chosen: Flags) -> Floats:
    """Each pair's sum over the chosen sides or slots."""
    return np.asarray((np.asarray(counts) * chosen).reshape(len(chosen), -1).sum(axis=1), float)


def _lead(group: Flags) -> Floats:
    """Weights that give the group's mean less the mean of the rest."""
    return np.asarray(group / group.sum() - ~group / (~group).sum())
