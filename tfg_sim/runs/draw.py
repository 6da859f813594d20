"""The teams of each pair of games. They depend on the seed, the pair and the sorted names alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import factorial
from typing import Any

import numpy as np

from tfg_sim.engine.compiler import inline, long_entry
from tfg_sim.engine.layout import blank
from tfg_sim.engine.records import NONE
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Trait
from tfg_sim.game.roster import by_name
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import Field, Team, over_copy_limit
from tfg_sim.players.stream import Stream, below, start_stream
from tfg_sim.runs.dice import Purpose
from tfg_sim.runs.matchup import Matchup

RAREST_LEGAL_DRAW = 1e-5


@inline
def _is_legal(team: Any, kinds: Any, copy_limit: int) -> bool:
    for member in range(len(team)):
        copies = 0
        for other in range(member + 1):
            copies += kinds[team[other]] == kinds[team[member]]
        if copies > copy_limit and kinds[team[member]] != NONE:
            return False
    return True


@long_entry
def draw(
    teams: Any, pool: Any, guests: Any, kinds: Any, limit: int, key: Any, stream: Stream
) -> None:
    """Fill each row from the pool, beside the guests, with at most `limit` of a kind.

    `key` is the seed, the first row's pair, and the stream's purpose.
    """
    for row in range(len(teams)):
        team = teams[row]
        start_stream(stream, key[0], key[1] + row, key[2])
        while True:
            for member in range(len(team)):
                team[member] = pool[below(stream, len(pool))]
            for guest in range(len(guests)):
                team[guest] = guests[guest]
            if _is_legal(team, kinds, limit):
                break


def _species(figure: Figure) -> str | None:
    return None if Trait.NO_LIMIT in figure.power.traits else name_key(figure.species)


def _chance_of_legal(field: Field, guests: Sequence[Figure], rules: Rules) -> float:
    """That a draw is legal beside these guests, by an exponential generating function."""
    size, seated = rules.team_size - len(guests), Counter(map(_species, guests))
    product = np.ones(1)
    for species, figures in Counter(map(_species, field.roster)).items():
        most = size if species is None else min(size, rules.copy_limit - seated[species])
        share = figures / len(field.roster)
        terms = [share**copies / factorial(copies) for copies in range(most + 1)]
        product = np.convolve(product, terms)[: size + 1]
    return float(product[size]) * factorial(size) if len(product) > size else 0.0


def check_field(field: Field, rules: Rules) -> None:
    """Raise an InputError if no legal team can be drawn."""
    if len(field.guests) > rules.team_size or over_copy_limit(field.guests, rules):
        names = ", ".join(guest.name for guest in field.guests)
        raise InputError(f"No legal team holds all of {names}: see team_size and copy_limit.")
    if min(_chance_of_legal(field, guests, rules) for guests in ((), field.guests)) < (
        RAREST_LEGAL_DRAW
    ):
        raise InputError(
            f"The roster has too few species for random teams of {rules.team_size} with at most "
            f"{rules.copy_limit} of one. Add figures, or change team_size or copy_limit."
        )
    if rules.cards and field.cards is not None and len(field.cards) > rules.cards:
        raise InputError(f"That is {len(field.cards)} cards; the rules allow {rules.cards}.")


def _numbers(numbers: Sequence[int]) -> Any:
    return np.array(numbers, np.int16)


class Draw:
    """Draws a matchup's teams, as places in `matchup.figures` and in the rules' deck."""

    def __init__(self, matchup: Matchup) -> None:
        self._matchup, rules = matchup, matchup.rules
        number = {figure: number for number, figure in enumerate(matchup.figures)}
        kinds: dict[str | None, int] = {None: NONE}
        self._kinds = _numbers([kinds.setdefault(_species(f), len(kinds)) for f in matchup.figures])
        self._pools, self._guests = [], []
        for side in (matchup.a, matchup.b):
            if isinstance(side, Field):
                check_field(side, rules)
            pool, guests = (
                (side.roster, side.guests) if isinstance(side, Field) else ((), side.figures)
            )
            self._pools.append(_numbers([number[figure] for figure in by_name(pool)]))
            self._guests.append(_numbers([number[figure] for figure in by_name(guests)]))

    def teams(self, first_pair: int, pairs: int) -> tuple[Any, Any]:
        """The figures `[pair, side, slot]` and the cards `[pair, side, card]`."""
        matchup, rules = self._matchup, self._matchup.rules
        figures = np.empty((pairs, 2, rules.team_size), np.int16)
        cards = np.full((pairs, 2, rules.cards), NONE, np.int16)
        for place, side in enumerate((matchup.a, matchup.b)):
            if isinstance(side, Team):
                figures[:, place] = self._guests[place]
                hand = [rules.deck.index(card) for card in side.hand(rules)]
                cards[:, place, : len(hand)] = hand
                continue
            # A lone field takes the first streams, as A or as B, so that B against A is a mirror.
            second = place == 1 and isinstance(matchup.a, Field)
            key = np.array([matchup.seed, first_pair, Purpose.FIGURES + second])
            drawn = np.empty((pairs, rules.team_size), np.int16)
            pool, guests = self._pools[place], self._guests[place]
            draw(drawn, pool, guests, self._kinds, rules.copy_limit, key, blank(Stream))
            figures[:, place] = np.sort(drawn)
            key[2] = Purpose.CARDS + second
            hands = self._hands(side, pairs, key)
            cards[:, place, : hands.shape[-1]] = hands
        return figures, cards

    def _hands(self, field: Field, pairs: int, key: Any) -> Any:
        rules = self._matchup.rules
        if field.cards is not None or not rules.cards:
            return _numbers([rules.deck.index(card) for card in Team((), field.cards).hand(rules)])
        names = [card.name for card in rules.deck] if field.deck is None else field.deck
        deck = _numbers([rules.deck.index(rules.card(n)) for n in sorted(names, key=name_key)])
        drawn = np.empty((pairs, rules.cards if len(deck) else 0), np.int16)
        places = _numbers(range(len(deck)))
        draw(drawn, places, _numbers([]), places, rules.cards, key, blank(Stream))
        return deck[np.sort(drawn)]


def teams_from(matchup: Matchup, figures: Any, cards: Any) -> tuple[Team, Team]:
    """A's team and B's, from one pair's numbers."""
    a, b = (
        side
        if isinstance(side, Team)
        else Team(
            tuple(matchup.figures[number] for number in figures[place]),
            tuple(matchup.rules.deck[number].name for number in cards[place] if number != NONE),
        )
        for place, side in enumerate((matchup.a, matchup.b))
    )
    return a, b


def teams_of_pair(matchup: Matchup, pair: int) -> tuple[Team, Team]:
    figures, cards = Draw(matchup).teams(pair, 1)
    return teams_from(matchup, figures[0], cards[0])
