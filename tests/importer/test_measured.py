from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tfg_sim as tfg
from tfg_sim.importer.measured import snap


@pytest.fixture
def sheet(tmp_path):
    def write(*wheels):
        rows = ["figure;mp;attack;colour;arc;damage"]
        for name, arcs in zip("ABC", wheels, strict=False):
            rows += [f"{name};2;Hit {n};white;{arc};10" for n, arc in enumerate(arcs.split())]
        (tmp_path / "measured.csv").write_text("\n".join(rows), encoding="utf-8")
        return tmp_path / "measured.csv"

    return write


@pytest.mark.parametrize(
    "arcs",
    [
        "148 47 103 63",
        "148° 47° 103° 63°",
        "157,5 45 105 60",
        "41 13 29 17",
        "41% 12% 29% 16%",
        "0,41 0,13 0,29 0,17",
        "39 12,5 28 16",
        "41 12 29 16",
        "40 12 28 16",
    ],
)
def test_rough_arcs_in_any_unit_snap_to_the_printed_wheel(sheet, arcs):
    figure = tfg.import_roster(sheet(arcs), measured=True).roster["A"]
    assert [segment.arc for segment in figure.wheel.segments] == [40, 12, 28, 16]


@given(st.sets(st.integers(1, 23)), st.data())
def test_arcs_within_six_degrees_always_give_the_true_wheel(cuts, data):
    edges = [0, *sorted(cuts), 24]
    true = [edges[n + 1] - edges[n] for n in range(len(edges) - 1)]
    rough = [Fraction(15 * size + data.draw(st.integers(-6, 6))) for size in true]
    assert snap(rough, 360) == true


@pytest.mark.parametrize(
    ("arcs", "cause"),
    [
        ("150 45 105 45", "segment missing"),
        ("150 45 105 60 15", "listed twice"),
        ("158 45 105 60", r"segment 1 \(158\) first"),
        ("157 38 105 60", "could be 150 and 45, or 165 and 30"),
        ("150 45 105 56 4", "under half of the smallest"),
        ("14,4 " * 25, "at most 24 segments"),
    ],
)
def test_wheel_that_is_too_rough_is_refused_with_its_rows(sheet, arcs, cause):
    with pytest.raises(tfg.InputError, match=rf"rows 2-\d+: A: .*{cause}"):
        tfg.import_roster(sheet(arcs), measured=True)


def test_percent_wheel_that_lacks_a_segment_does_not_pass_as_96ths(sheet):
    with pytest.raises(tfg.InputError, match=r"C: .*in percent a wheel is 100"):
        tfg.import_roster(sheet("50 50", "25 75", "50 46"), measured=True)


def test_command_shows_each_correction_and_writes_the_snapped_roster(cli, sheet, tmp_path):
    path = sheet("148 47 105 60")
    ran = cli("import", path, "--measured", "--out", tmp_path / "mine.csv")
    assert ["A", "Hit", "0", "148°", "150°", "+2°", "40"] in map(str.split, ran.out.splitlines())
    assert "Corrected 2 of 4 arcs" in ran.out
    assert tfg.load_roster(tmp_path / "mine.csv")["A"].wheel.segments[1].arc == 12
    second = cli("import", path, "--measured", "--format", "json").json["corrections"][1]
    assert (second["measured"], second["snapped"], second["arc"]) == (47, 45, 12)
