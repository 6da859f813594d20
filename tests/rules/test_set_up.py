import pytest

from tests.generators import BOARDS
from tests.scenario import BOTTOM, TOP, Scenario, at, figure
from tfg_sim.game.errors import InputError
from tfg_sim.game.position import Act, Action
from tfg_sim.game.rules import Rules
from tfg_sim.game.team import Team
from tfg_sim.game.terms import Zone


def team(names="ABCDEF", cards=None, **printed):
    return Team(tuple(figure(name=name, **printed) for name in names), cards)


def first_moves(match):
    return {action.spot for action in match.legal_actions() if action.kind == Act.MOVE}


def test_each_side_starts_with_six_benched_figures_in_order_of_name(match_type):
    position = match_type(team("FEDCBA"), team("UVWXYZ")).position
    assert "".join(piece.figure.name for piece in position.pieces) == "ABCDEFUVWXYZ"
    assert [piece.seat for piece in position.pieces] == [TOP] * 6 + [BOTTOM] * 6
    assert {piece.zone for piece in position.pieces} == {Zone.BENCH}
    assert (position.turn, position.seat) == (1, TOP)


def test_team_size_sets_the_number_of_figures(match_type):
    assert len(match_type(team("ABC"), team("XYZ"), Rules(team_size=3)).position.pieces) == 6
    with pytest.raises(InputError, match="team_size"):
        team("ABC").check(Rules())


def test_copy_limit_counts_figures_of_one_species():
    team("AAABBB").check(Rules())
    team("AAAABB").check(Rules(copy_limit=4))
    for illegal in (team("AAAABB"), team("ABCDEF", species="Ditto")):
        with pytest.raises(InputError, match="copy_limit"):
            illegal.check(Rules())


def test_no_limit_lifts_the_copy_limit(match_type):
    swarm = team("AAAAAA", power="no-limit")
    swarm.check(Rules())
    assert len(match_type(swarm, swarm).position.pieces) == 12


def test_team_that_names_no_cards_has_x_attack_full_heal_and_max_revive(match_type):
    hands = match_type(team(), team(cards=("Switch",) * 3)).position.cards
    assert [card.name for card in hands[TOP]] == ["Full Heal", "Max Revive", "X Attack"]
    assert [card.name for card in hands[BOTTOM]] == ["Switch"] * 3


def test_cards_0_plays_without_cards(match_type):
    match = match_type(team(), team(), Rules(cards=0))
    assert match.position.cards == ((), ())
    assert {action.kind for action in match.legal_actions()} == {Act.MOVE}


@pytest.mark.parametrize(
    ("penalty", "spots"), [(0, {0, 1, 19, 20, 6, 5, 7, 22}), (1, {0, 6}), (2, set())]
)
def test_first_turn_penalty_takes_mp_from_the_starter(match_type, penalty, spots):
    assert first_moves(match_type(team(), team(), Rules(first_turn_penalty=penalty))) == spots


def test_second_player_has_full_mp_on_its_first_turn(match_type):
    match = match_type(team(), team())
    match.apply(Action(Act.MOVE, 0, 0))
    assert first_moves(match) == {10, 9, 11, 24, 16, 15, 17, 26}


def test_starter_with_no_legal_first_action_passes_and_the_turn_counts(match_type):
    match = match_type(team(mp=1), team(mp=1), Rules(cards=0))
    assert (match.position.turn, match.to_choose, match.outcome) == (2, BOTTOM, None)


def test_starter_with_only_a_card_to_play_does_not_pass(match_type):
    match = match_type(team(mp=1), team(mp=1))
    assert (match.position.turn, match.to_choose) == (1, TOP)
    assert {action.card for action in match.legal_actions()} == {"X Attack"}


def test_start_wait_9_covers_turns_1_to_9(match_type):
    match = match_type(team(power="start wait 9"), team(power="start wait 9"))
    able = []
    for turn in range(1, 12):
        able += [turn] if first_moves(match) else []
        match.apply(next(action for action in match.legal_actions() if action.kind == Act.CARD))
        match.apply(Action(Act.TRAINER_MISS))
    assert able == [10, 11]


def test_board_has_two_rings_joined_by_six_lines():
    lines = {
        frozenset((spot, onward))
        for spot in set(range(28)) - {13}
        for onward in Scenario(a=at(spot, mp=1)).moves("a")
    }
    outer = [(spot, (spot + 1) % 20) for spot in range(20)]
    inner = [(20 + spot, 20 + (spot + 1) % 8) for spot in range(8)]
    spokes = [(0, 20), (6, 22), (10, 24), (16, 26), (2, 21), (12, 25)]
    assert lines == set(map(frozenset, outer + inner + spokes))


def test_board_is_data_of_up_to_64_spots():
    game = Scenario(x=at("bench", mp=1), a=at(63, mp=1), board=BOARDS["largest"])
    assert game.moves("a") == {54, 55, 62}
    assert game.idle().moves("x") == {44, 56}
