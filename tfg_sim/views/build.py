"""Built teams and combinations in the terminal, in a notebook and as a chart."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from tfg_sim.game.team import Team
from tfg_sim.game.wording import in_points, over_games, with_copies
from tfg_sim.studies.building.build import Build
from tfg_sim.studies.building.combinations import Combinations
from tfg_sim.studies.sides import assumed_cards
from tfg_sim.views import notebook, style
from tfg_sim.views.compare import members
from tfg_sim.views.result import (
    assumed_cards_note,
    closing_html,
    closing_text,
    share,
    text_table,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tfg_sim.analysis.estimate import Estimate

Block = tuple[str, list[str], list[list[str]], str]  # a title, a header, rows and their alignment


def change(estimate: Estimate) -> str:
    """`+3.1 (+1.0 to +5.2)`, in points."""
    if math.isnan(estimate.value):
        return "not measured"
    return f"{style.points(estimate.value)} ({style.points_range(estimate.interval)})"


def blocks_text(blocks: Sequence[Block]) -> RenderableType:
    """Titled tables, less those with no rows."""
    parts: list[RenderableType] = []
    for title, header, rows, align in blocks:
        if rows:
            heading = [Text(title, style="bold")] if title else []
            parts += ["", *heading, text_table(header, rows, align=align)]
    return Group(*parts[1:])


def blocks_html(blocks: Sequence[Block]) -> str:
    return "".join(
        style.text_html(title) + style.table_html(header, rows, align=align)
        for title, header, rows, align in blocks
        if rows
    )


def _build_block(result: Build) -> Block:
    rows = [
        ["Figures", with_copies(result.figures)],
        ["Cards", with_copies(result.cards) or "none"],
    ]
    rows.append(["Against", members(result.against, result.record.rules)])
    if swap := result.swap:
        rows += [["Leaves", swap.leaves], ["Joins", swap.joins]]
        rows += [["Score before", share(swap.before)], ["Points gained", change(swap.gain)]]
    rows.append(["Score", share(result.score)])
    games = f"{result.search_games:,} to search, then {result.score.games:,} fresh ones to score"
    return "", ["", ""], [*rows, ["Games", games]], "ll"


def _build_notes(result: Build) -> list[str]:
    sides = {"the foe": result.against} | ({"your team": result.swap.team} if result.swap else {})
    notes = [*result.notes, assumed_cards_note(assumed_cards(sides, result.record.rules))]
    if isinstance(result.against, Team) and result.score.games and result.score.interval[1] < 0.5:
        notes.append("No team was found that beats this one.")
    return notes


def build_text(result: Build) -> RenderableType:
    closing = closing_text(result, _build_notes(result), result.summary)
    return Group(blocks_text([_build_block(result)]), closing)


def build_html(result: Build) -> str:
    answer = f"<strong>{style.text_html(result.summary)}</strong>"
    return answer + blocks_html([_build_block(result)]) + closing_html(result, _build_notes(result))


def build_chart(result: Build, ax: Axes | None = None) -> Axes:
    """The team's fresh score, and the score before a swap."""
    from matplotlib.ticker import PercentFormatter

    scores = {with_copies(result.figures).replace(", ", "\n"): result.score}
    if swap := result.swap:
        scores = {f"With {swap.leaves}": swap.before, f"With {swap.joins}": result.score}
    ax = style.chart(ax, size=(7, 2.4))
    for row, score in enumerate(scores.values()):
        ax.plot(score.interval, (row, row), color=style.SIDE_A, linewidth=2.5)
        ax.plot(score.value, row, "o", color=style.SIDE_A)
        where = (score.value, row)
        ax.annotate(style.percent(where[0]), where, (0, 7), textcoords="offset points", ha="center")
    ax.set_yticks(range(len(scores)), [style.label(name) for name in scores])
    ax.set(xlim=(0, 1), ylim=(len(scores) - 0.5, -0.7))
    ax.axvline(0.5, color=style.GREY, linewidth=1, linestyle=":")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlabel(f"Its score in {result.score.games:,} fresh games, with the 95% interval")
    style.title(ax, f"The best {'swap' if swap else 'team'} found against {result.foe}")
    return ax


def combination_blocks(result: Combinations) -> list[Block]:
    teams = [
        [found.team.name, found.label, with_copies(found.team.cards or ()), share(found.score)]
        for found in result.teams
    ]
    parts = [[part.label, change(part.worth)] for found in result.teams for part in found.parts]
    combos = [
        [c.label, change(c.value), change(c.apart), change(c.synergy), "broken" * c.broken]
        for c in result.combos
    ]
    team_header = ["Team", "Figures", "Cards", "Score against the field"]
    combo_header = ["Group", "Together", "One by one", "Gain", ""]
    return [
        ("The best teams found, scored on fresh games", team_header, teams, "lll"),
        ("What makes the first one work", ["Figures", "Points lost without them"], parts, "l"),
        ("The most suspect groups, in points", combo_header, combos, "lrrrl"),
    ]


def combinations_html(result: Combinations) -> str:
    tables = blocks_html(combination_blocks(result))
    return style.text_html(result.summary) + tables + closing_html(result)


notebook.html.register(Build, build_html)
notebook.html.register(Combinations, combinations_html)
notebook.plot.register(Build, build_chart)


def summary(result: Build) -> str:
    team = with_copies(result.figures)
    if result.cards:
        team += f", with {with_copies(result.cards)}"
    if not result.score.games:
        return f"The search was cut short. Its best guess, which was not measured: {team}."
    scored = f"{over_games(result.score)} against {result.foe}"
    if result.swap is None:
        return f"The best team found is {team}. It scores {scored}."
    swap, gain = f"{result.swap.joins} in place of {result.swap.leaves}", result.swap.gain
    if gain.interval[0] > 0:
        return f"The best swap found is {swap}: {in_points(gain)}. The team then scores {scored}."
    return f"No swap is shown to help. The best that was found, {swap}, gives {in_points(gain)}."
