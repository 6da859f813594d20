"""The steps of the effect language."""

from tests.reference.groups import View
from tests.reference.movement import walks
from tests.reference.state import FALLEN, Chance, Choice
from tests.reference.wheels import lands_on, spin_printed_wheel
from tfg_sim.game.effect import Verb
from tfg_sim.game.groups import Who
from tfg_sim.game.position import Act, Action
from tfg_sim.game.terms import Condition, Zone

OWN_MOVES = (Verb.RETREAT, Verb.MOVE, Verb.JUMP)


def plan(view, sentences):
    """Each step that will happen, with its WHO: both are fixed as the effect begins."""
    steps = []
    for sentence in sentences:
        if view.holds(sentence.provisos):
            view.table.note(f"trigger {sentence.trigger}")
            steps += [(step, _who(view, step.target)) for step in sentence.steps]
    return steps


def _who(view, target):
    match target.who:
        case Who.SELF:
            return [view.me]
        case Who.FOE:
            return [view.foe]
        case Who.ALL:
            return view.members(target.group)
        case Who.ONE:
            return [token for token in view.members(target.group) if token is not view.me]


class Actor:
    """One of a battle's two figures, as it does its effects."""

    def __init__(self, table, me, foe, *, attacking):
        self.table, self.me, self.foe, self.attacking = table, me, foe, attacking
        self.foes_first_spot = foe.spot
        self.guarded = ()  # the figures whose `guard` holds in this battle

    def view(self):
        return View(self.table, self.me, self.foe, self.attacking)

    def perform(self, sentences):
        for step, targets in plan(self.view(), sentences):
            if step.target.who == Who.ONE:
                targets = yield from self._pick(step, targets)
            if step.verb == Verb.PUSH:
                targets = self._in_pushing_order(targets)
            for target in targets:
                if self._reaches(step, target) and (yield from self._do(step, target)):
                    self.table.note(f"step {step.verb}")
                    self.table.note(f"who {step.target.who}")

    def _pick(self, step, candidates):
        candidates = [token for token in candidates if self._reaches(step, token)]
        if len(candidates) < 2:
            return candidates
        picked = yield Choice(self.me.seat, [Action(Act.PICK, t.number) for t in candidates])
        return [self.table.tokens[picked.piece]]

    def _in_pushing_order(self, targets):
        numbers = self.table.geometry.numbers[self.me.seat]
        pushed = [token for token in targets if token.on_field and token is not self.me]
        return sorted(pushed, key=lambda token: numbers[token.spot])

    def _reaches(self, step, target):
        """Whether the figures are still where the step needs them."""
        match step.verb:
            case Verb.YIELD:
                return True
            case Verb.REMOVE:
                return target.zone == FALLEN
            case Verb.WAIT:
                return target.zone in (Zone.FIELD, Zone.BENCH)
            case Verb.SWAP | Verb.THROW:
                return self.me.on_field and target.zone == step.target.group.zone
        return target.on_field

    def _do(self, step, target):
        """Do a step to one figure, and say whether anything came of it."""
        table = self.table
        shoves = step.verb in (Verb.PUSH, Verb.THROW, Verb.SWAP, Verb.BENCH)
        if shoves and target is not self.me and target.power.immune_push:
            table.note("power immune push")
            return False
        match step.verb:
            case Verb.INFLICT:
                return (yield from self._inflict(step, target))
            case Verb.CURE:
                if target.condition == Condition.NONE:
                    return False
                target.condition = Condition.NONE
            case Verb.WAIT:
                return self._wait(step, target)
            case Verb.KO:
                return (yield from self._knock_out(step, target))
            case Verb.REMOVE:
                target.zone = Zone.REMOVED
            case Verb.BENCH:
                table.send_to_bench(target)
            case Verb.SLOW:
                target.slow = True
            case Verb.CHARGE:
                target.charge = step.amount
            case Verb.GUARD:
                target.guard = True
            case Verb.PUSH:
                return (yield from self._place(target, self._pushed_to(step, target), target.seat))
            case Verb.RETREAT | Verb.MOVE | Verb.JUMP | Verb.THROW:
                return (yield from self._move(step, target))
            case Verb.SWAP:
                table.note(f"swap with {target.zone}")
                table.exchange(self.me, target)
            case Verb.ADVANCE:
                if self.foes_first_spot in table.at:
                    return False
                table.place(self.me, self.foes_first_spot)
            case Verb.YIELD:
                table.next_seat = self.foe.seat
        return True

    def _inflict(self, step, target):
        condition = step.conditions[0]
        if len(step.conditions) > 1:
            outcomes = [Action(Act.INFLICT, target.number, condition=c) for c in step.conditions]
            condition = (yield Chance([(o, 1 / len(outcomes)) for o in outcomes])).condition
        if condition in target.power.immune:
            self.table.note("power immune condition")
            return False
        target.condition = condition
        return True

    def _wait(self, step, target):
        table = self.table
        if target.power.immune_wait:
            table.note("power immune wait")
            return False
        if not step.amount and table.rules.wait == "owner-turn":
            target.waits_next = True
        else:
            target.waits_until = max(target.waits_until, table.turn + (step.amount or 1))
        table.note("wait N" if step.amount else f"option wait {table.rules.wait}")
        return True

    def _knock_out(self, step, target):
        if step.on is not None:
            segment = target.figure.wheel.segments[(yield from spin_printed_wheel(target))]
            if not lands_on(step.on, segment.colour, segment.damage):
                return False
            self.table.note("ko on colour" if segment.colour in step.on.colours else "ko on damage")
        if target in self.guarded:
            self.table.note("guard stops ko")
            return False
        self.table.leave(target, FALLEN)
        return True

    def _pushed_to(self, step, target):
        for steps in range(step.high, max(step.low, 1) - 1, -1):
            if ends := walks(self.table, target.spot, steps, away_from=self.me.stood):
                return ends
        return set()

    def landings(self, step):
        """The new spots that a `retreat`, `move`, `jump` or `throw` can lead to."""
        start = self.foe.stood if step.verb == Verb.JUMP else self.me.spot
        away_from = self.foe.stood if step.verb == Verb.RETREAT else None
        distances = range(max(step.low, 1), step.high + 1)
        return {end for steps in distances for end in walks(self.table, start, steps, away_from)}

    def _move(self, step, mover):
        spots = self.landings(step)
        if spots and step.low == 0:
            self.table.note("distance from 0")
            spots.add(mover.spot)
        elif spots and step.verb in OWN_MOVES and self.table.rules.effect_moves == "may":
            self.table.note("option effect_moves may")
            spots.add(mover.spot)
        return (yield from self._place(mover, spots, self.me.seat))

    def _place(self, token, spots, chooser):
        options = [Action(Act.PLACE, token.number, spot) for spot in sorted(spots)]
        if not options:
            return False
        chosen = options[0] if len(options) == 1 else (yield Choice(chooser, options))
        self.table.place(token, chosen.spot)
        return True
