"""Play an old and a new version of a roster, or of the rules, to see what the patch changes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from tfg_sim.analysis.changes import ChangeModel
from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.health import HealthShift, HealthTally
from tfg_sim.analysis.intervals import ALPHA, interval
from tfg_sim.analysis.obsolete import obsolete_figures
from tfg_sim.analysis.values import DEFAULT_BAND, Value, checked_band, verdict
from tfg_sim.files.paths import FilePath
from tfg_sim.files.roster import join_rosters
from tfg_sim.game.edits.edit import apply_edits
from tfg_sim.game.errors import InputError
from tfg_sim.game.fields import spread
from tfg_sim.game.figure import Figure
from tfg_sim.game.plain import roster_hash
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import Field
from tfg_sim.game.text import quoted
from tfg_sim.players.kinds import Player
from tfg_sim.runs.budget import Budget
from tfg_sim.runs.draw import check_field
from tfg_sim.runs.games import Games
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.options import RunOptions
from tfg_sim.runs.progress import CancelToken, Observer
from tfg_sim.runs.sampling import Estimator
from tfg_sim.runs.seeds import guest_seed
from tfg_sim.runs.session import Session
from tfg_sim.runs.setup import check_sides
from tfg_sim.studies.balance.values import check_size, first_look, value_budget, warn_if_hopeless
from tfg_sim.studies.building.combinations import EFFORTS, Combinations, Effort, play_combinations
from tfg_sim.studies.building.search import TeamSearch, warn_if_thin
from tfg_sim.studies.building.space import TeamSpace
from tfg_sim.studies.inputs import checked_texts
from tfg_sim.studies.patch.result import BestTeams, Diff, HealthChange
from tfg_sim.studies.patch.versions import PairedTeams, Patch, Version, versions_of
from tfg_sim.studies.scores import GuestValue, Scores

_SAME_INPUT_PAIRS = 1_000  # with nothing to find, the values are only for show


def diff(
    old: Roster | Rules,
    new: Roster | Rules | None = None,
    *,
    add: Roster | Iterable[Roster] | None = None,
    edits: str | Iterable[str] = (),
    roster: Roster | None = None,
    rules: Rules | None = None,
    band: float = DEFAULT_BAND,
    effort: str | None = None,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    cluster: str | None = None,
    progress: bool | Observer | None = None,
    cancel: CancelToken | None = None,
) -> Diff:
    """Compare two rosters under `rules`, or two rule sets on `roster`.

    The new version is `new`, or else `old`, with the rosters of `add` and then the `edits`.
    `games` are for each version, and `margin` is for each change. `effort` is that of the search
    for the best teams: "none", "quick", "normal" or "thorough". By default it follows `games`.
    """
    options = RunOptions.of(locals())
    edits, expansions = checked_texts(edits, "edits"), _expansions(add)
    if new is None and not (expansions or edits):
        raise InputError(
            "A diff needs a new version, figures to add, or edits.",
            command_fix="Name the new version too, or make it with --add FILE or --set EDIT.",
        )
    before, after = versions_of(old, old if new is None else new, roster, rules)
    figures = join_rosters([after.roster, *expansions]) if expansions else after.roster
    figures, new_rules, notes = apply_edits(edits, figures, after.rules)
    patch = Patch(before, Version(figures, new_rules))
    return _diff(patch, checked_band(band), effort, notes, replace(options, rules=before.rules))


def _expansions(add: object) -> list[Roster]:
    """Rosters, or loose figures."""
    given = [] if add is None else spread(add)
    if not all(isinstance(one, Roster | Figure) for one in given):
        cause = f"add must be a Roster, a figure or a list of those, not {quoted(add)}."
        raise InputError(cause, "load_roster() reads a file.", key="add")
    return [one if isinstance(one, Roster) else Roster((one,), "add") for one in given]


def _diff(
    patch: Patch, band: float, effort: str | None, notes: Sequence[str], options: RunOptions
) -> Diff:
    budget, search = value_budget(options, band), _search_effort(effort, options.games)
    for roster, rules in (patch.old, patch.new):
        check_size(roster, budget)
        check_sides([Field(roster)])
        check_field(Field(roster), rules)
    if patch.empty and options.games is None:
        budget = Budget(_SAME_INPUT_PAIRS)
    asked = {"games": options.games, "margin": options.margin, "band": band, "effort": effort}
    # A store belongs to the old version, so that one patch after another can reuse its games.
    with Session("diff", [Field(patch.old.roster)], options, asked) as session:
        for note in notes:
            session.say(note)
        both = _BothVersions(session, patch, band)
        if not patch.empty:
            warn_if_hopeless(session, both.model.after, budget)
        session.play_until([both], budget, "Playing both versions")
        changes, health, shared = both.changes(), both.health(), both.teams.shared
        del both  # its matrices make room for the search's
        new_figures = _value_new(session, patch, budget, band)
        teams = duel = None
        roster, rules = patch.new
        if search is not None and not (patch.empty or session.interrupted):
            warn_if_thin(session, Effort.of(search).search, len(roster))
            teams = play_combinations(
                session, roster, effort=search, band=band, values=changes.after, rules=rules
            )
            duel = _best_against_best(session, patch, teams, Effort.of(search))
        return Diff(
            patch=patch,
            band=band,
            changes=changes,
            shared=shared,
            health=health,
            new_figures=new_figures,
            obsolete=obsolete_figures(patch.kept, patch.added, patch.changed, changes.after, rules),
            combinations=teams,
            best_teams=duel,
            record=replace(session.record(), rules=rules, roster_hash=roster_hash(roster)),
        )


def _search_effort(effort: str | None, games: int | None) -> str | int | None:
    if effort is None:
        return "normal" if games is None or games >= EFFORTS["normal"].search else games
    if effort != "none":
        Effort.of(effort)
    return None if effort == "none" else effort


class _BothVersions(Estimator):
    """The change in every value and in the game's health."""

    def __init__(self, session: Session, patch: Patch, band: float) -> None:
        self.teams, self.model = PairedTeams(session, patch), ChangeModel(patch.old, patch.new)
        self.matchups, self.first_look = self.teams.matchups, first_look(self.model.after)
        edited = {edit.subject for edit in patch.edits}
        self.changes = partial(self.model.changes, band=band, edited=edited, same_input=patch.empty)
        self._tallies = HealthTally(patch.old.rules), HealthTally(patch.new.rules)
        self._shift, self._same = HealthShift(patch.new.rules), patch.empty
        self._verdicts_too = session.options.open_ended

    def add(self, blocks: Sequence[Games]) -> None:
        before, after = self.teams.by_version(blocks)
        self.model.add(before, after)
        self._shift.add(before, after)
        self._tallies[0].add(before)
        self._tallies[1].add(after)

    def estimates(self) -> dict[str, Estimate]:
        changes = self.changes()
        return {change.name: change for change in (*changes.cards, *changes.figures)}

    def half_width(self) -> float:
        changes = self.changes()
        return max(changes.widest, changes.after.widest if self._verdicts_too else 0)

    def health(self) -> HealthChange:
        old, new = (tally.health() for tally in self._tallies)
        shifts = self._shift.changes()
        if self._same:
            shifts = {name: Estimate(0.0, (0.0, 0.0), one.games) for name, one in shifts.items()}
        elif old.comeback_deficit != new.comeback_deficit:
            del shifts["comebacks"]  # they count different things
        return HealthChange(old, new, shifts)


