import pytest

import tfg_sim as tfg
from tests.files.sheets import CLEAN


@pytest.fixture
def saved(tmp_path):
    """Saves text or bytes, and gives the path."""

    def save(content, name="roster.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return path

    return save


@pytest.fixture
def clean(saved):
    return tfg.load_roster(saved(CLEAN, "clean.csv"))
