import pytest

from tests.views.conftest import browser as browser
from tests.web.serving import Running


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts a workbench. Each of one test has the same files and state folder."""
    monkeypatch.setenv("TFG_SIM_STATE", str(tmp_path / "state"))
    started = []

    def start(**settings):
        started.append(Running(tmp_path, **settings))
        return started[-1]

    yield start
    for one in started:
        one.stop()


@pytest.fixture
def web(serve):
    return serve()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One workbench for a module's tests, which so share the games that it has played."""
    folder = tmp_path_factory.mktemp("workbench")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("TFG_SIM_STATE", str(folder / "state"))
        running = Running(folder)
    running.wait_for_engine()
    yield running
    running.stop()
