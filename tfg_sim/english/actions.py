"""Who does or undergoes what: the clauses that become steps."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.phrases import tidy
from tfg_sim.game.effect import Landing, Step, Verb
from tfg_sim.game.groups import EVERYONE, FIELD, FOE, SELF, Group, Range, Side, Target, Who
from tfg_sim.game.limits import MAX_STEPS
from tfg_sim.game.terms import Colour

# None stands for figures that are understood, but that the language has no way to name.
Targets = tuple[Target | None, ...]
Span = tuple[int, int]

_BEHIND = Target(Who.ALL, Group(range=Range.BEHIND_FOE))
_OWN_MOVES = (Verb.RETREAT, Verb.MOVE, Verb.JUMP, Verb.ADVANCE, Verb.SWAP)


@dataclass(frozen=True)
class Deeds:
    steps: tuple[Step, ...] = ()
    unmodelled: bool = False  # something more is done, which the language cannot say

    def __add__(self, other: Deeds) -> Deeds:
        return Deeds(self.steps + other.steps, self.unmodelled or other.unmodelled)


means("target", (SELF,), "<self>")
means("target", (FOE,), "<foe>")
rule("target", "<one>")(lambda one: (Target(Who.ONE, tidy(replace(one, other=True))),))
rule("target", "<all>")(
    lambda all: (Target(Who.ALL, FIELD), SELF) if all == EVERYONE else (Target(Who.ALL, all),)
)
rule("target", "<group>")(
    # Without "all", only a range shows that many are meant, and "the adjacent opponent" is one.
    lambda group: (Target(Who.ALL, group),) if group.distance and not group.side else None
)
rule("targets", "<target> [and <targets>]")(lambda target, targets=(): target + targets)
wording("behind", "[directly] behind (it|them|<foe>)")
means("targets", (FOE, _BEHIND), "<foe> and [a|one] [adjacent] pokemon directly behind it")
means("targets", (FOE, None), "<foe> and (all|any|every) pokemon <behind>")
means(
    "targets",
    (FOE, None),
    "either <foe> or (a|one) pokemon <behind> [in a straight line [from <self>]]",
)

# An act is a step whose target is still to be named by the subject.
wording("become", "be|become|get")
wording("moved", "be (moved|sent|returned)|move|return|go")
wording("to_bench", "[back] to [its|their|your] bench")
wording("unless_fallen", "(except if|unless) <foe> (have|be) ko")  # true of every step
rule("act", "[either] (<become> [either]|fall) <one_condition>")(
    lambda one_condition: Step(Verb.INFLICT, conditions=one_condition)
)
rule("act", "[gain|get|have|receive|be given] wait [<number>]")(
    lambda number=0: Step(Verb.WAIT, amount=number)
)
means("act", Step(Verb.WAIT), "wait [for] (one|a) turn")
means("act", Step(Verb.KO), "[be] ko", "be (sent|moved) to center")
means("act", Step(Verb.BENCH), "(<moved> <to_bench>|be benched) [<unless_fallen>]")
means("act", Step(Verb.CURE), "(recover from|be cured of) [all|any|its] condition")
means("act", Step(Verb.SLOW), "(gain|get|receive) <slow_marker>")
means("act", Step(Verb.GUARD), "not [be] ko in its next battle")
means("act", Step(Verb.ADVANCE), "(claim|take) (its|their|<foe> 's) (previous|former|old) spot")
wording("slow_marker", "[a] mp -1 marker")


@rule(
    "act",
    "(receive|gain|get) a damage boost of <amount> <next_battle>",
    "<deal> <amount> damage <next_battle>",
)
def _charge(amount: int) -> Step:
    return Step(Verb.CHARGE, amount=amount)


wording("next_battle", "(in|until end of) its next battle")
rule("back", "<distance> (back|backward)", "(back|backward) <distance>")(lambda distance: distance)


@rule("act", "be (knocked|pushed) <back> [opponent choose spot]")
def _push(back: Span) -> Step | None:
    # A push goes as far as it can; a choice of distances would be something else.
    return Step(Verb.PUSH, high=back[1]) if back[0] in (0, back[1]) else None


def _going(verb: Verb, *patterns: str) -> None:
    rule("act", *patterns)(lambda distance=(1, 1): Step(verb, low=distance[0], high=distance[1]))


wording("next_spot", "(a|another) (surrounding|adjacent) spot", "(a|another) spot beside (it|them)")
_going(Verb.RETREAT, "(move|take) <distance:back>", "retreat (<distance>|<distance:back>)")
_going(Verb.MOVE, "move <distance> away")
_going(Verb.THROW, "be (moved|thrown) <distance> behind <self>")
_going(
    Verb.JUMP,
    "(jump|leap|fly) over <foe> (and land|landing) (<distance> (away|beyond it)|on <next_spot>)",
    "(jump|slip|move) (past|under|over) (<foe>|attacker|attacking pokemon) [to <next_spot>]",
)


@rule("act", "switch [place|position] with (<target>|adjacent <foe>)")
def _swap(target: Targets = (FOE,)) -> Step | None:
    other = target[0]
    return Step(Verb.SWAP, other) if other and other.who in (Who.FOE, Who.ONE) else None


@rule("act", "may <act>")
def _may(act: Step) -> Step | None:
    """A distance from 0 is the one choice of staying that the language has."""
    can_stay = act.verb in (Verb.RETREAT, Verb.MOVE, Verb.JUMP) and act.low <= 1
    return replace(act, low=0) if can_stay else None


wording("and_then", "[and] [then]")
rule("acts", "[then] <act> [(and|then|and then) <acts>]")(lambda act, acts=(): (act, *acts))


@rule("clause", "<targets> <acts>")
def deeds(targets: Targets, acts: tuple[Step, ...]) -> Deeds | None:
    """Each act done to each target, or None where the language would play something else."""
    named = [target for target in dict.fromkeys(targets) if target]
    if len(acts) > 1 and any(target.who == Who.ONE for target in named):
        return None  # the language picks anew for each step
    steps = []
    for act in acts:
        if act.verb in _OWN_MOVES or act.verb == Verb.THROW:
            if targets != ((FOE,) if act.verb == Verb.THROW else (SELF,)):
                return None
            steps.append(replace(act, target=FOE) if act.verb == Verb.THROW else act)
            continue
        if act.verb == Verb.PUSH and SELF in named:
            return None
        # The one behind makes room for a push, and self falls last.
        last = {Verb.PUSH: FOE, Verb.KO: SELF}.get(act.verb)
        steps += [replace(act, target=who) for who in sorted(named, key=lambda t: t == last)]
    return Deeds(tuple(steps), None in targets)


def _order(verb: Verb, *patterns: str) -> None:
    rule("clause", *patterns)(lambda targets: deeds(targets, (Step(verb),)))


_order(Verb.KO, "[<self>] knock out <targets>")
_order(Verb.BENCH, "(bench <targets>|(move|send|return) <targets> <to_bench>) [<unless_fallen>]")
_order(Verb.SLOW, "(attach|give) <slow_marker> to <targets>")
_order(Verb.WAIT, "give <targets> wait", "give wait to <targets>")
_order(Verb.CURE, "remove (all|any) condition from <targets>")
rule("clause", "switch <self> with (<target>|adjacent <foe>)")(
    lambda target=(FOE,): Deeds((step,)) if (step := _swap(target)) else None
)
rule("clause", "move <self> <back>")(
    lambda back: Deeds((Step(Verb.RETREAT, low=back[0], high=back[1]),))
)
means("clause", Deeds((Step(Verb.GUARD),)), "in <own> next battle <self> not [be] ko")
means(
    "clause",
    Deeds((Step(Verb.YIELD),)),
    "next turn [always] (be|go to) (other player|[your] opponent) ['s]",
    "(other player|[your] opponent) [always] take next turn",
)
means("clause", Deeds(unmodelled=True), "[after moving] (it|<self>) may attack again")


@rule("clause", "[<self>] (knock|push) <targets> <back>")
def _pushes(targets: Targets, back: Span) -> Deeds | None:
    return deeds(targets, (push,)) if (push := _push(back)) else None


@rule("clause", "<self> (knock|push) <targets> <back> and <acts>")
def _pushes_and(targets: Targets, back: Span, acts: tuple[Step, ...]) -> Deeds | None:
    first, second = _pushes(targets, back), deeds((SELF,), acts)
    return first + second if first and second else None


wording("they", "they|it|those|any")
rule("spun", "(spin|land on) <landing>")(lambda landing: landing)
means("spun", Landing((Colour.MISS,)), "miss")
rule("falls_on", "(if (<they>|be)|<they> that) <spun> [then] [<they>|pokemon] be <fallen>")(
    lambda spun: spun
)
wording("fallen", "ko|(sent|moved) to center")


@rule("clause", "<targets> spin [(its|their) wheel] [<but_self>] [and|.] <falls_on>")
def _spin_to_fall(targets: Targets, falls_on: Landing, but_self: bool = False) -> Deeds | None:
    if but_self and SELF not in targets:
        return None
    kept = tuple(target for target in targets if not (but_self and target == SELF))
    return deeds(kept, (Step(Verb.KO, on=falls_on),))


means("but_self", True, "except (this one|<self>)")
means("target", (Target(Who.ONE, Group(side=Side.ENEMY, range=Range.BESIDE_FOE)),),
      "a opponent beside <foe>")  # fmt: skip


@rule("clauses", "<clause> [<and_then> <clauses>]")
def _clauses(clause: Deeds, clauses: Deeds | None = None) -> Deeds | None:
    both = clause + clauses if clauses else clause
    return both if len(both.steps) <= MAX_STEPS else None
