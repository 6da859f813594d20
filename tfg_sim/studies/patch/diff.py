"""Play an old and a new version of a roster, or of the rules, to see what the patch changes."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

from tfg_sim.analysis.changes import ChangeModel, Changes, interval
from tfg_sim.analysis.estimate import Estimate, Mean
from tfg_sim.analysis.health import HealthShift, HealthTally
from tfg_sim.analysis.obsolete import obsolete_figures
from tfg_sim.analysis.values import ALPHA, DEFAULT_BAND, Value, checked_band, verdict
from tfg_sim.files.plain import roster_hash
from tfg_sim.files.roster import join_rosters, load_roster
from tfg_sim.game.errors import InputError
from tfg_sim.game.legal.rules import check_rules
from tfg_sim.game.roster import Roster
from tfg_sim.game.rules import DEFAULT_RULES, Rules
from tfg_sim.game.team import Field
from tfg_sim.players.kinds import Player
from tfg_sim.runs.draw import check_field
from tfg_sim.runs.matchup import MAX_SEED
from tfg_sim.studies.balance.values import Looks, value_budget
from tfg_sim.studies.budget import Budget
from tfg_sim.studies.building.combinations import EFFORTS, Combinations, Effort, play_combinations
from tfg_sim.studies.building.search import TeamSearch, warn_if_thin
from tfg_sim.studies.building.space import TeamSpace
from tfg_sim.studies.patch.result import BestTeams, Diff, HealthChange
from tfg_sim.studies.patch.versions import PairedPlay, Patch, Version
from tfg_sim.studies.session import Folder, Session
from tfg_sim.studies.sides import check_sides

_SAME_INPUT_PAIRS = 1_000  # with nothing to find, the values are only for show


def diff(
    old: Roster | Rules,
    new: Roster | Rules | None = None,
    *,
    add: Roster | None = None,
    roster: Roster | None = None,
    rules: Rules | None = None,
    band: float = DEFAULT_BAND,
    effort: str | None = None,
    games: int | None = None,
    margin: float | None = None,
    player: str | Player = "search",
    seed: int = 0,
    workers: int | None = None,
    store: Folder | None = None,
    cluster: str | None = None,
    progress: bool | None = None,
) -> Diff:
    """Compare two rosters under `rules`, or two rule sets on `roster`. `add` joins the new roster.

    `games` are for each version, and `margin` is for each change. `effort` is that of the search
    for the best teams: "none", "quick", "normal" or "thorough". By default it follows `games`.
    """
    if new is None and add is None:
        raise InputError("A diff needs a new version, or figures to add.")
    if not all(isinstance(one, Roster | None) for one in (add, roster)):
        raise InputError(
            "`add` and `roster` each take a Roster. load_roster() reads one from a file."
        )
    new = old if new is None else new
    if isinstance(old, Roster) and isinstance(new, Roster) and roster is None:
        before, after = (Version(one, rules or DEFAULT_RULES) for one in (old, new))
    elif isinstance(old, Rules) and isinstance(new, Rules) and rules is None:
        figures = load_roster() if roster is None else roster
        before, after = Version(figures, old), Version(figures, new)
    else:
        raise InputError(
            "A diff takes two rosters (and `rules`, if you like) or two rule sets (and `roster`). "
            "load_roster() and load_rules() read them from files."
        )
    if add is not None:
        after = after._replace(roster=join_rosters([after.roster, add]))
    return diff_patch(
        Patch(before, after),
        band=band,
        effort=effort,
        games=games,
        margin=margin,
        player=player,
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
        progress=progress,
    )


def diff_patch(
    patch: Patch,
    *,
    band: float,
    effort: str | None,
    games: int | None,
    margin: float | None,
    player: str | Player,
    seed: int,
    workers: int | None,
    store: Folder | None,
    cluster: str | None,
    progress: bool | None = None,
) -> Diff:
    """As `diff`, for a patch that may change both the roster and the rules."""
    patch = Patch(
        *(Version(roster, check_rules(rules)) for roster, rules in (patch.old, patch.new))
    )
    band, budget = checked_band(band), value_budget(games, margin, band)
    search = _search_effort(effort, games)
    for roster, rules in (patch.old, patch.new):
        check_sides([Field(roster)])
        check_field(Field(roster), rules)
    verdicts_too = games is None and margin is None
    if patch.empty and games is None:
        budget = Budget(_SAME_INPUT_PAIRS)
    # A store belongs to the old version, so that one patch after another can reuse its games.
    with Session(
        "diff",
        [Field(patch.old.roster)],
        rules=patch.old.rules,
        players=[player],
        seed=seed,
        workers=workers,
        store=store,
        cluster=cluster,
        progress=progress,
        options={"games": games, "margin": margin, "band": band, "effort": effort},
    ) as session:
        paired = PairedPlay(session, patch)
        changes, health = _play_both(session, patch, paired, budget, band, verdicts_too)
        new_figures = _value_new(session, patch, budget, band, verdicts_too)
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
            shared=paired.same_teams / max(paired.pairs, 1),
            health=health,
            new_figures=new_figures,
            obsolete=obsolete_figures(patch.kept, patch.added, patch.changed, changes.after, rules),
            combinations=teams,
            best_teams=duel,
            record=replace(session.record(), rules=rules, roster_hash=roster_hash(roster)),
        )


def _search_effort(effort: str | None, games: int | None) -> str | int | None:
    if effort is None:
        return "normal" if games is None or games >= EFFORTS["normal"].search else int(games)
    if effort != "none":
        Effort.of(effort)
    return None if effort == "none" else effort


def _play_both(
    session: Session,
    patch: Patch,
    paired: PairedPlay,
    budget: Budget,
    band: float,
    verdicts_too: bool,
) -> tuple[Changes, HealthChange]:
    model = ChangeModel(patch.old, patch.new)
    tallies = HealthTally(patch.old.rules), HealthTally(patch.new.rules)
    shift, looks, series = HealthShift(patch.new.rules), Looks(budget, model.columns), 0
    edited = {edit.subject for edit in patch.edits}
    so_far = partial(model.changes, band=band, edited=edited, same_input=patch.empty)
    for before, after in paired.play(budget.pairs):
        model.add(before, after)
        shift.add(before, after)
        tallies[0].add(before)
        tallies[1].add(after)
        if looks.due(model.pairs):
            changes = so_far()
            if looks.met(max(changes.widest, changes.after.widest if verdicts_too else 0)):
                break
            series = series or len(paired.matchups)
            session.expect(2 * series * looks.expected)
    changes = so_far()
    width = max(changes.widest, changes.after.widest if verdicts_too else 0)
    if budget.margin is not None and not budget.met(width):
        session.warn_unmet(budget)
    old, new = (tally.health() for tally in tallies)
    shifts = shift.changes(same_input=patch.empty)
    if patch.empty:
        shifts = {name: Estimate(0.0, (0.0, 0.0), one.games) for name, one in shifts.items()}
    elif old.comeback_deficit != new.comeback_deficit:
        del shifts["comebacks"]  # they count different things
    return changes, HealthChange(old, new, shifts)


def _value_new(
    session: Session, patch: Patch, budget: Budget, band: float, corrected: bool
) -> tuple[Value, ...]:
    """Each added figure as a guest in the old field, where the others cannot hide its strength."""
    added, (roster, rules) = patch.added, patch.old
    if not added:
        return ()
    if budget.margin is None:
        # About as tight as the other values, each of which rests on this share of the games.
        share = min(max(2 * rules.team_size / len(roster), 1 / len(added)), 1)
        budget = Budget(math.ceil(share * budget.pairs))
    # Each has a seed of its own, so that their errors are independent and cancel in their mean.
    guests = [Field(roster, (figure,), name=figure.name) for figure in added]
    matchups = [
        session.matchup(guest, Field(roster), seed=seed % MAX_SEED)
        for seed, guest in enumerate(guests, session.seed + 1)
    ]
    means = [Mean() for _ in added]

    def value(number: int) -> Value:
        mean = means[number]
        worth = mean.estimate().value - 0.5
        error = math.sqrt(mean.variance / mean.pairs) if mean.pairs > 1 else math.nan
        plain, wide = (
            _clipped(interval(worth, error, mean.pairs, alpha))
            for alpha in (ALPHA, ALPHA / len(added))
        )
        name = added[number].name
        return Value(worth, plain, 2 * mean.pairs, name, wide, verdict(wide, band), error)

    def width(number: int) -> float:
        return value(number).corrected_half_width if corrected else value(number).half_width

    label = "Valuing the new figures"
    for number, games in session.play_within(budget, matchups, width, label=label):
        means[number].add(games.pair_scores)
    values = map(value, range(len(added)))
    return tuple(sorted(values, key=lambda one: -one.value if one.games else 1))


def _clipped(ends: tuple[float, float]) -> tuple[float, float]:
    return max(ends[0], -0.5), min(ends[1], 0.5)


def _best_against_best(
    session: Session, patch: Patch, teams: Combinations, effort: Effort
) -> BestTeams | None:
    """The old version gets the same search as the new one, so that neither is favoured."""
    if session.interrupted or not teams.teams:
        return None
    roster, rules = patch.old
    search = TeamSearch(session, TeamSpace.of(roster, rules), Field(roster))
    old = replace(search.run(effort.search, contenders=effort.teams, apart=2)[0], name="Best old")
    new, score = replace(teams.teams[0].team, name="Best new"), Mean()
    try:
        matchup = session.matchup(new, old, rules=patch.new.rules)
    except InputError:
        session.warn("The best old team is not legal under the new rules, so it was not played.")
        return None
    for _, games in session.play([matchup], effort.fresh, label="Playing new against old"):
        score.add(games.pair_scores)
    return BestTeams(new, old, score.estimate()) if score.pairs else None
