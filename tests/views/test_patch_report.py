import pytest

import tfg_sim as tfg
from tests.known_teams import play_known_teams, renamed

NAMES = ("<script>alert(1)</script>", "=1+1", "$x^$")


@pytest.fixture(scope="module")
def report(roster, tmp_path_factory):
    odd = [renamed(figure, name) for figure, name in zip(roster, NAMES, strict=False)]
    old = tfg.Roster((*roster.figures[3:12], *odd[:2]))
    new = tfg.Roster((*roster.figures[4:12], renamed(odd[0], NAMES[0], mp=4), *odd[1:]))
    with pytest.MonkeyPatch.context() as monkeypatch:
        play_known_teams(monkeypatch)
        result = tfg.diff(old, new, games=1_200, workers=1)
    return tfg.save_report(result, tmp_path_factory.mktemp("patch"))


def test_names_stay_text_in_the_sheets(report):
    sheet = (report.parent / "tables" / "changes.csv").read_text(encoding="utf-8-sig")
    assert "'=1+1" in sheet
    assert (report.parent / "charts" / "changes.png").is_file()


def test_the_page_fits_a_phone_and_its_links_lead_somewhere(report, open_page):
    page = open_page(report, width=400)
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    assert page.locator("#change-table tbody th").first.inner_text() == NAMES[0]
    assert page.locator("#new-table tbody th").inner_text() == NAMES[2]
    for link in page.locator("a[href^='#']").all():
        assert page.locator(link.get_attribute("href")).count() == 1
