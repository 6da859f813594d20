"""The best legal team and cards, against the field or against one team."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.files.collection import load_collection
from tfg_sim.files.paths import FilePath
from tfg_sim.files.roster import checked_roster
from tfg_sim.game.errors import InputError
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.players.kinds import Player
from tfg_sim.runs.budget import Budget
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.session import Session
from tfg_sim.runs.setup import check_sides
from tfg_sim.studies.building.found import FoundTeam
from tfg_sim.studies.building.search import TeamSearch, warn_if_thin
from tfg_sim.studies.building.space import TeamSpace, members_of, name_of
from tfg_sim.studies.inputs import checked_texts
from tfg_sim.studies.result import Result, Row
from tfg_sim.studies.scores import Scores
from tfg_sim.studies.sides import is_unnamed, side_json

DEFAULT_GAMES = 100_000

_FRESH_SHARE, _LEAST_FRESH = 0.05, 2_000  # games; but never more than a quarter of them


@dataclass(frozen=True)
class Swap:
    """`before` is the score of the team as it was, and `gain` is on the same foes and luck."""

    team: Team
    leaves: str
    joins: str
    before: Estimate
    gain: Estimate

    def to_json(self) -> dict[str, Any]:
        return {
            "leaves": self.leaves,
            "joins": self.joins,
            "before": self.before.to_json(),
            "gain": self.gain.to_json(),
        }


@dataclass(frozen=True, repr=False)
class Build(Result):
    """`score` is from fresh games: none of the `search_games` that picked the team count in it."""

    team: Team
    against: Team | Field
    score: Estimate
    search_games: int
    swap: Swap | None
    notes: tuple[str, ...]

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(figure.name for figure in self.team.figures)

    @property
    def cards(self) -> tuple[str, ...]:
        return self.team.cards or ()

    @property
    def foe(self) -> str:
        if isinstance(self.against, Field):
            return "the field"
        return "the given team" if is_unnamed(self.against) else self.against.name

    def _rows(self) -> Iterable[Row]:
        """Just one."""
        row = FoundTeam(self.team, self.score).row() | {"against": self.against.name}
        if swap := self.swap:
            row |= {"leaves": swap.leaves, "joins": swap.joins}
            row |= swap.before.columns("before") | swap.gain.columns("gain")
        return [row]

    def _json(self) -> dict[str, Any]:
        return {
            "figures": list(self.figures),
            "cards": list(self.cards),
            "score": self.score.to_json()["value"],
            "interval": list(self.score.interval),
            "games": self.score.games,
            "search_games": self.search_games,
            "against": side_json(self.against, self.record.rules),
            "swap": self.swap and self.swap.to_json(),
            "notes": list(self.notes),
            "summary": self.summary,
        }


def build(
    roster: Roster | None = None,
    *,
    against: Team | Field | None = None,
    collection: FilePath | Mapping[str, int] | None = None,
    require: str | Iterable[str] = (),
    ban: str | Iterable[str] = (),
    swap: Team | None = None,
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
) -> Build:
    """Search for the team that scores most against the roster's field, or against `against`.

    `collection`, a file or counts by name, is never exceeded. `require` and `ban` name figures or
    cards. `swap` asks instead for the best change of one figure or card to that team.
    `games` caps the search and the fresh score together; `margin` is for the score.
    """
    options = RunOptions.of(locals())
    roster, rules = checked_roster(roster), options.rules
    against = Field(roster) if against is None else against
    search_games, fresh = _shared_out(options, measured=2 if swap else 1)
    if isinstance(swap, Field):
        raise InputError("A swap needs a team of your own, and `field` is a new team in each game.")
    sides = [Field(roster), against, *([swap] if swap else [])]
    check_sides(sides)
    if swap:
        swap.check(rules)
    owned = None if collection is None else load_collection(collection, roster=roster, rules=rules)
    require, ban = checked_texts(require, "require"), checked_texts(ban, "ban")
    space = TeamSpace.of(roster, rules, collection=owned, require=require, ban=ban, start=swap)
    notes = list(owned.notices) if owned else []
    if owned and owned.cards is None and rules.cards:
        notes.append("The collection lists no cards, so any cards may be used.")
    asked = {"games": options.games, "margin": options.margin}
    with Session("build", sides, options, asked) as session:
        warn_if_thin(session, search_games, len(space.figures))
        found = TeamSearch(session, space, against).run(search_games)[0]
        team, searched = replace(found, name="Best"), session.record().games
        score, swapped = _measure(session, team, against, swap, fresh)
        return Build(team, against, score, searched, swapped, tuple(notes), record=session.record())


def _shared_out(options: RunOptions, measured: int) -> tuple[int, Budget]:
    """The games of the search, and the budget of each team that is measured after it."""
    most, margin = options.budget(default=DEFAULT_GAMES).games, options.margin
    planned = DEFAULT_GAMES if options.games is None else most
    fresh = min(max(planned * _FRESH_SHARE, _LEAST_FRESH), planned / 4)
    searched = int(planned - fresh * measured)
    if margin is not None:
        searched = min(searched, DEFAULT_GAMES, most // 2)
    return searched, Budget(max((most - searched) // (2 * measured), 1), margin)


def _measure(
    session: Session, team: Team, against: Team | Field, start: Team | None, budget: Budget
) -> tuple[Estimate, Swap | None]:
    matchups = [session.matchup(side, against) for side in (team, start) if side]
    played = Scores(*matchups, changes=[(1, 0)] if start else [])
    session.play_until([played], budget, "Playing fresh games")
    score, *before_and_gain = (mean.estimate() for mean in (*played.scores, *played.changes))
    if start is None:
        return score, None
    old, new = (Counter(map(name_of, members_of(side, session.rules))) for side in (start, team))
    (leaves,), (joins,) = old - new, new - old
    return score, Swap(start, leaves, joins, *before_and_gain)
