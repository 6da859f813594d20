import pytest

import tfg_sim as tfg
from tests.files import oversized
from tests.files.sheets import HEADER, raw_xlsx, zipped


@pytest.mark.parametrize("name", oversized.QUICK)
def test_input_past_a_limit_is_refused_and_the_limit_is_named(name, tmp_path):
    load = tfg.load_rules if name.endswith(".toml") else tfg.load_roster
    with pytest.raises(tfg.InputError, match=r"limit (of|is) [0-9]"):
        load(oversized.write(tmp_path, name))


def test_zip_bomb_is_refused_before_it_is_unpacked(saved):
    with pytest.raises(tfg.InputError, match="unpacks to more than the limit of 50 MB"):
        tfg.load_roster(saved(raw_xlsx(" " * 50_000_001)))


def test_xml_entities_are_never_expanded(saved):
    text = '<!DOCTYPE t [<!ENTITY a "figure">]><table>&a;</table>'
    with pytest.raises(tfg.InputError, match="damaged"):
        tfg.load_roster(saved(zipped({"content.xml": text})))


def test_wheel_at_the_limits_loads(saved):
    figure = tfg.load_roster(saved(HEADER + "\nA,9,A,white,3,9999" * 32))["A"]
    assert [segment.damage for segment in figure.wheel.segments] == [9999] * 32
