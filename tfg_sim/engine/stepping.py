"""The engine as Python calls it, one step at a time."""

from enum import IntEnum
from typing import Any

from tfg_sim.engine.apply import apply
from tfg_sim.engine.compiler import entry
from tfg_sim.engine.fates import sum_fates
from tfg_sim.engine.legal import chance_of, list_options
from tfg_sim.engine.odds import EXACT, list_verdicts
from tfg_sim.engine.records import Game, Options, State
from tfg_sim.engine.setup import set_up
from tfg_sim.engine.tables import Tables
from tfg_sim.engine.turn import judge_opening
from tfg_sim.engine.wheel import ATTACKER, DEFENDER, lead


class Call(IntEnum):
    OPEN = 0
    APPLY = 1
    CHANCE = 2
    ODDS = 3
    LEAD = 4


@entry
def lay_out(g: Game, s: State, tables: Tables, figures: Any, cards: Any) -> None:
    set_up(g, s, tables, figures, cards)


@entry
def call(what: int, g: Game, s: State, options: Options, action: int) -> float:
    """One entry for every question, since each entry compiles its own copy of the rules."""
    attacker, defender = s.fighter[ATTACKER], s.fighter[DEFENDER]
    if what == Call.CHANCE:
        return chance_of(g, s, action)
    if what == Call.LEAD:
        return lead(g, attacker.spin, defender.spin)
    if what == Call.ODDS:
        list_verdicts(g, attacker, defender, s.respins, EXACT)
        sum_fates(g, s)
    elif what == Call.OPEN:
        judge_opening(g, s)
    else:
        apply(g, s, action)
    list_options(g, s, options)
    return 0.0
