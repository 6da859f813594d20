"""Versions of one figure: how they are valued, and how they differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from tfg_sim.analysis.estimate import Estimate, Mean
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.figures import check_figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.team import Field
from tfg_sim.game.text import quoted
from tfg_sim.players.kinds import search_level
from tfg_sim.runs.matchup import MAX_SEED, Matchup
from tfg_sim.studies.budget import Budget
from tfg_sim.studies.session import Session

_SCREEN = "search:1"
_SEED_STRIDE = 0x9E3779B97F4A7C15  # far from any seed that a user would try next


def check_roster(roster: Roster) -> None:
    if not isinstance(roster, Roster):
        raise InputError(f"The first argument must be a roster, not {quoted(roster)}.")


def find_figure(roster: Roster, figure: str | Figure) -> tuple[Roster, Figure]:
    """A figure by name, or one that replaces its namesake or joins the roster."""
    check_roster(roster)
    if isinstance(figure, Figure):
        return roster.with_figures(check_figure(figure)), figure
    if not isinstance(figure, str):
        raise InputError(f"A figure must be a name or a Figure, not {quoted(figure)}.")
    return roster, roster[figure]


def value_matchup(session: Session, roster: Roster, version: Figure, **other: Any) -> Matchup:
    """A's score less a half is the version's value, in a field that holds the edit too.

    Teams are drawn by name, so all versions meet the same teams and the same luck.
    """
    edited = roster.with_figures(version)
    return session.matchup(Field(edited, guests=(version,)), Field(edited), **other)


def play_versions(
    session: Session,
    roster: Roster,
    versions: Sequence[Figure],
    budget: Budget,
    *,
    label: str,
    **other: Any,
) -> list[Mean]:
    """Each version's score against the field. `other` changes the matchups."""
    matchups = [value_matchup(session, roster, version, **other) for version in versions]
    scores = [Mean() for _ in versions]
    for number, games in session.play_within(
        budget, matchups, lambda number: scores[number].estimate().half_width, label=label
    ):
        scores[number].add(games.pair_scores)
    return scores


def value_of(score: Mean, *, among: int = 1) -> Estimate:
    """`among` widens the interval so that it holds for that many at once (Bonferroni)."""
    found = score.estimate(level=1 - 0.05 / among)
    low, high = found.interval
    return Estimate(found.value - 0.5, (low - 0.5, high - 0.5), found.games)


class Stages:
    """Gives each stage of a search games that no other stage has seen."""

    def __init__(self, session: Session) -> None:
        self._seed = int(session.seed)
        player = session.players[0]
        self.can_screen = not isinstance(player, str) or search_level(player) > 1

    def fresh(self, *, screen: bool = False) -> dict[str, Any]:
        """The changes to a matchup for the next stage."""
        self._seed = (self._seed + _SEED_STRIDE) % (MAX_SEED + 1)
        quick = {"player_a": _SCREEN, "player_b": _SCREEN} if screen and self.can_screen else {}
        return {"seed": self._seed, **quick}


def _differences(old: Figure, new: Figure) -> Iterator[tuple[int, str, Any, Any]]:
    pairs = zip(old.wheel.segments, new.wheel.segments, strict=True)
    for place, (was, now) in enumerate(pairs):
        for key in ("damage", "stars", "arc"):
            if getattr(was, key) != getattr(now, key):
                yield place, key, getattr(was, key), getattr(now, key)


def edits_between(old: Figure, new: Figure) -> tuple[str, ...]:
    """The edits, as `--set` takes them, that turn one version into the other."""
    mp = [f"{old.name}.mp={new.mp}"] if old.mp != new.mp else []
    wheel = (f"{old.name}.{place + 1}.{key}={now}" for place, key, _, now in _differences(old, new))
    return (*mp, *wheel)


def words_between(old: Figure, new: Figure) -> tuple[str, ...]:
    """The same edits in words. Segments of one attack that change alike are told together."""
    told: dict[tuple[str, str], list[str]] = {}
    for place, key, was, now in _differences(old, new):
        change = f"{key} {float(was):.4g} to {float(now):.4g}"
        told.setdefault((old.wheel.segments[place].attack, change), []).append(str(place + 1))
    mp = [f"MP {old.mp} to {new.mp}"] if old.mp != new.mp else []
    wheel = (
        f"{attack} (segment{'s' * (len(numbers) > 1)} {', '.join(numbers)}) {change}"
        for (attack, change), numbers in told.items()
    )
    return (*mp, *wheel)
