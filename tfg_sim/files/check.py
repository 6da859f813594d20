"""Everything that is wrong, or looks wrong, in a roster, teams or rules file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tfg_sim.files.documents import read_toml
from tfg_sim.files.output import FilePath
from tfg_sim.files.roster import BUILTIN, read_sheet
from tfg_sim.files.rules import read_rules
from tfg_sim.files.slips import roster_slips, team_slips
from tfg_sim.files.teams import read_team, team_tables
from tfg_sim.files.text import builtin_file, read_bytes
from tfg_sim.game.errors import InputError, Problem, located
from tfg_sim.game.names import key_of
from tfg_sim.game.roster import Roster, unmodelled_names
from tfg_sim.game.rules import Rules


@dataclass(frozen=True)
class Finding:
    level: str  # error, warning or notice
    message: str  # which starts with the file's name
    row: int | None = None


@dataclass
class Checked:
    """The findings of one or more files, and a phrase for what each file holds."""

    findings: list[Finding] = field(default_factory=list)
    contents: list[str] = field(default_factory=list)
    unmodelled: tuple[str, ...] = ()

    def messages(self, level: str) -> list[str]:
        return [finding.message for finding in self.findings if finding.level == level]

    def to_json(self) -> dict[str, Any]:
        lists = {
            f"{level}s": [
                {"row": f.row, "message": f.message} for f in self.findings if f.level == level
            ]
            for level in ("error", "warning", "notice")
        }
        return {"ok": not lists["errors"], **lists, "unmodelled": list(self.unmodelled)}

    def table(self) -> list[tuple[object, ...]]:
        return [("level", "row", "message"), *((f.level, f.row, f.message) for f in self.findings)]

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.findings += [
                Finding("error", str(p), p.row) for p in error.for_command_line().problems
            ]


def is_sheet(path: FilePath) -> bool:
    return Path(path).suffix.lower() != ".toml"


def check_sheet(path: FilePath, checked: Checked, beside: Roster, rules: Rules) -> Roster | None:
    """Add a roster's findings. If it has no errors, give its figures with those `beside` it."""
    reading = read_sheet(read_bytes(builtin_file("starter.csv") if path == BUILTIN else path))
    for name in reading.rows:
        if name in beside:
            text = f"{name} is also in {beside.source}. Rename one of them."
            reading.errors.append(Problem(text, rows=reading.rows[name]))
    for level, remarks in (
        ("error", reading.errors),
        ("warning", roster_slips(reading, rules, beside.figures)),
        ("notice", reading.notices),
    ):
        checked.findings += [Finding(level, str(r.at(file=path)), r.row) for r in remarks]
    checked.contents.append(counted(len(reading.figures), "sound figure"))
    checked.unmodelled = unmodelled_names(reading.figures)
    return None if reading.errors else beside.with_figures(*reading.figures)


def check_toml(path: FilePath, checked: Checked, roster: Roster, rules: Rules) -> None:
    """Add the findings of a teams file or a rules file, whichever it is."""
    with checked.noting():
        document = read_toml(path)
        if _holds_teams(document):
            _check_teams(path, document, checked, roster, rules)
        else:
            with located(file=path):
                read_rules(document)
            checked.contents.append("rules")


def _holds_teams(document: dict[str, Any]) -> bool:
    tables = [value for value in document.values() if isinstance(value, dict)]
    keys = {key_of(key) for table in (document, *tables) for key in table}
    return not keys.isdisjoint(("teams", "team", "figures"))


def _check_teams(
    path: FilePath, document: dict[str, Any], checked: Checked, roster: Roster, rules: Rules
) -> None:
    with located(file=path):
        tables = team_tables(document)
    teams = []
    for name, table in tables.items():
        with checked.noting():
            teams.append(read_team(name, table, path, roster, rules))
            slips = team_slips(teams[-1], rules)
            checked.findings += [Finding("warning", f"{path}: {slip}") for slip in slips]
    checked.contents.append(counted(len(teams), "legal team"))
    members = (figure for team in teams for figure in team.figures)
    checked.unmodelled = checked.unmodelled or unmodelled_names(members)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