class _NewValue(GuestValue):
    """An added figure's, with its verdict among all the `added`."""

    def __init__(self, matchup: Matchup, added: int, band: float, corrected: bool) -> None:
        super().__init__(matchup, matchup.a.name)
        self._added, self._band, self._corrected = added, band, corrected

    def value(self, alpha: float = ALPHA) -> Value:
        worth, error, pairs = super().value().value, self.score.error, self.score.pairs
        plain, wide = (
            interval(worth, error, pairs, (-0.5, 0.5), alpha / looks) for looks in (1, self._added)
        )
        return Value(worth, plain, 2 * pairs, self.name, wide, verdict(wide, self._band), error)

    def half_width(self) -> float:
        return self.value().corrected_half_width if self._corrected else self.value().half_width


def _value_new(session: Session, patch: Patch, budget: Budget, band: float) -> tuple[Value, ...]:
    """Each added figure as a guest in the old field, where the others cannot hide its strength."""
    added, (roster, rules) = patch.added, patch.old
    if not added:
        return ()
    if budget.margin is None:
        # About as tight as the other values, each of which rests on this share of the games.
        share = min(max(2 * rules.team_size / len(roster), 1 / len(added)), 1)
        budget = Budget(math.ceil(share * budget.pairs))
    played = []
    for place, figure in enumerate(added):
        guest = Field(roster, (figure,), name=figure.name)
        matchup = session.matchup(guest, Field(roster), seed=guest_seed(session.seed, place))
        played.append(_NewValue(matchup, len(added), band, session.options.open_ended))
    session.play_until(played, budget, "Valuing the new figures")
    values = (one.value() for one in played)
    return tuple(sorted(values, key=lambda one: -one.value if one.games else 1))


def _best_against_best(
    session: Session, patch: Patch, teams: Combinations, effort: Effort
) -> BestTeams | None:
    """The old version gets the same search as the new one, so that neither is favoured."""
    if session.interrupted or not teams.teams:
        return None
    roster, rules = patch.old
    search = TeamSearch(session, TeamSpace.of(roster, rules), Field(roster))
    old = replace(search.run(effort.search, contenders=effort.teams, apart=2)[0], name="Best old")
    new = replace(teams.teams[0].team, name="Best new")
    try:
        played = Scores(session.matchup(new, old, rules=patch.new.rules))
    except InputError:
        session.warn("The best old team is not legal under the new rules, so it was not played.")
        return None
    session.play_until([played], Budget(effort.fresh), "Playing new against old")
    (score,) = played.scores
    return BestTeams(new, old, score.estimate()) if score.pairs else None
