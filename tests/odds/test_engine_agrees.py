"""The match engine plays battles by its own code, and must arrive at the exact odds."""

import random
from dataclasses import replace

import pytest
from scipy.stats import binom

from tests.generators import random_figure
from tests.odds.wheels import figure
from tfg_sim.engine.match import Match
from tfg_sim.game.figure import Wheel
from tfg_sim.game.position import Act, Action, Piece, Position
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Condition, Zone
from tfg_sim.odds.battle import Fight, knock_outs
from tfg_sim.odds.binding import Status
from tfg_sim.odds.stance import Scope
from tfg_sim.runs.spins import sample_battles
from tfg_sim.studies.duel.duel import duel

BATTLES = 20_000
FALSE_ALARM = 1e-7  # for each count


def random_duel(rng):
    """Two figures of the whole language, and the options of `duel`."""
    figures = [random_figure(rng, name) for name in "AB"]
    if any(segment.damage > 1000 for drawn in figures for segment in drawn.wheel.segments):
        return random_duel(rng)  # a `repeat` against that makes fractions of thousands of digits
    options = {
        "rules": Rules(
            harmless_white_wins=rng.random() < 0.5,
            white_effects_on_tie=rng.random() < 0.5,
            paralysis=rng.choice(("owner", "owner", "smallest")),
        )
    }
    for side, drawn in zip("ab", figures, strict=True):
        conditions = [*Condition, Condition.NONE, Condition.PARALYZED]
        possible = [condition for condition in conditions if condition not in drawn.power.immune]
        options[f"{side}_condition"] = rng.choice(possible)
        options[f"{side}_damage"] = rng.choice((0, 0, 30, -10))
    return figures, options


def assert_sample_agrees(figures, options, seed):
    exact = duel(*figures, **options)
    counts = sample_battles(*figures, **options, battles=BATTLES, seed=seed)
    chances = [float(chance) for chance in (*exact.spin, *exact.knocked_out)]
    low, high = binom.interval(1 - FALSE_ALARM, BATTLES, chances)
    found = [*counts.spin, *counts.knocked_out]
    assert all((low <= found) & (found <= high)), (seed, found, chances)


def without_respins(drawn):
    segments = tuple(replace(s, effect=replace(s.effect, respins=())) for s in drawn.wheel.segments)
    return replace(
        drawn, wheel=Wheel(segments), power=replace(drawn.power, respin=None, respins=())
    )


def assert_compiled_odds_agree(figures, options, seed):
    """The engine's odds serve paralysis, so they cover what its margin does."""
    pieces = tuple(
        Piece(
            without_respins(
                replace(drawn, power=replace(drawn.power, when_attacked=(), recovers=()))
            ),
            seat,
            Zone.FIELD,
            18 + seat,
            options[f"{side}_condition"],
            charge=options[f"{side}_damage"],
        )
        for seat, (side, drawn) in enumerate(zip("ab", figures, strict=True))
    )
    if pieces[0].condition in (Condition.ASLEEP, Condition.FROZEN):
        pieces = (replace(pieces[0], condition=Condition.NONE), pieces[1])  # or it cannot attack
    rules = replace(options["rules"], team_size=1)
    match = Match.from_position(Position(rules.board, pieces, ((), ()), turn=3), rules)
    if Action(Act.ATTACK, 0, other=1) not in match.legal_actions():
        return  # a power forbids it
    match.apply(Action(Act.ATTACK, 0, other=1))
    scene = tuple(Status(condition=piece.condition, charge=piece.charge) for piece in pieces)
    exact = knock_outs(Fight(tuple(figures), scene, rules=rules, scope=Scope.MARGIN).ways)
    found = [match.battle_odds()[fate] for fate in ("a", "b", "both", "neither")]
    assert found == pytest.approx([float(chance) for chance in exact], abs=1e-12), seed


def test_sampled_battles_and_compiled_odds_agree_with_the_exact_odds():
    for seed in range(100):
        drawn = random_duel(random.Random(seed))
        assert_sample_agrees(*drawn, seed)
        assert_compiled_odds_agree(*drawn, seed)


