from fractions import Fraction

import pytest

from tests.scenario import BOTTOM, Scenario, at
from tfg_sim.game.card import STANDARD_CARDS, Card, CardKind
from tfg_sim.game.position import Act

NEXT_TURN = (4, BOTTOM)


def holding(card, **more):
    """A standard card by name, or a designer's own."""
    if isinstance(card, Card):
        return Scenario(hand=[card.name], deck=(*STANDARD_CARDS, card), **more)
    return Scenario(hand=[card], **more)


@pytest.mark.parametrize(
    ("options", "chances"),
    [
        ({}, {Act.TRAINER_HIT: 11 / 12, Act.TRAINER_MISS: 1 / 12}),
        ({"trainer_miss": Fraction(1, 4)}, {Act.TRAINER_HIT: 3 / 4, Act.TRAINER_MISS: 1 / 4}),
        ({"trainer_miss": Fraction(0)}, {Act.TRAINER_HIT: 1}),
    ],
)
def test_trainer_miss_is_the_chance_that_a_card_fails(options, chances):
    game = holding("X Attack", a=at(8), **options).do(Act.CARD, "a", card="X Attack")
    assert {action.kind: chance for action, chance in game.match.chances()} == pytest.approx(
        chances
    )


def test_on_a_trainers_miss_the_card_stays_and_the_turn_ends():
    game = holding("Full Heal", a=at(8, condition="burned")).play("Full Heal", "a", hit=False)
    assert (game.hand, game.conditions, game.starting) == (
        ["Full Heal"],
        {"a": "burned"},
        NEXT_TURN,
    )


def test_card_that_takes_effect_is_used_up_and_its_twin_is_not():
    game = Scenario(a=at(8), hand=["X Attack", "X Attack"])
    assert game.play("X Attack", "a").stop().hand == ["X Attack"]


def test_after_a_card_only_the_figure_that_it_affected_may_move_and_attack():
    game = Scenario(a=at(7), b=at(2), x=at(9), y=at(1), hand=["X Attack", "X Defend"]).play(
        "X Attack", "a"
    )
    assert (game.moves("b"), game.attacks("b"), game.targets("X Defend")) == (set(), set(), set())
    assert game.move("a", 8).attacks("a") == {"x"}


def test_after_a_card_the_player_may_stop():
    assert holding("X Attack", a=at(8)).play("X Attack", "a").stop().starting == NEXT_TURN


def test_no_card_follows_a_move():
    assert holding("X Attack", a=at(7), x=at(9)).move("a", 8).targets("X Attack") == set()


@pytest.mark.parametrize(
    ("card", "targets"),
    [
        ("X Attack", {"a", "b", "c"}),
        ("X Accuracy", {"a", "b", "c"}),
        ("X Defend", {"a", "b"}),
        ("Full Heal", {"b"}),
        ("Max Revive", {"d"}),
        ("Scoop Up", {"a", "b"}),
        ("Switch", {"ab", "ac", "bc"}),
        ("Long Throw", {("c", 5), ("c", 22)}),
    ],
)
def test_card_needs_a_legal_target(card, targets):
    own = {"a": at(0), "b": at(7, condition="asleep"), "c": at("bench"), "d": at("center")}
    enemies = {"x": at(9, condition="burned"), "y": at("bench"), "z": at("center")}
    assert holding(card, **own, **enemies).targets(card) == targets


def test_no_card_lifts_wait():
    game = holding("Full Heal", a=at(8, condition="burned", waits_until=9)).play("Full Heal", "a")
    assert (game.starting, game["a"].waits_until) == (NEXT_TURN, 9)


@pytest.mark.parametrize("card", ["Switch", "Long Throw"])
def test_no_card_brings_a_waiting_figure_in_from_the_bench(card):
    game = holding(card, a=at(8), b=at("bench", waits_now=True), c=at("bench", waits_until=3))
    assert game.targets(card) == set()


def test_x_attack_adds_30_damage_this_turn_only():
    game = holding("X Attack", a=at(8, "white 20"), x=at(9, "blue")).play("X Attack", "a")
    assert game.attack("a", "x", 0, 0).damage == (50, 0)
    assert game.attack("x", "a", 0, 0).damage == (0, 20)


def test_x_attack_goes_with_a_figure_that_enters_from_the_bench():
    game = holding("X Attack", a=at("bench", "white 20"), x=at(1)).play("X Attack", "a")
    assert game.move("a", 0).attack("a", "x", 0, 0).damage[0] == 50


def test_x_accuracy_spins_the_loser_alone_afresh_once():
    a = at(8, "miss", "white 90", "white 10")
    game = holding("X Accuracy", a=a, x=at(9, "white 50")).play("X Accuracy", "a")
    assert game.attack("a", "x", 0, 0).spinner == "a"
    assert game.spin(2).fallen == "a"


