"""What a patch changes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfg_sim.analysis.changes import Change
from tfg_sim.analysis.values import Value
from tfg_sim.game.wording import (
    percent,
    points,
    share,
    spread,
)
from tfg_sim.studies.patch.result import Diff
from tfg_sim.views import combinations, style, top_level
from tfg_sim.views.diff_findings import HEALTH, touched_cards, yardstick
from tfg_sim.views.diff_findings import findings as findings
from tfg_sim.views.page import Cell, Line, Measure, Page, Table
from tfg_sim.views.result import (
    corrected,
    judging_notes,
    members,
    result_page,
    unfinished_note,
    verdict_words,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CHARTED = 60


def page(diff: Diff) -> Page:
    answer = [Line(finding.headline, f"\n{finding.detail}") for finding in diff.findings]
    return result_page(diff, [] if diff.patch.empty else _tables(diff), notes(diff), answer)


def _tables(diff: Diff) -> list[Table]:
    edits = [[edit.subject, edit.words] for edit in diff.edits]
    moves = (("Added", diff.added), ("Removed", diff.removed))
    edits += [[verb, ", ".join(names)] for verb, names in moves if names]
    new = [
        (v.name, Measure(corrected(v)), verdict_words(v), f"{v.games:,}") for v in diff.new_figures
    ]
    tables = [
        Table((), edits, title="Edits"),
        _changes("Edited figures", diff.figures[: len(diff.changed)]),
        _changes("Side effects on untouched figures", diff.side_effects)
        if diff.whole
        else _changes("Untouched figures", diff.figures[len(diff.changed) :]),
        _changes("Cards", touched_cards(diff)),
        Table(
            ["", "Value", "Verdict", "Games"],
            new,
            "lrlr",
            f"New figures, against {yardstick(diff)}",
        ),
        obsolete_table(diff),
        health_table(diff),
        *(combinations.tables(diff.combinations) if diff.combinations else []),
    ]
    if best := diff.best_teams:
        rows = [[team.name, members(team, diff.patch.new.rules)] for team in (best.new, best.old)]
        rows.append(["Score of the new", share(best.score)])
        tables.append(Table((), rows, title="The best new team against the best old one"))
    if diff.choice:
        tables.append(top_level.change_table(diff.choice))
    return tables


def _changes(title: str, changes: Sequence[Change]) -> Table:
    aimed = any(change.target for change in changes)
    rows: list[list[Cell]] = [
        [
            c.name,
            *(Measure(corrected(value)) for value in (c, c.before, c.after)),
            ", now ".join(dict.fromkeys([c.before.verdict_text, c.after.verdict_text])),
            *([points(c.target)] if aimed else []),
        ]
        for c in changes
    ]
    header = ["", "Change, in points", "Value before", "Value after", "Verdict"]
    return Table(header + ["Target"] * aimed, rows, "lrrrl" + "r" * aimed, title)


def obsolete_table(diff: Diff) -> Table:
    rows = [
        (one.name, one.by, Measure(one.gap), one.already or "", "yes" if one.upgrade else "no")
        for one in diff.obsolete
    ]
    header = ["Figure", "By", "Worth more by", "Outclassed already by", "Straight upgrade"]
    return Table(header, rows, "llrll", "Made obsolete")


def health_table(diff: Diff) -> Table:
    rows: list[list[Cell]] = []
    for name in diff.health.changes if diff.health.after.games else ():
        level, moved = ("number", "signed") if name == "mean_turns" else ("percent", "points")
        levels = (Measure(one, level) for one in diff.health.levels(name))
        rows.append([HEALTH[name], *levels, Measure(diff.health.corrected(name), moved)])
    return Table(["", "Before", "After", "Change"], rows, title="Game health")


def notes(diff: Diff) -> list[str]:
    """How the changes were measured."""
    shared = {
        0.0: "The versions differ too much to share their teams.",
        1.0: "Both had the same teams and luck.",
    }.get(diff.shared, f"In {percent(diff.shared, 0)} of them, both had the same teams and luck.")
    told = [f"Each version played {diff.games:,} games between random teams. {shared}"]
    if not diff.whole:
        told = [
            f"The new version played {diff.games:,} games, each with one of these figures in a "
            f"random team{' of the base' if diff.judged[1].base else ''}. Other figures and the "
            "cards were not valued, and obsolete figures were not looked for."
        ]
    told += judging_notes(diff.judged[1])
    if diff.patch.empty:
        return told
    told.append(
        "The intervals of values and changes are corrected: widened for the many that are looked "
        "at together. They are the ones that decide the verdicts."
    )
    if diff.whole and math.isfinite(diff.typical_change.value):
        told.append(f"A typical figure's value moves by {spread(diff.typical_change)}.")
    if abs(diff.drift) > 0.0005:
        told.append(
            f"Since values average 0, the untouched figures drift by {points(diff.drift)} "
            "points together; that is not counted as a side effect."
        )
    limit = diff.patch.new.rules.turn_limit
    return [*told, unfinished_note(diff.health.after.unfinished_games, limit)]


def chart(diff: Diff, ax: Axes | None = None) -> Axes:
    """The edited figures' changes, the largest of the others', and the new figures' values."""
    edited, moved = len(diff.changed), diff.side_effects
    kinds: list[tuple[str, str, str, Sequence[Value]]] = [
        (f"new: its value in {yardstick(diff)}", style.GREEN, "D", diff.new_figures),
        ("edited", style.VERMILION, "o", diff.figures[:edited]),
        ("side effect", style.BLUE, "s", moved),
        ("untouched", style.GREY, "o", [c for c in diff.figures[edited:] if c not in moved]),
    ]
    known = [
        (n, v) for n, (*_, values) in enumerate(kinds) for v in values if math.isfinite(v.value)
    ]
    shown = sorted(known[:_MOST_CHARTED], key=lambda one: (one[0], -one[1].value))
    ax = style.chart(ax, size=(7.5, 2.2 + 0.19 * max(len(shown), 3)))
    ax.axvline(0, color=style.GREY, linewidth=0.8)
    for place, (label, colour, marker, _) in enumerate(kinds):
        rows = {float(row): value for row, (kind, value) in enumerate(shown) if kind == place}
        style.draw_points(ax, rows, colour, marker, label)
    style.name_rows(ax, [value.name for _, value in shown], 28, size=8)
    ax.grid(axis="y", color=style.GRID, linewidth=0.4)
    style.title(ax, "What the patch does to each figure's value")
    left_out = len(known) - len(shown)
    ax.set_xlabel(
        "Points of a random team's score, new less old\n"
        f"Thick: 95% interval. Thin: corrected. {diff.games:,} games of each version."
        + (f"\n{left_out:,} more figures are in the table." if left_out else ""),
        size=9,
    )
    if shown:
        ax.legend(loc="best", fontsize=8, framealpha=0.9, edgecolor=style.GRID)
    return ax


def summary(diff: Diff) -> str:
    return " ".join(finding.headline for finding in diff.findings)
