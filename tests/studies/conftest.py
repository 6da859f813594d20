import pytest

from tests.known_values import play_known_games


@pytest.fixture(scope="module")
def played():
    """Until the module ends, games are those of `tests.known_values`. It gathers them."""
    with pytest.MonkeyPatch.context() as patch:
        yield play_known_games(patch)
