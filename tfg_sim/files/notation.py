"""A position as one line of text, which docs/advice.md describes.

    Golem@3, Eevee@12[poisoned], Zubat; X Attack / Mew@13, Onix@center, Lugia / top 21

A name's punctuation is percent-encoded, so the line pastes into a shell within either quote.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args, get_type_hints
from urllib.parse import unquote

from tfg_sim.files.roster import checked_roster
from tfg_sim.game.card import Card
from tfg_sim.game.errors import InputError, Problem, gathered, located, raise_any
from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.positions import SEAT_NAMES, check_possible
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.limits import MAX_CARDS, MAX_TEAM_SIZE
from tfg_sim.game.markers import MARKERS
from tfg_sim.game.members import split_count
from tfg_sim.game.names import key_of, name_key, suggestion
from tfg_sim.game.position import Piece, Position
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Condition, Zone
from tfg_sim.game.text import quoted

MAX_LENGTH = 100_000
MID_GAME = 11  # the turn of a line that names none

_EXAMPLE = "Golem@3, Zubat, ...; X Attack / Mew@13[poisoned], Onix@center, ... / top 21"
_PLAIN = " .-+_♀♂"
_ZONES = {"bench": Zone.BENCH, "center": Zone.CENTER, "out": Zone.REMOVED}
_CONDITIONS = {str(condition): condition for condition in Condition if condition}
_HINTS = get_type_hints(Piece)
# Each marker's kind of value, less the None that stands for its absence.
_KINDS = {m.field: (*get_args(_HINTS[m.field]), _HINTS[m.field])[0] for m in MARKERS}
_ENTRY = re.compile(r"([^@\[\]]*)(?:@([^@\[\]]*))?(?:\[([^\[\]]*)\])?")


def write_position(position: Position) -> str:
    sides = (_write_side(position, seat) for seat in range(2))
    return " / ".join([*sides, f"{SEAT_NAMES[position.seat].lower()} {position.turn}"])


def _write_side(position: Position, seat: int) -> str:
    numbers = [n for n, piece in enumerate(position.pieces) if piece.seat == seat]
    figures = ", ".join(_write_piece(position, number) for number in numbers)
    cards = ", ".join(_escaped(card.name) for card in position.cards[seat])
    return f"{figures}; {cards}" if cards else figures


def _write_piece(position: Position, number: int) -> str:
    piece = position.pieces[number]
    center = position.centers[piece.seat]
    place = {Zone.FIELD: f"@{piece.spot}", Zone.CENTER: "@center", Zone.REMOVED: "@out"}
    queued = str(center.index(number) + 1) if number in center and len(center) > 1 else ""
    words = [str(piece.condition)] if piece.condition else []
    for marker in MARKERS:
        value, word = marker.of(piece), marker.field.replace("_", "-")
        if marker.field == _wait(piece.seat, position.seat):
            word = "wait"
        if value != getattr(Piece, marker.field):
            words.append(word if value is True else f"{word} {_write_value(value)}")
    carried = f"[{', '.join(words)}]" if words else ""
    return _escaped(piece.figure.name) + place.get(piece.zone, "") + queued + carried


def _write_value(value: object) -> str:
    return _escaped(value) if isinstance(value, str) else str(value)


def _wait(seat: int, on_turn: int) -> str:
    """The field that holds a plain Wait as a turn starts."""
    return "waits_now" if seat == on_turn else "waits_next"


def _escaped(text: str) -> str:
    def coded(letter: str) -> str:
        return "".join(f"%{byte:02X}" for byte in letter.encode("utf-8", "surrogatepass"))

    plain = "".join(c if c.isalnum() or c in _PLAIN else coded(c) for c in text)
    return re.sub("^-", "%2D", plain)  # a command would take the line for an option


def _unescaped(text: str) -> str:
    try:
        return unquote(text.strip(), errors="surrogatepass")
    except UnicodeError:
        return text.strip()


def read_position(line: str, roster: Iterable[Figure] | None, rules: Rules) -> Position:
    roster, rules = checked_roster(roster), check_rules(rules)
    top, bottom, turn_text = _parts(line)
    seat, turn = _read_turn(turn_text)
    pieces: list[Piece] = []
    hands, centers = [], []
    problems: list[Problem] = []
    for side, text in enumerate((top, bottom)):
        with gathered(problems, part=SEAT_NAMES[side]):
            figures, _, cards = text.partition(";")
            placed = _read_pieces(figures, side, seat, roster, rules)
            numbered = list(enumerate(placed, len(pieces)))
            queue = sorted((place, n) for n, (p, place) in numbered if p.zone == Zone.CENTER)
            centers.append(tuple(number for _, number in queue))
            pieces += (piece for piece, _ in placed)
            hands.append(_read_cards(cards, roster, rules))
    raise_any(problems)
    if turn is None:
        begun = any(piece.zone != Zone.BENCH for piece in pieces)
        turn = min(MID_GAME, rules.turn_limit) if begun else 1
    position = Position(
        rules.board, tuple(pieces), (hands[0], hands[1]), (centers[0], centers[1]), turn, seat
    )
    check_possible(position, rules)
    return position


def _parts(line: object) -> list[str]:
    if not isinstance(line, str):
        raise InputError(f"A position is a line of text, not {quoted(line)}.")
    if len(line) > MAX_LENGTH:
        raise InputError(f"A position has at most {MAX_LENGTH:,} characters, not {len(line):,}.")
    line = " ".join(line.split())
    if len(line) > 1 and line[0] == line[-1] and line[0] in "'\"":  # pasted with its quotes
        line = line[1:-1]
    if not re.fullmatch(r"[^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+", line):
        fix = "Write what a figure carries like Mew@13[poisoned, wait]."
        raise InputError("The position's square brackets do not pair up.", fix)
    parts = line.split("/")
    if len(parts) != 3:
        raise InputError(
            "A position has three parts with / between them: the top side, the bottom side and "
            f"whose turn it is. This one has {len(parts):,}.",
            f"Write it like: {_EXAMPLE}",
        )
    return parts


def _read_turn(text: str) -> tuple[int, int | None]:
    found = re.fullmatch(r"(top|bottom),? ?(?:turn )?([0-9]{1,9})?", name_key(text))
    if not found:
        fix = "End the position with top or bottom, and the turn's number if you know it: top 21."
        raise InputError(f"{quoted(text.strip())} does not say whose turn it is.", fix)
    return int(found[1] == "bottom"), int(found[2]) if found[2] else None


def _entries(text: str, most: int, what: str) -> list[str]:
    entries = [e.strip() for e in re.findall(r"(?:\[[^\]]*+\]|[^,])++", text) if e.strip()]
    if len(entries) > most:
        raise InputError(f"{len(entries):,} {what} are too many for one side.")
    return entries


def _named(text: str, roster: Roster, rules: Rules) -> list[str]:
    """A name, as many times as a count before or after it asks for."""
    name, copies = split_count(_unescaped(text), roster, rules)
    if copies > MAX_TEAM_SIZE:
        raise InputError(f"{copies:,} copies of {name} are too many for one side.")
    return [name] * copies


def _read_cards(text: str, roster: Roster, rules: Rules) -> tuple[Card, ...]:
    entries = _entries(text, MAX_CARDS, "cards")
    cards = [rules.card(name) for entry in entries for name in _named(entry, roster, rules)]
    return tuple(sorted(cards, key=lambda card: name_key(card.name)))


def _read_pieces(
    text: str, seat: int, on_turn: int, roster: Roster, rules: Rules
) -> list[tuple[Piece, tuple[int, int]]]:
    """In order of name, each with a key that sorts the Pokémon Center's queue."""
    placed = []
    problems: list[Problem] = []
    for listed, entry in enumerate(_entries(text, MAX_TEAM_SIZE + MAX_CARDS, "figures")):
        with gathered(problems):
            if not (found := _ENTRY.fullmatch(entry)):
                fix = "Write a figure like Mew, Mew@13 or Mew@13[poisoned], with commas between."
                raise InputError(f"Cannot read {quoted(entry)}.", fix)
            for name in _named(found[1], roster, rules):
                figure = _find_figure(name, roster, rules)
                with located(subject=figure.name):
                    zone, spot, queued = _read_place("bench" if found[2] is None else found[2])
                    piece = _with_markers(Piece(figure, seat, zone, spot), found[3] or "", on_turn)
                placed.append((piece, (queued, listed)))
    raise_any(problems)
    return sorted(placed, key=lambda one: name_key(one[0].figure.name))


