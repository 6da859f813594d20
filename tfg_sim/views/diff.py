"""A patch's changes in the terminal, in a notebook and as a chart."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from tfg_sim.analysis.changes import Change
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.values import Value
from tfg_sim.studies.patch.result import Diff
from tfg_sim.views import notebook, style
from tfg_sim.views.build import Block, blocks_html, blocks_text, change, combination_blocks
from tfg_sim.views.compare import members
from tfg_sim.views.diff_findings import HEALTH
from tfg_sim.views.diff_findings import findings as findings
from tfg_sim.views.result import closing_html, closing_text, share, unfinished_note

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CHARTED = 60


def _worth(value: Value) -> str:
    return (
        f"{style.points(value.value)} {value.verdict}" if math.isfinite(value.value) else "unknown"
    )


def _changes(title: str, changes: Sequence[Change]) -> Block:
    rows = [[c.name, change(c), _worth(c.before), _worth(c.after)] for c in changes]
    return title, ["", "Change, in points", "Value before", "Value after"], rows, "lrll"


def _turns(turns: Estimate, sign: str = "") -> str:
    low, high = (f"{end:{sign}z.1f}" for end in turns.interval)
    return f"{turns.value:{sign}z.1f} ({low} to {high})" if turns.games else "not measured"


def _health(diff: Diff) -> Block:
    rows = []
    for name, shift in diff.health.changes.items():
        level, moved = (
            (_turns, _turns(shift, "+")) if name == "mean_turns" else (share, change(shift))
        )
        rows.append([HEALTH[name], *map(level, diff.health.levels(name)), moved])
    return "Game health", ["", "Before", "After", "Change"], rows, "l"


def _blocks(diff: Diff) -> list[Block]:
    if diff.patch.empty:
        return []
    edits = [[edit.subject, edit.words] for edit in diff.edits]
    moves = (("Added", diff.added), ("Removed", diff.removed))
    edits += [[verb, ", ".join(names)] for verb, names in moves if names]
    new = [[v.name, change(v), v.verdict, f"{v.games:,}"] for v in diff.new_figures]
    obsolete = [[one.name, one.by, change(one.gap), one.already or ""] for one in diff.obsolete]
    subjects = {edit.subject for edit in diff.edits}
    cards = [c for c in diff.cards if c.name in subjects or c in diff.card_side_effects]
    blocks: list[Block] = [
        ("Edits", ["", ""], edits, "ll"),
        _changes("Edited figures", diff.figures[: len(diff.changed)]),
        _changes("Side effects on untouched figures", diff.side_effects),
        _changes("Cards", cards),
        ("New figures, against the old field", ["", "Value", "Verdict", "Games"], new, "lrlr"),
        ("Made obsolete", ["", "By", "Worth more by", "Outclassed already by"], obsolete, "llrl"),
        _health(diff),
        *(combination_blocks(diff.combinations) if diff.combinations else []),
    ]
    if best := diff.best_teams:
        rows = [[team.name, members(team, diff.patch.new.rules)] for team in (best.new, best.old)]
        rows.append(["Score of the new", share(best.score)])
        blocks.append(("The best new team against the best old one", ["", ""], rows, "ll"))
    return blocks


def diff_notes(diff: Diff) -> list[str]:
    """How the changes were measured."""
    shared = {
        0.0: "The versions differ too much to share their teams.",
        1.0: "Both had the same teams and luck.",
    }.get(diff.shared, f"In {diff.shared:.0%} of them, both had the same teams and luck.")
    played = f"Each version played {diff.games:,} games between random teams. {shared}"
    if diff.patch.empty:
        return [played]
    typical = diff.typical_change
    low, high = (f"{100 * end:.1f}" for end in typical.interval)
    moved = f"A typical figure's value moves by {100 * typical.value:.1f} points ({low} to {high})."
    drift = (
        f"Since values average 0, the untouched figures drift by {style.points(diff.drift)} "
        "points together; that is not counted as a side effect."
    )
    return [
        played,
        moved * math.isfinite(typical.value),
        drift * (abs(diff.drift) >= 0.0005),
        unfinished_note(diff.health.after.unfinished_games, diff.patch.new.rules.turn_limit),
    ]


def diff_text(diff: Diff) -> RenderableType:
    told = [Text.assemble((f.headline, "bold"), " ", f.detail) for f in diff.findings]
    return Group(blocks_text(_blocks(diff)), closing_text(diff, diff_notes(diff)), "", *told)


def diff_html(diff: Diff) -> str:
    told = "".join(style.text_html(str(finding)) for finding in diff.findings)
    return told + blocks_html(_blocks(diff)) + closing_html(diff, diff_notes(diff))


def diff_chart(diff: Diff, ax: Axes | None = None) -> Axes:
    """The edited figures' changes, the largest of the others', and the new figures' values."""
    edited, moved = set(diff.changed), diff.side_effects
    kinds: list[tuple[str, str, str, Sequence[Value]]] = [
        ("new: its value in the old field", style.GREEN, "D", diff.new_figures),
        ("edited", style.VERMILION, "o", diff.figures[: len(edited)]),
        ("side effect", style.BLUE, "s", moved),
        ("untouched", style.GREY, ".", [c for c in diff.figures[len(edited) :] if c not in moved]),
    ]
    shown: list[tuple[int, Value]] = [
        (kind, value)
        for kind, (*_, values) in enumerate(kinds)
        for value in values
        if math.isfinite(value.value)
    ]
    left_out = len(shown[_MOST_CHARTED:])
    shown = sorted(shown[:_MOST_CHARTED], key=lambda one: (one[0], -one[1].value))
    ax = style.chart(ax, size=(7.5, 2.2 + 0.19 * max(len(shown), 3)))
    ax.axvline(0, color=style.GREY, linewidth=0.8)
    for number, (label, colour, marker, _) in enumerate(kinds):
        rows = {row: value for row, (kind, value) in enumerate(shown) if kind == number}
        for row, value in rows.items():
            for ends, width in ((value.corrected_interval, 0.7), (value.interval, 2.2)):
                ax.plot([100 * end for end in ends], (row, row), color=colour, linewidth=width)
        if rows:
            points = [100 * value.value for value in rows.values()]
            ax.plot(points, list(rows), marker, color=colour, markersize=5, label=label)
    ax.set_yticks(range(len(shown)), [style.label(value.name, 28) for _, value in shown], size=8)
    ax.set_ylim(max(len(shown), 1) - 0.3, -0.7)
    ax.grid(axis="y", color=style.GRID, linewidth=0.4)
    style.title(ax, "What the patch does to each figure's value")
    ax.set_xlabel(
        "Points of a random team's score, new less old\n"
        f"Thick: 95% interval. Thin: corrected. {diff.games:,} games of each version."
        + f"\n{left_out:,} more figures are in the table."
        * bool(left_out),
        size=9,
    )
    if shown:
        ax.legend(loc="best", fontsize=8, framealpha=0.9, edgecolor=style.GRID)
    return ax


notebook.html.register(Diff, diff_html)
notebook.plot.register(Diff, diff_chart)


def summary(diff: Diff) -> str:
    return " ".join(finding.headline for finding in diff.findings)
