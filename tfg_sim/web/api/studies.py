"""The studies that the page can start. Each takes what it needs from the bench at once, and gives
the work to be done on another thread."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import tfg_sim as tfg
from tfg_sim.game.errors import InputError
from tfg_sim.game.roster import Roster
from tfg_sim.game.shown import view
from tfg_sim.game.team import Field, Team
from tfg_sim.game.wording import count, in_points, points, share, span
from tfg_sim.runs.budget import MAX_GAMES
from tfg_sim.runs.progress import Progress
from tfg_sim.views.page import Drawing
from tfg_sim.views.result import caveats, verdict_words
from tfg_sim.views.wheel import wheel_svg
from tfg_sim.web.api import play
from tfg_sim.web.api.replies import page_of, position_json, table_json
from tfg_sim.web.asked import Asked, Json, MalformedError
from tfg_sim.web.bench import Bench
from tfg_sim.web.cells import cells_of
from tfg_sim.web.draft import version_of
from tfg_sim.web.jobs import Job
from tfg_sim.web.teams import picks_of

if TYPE_CHECKING:
    from tfg_sim.analysis.estimate import Estimate

Work = Callable[[Job], Json]

FIX_MARGIN = 0.012  # leaves room to confirm a fix within the band


def start(bench: Bench, asked: Asked) -> Json:
    if (kind := asked.text("kind")) not in _STUDIES:
        raise MalformedError("There is no such study.")
    work, version = _STUDIES[kind](bench, asked), _version(bench, kind)
    key: object = version, json.dumps(asked.body, sort_keys=True)
    if kind in _OF_TEAMS:
        key = key, json.dumps(bench.teams.picks)
    elif kind in ("value", "before"):
        key = version, asked.text("id")
    elif kind == "report":
        key = object()  # made anew each time, as its folder holds only the last
    return bench.jobs.start(kind, key, version, work).to_json()


def follow(bench: Bench, asked: Asked) -> Json:
    return bench.jobs[asked.text("job")].to_json()


def cancel(bench: Bench, asked: Asked) -> Json:
    bench.jobs.cancel(lambda job: job.id == asked.text("job"))
    return {}


def cancel_outdated(bench: Bench) -> None:
    """A report goes on, being long, and is marked as out of date."""
    bench.jobs.cancel(lambda job: job.kind != "report" and job.version != _version(bench, job.kind))


def _version(bench: Bench, kind: str) -> str:
    """Of what a study of this kind would rest on now."""
    if kind in ("hint", "review"):
        return str(bench.revisions["game"])
    return version_of(bench.draft.saved) if kind == "before" else bench.draft.version


def _options(bench: Bench, job: Job, **own: object) -> Json:
    following = {"progress": job.observe, "cancel": job.token}
    return {**bench.settings.run, "rules": bench.rules, **following, **own}


def _judging(bench: Bench) -> Json:
    return {"base": bench.settings.base, "targets": bench.settings.targets}


def _games(asked: Asked) -> int | None:
    return asked.typed_number("games", "Games", MAX_GAMES, 1)


def _values_json(estimates: Iterable[Estimate]) -> Json:
    from tfg_sim.analysis.values import Value

    values = (one for one in estimates if isinstance(one, Value))
    return {
        one.name: {
            "value": one.value,
            "interval": one.corrected_interval,
            "target": one.target,
            "band": one.band,
            "verdict": one.verdict,
            "games": one.games,
            "text": points(one.value),
            "detail": f"{span(one.corrected_interval, points)}, {count(one.games, 'game')}",
            "span": span(one.corrected_interval, points),
            "verdict_text": one.verdict_text,
            "words": verdict_words(one),
            "target_text": points(one.target),
        }
        for one in values
        if math.isfinite(one.value + sum(one.corrected_interval))
    }


def _valuing(bench: Bench, roster: Roster, only: str | None) -> Work:
    def work(job: Job) -> Json:
        def observe(now: Progress) -> None:
            job.observe(now)
            known = job.result["values"] if job.result else {}
            values = known | _values_json(now.estimates.values())
            job.result = {"values": values, "told": "", "notes": []}

        options = _options(bench, job, progress=observe) | _judging(bench)
        found = tfg.balance(roster, only=only, check=None, **options)
        told = f"In points, from {count(found.games, 'game')}. The intervals hold together."
        return {"values": _values_json(found.figures), "told": told, "notes": caveats(found)}

    return work


def _values(bench: Bench, _: Asked) -> Work:
    return _valuing(bench, bench.draft.roster, None)


def _value(bench: Bench, asked: Asked) -> Work:
    return _valuing(bench, bench.draft.roster, bench.draft[asked.text("id")].figure.name)


def _before(bench: Bench, asked: Asked) -> Work:
    """A figure's value in the sheet as it is saved. Often that was seen before the first edit."""
    if not (saved := bench.draft.saved.get(asked.text("id"))):
        raise InputError("The sheet does not have this figure yet.")
    seen = bench.jobs.find("value", (_version(bench, "before"), asked.text("id")))
    if seen and seen.state == "done":
        return lambda _: dict(seen.result or {})
    return _valuing(bench, bench.draft.sheet.roster, saved.figure.name)