@pytest.mark.parametrize("foe", ["white 10", "white 50"])
def test_x_accuracy_leaves_a_win_or_a_tie_alone(foe):
    game = holding("X Accuracy", a=at(8, "white 50"), x=at(9, foe)).play("X Accuracy", "a")
    assert game.attack("a", "x", 0, 0).starting == NEXT_TURN


def test_x_accuracy_ends_with_the_turn():
    game = holding("X Accuracy", a=at(8), x=at(9, "white 50")).play("X Accuracy", "a").stop()
    assert game.attack("x", "a", 0, 0).fallen == "a"


@pytest.mark.parametrize(("damage", "fallen"), [(100, ""), (110, "a")])
def test_x_defend_lasts_and_endures_100_in_the_next_battle(damage, fallen):
    game = holding("X Defend", a=at(8), x=at(9, f"white {damage}")).play("X Defend", "a").stop()
    assert game.idle(2).attack("x", "a", 0, 0).fallen == fallen


def test_x_defend_is_used_up_by_the_next_battle_whatever_its_result():
    game = holding("X Defend", a=at(8), x=at(9, "miss", "white 50")).play("X Defend", "a")
    assert game.attack("a", "x", 0, 0).attack("x", "a", 1, 0).fallen == "a"


@pytest.mark.parametrize(("held", "kept"), [(20, 100), (150, 150)])
def test_of_two_x_defends_the_larger_holds(held, kept):
    assert (
        holding("X Defend", a=at(8, defend=held)).play("X Defend", "a").stop()["a"].defend == kept
    )


def test_full_heal_ends_the_condition_and_the_figure_may_act():
    game = holding("Full Heal", a=at(8, condition="frozen"), x=at(9)).play("Full Heal", "a")
    assert (game.conditions, game.attacks("a")) == ({}, {"x"})


@pytest.mark.parametrize(("card", "place"), [("Max Revive", "center"), ("Scoop Up", 8)])
def test_max_revive_and_scoop_up_bench_a_figure_until_its_owners_next_turn(card, place):
    game = holding(card, a=at(place, mp=1)).play(card, "a")
    assert (game.where("a"), game.fallen, game.starting) == ("bench", "", NEXT_TURN)
    assert game.idle().moves("a") == {0, 6}


def test_figure_benched_by_a_card_loses_its_wait_like_any_that_leaves_the_field():
    game = holding("Scoop Up", a=at(8, mp=1, waits_until=9)).play("Scoop Up", "a")
    assert game.idle().moves("a") == {0, 6}


def test_switch_exchanges_two_figures_on_the_field_and_ends_the_turn():
    a, b = at(8, condition="asleep", waits_until=9), at(1, power="immune push")
    game = holding("Switch", a=a, b=b).play("Switch", "a", "b")
    assert (game.places, game.starting) == ({"a": 1, "b": 8}, NEXT_TURN)
    assert (game.conditions, game["a"].waits_until) == ({"a": "asleep"}, 9)


def test_switch_exchanges_a_benched_figure_even_one_that_enters_last():
    a, b = at("bench", power="enters-last"), at(8, condition="burned")
    game = holding("Switch", a=a, b=b, c=at("bench"))
    assert game.targets("Switch") == {"ab", "bc"}
    game.play("Switch", "a", "b")
    assert (game.places, game.conditions) == ({"a": 8, "b": "bench", "c": "bench"}, {})


def test_long_throw_lands_next_to_a_free_own_entry_point_and_ends_the_turn():
    game = holding("Long Throw", a=at("bench"), x=at(2))
    assert {spot for _, spot in game.targets("Long Throw")} == {1, 19, 20, 5, 7, 22}
    game.play("Long Throw", "a", spot=1)
    assert (game.where("a"), game.starting) == (1, NEXT_TURN)


def test_designers_card_has_its_own_amount():
    game = holding(Card("Rage", CardKind.X_ATTACK, 75), a=at(8, "white 20"), x=at(9))
    assert game.play("Rage", "a").attack("a", "x", 0, 0).damage[0] == 95


def test_designers_card_says_whether_it_ends_the_turn():
    slow = Card("Slow Shield", CardKind.X_DEFEND, 50, ends_turn=True)
    assert holding(slow, a=at(8)).play(slow.name, "a").starting == NEXT_TURN
    quick = Card("Quick Switch", CardKind.SWITCH)
    game = holding(quick, a=at(8, mp=1), b=at(1, mp=1), c=at(23)).play(quick.name, "a", "b")
    assert [game.moves(name) for name in "abc"] == [{0, 2}, {7, 9}, set()]
