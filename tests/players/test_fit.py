import warnings
from concurrent.futures import CancelledError

import pytest

import tfg_sim as tfg
from tests.players.boards import LANES
from tests.players.unfitted import random_weights

UNFITTED = random_weights()
RULES = tfg.Rules(board=LANES, team_size=3, turn_limit=80)


@pytest.fixture(scope="module")
def fitted(roster):
    """In place of a player that knows nothing, so that a few games teach it much."""
    with pytest.MonkeyPatch.context() as patch:
        for module in ("studies.fit", "players.kinds"):
            patch.setattr(f"tfg_sim.{module}.shipped_weights", lambda: UNFITTED)
        return tfg.fit(roster, rules=RULES, games=160, progress=False)


@pytest.fixture
def file(fitted, tmp_path):
    fitted.save(tmp_path / "My Mat.npz")
    return tmp_path / "My Mat.npz"


@pytest.fixture
def play(roster):
    field = tfg.Field(roster)
    return lambda **how: tfg.compare(field, field, **{"rules": RULES, "games": 4} | how)


def test_practice_makes_a_better_player(fitted):
    assert fitted.better
    assert "Use it" in fitted.summary


def test_saved_weights_play_as_the_fitted_player_did(fitted, file, play):
    by_name, by_object = (play(player=p).rows() for p in (f"Search@{file}", fitted.player))
    assert by_name.drop("player_a", "player_b").equals(by_object.drop("player_a", "player_b"))


def test_a_study_warns_of_a_board_that_its_player_was_not_fitted_on(file, play):
    for how in ({}, {"player": f"search@{file}", "rules": tfg.Rules()}):
        with pytest.warns(UserWarning, match="fitted on another board"):
            play(**how)
    with warnings.catch_warnings(action="error"):
        play(player=f"search@{file}")
        play(rules=tfg.Rules(team_size=3))


def test_a_studys_other_levels_have_the_weights_too(file, play):
    result = play(player=f"search@{file}", robust=True)
    players = [level.players[0].partition("#")[0] for level in result.levels]
    assert players == [f"search:{level}@{file}" for level in (1, 2, 3)]


def test_a_stored_run_replays_with_its_weights_and_notices_new_ones(file, play, tmp_path):
    how = {"player": f"search:1@{file}", "store": tmp_path / "run"}
    turns = play(**how).rows()["turns"][1]
    assert len(tfg.load_run(how["store"]).replay(1).turns) == turns
    file.write_bytes(UNFITTED.to_bytes())
    with pytest.raises(tfg.InputError, match="its player is"):
        play(**how)
    with pytest.raises(tfg.InputError, match="now holds other weights"):
        tfg.load_run(how["store"]).replay(1)
    assert tfg.load_run(how["store"]).games == 4


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("search@", "No file of weights is named"),
        ("search@missing.npz", "No such file"),
        (f"search@{__file__}", "is no file of weights"),
        ("greedy@mat.npz", "takes no weights"),
    ],
)
def test_a_bad_file_of_weights_is_named(player, cause):
    with pytest.raises(tfg.InputError, match=cause):
        tfg.Computer(player)


def test_a_fit_can_be_cancelled(roster):
    cancel = tfg.CancelToken()
    with pytest.raises(CancelledError):
        tfg.fit(roster, progress=lambda _: cancel.cancel(), cancel=cancel)


def test_the_command_writes_weights_that_other_commands_take(cli, tmp_path):
    rules, out = ("--set", "rules.turn_limit=1"), tmp_path / "mat.npz"
    assert "--out mat.npz" in cli("fit", *rules).err
    ran = cli("fit", *rules, "--games", 80, "--out", out, "--format", "json")
    assert (ran.json["score"], ran.json["better"], ran.json["practice_games"]) == (0.5, False, 80)
    assert (ran.json["games"], len(ran.json["interval"])) == (80, 2)
    assert f"--player search@{out}" in ran.err
    assert cli("compare", "Rush", "Wall", "--games", 2, "--player", f"search@{out}").code == 0
