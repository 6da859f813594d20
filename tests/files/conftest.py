import pytest

import tfg_sim as tfg
from tests.files.sheets import CLEAN


@pytest.fixture
def clean(saved):
    return tfg.load_roster(saved(CLEAN, "clean.csv"))
