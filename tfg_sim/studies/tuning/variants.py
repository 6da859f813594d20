"""Versions of one figure: how they are valued, and how they differ."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tfg_sim.files.roster import checked_roster
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.figures import check_figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.team import Field
from tfg_sim.game.text import quoted
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.session import Session


def find_figure(roster: Roster, figure: str | Figure) -> tuple[Roster, Figure]:
    """A figure by name, or one that replaces its namesake or joins the roster."""
    roster = checked_roster(roster)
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


def fresh_stage(session: Session, *, screen: bool = False) -> dict[str, Any]:
    """The changes to a matchup that give games which no other stage has seen."""
    return {"seed": session.fresh_seed(), "player": session.screener if screen else None}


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
