"""What each number on a figure is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from tfg_sim.analysis.breakpoints import DamageLadder, damage_ladders
from tfg_sim.analysis.changes import widening
from tfg_sim.analysis.estimate import Difference, Estimate, Mean
from tfg_sim.game import limits
from tfg_sim.game.edits import changes
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field
from tfg_sim.game.terms import Colour
from tfg_sim.players.kinds import Player
from tfg_sim.studies.budget import Budget
from tfg_sim.studies.result import Result
from tfg_sim.studies.session import Folder, Session
from tfg_sim.studies.tuning.dials import STEP, Ceiling
from tfg_sim.studies.tuning.variants import find_figure, value_matchup, value_of

if TYPE_CHECKING:
    import polars as pl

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

    def table(self) -> pl.DataFrame:
        """One row for each lever."""
        import polars as pl

        return pl.DataFrame(
            [
                x._cells() | x.change.columns("change") | {"games": x.change.games}
                for x in self.levers
            ]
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
    store: Folder | None = None,
    cluster: str | None = None,
    progress: bool | None = None,
) -> Sensitivity:
    """The value of 4 arc, 10 damage or a star on each segment, and of 1 MP more or less.

    One step is too small to see in few games, so each is the mean of `span` steps around the
    printed number; `span=1` measures just the next. `games` is for each version of the figure, and
    `margin` for each step on the wheel.
    """
    roster, figure = find_figure(roster, figure)
    if not (isinstance(span, Integral) and 1 <= span <= _LONGEST_SPAN):
        raise InputError(f"The span must be from 1 to {_LONGEST_SPAN} steps, not {span}.")
    budget = Budget.of(games, margin, default=DEFAULT_GAMES)
    with Session(
        "sensitivity",
        [Field(roster)],
        rules=rules,
        players=[player],
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
        progress=progress,
        options={"figure": figure.name, "span": int(span), "games": budget.games, "margin": margin},
    ) as session:
        probes = list(_probes(figure, int(span), Ceiling.of(roster)))
        value, found = _play(session, roster, figure, probes, budget)
        levers = tuple(probe.lever(change) for probe, change in zip(probes, found, strict=True))
        ladders = damage_ladders(roster, figure, session.rules)
        return Sensitivity(figure, value, levers, ladders, record=session.record())


class _Probe(NamedTuple):
    """Two versions, `steps` apart."""

    start: Figure
    end: Figure
    steps: int
    lever: Callable[[Estimate], Lever]
    on_wheel: bool = True


def _probes(figure: Figure, span: int, ceiling: Ceiling) -> Iterator[_Probe]:
    for place, segment in enumerate(figure.wheel.segments):
        keys = ["arc"] * (len(figure.wheel.segments) > 1)
        keys += ["damage"] * segment.does_damage + ["stars"] * (segment.colour == Colour.PURPLE)
        for key in keys:
            yield from _wheel_probe(figure, place, key, span, ceiling)
    for step, word in ((1, "more"), (-1, "less")):
        if 0 <= (mp := figure.mp + step) <= limits.MAX_MP and (mp or step > 0):
            lever = partial(Lever, "mp", None, None, f"1 MP {word}", float(figure.mp), float(mp))
            yield _Probe(figure, changes.with_mp(figure, mp), 1, lever, on_wheel=False)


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


def _play(
    session: Session, roster: Roster, figure: Figure, probes: list[_Probe], budget: Budget
) -> tuple[Estimate, list[Estimate]]:
    """The figure's value, and each probe's change for one step."""
    versions = list(dict.fromkeys([figure, *(end for p in probes for end in (p.start, p.end))]))
    ends = [(versions.index(probe.start), versions.index(probe.end)) for probe in probes]
    score, differences = Mean(), [Difference() for _ in probes]
    matchups = [value_matchup(session, roster, version) for version in versions]

    def estimates() -> list[Estimate]:
        return [_per_step(d.estimate(), p.steps) for d, p in zip(differences, probes, strict=True)]

    for blocks in session.rounds(matchups, budget.pairs, label=f"Varying {figure.name}"):
        score.add(blocks[0].pair_scores)
        for difference, (start, end) in zip(differences, ends, strict=True):
            difference.add_games(blocks[start], blocks[end])
        if budget.margin is not None:
            # A step of MP is ten times as large, and needs no such precision.
            widths = [e.half_width for e, p in zip(estimates(), probes, strict=True) if p.on_wheel]
            widest = max(widths, default=score.estimate().half_width)
            if budget.met(widest):
                break
            session.expect(len(matchups) * budget.expected_games(2 * score.pairs, widest))
    else:
        if budget.margin is not None:
            session.warn_unmet(budget)
    return value_of(score), estimates()


def _per_step(change: Estimate, steps: int) -> Estimate:
    low, high = change.interval
    return Estimate(change.value / steps, (low / steps, high / steps), change.games)
