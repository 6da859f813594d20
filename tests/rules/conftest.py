import pytest

from tests.reference.match import ReferenceMatch
from tests.scenario import Scenario
from tfg_sim.engine.match import Match


@pytest.fixture(autouse=True, params=[Match, ReferenceMatch], ids=["engine", "reference"])
def match_type(request, monkeypatch):
    """Every rule is checked on the engine, and on the reference that the engine is held to."""
    monkeypatch.setattr(Scenario, "match_type", request.param)
    return request.param
