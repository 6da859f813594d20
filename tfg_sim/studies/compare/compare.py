"""Which of two teams is better, by how much, and how sure that is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.tally import Tally
from tfg_sim.files.paths import FilePath
from tfg_sim.game.errors import InputError
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.players.kinds import Player, player_name
from tfg_sim.runs.games import A, Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.record import Record
from tfg_sim.runs.sampling import Estimator
from tfg_sim.runs.session import Session
from tfg_sim.studies.result import Result, Row
from tfg_sim.studies.sides import assumed_cards, is_mirror, side_json, side_labels

DEFAULT_GAMES = 2_000
ROBUST_PLAYERS = ("search:1", "search:2", "search:3")


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Scores are A's: a win counts 1, and an unfinished game a half.

    With `robust=True`, `levels` holds the same comparison at each strength.
    """

    a: Team | Field
    b: Team | Field
    players: tuple[str, str]
    wins_a: int
    wins_b: int
    unfinished: int
    score: Estimate
    starter_score: Estimate
    mean_turns: Estimate
    endings: dict[str, int] = field(hash=False)
    levels: tuple[Comparison, ...] = ()

    @property
    def games(self) -> int:
        return self.score.games

    @property
    def labels(self) -> tuple[str, str]:
        return side_labels(self.a, self.b, self.players)

    @property
    def better(self) -> Literal["a", "b"] | None:
        """The better side; None when it is too close to call."""
        if self.score.covers(0.5):
            return None
        return "a" if self.score.value > 0.5 else "b"

    @property
    def holds(self) -> bool | None:
        """Whether every strength gives the same answer; None unless `robust` was asked for."""
        return len({level.better for level in self.levels}) == 1 if self.levels else None

    @property
    def assumed_cards(self) -> dict[str, tuple[str, ...]]:
        """The cards given to a side, `a` or `b`, that named none."""
        return assumed_cards({"a": self.a, "b": self.b}, self.record.rules)

    def _rows(self) -> Iterable[Row]:
        """One; with `robust`, one for each strength."""
        return [level._row() for level in self.levels or (self,)]

    def _row(self) -> dict[str, Any]:
        return {
            "team_a": self.a.name,
            "team_b": self.b.name,
            "player_a": self.players[0],
            "player_b": self.players[1],
            "games": self.games,
            "wins_a": self.wins_a,
            "wins_b": self.wins_b,
            "unfinished": self.unfinished,
            **self.score.columns("score"),
            **self.starter_score.columns("starter_score"),
            **self.mean_turns.columns("mean_turns"),
            **self.endings,
        }

    def _numbers(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins_a": self.wins_a,
            "wins_b": self.wins_b,
            "unfinished": self.unfinished,
            "score": self.score.to_json()["value"],
            "interval": list(self.score.interval),
            "better": self.better,
            "starter_score": self.starter_score.to_json()["value"],
            "starter_interval": list(self.starter_score.interval),
            "mean_turns": self.mean_turns.to_json()["value"],
            "turns_interval": list(self.mean_turns.interval),
            "endings": dict(self.endings),
        }

    def _json(self) -> dict[str, Any]:
        rules = self.record.rules
        levels = [{"player": level.players[0]} | level._numbers() for level in self.levels]
        return {
            "a": side_json(self.a, rules) | {"player": self.players[0]},
            "b": side_json(self.b, rules) | {"player": self.players[1]},
            **self._numbers(),
            **({"levels": levels, "holds": self.holds} if levels else {}),
            "assumed_cards": {side: list(cards) for side, cards in self.assumed_cards.items()},
            "summary": self.summary,
        }


def compare(
    a: Team | Field,
    b: Team | Field,
    *,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    opponent: str | Player | None = None,
    robust: bool = False,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    cluster: str | None = None,
    progress: bool | Observer | None = None,
    cancel: CancelToken | None = None,
) -> Comparison:
    """Play A against B, in pairs of games in which each side starts once.

    `margin` plays until the interval's half-width is that small, and `games` is then a cap.
    `opponent` gives B another player. `robust` asks again at search levels 1 to 3.
    """
    options = RunOptions.of(locals())
    budget = options.budget(default=DEFAULT_GAMES)
    if robust and opponent is not None:
        raise InputError(
            "A robust comparison gives both sides the same player at each strength, "
            "so it cannot have an opponent."
        )
    asked = {"games": budget.games, "margin": budget.margin, "robust": bool(robust)}
    players = [options.player, options.player if opponent is None else opponent]
    with Session("compare", [a, b], options, asked, players=players) as session:
        others = [p for p in ROBUST_PLAYERS if robust and p not in session.players]
        tallies = [MatchupTally(session.matchup(a, b))]
        tallies += [MatchupTally(session.matchup(a, b, p), f" with {p}") for p in others]
        session.play_until(tallies, budget)
        levels = [_comparison(tally, session.record(tally.matchups)) for tally in tallies]
        if not robust:
            return levels[0]
        played = sorted((one for one in levels if one.games), key=lambda one: one.players)
        return replace(levels[0], levels=tuple(played), record=session.record())


class MatchupTally(Estimator):
    def __init__(self, matchup: Matchup, detail: str = "") -> None:
        self.tally = Tally(matchup.rules.turn_limit)
        self.matchups, self._mirror = [matchup], is_mirror(matchup)
        self._name = f"{matchup.a.name} against {matchup.b.name}{detail}"

    def add(self, blocks: Sequence[Games]) -> None:
        self.tally.add(blocks[0])

    def score(self, side: int = A) -> Estimate:
        mean = self.tally.score if side == A else self.tally.score.complement()
        return mean.estimate(same_input=self._mirror)

    def estimates(self) -> dict[str, Estimate]:
        return {self._name: self.score()}


def _comparison(played: MatchupTally, record: Record) -> Comparison:
    (matchup,), tally = played.matchups, played.tally
    return Comparison(
        a=matchup.a,
        b=matchup.b,
        players=(player_name(matchup.player_a), player_name(matchup.player_b)),
        wins_a=tally.wins_a,
        wins_b=tally.wins_b,
        unfinished=tally.unfinished,
        score=played.score(),
        starter_score=tally.starter_score.estimate(),
        mean_turns=tally.turns.estimate(),
        endings=tally.endings,
        record=record,
    )
