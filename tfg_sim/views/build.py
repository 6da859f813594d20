"""The team that a search built."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tfg_sim.game.team import Team
from tfg_sim.game.wording import (
    change,
    in_points,
    over_games,
    share,
    with_copies,
)
from tfg_sim.studies.building.build import Build
from tfg_sim.studies.sides import assumed_cards
from tfg_sim.views import style
from tfg_sim.views.page import Page, Table
from tfg_sim.views.result import assumed_cards_note, members, result_page

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def page(result: Build) -> Page:
    rules, swap, score = result.record.rules, result.swap, result.score
    rows = [
        ["Figures", with_copies(result.figures)],
        ["Cards", with_copies(result.cards) or "none"],
        ["Against", members(result.against, rules)],
    ]
    if swap:
        rows += [["Leaves", swap.leaves], ["Joins", swap.joins]]
        rows += [["Score before", share(swap.before)], ["Points gained", change(swap.gain)]]
    games = f"{result.search_games:,} to search, then {score.games:,} fresh ones to score"
    rows += [["Score", share(score)], ["Games", games]]
    sides = {"the foe": result.against} | ({"your team": swap.team} if swap else {})
    notes = [*result.notes, assumed_cards_note(assumed_cards(sides, rules))]
    if isinstance(result.against, Team) and score.games and score.interval[1] < 0.5:
        notes.append("No team was found that beats this one.")
    return result_page(result, [Table((), rows)], notes)


def chart(result: Build, ax: Axes | None = None) -> Axes:
    """The team's fresh score, and the score before a swap."""
    scores = {with_copies(result.figures).replace(", ", "\n"): result.score}
    if swap := result.swap:
        scores = {f"With {swap.leaves}": swap.before, f"With {swap.joins}": result.score}
    ax = style.score_chart(ax, [(name, score, style.SIDE_A) for name, score in scores.items()])
    ax.set_xlabel(f"Its score in {result.score.games:,} fresh games, with the 95% interval")
    style.title(ax, f"The best {'swap' if swap else 'team'} found against {result.foe}")
    return ax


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
