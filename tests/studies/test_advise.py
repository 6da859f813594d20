import sys
from concurrent.futures import CancelledError

import pytest

import tfg_sim as tfg
from tests.players.test_positions import POSITIONS, plain, play_turn, strong, weak
from tests.scenario import Scenario, at
from tfg_sim.studies.play.choices import Decision

pytestmark = pytest.mark.filterwarnings("ignore:The (greedy|random) player")

LINE = (
    "Golem@3, Eevee@25[poisoned], Zubat@9, 2 Squirtle, Caterpie@center; X Attack / "
    "Charizard@13, Pikachu@24, 2 Murkrow, Doduo@1, Scyther; Max Revive / top 21"
)
QUICK = {"player": "greedy", "games": 40}


class Follower:
    """Takes the advised turn, and leaves what follows a spin to the computer."""

    def __init__(self, choice):
        self.left = [action for action in choice.actions if action.kind != tfg.Act.TRAINER_HIT]

    def choose(self, match):
        return self.left.pop(0) if self.left else tfg.Computer().choose(match)


def solves(name, choice):
    solved, pieces = POSITIONS[name]
    game = Scenario(turn=21, **pieces)
    play_turn(game, Follower(choice))
    return solved(game)


@pytest.mark.parametrize("name", POSITIONS)
def test_advice_lists_the_right_idea(name):
    advice = tfg.advise(Scenario(turn=21, **POSITIONS[name][1]).match, games=20)
    assert any(solves(name, choice) for choice in advice.choices)
    if name.startswith("take the goal"):
        assert solves(name, advice.best)


def test_by_default_short_games_are_played_more_often(monkeypatch):
    monkeypatch.setattr(sys.modules[tfg.advise.__module__], "DEFAULT_TURNS", 1_000)
    ending = Scenario(turn=21, a=weak(2), n=strong(1, power="pass-through")).match
    long, short = (tfg.advise(one, top=1, player="greedy").best for one in (LINE, ending))
    assert 100 == long.chance.games < short.chance.games


def test_a_turn_that_wins_is_certain():
    advice = tfg.advise(Scenario(a=weak(12), n=plain(8)).match, **QUICK)
    assert (advice.best.text, advice.best.chance) == ("a (A1) to 13", tfg.Estimate(1, (1, 1), 0))
    assert advice.summary == "Top's best turn: a (A1) to 13. It wins the game."


@pytest.mark.parametrize(("seat", "goal", "names"), [(0, 14, "an"), (1, 4, "na")])
def test_a_card_is_worth_what_the_trainers_spin_allows(seat, goal, names):
    """The healed figure scores. After a Miss the foe does."""
    pieces = plain(goal, condition="asleep"), plain(18 - goal)
    game = Scenario(seat=seat, hand=["Full Heal"], **dict(zip(names, pieces, strict=True)))
    best = tfg.advise(game.match, player="search:1", games=20).best
    assert best.text.startswith("Full Heal on")
    assert best.chance.value == pytest.approx(11 / 12)


def test_the_chance_of_an_all_or_nothing_attack_is_its_odds():
    """Whoever falls leaves its side with no move, and after a tie the foe takes the goal."""
    a, n = at(5, "white 50", "white 20", "miss @2", mp=0), at(4, "white 30")
    game = Scenario(a=a, n=n, bare=True, turn=21)
    (choice,) = tfg.advise(game.match, games=50).choices
    assert choice.odds["b"] == pytest.approx(1 / 4)
    assert choice.chance.value == pytest.approx(1 / 4, abs=0.01)


def test_an_attacks_odds_count_the_neighbours_powers_and_the_card():
    helper = at(7, mp=0, power="[own, within 1] damage +20")
    pieces = {"a": at(8, "white 40", mp=0), "b": helper, "n": at(9, "white 50", "white 80")}
    advice = tfg.advise(Scenario(hand=["X Attack"], **pieces).match, top=20, **QUICK)
    odds = {choice.text: choice.odds and choice.odds["b"] for choice in advice.choices}
    assert odds["a (A1) attacks n (B1)"] == 0.5
    assert odds["X Attack on a (A1), attack n (B1)"] == 1


