import pickle

import numpy as np
import pytest

import tfg_sim as tfg
from tests.players.unfitted import random_weights
from tfg_sim.players.kinds import PlayerSpec, player_spec
from tfg_sim.players.levels import LEVELS, Method
from tfg_sim.players.weights import (
    ROW_NAMES,
    SHIPPED,
    Weights,
    load_weights,
    shipped_weights,
)
from tfg_sim.runs.loop import play_pairs
from tfg_sim.runs.matchup import Matchup

UNFITTED = PlayerSpec(Method.SEARCH, 1, random_weights())


def saved_with(tmp_path, change):
    with np.load(SHIPPED) as file:
        np.savez(tmp_path / "weights.npz", **dict(file) | change(file))
    return tmp_path / "weights.npz"


def test_weights_are_found_by_name_in_any_order(tmp_path):
    path = saved_with(tmp_path, lambda file: {k: file[k][::-1] for k in file if file[k].ndim})
    assert load_weights(path).digest == shipped_weights().digest


def test_a_feature_that_the_file_lacks_weighs_nothing(tmp_path):
    new = "on_turn/condition/burned"
    path = saved_with(tmp_path, lambda f: {k: f[k][f["rows"] != new] for k in ("rows", "network")})
    changed = (load_weights(path).network != shipped_weights().network).any(axis=1)
    assert [ROW_NAMES[row] for row in np.flatnonzero(changed)] == [new]
    assert not load_weights(path).network[changed].any()


@pytest.mark.parametrize(
    "change", [lambda _: {"format": 2}, lambda file: {"terms": ["unknown", *file["terms"][1:]]}]
)
def test_weights_that_would_be_misread_are_refused(tmp_path, change):
    with pytest.raises(tfg.InputError, match="another release"):
        load_weights(saved_with(tmp_path, change))


def test_a_specification_is_its_name_and_travels_whole():
    assert player_spec(" Search ") == "search:2"
    narrow = PlayerSpec(Method.SEARCH, 2, limits=LEVELS[0])
    assert len({narrow, UNFITTED, player_spec("search:1"), player_spec("search:2")}) == 4
    for spec in (narrow, UNFITTED):
        sent = pickle.loads(pickle.dumps(spec))
        assert (sent, sent.limits, sent.weights) == (spec, spec.limits, spec.weights)


def test_each_side_plays_by_its_own_weights(roster):
    field = tfg.Field(roster)
    ahead, behind = (
        play_pairs(Matchup(field, field, player_a=a, player_b=b), 0, 30).scores.mean()
        for a, b in (("search:1", UNFITTED), (UNFITTED, "search:1"))
    )
    assert ahead > 0.9
    assert behind < 0.1


def test_weights_that_differ_in_nothing_that_matters_play_the_same_games(roster):
    field, shipped = tfg.Field(roster), shipped_weights()
    doubled = shipped.network * 2
    doubled[-1] /= 4
    twin = PlayerSpec(Method.SEARCH, 1, Weights(doubled, shipped.ordering))
    alone, together = (
        play_pairs(Matchup(field, field, player_a="search:1", player_b=b), 0, 3).turns.tolist()
        for b in ("search:1", twin)
    )
    assert alone == together
