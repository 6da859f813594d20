"""What is too strong, what is too weak, why, and how sure that is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tfg_sim.analysis.advice import Advice
from tfg_sim.analysis.claims import Claim
from tfg_sim.analysis.duels import Duels
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.health import Health, HealthTally
from tfg_sim.analysis.levels import LevelCheck
from tfg_sim.analysis.values import DEFAULT_BAND, Value, ValueModel, Values, Within, checked_band
from tfg_sim.analysis.why import Why, WhyTally
from tfg_sim.files.paths import FilePath
from tfg_sim.files.roster import checked_roster
from tfg_sim.game.errors import InputError
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.shown import view
from tfg_sim.game.team import Field
from tfg_sim.game.wording import listed, percent
from tfg_sim.players.kinds import Player, player_name
from tfg_sim.runs.budget import Budget
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.check import FirstScores, play_check, second_player
from tfg_sim.studies.balance.values import (
    VALUING,
    FieldValues,
    check_size,
    too_few,
    value_budget,
    warn_if_hopeless,
)
from tfg_sim.studies.result import Result

if TYPE_CHECKING:
    import polars as pl

_STALLED = 0.05  # the share of unfinished games at which they visibly shrink the values


@dataclass(frozen=True, repr=False)
class Balance(Result):
    """A value is the change in a random team's score when that figure or card takes a place in it.

    With `within`, a figure's value is measured from the mean of its rarity or MP.
    """

    roster: Roster
    player: str
    margin: float | None
    values: Values
    why: dict[str, Why] = field(hash=False)
    health: Health
    claims: tuple[Claim, ...]
    check: LevelCheck | None

    @cached_property
    def figures(self) -> tuple[Value, ...]:
        """The best first."""
        return _ranked(self.values.figures)

    @cached_property
    def cards(self) -> tuple[Value, ...]:
        return _ranked(self.values.cards)

    def __getitem__(self, name: str) -> Value:
        return self.values[name]

    @property
    def games(self) -> int:
        """Those behind the values, without the check's."""
        return self.values.games

    @property
    def band(self) -> float:
        return self.values.band

    @property
    def within(self) -> Within | None:
        return self.values.within

    @property
    def spread(self) -> Estimate:
        """The standard deviation of the figures' values, with sampling error taken out."""
        return self.values.spread

    @property
    def margin_met(self) -> bool:
        return self.margin is not None and self.values.widest <= self.margin

    @property
    def more_games(self) -> dict[str, int | None]:
        """The further games that would settle each unclear verdict; None if nobody can say."""
        unclear = (value for value in self.cards + self.figures if value.verdict == "unclear")
        return {value.name: self.values.more_games(value) for value in unclear}

    @property
    def games_to_settle(self) -> tuple[int, int]:
        """Further games, and the unclear verdicts that they would settle: about half."""
        known = sorted(filter(None, self._unsettled))
        games = known[(len(known) - 1) // 2] if known else 0
        return games, sum(need <= games for need in known)

    @property
    def _unsettled(self) -> list[int | None]:
        """The further games for each unclear verdict that more games could give at all."""
        values = self.values
        return [values.more_games(value) for value in values.judged if value.verdict == "unclear"]

    @property
    def settle_note(self) -> str:
        return str(view(self).settle_note(self))

    def table(self) -> pl.DataFrame:
        """One row for each figure, the best first, and then one for each card."""
        import polars as pl

        checked = self.check.to_json() if self.check else {}
        seconds = {
            (kind, second["name"]): second
            for kind in ("figure", "card")
            for second in checked.get(f"{kind}s", ())
        }
        rows = [
            self._row(kind, value) | _check_columns(seconds.get((kind, value.name)))
            for kind, values in (("figure", self.figures), ("card", self.cards))
            for value in values
        ]
        frame = pl.DataFrame(rows, infer_schema_length=None)
        frame = frame.cast({"more_games": pl.Int64, "worst_duel": pl.String})
        return frame.fill_nan(None)

    def _row(self, kind: str, value: Value) -> dict[str, Any]:
        row = {
            "kind": kind,
            "name": value.name,
            **({"group": value.group or None} if self.within else {}),
            **value.columns("value"),
            "corrected_low": value.corrected_interval[0],
            "corrected_high": value.corrected_interval[1],
            "verdict": value.verdict,
            "games": value.games,
            "more_games": self.values.more_games(value),
        }
        if kind == "card":
            return row
        figure, why = self.roster[value.name], self.why[value.name]
        row |= {"mp": figure.mp, "rarity": figure.rarity, "unmodelled": figure.unmodelled}
        row |= {"duel_knocks_out": why.knocks_out, "duel_falls": why.falls}
        row |= {"duel_rank": why.duel_rank, "worst_duel": why.worst_duel}
        for name, rate in why.rates.items():
            row |= rate.columns(name)
        for name, pairings in (("partners", why.partners), ("counters", why.counters)):
            row[name] = "; ".join(pairing.name for pairing in pairings if pairing.clear)
        return row

    def _json(self) -> dict[str, Any]:
        def entry(value: Value) -> dict[str, Any]:
            return value.to_json() | {"more_games": self.values.more_games(value)}

        return {
            "games": self.games,
            "player": self.player,
            "band": self.band,
            "within": self.within,
            "margin": self.margin,
            "margin_met": self.margin_met,
            "figures": [entry(v) | {"why": self.why[v.name].to_json()} for v in self.figures],
            "cards": [entry(value) for value in self.cards],
            "spread": self.spread.to_json(),
            "health": self.health.to_json(),
            "claims": [claim.to_json() for claim in self.claims],
            "check": self.check.to_json() if self.check else None,
            "summary": f"{self.summary} {self.settle_note}".strip(),
        }


def _ranked(values: Sequence[Value]) -> tuple[Value, ...]:
    return tuple(sorted(values, key=lambda v: math.inf if math.isnan(v.value) else -v.value))


def _check_columns(second: dict[str, Any] | None) -> dict[str, Any]:
    if second is None:
        return {}
    return {
        "check_value": second["value"],
        "check_low": second["interval"][0],
        "check_high": second["interval"][1],
        "check_verdict": second["verdict"],
        "verdict_changed": second["changed"],
        "rests_on_player": second["rests_on_player"],
    }


def balance(
    roster: Roster,
    *,
    band: float = DEFAULT_BAND,
    within: Within | None = None,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    check: str | None = "auto",
    check_games: int | None = None,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    cluster: str | None = None,
    progress: bool | Observer | None = None,
    cancel: CancelToken | None = None,
) -> Balance:
    """Value every figure and card, from games between random legal teams.

    It plays until every corrected half-width is at most `margin`: by default half the `band`, and
    for at most 1,000,000 games. `games` alone plays just that many. `check` is the player that
    plays the same teams again, by default the search level below; None skips that.
    """
    options = RunOptions.of(locals())
    roster, band = checked_roster(roster), checked_band(band)
    budget = value_budget(options, band)
    check_balance(roster, budget, within)
    second_player(options.player, check, check_games)
    own: dict[str, Any] = {"band": band, "within": within, "check": check}
    own["check_games"] = check_games and int(check_games)
    asked = {"games": budget.games, "margin": budget.margin} | own
    with Session("balance", [Field(roster)], options, asked) as session:
        return play_balance(session, roster, budget, **own)


def check_balance(roster: Roster, budget: Budget, within: Within | None) -> None:
    """Refuse bad input before a store is made or a game is played."""
    check_size(roster, budget)
    if within not in (None, "rarity", "mp"):
        raise InputError(f"Figures can be judged within rarity or mp, not {within!r}.")
    if within == "rarity" and not any(figure.rarity for figure in roster):
        raise InputError(
            "No figure has a rarity to be judged within. Add a rarity column to the roster."
        )


class _Evidence(FieldValues):
    """The values, and all else that their games show."""

    def __init__(
        self, matchup: Matchup, band: float, within: Within | None, scores: FirstScores
    ) -> None:
        figures, rules = matchup.figures, matchup.rules
        self.why, self.health = WhyTally(figures, rules), HealthTally(rules)
        self.advice, self._scores = Advice(figures, rules), scores
        model = ValueModel(figures, rules, on_settle=self.why.pairings.add)
        super().__init__(matchup, model, band, within)

    def add(self, blocks: Sequence[Games]) -> None:
        for totals in (self.model, self.why, self.health, self.advice, self._scores):
            totals.add(blocks[0])


def play_balance(
    session: Session,
    roster: Roster,
    budget: Budget,
    *,
    band: float = DEFAULT_BAND,
    within: Within | None = None,
    check: str | None = "auto",
    check_games: int | None = None,
) -> Balance:
    """The whole study, within a larger study's session."""
    matchup = session.matchup(Field(roster), Field(roster))
    second, scores = second_player(matchup.player_a, check, check_games), FirstScores()
    evidence = _Evidence(matchup, band, within, scores)
    warn_if_hopeless(session, evidence.model, budget, within)
    session.play_until([evidence], budget, VALUING)
    values, healthy = evidence.values(), evidence.health.health()
    evidence.model.regression.settle()
    duels = Duels.of(matchup.figures, matchup.rules)
    reasons, claims = evidence.why.why(duels), evidence.advice.claims(duels, evidence.model)
    del evidence  # its matrices make room for the check's
    _warn(session, values, healthy)
    checked = play_check(session, matchup, values, scores, second, check_games) if second else None
    return Balance(
        roster=roster,
        player=player_name(matchup.player_a),
        margin=budget.margin,
        values=values,
        why=reasons,
        health=healthy,
        claims=claims,
        check=checked,
        record=session.record(),
    )


def _warn(session: Session, values: Values, health: Health) -> None:
    if values.fixed:
        session.warn(
            f"No verdict is possible on what is in every team or has nothing to be compared with: "
            f"{listed([value.name for value in values.fixed])}."
        )
    if unknown := sum(math.isnan(value.value) for value in values.judged):
        session.warn(too_few(values.games, unknown, values))
    if health.unfinished.interval[0] > _STALLED:
        session.warn(
            f"{percent(health.unfinished.value, 0)} of the games were unfinished. Each counts half "
            "to each side, which pulls every value towards 0 and can make a figure look fair."
        )
