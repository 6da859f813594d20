"""The exact odds against calculations that share no code with them."""

import csv
from fractions import Fraction
from itertools import islice, product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.odds.wheels import die, figure, judge
from tfg_sim.files.roster import load_roster
from tfg_sim.odds.damage import Geometric
from tfg_sim.studies.duel.duel import duel


def test_every_expected_duel_matches(shared):
    roster = load_roster(shared / "data" / "duel-2017-05.csv")
    with (shared / "expected" / "duels.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) > 300
    for row in rows:
        conditions = {name: row[name] for name in ("a_condition", "b_condition")}
        odds = duel(roster[row["a"]], roster[row["b"]], **conditions)
        for kind in ("spin", "knocked_out"):
            for outcome, chance in getattr(odds, kind)._asdict().items():
                assert chance == pytest.approx(float(row[f"{kind}_{outcome}"]), abs=1e-9), row


def segments(colour, strengths):
    return st.builds(f"Attack {colour} {{}} {{}}".format, st.integers(1, 40), strengths)


PLAIN_FIGURES = st.lists(
    st.one_of(
        *(segments(colour, st.sampled_from((0, 10, 50, 51))) for colour in ("white", "gold")),
        *(segments(colour, st.just(0)) for colour in ("miss", "blue")),
        segments("purple", st.integers(1, 3)),
    ),
    min_size=1,
    max_size=8,
).map(lambda texts: figure(*texts))


@given(PLAIN_FIGURES, PLAIN_FIGURES)
def test_icepool_agrees_on_plain_wheels(a, b):
    chance = icepool.map(judge, die(a.wheel), die(b.wheel), star=False).probability
    odds = duel(a, b)
    wins = [chance((side, True)) + chance((side, False)) for side in ("a", "b", "tie")]
    assert list(odds.spin) == wins
    assert odds.knocked_out[:3] == (chance(("b", True)), chance(("a", True)), 0)


SERIES = st.integers(0, 40).map(lambda damage: Geometric(Fraction(1), damage)) | st.builds(
    Geometric,
    st.just(Fraction(1)),
    st.integers(0, 40),
    st.integers(1, 12),
    st.sampled_from((Fraction(1, 4), Fraction(1, 2), Fraction(3, 5))),
)


def terms(series):
    damage, chance = series.first, float(series.weight * (1 - series.ratio))
    while chance:
        yield damage, chance
        damage, chance = damage + series.step, chance * float(series.ratio)


@given(SERIES, SERIES)
def test_closed_forms_agree_with_adding_up_terms(x, y):
    pairs = list(product(islice(terms(x), 70), islice(terms(y), 70)))
    above = sum(p * q for (i, p), (j, q) in pairs if i > j)
    assert x.chance_above(y) == pytest.approx(above, abs=1e-12)
    mean_below = sum(i * p * q for (i, p), (j, q) in pairs if i < j)
    parts = (term for part in x.part_below(y) for term in islice(terms(part), 70))
    assert sum(i * p for i, p in parts) == pytest.approx(mean_below, abs=1e-9)
