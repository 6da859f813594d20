"""A wheel as it spins in one battle, and which of two spins wins."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tests.reference.state import Chance, kept_action
from tfg_sim.game.effect import NO_EFFECT, Effect, SpinAgain, Trigger
from tfg_sim.game.figure import Figure
from tfg_sim.game.names import name_key
from tfg_sim.game.position import Act
from tfg_sim.game.terms import Colour, Condition

HITS = (Colour.WHITE, Colour.GOLD)
BOOSTS = (SpinAgain.BOOST_ADD, SpinAgain.BOOST_TIMES)
PENALTIES = {Condition.POISONED: 20, Condition.NOXIOUS: 40, Condition.BURNED: 10}
BEATS = {
    Colour.MISS: (),
    Colour.WHITE: (Colour.MISS,),
    Colour.GOLD: (Colour.MISS, Colour.PURPLE),
    Colour.PURPLE: (Colour.MISS, Colour.WHITE),
    Colour.BLUE: (Colour.MISS, Colour.WHITE, Colour.GOLD, Colour.PURPLE),
}


class Result(NamedTuple):
    """What one figure's spinning came to."""

    segment: int
    colour: Colour
    damage: int = 0
    stars: int = 0
    effect: Effect = NO_EFFECT


def attack_of(segment):
    return None if segment.colour == Colour.MISS else name_key(segment.attack)


def arcs_by_attack(figure):
    """Each attack's total arc, in the order listed."""
    arcs = {}
    for segment in figure.wheel.segments:
        if attack := attack_of(segment):
            arcs[attack] = arcs.get(attack, 0) + segment.arc
    return arcs


def smallest_attack(figure):
    arcs = arcs_by_attack(figure)
    return min(arcs, key=arcs.get, default=None)


@lru_cache(maxsize=1024)
def segment_chances(figure):
    whole = sum(segment.arc for segment in figure.wheel.segments)
    return [float(segment.arc / whole) for segment in figure.wheel.segments]


def spin_printed_wheel(token):
    chances = enumerate(segment_chances(token.figure))
    spun = yield Chance(
        [(kept_action(Act.SPIN, token.number, segment=n), p) for n, p in chances if p]
    )
    return spun.segment


@dataclass(frozen=True)
class BattleWheel:
    """A figure's wheel with all that is fixed as the battle begins."""

    figure: Figure
    condition: Condition
    factor: int
    bonus: int
    attack_bonuses: tuple  # of (attack, amount)
    gold: bool
    lost_attack: str | None = None  # to paralysis or a burn

    def counts_as(self, stop):
        shift = self.figure.power.shift + (self.condition == Condition.CONFUSED)
        return (stop + shift) % len(self.figure.wheel.segments)

    def attack(self, number):
        """The segment's attack, or None where it is a Miss."""
        attack = attack_of(self.figure.wheel.segments[number])
        return None if self.condition == Condition.FROZEN or attack == self.lost_attack else attack

    def effect(self, number):
        segment = self.figure.wheel.segments[number]
        blanked = self.condition == Condition.FROZEN or self.attack(number) != attack_of(segment)
        return NO_EFFECT if blanked else segment.effect

    def result(self, number, landings=1, boost=NO_EFFECT):
        segment, effect = self.figure.wheel.segments[number], self.effect(number)
        if self.attack(number) is None:
            return Result(number, Colour.MISS, effect=effect)
        if segment.colour not in HITS:
            return Result(number, segment.colour, stars=segment.stars, effect=effect)
        damage = self._damage(segment, landings, boost) if segment.damage > 0 else 0
        return Result(number, Colour.GOLD if self.gold else segment.colour, damage, effect=effect)

    def _damage(self, segment, landings, boost):
        if segment.effect.spin_again == SpinAgain.REPEAT_ONCE:
            damage = segment.damage + segment.effect.amount * (landings - 1)
        else:
            damage = segment.damage * landings
        if boost.spin_again == SpinAgain.BOOST_ADD:
            damage += boost.amount
        if boost.spin_again == SpinAgain.BOOST_TIMES:
            damage *= boost.amount
        damage = damage * self.factor + self.bonus
        damage += sum(more for attack, more in self.attack_bonuses if attack == attack_of(segment))
        return max(damage - PENALTIES.get(self.condition, 0), 0)


def spin(table, token, wheel):
    """Spin until the result stands."""

    def spin_once():
        return wheel.counts_as((yield from spin_printed_wheel(token)))

    number, boost = (yield from spin_once()), NO_EFFECT
    if wheel.effect(number).spin_again in BOOSTS:
        boost, booster = wheel.effect(number), wheel.attack(number)
        table.note(f"spin {boost.spin_again}")
        while wheel.attack(number) == booster:
            number = yield from spin_once()
    again, landings = wheel.effect(number).spin_again, 1
    if again in (SpinAgain.REPEAT, SpinAgain.REPEAT_ONCE):
        while wheel.attack((yield from spin_once())) == wheel.attack(number):
            table.note(f"spin {again}")
            landings += 1
            if again == SpinAgain.REPEAT_ONCE:
                break
    return wheel.result(number, landings, boost)


def beats(mine, theirs, rules):
    if mine.colour in HITS and theirs.colour in HITS:
        return mine.damage > theirs.damage
    if mine.colour == theirs.colour == Colour.PURPLE:
        return mine.stars > theirs.stars
    if is_harmless(mine, theirs):
        return rules.harmless_white_wins
    return theirs.colour in BEATS[mine.colour]


def is_harmless(mine, theirs):
    return mine.colour in HITS and mine.damage == 0 and theirs.colour == Colour.MISS


def endures(effect, damage):
    return (effect.endure is not None and damage <= effect.endure) or (
        effect.endure_from is not None and damage >= effect.endure_from
    )


def lands_on(landing, colour, damage):
    return colour in landing.colours or (colour in HITS and 0 < landing.damage <= damage)


def triggered(mine, theirs, rules, *, fell, foe_fell):
    """The sentences of my attack that this spin sets off, their provisos aside."""
    won = beats(mine, theirs, rules)
    tied = not won and not beats(theirs, mine, rules)
    if tied:
        happens = mine.colour in HITS and rules.white_effects_on_tie
    else:
        happens = won or (mine.colour in HITS and theirs.colour in HITS)
    triggers = {
        Trigger.ALWAYS: happens,
        Trigger.WON: happens and foe_fell,
        Trigger.FALLEN: happens and fell,
        Trigger.TIED: tied,
        Trigger.FOE_PURPLE: happens and theirs.colour == Colour.PURPLE,
    }
    return [sentence for sentence in mine.effect.sentences if triggers[sentence.trigger]]
