"""What an attack does besides its damage. `str` gives the text of an `effect` cell."""

from __future__ import annotations

from dataclasses import dataclass

from tfg_sim.game.groups import FOE, SELF, Proviso, Target
from tfg_sim.game.terms import Colour, Condition, Term


class Verb(Term):
    INFLICT = 0
    CURE = 1
    WAIT = 2
    KO = 3
    BENCH = 4
    SLOW = 5
    PUSH = 6
    RETREAT = 7
    MOVE = 8
    JUMP = 9
    SWAP = 10
    ADVANCE = 11
    YIELD = 12
    THROW = 13
    REMOVE = 14
    CHARGE = 15
    GUARD = 16


@dataclass(frozen=True)
class Landing:
    """A kind of spin: any of the colours, or a White or Gold of at least `damage` (if above 0)."""

    colours: tuple[Colour, ...] = ()
    damage: int = 0

    def fits(self, colour: Colour, damage: int) -> bool:
        hits = colour in (Colour.WHITE, Colour.GOLD) and 0 < self.damage <= damage
        return hits or colour in self.colours

    def __str__(self) -> str:
        damage = [f"damage {self.damage}"] if self.damage else []
        return "/".join([*map(str, self.colours), *damage])


@dataclass(frozen=True)
class Step:
    """One thing done.

    The target of `swap` is the other figure and that of `throw` is the foe; `retreat`, `move`,
    `jump`, `advance` and `yield` keep `SELF`. `low` and `high` bound a distance (`push foe 2`
    is 0 to 2). `amount` is the N of `wait WHO N` (0 for plain Wait), or the damage of `charge`.
    """

    verb: Verb
    target: Target = SELF
    low: int = 0
    high: int = 0
    amount: int = 0
    conditions: tuple[Condition, ...] = ()
    on: Landing | None = None

    def __str__(self) -> str:
        span = str(self.high) if self.low == self.high else f"{self.low}-{self.high}"
        match self.verb:
            case Verb.INFLICT:
                return f"inflict {self.target} " + "/".join(map(str, self.conditions))
            case Verb.WAIT if self.amount:
                return f"wait {self.target} {self.amount}"
            case Verb.KO if self.on:
                return f"ko {self.target} on {self.on}"
            case Verb.PUSH:
                reach = f"{self.low}-{self.high}" if self.low else self.high
                return f"push {self.target} {reach}"
            case Verb.RETREAT | Verb.MOVE | Verb.JUMP | Verb.THROW:
                return f"{self.verb} {span}"
            case Verb.SWAP if self.target == FOE:
                return "swap"
            case Verb.ADVANCE | Verb.YIELD:
                return str(self.verb)
            case Verb.CHARGE:
                return f"charge {self.target} {self.amount:+}"
        return f"{self.verb} {self.target}"


class Trigger(Term):
    """What the spin must have been for a sentence to happen."""

    ALWAYS = 0
    WON = 1
    FALLEN = 2
    TIED = 3
    FOE_PURPLE = 4


@dataclass(frozen=True)
class Sentence:
    steps: tuple[Step, ...]
    trigger: Trigger = Trigger.ALWAYS
    provisos: tuple[Proviso, ...] = ()

    def __str__(self) -> str:
        trigger = [str(self.trigger).replace("-", " ")] if self.trigger else []
        prefix = " and ".join([*trigger, *map(str, self.provisos)])
        return (f"if {prefix}: " if prefix else "") + " then ".join(map(str, self.steps))


class SpinAgain(Term):
    NO = 0
    REPEAT = 1
    REPEAT_ONCE = 2
    BOOST_ADD = 3
    BOOST_TIMES = 4


@dataclass(frozen=True)
class Effect:
    """An attack's sentences, and the parts that shape its spin whoever wins."""

    sentences: tuple[Sentence, ...] = ()
    spin_again: SpinAgain = SpinAgain.NO
    amount: int = 0  # what `repeat once` or `boost` adds, or multiplies by
    endure: int | None = None  # damage up to this does not knock the figure out
    endure_from: int | None = None  # nor does damage of this or more
    unmodelled: bool = False

    def __bool__(self) -> bool:
        return self != NO_EFFECT

    def __str__(self) -> str:
        amount = self.amount
        again = ("", "repeat", f"repeat once +{amount}", f"boost +{amount}", f"boost x{amount}")
        parts = (
            again[self.spin_again],
            "" if self.endure is None else f"endure {self.endure}",
            "" if self.endure_from is None else f"endure {self.endure_from}+",
            *map(str, self.sentences),
            "unmodelled" if self.unmodelled else "",
        )
        return "; ".join(filter(None, parts))


NO_EFFECT = Effect()
