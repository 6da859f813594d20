"""Whether a value made in Python holds, all the way down, what its annotations say.

Compiled code checks nothing: it would cut an MP of 2.5 to 2, and read a condition of 99 from
beyond the end of a table.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable, Iterator, Set, ValuesView
from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, wraps
from io import IOBase
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from tfg_sim.game.errors import InputError

T = TypeVar("T")

_WORDS = {int: "a whole number (an int)", bool: "True or False", str: "text"}


@cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...], dict[str, Any]]:
    return get_origin(kind), get_args(kind), get_type_hints(kind) if is_dataclass(kind) else {}


def check_fields(value: object, kind: Any, where: str) -> None:
    """Raise an InputError for the first part of the wrong kind. `where` names the value."""
    origin, parts, fields = _shape(kind)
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
    for name, hint in fields.items():
        if hint not in _WORDS or type(getattr(value, name)) is not hint:
            check_fields(getattr(value, name), hint, f"{where}.{name}")


def _in_words(kind: Any) -> str:
    if issubclass(kind, Enum):
        return f"a {kind.__name__}, such as {kind.__name__}.{list(kind)[1].name}"
    return _WORDS.get(kind, f"a {kind.__name__}")


def _refusal(value: object, wanted: str, where: str) -> InputError:
    return InputError(f"{where} must be {wanted}, not {reprlib.repr(value)}.", key=where)


def frozen(value: Any) -> Any:
    """Lists as tuples, at any depth, so that the value has a hash. All else is left as it is."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def spread(given: object) -> list[Any]:
    """One argument or a list of them, at any depth, as a flat list."""
    if isinstance(given, Set):
        given = sorted(given, key=str)
    if isinstance(given, list | tuple | ValuesView | Iterator) and not isinstance(given, IOBase):
        return [item for part in given for item in spread(part)]
    return [given]


def once_each(check: Callable[[T], T]) -> Callable[[T], T]:
    """Mark a frozen value that passes, as `cached_property` would, so that it is checked once.

    A cache by equality would not do: it is slow, and 2.0 equals 2.
    """
    mark = f"_passed_{check.__name__}"

    @wraps(check)
    def checking(value: T) -> T:
        if not hasattr(value, mark):
            value = check(value)
            vars(value)[mark] = True
        return value

    return checking
