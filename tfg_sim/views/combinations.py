"""A roster's best teams, and the groups of figures that are worth more together."""

from __future__ import annotations

from tfg_sim.game.wording import in_points, over_games
from tfg_sim.studies.building.combinations import Combinations
from tfg_sim.studies.building.found import Combo


def combo_summary(combo: Combo) -> str:
    return (
        f"Together, {combo.label} are worth {in_points(combo.value)}; "
        f"one by one, they add up to {in_points(combo.apart)}."
    )


def summary(result: Combinations) -> str:
    if not result.teams:
        return "The search for teams was cut short."
    best = result.teams[0]
    team = f"The best team found, {best.label}, scores {over_games(best.score)} against the field."
    if result.broken:
        return f"{team} A combination is broken. {combo_summary(result.broken[0])}"
    if not result.combos:
        return team
    return (
        f"{team} Of {result.groups_tried} groups tried, none is shown to be worth much more "
        "together than apart."
    )
