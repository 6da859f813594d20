"""Add a team to a teams file that someone has typed, and keep their text."""

from __future__ import annotations

import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tfg_sim.files.documents import read_toml
from tfg_sim.files.keeping import keeping_work
from tfg_sim.files.output import is_stream, write_text
from tfg_sim.files.teams import table_of, team_tables
from tfg_sim.files.text import decode, read_bytes
from tfg_sim.game.errors import InputError, located
from tfg_sim.game.names import key_of, name_key
from tfg_sim.game.team import Team


def check_addable(path: Path) -> None:
    """Raise an InputError if the file holds anything but teams."""
    _read(path)


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    """Its text and its teams' tables."""
    if not path.is_file() or is_stream(path) or not path.stat().st_size:
        return "", {}
    document = read_toml(path)
    with located(file=path):
        tables = team_tables(document) if document else {}
        for name, table in tables.items():
            if isinstance(table, dict) and "figures" not in map(key_of, table):
                raise InputError(f"[{name}] is no team, so none can be added.", "Use another file.")
        return decode(read_bytes(path))[0], tables


def add_team(team: Team, path: Path, say: Callable[[str], object]) -> None:
    """A team of the same name is replaced. If the file must be written anew, the old is kept."""
    import tomli_w

    text, tables = _read(path)
    old = next((name for name in tables if name_key(name) == name_key(team.name)), None)
    if old is None and (longer := _appended(text, tables, team)):
        write_text(path, longer)
    else:
        kept = tables[old] if old and isinstance(tables[old], dict) else {}
        kept = {key: kept[key] for key in kept if key_of(key) not in ("figures", "cards")}
        tables[old or team.name] = table_of(team) | kept
        with keeping_work(path, say):
            write_text(path, tomli_w.dumps({"teams": tables}))
    say(f"Replaced {old} in {path}." if old else f"Added {team.name} to {path}.")


def _appended(text: str, tables: dict[str, Any], team: Team) -> str | None:
    """The text with the team at its end, in a form that reads back as it should."""
    import tomli_w

    table, end = table_of(team), "\r\n" if "\r\n" in text else "\n"
    listed = {"name": team.name} | table
    for added, entry in (
        (tomli_w.dumps({"teams": {team.name: table}}), table),
        ("[[teams]]\n" + tomli_w.dumps(listed), listed),
    ):
        longer = (text.rstrip() + 2 * end).lstrip() + added.replace("\n", end)
        with suppress(ValueError):
            if team_tables(tomllib.loads(longer)) == tables | {team.name: entry}:
                return longer
    return None
