"""One turn of a match in plain words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tfg_sim.game.markers import gains
from tfg_sim.game.position import Act, Action, Battle, Piece, Position, Spin
from tfg_sim.game.terms import Colour, Condition, Zone
from tfg_sim.game.wording import count


class Step(NamedTuple):
    """An action, with the position and this turn's settled spin once it was applied."""

    action: Action
    position: Position
    battle: Battle | None


def piece_tags(position: Position, letters: Sequence[str] = "AB") -> list[str]:
    """`A1`, `A2` and so on: each piece's seat's letter, and its place in its team."""
    seats = [piece.seat for piece in position.pieces]
    return [f"{letters[s]}{seats[: n + 1].count(s)}" for n, s in enumerate(seats)]


class Narrator:
    def __init__(self, start: Position, letters: Sequence[str]) -> None:
        self._figures = [piece.figure for piece in start.pieces]
        tags = piece_tags(start, letters)
        self._names = [f"{f.name} ({tag})" for f, tag in zip(self._figures, tags, strict=True)]

    def _name(self, piece: int | None) -> str:
        assert piece is not None
        return self._names[piece]

    def turn(self, before: Position, steps: Sequence[Step]) -> tuple[str, ...]:
        if not steps:
            return ("No figure can move yet, so the turn passes.",)
        return tuple(self._events(before, [Step(*step) for step in steps]))

    def _events(self, before: Position, steps: Sequence[Step]) -> Iterator[str]:
        for place, step in enumerate(steps):
            action = step.action
            if action.kind == Act.ATTACK:
                yield from self._attack(before, steps[place:])
                return
            if said := self._action(action, before):
                yield said
            yield from self._changes(before, step.position, action)
            before = step.position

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
        return ""

    def _attack(self, before: Position, steps: Sequence[Step]) -> Iterator[str]:
        attack, *rest = steps
        yield f"{self._name(attack.action.piece)} attacks {self._name(attack.action.other)}."
        rest = [step for step in rest if step.action.kind != Act.FIGHT]
        battle = steps[-1].battle
        if rest and rest[0].action.kind == Act.EVADE:
            yield f"{self._name(attack.action.other)} uses its power to avoid the battle."
            battle = None
        elif battle:
            spins = list(takewhile(lambda step: step.action.kind == Act.SPIN, rest))
            # An effect may spin wheels too, straight after the battle's own spins.
            spins = spins[: 1 + sum(step.battle is None for step in spins)]
            for spin in (battle.attacker, battle.defender):
                yield self._spin(spin, [step.action for step in spins], before.pieces[spin.piece])
            tie = battle.winner is None
            yield "The spin is a tie." if tie else f"{self._name(battle.winner)} wins the spin."
            rest = rest[len(spins) :]
        for action in (step.action for step in rest if step.action.kind == Act.SPIN):
            yield f"{self._name(action.piece)} must spin, and gets {self._attack_at(action)}."
        changes = list(self._changes(before, steps[-1].position, attack.action, battle))
        decided = battle is not None and battle.winner is not None
        after = steps[-1].position
        if after.turn == before.turn + 1 and after.seat == before.seat:
            changes.append("The same side takes the next turn.")
        yield from changes or ["Nothing changes."] * decided

    def _attack_at(self, spin: Action | Spin) -> str:
        assert spin.piece is not None
        assert spin.segment is not None
        return self._figures[spin.piece].wheel.segments[spin.segment].attack

    def _spin(self, spin: Spin, actions: Sequence[Action], piece: Piece) -> str:
        landings = [self._attack_at(action) for action in actions if action.piece == spin.piece]
        attack = self._attack_at(spin)
        condition = "" if piece.condition == Condition.NONE else f", {piece.condition},"
        said = f"{self._name(spin.piece)}{condition} spins {', then '.join(landings)}"
        if landings != [attack]:
            said += f", which {'comes to' if attack in landings else 'counts as'} {attack}"
        if spin.colour == Colour.MISS:
            return f"{said}." if attack == "Miss" else f"{said}: a Miss."
        strength = {
            Colour.PURPLE: f", {count(spin.stars, 'star')}",
            Colour.BLUE: "",
        }.get(spin.colour, f", {spin.damage} damage")
        return f"{said}: {str(spin.colour).title()}{strength}."

    def _changes(
        self, before: Position, after: Position, cause: Action, battle: Battle | None = None
    ) -> Iterator[str]:
        fighters = (battle.attacker.piece, battle.defender.piece) if battle else ()
        losers = [piece for piece in fighters if battle and battle.winner not in (piece, None)]
        told: list[tuple[bool, str]] = []
        for number, (old, new) in enumerate(zip(before.pieces, after.pieces, strict=True)):
            moved = cause.kind == Act.MOVE and number == cause.piece
            surrounded = cause.kind != Act.ATTACK or (
                number not in losers and _hemmed_in(old, after)
            )
            phrases = [] if moved and new.zone == Zone.FIELD else _place(old, new, surrounded)
            if new.zone in (Zone.FIELD, Zone.BENCH):
                phrases += _state(old, new, after.turn != before.turn)
            if phrases:
                sentence = f"{self._name(number)} {' and '.join(phrases)}."
                told.append((old.zone == Zone.CENTER, sentence))
        # A figure leaves the Pokémon Center because another has come in, so it is told last.
        yield from (sentence for _, sentence in sorted(told, key=lambda item: item[0]))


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
