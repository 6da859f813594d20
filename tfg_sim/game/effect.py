"""What an attack does besides its damage. `str` gives the text of an `effect` cell."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tfg_sim.game.groups import SELF, Proviso, Target
from tfg_sim.game.terms import Colour, Condition, Term
from tfg_sim.game.verbs import VERBS
from tfg_sim.game.verbs import Verb as Verb

# The fields of a step that each slot of a verb's form stands for.
SLOT_FIELDS = {
    "WHO": ("target",),
    "CONDITIONS": ("conditions",),
    "TURNS": ("amount",),
    "DAMAGE": ("amount",),
    "LANDING": ("on",),
    "SPAN": ("low", "high"),
    "REACH": ("low", "high"),  # like SPAN, but `2` is 0 to 2
}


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
        usage, span = VERBS[self.verb], f"{self.low}-{self.high}"
        slots = {
            "WHO": self.target,
            "CONDITIONS": "/".join(map(str, self.conditions)),
            "TURNS": self.amount,
            "DAMAGE": f"{self.amount:+}",
            "LANDING": self.on,
            "SPAN": self.high if self.low == self.high else span,
            "REACH": span if self.low else self.high,
        }
        plain = Step(self.verb, usage.target)

        def if_needed(part: re.Match[str]) -> str:
            fields = [name for slot in re.findall("[A-Z]+", part[1]) for name in SLOT_FIELDS[slot]]
            return part[1] if any(getattr(self, f) != getattr(plain, f) for f in fields) else ""

        form = re.sub(r"\{(.*?)\}", if_needed, usage.form)
        return re.sub("[A-Z]+", lambda slot: str(slots[slot[0]]), form)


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
