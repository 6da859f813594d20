"""A game, turn by turn, in the terminal and in a notebook."""

from __future__ import annotations

from html import escape
from typing import TypedDict

from rich.console import Group, RenderableType
from rich.text import Text

from tfg_sim.game.position import Position
from tfg_sim.studies.compare.replay import Replay, Turn
from tfg_sim.views import notebook, style
from tfg_sim.views.board import position_html, position_text
from tfg_sim.views.narration import piece_tags
from tfg_sim.views.result import assumed_cards_note, closing_html, closing_text


class _Seating(TypedDict):
    labels: list[str]
    letters: list[str]


def _seating(result: Replay) -> _Seating:
    return {
        "labels": [result.label(side) for side in result.seats],
        "letters": [side.upper() for side in result.seats],
    }


def _heading(result: Replay, turn: Turn) -> str:
    return f"Turn {turn.number}, {result.label(turn.side)}"


def _notes(result: Replay) -> list[str]:
    labels = dict(zip("ab", result.labels, strict=True))
    return [assumed_cards_note({labels[s]: cards for s, cards in result.assumed_cards.items()})]


def replay_text(result: Replay, *, boards: bool = False) -> RenderableType:
    """The board is drawn first and last, or with `boards` after every turn."""

    def board(position: Position) -> Text:
        return Text(f"\n{position_text(position, **_seating(result))}\n")

    a, b = result.labels
    title = f"Game {result.game} of {a} against {b}. {result.label(result.starter)} starts."
    lines = [Text(title, "bold"), board(result.start)]
    for turn in result.turns:
        lines.append(Text.assemble((f"{_heading(result, turn)}: ", "bold"), turn.events[0]))
        lines += (Text(f"    {event}") for event in turn.events[1:])
        if boards or turn is result.turns[-1]:
            lines.append(board(turn.position))
    return Group(*lines, closing_text(result, _notes(result), result.summary))


def replay_html(result: Replay) -> str:
    """Each turn opens to show the board after it. This needs no script, so it survives saving."""
    turns = "".join(
        f"<details{' open' * (turn is result.turns[-1])}><summary><b>"
        f"{escape(_heading(result, turn))}:</b> {escape(' '.join(turn.events))}</summary>"
        f"{position_html(turn.position, **_seating(result))}</details>"
        for turn in result.turns
    )
    return (
        f"<strong>{style.text_html(result.summary)}</strong>"
        f'<div class="{style.NO_MATH}">{turns}</div>{closing_html(result, _notes(result))}'
    )


notebook.html.register(Replay, replay_html)


def tags(result: Replay) -> list[str]:
    return piece_tags(result.start, [side.upper() for side in result.seats])


def summary(result: Replay) -> str:
    if result.winner is None:
        return f"The game is unfinished after {len(result.turns)} turns, and counts half to each."
    winner, loser = result.labels if result.winner == "a" else result.labels[::-1]
    how = "by taking the goal" if result.ending == "goal" else f"since {loser} has no move"
    return f"{winner} wins after {len(result.turns)} turns, {how}."
