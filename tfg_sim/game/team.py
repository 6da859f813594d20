"""Teams, fixed or drawn at random."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle, islice

from tfg_sim.game.card import DEFAULT_HAND, Card
from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.names import name_key
from tfg_sim.game.power import Trait
from tfg_sim.game.roster import Roster, by_name
from tfg_sim.game.rules import Rules


@dataclass(frozen=True)
class Team:
    """Figures and the names of cards, both kept in order of name.

    `cards=None` takes the default cards; an empty tuple plays with none.
    """

    figures: tuple[Figure, ...]
    cards: tuple[str, ...] | None = None
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "figures", by_name(self.figures))
        if self.cards is not None:
            object.__setattr__(self, "cards", tuple(sorted(self.cards, key=name_key)))
        if not self.name:
            object.__setattr__(self, "name", ", ".join(figure.name for figure in self.figures))

    def hand(self, rules: Rules) -> tuple[Card, ...]:
        """The cards that it lays out under these rules, in order of name."""
        if not rules.cards:
            return ()
        names = islice(cycle(DEFAULT_HAND), rules.cards) if self.cards is None else self.cards
        return tuple(rules.card(name) for name in sorted(names, key=name_key))

    def check(self, rules: Rules) -> None:
        """Raise an InputError if the team is not legal."""
        if len(self.figures) != rules.team_size:
            raise InputError(
                f"Team {self.name} has {len(self.figures)} figures; "
                f"the rules ask for {rules.team_size} (team_size)."
            )
        if len(self.hand(rules)) > rules.cards:
            raise InputError(
                f"Team {self.name} has {len(self.hand(rules))} cards; "
                f"the rules allow {rules.cards} (cards)."
            )
        if species := over_copy_limit(self.figures, rules):
            raise InputError(
                f"Team {self.name} has too many {species}: "
                f"the rules allow {rules.copy_limit} of one species (copy_limit)."
            )


def over_copy_limit(figures: tuple[Figure, ...], rules: Rules) -> str | None:
    """A species of which there are too many. Figures with `no-limit` are not counted."""
    limited = [figure for figure in figures if Trait.NO_LIMIT not in figure.power.traits]
    copies = Counter(name_key(figure.species) for figure in limited)
    over = (f.species for f in limited if copies[name_key(f.species)] > rules.copy_limit)
    return next(over, None)


@dataclass(frozen=True)
class Field:
    """A new random legal team for each pair of games.

    The `guests` replace members drawn at random, which is how a figure's value is defined. They
    need not be in the roster. `cards` fixes the hand, and `deck` narrows the cards drawn.
    """

    roster: Roster
    guests: tuple[Figure, ...] = ()
    cards: tuple[str, ...] | None = None
    deck: tuple[str, ...] | None = None
    name: str = field(default="field", compare=False)
