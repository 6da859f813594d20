"""What a study takes from a Python caller: the natural forms, and the mistake named otherwise."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral

from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.text import quoted


def checked_roster(roster: object, key: str = "roster") -> Roster:
    """A roster, or a list of figures."""
    figures = tuple(roster) if isinstance(roster, Iterable) else ()
    if not (figures and all(isinstance(figure, Figure) for figure in figures)):
        raise InputError(
            f"{key} must be a Roster, or a list of at least one figure, not {quoted(roster)}.",
            "load_roster() gives the built-in roster, or reads a file.",
            key=key,
        )
    return roster if isinstance(roster, Roster) else Roster(figures)


def checked_texts(texts: object, key: str) -> list[str]:
    """One text, several, or None. A figure stands for its name."""
    several = isinstance(texts, Iterable) and not isinstance(texts, str)
    given = [] if texts is None else list(texts) if several else [texts]  # type: ignore[call-overload]
    found = [text.name if isinstance(text, Figure) else text for text in given]
    if not all(isinstance(text, str) for text in found):
        raise InputError(f"{key} must be a text or a list of texts, not {quoted(texts)}.", key=key)
    return found


def checked_count(number: object, most: int, what: str) -> int:
    if not (isinstance(number, Integral) and 1 <= int(number) <= most):
        raise InputError(f"The number of {what} must be from 1 to {most}, not {number!r}.")
    return int(number)
