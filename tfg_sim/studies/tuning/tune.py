"""The smallest printable edits that make one figure fair, confirmed on fresh games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.values import DEFAULT_BAND, checked_band
from tfg_sim.files.paths import FilePath
from tfg_sim.game.edits.locks import read_locks
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field
from tfg_sim.players.kinds import Player
from tfg_sim.runs.budget import MIN_MARGIN, Budget
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.values import DEFAULT_CAP
from tfg_sim.studies.inputs import checked_count, checked_texts
from tfg_sim.studies.result import Result, Row
from tfg_sim.studies.tuning.dials import Ceiling, Dials
from tfg_sim.studies.tuning.search import MOST_ALTERNATIVES, Alternative, EditSearch, Outcome
from tfg_sim.studies.tuning.variants import find_figure

TARGET_BAND = 0.02  # a target asks for a value, so it is held closer than the fair band

_MARGIN = 0.01


@dataclass(frozen=True, repr=False)
class Tuning(Result):
    """`alternatives` are in order of size, and the first that works is the answer."""

    figure: Figure
    target: float
    band: float
    before: Estimate
    alternatives: tuple[Alternative, ...]
    outcome: Outcome
    _roster: Roster = field(repr=False)

    @property
    def best(self) -> Alternative | None:
        return next((one for one in self.alternatives if one.works), None)

    @property
    def works(self) -> bool:
        """Whether `roster` is confirmed to hold the figure within the band."""
        return self.outcome in ("tuned", "already")

    @property
    def edits(self) -> tuple[str, ...]:
        return self.best.edits if self.best else ()

    @property
    def after(self) -> Estimate:
        """The figure's value in `roster`; with no edit, that is `before`."""
        return self.best.value if self.best else self.before

    @property
    def roster(self) -> Roster:
        return self._roster.with_figures(self.best.figure if self.best else self.figure)

    def _rows(self) -> Iterable[Row]:
        """The figure as it is, as alternative 0, and then each alternative."""
        now = Alternative(self.figure, (), (), self.before, (0, 0), self.outcome == "already")
        return (
            {"figure": self.figure.name, "alternative": number, "edits": "; ".join(one.edits)}
            | one.value.columns("value")
            | {"games": one.value.games, "works": one.works}
            for number, one in enumerate((now, *self.alternatives))
        )

    def _json(self) -> dict[str, Any]:
        return {
            "figure": self.figure.name,
            "target": self.target,
            "band": self.band,
            "outcome": self.outcome,
            "works": self.works,
            "edits": list(self.edits),
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "alternatives": [one.to_json() for one in self.alternatives],
            "summary": self.summary,
        }


def tuning_band(band: float) -> float:
    if not checked_band(band):
        raise InputError("Tuning needs a band above 0, since no interval fits inside a band of 0.")
    return float(band)


def tune(
    roster: Roster,
    figure: str | Figure,
    *,
    target: float | None = None,
    band: float | None = None,
    lock: str | Iterable[str] = (),
    alternatives: int = 3,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    cluster: str | None = None,
    progress: bool | Observer | None = None,
    cancel: CancelToken | None = None,
) -> Tuning:
    """Find small edits that bring a figure's value within `band` of `target`, or of 0.

    `lock` names numbers to leave alone, such as `"mp"` or `"Peck.damage"`. `games` and `margin`
    are for each value that is reported; the search plays in proportion.
    """
    options = RunOptions.of(locals())
    roster, figure = find_figure(roster, figure)
    if target is not None and not (isinstance(target, Real) and abs(target) < 0.5):
        raise InputError(
            f"The target must be between -0.5 and 0.5, not {target}. "
            "It is a value, as a fraction of 1: 0.03 is three points above fair."
        )
    wanted = checked_count(alternatives, MOST_ALTERNATIVES, "alternatives")
    goal = float(target or 0)
    band = tuning_band((TARGET_BAND if goal else DEFAULT_BAND) if band is None else band)
    budget = options.budget(default=DEFAULT_CAP)
    if options.open_ended:
        budget = Budget(budget.pairs, max(min(_MARGIN, 0.4 * band), MIN_MARGIN))
    dials = Dials(figure, read_locks(checked_texts(lock, "lock"), [figure]), Ceiling.of(roster))
    asked = {"figure": figure.name, "target": goal, "band": band}
    with Session("tune", [Field(roster)], options, asked) as session:
        search = EditSearch(session, roster, dials, budget, goal, band)
        found = search.run(wanted)
        outcome = search.outcome(found)
        return Tuning(
            figure, goal, band, search.before, found, outcome, roster, record=session.record()
        )
