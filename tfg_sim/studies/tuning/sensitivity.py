"""What each number on a figure is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tfg_sim.analysis.breakpoints import DamageLadder, damage_ladders
from tfg_sim.analysis.estimate import Estimate, rescaled
from tfg_sim.analysis.intervals import widening
from tfg_sim.files.paths import FilePath
from tfg_sim.game import limits
from tfg_sim.game.edits import changes
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field
from tfg_sim.game.terms import Colour
from tfg_sim.players.kinds import Player
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.session import Session
from tfg_sim.studies.inputs import checked_count
from tfg_sim.studies.result import Result, Row
from tfg_sim.studies.scores import Scores
from tfg_sim.studies.tuning.dials import STEP, Ceiling
from tfg_sim.studies.tuning.variants import find_figure, value_matchup

DEFAULT_GAMES = 4_000  # for each version of the figure
DEFAULT_SPAN = 6
_LONGEST_SPAN = 24


@dataclass(frozen=True)
class Lever:
    """The change in value for one step of a number: the mean, on the way from `start` to `end`.

    `segment` counts from 1, and so does `partner`, which gives up the arc. MP has neither.
    """

    kind: str  # "arc", "damage", "stars" or "mp"
    segment: int | None
    partner: int | None
    label: str
    start: float
    end: float
    change: Estimate

    def to_json(self) -> dict[str, Any]:
        change = self.change.to_json()
        return self._cells() | {"change": change.pop("value")} | change

    def _cells(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "change"}


@dataclass(frozen=True, repr=False)
class Sensitivity(Result):
    """`levers` are in the order of the wheel, with MP last. `ladders` are exact."""

    figure: Figure
    value: Estimate
    levers: tuple[Lever, ...]
    ladders: tuple[DamageLadder, ...]

    @property
    def _best_step(self) -> Lever | None:
        """Of the steps on the wheel that clearly help, the one that measured highest."""
        wheel = [lever for lever in self.levers if lever.kind != "mp"]
        # Of a dozen steps, luck alone would often lift one plain interval above 0.
        widened = widening(max(len(wheel), 1))
        helping = [x for x in wheel if x.change.value > widened * x.change.half_width]
        return max(helping, key=lambda lever: lever.change.value, default=None)

    def _rows(self) -> Iterable[Row]:
        """One for each lever."""
        return (
            x._cells() | x.change.columns("change") | {"games": x.change.games} for x in self.levers
        )

    def _json(self) -> dict[str, Any]:
        return {
            "figure": self.figure.name,
            "value": self.value.to_json(),
            "levers": [lever.to_json() for lever in self.levers],
            "ladders": [ladder.to_json() for ladder in self.ladders],
            "summary": self.summary,
        }


def sensitivity(
    roster: Roster,
    figure: str | Figure,
    *,
    span: int = DEFAULT_SPAN,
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
) -> Sensitivity:
    """The value of 4 arc, 10 damage or a star on each segment, and of 1 MP more or less.

    One step is too small to see in few games, so each is the mean of `span` steps around the
    printed number; `span=1` measures just the next. `games` is for each version of the figure, and
    `margin` for each step on the wheel.
    """
    options = RunOptions.of(locals())
    roster, figure = find_figure(roster, figure)
    span = checked_count(span, _LONGEST_SPAN, "steps in the span")
    budget = options.budget(default=DEFAULT_GAMES)
    asked = {"figure": figure.name, "span": span, "games": budget.games, "margin": budget.margin}
    with Session("sensitivity", [Field(roster)], options, asked) as session:
        played = _Levers(session, roster, figure, list(_probes(figure, span, Ceiling.of(roster))))
        session.play_until([played], budget, f"Varying {figure.name}")
        ladders = damage_ladders(roster, figure, session.rules)
        return Sensitivity(
            figure, played.value(), played.levers(), ladders, record=session.record()
        )


class _Probe(NamedTuple):
    """Two versions, `steps` apart."""

    start: Figure
    end: Figure
    steps: int
    lever: Callable[[Estimate], Lever]


def _probes(figure: Figure, span: int, ceiling: Ceiling) -> Iterator[_Probe]:
    for place, segment in enumerate(figure.wheel.segments):
        keys = ["arc"] * (len(figure.wheel.segments) > 1)
        keys += ["damage"] * segment.does_damage + ["stars"] * (segment.colour == Colour.PURPLE)
        for key in keys:
            yield from _wheel_probe(figure, place, key, span, ceiling)
    for step, word in ((1, "more"), (-1, "less")):
        if 0 <= (mp := figure.mp + step) <= limits.MAX_MP and (mp or step > 0):
            lever = partial(Lever, "mp", None, None, f"1 MP {word}", float(figure.mp), float(mp))
            yield _Probe(figure, changes.with_mp(figure, mp), 1, lever)


def _wheel_probe(
    figure: Figure, place: int, key: str, span: int, ceiling: Ceiling
) -> Iterator[_Probe]:
    now = getattr(figure.wheel.segments[place], key)
    partner = changes.arc_partners(figure, place)[0] if key == "arc" else None

    def version(steps: int) -> Figure | None:
        number = now + steps * STEP[key]
        if number <= 0 or (key == "stars" and number > max(ceiling.stars, now + 1)):
            return None
        try:
            if key == "arc":
                return changes.with_arc(figure, place, number, partner=partner)
            return changes.with_segment(figure, place, **{key: number})
        except InputError:
            return None

    # Widen by turns, upwards first, for as long as the wheel allows.
    low = high = 0
    for _ in range(span):
        up, down = version(high + 1), version(low - 1)
        if up and (high <= -low or not down):
            high += 1
        elif down:
            low -= 1
    if high > low:
        label = changes.segment_label(figure, place)
        what = {"damage": "10 damage", "stars": "a star", "arc": "4 arc"}[key]
        giver = "" if partner is None else f" from {changes.segment_label(figure, partner)}"
        start, end = (float(now + steps * STEP[key]) for steps in (low, high))
        other = None if partner is None else partner + 1
        lever = partial(Lever, key, place + 1, other, f"{what} for {label}{giver}", start, end)
        yield _Probe(version(low) or figure, version(high) or figure, high - low, lever)


class _Levers(Scores):
    """The figure's value, and each probe's change for one step."""

    def __init__(
        self, session: Session, roster: Roster, figure: Figure, probes: list[_Probe]
    ) -> None:
        versions = list(dict.fromkeys([figure, *(end for p in probes for end in (p.start, p.end))]))
        ends = [(versions.index(probe.start), versions.index(probe.end)) for probe in probes]
        super().__init__(*(value_matchup(session, roster, one) for one in versions), changes=ends)
        self._name, self._probes = figure.name, probes

    def value(self) -> Estimate:
        return rescaled(self.scores[0].estimate(), less=0.5)

    def levers(self) -> tuple[Lever, ...]:
        return tuple(
            probe.lever(rescaled(change.estimate(), over=probe.steps))
            for probe, change in zip(self._probes, self.changes, strict=True)
        )

    def estimates(self) -> dict[str, Estimate]:
        return {self._name: self.value()} | {lever.label: lever.change for lever in self.levers()}

    def half_width(self) -> float:
        # A step of MP is ten times as large, and needs no such precision.
        widths = [lever.change.half_width for lever in self.levers() if lever.kind != "mp"]
        return max(widths, default=self.value().half_width)
