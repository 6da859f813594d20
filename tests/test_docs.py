"""The README and the manual say what is true."""

import re
import shlex
from pathlib import Path

import pytest
import typer

import tfg_sim as tfg
from tfg_sim.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = typer.main.get_command(app).commands


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    found = (re.search(r"(?:^|--from \. )tfg-sim (\w.*)", line) for line in lines)
    return [shlex.split(line[1], comments=True) for line in found if line]


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)
    assert names["tfg"] is tfg


@pytest.mark.parametrize("page", pages_with("sh"))
def test_the_commands_shown_have_those_options(page):
    for name, *words in commands(page):
        known = {flag for option in COMMANDS[name].params for flag in option.opts} | {"--help"}
        assert {word for word in words if word.startswith("--")} <= known, (name, words)


def test_the_readmes_commands_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = commands(PAGES[0])
    assert {words[0] for words in shown} >= {"report", "duel", "compare"}
    for words in shown:
        if words[0] in ("report", "compare", "duel", "matrix", "replay", "show", "figures"):
            sampled = "--games" in {option.opts[0] for option in COMMANDS[words[0]].params}
            ran = cli(*words, *["--games", "20"] * sampled)
            assert ran.code == 0, (words, ran.err)
    assert (tmp_path / "report" / "index.html").exists()


def test_the_readme_shows_what_its_duel_prints(roster):
    odds = tfg.duel(roster["Charizard"], roster["Pikachu"])
    assert f"# {odds.knocked_out.b}" in PAGES[0].read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_manual_lists_the_whole_public_api():
    table = (ROOT / "docs" / "api.md").read_text("utf-8").split("## Two promises")[0]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|.*", table, re.M)))
    assert sorted(listed) == tfg.__all__
