"""What every study that plays games offers a program that drives it."""

import inspect
import queue
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import fields, replace

import pytest

import tfg_sim as tfg
from tfg_sim.runs.options import RunOptions
from tfg_sim.studies.balance import values

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROSTER = tfg.Roster(tfg.load_roster().figures[:8])
TEAMS = list(tfg.load_teams().values())[:3]
FIRST = ROSTER.names[0]
STUDIES = {
    "balance": [ROSTER],
    "build": [ROSTER],
    "compare": TEAMS[:2],
    "diff": [ROSTER, tfg.edit(ROSTER, f"{FIRST}.mp=1")],
    "ladder": [ROSTER],
    "matrix": [TEAMS],
    "metagame": [TEAMS],
    "report": [ROSTER],
    "sensitivity": [ROSTER, FIRST],
    "tune": [ROSTER, FIRST],
    "tune_all": [ROSTER],
}


def run(study, *args, **options):
    quick = {"players": ["random", "greedy"]} if study == "ladder" else {"player": "greedy"}
    return getattr(tfg, study)(*args or STUDIES[study], **quick | options)


@pytest.mark.parametrize("study", STUDIES)
def test_every_study_takes_every_run_option(study):
    lacks = {field.name for field in fields(RunOptions)}
    lacks -= set(inspect.signature(getattr(tfg, study)).parameters)
    assert lacks == ({"player", "store"} if study == "ladder" else set())


def test_a_worker_thread_shows_values_narrowing_and_is_cancelled(monkeypatch):
    monkeypatch.setattr("tfg_sim.runs.session._REFRESH_SECONDS", 0)
    events, token, widths = queue.Queue(), tfg.CancelToken(), []
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(run, "balance", games=10**9, progress=events.put, cancel=token)
        try:
            while len(widths) < 2 or widths[-1] > widths[0] / 2:
                if estimates := events.get(timeout=600).estimates:
                    widths.append(estimates[FIRST].half_width)
        finally:
            token.cancel()
        result = future.result()
    assert result.interrupted
    assert result[FIRST].half_width < widths[0]


@pytest.mark.parametrize("study", STUDIES)
def test_a_cancelled_study_gives_its_result_so_far(study, cancel_when):
    result = run(study, games=10**6, **cancel_when(lambda now: now.games))
    assert result.to_json()["interrupted"]


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_cancelled_before_any_game_has_no_result(study, cancel_when):
    with pytest.raises(CancelledError):
        run(study, **cancel_when(lambda now: True))


@pytest.mark.parametrize("length", [{"margin": 0.1}, {"games": 900}])
def test_observing_changes_nothing_and_ends_on_the_result(length):
    events = []
    result = run("balance", progress=events.append, **length)
    assert result == run("balance", **length)
    assert (events[-1].done, events[-1].games) == (True, result.games)
    assert events[-1].estimates[FIRST] == result[FIRST]


@pytest.mark.parametrize("study", ["balance", "report", "diff", "tune_all"])
def test_games_that_can_determine_nothing_are_warned_of_before_any_is_played(study, cancel_when):
    warned = pytest.warns(UserWarning, match="20 games are too few to value 16 ")
    with warned, pytest.raises(CancelledError):
        run(study, games=20, **cancel_when(lambda now: True))


@pytest.mark.parametrize("study", ["balance", "report", "diff", "tune_all"])
def test_a_roster_too_large_to_value_is_refused(study, monkeypatch):
    monkeypatch.setattr(values, "MOST_FIGURES", 7)
    with pytest.raises(tfg.InputError, match=r"At most 7 figures .* 10 games are too few"):
        run(study, games=10)


@pytest.mark.parametrize("study", STUDIES)
def test_a_wrong_argument_of_any_kind_is_named_and_never_as_a_flag(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    signature = inspect.signature(getattr(tfg, study))
    for name in signature.parameters:
        for wrong in (None, 3.5, "", "~nobody9/x", [], [3], {3: 3}, ROSTER[FIRST], TEAMS[0]):
            if name == "cluster" and isinstance(wrong, str):
                continue  # an address would be tried
            token = tfg.CancelToken()
            token.cancel()
            given = signature.bind(*STUDIES[study], cancel=token).arguments | {name: wrong}
            if name == "cancel" and wrong is None:
                continue  # it would play
            with pytest.raises((tfg.InputError, CancelledError)) as raised:
                getattr(tfg, study)(**given)
            assert " --" not in str(raised.value)


@pytest.mark.parametrize("store", ["", " ", 3])
def test_a_store_needs_a_name(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(tfg.InputError):
        run("compare", games=2, store=store)
    assert not list(tmp_path.iterdir())


def test_natural_arguments_are_taken():
    assert run("matrix", None, games=2).names == tuple(tfg.load_teams())
    assert run("balance", list(ROSTER), games=60, rules=None) == run("balance", games=60)


def test_a_hash_of_part_of_a_roster_says_so():
    assert "figures in these teams)" in str(run("compare", games=2).record)
    assert "these teams" not in str(run("compare", TEAMS[0], tfg.Field(ROSTER), games=2).record)


def test_a_patch_may_add_figures_and_edit_both_roster_and_rules():
    extra, edits = replace(ROSTER[FIRST], name="Extra"), [f"{FIRST}.mp=1", "rules.turn_limit=99"]
    result = run("diff", ROSTER, add=[tfg.Roster((extra,))], edits=edits, games=2, effort="none")
    assert (result.added, result.changed) == (("Extra",), (FIRST,))
    assert (result.patch.old.rules, result.record.rules.turn_limit) == (tfg.Rules(), 99)


def test_only_a_report_is_resumed_as_one(tmp_path):
    run("compare", games=2, store=tmp_path)
    with pytest.raises(tfg.InputError, match="games of compare, not of a report"):
        tfg.resume_report(tmp_path)


def test_importing_ipykernel_puts_no_bar_on_standard_output(monkeypatch, capsys):
    pytest.importorskip("ipykernel")
    monkeypatch.setattr("tfg_sim.runs.terminal._DELAY", 0)
    run("compare", games=2_000)
    assert capsys.readouterr().out == ""
