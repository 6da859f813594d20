"""Play random teams against each other until every value is tight."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from tfg_sim.analysis.values import DEFAULT_BAND, ValueModel, Values, Within, checked_band
from tfg_sim.game.roster import Roster
from tfg_sim.game.team import Field
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.studies.budget import MIN_MARGIN, Budget
from tfg_sim.studies.session import Session

DEFAULT_CAP = 1_000_000  # games

_FIRST_LOOK = 200  # pairs
_LABEL = "Valuing the figures"


def value_budget(games: int | None, margin: float | None, band: float = DEFAULT_BAND) -> Budget:
    """A margin is for the corrected intervals. With neither, it is half the band, up to a cap.

    No interval fits inside a band of 0, so that takes the margin of the default band.
    """
    band = checked_band(band)
    if games is None and margin is None:
        games, margin = DEFAULT_CAP, max((band or DEFAULT_BAND) / 2, MIN_MARGIN)
    return Budget.of(games, margin, default=DEFAULT_CAP)


class Looks:
    """When to refit, which is costly. It depends on widths alone, never on verdicts or workers."""

    def __init__(self, budget: Budget, parameters: int) -> None:
        self._budget = budget
        self._pairs, self._next = 0, max(_FIRST_LOOK, 4 * parameters)
        self.expected = budget.pairs  # how many pairs it will probably come to

    def due(self, pairs: int) -> bool:
        self._pairs = pairs
        return self._budget.margin is not None and pairs >= self._next

    def met(self, half_width: float) -> bool:
        """Whether to stop. If not, this plans the next look."""
        pairs = self._pairs
        self.expected = self._budget.expected_games(2 * pairs, half_width) // 2
        # The widest of many noisy widths overstates what is left, so close in from below.
        aim = min(8 * pairs, (pairs + 3 * self.expected) / 4)
        self._next = math.ceil(max(aim if math.isfinite(half_width) else 2 * pairs, 1.03 * pairs))
        return self._budget.met(half_width)


def play_values(
    session: Session,
    roster: Roster,
    budget: Budget,
    *,
    band: float = DEFAULT_BAND,
    within: Within | None = None,
    label: str = _LABEL,
    on_games: Callable[[Games], None] | None = None,
    **changes: Any,
) -> Values:
    """The values alone, within a larger study's session. `changes` are those of its matchup."""
    matchup = session.matchup(Field(roster), Field(roster), **changes)
    model = ValueModel(roster, matchup.rules)
    return play_model(
        session, matchup, model, budget, band=band, within=within, label=label, on_games=on_games
    )


def play_model(
    session: Session,
    matchup: Matchup,
    model: ValueModel,
    budget: Budget,
    *,
    band: float,
    within: Within | None,
    label: str = _LABEL,
    on_games: Callable[[Games], None] | None = None,
) -> Values:
    """Feed a model until the budget is met or spent."""
    looks = Looks(budget, model.regression.columns)
    for _, games in session.play([matchup], budget.pairs, label=label):
        model.add(games)
        if on_games:
            on_games(games)
        if looks.due(model.pairs):
            values = model.values(band=band, within=within)
            if looks.met(values.widest):
                return values
            session.expect(2 * looks.expected)
    values = model.values(band=band, within=within)
    if budget.margin is not None and not budget.met(values.widest):
        session.warn_unmet(budget)
    return values
