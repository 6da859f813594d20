"""Who wins a spin, and what follows from it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from tfg_sim.game.effect import Effect, Landing, Trigger
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Colour, Condition, Zone
from tfg_sim.odds.damage import ONE, ZERO, Damage
from tfg_sim.odds.effects import FALLEN, Scene, Script, Status, play
from tfg_sim.odds.spins import HITS, Spun

TIE = 2  # beside the sides, 0 for the attacker and 1 for the defender
RANK = {Colour.MISS: 0, Colour.WHITE: 1, Colour.GOLD: 1, Colour.PURPLE: 2, Colour.BLUE: 3}
_ENDS_BY_SPINNING = (Condition.ASLEEP, Condition.FROZEN)


class Play(NamedTuple):
    """All that matters about a figure's result once the spin is decided."""

    colour: Colour
    effect: Script
    after_battle: Script


def verdicts(
    pair: tuple[Spun, Spun], respins: tuple[Landing | None, ...], rules: Rules
) -> Iterator[tuple[Fraction, int, bool]]:
    """Each way in which two spins stand: its chance, the winner, and whether the damage fells.

    A way that makes the loser use its power in `respins` is left out.
    """
    tied = pair[0][1].weight * pair[1][1].weight
    for side in (0, 1):
        winner, loser = pair[side], pair[1 - side]
        colour, effect, respin = winner[0].colour, loser[0].effect, respins[1 - side]
        if not _can_beat(winner, loser, rules):
            continue
        edges = _edges(effect, respin) if colour in HITS else [0]
        wins = [_wins_with(winner, loser, edge) for edge in edges]
        tied -= wins[0]
        for damage, (these, higher) in zip(edges, pairwise([*wins, ZERO]), strict=True):
            if these != higher and not _respins(respin, colour, damage):
                yield these - higher, side, colour in HITS and not _endures(effect, damage)
    if tied:
        yield tied, TIE, False


def sent_back(held: list[Spun], foes: list[Spun], respin: Landing, rules: Rules) -> list[Spun]:
    """The spins of `held`, each with the chance that it loses and has the foe spin afresh."""
    kept: list[Spun] = []
    for face, series in held:
        parts: list[Damage] = []
        for foe_face, foe in foes:
            if not _respins(respin, foe_face.colour, 0):
                if foe_face.colour not in HITS or not respin.damage:
                    continue
                foe = foe.at_least(respin.damage)
            if not _can_beat((foe_face, foe), (face, series), rules):
                continue
            by_damage = face.colour in HITS and foe_face.colour in HITS
            parts += series.part_below(foe) if by_damage else [series.times(foe.weight)]
        kept += [(face, part) for part in series.summed(parts)]
    return kept


def _can_beat(winner: Spun, loser: Spun, rules: Rules) -> bool:
    """Whether the first wins by colour or stars; or, between Whites and Golds, may by damage."""
    ours, theirs = winner[0].colour, loser[0].colour
    if ours in HITS and theirs == Colour.MISS:
        return rules.harmless_white_wins or winner[1].first > 0
    if ours == theirs == Colour.PURPLE:
        return winner[0].stars > loser[0].stars
    if {ours, theirs} == {Colour.GOLD, Colour.PURPLE}:
        return ours == Colour.GOLD
    return RANK[ours] > RANK[theirs] or (ours in HITS and theirs in HITS)


def _wins_with(winner: Spun, loser: Spun, at_least: int) -> Any:
    strong = winner[1].at_least(at_least)
    if winner[0].colour in HITS and loser[0].colour in HITS:
        return strong.chance_above(loser[1])
    return strong.weight * loser[1].weight


def _edges(effect: Effect, respin: Landing | None) -> list[int]:
    """The winner's damages from which the loser's fate is different."""
    survives = 0 if effect.endure is None else effect.endure + 1
    return sorted({0, survives, effect.endure_from or 0, respin.damage if respin else 0})


def _endures(effect: Effect, damage: int) -> bool:
    if effect.endure is not None and damage <= effect.endure:
        return True
    return effect.endure_from is not None and damage >= effect.endure_from


def _respins(respin: Landing | None, colour: Colour, damage: int) -> bool:
    return respin is not None and (respin == Landing() or respin.fits(colour, damage))


def aftermath(
    plays: tuple[Play, Play], winner: int, fells: bool, start: Scene, rules: Rules
) -> dict[Scene, Fraction]:
    """The chance of each scene once the damage, both effects and both powers are done."""
    guarded = start[0].guard, start[1].guard
    fells = fells and not guarded[1 - winner]
    a, b = (FALLEN if fells and side != winner else _after_spinning(start[side]) for side in (0, 1))
    scenes = {(a, b): ONE}
    for side, own in enumerate(plays):
        if own.effect:
            triggers = _triggers(side, own.colour, plays[1 - side].colour, winner, fells, rules)
            script = tuple(line for line in own.effect if line.trigger in triggers)
            scenes = play(script, side, scenes, guarded)
    for side, own in enumerate(plays):
        scenes = play(own.after_battle, side, scenes, guarded)
    return scenes


def _after_spinning(status: Status) -> Status:
    """The battle wakes a figure, and uses up its charge and guard."""
    woken = status.condition in _ENDS_BY_SPINNING
    return Status(condition=Condition.NONE if woken else status.condition)


def _triggers(
    side: int, colour: Colour, foe: Colour, winner: int, fells: bool, rules: Rules
) -> list[Trigger]:
    if winner == TIE:
        also = rules.white_effects_on_tie and colour in HITS
        return [Trigger.TIED, Trigger.ALWAYS] if also else [Trigger.TIED]
    if winner != side and not (colour in HITS and foe in HITS):
        return []
    triggers = [Trigger.ALWAYS]
    if fells:
        triggers.append(Trigger.WON if winner == side else Trigger.FALLEN)
    if foe == Colour.PURPLE:
        triggers.append(Trigger.FOE_PURPLE)
    return triggers


def fate(scene: Scene) -> int:
    """Who fell, as a place in `(a, b, both, neither)`."""
    a, b = scene[0].zone == Zone.CENTER, scene[1].zone == Zone.CENTER
    return (2 if b else 0) if a else (1 if b else 3)
