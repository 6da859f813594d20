from dataclasses import replace

import pytest

from tests.analysis.made_up import PLAIN
from tfg_sim import InputError
from tfg_sim.analysis.targets import Targets
from tfg_sim.analysis.values import Value, verdict

FIGURES = [
    replace(PLAIN, name=name, rarity=rarity)
    for name, rarity in (("Mr. Mime", "C"), ("Flabébé", "c"), ("Lugia", "Legend"), ("Odd", ""))
]


@pytest.mark.parametrize(
    "written",
    [
        "C=-2%,UC=0,legend=7%,flabebe=1.5%",
        " c = −2 % ; Legend=+0.07; Flabébé=1,5%, ",
        ["C=-0,02,Legend=.07", "Flabébé=0.015"],
        {"C": -0.02, "Legend": "7%", FIGURES[1]: 0.015},
    ],
)
def test_a_figures_own_target_wins_over_its_raritys_and_the_rest_aim_at_zero(written):
    targets = Targets.of(written, FIGURES)
    assert [targets[figure] for figure in FIGURES] == [-0.02, 0.015, 0.07, 0]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("C=3", "three points are 0.03, or 3%"),
        ({"C": float("nan")}, "between -0.5 and 0.5"),
        ("Lugai=3%", "Did you mean Lugia"),
        ("Golem=3%", "Golem is in the base"),
        ("C=1%,c=2%", "two targets"),
        ("C=1%,R", "Cannot read the target 'R'"),
        ("C=high", "Cannot read"),
        ("", "Cannot read"),
        (0.03, "a text or a dict"),
    ],
)
def test_a_target_that_cannot_be_meant_is_refused(written, message):
    with pytest.raises(InputError, match=message):
        Targets.of(written, FIGURES, [replace(PLAIN, name="Golem")])


@pytest.mark.parametrize(
    ("low", "high", "target", "text"),
    [
        (0.05, 0.08, 0, "strong"),
        (0.05, 0.08, 0.07, "fair"),
        (-0.01, 0.01, 0.07, "weak"),
        (0.02, 0.04, 0, "fair or a little strong"),
        (0.02, 0.09, 0, "fair or strong"),
        (0.03, 0.05, 0.07, "fair or a little weak"),
        (-0.04, 0.04, 0, "from weak to strong"),
    ],
)
def test_a_verdict_is_against_the_target_and_says_what_it_lies_between(low, high, target, text):
    ends = low, high
    value = Value(
        sum(ends) / 2, ends, 100, "A", ends, verdict(ends, 0.03, target), 0.01, "", target
    )
    assert value.verdict_text == text
    assert value.to_json()["verdict"] == (text if " " not in text else "unclear")
