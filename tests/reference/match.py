"""The reference behind the engine's stepping interface."""

from tests.reference.state import Chance, Choice, Table
from tests.reference.turn import play
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Piece, Position
from tfg_sim.game.rules import DEFAULT_RULES


class ReferenceMatch:
    """Steps like `Match`. `reached` is a Counter for the rules that make a difference."""

    def __init__(self, first, second, rules=DEFAULT_RULES, *, reached=None):
        pieces = tuple(
            Piece(figure, seat, waits_until=figure.power.start_wait)
            for seat, team in enumerate((first, second))
            for figure in team.figures
        )
        hands = (first.hand(rules), second.hand(rules))
        self._begin(Position(rules.board, pieces, hands), rules, reached)

    @classmethod
    def from_position(cls, position, rules=DEFAULT_RULES, *, reached=None):
        match = cls.__new__(cls)
        match._begin(position, rules, reached)
        return match

    def _begin(self, position, rules, reached):
        self.rules = rules
        self._start, self._history = position, []
        self._table = Table(position, rules, reached)
        self._game = play(self._table)
        self._stop = next(self._game, None)

    @property
    def position(self):
        return self._table.position()

    @property
    def outcome(self):
        return self._table.outcome

    @property
    def battle(self):
        return self._table.battle

    @property
    def to_choose(self):
        return self._stop.seat if isinstance(self._stop, Choice) else None

    @property
    def at_turn_start(self):
        return isinstance(self._stop, Choice) and self._stop.starts_turn

    def legal_actions(self):
        return list(self._stop.actions) if isinstance(self._stop, Choice) else []

    def chances(self):
        return list(self._stop.outcomes) if isinstance(self._stop, Chance) else []

    def apply(self, action):
        if action not in (self.legal_actions() or [outcome for outcome, _ in self.chances()]):
            raise InputError(f"{action} is not legal here.")
        self._history.append(action)
        try:
            self._stop = self._game.send(action)
        except StopIteration:
            self._stop = None

    def copy(self):
        """A generator cannot be copied, so the game is played again."""
        twin = self.from_position(self._start, self.rules)
        for action in self._history:
            twin.apply(action)
        return twin


def play_random_game(first, second, rules, rng):
    """The Outcome of a game in which both sides choose uniformly among the legal actions."""
    match = ReferenceMatch(first, second, rules)
    while match.outcome is None:
        if actions := match.legal_actions():
            match.apply(rng.choice(actions))
        else:
            outcomes, chances = zip(*match.chances(), strict=True)
            match.apply(rng.choices(outcomes, chances)[0])
    return match.outcome
