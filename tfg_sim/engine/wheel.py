"""From the wheel's stops to a spin, and from two spins to a verdict.

A spin is one integer: its colour, its segment, and its damage or stars. A verdict is all that the
rest of a battle needs of the two spins: for each role, whether damage fells the figure and which
steps of its effect happen. Many pairs of spins share one, which is what makes search quick.
"""

from enum import IntEnum

from tfg_sim.engine.bits import has
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.records import NONE, Fighter, FigureData, Game
from tfg_sim.game.effect import SpinAgain, Trigger
from tfg_sim.game.terms import Colour

ATTACKER, DEFENDER = 0, 1
SEGMENT_SHIFT, STRENGTH_SHIFT = 3, 8
ROLE_BITS, STEPS_SHIFT, FIRST_STEP_SHIFT = 20, 1, 9


class Respin(IntEnum):
    """The fresh spins that a battle may still bring, a bit each."""

    ACCURACY = 1
    BY_ATTACKER = 2
    BY_DEFENDER = 4


@inline
def colour_of(spin: int) -> int:
    return spin & 7


@inline
def segment_of(spin: int) -> int:
    return spin >> SEGMENT_SHIFT & 31


@inline
def strength_of(spin: int) -> int:
    return spin >> STRENGTH_SHIFT


@inline
def hits(colour: int) -> bool:
    return (colour == Colour.WHITE) | (colour == Colour.GOLD)


@inline
def lands_on(colours: int, least_damage: int, colour: int, damage: int) -> bool:
    return has(colours, colour) or (hits(colour) and 0 < least_damage <= damage)


@inline
def counted_segment(figure: FigureData, fighter: Fighter, stop: int) -> int:
    return (stop + fighter.shift) % figure.size if fighter.shift else stop


@inline
def live_attack(figure: FigureData, fighter: Fighter, segment: int) -> int:
    """The segment's attack, or NONE if it is or has become a Miss."""
    attack = figure.segment[segment].attack
    return NONE if fighter.frozen | (attack == fighter.lost_attack) else attack


@inline
def boosts(figure: FigureData, segment: int) -> bool:
    return figure.segment[segment].spin_again >= SpinAgain.BOOST_ADD


@inline
def spin_of(figure: FigureData, fighter: Fighter, segment: int, landings: int, boost: int) -> int:
    """The result of so many landings, after the boost of another segment or NONE."""
    if live_attack(figure, fighter, segment) == NONE:
        return Colour.MISS | segment << SEGMENT_SHIFT
    printed = figure.segment[segment]
    colour = (
        Colour.GOLD.value if fighter.gold and printed.colour == Colour.WHITE else printed.colour
    )
    strength = int(printed.stars)
    if printed.damage > 0:
        if printed.spin_again == SpinAgain.REPEAT_ONCE:
            strength = printed.damage + printed.amount * (landings - 1)
        else:
            strength = printed.damage * landings
        if boost != NONE:
            by = figure.segment[boost]
            times = by.spin_again == SpinAgain.BOOST_TIMES
            strength = strength * by.amount if times else strength + by.amount
        strength = strength * fighter.factor + fighter.bonus
        if printed.attack == figure.named_attack:
            strength += fighter.named_bonus
        strength = max(strength, 0)
    return colour | segment << SEGMENT_SHIFT | strength << STRENGTH_SHIFT


@inline
def spin_afresh(fighter: Fighter) -> None:
    fighter.segment = fighter.boost = NONE
    fighter.spin = NONE


@inline
def land(figure: FigureData, fighter: Fighter, stop: int) -> bool:
    """Take one stop of the wheel. True once the fighter's spin stands."""
    segment = counted_segment(figure, fighter, stop)
    attack = live_attack(figure, fighter, segment)
    if fighter.segment != NONE:
        if attack == figure.segment[fighter.segment].attack:
            fighter.landings += 1
            if figure.segment[fighter.segment].spin_again == SpinAgain.REPEAT:
                return False
    else:
        if fighter.boost != NONE and attack == figure.segment[fighter.boost].attack:
            return False
        again = figure.segment[segment].spin_again != SpinAgain.NO and attack != NONE
        if again and boosts(figure, segment) and fighter.boost == NONE:
            fighter.boost = segment
            return False
        fighter.segment, fighter.landings = segment, 1
        if again and not boosts(figure, segment):
            return False
    fighter.spin = spin_of(figure, fighter, fighter.segment, fighter.landings, fighter.boost)
    return True


