import copy
import pickle
from dataclasses import replace

import pytest

from tests.scenario import Scenario, at
from tfg_sim.engine.match import Match
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Act, Action
from tfg_sim.game.terms import Condition, Zone


@pytest.fixture
def match():
    """Pieces 0 and 1 are the top seat's, on spot 8 and the bench; 2 and 3 are on 9 and benched."""
    return Scenario(a=at(8, "white 50", "miss"), x=at(9, "white 10", "blue")).match


def test_match_from_a_position_shows_that_position():
    a = at(8, condition="burned", waits_now=True, waits_until=9, defend=0, charge=-20)
    x = at(9, waits_next=True, slow=True, guard=True)
    game = Scenario(a=a, x=x)
    assert replace(game["a"], figure=a.figure) == a
    assert replace(game["x"], figure=x.figure, seat=0) == x


@pytest.mark.parametrize(
    ("number", "change", "cause"),
    [
        (0, {"seat": 1}, "2 pieces of seat 0"),
        (0, {"spot": 9}, "shares spot 9"),
        (0, {"spot": 28}, "no spot 28"),
        (0, {"spot": None}, "a spot on the field"),
        (0, {"spot": 13}, "the game is over"),
        (0, {"waits_next": True}, "waits_now"),
        (2, {"waits_now": True}, "waits_next"),
        (0, {"waits_until": 70_000}, "Wait must end"),
        (0, {"defend": -1}, "defend"),
        (0, {"charge": 70_000}, "charge"),
        (1, {"spot": 5}, "off the field"),
        (1, {"condition": Condition.ASLEEP}, "on the bench cannot"),
        (1, {"slow": True}, "on the bench cannot"),
        (1, {"defend": 0}, "on the bench cannot"),
        (1, {"zone": Zone.CENTER}, "centers"),
    ],
    ids=str,
)
def test_position_with_an_impossible_piece_is_refused(match, number, change, cause):
    pieces = list(match.position.pieces)
    pieces[number] = replace(pieces[number], **change)
    with pytest.raises(InputError, match=cause):
        Match.from_position(replace(match.position, pieces=tuple(pieces)), match.rules)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turn": 0}, "no turn 0"),
        ({"left": (99, None)}, "no spot 99"),
        ({"turn": 301}, "turn_limit"),
        ({"seat": 2}, "the seat"),
        ({"centers": ((0,), ())}, "centers"),
        ({"pieces": ()}, "2 pieces"),
    ],
    ids=str,
)
def test_impossible_position_is_refused(match, change, cause):
    with pytest.raises(InputError, match=cause):
        Match.from_position(replace(match.position, **change), match.rules)


def test_position_with_too_many_cards_is_refused(match):
    hand = (match.rules.card("X Attack"),) * 9
    with pytest.raises(InputError, match="8 cards"):
        Match.from_position(replace(match.position, cards=(hand, ())), match.rules)


@pytest.mark.parametrize("action", [Action(Act.MOVE, 0, 20), Action(Act.MOVE, 2, 10), "stop", None])
def test_illegal_action_is_refused_and_changes_nothing(match, action):
    before = match.position
    with pytest.raises(InputError, match="not legal"):
        match.apply(action)
    assert match.position == before


@pytest.mark.parametrize(
    "copied", [Match.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_copies_in_the_middle_of_a_battle_end_it_each_in_its_own_way(match, copied):
    match.apply(Action(Act.ATTACK, 0, other=2))
    twin = copied(match)
    assert twin.chances() == match.chances()
    match.apply(Action(Act.SPIN, 0, segment=0))
    twin.apply(Action(Act.SPIN, 0, segment=1))
    for each in (match, twin):
        each.apply(Action(Act.SPIN, 2, segment=0))
    assert (match.position.centers, match.battle.winner) == (((), (2,)), 0)
    assert (twin.position.centers, twin.battle.winner) == (((0,), ()), 2)
