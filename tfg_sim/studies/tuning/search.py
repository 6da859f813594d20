"""The search behind the tuning of one figure."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Literal

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.forecast import Yardstick
from tfg_sim.analysis.intervals import ALPHA
from tfg_sim.analysis.values import verdict
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.wording import in_points
from tfg_sim.runs.budget import Budget
from tfg_sim.runs.session import Session
from tfg_sim.studies.scores import GuestValue
from tfg_sim.studies.tuning.dials import Dials, Setting
from tfg_sim.studies.tuning.drafting import WHEEL, Drafter
from tfg_sim.studies.tuning.variants import edits_between, fresh_stage, value_matchup, words_between

MOST_ALTERNATIVES = 4  # one of each style

_SCREENS, _TRIALS, _ATTEMPTS = 5, 2, 2  # rounds, at most
_FAR = 0.05  # this far outside the band, the value before needs no precision

Outcome = Literal["tuned", "already", "unconfirmed", "out of reach", "locked", "interrupted"]


@dataclass(frozen=True, repr=False)
class Alternative:
    """An edited figure, and its value on games that had no part in choosing it.

    It `works` if the corrected interval, which allows for the others, lies within the band.
    """

    figure: Figure
    edits: tuple[str, ...]
    changes: tuple[str, ...]
    value: Estimate
    corrected_interval: tuple[float, float]
    works: bool

    def __repr__(self) -> str:
        return f"<Alternative: {'; '.join(self.changes)}: {in_points(self.value)}>"

    def to_json(self) -> dict[str, Any]:
        return {
            "edits": list(self.edits),
            "changes": list(self.changes),
            **self.value.to_json(),
            "corrected_interval": list(self.corrected_interval),
            "works": self.works,
        }


class EditSearch:
    """Screens a draft of each style with the quick player, tries the best, and confirms them."""

    def __init__(
        self,
        session: Session,
        roster: Roster,
        dials: Dials,
        budget: Budget,
        goal: float,
        band: float,
    ) -> None:
        self.session, self.roster, self.dials, self.budget = session, roster, dials, budget
        self.goal, self.band = goal, band
        self.aim = band / 4  # leaves room for the forecast's error and the interval
        self.drafter = Drafter(dials, Yardstick(roster, session.rules))
        self.before, self.pairs = self._value_as_printed()
        # A target that the interval rules out is worth an edit, however near.
        self.already = self._inside(self.before) and (not goal or self.before.covers(goal))
        start, by_mp = dials.unedited, self.drafter.mp_first(goal)
        self.styles = [(start, WHEEL), (start, ("arc",)), (start, ("damage", "stars"))]
        self.styles += [(by_mp, ("mp", *WHEEL))] if by_mp else []
        self.drafts = [start for start, _ in self.styles]

    def run(self, wanted: int) -> tuple[Alternative, ...]:
        if self.already or self.session.interrupted:
            return ()
        self._redraft()
        self._refine(_SCREENS, MOST_ALTERNATIVES, screen=True)
        found: tuple[Alternative, ...] = ()
        judged = 0
        for _ in range(_ATTEMPTS):
            self._refine(_TRIALS, wanted, screen=False)
            if not (finalists := self._contenders(wanted)) or self.session.interrupted:
                break
            judged += len(finalists)
            found = self._confirm(sorted(finalists, key=self.dials.size), judged) or found
            if any(one.works for one in found):
                break
            self._redraft()
            if not any(map(self._hopeful, self._contenders(1))):
                break
        return found

    def outcome(self, found: tuple[Alternative, ...]) -> Outcome:
        if self.already or any(one.works for one in found):
            return "already" if self.already else "tuned"
        if self.session.interrupted:
            return "interrupted"
        near = [one.value for one in found] or [self.before]
        if any(self._verdict(value) in ("fair", "unclear") for value in near):
            return "unconfirmed"
        return "out of reach" if self.dials.dials else "locked"

    def _value_as_printed(self) -> tuple[Estimate, int]:
        """Its value, and the pairs that the budget comes to for one value."""
        printed, budget, pairs = [self.dials.unedited], self.budget, 0
        stage = f"Valuing {self.dials.figure.name}"
        if self.session.can_screen:
            (quick,) = self._play(printed, budget, stage, screen=True)
            pairs, far = quick.score.pairs, abs(quick.value().value - self.goal) > self.band + _FAR
            # Other games decide this, so the width still does not depend on the value found.
            if far and self.session.options.open_ended:
                budget = Budget(math.ceil(pairs / 4))
        (played,) = self._play(printed, budget, stage, fresh=False)
        return played.value(), max(pairs, played.score.pairs)

    def _refine(self, rounds: int, most: int, *, screen: bool) -> None:
        stage = "Screening edits" if screen else "Trying the best edits"
        for _ in range(rounds):
            contenders = self._contenders(most, all_styles=screen)
            if not contenders or self.session.interrupted:
                return
            budget = Budget(math.ceil(self.pairs / (2 if screen else 3)))
            self._play(contenders, budget, stage, screen=screen)
            self._redraft()
            if set(self._contenders(most, all_styles=screen)) <= set(contenders):
                return

    def _redraft(self) -> None:
        """A draft stays unless a new one is better, so that its games keep counting."""
        for number, (start, keys) in enumerate(self.styles):
            new = self.drafter.draft(start, keys, self.goal, self.aim)
            self.drafts[number] = min(self.drafts[number], new, key=self._rank)

    def _rank(self, setting: Setting) -> tuple[float, float]:
        return self.drafter.rank(setting, self.goal, self.aim)

    def _hopeful(self, setting: Setting) -> bool:
        return self._rank(setting)[0] <= self.band

    def _contenders(self, most: int, *, all_styles: bool = False) -> list[Setting]:
        """The drafts that may work, best first; or else the nearest, to show how far it gets."""
        drafts = sorted(filter(any, dict.fromkeys(self.drafts)), key=self._rank)
        return [one for one in drafts if all_styles or self._hopeful(one)][:most] or drafts[:1]

    def _confirm(self, finalists: list[Setting], judged: int) -> tuple[Alternative, ...]:
        scores = self._play(finalists, self.budget, "Confirming")
        old, found = self.dials.figure, []
        for setting, score in zip(finalists, scores, strict=True):
            new, corrected = self.dials.edited(setting), score.value(ALPHA / judged)
            told = edits_between(old, new), words_between(old, new)
            works = self._inside(corrected)
            found.append(Alternative(new, *told, score.value(), corrected.interval, works))
        return tuple(one for one in found if one.value.games)

    def _play(
        self,
        settings: list[Setting],
        budget: Budget,
        stage: str,
        *,
        screen: bool = False,
        fresh: bool = True,
    ) -> list[GuestValue]:
        session, old = self.session, self.dials.figure
        changes = fresh_stage(session, screen=screen) if fresh else {}
        played = [
            GuestValue(
                value_matchup(session, self.roster, new, **changes),
                "; ".join(edits_between(old, new)) or old.name,
            )
            for new in map(self.dials.edited, settings)
        ]
        session.play_until(played, budget, stage)
        for setting, one in zip(settings, played, strict=True):
            self.drafter.learn(setting, one.value(), screened=screen and session.can_screen)
        return played

    def _verdict(self, value: Estimate) -> str:
        low, high = value.interval
        return verdict((low - self.goal, high - self.goal), self.band)

    def _inside(self, value: Estimate) -> bool:
        return self._verdict(value) == "fair"
