"""How a flag is declared, and how what people type for it is read.

Its type picks the reader, so every count takes `1k`, every share takes `3%`, and no path is empty.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from enum import EnumType
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from typer import Argument, BadParameter, Option

from tfg_sim.files.paths import user_path

_PATHS = ("FILE", "DIR", "PATH", "OLD", "NEW")  # what the help calls a path


class Flag(NamedTuple):
    """`value` is the help's word for what it takes. By default it is named as its parameter is."""

    value: str | None
    help: str
    panel: str | None = None
    name: str = ""
    hidden: bool = False


class Arg(NamedTuple):
    value: str
    help: str


def read_count(typed: str | int) -> int:
    """A whole number, also as 10,000, 10k, 1.5M or 1e6."""
    text = str(typed).strip().lower()
    if re.fullmatch(r"[1-9][0-9]{0,2}([, ][0-9]{3}){1,5}|[-+]?[0-9](_?[0-9]){0,30}", text):
        return int(re.sub("[, ]", "", text))
    # 10.000 is refused: it may be ten or ten thousand.
    if found := re.fullmatch(r"([0-9]{1,9}\.?[0-9]{0,2})(k|m|e[0-9]{1,2})", text):
        number = Decimal(found[1] + {"k": "e3", "m": "e6"}.get(found[2], found[2]))
        if number == int(number):
            return int(number)
    raise BadParameter(f"{typed!r} is not a whole number, such as 5000 or 20k.")


def read_share(typed: str | float) -> float:
    """A fraction of 1, also as 0,01 or 1%."""
    text = str(typed).strip().replace(",", ".")
    try:
        return float(Decimal(text[:-1]) / 100 if text.endswith("%") else text)
    except (ValueError, ArithmeticError):
        raise BadParameter(f"{typed!r} is not a number, such as 0.01 or 1%.") from None


def read_name(typed: str) -> str:
    """A path as it was typed. An unset shell variable must not come to mean the current folder."""
    if not str(typed).strip():
        raise BadParameter("it is empty. Name a file or folder, or leave it out.")
    return typed


def read_path(typed: str) -> Path:
    return user_path(read_name(typed))


_READERS: dict[type, Callable[[str], Any]] = {int: read_count, float: read_share, Path: read_path}


def _reader(kind: Any, declared: Flag | Arg) -> Callable[[str], Any] | None:
    read = next(filter(None, map(_READERS.get, (kind, *get_args(kind)))), None)
    return read or (read_name if declared.value in _PATHS else None)


def plain_reader(parameter: Parameter) -> Callable[[str], Any] | None:
    """Reads what Typer would, for a value that is typed just right. Any other makes it raise."""
    kind, declared = get_args(parameter.annotation)
    for option in (kind, *get_args(kind)):
        if get_origin(option) is Literal or isinstance(option, EnumType):
            return {str(choice): choice for choice in get_args(option) or option}.__getitem__
    if kind in (str, str | None, list[str] | None):
        return _reader(kind, declared) or str
    return _reader(kind, declared)


def for_typer(parameter: Parameter, **changes: Any) -> Parameter:
    """A parameter that is annotated with a `Flag` or an `Arg`, as Typer wants it."""
    kind, declared = get_args(parameter.annotation)
    declared = declared._replace(**changes)
    how: dict[str, Any] = {"metavar": declared.value, "help": declared.help}
    how["parser"] = _reader(kind, declared)
    if isinstance(declared, Arg):
        info = Argument(**how)
    else:
        name = declared.name or f"--{parameter.name.replace('_', '-')}"
        how |= {"rich_help_panel": declared.panel, "hidden": declared.hidden}
        info = Option(name, case_sensitive=False, **how)
    return parameter.replace(annotation=Annotated[kind, info], kind=Parameter.KEYWORD_ONLY)
