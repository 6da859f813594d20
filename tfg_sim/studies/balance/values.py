"""Play random teams against each other until every value is tight."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from tfg_sim.analysis.values import DEFAULT_BAND, Value, ValueModel, Values, Within
from tfg_sim.game.errors import InputError
from tfg_sim.game.roster import Roster
from tfg_sim.game.team import Field
from tfg_sim.runs.budget import MIN_MARGIN, Budget
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.sampling import Estimator
from tfg_sim.runs.session import Session

DEFAULT_CAP = 1_000_000  # games
VALUING = "Valuing the figures"
MOST_FIGURES = 2_500  # the regression's memory grows with the square of this

_GAMES_AN_ITEM = 20  # enough to give every figure a value, however rough


def value_budget(options: RunOptions, band: float = DEFAULT_BAND) -> Budget:
    """A margin is for the corrected intervals. With neither, it is half the band, up to a cap.

    No interval fits inside a band of 0, so that takes the margin of the default band.
    """
    if options.open_ended:
        return Budget(DEFAULT_CAP // 2, max((band or DEFAULT_BAND) / 2, MIN_MARGIN))
    return options.budget(default=DEFAULT_CAP)


def check_size(roster: Roster, budget: Budget) -> None:
    if len(roster) > MOST_FIGURES:
        cause = f"At most {MOST_FIGURES:,} figures can be valued together, not {len(roster):,}."
        if budget.pairs < len(roster):
            cause += f" And {budget.games:,} games are too few to determine any of their values."
        raise InputError(cause, "Split the roster, or value one figure at a time with sensitivity.")


def too_few(games: int, unknown: int, values: Values) -> str:
    return (
        f"{games:,} games are too few to value {unknown:,} of the figures and cards. "
        f"Play at least {max(_GAMES_AN_ITEM * len(values.judged), 2 * games):,}."
    )


def warn_if_hopeless(
    session: Session,
    model: ValueModel,
    budget: Budget,
    within: Within | None = None,
    parts: int = 1,
) -> None:
    """Before any game is played. The model is to get one of so many `parts` of the budget."""
    if math.ceil(budget.pairs / parts) < model.fewest_pairs:
        values = model.values(within=within)
        if values.judged:
            session.warn(too_few(budget.games, len(values.judged), values))


def first_look(model: ValueModel) -> int:
    return max(200, 4 * model.regression.columns)


class FieldValues(Estimator):
    """Every figure's and card's value, from the field against itself."""

    def __init__(
        self, matchup: Matchup, model: ValueModel, band: float, within: Within | None = None
    ) -> None:
        self.matchups, self.model, self.first_look = [matchup], model, first_look(model)
        self.values = partial(model.values, band=band, within=within)

    def add(self, blocks: Sequence[Games]) -> None:
        self.model.add(blocks[0])

    def estimates(self) -> dict[str, Value]:
        return self.values().by_name

    def half_width(self) -> float:
        return self.values().widest


def play_values(
    session: Session,
    roster: Roster,
    budget: Budget,
    stage: str = VALUING,
    *,
    band: float = DEFAULT_BAND,
    **changes: Any,
) -> Values:
    """The values alone, within a larger study's session. `changes` are those of its matchup."""
    matchup = session.matchup(Field(roster), Field(roster), **changes)
    estimator = FieldValues(matchup, ValueModel(roster, matchup.rules), band)
    session.play_until([estimator], budget, stage)
    return estimator.values()