@pytest.mark.parametrize(
    ("attack", "falls"),
    [
        ("blue 96: exchange one [enemy, anywhere] then ko same", (0, 0, 0, 1)),
        ("blue 96: swap one [enemy] then ko same", (0, 1, 0, 0)),
        ("white 96 10: swap one [enemy] then ko same", (1, 0, 0, 0)),
        ("white 96 10: summon one [enemy] then ko same", (1, 0, 0, 0)),
        ("white 96 10: approach one [enemy] then ko same", (1, 0, 0, 0)),
        ("white 96 10: push one [enemy] 1 then ko same", (0, 0, 1, 0)),
    ],
)
def test_same_is_the_foe_only_if_the_step_before_could_pick_it(attack, falls):
    figures = [figure(f"Trick {attack}"), figure("Hit white 96 50")]
    assert duel(*figures).knocked_out == falls
    assert_sample_agrees(figures, {}, seed=0)
    healthy = {f"{side}_condition": Condition.NONE for side in "ab"}
    assert_compiled_odds_agree(
        figures, healthy | {"a_damage": 0, "b_damage": 0, "rules": Rules()}, 0
    )


@pytest.mark.parametrize(
    ("effect", "foes_power", "falls"),
    [
        ("bench self then swap one [enemy] then ko same", "", (0, 0, 0, 1)),
        ("if chance 25%: ko self; summon one [enemy] then ko same", "", (0.25, 0.75, 0, 0)),
        ("approach one [enemy] then ko same", "impassable", (0, 0, 0, 1)),
        ("approach one [enemy] then ko same", "impassable [type Fire]", (0, 1, 0, 0)),
        ("approach one [enemy] then ko same then ko foe", "impassable [enemy]", (0, 1, 0, 0)),
        (
            "inflict self burned then approach one [enemy] then ko same",
            "impassable [burned]",
            (0, 0, 0, 1),
        ),
        ("inflict foe asleep then walk one [any] then ko same", "", (0, 0, 0, 1)),
        ("bench self then walk one [any] then ko same", "", (0, 1, 0, 0)),
        ("swap one [enemy] then bench same then ko same", "reflect bench", (0, 1, 0, 0)),
    ],
)
def test_a_move_picks_the_foe_only_if_it_can_be_made_by_then(effect, foes_power, falls):
    figures = [figure(f"Trick blue 96: {effect}"), figure("Hit white 96 50", power=foes_power)]
    assert duel(*figures).knocked_out == falls
    assert_sample_agrees(figures, {}, seed=0)


def test_sampled_respins_keep_the_losers_landings():
    spinners = [
        figure(f"Spin white 60 {damage}: repeat; endure 70", "Miss miss 36", power="respin foe")
        for damage in (30, 50)
    ]
    assert_sample_agrees(spinners, {}, seed=0)


@pytest.mark.parametrize("segment", ["Dodge blue 96", "Miss miss 96", "Hit white 96 50"])
def test_the_engine_gives_equal_spins_to_no_seat(segment):
    counts = sample_battles(figure(segment), figure(segment), battles=100)
    assert (counts.spin, counts.knocked_out) == ((0, 0, 100), (0, 0, 0, 100))


def test_simulate_shows_sampled_odds_beside_the_exact_ones(cli):
    arguments = ("duel", "Charizard", "Pikachu", "--a-condition", "burned", "--simulate", BATTLES)
    odds = cli(*arguments, "--format", "json").json
    sampled = odds["simulated"]["knocked_out"]["b"]
    low, high = sampled["interval"]
    assert odds["simulated"]["battles"] == BATTLES
    assert sampled["value"] == pytest.approx(odds["knocked_out"]["b"], abs=0.015)
    assert low < sampled["value"] < high < low + 0.015
    assert cli(*arguments, "--format", "json").json == odds
    assert (
        cli(*arguments, "--format", "json", "--seed", 1).json["simulated"]["spin"]
        != odds["simulated"]["spin"]
    )
    assert "95% interval" in cli(*arguments).out