def test_whole_turns_are_listed_once_each():
    game = Scenario(a=weak(7, mp=1), n=strong(9), hand=["X Attack"], bare=True)
    texts = {choice.text for choice in tfg.advise(game.match, top=20, **QUICK).choices}
    assert texts == {
        "a (A1) to 6",
        "a (A1) to 8, no attack",
        "a (A1) to 8, attack n (B1)",
        "X Attack on a (A1), then to 8, attack n (B1)",
        "X Attack on a (A1), no attack",
    }
    twins = tfg.Position.from_notation("3 Golem / 3 Eevee / top 3", rules=tfg.Rules(team_size=3))
    match = tfg.Match.from_position(twins, tfg.Rules(team_size=3))
    assert 3 * len(Decision(match).lines()) == len(match.legal_actions())


def test_a_match_may_be_asked_about_in_mid_turn_and_is_left_as_it_was():
    game = Scenario(a=strong(7), n=weak(9)).move("a", 8)
    before = game.match.legal_actions()
    advice = tfg.advise(game.match, **QUICK)
    assert {choice.text for choice in advice.choices} == {"a (A1) attacks n (B1)", "End the turn"}
    assert advice.to_json()["notation"] is None
    assert game.match.legal_actions() == before


def test_the_seed_alone_decides_and_a_margin_is_met():
    advice = tfg.advise(LINE, player="greedy", margin=0.1, workers=1)
    assert advice == tfg.advise(LINE, player="greedy", margin=0.1, workers=3)
    assert max(choice.chance.half_width for choice in advice.choices) <= 0.1
    assert advice.choices != tfg.advise(LINE, player="greedy", margin=0.1, seed=1).choices


def test_cancelled_advice_is_the_advice_so_far(cancel_when):
    advice = tfg.advise(LINE, player="greedy", games=10**9, **cancel_when(lambda p: p.estimates))
    assert advice.interrupted
    assert advice.best.chance.games == 50
    with pytest.raises(CancelledError):
        tfg.advise(LINE, **QUICK, **cancel_when(lambda now: True))


def test_the_command_advises_on_a_replays_position(cli):
    game = cli("replay", "Rush", "Wall", "--player", "greedy", "--format", "json").json
    asked = ("advise", game["turns"][2]["notation"], "--games", 20, "--player", "greedy")
    choices = cli(*asked, "--format", "json").json["choices"]
    chances = [choice["chance"] for choice in choices]
    assert len(chances) == 5
    assert chances == sorted(chances, reverse=True)
    assert all(c["interval"][0] <= c["chance"] <= c["interval"][1] for c in choices)
    printed = cli(*asked).out
    assert "Turn 4, Bottom's." in printed
    assert f"Bottom's best turn: {choices[0]['text']}." in printed
    ended = cli("advise", game["turns"][-1]["notation"])
    assert (ended.code, "game is over" in ended.err) == (2, True)


@pytest.mark.parametrize(
    ("position", "options", "said"),
    [
        (LINE.replace("Squirtle,", "Squirtle@8,"), {}, "shares spot 8"),
        ("Golem@8 / Eevee@13 / top", {"top": 0}, "top must be from 1"),
        ("Golem@13 / Eevee / top", {}, "the game is over"),
        ("Golem[wait] / Eevee / top 9", {}, "Top has no move"),
        ("Golem / Eevee / top", {"player": tfg.Computer()}, "played by the computer"),
        (3, {}, "a line of notation, a Position or a Match"),
    ],
)
def test_what_cannot_be_advised_on_is_refused(position, options, said):
    rules = tfg.Rules(team_size=6 if "Squirtle" in str(position) else 1)
    with pytest.raises(tfg.InputError, match=said):
        tfg.advise(position, rules=rules, **options)


def test_a_surrounded_figure_and_a_pending_spin_are_refused():
    game = Scenario(a=plain(8), n=plain(7), o=plain(9))
    with pytest.raises(tfg.InputError, match="Top: a: It is surrounded on 8"):
        tfg.advise(game.match.position, rules=game.match.rules)
    with pytest.raises(tfg.InputError, match="waits for a spin"):
        tfg.advise(Scenario(a=plain(8), n=plain(9)).attack("a", "n").match)


def test_names_stay_text_and_unmodelled_figures_are_named(roster):
    odd = [tfg.edit(roster, "Golem.power=unmodelled")["Golem"]]
    odd.append(tfg.Figure("<i>$x$", 2, roster["Eevee"].wheel))
    line = "<i>$x$@8 / Golem@9 / top"
    advice = tfg.advise(line, roster=odd, rules=tfg.Rules(team_size=1), **QUICK)
    assert advice.unmodelled == ("Golem",)
    assert "<i>" not in advice._repr_html_()
    assert len(tfg.plot(advice).get_yticklabels()) == len(advice.table()) == len(advice.choices)
