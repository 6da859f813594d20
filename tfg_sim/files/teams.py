"""Load, find and save teams."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from tfg_sim.files.documents import read_toml
from tfg_sim.files.output import FilePath, write_text
from tfg_sim.files.roster import load_roster
from tfg_sim.files.text import builtin_file
from tfg_sim.game.errors import InputError, Problem, gathered, located, raise_any
from tfg_sim.game.figure import Figure
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.limits import MAX_NAME_LENGTH
from tfg_sim.game.names import key_of, name_key, suggestion
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field, Team
from tfg_sim.game.text import known_keys, quoted, tidy

FIELD = "field"
_MAX_ENTRIES = 100  # in one list; far past any legal team
_COUNTED = re.compile(
    r"(?P<before>[0-9]{1,4}) ?[x×*]? (?P<last>.+)|(?P<first>.+?) (?:[x×*] ?(?P<after>[0-9]{1,4}))",
    re.IGNORECASE,
)


def load_teams(
    path: FilePath | None = None, *, roster: Roster | None = None, rules: Rules = DEFAULT_RULES
) -> dict[str, Team]:
    """The teams of a TOML file, by name; or the built-in teams.

    Built-in teams that the roster or the rules rule out are left out, with a warning.
    """
    if isinstance(path, Roster):
        raise InputError("The first argument is a teams file. Write load_teams(roster=roster).")
    roster, rules = _checked_roster(roster), check_rules(rules)
    teams = {}
    errors: list[Problem] = []
    tables = _tables(path)
    for name, table in tables.items():
        with gathered(errors):
            teams[name] = read_team(name, table, path, roster, rules)
    if path is not None:
        raise_any(errors)
    elif not teams:
        raise InputError(errors[:1])
    elif errors:
        left_out = ", ".join(name for name in tables if name not in teams)
        warnings.warn(f"Built-in teams left out: {left_out}. {errors[0]}", stacklevel=2)
    return teams


def find_team(
    text: str,
    path: FilePath | None = None,
    *,
    roster: Roster | None = None,
    rules: Rules = DEFAULT_RULES,
) -> Team | Field:
    """The team that the text means: a name, a list of figures and cards, or `field`.

    A name is looked up in the teams file at `path`, and then among the built-in teams.
    """
    roster, rules = _checked_roster(roster), check_rules(rules)
    text = tidy(text)
    sources = [(source, _tables(source)) for source in dict.fromkeys((path, None))]
    if name_key(text) == FIELD:
        return Field(roster)
    for source, tables in sources:
        for name, table in tables.items():
            if name_key(name) == name_key(text):
                return read_team(name, table, source, roster, rules)
    if not re.search("[,;]", text) and split_count(text, roster, rules)[0] not in roster:
        names = [*(name for _, tables in sources for name in tables), FIELD]
        hint = suggestion(text, names) or f" The teams are: {', '.join(names[:20])}."
        raise InputError(
            f"There is no team {quoted(text)}.{hint} You can also list figures, with commas."
        )
    if text in roster and rules.team_size > 1:
        raise InputError(
            f"{roster[text].name} is one figure, and a team has {rules.team_size}. List them with "
            "commas, or use `duel` for one figure against another."
        )
    figures, cards = _members(_split(text, roster, rules), roster, rules)
    team = Team(tuple(figures), tuple(cards) or None)
    if cards and not rules.cards:
        raise InputError(f"The team lists {cards[0]}, but these rules play without cards.")
    team.check(rules)
    return team


def save_teams(teams: Mapping[str, Team] | Iterable[Team], path: FilePath) -> None:
    """Write a teams file. Teams go under their keys, or else their own names."""
    import tomli_w

    tables: dict[str, dict[str, list[str]]] = {}
    for name, team in teams.items() if isinstance(teams, Mapping) else ((t.name, t) for t in teams):
        if name_key(name) in (FIELD, "", *map(name_key, tables)):
            raise InputError(f"Cannot save a team as {name!r}: give each a name of its own.")
        tables[name] = {"figures": [figure.name for figure in team.figures]}
        if team.cards is not None:
            tables[name]["cards"] = list(team.cards)
    write_text(path, tomli_w.dumps({"teams": tables}))


def _checked_roster(roster: Roster | None) -> Roster:
    if not isinstance(roster, Roster | None):
        raise InputError(
            f"roster must be a Roster, not {quoted(roster)}. load_roster() reads a file."
        )
    return load_roster() if roster is None else roster


def _tables(path: FilePath | None) -> dict[str, Any]:
    document = read_toml(builtin_file("teams.toml") if path is None else path)
    with located(file=path):
        return team_tables(document)


def team_tables(document: dict[str, Any]) -> dict[str, Any]:
    """Each team's table by name, from `[teams.NAME]`, `[NAME]` or `[[teams]]` with a `name`."""
    named: list[tuple[object, object]] = []
    for key, value in document.items():
        listed = key_of(key) in ("teams", "team")
        if listed and isinstance(value, dict) and not isinstance(value.get("figures"), list):
            named += value.items()
        elif listed and isinstance(value, list):
            named += [(t.get("name", "") if isinstance(t, dict) else "", t) for t in value]
        elif isinstance(value, dict) and not listed:
            named.append((key, value))
        else:
            raise InputError(f"{quoted(key)} is in no team. Start each team with [teams.NAME].")
    tables, keys = {}, set()
    for written, table in named:
        name = tidy(str(written))
        if name_key(name) in ("", FIELD):
            raise InputError("Each team needs a name, and `field` is taken by the random team.")
        if name_key(name) in keys:
            raise InputError(f"Two teams are named {quoted(name)}. Rename one of them.")
        keys.add(name_key(name))
        tables[name] = table
    if not tables:
        raise InputError('it has no teams. Write [teams.NAME], and under it figures = ["A", "B"].')
    return tables


