"""Versions of one figure: how they are valued, and how they differ."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tfg_sim.files.roster import checked_roster
from tfg_sim.game.edits.amounts import amounts, value_at
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.figures import check_figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.text import quoted
from tfg_sim.runs.budget import Budget
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.valuation import checked_base


def find_figure(
    roster: Roster, figure: str | Figure, base: Roster | str | None
) -> tuple[Roster, Figure]:
    """A figure by name, or one that replaces its namesake or joins the roster."""
    roster = checked_roster(roster)
    if isinstance(figure, Figure):
        return roster.with_figures(check_figure(figure)), figure
    if not isinstance(figure, str):
        raise InputError(f"A figure must be a name or a Figure, not {quoted(figure)}.")
    if figure not in roster and (base := checked_base(base)) and figure in base:
        cause = f"{base[figure].name} is in the base, which stays as it is."
        raise InputError(cause, "To revise it, copy its rows into your own roster.")
    return roster, roster[figure]


def fresh_stage(session: Session, *, screen: bool = False) -> dict[str, Any]:
    """The changes to a matchup that give games which no other stage has seen."""
    return {"seed": session.fresh_seed(), "player": session.screener if screen else None}


def budget_part(budget: Budget, share: float) -> Budget:
    """That share of the games."""
    return Budget(
        math.ceil(budget.pairs * share), budget.margin and budget.margin / math.sqrt(share)
    )


def _differences(old: Figure, new: Figure) -> Iterator[tuple[int | None, str, Any, Any]]:
    """Each with the place of its segment, if it is a segment's."""
    for key in ("mp", "power"):
        if getattr(old, key) != getattr(new, key):
            yield None, key, getattr(old, key), getattr(new, key)
    for place, (was, now) in enumerate(zip(old.wheel.segments, new.wheel.segments, strict=True)):
        for key in ("damage", "stars", "effect", "arc"):
            if getattr(was, key) != getattr(now, key):
                yield place, key, getattr(was, key), getattr(now, key)


def edits_between(old: Figure, new: Figure) -> tuple[str, ...]:
    """The edits, as `--set` takes them, that turn one version into the other."""
    return tuple(
        f"{old.name}.{key}={now}" if place is None else f"{old.name}.{place + 1}.{key}={now}"
        for place, key, _, now in _differences(old, new)
    )


def words_between(old: Figure, new: Figure) -> tuple[str, ...]:
    """The same edits in words. Segments of one attack that change alike are told together."""
    own, told = [], defaultdict(list)
    for place, key, was, now in _differences(old, new):
        for change in _in_words(key, was, now):
            if place is None:
                own.append(change)
            else:
                told[old.wheel.segments[place].attack, change].append(place)
    wheel = (f"{segments_label(old, places)} {change}" for (_, change), places in told.items())
    return (*own, *wheel)


def _in_words(key: str, was: Any, now: Any) -> Iterator[str]:
    if key not in ("effect", "power"):
        yield f"{'MP' if key == 'mp' else key} {float(was):.4g} to {float(now):.4g}"
        return
    for amount in amounts(was):
        if (value := value_at(now, amount.path)) != amount.value:
            yield f"{key}: {amount.kind.what} {amount.value} to {value}"


def segments_label(figure: Figure, places: Sequence[int]) -> str:
    """`Peck (segments 1, 3)`, or just `Peck` where no other segment has that name."""
    attack = figure.wheel.segments[places[0]].attack
    if sum(segment.attack == attack for segment in figure.wheel.segments) == 1:
        return attack
    noun = "segment" if len(places) == 1 else "segments"
    numbers = ", ".join(str(place + 1) for place in places)
    return f"{attack} ({noun} {numbers})"
