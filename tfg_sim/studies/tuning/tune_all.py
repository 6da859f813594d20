"""Rebalance a whole roster in rounds."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Any

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.forecast import Yardstick
from tfg_sim.analysis.values import DEFAULT_BAND, Value, ValueModel, Values
from tfg_sim.files.paths import FilePath
from tfg_sim.files.roster import checked_roster
from tfg_sim.game.edits.locks import Lock, read_locks
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field
from tfg_sim.players.kinds import Player
from tfg_sim.runs.budget import Budget
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.values import check_size, play_values, value_budget, warn_if_hopeless
from tfg_sim.studies.inputs import checked_count, checked_texts
from tfg_sim.studies.result import Result, Row
from tfg_sim.studies.tuning.dials import Ceiling, Dials
from tfg_sim.studies.tuning.drafting import WHEEL, Drafter
from tfg_sim.studies.tuning.tune import tuning_band
from tfg_sim.studies.tuning.variants import edits_between, fresh_stage, words_between

DEFAULT_ROUNDS = 5
_MOST_ROUNDS = 50


@dataclass(frozen=True, repr=False)
class TunedFigure:
    """A figure's edits, if any, and its value in the old roster and in the new."""

    old: Figure
    new: Figure
    before: Value
    after: Value

    @property
    def name(self) -> str:
        return self.old.name

    @property
    def edits(self) -> tuple[str, ...]:
        return edits_between(self.old, self.new)

    @property
    def changes(self) -> tuple[str, ...]:
        return words_between(self.old, self.new)

    def __repr__(self) -> str:
        return f"<TunedFigure {self.name}: {'; '.join(self.changes) or 'unchanged'}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "edits": list(self.edits),
            "changes": list(self.changes),
            "before": self.before.to_json(),
            "after": self.after.to_json(),
        }


@dataclass(frozen=True, repr=False)
class RosterTuning(Result):
    """`before` and `after` are the standard deviation of the values, less sampling noise.

    `figures` start with the one that was strongest.
    """

    roster: Roster
    band: float
    before: Estimate
    after: Estimate
    figures: tuple[TunedFigure, ...]
    rounds: int

    @property
    def edits(self) -> tuple[str, ...]:
        return tuple(edit for figure in self.figures for edit in figure.edits)

    @property
    def works(self) -> bool:
        """Whether fresh games show a smaller spread; with no edits, that every figure is fair."""
        if not self.edits:
            return all(figure.after.verdict == "fair" for figure in self.figures)
        return self.after.interval[1] < self.before.interval[0]

    def _rows(self) -> Iterable[Row]:
        """One for each figure."""
        return (
            {"figure": figure.name, "edits": "; ".join(figure.edits)}
            | figure.before.columns("before")
            | {"before_games": figure.before.games}
            | figure.after.columns("after")
            | {"after_games": figure.after.games, "verdict": figure.after.verdict}
            for figure in self.figures
        )

    def _json(self) -> dict[str, Any]:
        return {
            "band": self.band,
            "rounds": self.rounds,
            "works": self.works,
            "edits": list(self.edits),
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "figures": [figure.to_json() for figure in self.figures],
            "summary": self.summary,
        }


