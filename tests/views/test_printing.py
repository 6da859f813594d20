"""The printed set, read back from its PDF."""

import math
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from matplotlib.image import imread

import tfg_sim as tfg
from tests.scenario import figure
from tfg_sim.english.writing import effect_text, power_text
from tfg_sim.views.printing import lettering
from tfg_sim.views.printing.cards import Cutter
from tfg_sim.views.printing.mat import Mat

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's tools")
DOTS = 4  # in a millimetre


def poppler(*words):
    return subprocess.run(list(map(str, words)), capture_output=True, check=True).stdout.decode()


def pages(path):
    return [" ".join(page.split()) for page in poppler("pdftotext", "-raw", path, "-").split("\f")]


def test_the_set_has_every_part_in_real_text(cli, roster, tmp_path):
    out, edit = tmp_path / "set.pdf", "Lugia.Aeroblast.damage=40"
    assert cli("print", "lugia", "Beedrill", "Lugia", "--set", edit, "--out", out).code == 0
    *cut, a, b, c, d, scores, _ = pages(out)
    cut = " ".join(cut)
    assert cut.count("Lugia MP 2 · EX · Psychic/Flying") == cut.count("White 40: Aeroblast") == 2
    assert effect_text(roster["Lugia"].wheel.segments[2].effect) in cut
    assert [cut.count(f"{card.name} Trainer card") for card in tfg.Rules().deck] == [2] * 8
    assert "+30 damage" in cut
    assert "50 mm across, which is tfg-sim's own choice" in cut
    assert all("The mat: row" in page for page in (a, b, c, d))
    assert "team a team b starter winner turns players" in scores
    assert "(A4)" in poppler("pdfinfo", out)


def test_the_wheel_and_the_ruler_measure_true(tmp_path):
    out = tmp_path / "one.pdf"
    tfg.print_and_play(figure("purple 1"), out, paper="Letter", wheel_size=64, parts="wheels")
    assert "612 x 792" in poppler("pdfinfo", out)
    poppler("pdftoppm", "-r", 25.4 * DOTS, "-gray", "-png", "-singlefile", out, tmp_path / "page")
    dark = np.atleast_3d(imread(tmp_path / "page.png"))[..., 0] < 0.6

    def longest_line(rows):
        edges = np.flatnonzero(np.diff(np.pad(rows, ((0, 0), (1, 1))).ravel()))
        return (edges[1::2] - edges[::2]).max() / DOTS

    left_column = dark[45 * DOTS : 200 * DOTS, 12 * DOTS : 105 * DOTS]
    assert np.ptp(np.flatnonzero(left_column.sum(0) > 7 * DOTS)) / DOTS == pytest.approx(64, abs=1)
    assert longest_line(dark[-20 * DOTS :]) == pytest.approx(100, abs=0.5)


def test_odd_names_long_texts_and_unmodelled_parts_are_all_there(tmp_path):
    effect = " then ".join(["inflict one [enemy, within 2, type Fire/Water] poisoned"] * 8)
    segments = [f"white {10 * n}: {effect}" for n in range(1, 9)]
    odd = figure(*segments, "Hex purple 1: unmodelled", name="Пикачу $x^$ " + "W" * 60)
    odd = replace(odd, power=figure(power="immune asleep; unmodelled").power)
    text = " ".join(pages(tfg.print_and_play([odd], tmp_path / "odd.pdf", parts=["wheels"])))
    assert odd.name.replace(" ", "") in text.replace(" ", "")
    assert "Purple, 1 star: Hex 11% † Not modelled: it has an effect" in text
    assert f"{power_text(figure(power='immune asleep').power)} † Not modelled" in text
    cards = list(Cutter(50, 63, 250).figure(odd))
    assert len(cards) > 1
    for card in cards:
        assert card.height <= 250
        ends = (w.at[0] + lettering.width(w.text, w.size, w.bold) for w in card.texts())
        assert max(ends) <= 63


def test_letters_that_no_font_has_get_one_warning(tmp_path):
    with pytest.warns(UserWarning, match="No installed font") as warned:
        tfg.print_and_play(figure(name="\U0003134a"), tmp_path / "box.pdf", parts="wheels")
    assert len(warned) == 1


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("stretch", [1, 0.3, 40])
def test_wheels_fit_on_any_mat_and_the_mat_on_its_pages(stretch, turn):
    board = tfg.Rules().board
    board = replace(board, spots=[(stretch * x - 7, y) for x, y in board.spots])
    mat = Mat(tfg.Rules(board=board), 40, turn)
    shapes = [mark for mark in mat.drawn().marks if hasattr(mark, "path")]
    spots = [shape.path.get_extents().get_points().mean(0) for shape in shapes if shape.fill]
    assert len(spots) == len(board.spots)
    assert 40 < min(math.dist(a, b) for a, b in combinations(spots, 2)) < 50
    reach = np.abs(np.vstack([shape.path.get_extents().get_points() for shape in shapes])).max(0)
    assert (2 * reach <= np.multiply(mat.grid((190, 266)), (190, 266))).all()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Lugai"], "Lugia"),
        (["--wheel-size", "5"], "25 to 150 mm"),
        (["--parts", "mat,dice"], "no part 'dice'"),
        (["--parts", "cards", "--set", "rules.cards=0"], "nothing to print"),
        (["--out", "set.png"], ".pdf"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(cli, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    ran = cli("print", *words)
    assert (ran.code, cause in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_mat_of_too_many_pages_is_refused(tmp_path):
    board = tfg.Rules().board
    rules = tfg.Rules(board=replace(board, spots=[(0.99, 0), *board.spots[1:]]))
    with pytest.raises(tfg.InputError, match="the most is 100"):
        tfg.print_and_play([], tmp_path / "mat.pdf", rules=rules)
