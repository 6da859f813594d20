"""One turn of a match in plain words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tfg_sim.game.card import Card
from tfg_sim.game.effect import Sentence
from tfg_sim.game.figure import Figure
from tfg_sim.game.markers import gains
from tfg_sim.game.position import Act, Action, Battle, Outcome, Piece, Position, Spin
from tfg_sim.game.power import Moment, Power
from tfg_sim.game.terms import Colour, Condition, Ending, Zone
from tfg_sim.game.wording import count, listed
from tfg_sim.studies.compare.steps import DamageChange, Step
from tfg_sim.views import causes

_OPENERS = (Act.MOVE, Act.ATTACK, Act.WAKE, Act.USE)


def piece_tags(position: Position, letters: Sequence[str] = "AB") -> list[str]:
    """`A1`, `A2` and so on: each piece's seat's letter, and its place in its team."""
    seats = [piece.seat for piece in position.pieces]
    return [f"{letters[s]}{seats[: n + 1].count(s)}" for n, s in enumerate(seats)]


class Narrator:
    def __init__(self, start: Position, letters: Sequence[str]) -> None:
        self._letters = letters
        self._figures = [piece.figure for piece in start.pieces]
        tags = piece_tags(start, letters)
        # Where no step happens outside a battle, only surrounding can knock a figure out there.
        self._eventful = any(map(_acts_outside_battle, self._figures))
        self._names = [f"{f.name} ({tag})" for f, tag in zip(self._figures, tags, strict=True)]

    def _name(self, piece: int | None) -> str:
        assert piece is not None
        return self._names[piece]

    def turn(
        self, before: Position, steps: Sequence[Step], outcome: Outcome | None = None
    ) -> tuple[str, ...]:
        """`outcome` is given with the turn that ended the game."""
        after = steps[-1].position if steps else before
        if outcome and outcome.ending == Ending.NO_MOVE:
            # The engine does not count the turn that could not be played, though it began.
            after = replace(after, turn=after.turn + 1)
        if steps:
            events = [*self._events(before, [*steps[:-1], steps[-1]._replace(position=after)])]
        else:
            events = ["No figure can move yet, so the turn passes."]
        return (*events, *(self._ending(after, outcome) if outcome else ()))

    def _ending(self, end: Position, outcome: Outcome) -> Iterator[str]:
        if outcome.winner is None:
            yield f"That was the last turn of {outcome.turns} allowed: the game is unfinished."
            return
        winner, loser = self._letters[outcome.winner], 1 - outcome.winner
        if outcome.ending == Ending.GOAL:
            scorer = [piece.spot for piece in end.pieces].index(end.board.goals[loser])
            yield f"{self._name(scorer)} takes the goal, and side {winner} wins the game."
        else:
            yield from causes.no_move(end, self._names)
            yield f"Side {self._letters[loser]} has no move, so side {winner} wins the game."

    def _events(self, before: Position, steps: Sequence[Step]) -> Iterator[str]:
        card, first, after = None, before, steps[-1].position
        starts = [n for n, step in enumerate(steps) if n == 0 or step.action.kind in _OPENERS]
        for start, end in pairwise([*starts, len(steps)]):
            part, action = steps[start:end], steps[start].action
            if action.kind == Act.CARD:
                card = next(one for one in before.cards[before.seat] if one.name == action.card)
            if action.kind == Act.ATTACK:
                yield from self._attack(before, part, card)
            else:
                yield from filter(None, (self._action(step.action, before) for step in part))
                yield from self._changes(before, part[-1].position, action)
                if (
                    after.turn == before.turn + 1
                    and after.seat == before.seat
                    and end == len(steps)
                ):
                    yield f"Side {self._letters[before.seat]} takes another turn."
            before = part[-1].position
        for seat, letter in enumerate(self._letters):
            for back in Counter(after.cards[seat]) - Counter(first.cards[seat]):
                yield f"Side {letter} turns {back.name} face up again."
        for turn in range(first.turn + 1, after.turn):
            yield f"A power ends turn {turn} as it starts."

    def _action(self, action: Action, before: Position) -> str:
        match action.kind:
            case Act.MOVE:
                assert action.piece is not None
                spot = before.pieces[action.piece].spot
                way = "enters and goes" if spot is None else f"moves from {spot}"
                return f"{self._name(action.piece)} {way} to {action.spot}."
            case Act.WAKE:
                return f"{self._name(action.piece)} wakes {self._name(action.other)}."
            case Act.CARD:
                other = "" if action.other is None else f" and {self._name(action.other)}"
                return f"The trainer plays {action.card} on {self._name(action.piece)}{other}."
            case Act.TRAINER_MISS:
                return "The trainer spins a Miss: the card stays face up, and the turn ends."
            case Act.USE:
                return f"{self._name(action.piece)} uses its power."
            case Act.SPIN:
                return f"{self._name(action.piece)} must spin, and gets {self._attack_at(action)}."
            case Act.CHANCE_HIT | Act.CHANCE_MISS:
                comes = "comes up" if action.kind == Act.CHANCE_HIT else "does not come up"
                return f"The chance in the effect of {self._name(action.piece)} {comes}."
        return ""

    def _attack(self, before: Position, steps: Sequence[Step], card: Card | None) -> Iterator[str]:
        attack, after, battle = steps[0].action, steps[-1].position, steps[-1].battle
        yield f"{self._name(attack.piece)} attacks {self._name(attack.other)}."
        spins = [step for step in steps if step.action.kind == Act.SPIN]
        told: Sequence[Step] = ()
        if any(step.action.kind == Act.EVADE for step in steps):
            yield f"{self._name(attack.other)} uses its power to avoid the battle."
            battle = None
        elif battle:
            # An effect may spin wheels too, straight after the battle's own spins.
            own = 1 + sum(step.battle is None for step in spins)
            yield from self._spins(before, spins[:own], battle, card)
            told = spins[:own]
        results = list(self._results(battle, before, after)) if battle else []
        yield from results
        later = (step for step in steps[1:] if not any(step is stop for stop in told))
        yield from filter(None, (self._action(step.action, before) for step in later))
        changes = list(self._changes(before, after, attack, battle))
        if after.turn == before.turn + 1 and after.seat == before.seat:
            changes.append(self._same_side(before, attack, battle))
        yield from changes
        decided = battle and battle.winner is not None and not steps[-1].pending
        if decided and not changes and len(results) == 1:
            yield "Nothing changes."

    def _attack_at(self, spin: Action | Spin) -> str:
        assert spin.piece is not None
        assert spin.segment is not None
        return self._figures[spin.piece].wheel.segments[spin.segment].attack

    def _spins(
        self, before: Position, stops: Sequence[Step], battle: Battle, card: Card | None
    ) -> Iterator[str]:
        """Each spin in its order, those that a fresh spin replaced too."""
        settled = (battle.attacker, battle.defender)
        changes = stops[-1].changes or (DamageChange(),) * 2
        ends = [place for place, stop in enumerate(stops) if not stop.spins_on]
        spun: set[int] = set()
        for start, end in zip([0, *(end + 1 for end in ends)], ends, strict=False):
            role = int(stops[start].action.piece != battle.attacker.piece)
            spin, foe = settled[role], self._name(settled[1 - role].piece)
            name, condition = self._name(spin.piece), before.pieces[spin.piece].condition
            if role in spun and card and stops[start - 1].used_accuracy:
                yield f"{name} would lose, so {card.name} lets it spin again."
            elif role in spun:
                yield self._why_again(name, foe, self._figures[settled[1 - role].piece].power)
            spun.add(role)
            landings = [self._attack_at(stop.action) for stop in stops[start : end + 1]]
            state = "" if condition == Condition.NONE else f", {condition},"
            said = f"{name}{state} spins {', then '.join(landings)}"
            if lent := stops[end].action.piece != spin.piece:
                said = f"{name}{state} spins {', then '.join(landings[:-1])}, so "
                said += (
                    f"{self._name(stops[end].action.piece)} spins for it and gets {landings[-1]}"
                )
            if any(stop.action.piece == spin.piece for stop in stops[end + 1 :]):
                yield f"{said}."
                continue
            if not lent and landings != [attack := self._attack_at(spin)]:
                said += f", which {'comes to' if attack in landings else 'counts as'} {attack}"
                said += " by its power" if self._figures[spin.piece].power.shift else ""
            yield said + self._strength(spin, changes[role], None if role else card, before)

    def _why_again(self, name: str, foe: str, foes_power: Power) -> str:
        others = any(figure.power.respins for figure in self._figures) or any(
            segment.effect.respins for figure in self._figures for segment in figure.wheel.segments
        )
        if foes_power.respin is not None and not others:
            return f"{foe} would lose, so its power makes {name} spin again."
        return f"An attack or a power has {name} spin again."

    def _strength(self, spin: Spin, change: DamageChange, card: Card | None, at: Position) -> str:
        printed, colour = self._figures[spin.piece].wheel.segments[spin.segment], spin.colour
        if colour == Colour.MISS:
            return "." if printed.attack == "Miss" else ": a Miss."
        same = colour == printed.colour or printed.effect.borrow or printed.effect.modifiers
        said = f": {str(colour).title()}{'' if same else ' by its power'}"
        if colour == Colour.PURPLE:
            said += f", {count(spin.stars, 'star')}"
        elif colour != Colour.BLUE:
            said += f", {spin.damage} damage"
        said += ", measured from its foe's" if printed.effect.copy else ""
        parts = causes.damage_changes(spin, change, card, at, self._names)
        if parts and printed.does_damage and not printed.effect.borrow:
            touched = " on the part that it adds" if printed.effect.copy else ""
            said += f", after {listed(parts)}{touched}"
        return f"{said}."

    def _results(self, battle: Battle, before: Position, after: Position) -> Iterator[str]:
        if battle.winner is None:
            yield "The spin is a tie."
            return
        winner, loser = _winner_first(battle)
        dodge = " and dodges" if winner.colour == Colour.BLUE else ""
        yield f"{self._name(winner.piece)} wins the spin{dodge}."
        name, segment = self._name(loser.piece), causes.live_segment(winner, before)
        if cause := causes.survival(loser, winner, before, after):
            yield f"The damage does not knock {name} out: {cause}."
        outdone = {winner.colour, loser.colour} <= {Colour.WHITE, Colour.GOLD}
        for spin, foe in ((loser, winner), (winner, loser)):
            does = causes.ward_against(spin, foe, before)
            standing = after.pieces[spin.piece].zone == Zone.FIELD
            if does and standing and (foe is winner or outdone or does == "reflects"):
                yield f"{self._name(spin.piece)} {does} the effect of {self._attack_at(foe)}."
        stays = after.pieces[loser.piece].zone == Zone.FIELD
        if stays and segment and causes.is_immune(before.pieces[loser.piece], segment.effect):
            yield f"The power of {name} protects it from {segment.attack}."

    def _same_side(self, before: Position, attack: Action, battle: Battle | None) -> str:
        assert attack.other is not None
        own, other = self._letters[before.seat], self._letters[1 - before.seat]
        power = self._figures[attack.other].power
        segment = causes.live_segment(battle.defender, before) if battle else None
        if segment and causes.yields(segment.effect.sentences):
            cause = segment.attack
        elif causes.yields([*power.after_battle, Sentence(power.when_attacked)]):
            cause = f"The power of {self._name(attack.other)}"
        else:
            return f"Side {own} takes another turn."
        return f"{cause} costs side {other} its turn, so side {own} plays again."

    def _changes(
        self, before: Position, after: Position, cause: Action, battle: Battle | None = None
    ) -> Iterator[str]:
        beaten = felled = None
        if battle and battle.winner is not None:
            winner, loser = _winner_first(battle)
            beaten = loser.piece
            hits = winner.colour in (Colour.WHITE, Colour.GOLD)
            felled = beaten if hits and not causes.survival(loser, winner, before, after) else None
        told: list[tuple[bool, str]] = []
        for number, (old, new) in enumerate(zip(before.pieces, after.pieces, strict=True)):
            moved = cause.kind == Act.MOVE and number == cause.piece
            stood = replace(old, spot=cause.spot) if moved else old
            surrounded = number != beaten and _hemmed_in(stood, after)
            surrounded |= cause.kind != Act.ATTACK and not self._eventful
            for mark in old.marks:
                if mark.step.delay is not None and mark.until < after.turn and number != felled:
                    told.append((False, f"The delay on {self._name(number)} runs out."))
            phrases = [] if moved and new.zone == Zone.FIELD else _place(old, new, surrounded)
            if number == felled and new.zone == Zone.BENCH:  # the Center has no room
                phrases.insert(0, "is knocked out")
            if new.zone in (Zone.FIELD, Zone.BENCH):
                phrases += _state(old, new, after.turn != before.turn)
            if phrases:
                sentence = f"{self._name(number)} {' and '.join(phrases)}."
                told.append((old.zone == Zone.CENTER, sentence))
        # A figure leaves the Pokémon Center because another has come in, so it is told last.
        yield from (sentence for _, sentence in sorted(told, key=lambda item: item[0]))


def _acts_outside_battle(figure: Figure) -> bool:
    timed = any(figure.power.at(moment) for moment in Moment if moment != Moment.AFTER_BATTLE)
    return timed or any(step.delay is not None for step in figure.steps)


def _winner_first(battle: Battle) -> tuple[Spin, Spin]:
    spins = (battle.attacker, battle.defender)
    return spins if battle.winner == battle.attacker.piece else spins[::-1]


def _hemmed_in(piece: Piece, position: Position) -> bool:
    enemies = {other.spot for other in position.pieces if other.seat != piece.seat}
    return piece.spot is not None and enemies.issuperset(position.board.neighbours[piece.spot])


def _place(old: Piece, new: Piece, surrounded: bool) -> list[str]:
    if (old.zone, old.spot) == (new.zone, new.spot):
        return []
    if new.zone == Zone.FIELD:
        return [
            f"goes from {'the ' + _ZONES[old.zone] if old.spot is None else old.spot} to {new.spot}"
        ]
    if new.zone == Zone.BENCH:
        returns = old.zone == Zone.CENTER
        return ["returns from the Pokémon Center to the bench" if returns else "goes to the bench"]
    fall = "is surrounded and knocked out" if surrounded else "is knocked out"
    return [fall, "leaves the game"] if new.zone == Zone.REMOVED else [fall]


_ZONES = {Zone.BENCH: "bench", Zone.CENTER: "Pokémon Center"}


def _state(old: Piece, new: Piece, turn_passed: bool) -> list[str]:
    phrases = []
    if new.condition != old.condition and new.zone == Zone.FIELD:
        cured = new.condition == Condition.NONE
        phrases.append(f"is no longer {old.condition}" if cured else f"is now {new.condition}")
    return phrases + gains(old, new, turn_passed)
