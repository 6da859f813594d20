"""A comparison in the terminal, in a notebook and as a chart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.game.wording import over_games, percent, sentences
from tfg_sim.studies.compare.compare import Comparison
from tfg_sim.views import notebook, style
from tfg_sim.views.result import (
    assumed_cards_note,
    closing_html,
    closing_text,
    share,
    text_table,
    unfinished_note,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def members(side: Team | Field, rules: Rules) -> str:
    if isinstance(side, Field):
        return f"a new random team for each pair of games, from {len(side.roster)} figures"
    cards = ", ".join(card.name for card in side.hand(rules))
    return ", ".join(figure.name for figure in side.figures) + (f"; {cards}" if cards else "")


def _tables(result: Comparison) -> list[tuple[list[str], list[list[str]], str]]:
    a, b = result.labels
    rules, turns, endings = result.record.rules, result.mean_turns, result.endings
    sides = [[a, members(result.a, rules)], [b, members(result.b, rules)]]
    figures = [
        ["Games", f"{result.games:,}"],
        [f"Won by {a}", f"{result.wins_a:,}"],
        [f"Won by {b}", f"{result.wins_b:,}"],
        ["Unfinished", f"{result.unfinished:,}"],
        [f"Score of {a}", share(result.score)],
        ["Score of the starter", share(result.starter_score)],
        ["Mean turns", f"{turns.value:.1f} ({turns.interval[0]:.1f} to {turns.interval[1]:.1f})"],
        ["Wins", f"{endings['goal']:,} on the goal, {endings['no_move']:,} by leaving no move"],
    ]
    tables = [(["", ""], sides, "ll"), (["", ""], figures, "ll")]
    if result.levels:
        header = ["Player", f"Score of {a}", "Score of the starter", "Games", "Unfinished"]
        levels = [
            [
                level.players[0],
                share(level.score),
                share(level.starter_score),
                f"{level.games:,}",
                f"{level.unfinished:,}",
            ]
            for level in result.levels
        ]
        tables.append((header, levels, "l"))
    return tables


def _notes(result: Comparison) -> list[str]:
    labels = dict(zip("ab", result.labels, strict=True))
    return [
        unfinished_note(result.unfinished, result.record.rules.turn_limit),
        assumed_cards_note({labels[side]: cards for side, cards in result.assumed_cards.items()}),
    ]


def comparison_text(result: Comparison) -> RenderableType:
    tables = [text_table(header, rows, align=align) for header, rows, align in _tables(result)]
    spaced: list[RenderableType] = [part for table in tables for part in ("", table)]
    return Group(*spaced[1:], closing_text(result, _notes(result), result.summary))


def comparison_html(result: Comparison) -> str:
    tables = (style.table_html(head, rows, align=align) for head, rows, align in _tables(result))
    answer = f"<strong>{style.text_html(result.summary)}</strong>"
    return answer + "".join(tables) + closing_html(result, _notes(result))


def comparison_chart(result: Comparison, ax: Axes | None = None) -> Axes:
    """A's score with its interval, at each strength that was played."""
    from matplotlib.ticker import PercentFormatter

    levels = result.levels or (result,)
    a, b = result.labels
    ax = style.chart(ax, size=(7, 1.4 + 0.45 * len(levels)))
    for row, level in enumerate(levels):
        colour = {"a": style.SIDE_A, "b": style.SIDE_B, None: style.GREY}[level.better]
        ax.plot(level.score.interval, (row, row), color=colour, linewidth=2.5)
        ax.plot(level.score.value, row, "o", color=colour)
        where, backing = (level.score.value, row), {"fc": style.PAPER, "ec": "none", "pad": 1}
        text = style.percent(level.score.value)
        ax.annotate(text, where, (0, 8), textcoords="offset points", ha="center", bbox=backing)
    names = [f"{' v '.join(dict.fromkeys(x.players))}\n{x.games:,} games" for x in levels]
    ax.set_yticks(range(len(levels)), [style.label(name) for name in names])
    ax.set(xlim=(0, 1), ylim=(len(levels) - 0.5, -0.7))
    ax.axvline(0.5, color=style.GREY, linewidth=1, linestyle=":")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlabel(style.label(f"Score of {a}, with its 95% interval"))
    style.title(ax, f"{a} against {b}")
    return ax


notebook.html.register(Comparison, comparison_html)
notebook.plot.register(Comparison, comparison_chart)


_MANY_UNFINISHED = 0.1


def summary(result: Comparison) -> str:
    a, b = result.labels
    score, (low, high) = result.score, result.score.interval
    if result.better == "b":
        a, b, score = b, a, Estimate(1 - score.value, (1 - high, 1 - low), score.games)
    if result.better:
        answer = f"{a} is better than {b}: it scores {over_games(score)}."
    elif low == high:
        answer = "It is too close to call: the two sides are the same, and score 50% each."
    else:
        answer = f"It is too close to call: against {b}, {a} scores {over_games(score)}."
    if result.unfinished > _MANY_UNFINISHED * result.games and low != high:
        answer += (
            f" But {percent(result.unfinished / result.games, 0)} of the games were unfinished, "
            "which pulls the score towards 50%."
        )
    return sentences(answer, _robustness(result) if result.levels else "")


def _robustness(result: Comparison) -> str:
    if result.holds:
        return "That answer holds at every strength tried."
    a, b = result.labels
    answers = {"a": f"{a} is better", "b": f"{b} is better", None: "it is too close to call"}
    told = "; ".join(
        f"with {' and '.join(players)}, {answer}"
        for side, answer in answers.items()
        if (players := [one.players[0] for one in result.levels if one.better == side])
    )
    return f"That answer does not hold at every strength: {told}."
