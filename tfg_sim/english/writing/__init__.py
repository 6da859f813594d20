"""Effects and powers as people read them."""

from __future__ import annotations

from tfg_sim.game.effect import Effect
from tfg_sim.game.power import Power


def effect_text(effect: Effect) -> str:
    return str(effect)


def power_text(power: Power) -> str:
    return str(power)