@inline
def _beats(g: Game, spin: int, other: int) -> bool:
    colour, other_colour = colour_of(spin), colour_of(other)
    if colour == other_colour or (hits(colour) and hits(other_colour)):
        return strength_of(spin) > strength_of(other)
    if hits(colour) and other_colour == Colour.MISS:
        return g.rules.harmless_white_wins or strength_of(spin) > 0
    if min(colour, other_colour) == Colour.GOLD and max(colour, other_colour) == Colour.PURPLE:
        return colour == Colour.GOLD
    return colour > other_colour


@inline
def lead(g: Game, spin: int, other: int) -> int:
    """1 if the first spin wins, -1 if it loses, and 0 for a tie."""
    return int(_beats(g, spin, other)) - int(_beats(g, other, spin))


@inline
def _falls(g: Game, fighter: Fighter, spin: int, winning_spin: int) -> bool:
    damage = strength_of(winning_spin)
    if not hits(colour_of(winning_spin)) or fighter.guarded or damage <= fighter.defend:
        return False
    figure = g.figure[fighter.piece]
    if _became_miss(figure, fighter, spin):
        return True
    printed = figure.segment[segment_of(spin)]
    return damage > printed.endure and not 0 <= printed.endure_from <= damage


@inline
def _became_miss(figure: FigureData, fighter: Fighter, spin: int) -> bool:
    """Whether a condition has taken the segment, and with it its effect."""
    attack = figure.segment[segment_of(spin)].attack
    return fighter.frozen or (attack != NONE and attack == fighter.lost_attack)


@inline
def _role_verdict(
    g: Game, fighter: Fighter, spin: int, other: int, ahead: int, falls: bool, fells: bool
) -> int:
    figure = g.figure[fighter.piece]
    printed = figure.segment[segment_of(spin)]
    if printed.first_step == NONE or _became_miss(figure, fighter, spin):
        return int(falls)
    white = hits(colour_of(spin))
    if ahead == 0:
        happens = white and g.rules.white_effects_on_tie
    else:
        happens = ahead > 0 or (white and hits(colour_of(other)))
    steps = printed.steps[Trigger.TIED.value] if ahead == 0 else 0
    if happens:
        steps |= printed.steps[Trigger.ALWAYS.value]
        steps |= printed.steps[Trigger.WON.value] if fells else 0
        steps |= printed.steps[Trigger.FALLEN.value] if falls else 0
        steps |= printed.steps[Trigger.FOE_PURPLE.value] if colour_of(other) == Colour.PURPLE else 0
    effect = steps << STEPS_SHIFT | printed.first_step << FIRST_STEP_SHIFT if steps else 0
    return int(falls) | effect


@rule
def verdict_of(g: Game, attacker: Fighter, defender: Fighter, spin: int, other: int) -> int:
    ahead = lead(g, spin, other)
    loses = ahead < 0 and _falls(g, attacker, spin, other)
    wins = ahead > 0 and _falls(g, defender, other, spin)
    first = _role_verdict(g, attacker, spin, other, ahead, loses, wins)
    return first | _role_verdict(g, defender, other, spin, -ahead, wins, loses) << ROLE_BITS


@inline
def felled(verdict: int, role: int) -> bool:
    return has(verdict, role * ROLE_BITS)


@inline
def steps_of(verdict: int, role: int) -> int:
    return verdict >> role * ROLE_BITS + STEPS_SHIFT & 255


@inline
def first_step_of(verdict: int, role: int) -> int:
    return verdict >> role * ROLE_BITS + FIRST_STEP_SHIFT & 511


@rule
def respin_used(
    g: Game, attacker: Fighter, defender: Fighter, unused: int, spin: int, other: int
) -> int:
    """The `Respin` that the figure which would lose now uses, or 0."""
    ahead = lead(g, spin, other)
    if ahead == 0:
        return 0
    if ahead < 0 and unused & Respin.ACCURACY:
        return Respin.ACCURACY.value
    loser = g.figure[attacker.piece if ahead < 0 else defender.piece]
    winning = other if ahead < 0 else spin
    colours, damage = loser.respin_colours, loser.respin_damage
    if colours | damage and not lands_on(colours, damage, colour_of(winning), strength_of(winning)):
        return 0
    return unused & (Respin.BY_ATTACKER.value if ahead < 0 else Respin.BY_DEFENDER.value)


@inline
def who_respins(respin: int) -> int:
    return DEFENDER if respin == Respin.BY_ATTACKER else ATTACKER
