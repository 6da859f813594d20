import re
from xml.etree import ElementTree

import pytest

import tfg_sim as tfg
from tests.odds.wheels import figure
from tfg_sim.cli.output import console
from tfg_sim.views import style
from tfg_sim.views.duel import duel_text
from tfg_sim.views.odds_table import odds_text
from tfg_sim.views.wheel import wheel_svg

SVG = "{http://www.w3.org/2000/svg}"
RAINBOW = figure("A white 24 50", "B gold 24 50", "C purple 24 2", "D blue 12", "E miss 12")


def test_segments_go_clockwise_from_the_top():
    first = ElementTree.fromstring(wheel_svg(RAINBOW)).find(f"{SVG}path").get("d")
    assert re.fullmatch(r"M0\.0 -100\.0A.* 1 100\.0 0\.0L0 0Z", first)


def test_colours_are_told_apart_without_colour():
    drawing = ElementTree.fromstring(wheel_svg(RAINBOW))
    assert {"50", "★★", "◆", "✕"} <= {text.text for text in drawing.iter(f"{SVG}text")}
    assert sum("stroke-dasharray" in path.attrib for path in drawing.iter(f"{SVG}path")) == 1


@pytest.mark.parametrize("name", ["<script>", "$x^$", "[/bold]", 'a"&b'])
def test_names_stay_text(name, capsys):
    odd = figure(f"{name} white 80 50", f"{name} gold 16 50", name=name)
    drawing = ElementTree.fromstring(wheel_svg(odd))
    assert name in [text.text for text in drawing.iter(f"{SVG}text")]
    odds, table = tfg.duel(odd, odd), tfg.odds_table([odd])
    for value in (odd, odd.wheel, tfg.Roster((odd,)), odds, table):
        assert "<script" not in value._repr_html_()
    for value in (odd, odds):
        assert tfg.plot(value)._repr_png_().startswith(b"\x89PNG")
    for text in (duel_text(odds), odds_text(table)):
        console().print(text)
        assert name in capsys.readouterr().out


def test_plot_draws_on_given_axes_and_refuses_what_has_no_chart():
    ax = style.chart()
    assert tfg.plot(RAINBOW, ax) is ax
    with pytest.raises(tfg.InputError, match="no chart"):
        tfg.plot("Pikachu")


def test_only_the_impossible_and_the_certain_are_shown_as_such():
    shown = [style.percent(rate) for rate in (0, 1e-9, 0.6694, 1 - 1e-9, 1)]
    assert shown == ["0.0%", "<0.1%", "66.9%", ">99.9%", "100.0%"]
