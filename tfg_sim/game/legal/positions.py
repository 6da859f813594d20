"""What no game can come to. Each fault names the figure and the rule."""

from __future__ import annotations

from collections.abc import Iterator

from tfg_sim.game.errors import InputError, Problem, raise_any
from tfg_sim.game.limits import MAX_DAMAGE, MAX_MARKS, MAX_WAIT
from tfg_sim.game.markers import MARKERS
from tfg_sim.game.modifier import Stat
from tfg_sim.game.names import suggestion
from tfg_sim.game.position import Piece, Position
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import over_copy_limit
from tfg_sim.game.terms import Condition, Zone
from tfg_sim.game.wording import count

SEAT_NAMES = ("Top", "Bottom")
_OFF_FIELD = {
    Zone.BENCH: "on the bench",
    Zone.CENTER: "in the Pokémon Center",
    Zone.REMOVED: "out of the game",
}


def check_possible(position: Position, rules: Rules) -> None:
    """For a position between two turns, or after the last."""
    problems = []
    if not 1 <= position.turn <= rules.turn_limit:
        cause = f"There is no turn {position.turn}: they run from 1 to {rules.turn_limit}"
        problems.append(Problem(f"{cause} (turn_limit)."))
    for seat, name in enumerate(SEAT_NAMES):
        problems += (fault.at(part=name) for fault in _side_faults(position, seat, rules))
    for number, piece in enumerate(position.pieces):
        faults = (*_place_faults(position, number), *_marker_faults(piece, position))
        problems += (f.at(part=SEAT_NAMES[piece.seat], subject=piece.figure.name) for f in faults)
    raise_any(problems)


def _side_faults(position: Position, seat: int, rules: Rules) -> Iterator[Problem]:
    figures = tuple(piece.figure for piece in position.pieces if piece.seat == seat)
    if len(figures) != rules.team_size:
        yield Problem(
            f"It has {count(len(figures), 'figure')}; a team has {rules.team_size} (team_size).",
            "List them all, also those on the bench, in the Center or out of the game.",
        )
    if species := over_copy_limit(figures, rules):
        allowed = f"the rules allow {rules.copy_limit} of one species (copy_limit)"
        yield Problem(f"It has too many {species}: {allowed}.")
    if (cards := len(position.cards[seat] + position.used_cards[seat])) > rules.cards:
        yield Problem(f"It has {count(cards, 'card')}; the rules allow {rules.cards} (cards).")
    if (resting := len(position.centers[seat])) > rules.center_size:
        yield Problem(
            f"It has {count(resting, 'figure')} in the Pokémon Center, which holds "
            f"{rules.center_size} (center_size).",
            "The one that has been there longest returns to the bench.",
        )


def _place_faults(position: Position, number: int) -> Iterator[Problem]:
    piece, board = position.pieces[number], position.board
    left = position.left[piece.seat] if number == position.moved[piece.seat] else None
    for spot in (piece.spot, left):
        if spot is not None and spot not in range(len(board.spots)):
            yield Problem(f"There is no spot {spot}: they run from 0 to {len(board.spots) - 1}.")
    for other in position.pieces[:number]:
        if other.spot == piece.spot is not None:
            yield Problem(f"It shares spot {piece.spot} with {other.figure.name}.")


def _marker_faults(piece: Piece, position: Position) -> Iterator[Problem]:
    turn, attacks = position.turn, piece.figure.wheel.attacks
    if piece.disabled is not None and piece.disabled not in attacks:
        yield Problem(f"It has no attack {piece.disabled!r}.", suggestion(piece.disabled, attacks))
    if len(piece.marks) > MAX_MARKS:
        yield Problem(f"It has {len(piece.marks)} markers; the limit is {MAX_MARKS}.")
    for mark in piece.marks:
        if not any(mark.step == s.as_mark for p in position.pieces for s in p.figure.steps):
            yield Problem(f"No figure in this game can give it `{mark.step}`.")
        elif mark.until and not turn <= mark.until <= turn + MAX_WAIT:
            yield Problem(f"`{mark.step}` must end within {MAX_WAIT} turns of turn {turn}.")
    if piece.zone != Zone.FIELD:
        held = [str(piece.condition)] if piece.condition else []
        held += [m.label(one) for m in MARKERS if piece.zone not in m.zones for one in m.on(piece)]
        for label in held:
            yield Problem(f"A figure {_OFF_FIELD[piece.zone]} cannot be marked {label}.")
    elif piece.condition in piece.figure.power.immune:
        yield Problem(f"Its power keeps it from being {piece.condition}.")
    if not 0 <= piece.waits_until <= turn + MAX_WAIT:
        yield Problem(f"Its Wait must end within {MAX_WAIT} turns of turn {turn}.")
    if not 0 <= (piece.defend or 0) <= MAX_DAMAGE or abs(piece.charge) > MAX_DAMAGE:
        yield Problem(f"defend is 0 to {MAX_DAMAGE:,}, and charge at most that much either way.")


def check_unsurrounded(position: Position) -> None:
    """Refuse a figure that would have fallen. Powers have their exceptions, so where one that is
    concerned has any, the engine is left to judge after the next action."""
    standing = {piece.spot: piece for piece in position.pieces if piece.spot is not None}
    powers = (change.stat for piece in position.pieces for change in piece.figure.power.modifiers)
    shielded = Stat.IMMUNE_SURROUND in powers
    for spot, piece in standing.items():
        around = [standing.get(other) for other in position.board.neighbours[spot]]
        exempt = piece.figure.power or piece.marks or shielded
        if not exempt and all(_surrounds(other, piece) for other in around):
            raise InputError(
                f"It is surrounded on {spot}, so it would have been knocked out.",
                "Put it in the Pokémon Center.",
                part=SEAT_NAMES[piece.seat],
                subject=piece.figure.name,
            )


def _surrounds(other: Piece | None, piece: Piece) -> bool:
    if other is None or other.seat == piece.seat or other.figure.power:
        return False
    return other.condition not in (Condition.ASLEEP, Condition.FROZEN)
