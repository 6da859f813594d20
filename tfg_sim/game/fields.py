"""Whether a value made in Python holds, all the way down, what its annotations say.

Compiled code checks nothing: it would cut an MP of 2.5 to 2, and read a condition of 99 from
beyond the end of a table.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, wraps
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from tfg_sim.game.errors import InputError
from tfg_sim.game.limits import MAX_FIGURES

T = TypeVar("T")

_WORDS = {int: "a whole number (an int)", bool: "True or False", str: "text"}
_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def check_fields(value: object, kind: Any, where: str) -> None:
    """Raise an InputError for the first part of the wrong kind. `where` names the value."""
    if type(value) is kind and kind in _WORDS:
        return
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # only ever `X | None`
        if value is not None:
            check_fields(value, parts[0], where)
    elif origin is tuple:
        any_length = parts[-1] is ...
        if not isinstance(value, tuple | list) or not (any_length or len(value) == len(parts)):
            raise _refusal(value, "a tuple" if any_length else f"a tuple of {len(parts)}", where)
        for place, item in enumerate(value):
            check_fields(item, parts[0 if any_length else place], f"{where}[{place}]")
    elif kind in (float, Fraction):
        if not (isinstance(value, int | float | Fraction) and -math.inf < value < math.inf):
            raise _refusal(value, "a number", where)
    elif not isinstance(value, kind):
        raise _refusal(value, _in_words(kind), where)
    elif is_dataclass(kind):
        for name, hint in _hints(kind).items():
            check_fields(getattr(value, name), hint, f"{where}.{name}")


def _in_words(kind: Any) -> str:
    if issubclass(kind, Enum):
        return f"a {kind.__name__}, such as {kind.__name__}.{list(kind)[1].name}"
    return _WORDS.get(kind, f"a {kind.__name__}")


def _refusal(value: object, wanted: str, where: str) -> InputError:
    return InputError(f"{where} must be {wanted}, not {reprlib.repr(value)}.")


def frozen(value: Any) -> Any:
    """Lists as tuples, at any depth, so that the value has a hash. All else is left as it is."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def once_each(check: Callable[[T], T]) -> Callable[[T], T]:
    """Remember a check by object. Equality would not do: it is slow, and 2.0 equals 2."""
    known: dict[int, tuple[T, T]] = {}  # holding each value keeps its id unique

    @wraps(check)
    def remembering(value: T) -> T:
        if (found := known.get(id(value))) is None:
            if len(known) > 2 * MAX_FIGURES:
                known.clear()
            found = known[id(value)] = value, check(value)
        return found[1]

    return remembering
