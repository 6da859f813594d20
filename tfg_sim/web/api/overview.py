"""What every screen needs."""

from __future__ import annotations

from tfg_sim.game.terms import Condition
from tfg_sim.game.wording import STAND_IN, listed
from tfg_sim.views.trainer_cards import card_texts
from tfg_sim.web.api.replies import token
from tfg_sim.web.asked import Asked, Json
from tfg_sim.web.bench import Bench


def pulse(bench: Bench, _: Asked) -> Json:
    """Asked for every second."""
    report, draft = bench.jobs.latest.get("report"), bench.draft
    notices = [*bench.notices, *bench.memory.notices, bench.memory.trouble]
    if draft.clashes:
        notices.append(
            f"{listed(draft.clashes)} changed both here and in {draft.sheet.name}. "
            "The version made here is shown; Revert gives the sheet's."
        )
    return {
        "revisions": dict(bench.revisions),
        "engine": bench.engine.note,
        "outside": draft.sheet.changed_outside(),
        "notices": list(filter(None, notices)),
        "report": report and report.id,
    }


def last_report(bench: Bench, _: Asked) -> Json:
    return {"report": bench.kept["report"]}


def state(bench: Bench, asked: Asked) -> Json:
    draft, rules, everyone = bench.draft, bench.rules, bench.everyone
    teams = bench.teams
    shown = {
        "version": draft.version,
        "figures": [
            token(entry.figure) | {"id": key, "changed": draft.is_changed(key)}
            for key, entry in draft.entries.items()
        ],
        "base": [token(one) for one in bench.settings.base or () if one.name not in draft.roster],
        "sheet": {
            "name": draft.sheet.name,
            "can_save": draft.sheet.can_save,
            "unsaved": len(draft.changed),
            "can_undo": bool(draft.done),
            "can_redo": bool(draft.undone),
        },
        "teams": [
            {"name": name, **picks, "problem": teams.problem(name, everyone)}
            for name, picks in teams.picks.items()
        ],
        "teams_file": {"name": teams.path and teams.path.name, "unsaved": len(teams.changes())},
        "rules": {name: getattr(rules, name) for name in ("team_size", "copy_limit", "cards")},
        "deck": {card.name: " ".join(card_texts(card)) for card in rules.deck},
        "conditions": [str(condition) for condition in Condition if condition],
        "credit": STAND_IN,
    }
    return {"state": shown | pulse(bench, asked)}
