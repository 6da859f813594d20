import json
import signal
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_is_heard():
    """A shell starts background jobs with Ctrl-C ignored, and tests that press it would hang."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the public data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def roster():
    """The starter roster."""
    from tfg_sim.files.roster import load_roster

    return load_roster()


@pytest.fixture(scope="session")
def teams(roster):
    """The built-in teams, by name."""
    from tfg_sim.files.teams import load_teams

    return load_teams(roster=roster)


@pytest.fixture
def cancel_when():
    """`study(..., **cancel_when(test))` is cancelled at the first `Progress` that passes."""
    from tfg_sim import CancelToken

    def arguments(test):
        token = CancelToken()
        return {"cancel": token, "progress": lambda now: test(now) and token.cancel()}

    return arguments


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes, and gives the path."""

    def save(content, name="roster.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return path

    return save


@dataclass(frozen=True)
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs the program in this process: `cli("duel", "A", "B", "--format", "json").json`."""
    from tfg_sim.cli import main

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(arg) for arg in args])
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return run
