"""The computer makes use of a helpful part: its figure beats a twin that lacks it."""

import pytest

import tfg_sim as tfg
from tests.twins import PARTS, twins


@pytest.mark.filterwarnings("ignore:The greedy player")
@pytest.mark.parametrize("player", ["greedy", "search:1"])
@pytest.mark.parametrize("part", ["instead of moving", "before moving", "delayed ko", "marker"])
def test_figure_with_a_helpful_part_beats_its_twin(part, player):
    better, plain, rules = twins(PARTS[part])
    score = tfg.compare(better, plain, rules=rules, player=player, games=200).score
    assert score.interval[0] > 0.5
