"""What a player owns: figures and cards, with counts."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tfg_sim.files.documents import read_toml
from tfg_sim.files.output import FilePath
from tfg_sim.files.roster import load_roster
from tfg_sim.files.sheets.grid import Grid
from tfg_sim.files.sheets.table import Layout, find_table, read_grids
from tfg_sim.files.teams import find_member, split_count
from tfg_sim.files.text import read_bytes
from tfg_sim.game.card import STANDARD_CARDS
from tfg_sim.game.errors import InputError, Problem, gathered, located, raise_any
from tfg_sim.game.figure import Figure
from tfg_sim.game.names import key_of
from tfg_sim.game.numbers import read_whole
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.text import quoted, tidy

_MAX_COUNT = 999
_LAYOUT = Layout(
    {
        "figure": ("figure", "figures", "pokemon", "name", "item", "figureorcard", "figurecard"),
        "card": ("card", "cards", "trainercard", "trainercards"),
        "count": ("count", "copies", "quantity", "qty", "owned", "have", "amount", "howmany", "n"),
    },
    required=("figure",),
)

_Entry = tuple[str, str, object]  # where it stands, a name, and a count or None


@dataclass(frozen=True)
class Collection:
    """Counts by name, spelt as in the roster and the rules. `cards` is None if none is listed."""

    figures: dict[str, int]
    cards: dict[str, int] | None = None
    notices: tuple[str, ...] = field(default=(), compare=False)


def load_collection(
    source: FilePath | Mapping[str, int],
    *,
    roster: Roster | None = None,
    rules: Rules = DEFAULT_RULES,
) -> Collection:
    """A sheet, a plain list, a TOML file or a mapping of names and counts.

    A name without a count is one copy, and a name listed twice adds up.
    """
    roster = load_roster() if roster is None else roster
    if isinstance(source, Mapping):
        with located(part="The collection"):
            return _count(_toml_entries(source), roster, rules)
    if Path(source).suffix.lower() == ".toml":
        document = read_toml(source)
        with located(file=source):
            return _count(_toml_entries(document), roster, rules)
    data = read_bytes(source)
    with located(file=source):
        grids, notices = read_grids(data, _LAYOUT)
        entries = [entry for grid in grids if grid.rows for entry in _sheet_entries(grid, notices)]
        collection = _count(entries, roster, rules)
    return replace(collection, notices=tuple(f"{source}: {notice}" for notice in notices))


def _toml_entries(document: Mapping[str, Any]) -> Iterator[_Entry]:
    for key, value in document.items():
        if key_of(str(key)) == "cards":
            yield "", STANDARD_CARDS[0].name, 0  # so that an empty list means no cards, not any
        if key_of(str(key)) not in ("figures", "cards", "collection"):
            yield "", str(key), value
        elif isinstance(value, Mapping):
            yield from _toml_entries(value)
        else:
            names = value if isinstance(value, list) else str(value).split(",")
            yield from (("", str(name), None) for name in names)


def _sheet_entries(grid: Grid, notices: list[str]) -> Iterator[_Entry]:
    sheet = f"{grid.name}, " if grid.name else ""
    headers = [_LAYOUT.columns(grid.rows[number]) for number in sorted(grid.rows)[:20]]
    if not any(header.keys() - {"count"} for header in headers):
        for number in sorted(grid.rows):
            yield from _listed(f"{sheet}row {number}: ", list(grid.rows[number].values()))
        return
    layout = (
        _LAYOUT if any("figure" in h for h in headers) else replace(_LAYOUT, required=("card",))
    )
    table = find_table([grid], layout)
    notices += table.notices
    # Numbers under an unknown heading may be the counts, and one of each would be a wrong guess.
    numbered = any(text.isdecimal() for n, _ in table.rows for text in grid.rows[n].values())
    if numbered and "count" not in table.headings:
        raise InputError(f"{sheet}it has numbers but no column of counts. Head the counts `count`.")
    for number, row in table.rows:
        names = [row[column] for column in ("figure", "card") if column in row]
        where = f"{sheet}row {number}: "
        if "count" in table.headings and len(names) > 1:
            raise InputError(f"{where}one count cannot serve a figure and a card. Give each a row.")
        if number in table.overlong:
            raise InputError(f"{where}it has more cells than the header. Head the counts `count`.")
        # In a checklist with a count column, an empty count is a figure not owned.
        count = row.get("count", "0") if "count" in table.headings else None
        if names and "count" in table.headings and "count" not in row:
            notices.append(f"{where}{names[0]} has no count, so it is taken as not owned.")
        yield from ((where, name, count) for name in names if key_of(name) != "total")


def _listed(where: str, row: list[str]) -> Iterator[_Entry]:
    """A row with no header above it: names, or one name and its count in either order."""
    if row[0].startswith("#"):
        return
    texts = [part.strip() for cell in row for part in re.split("[=:](?= ?[0-9]+$)", cell)]
    texts = list(filter(None, texts))
    counts = [text for text in texts if text.isdecimal()]
    names = [text for text in texts if not text.isdecimal()]
    if counts and (len(counts), len(names)) != (1, 1):
        raise InputError(f"{where}give each name a row of its own, with its count beside it.")
    yield from ((where, name, counts[0] if counts else None) for name in names)


def _count(entries: Iterable[_Entry], roster: Roster, rules: Rules) -> Collection:
    figures: Counter[str] = Counter()
    cards: Counter[str] = Counter()
    errors: list[Problem] = []
    for where, written, count in entries:
        with gathered(errors):
            try:
                name, copies = _name_and_copies(tidy(written), count, roster, rules)
                member = find_member(name, roster, rules)
            except InputError as error:
                raise InputError(f"{where}{error}") from None
            if isinstance(member, Figure):
                figures[member.name] += copies
            else:
                cards[member] += copies
    raise_any(errors)
    if not +figures:
        raise InputError("it lists no figures. Give each a row, with its count: `Pikachu,2`.")
    return Collection(dict(+figures), dict(+cards) if cards else None)


def _name_and_copies(text: str, count: object, roster: Roster, rules: Rules) -> tuple[str, int]:
    if count is not None:
        number = str(count).strip("xX× ") or "1"  # a lone x ticks a checklist
        return text, read_whole(number, f"The count of {quoted(text)}", _MAX_COUNT)
    name, _, last = text.rpartition(" ")
    if text not in roster and re.fullmatch(r"[0-9]{1,3}|\([0-9]{1,3}\)", last) and name:
        return name, int(last.strip("()"))
    return split_count(text, roster, rules)
