"""Play a matchup's games on the calling thread."""

from __future__ import annotations

import threading
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from tfg_sim.engine.compiler import is_cached
from tfg_sim.engine.layout import blank, dtype, fields
from tfg_sim.engine.match import Match, action_code, apply_code, records_of, sides_of
from tfg_sim.engine.records import NONE, Game, State
from tfg_sim.engine.tables import Tables, tables_of, use_rules
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure, Segment, Wheel
from tfg_sim.game.position import Action
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import Field
from tfg_sim.game.terms import Colour
from tfg_sim.players.choose import USER, player_number
from tfg_sim.players.kinds import player_name
from tfg_sim.players.mind import Mind, new_mind
from tfg_sim.runs.draw import Draw, teams_from
from tfg_sim.runs.games import Games
from tfg_sim.runs.kernel import Job, play
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.tally import Row

# Raise it whenever a seed gives other games than before: stored runs resume only on their own.
PLAY_VERSION = "1"
_TRACE_LENGTH = 1 << 21


class _Desk(threading.local):
    """A thread's own records, kept because they are large."""

    def __init__(self) -> None:
        self.spare: list[tuple[Rules, Game, Mind]] = []

    def take(self, rules: Rules) -> tuple[Rules, Game, Mind]:
        # Taken off the list while in use, as a user's player may start games of its own.
        if self.spare and self.spare[-1][0] == rules:
            return self.spare.pop()
        self.spare.clear()
        game = blank(Game)
        use_rules(game, rules)
        return rules, game, new_mind()


_desk = _Desk()


class _Same:
    """A cache key for one matchup object, since comparing two rosters is slow."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup

    def __hash__(self) -> int:
        return id(self.matchup)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.matchup is self.matchup


@lru_cache(maxsize=256)
def _prepared(same: _Same) -> tuple[Tables, Draw]:
    matchup = same.matchup
    return tables_of(matchup.figures, matchup.rules.deck), Draw(matchup)


class _Series:
    """Consecutive games of a matchup."""

    def __init__(self, matchup: Matchup, first_game: int, games: int, traced: bool) -> None:
        self.matchup = matchup
        self.tables, draw = _prepared(_Same(matchup))
        numbers = np.arange(first_game, first_game + games)
        self.pair, starter = np.divmod(numbers, 2)
        drawn = draw.teams(first_game // 2, (games + 1) // 2)
        self.figures, self.cards = (column[self.pair - first_game // 2] for column in drawn)
        self.seats = np.arange(games)[:, None], starter[:, None] ^ np.arange(2)
        self.rows = np.zeros(games, dtype(Row))
        self.job = fields(blank(Job))
        self.job["seed"], self.job["first_game"] = matchup.seed, first_game
        self.job["answer"] = NONE
        self.job["players"] = [player_number(matchup.player_a), player_number(matchup.player_b)]
        self.trace = np.empty(_TRACE_LENGTH * (traced or USER in self.job["players"]), np.int32)

    def play(self, stop: Any = None) -> None:
        records = _desk.take(self.matchup.rules)
        _, game, mind = records
        stop = np.zeros(1, np.uint8) if stop is None else stop
        inputs = self.tables, self.figures[self.seats], self.cards[self.seats]
        state, followed, match, caught_up = blank(State), NONE, None, 0
        while play(self.job, game, state, mind, *inputs, self.rows, self.trace, stop):
            if match is None or followed != self.job["done"]:
                followed, caught_up = int(self.job["done"]), 0
                match = self.match(followed)
            for code in self.actions(caught_up):
                apply_code(match, code)
            caught_up = self.job["actions"]
            self.job["answer"] = self._ask(match, self.rows[followed]["starter"])
        _desk.spare.append(records)

    def actions(self, first: int = 0) -> list[int]:
        """Those of the latest game, from this one on."""
        if self.job["actions"] > len(self.trace):
            raise InputError(
                f"This game has over {len(self.trace):,} actions and spins, which is too many to "
                "follow. Lower turn_limit, or shrink the attacks that spin again."
            )
        return list(self.trace[first : self.job["actions"]].tolist())

    def _ask(self, match: Match, starter: int) -> int:
        player = (self.matchup.player_a, self.matchup.player_b)[match.to_choose != int(starter)]
        assert not isinstance(player, str)
        action = player.choose(match.copy())
        if not isinstance(action, Action) or action not in match.legal_actions():
            raise InputError(
                f"{player_name(player)}.choose returned {action!r}, "
                "which is not one of match.legal_actions()."
            )
        return action_code(match, action)

    def match(self, game: int) -> Match:
        a, b = teams_from(self.matchup, self.figures[game], self.cards[game])
        first, second = (b, a) if self.rows[game]["starter"] else (a, b)
        return Match(first, second, self.matchup.rules)

    def games(self) -> Games:
        """The whole pairs that are done."""
        done, rules = self.job["done"] // 2 * 2, self.matchup.rules
        rows, spots = self.rows[:done], len(rules.board.spots)
        widths = dict.fromkeys(("battles", "dealt", "taken", "surrounds"), rules.team_size)
        widths |= {"cards_used": rules.cards, "visits": spots, "falls": spots}
        columns = {name: rows[name] for name in rows.dtype.names or ()}
        columns |= {name: rows[name][..., :width] for name, width in widths.items()}
        return Games(
            pair=self.pair[:done],
            figures=self.figures[:done],
            cards=self.cards[:done].astype(np.int8),
            **{name: column.copy() for name, column in columns.items()},
        )


def play_pairs(matchup: Matchup, first_pair: int, pairs: int, stop: Any = None) -> Games:
    """Once `stop`, one uint8 in an array, is set, this returns the whole pairs done so far."""
    series = _Series(matchup, 2 * first_pair, 2 * pairs, traced=False)
    series.play(stop)
    return series.games()


def record_game(matchup: Matchup, game: int) -> tuple[Match, list[Action]]:
    """A game's match at its start, and every action and chance outcome that followed."""
    series = _Series(matchup, game, 1, traced=True)
    series.play()
    match = series.match(0)
    played = match.copy()
    return match, [apply_code(played, code) for code in series.actions()]


def advise(match: Match, player: str, seed: int) -> Action:
    """What a computer player would choose, knowing nothing of how the match came to this."""
    tables, figures, cards = sides_of(match)
    job: Any = blank(Job)
    job["advises"], job["position"], job["answer"] = True, records_of(match)[1], NONE
    job["players"], job["seed"] = player_number(player), seed
    job["first_game"] = 2 * job["position"]["turn"]  # so that each turn has its own noise
    records = _desk.take(match.rules)
    outputs = np.zeros(1, dtype(Row)), np.empty(0, np.int32), np.zeros(1, np.uint8)
    play(job, records[1], blank(State), records[2], tables, figures[None], cards[None], *outputs)
    _desk.spare.append(records)
    return apply_code(match.copy(), int(job["answer"]))


def is_compiled() -> bool:
    """False if the next games must wait for the compiler."""
    return is_cached(play)


def warm_up() -> None:
    """Compile the game loop, or load it from the cache."""
    figure = Figure("Any", 1, Wheel((Segment("Miss", Colour.MISS, Fraction(96)),)))
    field = Field(Roster((figure,)))
    play_pairs(Matchup(field, field, Rules(team_size=1)), 0, 0)
