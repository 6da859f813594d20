"""Filling the templates that reports are made of."""

from __future__ import annotations

import base64
import hashlib
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, SupportsFloat

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tfg_sim.game.figure import Figure
from tfg_sim.runs.setup import rules_in_words
from tfg_sim.studies.result import STAND_IN
from tfg_sim.views import style
from tfg_sim.views.result import caveats
from tfg_sim.views.wheel import strength, wheel_svg

UNKNOWN = "–"


@dataclass(frozen=True)
class Scale:
    """The axis that a column of interval bars shares."""

    low: float
    high: float
    zero: float = 0.0

    @classmethod
    def around(cls, ends: Iterable[float], *, zero: float = 0.0, least: float = 0.02) -> Scale:
        """An axis that shows every finite end, and at least `least` on either side of `zero`."""
        shown = [zero - least, zero + least, *filter(math.isfinite, ends)]
        room = 0.04 * (max(shown) - min(shown))
        return cls(min(shown) - room, max(shown) + room, zero)

    def at(self, value: float) -> str:
        """A value's place along the axis, as a CSS length."""
        place = (value - self.low) / (self.high - self.low)
        return f"{100 * min(max(place, 0), 1):.1f}%"


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)


def _or_unknown(show: Callable[[float, int], str]) -> Callable[..., str]:
    def shown(value: SupportsFloat | None, digits: int = 1) -> str:
        return show(float(value), digits).replace("-", "−") if _known(value) else UNKNOWN  # type: ignore[arg-type]

    return shown


def _known(value: SupportsFloat | None) -> bool:
    return value is not None and math.isfinite(value)


def _wheel(figure: Figure, size: int = 168) -> Markup:
    return Markup(wheel_svg(figure, size=size))


def _asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["known"] = _known
    environment.filters |= {
        "points": _or_unknown(style.points),
        "percent": _or_unknown(style.percent),
        "number": _or_unknown(lambda value, digits: f"{value:z,.{digits}f}"),
        "whole": "{:,}".format,
        "sort_key": lambda value: f"{float(value):.6g}" if _known(value) else "",
        "wheel": _wheel,
        "strength": strength,
        "rules_in_words": rules_in_words,
    }
    script = _asset("tables.js") + _asset("replays.js")
    environment.globals |= {
        "Scale": Scale,
        "caveats": caveats,
        "stand_in": STAND_IN,
        "css": Markup(_asset("page.css")),
        "script": Markup(script),
        # The page's policy lets only this script run, and nothing be fetched.
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return environment
