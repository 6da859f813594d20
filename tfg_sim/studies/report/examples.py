"""Games from a report's run that are worth watching. They illustrate, and prove nothing."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tfg_sim.game.figure import Figure
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.session import Session
from tfg_sim.studies.balance.balance import Balance
from tfg_sim.studies.balance.values import value_parts
from tfg_sim.studies.compare.replay import Replay, replay_matchup
from tfg_sim.studies.metagame.result import Metagame

_TRIED = 5  # games from which each example is picked
_SEARCHED = 10_000  # pairs in which a figure is looked for


def example_games(
    session: Session, balance: Balance, metagame: Metagame | None
) -> Iterator[tuple[str, Replay]]:
    """Each with its title."""
    best, judged = balance.figures[0], balance.valuation
    field = next(
        part.matchups[0]
        for part in value_parts(session, judged)
        if judged.roster[best.name] in part.figures
    )
    field = replace(
        field, a=replace(field.a, name="Random team"), b=replace(field.b, name="Random team")
    )
    typical = _middle(_replays(session, field, range(balance.games)))
    if typical:
        yield "A game between random teams", typical
    if math.isfinite(best.value) and not session.interrupted:
        games = (
            n for n in _games_with(field, judged.roster[best.name], balance.games) if n >= _TRIED
        )
        if won := _middle([one for one in _replays(session, field, games) if one.winner == "a"]):
            yield f"A win for a team with {best.name}, the figure valued highest", won
    if metagame:
        matrix = metagame.matrix
        places = sorted(range(len(matrix.teams)), key=lambda n: -matrix.mean_scores[n].value)
        i, j = sorted(places[:2])
        cells = (series.matchup for series in matrix.record._played.series)
        names = matrix.names[i], matrix.names[j]
        final = next((one for one in cells if (one.a.name, one.b.name) == names), None)
        if final is None:  # too few games to play the round robin
            return
        if met := _middle(_replays(session, final, range(matrix.score[i][j].games))):
            yield "The two highest-scoring teams meet", met


def _games_with(matchup: Matchup, figure: Figure, games: int) -> Iterator[int]:
    """Games in which only side A has this figure."""
    from tfg_sim.runs.draw import Draw

    number = matchup.figures.index(figure)
    figures, _ = Draw(matchup).teams(0, min(games // 2, _SEARCHED))
    for pair, (a, b) in enumerate(figures):
        if number in a and number not in b:
            yield from (2 * pair, 2 * pair + 1)


def _replays(session: Session, matchup: Matchup, games: Iterable[int]) -> list[Replay]:
    return [
        replay_matchup(matchup, game, progress=False)
        for game in islice(games, _TRIED)
        if not session.interrupted
    ]


def _middle(replays: list[Replay]) -> Replay | None:
    """The one of middling length, among the finished if there are any."""
    finished = [replay for replay in replays if replay.winner] or replays
    by_length = sorted(finished, key=lambda replay: len(replay.turns))
    return by_length[(len(by_length) - 1) // 2] if by_length else None
