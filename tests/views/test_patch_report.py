import re

import pytest

import tfg_sim as tfg
from tests.known_teams import play_known_teams, renamed
from tfg_sim.game.wording import points, span

NAMES = ("<script>alert(1)</script>", "=1+1", "$x^$")


@pytest.fixture(scope="module")
def result(roster):
    odd = [renamed(figure, name) for figure, name in zip(roster, NAMES, strict=False)]
    old = tfg.Roster((*roster.figures[3:12], *odd[:2]))
    new = tfg.Roster((*roster.figures[4:12], renamed(odd[0], NAMES[0], mp=4), *odd[1:]))
    old, new = (tfg.Roster((*one.figures, roster["Lugia"])) for one in (old, new))
    new = tfg.edit(new, "Lugia.Aeroblast.damage=40")
    with pytest.MonkeyPatch.context() as monkeypatch:
        play_known_teams(monkeypatch)
        return tfg.diff(old, new, games=1_200, workers=1)


@pytest.fixture(scope="module")
def report(result, tmp_path_factory):
    return tfg.save_report(result, tmp_path_factory.mktemp("patch"))


def test_names_stay_text_in_the_sheets(report):
    sheet = (report.parent / "tables" / "changes.csv").read_text(encoding="utf-8-sig")
    assert "'=1+1" in sheet
    assert (report.parent / "charts" / "changes.png").is_file()


def test_the_page_fits_a_phone_and_its_links_lead_somewhere(report, open_page):
    page = open_page(report, width=400)
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    assert NAMES[0] in page.locator("#change-table tbody bdi").all_inner_texts()
    assert page.locator("#new-table tbody th").inner_text() == NAMES[2]
    for link in page.locator("a[href^='#']").all():
        assert page.locator(link.get_attribute("href")).count() == 1


def test_the_edit_is_told_in_the_findings_and_marked_on_both_wheels(report, open_page):
    page = open_page(report)
    told = page.inner_text("#findings").partition("Lugia: Aeroblast 70 to 40. Its value")[2]
    assert re.match(r"[^:]+?\. It is now worth [^)]+\), [a-z ]+(fair|strong|weak)\.", told)
    card = page.locator(".edits .card", has_text="Lugia")
    assert card.locator("li.edited .chip").all_inner_texts() == ["70", "70", "40", "40"]
    assert card.locator(".wheel .marked").count() == 4
    assert page.locator("h4 .edited").all_inner_texts() == ["MP 2", "MP 4"]


def test_every_bar_has_one_scale_and_its_axis(report, open_page):
    page = open_page(report)
    axes = page.locator("table:has(.bar)").evaluate_all(
        "all => all.map(table => table.querySelector('.axis').innerHTML)"
    )
    zeros = page.locator(".bar").evaluate_all(
        "all => all.map(bar => bar.style.getPropertyValue('--zero'))"
    )
    assert len(axes) > 2
    assert len(set(axes)) == len(set(zeros)) == 1
    assert f'left:{zeros[0]}">0<' in axes[0]


def test_the_intervals_shown_are_those_that_decide(report, result, open_page):
    page, change = open_page(report), result["Lugia"]
    row = page.locator("#change-table tr", has_text="Lugia").inner_text().replace("−", "-")
    for value in (change, change.before, change.after):
        assert span(value.corrected_interval, points) in row
    starter = page.locator("#health-table tbody tr").first.inner_text().replace("−", "-")
    assert span(result.health.corrected("starter_score").interval, points) in starter


def test_a_phone_shows_before_after_and_the_bar(report, open_page):
    cells = open_page(report, width=390).locator(":is(#change-table, #new-table, #health-table) td")
    assert max(cells.evaluate_all("all => all.map(td => td.getBoundingClientRect().right)")) <= 390
