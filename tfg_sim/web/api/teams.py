"""The Teams screen."""

from __future__ import annotations

from itertools import count

from tfg_sim.files.teams import checked_team_name, save_teams
from tfg_sim.game.errors import InputError
from tfg_sim.game.limits import MAX_CARDS, MAX_TEAM_SIZE
from tfg_sim.game.names import name_key
from tfg_sim.game.team import Team
from tfg_sim.game.wording import listed
from tfg_sim.web.api.replies import Download, Reply
from tfg_sim.web.asked import Asked, Json
from tfg_sim.web.bench import Bench
from tfg_sim.web.teams import Picks, picks_of

MAX_TEAMS = 200


def random_team(bench: Bench, number: int) -> Team:
    from tfg_sim.studies.compare.matrix import random_teams

    bench.engine.require()
    (team,) = random_teams(bench.everyone, 1, rules=bench.rules, seed=number).values()
    return team


def add(bench: Bench, asked: Asked) -> Json:
    """With these figures and cards; `random` draws the cards and the rest of the figures."""
    teams = bench.teams.picks
    if len(teams) >= MAX_TEAMS:
        raise InputError(f"The workbench holds at most {MAX_TEAMS} teams.", "Remove one.")
    picks = _picks(asked)
    if asked.get("random", bool, False):
        drawn = picks_of(random_team(bench, bench.seed + bench.revisions["teams"]), bench.rules)
        figures = sorted(drawn["figures"], key=lambda name: name not in picks["figures"])
        picks = drawn | {"figures": picks["figures"] + figures[len(picks["figures"]) :]}
    stem, taken = checked_team_name(asked.text("name")[:70]), set(map(name_key, teams))
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name_key(name) not in taken)
    teams[name] = picks
    return {"name": name}


def _picks(asked: Asked) -> Picks:
    figures, cards = asked.texts("figures"), asked.texts("cards")
    if len(figures) > MAX_TEAM_SIZE or len(cards) > MAX_CARDS:
        raise InputError(f"A team has at most {MAX_TEAM_SIZE} figures and {MAX_CARDS} cards.")
    return {"figures": figures, "cards": cards}


def edit(bench: Bench, asked: Asked) -> Json:
    old, name, teams = asked.text("was"), checked_team_name(asked.text("name")), bench.teams.picks
    if old not in teams:
        raise InputError("That team is no longer here.")
    if name_key(name) in (name_key(other) for other in teams if other != old):
        raise InputError(f"There is a team {name} already.", "Pick another name.", key="name")
    changed = name, _picks(asked)
    bench.teams.picks = dict(changed if one[0] == old else one for one in teams.items())
    return {"name": name}


def remove(bench: Bench, asked: Asked) -> Json:
    bench.teams.picks.pop(asked.text("name"), None)
    return {}


def save(bench: Bench, _: Asked) -> Json:
    said = bench.teams.save(bench.everyone)
    held = {name for picks in bench.teams.picks.values() for name in picks["figures"]}
    if new := sorted(held - set(bench.as_saved.names)):
        said.append(f"Save the figures too: the sheet lacks {listed(new)}.")
    return {"said": said}


def download(bench: Bench, _: Asked) -> Reply:
    teams = [bench.teams.team(name, bench.everyone) for name in bench.teams.picks]
    if not teams:
        raise InputError("There is no team yet.", "Make one first.")
    return lambda: Download.of("teams.toml", lambda path: save_teams(teams, path))