def read_team(name: str, table: Any, path: FilePath | None, roster: Roster, rules: Rules) -> Team:
    try:
        with located(file=path, part=f"team {name}" if path else f"Built-in team {name}"):
            team = _team_of(name, table, roster, rules)
        with located(file=path or "Built-in teams"):
            team.check(rules)
    except InputError as error:
        if path is not None:
            raise
        cause = re.sub(r" Did you mean .*", "", str(error).split("\n")[0])
        raise InputError(
            f"{cause} The built-in teams are made for the starter roster and the default rules: "
            "give your own with --teams, list figures with commas, or use the team `field`."
        ) from None
    return team


def _team_of(name: str, table: Any, roster: Roster, rules: Rules) -> Team:
    if isinstance(table, list | str):
        table = {"figures": table}
    given = known_keys(table, ("figures", "cards", "name", "notes", "description"), "a team")
    if "figures" not in given:
        raise InputError('it needs a list such as figures = ["Pikachu", "Golem"].')
    figures, cards = _members(_entries(given["figures"], roster, rules), roster, rules)
    for entry in _entries(given.get("cards", []), roster, rules):
        card, count = split_count(entry, roster, rules)
        cards += [rules.card(card).name] * count
    return Team(tuple(figures), tuple(cards) if cards or "cards" in given else None, name)


def _entries(value: object, roster: Roster, rules: Rules) -> list[str]:
    if isinstance(value, str):
        return _split(tidy(value), roster, rules)
    if isinstance(value, list) and all(type(entry) in (str, int) for entry in value):
        return _bounded([text for entry in value if (text := tidy(str(entry)))])
    raise InputError(f'{quoted(value)} is not a list of names, like ["Pikachu", "Golem"].')


def _bounded(entries: list[str]) -> list[str]:
    if len(entries) > _MAX_ENTRIES:
        raise InputError(f"A list of {len(entries):,} names is too long for a team.")
    return [entry[: 2 * MAX_NAME_LENGTH] for entry in entries]


def _split(text: str, roster: Roster, rules: Rules) -> list[str]:
    """The entries of a list. A known name may itself hold a comma."""
    pieces = _bounded(re.findall("[^,;]+[,;]?", text))
    entries = []
    while pieces:
        joined = ["".join(pieces[:n]).strip(",; ") for n in range(1, min(len(pieces), 4) + 1)]
        length = max((n for n, name in enumerate(joined) if _known(name, roster, rules)), default=0)
        entries.append(joined[length])
        del pieces[: length + 1]
    return list(filter(None, entries))


def _known(name: str, roster: Roster, rules: Rules) -> bool:
    return name in roster or any(name_key(name) == name_key(card.name) for card in rules.deck)


def split_count(entry: str, roster: Roster, rules: Rules) -> tuple[str, int]:
    """`2x Murkrow`, `2 Murkrow` and `Murkrow x2` as the name and 2. A known name is left whole."""
    count, _, rest = entry.partition(" ")
    if re.fullmatch("[0-9]{1,4}", count) and entry not in roster and _known(rest, roster, rules):
        return rest, int(count)  # in `3 X Attack`, the X is part of the name
    found = None if _known(entry, roster, rules) else _COUNTED.fullmatch(entry[:200])
    if not found:
        return entry, 1
    return found["last"] or found["first"], int(found["before"] or found["after"])


def find_member(name: str, roster: Roster, rules: Rules) -> Figure | str:
    """The figure of this name, or else the card's name as the rules spell it."""
    if name in roster:
        return roster[name]
    if _known(name, roster, rules):
        return rules.card(name).name
    hint = suggestion(name, (*roster.names, *(card.name for card in rules.deck)))
    raise InputError(f"There is no figure or card {quoted(name)}.{hint}")


def _members(entries: list[str], roster: Roster, rules: Rules) -> tuple[list[Figure], list[str]]:
    members: list[Figure | str] = []
    errors: list[Problem] = []
    for entry in entries:
        name, count = split_count(entry, roster, rules)
        with gathered(errors):
            if count > _MAX_ENTRIES:
                raise InputError(f"{count} copies of {name} are too many for a team.")
            members += [find_member(name, roster, rules)] * count
    raise_any(errors)
    figures = [member for member in members if isinstance(member, Figure)]
    return figures, [member for member in members if isinstance(member, str)]
