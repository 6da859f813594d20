"""The options that commands share, and the loading of what they name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from tfg_sim.cli.output import Format, notice
from tfg_sim.game.figure import Figure
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team

_INPUT, _PLAY, _OUTPUT, _LONG = "Input", "Play", "Output", "Long runs"


def read_count(typed: str | int) -> int:
    """A number of games or battles, also as 10,000, 10k, 1.5M or 1e6."""
    text = str(typed).strip().lower()
    if re.fullmatch(r"[1-9][0-9]{0,2}([,_ ][0-9]{3}){1,5}", text):
        return int(re.sub("[,_ ]", "", text))
    # 10.000 is refused: it may be ten or ten thousand.
    if found := re.fullmatch(r"(-?[0-9]{1,20})|([0-9]{1,9}\.?[0-9]{0,2})(k|m|e[0-9]{1,2})", text):
        number = Decimal(found[1] or found[2] + {"k": "e3", "m": "e6"}.get(found[3], found[3]))
        if number == int(number):
            return int(number)
    raise BadParameter(f"{typed!r} is not a whole number, such as 5000 or 20k.")


def read_share(typed: str | float) -> float:
    """A fraction of 1, also as 0,01 or 1%."""
    text = str(typed).strip().replace(",", ".")
    try:
        return float(Decimal(text[:-1]) / 100 if text.endswith("%") else text)
    except (ValueError, ArithmeticError):
        raise BadParameter(f"{typed!r} is not a number, such as 0.01 or 1%.") from None


RosterOption = Annotated[
    list[str] | None,
    Option(
        "--roster",
        metavar="FILE",
        help="A roster sheet. Repeat it to add an expansion; 'builtin' is the starter roster.",
        rich_help_panel=_INPUT,
    ),
]
TeamsOption = Annotated[
    Path | None,
    Option("--teams", metavar="FILE", help="A TOML file of teams.", rich_help_panel=_INPUT),
]
RulesOption = Annotated[
    Path | None,
    Option("--rules", metavar="FILE", help="A TOML file of rule options.", rich_help_panel=_INPUT),
]
SetOption = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="EDIT",
        help="An edit for this command only: Doduo.mp=2, Doduo.2.damage=30, rules.turn_limit=200.",
        rich_help_panel=_INPUT,
    ),
]
SeedOption = Annotated[
    int,
    Option("--seed", metavar="N", help="One seed always gives one result.", rich_help_panel=_PLAY),
]
GamesOption = Annotated[
    int | None,
    Option(
        "--games",
        parser=read_count,
        metavar="N",
        help="How many games to play. With --margin, the most to play.",
        rich_help_panel=_PLAY,
    ),
]
MarginOption = Annotated[
    float | None,
    Option(
        "--margin",
        parser=read_share,
        metavar="X",
        help="Play until the interval's half-width is at most this; 0.01 or 1% is one point.",
        rich_help_panel=_PLAY,
    ),
]
PlayerOption = Annotated[
    str,
    Option(
        "--player",
        metavar="NAME",
        help="random, greedy, search (level 2) or search:N.",
        rich_help_panel=_PLAY,
    ),
]
WorkersOption = Annotated[
    int | None,
    Option(
        "--workers",
        metavar="N",
        help="Threads to play on; by default, one a core. It never changes a result.",
        rich_help_panel=_PLAY,
    ),
]
FormatOption = Annotated[
    Format | None,
    Option(
        "--format",
        case_sensitive=False,
        help="By default a table, or what the name given to --out implies.",
        rich_help_panel=_OUTPUT,
    ),
]
OutOption = Annotated[
    Path | None,
    Option(
        "--out",
        metavar="PATH",
        help="Write the result to a .txt, .json, .csv or .xlsx file, or its chart to a .png.",
        rich_help_panel=_OUTPUT,
    ),
]
StoreOption = Annotated[
    Path | None,
    Option(
        "--store",
        metavar="DIR",
        help="Keep every game in this folder. The same command resumes or extends the run.",
        rich_help_panel=_LONG,
    ),
]
ClusterOption = Annotated[
    str | None,
    Option(
        "--cluster",
        metavar="ADDRESS",
        help="Play on the workers of this Dask scheduler.",
        rich_help_panel=_LONG,
    ),
]


@dataclass(frozen=True)
class Inputs:
    """What `--roster`, `--rules`, `--set` and `--teams` come to."""

    roster: Roster
    rules: Rules
    teams_file: Path | None
    edited: tuple[str, ...] = ()  # the names of the figures that `--set` changed

    @cached_property
    def teams(self) -> dict[str, Team]:
        """The teams of `--teams`, or else the built-in ones."""
        from tfg_sim.files.teams import load_teams

        return load_teams(self.teams_file, roster=self.roster, rules=self.rules)

    def team(self, text: str) -> Team | Field:
        """A team's name, a list of figures and cards, or `field`."""
        from tfg_sim.files.teams import find_team

        return find_team(text, self.teams_file, roster=self.roster, rules=self.rules)

    def note_idle_edits(self, sides: Sequence[Team | Field]) -> None:
        """Say so if `--set` changed a figure that none of these sides can hold."""
        teams = [side for side in sides if isinstance(side, Team)]
        if len(teams) == len(sides):  # the field may hold any figure
            held = {figure.name for team in teams for figure in team.figures}
            idle = (name for name in self.edited if name not in held)
            notice(
                *(f"{name} is in none of the teams, so its edit changes nothing." for name in idle)
            )

    def note_edits_beyond(self, figures: Sequence[Figure]) -> None:
        """Say so if `--set` changed a figure that is not among those asked about."""
        asked = {figure.name for figure in figures}
        idle = (name for name in self.edited if name not in asked)
        notice(*(f"{name} was not asked about, so its edit changes nothing." for name in idle))


def load_inputs(
    roster: Sequence[str] | None = None,
    *,
    rules: Path | None = None,
    teams: Path | None = None,
    edits: Sequence[str] | None = None,
) -> Inputs:
    """Read the files, make the edits and pass on every notice."""
    from tfg_sim.files.roster import load_roster
    from tfg_sim.files.rules import load_rules

    figures = load_roster(*roster or ())
    options = load_rules(rules) if rules else DEFAULT_RULES
    notice(*figures.notices)
    if not edits:
        return Inputs(figures, options, teams)
    from tfg_sim.files.edits import apply_edits

    edited, options, said = apply_edits(edits, figures, options)
    notice(*said)
    changed = tuple(figure.name for figure in edited if figure != figures[figure.name])
    return Inputs(edited, options, teams, changed)
