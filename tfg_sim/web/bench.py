"""All that one workbench holds."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from pathlib import Path

from tfg_sim.analysis.targets import Targets
from tfg_sim.files.game_recording import check_sheet
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.runs.options import RunOptions
from tfg_sim.web.asked import Json
from tfg_sim.web.draft import Draft
from tfg_sim.web.game import Game
from tfg_sim.web.jobs import Job, Jobs
from tfg_sim.web.memory import Memory
from tfg_sim.web.sheet import Sheet
from tfg_sim.web.teams import Teams
from tfg_sim.web.warming import Engine

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class Settings:
    """What the command was given. `run` holds the studies' `seed`, `player` and `workers`."""

    roster: Path | None = None
    teams: Path | None = None
    base: Roster | None = None
    rules: Rules = DEFAULT_RULES
    targets: list[str] | None = None
    run: Json = field(default_factory=dict)
    real_games: Path | None = None


class Bench:
    """Hold `lock` to read or change it. Each of its three parts counts its changes in `revisions`,
    by which a tab that has not seen the last one is turned away."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.rules = settings, settings.rules
        self.seed = RunOptions.of(settings.run).seed
        sheet = Sheet.read(settings.roster)
        if settings.real_games:
            check_sheet(settings.real_games)
        self.lock, self.drawing = threading.Lock(), threading.Lock()  # matplotlib needs the second
        self.revisions = dict.fromkeys(("figures", "teams", "game"), 0)
        self.engine, self.memory = Engine(), Memory([settings.roster, settings.teams])
        self.jobs = Jobs(self.engine.ready)
        try:
            self.draft, self.kept = self._restored(sheet)
            Targets.of(settings.targets, self.draft.roster, settings.base or ())
            # The teams file may use a name that has been changed since.
            named = sheet.roster.with_figures(self.everyone)
            self.teams = Teams(settings.teams, named, self.rules, self.kept["teams"])
        except BaseException:
            self.memory.close()
            raise
        self.notices = [*sheet.roster.notices, *self.teams.notices]
        self._game: Game | None = None

    def _restored(self, sheet: Sheet) -> tuple[Draft, Json]:
        blank: Json = {"figures": [], "teams": {}, "game": None, "last_game": None}
        blank |= {"games_begun": 0, "real_games": [], "report": None}
        try:
            kept = blank | self.memory.read()
            draft = Draft(sheet, kept["figures"])
            if history := kept.pop("history", None):
                draft.resume(history)
            return draft, kept | {"teams": dict(kept["teams"])}
        except _UNREADABLE:
            self.memory.set_aside("The unsaved work")
            return Draft(sheet), blank

    @property
    def everyone(self) -> Roster:
        return self._with_base(self.draft.roster)

    @property
    def as_saved(self) -> Roster:
        """The figures that a command would find in the same files."""
        return self._with_base(self.draft.sheet.roster)

    def _with_base(self, roster: Roster) -> Roster:
        return self.settings.base.with_figures(roster) if self.settings.base else roster

    def options(self, job: Job, **own: object) -> Json:
        """For a study to be followed as this job."""
        following = {"progress": job.observe, "cancel": job.token}
        return {**self.settings.run, "rules": self.rules, **following, **own}

    @property
    def game(self) -> Game | None:
        """The game in progress. Restoring it takes the engine, so that waits until it is asked."""
        self.engine.require()
        if self._game is None and self.kept["game"]:
            try:
                self._game = Game.from_plain(self.kept["game"])
            except _UNREADABLE:
                self.memory.set_aside("The game in progress")
                self.kept["game"] = None
        return self._game

    def begin(self, game: Game) -> None:
        """The game that it replaces can be gone back to, if anything was played in it."""
        if self.kept["game"] and self.kept["game"]["actions"]:
            self.kept["last_game"] = self.kept["game"]
        self._game = game
        self.kept["games_begun"] += 1

    def remember(self) -> None:
        self.kept |= {"figures": self.draft.changes(), "teams": self.teams.changes()}
        self.memory.write(self.kept)

    def close(self) -> None:
        self.engine.stop()
        self.jobs.stop(seconds=1)
        with self.lock:
            if self.draft.done or self.draft.undone:  # too long to write at every edit
                self.kept["history"] = self.draft.history()
                self.remember()
            self.memory.close()
