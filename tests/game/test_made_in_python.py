"""Compiled code checks nothing, so every door holds Python's values to the limits of a file."""

from dataclasses import replace

import pytest

import tfg_sim as tfg
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.terms import Zone

RULES = tfg.Rules()
QUICK = {"player": "search:1", "games": 2}


def with_segment(figure, **changes):
    first, *rest = figure.wheel.segments
    return replace(figure, wheel=replace(figure.wheel, segments=(replace(first, **changes), *rest)))


def with_step(figure, text, times=1, **changes):
    effect = parse_effect(text)
    (sentence,) = effect.sentences
    steps = (replace(sentence.steps[0], **changes),) * times
    return with_segment(figure, effect=replace(effect, sentences=(replace(sentence, steps=steps),)))


def with_group(figure, **changes):
    power = parse_power("[own, within 2] damage +10")
    (modifier,) = power.modifiers
    modifier = replace(modifier, aura=replace(modifier.aura, **changes))
    return replace(figure, power=replace(power, modifiers=(modifier,)))


def with_card(**changes):
    return {"deck": (replace(RULES.deck[0], **changes), *RULES.deck[1:])}


def doors(team, rules):
    yield lambda: tfg.compare(team, team, rules=rules, **QUICK)
    yield lambda: tfg.replay(team, team, rules=rules)
    yield lambda: tfg.Match(team, team, rules)
    yield lambda: tfg.duel(*team.figures[:2], rules=rules)
    yield lambda: tfg.odds_table(team.figures[:1], rules=rules)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda f: replace(f, mp=2.5), r"mp must be a whole number \(an int\), not 2.5"),
        (lambda f: replace(f, mp=100), "MP must be from 0 to 9"),
        (lambda f: replace(f, types="Fire"), "types must be a tuple"),
        (lambda f: replace(f, power="immune wait"), "power must be a Power"),
        (lambda f: replace(f, power=replace(f.power, shift=120)), "`shift 120` cannot be played"),
        (lambda f: with_segment(f, arc=float("nan")), r"segments\[0\].arc must be a number"),
        (lambda f: with_segment(f, colour=7), "colour must be a Colour"),
        (lambda f: with_step(f, "move 2", high=60), "`move 2-60` cannot be played"),
        (lambda f: with_step(f, "wait foe", times=9), "cannot be played"),
        (lambda f: with_step(f, "inflict foe asleep", conditions=()), "cannot be played"),
        (lambda f: with_step(f, "cure self", high=300), "parts that its text does not show"),
        (lambda f: with_group(f, distance=99), "cannot be played"),
        (lambda f: with_group(f, zone=Zone.REMOVED), "names a zone"),
    ],
)
def test_an_absurd_figure_is_refused_at_every_door(teams, spoil, message):
    first, *rest = teams["Rush"].figures
    for door in doors(tfg.Team((spoil(first), *rest)), RULES):
        with pytest.raises(tfg.InputError, match=message):
            door()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"turn_limit": 40_000}, "turn_limit"),
        ({"center_size": -1}, "center_size"),
        ({"wait": "never"}, "wait must be"),
        ({"board": None}, "board must be a Board"),
        ({"board": replace(RULES.board, goals=(3, 70))}, "names spot 70"),
        ({"board": replace(RULES.board, goals=(3, 13.5))}, r"goals\[1\] must be a whole number"),
        ({"board": replace(RULES.board, entries=((0,),))}, "entries must be a tuple of 2"),
        (with_card(kind=99), "kind must be a CardKind"),
        (with_card(amount=10**6), "amount"),
        (with_card(amount=-30), "amount"),
        (with_card(name="switch"), "two cards named Switch"),
    ],
)
def test_absurd_rules_are_refused_at_every_door(teams, roster, changes, message):
    rules = tfg.Rules(**changes)
    for door in (*doors(teams["Rush"], rules), lambda: tfg.random_teams(roster, 1, rules=rules)):
        with pytest.raises(tfg.InputError, match=message):
            door()


@pytest.mark.parametrize("changes", [{"condition": 99}, {"waits_now": 5}, {"charge": 0.5}])
def test_an_absurd_piece_is_refused(teams, changes):
    start = tfg.Match(teams["Rush"], teams["Wall"]).position
    piece = replace(start.pieces[0], zone=Zone.FIELD, spot=0, **changes)
    with pytest.raises(tfg.InputError, match=rf"pieces\[0\].{next(iter(changes))} must be"):
        tfg.Match.from_position(replace(start, pieces=(piece, *start.pieces[1:])))


def test_names_and_lone_values_in_place_of_lists_get_a_message(roster, teams):
    for make, message in [
        (lambda: tfg.Team(["Pikachu"] * 6), "A team takes a list of figures"),
        (lambda: tfg.Team(teams["Rush"].figures, "X Attack"), "`cards` takes a list of names"),
        (lambda: tfg.Field(roster, deck=RULES.deck), "`deck` takes a list of names"),
        (lambda: tfg.Field(roster, guests=roster["Doduo"]), "not a lone figure"),
        (lambda: tfg.Field("roster.csv"), "not 'roster.csv'"),
        (lambda: tfg.Match(tfg.Field(roster), teams["Rush"]), "two Teams, not a Field"),
        (lambda: tfg.Match(teams["Rush"], teams["Rush"], "rules.toml"), "load_rules"),
    ]:
        with pytest.raises(tfg.InputError, match=message):
            make()


def test_lists_serve_as_tuples(roster):
    board = replace(RULES.board, lines=[list(line) for line in RULES.board.lines])
    listed = tfg.Field(list(roster), guests=[roster["Doduo"]], cards=["Switch"])
    plain = tfg.Field(roster, guests=(roster["Doduo"],), cards=("Switch",))
    found = tfg.compare(listed, plain, rules=tfg.Rules(board=board, deck=list(RULES.deck)), **QUICK)
    assert found.to_json() == tfg.compare(plain, plain, **QUICK).to_json()