def _find_figure(name: str, roster: Roster, rules: Rules) -> Figure:
    if name in roster:
        return roster[name]
    if any(name_key(card.name) == name_key(name) for card in rules.deck):
        raise InputError(f"{name} is a card.", "Put a semicolon between the figures and the cards.")
    if (spaced := re.fullmatch(r"(.+) ([0-9]+)", name)) and spaced[1] in roster:
        raise InputError(f"Cannot read {quoted(name)}.", f"Write {spaced[1]}@{spaced[2]}.")
    hint = suggestion(name[:200], roster.names)
    raise InputError(f"The roster has no figure {quoted(name)}.", hint)


def _read_place(text: str) -> tuple[Zone, int | None, int]:
    """The zone, the spot, and the place in the Pokémon Center's queue."""
    found = re.fullmatch(r"([0-9]{1,9})|center_?([0-9]{1,2})|(bench|center|out)", key_of(text))
    if not found:
        fix = "After @ comes a spot's number, bench, center or out."
        raise InputError(f"{quoted(text.strip())} is no place.", fix)
    if found[1]:
        return Zone.FIELD, int(found[1]), 0
    return _ZONES[found[3] or "center"], None, int(found[2] or 1)


def _with_markers(piece: Piece, text: str, on_turn: int) -> Piece:
    held: dict[str, Any] = {}
    for marker in filter(None, map(str.strip, text.split(","))):
        word, _, written = marker.partition(" ")
        field = key_of(word)
        if field in ("wait", "waiting"):
            field = _wait(piece.seat, on_turn)
        if field in _CONDITIONS and not written:
            field, value = "condition", _CONDITIONS[field]
        elif field in _KINDS:
            value = _read_value(_KINDS[field], word, written)
        else:
            known = [*_CONDITIONS, "wait", *(name.replace("_", "-") for name in _KINDS)]
            fix = suggestion(word[:200], known) or f"Use any of: {', '.join(known)}."
            raise InputError(f"{quoted(marker)} is no condition or marker.", fix)
        if field in held:
            what = "a condition" if field == "condition" else word
            raise InputError(f"It has {what} twice.", "Keep the latest.")
        held[field] = value
    return replace(piece, **held)


def _read_value(kind: type, word: str, text: str) -> Any:
    if kind is bool:
        if text:
            raise InputError(f"{word} takes nothing after it.", "Put commas between markers.")
        return True
    if kind is int:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
            raise InputError(f"{word} needs a whole number.", f"Write it like {word} 30.")
        return int(text)
    return _unescaped(text)