def _fix(bench: Bench, asked: Asked) -> Work:
    roster, name = bench.draft.roster, bench.draft[asked.text("id")].figure.name

    def work(job: Job) -> Json:
        options = _options(bench, job) | _judging(bench)
        found = tfg.tune(roster, name, alternatives=1, margin=FIX_MARGIN, **options)
        fixes = [
            {
                "changes": [*one.changes, *one.last_resort],
                "value": f"{in_points(one.value)}, {count(one.value.games, 'game')}",
                "works": one.works,
                "wheel": wheel_svg(one.figure, size=120),
                "cells": cells_of(one.figure),
            }
            for one in found.alternatives
        ]
        return {"summary": found.summary, "fixes": fixes, "notes": caveats(found)}

    return work


def _sides(bench: Bench, asked: Asked) -> tuple[Team, Team | Field]:
    """`b` may be empty, for the field."""
    everyone, foe = bench.everyone, asked.text("b")
    own = bench.teams.team(asked.text("a"), everyone)
    return own, bench.teams.team(foe, everyone) if foe else Field(everyone)


def _compare(bench: Bench, asked: Asked) -> Work:
    sides, games = _sides(bench, asked), _games(asked)
    return lambda job: page_of(tfg.compare(*sides, games=games, **_options(bench, job)))


def _matrix(bench: Bench, asked: Asked) -> Work:
    teams = [bench.teams.team(name, bench.everyone) for name in asked.texts("teams")]
    games = _games(asked)

    def work(job: Job) -> Json:
        found = tfg.matrix(teams, games=games, **_options(bench, job))
        with bench.drawing:
            return page_of(found)

    return work


def _building(bench: Bench, asked: Asked, **question: Team | Field) -> Work:
    everyone, games = bench.everyone, _games(asked)

    def work(job: Job) -> Json:
        found = tfg.build(everyone, games=games, **_options(bench, job, **question))
        with bench.drawing:
            return page_of(found) | {"team": picks_of(found.team, bench.rules)}

    return work


def _swap(bench: Bench, asked: Asked) -> Work:
    own, foe = _sides(bench, asked)
    return _building(bench, asked, swap=own, against=foe)


def _counter(bench: Bench, asked: Asked) -> Work:
    return _building(bench, asked, against=bench.teams.team(asked.text("a"), bench.everyone))


def _replay(bench: Bench, asked: Asked) -> Work:
    sides, number = _sides(bench, asked), asked.typed_number("game", "The game", MAX_GAMES) or 0

    def work(job: Job) -> Json:
        options = _options(bench, job)
        taken = {key: options[key] for key in options if key not in ("cancel", "workers")}
        found = tfg.replay(*sides, game=number, **taken)
        names = [found.label(side) for side in found.seats]
        frames = [(f"{names[0]} starts.", tuple[str, ...](), found.start)]
        frames += [
            (f"Turn {t.number}, {found.label(t.side)}", t.events, t.position) for t in found.turns
        ]
        told = [
            {"title": title, "events": events, "position": position_json(position)}
            for title, events, position in frames
        ]
        table = table_json(found.start, "".join(found.seats).upper()) | {"names": names}
        return {
            "replay": table | {"frames": told},
            "summary": found.summary,
            "notes": caveats(found),
        }

    return work


def _hint(bench: Bench, _: Asked) -> Work:
    game = play.current(bench)
    match = game.match.copy()

    def work(job: Job) -> Json:
        found = tfg.advise(match, top=3, **_options(bench, job, rules=game.rules))
        choices = [
            {
                "text": one.text,
                "chance": share(one.chance),
                "games": one.chance.games,
                "action": match.legal_actions().index(one.actions[0]),
            }
            for one in found.choices
        ]
        return {"choices": choices, "notes": caveats(found)}

    return work


def _review(bench: Bench, _: Asked) -> Work:
    game = play.current(bench)
    start, actions = game.start.copy(), list(game.actions)

    def work(job: Job) -> Json:
        found = tfg.review(start, actions, **_options(bench, job, rules=game.rules))
        with bench.drawing:
            return page_of(found)

    return work


def _report(bench: Bench, asked: Asked) -> Work:
    roster, quick, games = bench.draft.roster, asked.get("quick", bool, False), _games(asked)

    def work(job: Job) -> Json:
        options = _options(bench, job) | _judging(bench)
        found = tfg.report(roster, quick=quick, games=games, **options)
        if job.token.cancelled:
            return {}
        job.observe(Progress("Drawing the page"))
        with bench.drawing:
            tfg.save_report(found, bench.memory.folder / "report")
        with bench.lock:
            bench.kept["report"] = job.version
            bench.remember()
        page = view(found).page(found)
        words = [part for part in page.parts if not isinstance(part, Drawing)]
        return {"page": replace(page, parts=words).to_json()}

    return work


_OF_TEAMS = {
    "compare": _compare,
    "matrix": _matrix,
    "swap": _swap,
    "counter": _counter,
    "replay": _replay,
}
_STUDIES: dict[str, Callable[[Bench, Asked], Work]] = _OF_TEAMS | {
    "values": _values,
    "value": _value,
    "before": _before,
    "fix": _fix,
    "hint": _hint,
    "review": _review,
    "report": _report,
}
