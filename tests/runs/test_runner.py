from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tfg_sim as tfg
from tfg_sim.game.team import Field
from tfg_sim.runs.columns import COLUMNS, join, pairs_of
from tfg_sim.runs.loop import play_pairs
from tfg_sim.runs.matchup import Matchup
from tfg_sim.runs.progress import CancelToken
from tfg_sim.runs.ranges import Ranges
from tfg_sim.runs.rematch import Rematch
from tfg_sim.runs.runner import Runner
from tfg_sim.runs.workers import Threads


@pytest.fixture
def matchups(roster):
    side = Field(roster)
    return [Matchup(side, side, player_a="random", player_b="random", seed=n) for n in range(3)]


@pytest.mark.parametrize(("threads", "task_seconds"), [(1, 0), (2, 0.001), (3, 10)])
def test_blocks_are_the_same_however_the_work_is_cut(matchups, threads, task_seconds):
    workers = Threads(threads)
    workers.task_seconds = task_seconds
    with closing(workers), closing(Runner(workers)) as runner:
        blocks = list(runner.play(matchups, range(5, 50), block=20))
    ranges = (range(5, 25), range(25, 45), range(45, 50))
    assert [(n, pairs_of(games)) for n, games in blocks] == [
        (n, r) for r in ranges for n in range(3)
    ]
    for number, matchup in enumerate(matchups):
        found, alone = join([g for n, g in blocks if n == number]), play_pairs(matchup, 5, 45)
        for column in COLUMNS:
            assert np.array_equal(getattr(found, column), getattr(alone, column)), column


def test_a_retired_matchup_gives_no_more_blocks_while_the_others_go_on(matchups):
    seen, retired = [], set()
    with closing(Threads(2)) as threads, closing(Runner(threads)) as runner:
        for number, _ in runner.play(matchups, range(10**9), retired, block=10):
            seen.append(number)
            if seen.count(number) > number:
                retired.add(number)
    assert seen == [0, 1, 2, 1, 2, 2]


def test_a_cancel_leaves_an_unbroken_start_of_the_range(matchups):
    blocks, token = [], CancelToken()
    with closing(Threads(2)) as threads, closing(Runner(threads, None, token)) as runner:
        for _, games in runner.play(matchups[:1], range(10**9)):
            blocks.append(games)
            token.cancel()
        assert not list(runner.play(matchups, range(10)))
    pairs = join(blocks).pair[::2]
    assert np.array_equal(pairs, np.arange(len(pairs)))


ranges = st.builds(lambda start, n: range(start, start + n), st.integers(0, 30), st.integers(1, 9))


@given(st.lists(ranges), ranges)
def test_ranges_behave_as_a_set_of_pairs(added, wanted):
    held, numbers = Ranges(added), set().union(*added)
    assert [n for part in held for n in part] == sorted(numbers)
    assert [n for gap in held.missing(wanted) for n in gap] == sorted(set(wanted) - numbers)


def versions(roster, edited, player="search:1"):
    return [Matchup(Field(r), Field(r), player_a=player, player_b=player) for r in (roster, edited)]


@pytest.mark.parametrize("player", ["random", "greedy", "search:2"])
def test_games_taken_over_from_the_old_version_are_those_that_the_new_one_plays(roster, player):
    old, new = versions(roster, tfg.edit(roster, "Doduo.mp=2", "Lugia.2.damage=10"), player)
    with closing(Threads(2)) as threads, closing(Runner(threads)) as runner:
        blocks = list(runner.play([old, new], range(5, 40), block=20, followers=[1]))
    found, alone = join([games for n, games in blocks if n == 1]), play_pairs(new, 5, 35)
    assert all(np.array_equal(getattr(found, name), getattr(alone, name)) for name in COLUMNS)


def test_a_rematch_plays_just_the_pairs_that_hold_an_edited_figure(roster):
    old, new = versions(roster, tfg.edit(roster, "Doduo.mp=2"), "random")
    games = play_pairs(Rematch.of(old, new), 0, 50)
    holding = (games.figures == [f.name for f in new.figures].index("Doduo")).any(axis=(1, 2))
    assert 0 < holding.sum() < len(games) == 100
    assert np.array_equal(games.turns > 0, holding)


def test_other_teams_rules_players_or_luck_make_no_rematch(roster):
    old, _ = versions(roster, roster)
    kin = Field(roster.with_figures(replace(roster["Doduo"], species="Lugia")))
    sides = kin, Field(roster[1:]), Field(roster, (roster["Doduo"],)), Field(roster, cards=())
    others = [{"a": side, "b": side} for side in sides]
    others += [{"seed": 1}, {"player_b": "greedy"}, {"rules": tfg.Rules(turn_limit=99)}]
    assert not any(Rematch.of(old, replace(old, **other)) for other in others)