def tune_all(
    roster: Roster,
    *,
    band: float = DEFAULT_BAND,
    lock: str | Iterable[str] = (),
    rounds: int = DEFAULT_ROUNDS,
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
) -> RosterTuning:
    """Edit every figure that is not well inside the fair band, in at most `rounds` rounds.

    `lock` names what to leave alone, such as `"mp"`, `"Pikachu"` or `"Doduo.Peck.damage"`. `games`
    and `margin` are as in `balance`, for the values after; every other stage plays fewer.
    """
    options = RunOptions.of(locals())
    roster, band = checked_roster(roster), tuning_band(band)
    rounds, budget = checked_count(rounds, _MOST_ROUNDS, "rounds"), value_budget(options, band)
    locks = read_locks(checked_texts(lock, "lock"), roster.figures)
    check_size(roster, budget)
    with Session("tune", [Field(roster)], options, {"band": band, "rounds": rounds}) as session:
        warn_if_hopeless(session, ValueModel(roster, session.rules), budget, parts=2)
        half = Budget(math.ceil(budget.pairs / 2), budget.margin and budget.margin * math.sqrt(2))
        before = after = play_values(session, roster, half, band=band)
        search = _RosterSearch(session, roster, locks, band, before)
        played, tuned = search.run(rounds), search.roster
        if tuned != roster or not session.interrupted:
            after = play_values(
                session, tuned, budget, "Confirming", band=band, **fresh_stage(session)
            )
        figures = [TunedFigure(f, tuned[f.name], before[f.name], after[f.name]) for f in roster]
        figures.sort(key=lambda one: (math.isnan(one.before.value), -one.before.value))
        spreads = before.spread, after.spread
        return RosterTuning(tuned, band, *spreads, tuple(figures), played, record=session.record())


class _RosterSearch:
    """Every figure's present draft. Drafts start from the printed figure, so edits never pile up.

    Values average 0 in every round, so forecasts are kept on the first roster's scale.
    """

    def __init__(
        self, session: Session, roster: Roster, locks: frozenset[Lock], band: float, before: Values
    ) -> None:
        self._session, self._printed, self._band = session, roster, band
        self._pairs = max(before.games // 2, 1)
        yardstick, ceiling = Yardstick(roster, session.rules), Ceiling.of(roster)
        drafters = (Drafter(Dials(figure, locks, ceiling), yardstick) for figure in roster)
        self._drafts = {drafter: drafter.dials.unedited for drafter in drafters}
        self._learn(before, screened=False)
        # A figure may stay while a default `balance` could call it fair, or noise could explain it.
        self._leeway = {
            value.name: math.inf if math.isnan(value.value) else max(band / 2, value.half_width)
            for value in before.figures
        }

    @property
    def roster(self) -> Roster:
        edited = (drafter.dials.edited(setting) for drafter, setting in self._drafts.items())
        return self._printed.with_figures(*edited)

    def run(self, rounds: int) -> int:
        """Edit, measure and edit again; the first half is screened. Gives the rounds it took."""
        screens = rounds // 2 if self._session.can_screen else 0
        if screens:  # the printed roster shows how the two players differ
            self._measure("Screening", screen=True)
        if not self._redraft():
            return 0
        for done in range(1, rounds):
            screen = done <= screens
            self._measure(f"Round {done + 1} of at most {rounds}", screen=screen)
            # Only the chosen player may call it finished.
            if self._session.interrupted or not (self._redraft() or screen):
                return done
        return rounds

    def _measure(self, stage: str, *, screen: bool) -> None:
        budget = Budget(self._pairs if screen else math.ceil(self._pairs / 2))
        changes = fresh_stage(self._session, screen=screen)
        values = play_values(self._session, self.roster, budget, stage, **changes)
        self._learn(values, screened=screen)

    def _learn(self, values: Values, *, screened: bool) -> None:
        drafts = self._drafts.items()
        shift = fmean(drafter.expects(now, screened=screened) for drafter, now in drafts)
        for drafter, now in drafts:
            drafter.learn(now, values[drafter.dials.figure.name], screened=screened, shift=shift)

    def _redraft(self) -> bool:
        """Whether any draft changed."""
        goal = fmean(drafter.expects(now) for drafter, now in self._drafts.items())
        aim, old = self._band / 4, dict(self._drafts)
        for drafter, now in old.items():
            if self._session.interrupted:
                break
            options, near = [drafter.dials.unedited, now], self._leeway[drafter.dials.figure.name]
            if all(drafter.rank(setting, goal, near)[0] > near for setting in options):
                options.append(drafter.draft(options[0], WHEEL, goal, aim))
                if by_mp := drafter.mp_first(goal):
                    options.append(drafter.draft(by_mp, ("mp", *WHEEL), goal, aim))
            self._drafts[drafter] = min(options, key=partial(drafter.rank, goal=goal, aim=near))
        return self._drafts != old
