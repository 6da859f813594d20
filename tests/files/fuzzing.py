"""Feed the readers damaged input. Each must give a clear error, or a value that survives saving.

`python -m benchmarks.fuzz` does so at length.
"""

from __future__ import annotations

import io
import random
import re
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import tfg_sim as tfg
from tests.english.fuzzing import fuzz_english
from tests.importer.fuzzing import fuzz_import
from tfg_sim.files.collection import load_collection
from tfg_sim.files.output import csv_text
from tfg_sim.files.roster import read_sheet, sheet_rows
from tfg_sim.files.text import builtin_file
from tfg_sim.game.language.parse import parse_effect, parse_power
from tfg_sim.game.legal.warnings import roster_warnings

# fmt: off
AWKWARD = (
    "", " ", "0", "-1", "1e99", "9" * 30, "0.5", "1,5", "1/0", "1/3", "nan", "inf", "²", "٣", "½",
    "25%", "90°", "50x", "★★", "'", '"', ",", ";", ":", ".", "/", "[", "]", "[]", "{}", "=", "-",
    "\t", "\n", "\r", "\0", "\x1b[31m", "\ufeff", "\u0301", "İ", "ſ", "ß", "Ã©", "♀", "=1+1", "#",
    "#REF!", "Total", "none", "sep=;", "<r>", "&", "true", "field", "x" * 90,
)
PHRASES = (
    "if won and healthy and with [own, species Reshiram]: remove foe", "endure 100+; endure 60",
    "if foe is [type Fire/Water, asleep]: ko one [enemy, within 2] on miss/damage 70",
    "swap one [own, on bench] then charge self +50 then guard [own, knows Round]",
    "throw 1-2 then push [behind foe] 2-3 then retreat 0-1", "repeat once +20; unmodelled",
    "damage +20 for Ember per [own, in center] when attacking and beside Mime Jr.", "boost x2",
    "[enemy, within 2] mp -1 per Plusle; mp +1 from bench; gold when afflicted; damage x2",
    "after battle: if at entry: wait foe 3; when attacked: may bench self then wait self",
    "respin foe on purple; shift 2; straight 2; passable [type Water]; pass-through [own]",
    "immune poisoned/wait/push; recovers asleep; start wait 9; no-limit; neighbouring foes -10",
)
# fmt: on
RULES = """turn_limit = 200
trainer_miss = "1/12"
wait = "next-turn"
no_return = true
[board]
spots = [[0, 0], [1, 0], [1, 1], [0, 1.5]]
lines = [[0, 1], [1, 2], [2, 3], [3, 0]]
entries = { top = [1], bottom = [3] }
goals = [0, 2]
[card."Big Hit"]
kind = "X Attack"
amount = 50
"""
EDITS = ("Doduo.mp=2", "Doduo.2.arc+=4 from 1", "Doduo.Dodge.colour=white", "rules.turn_limit=9")
_TOKEN = re.compile(r"\w+|\W")


def mutate(rng: random.Random, text: str, words: Sequence[str] = ()) -> str:
    """A few words dropped, doubled, swapped or replaced."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
        here, there = rng.randrange(len(tokens)), rng.randrange(len(tokens))
        word = rng.choice(rng.choice((AWKWARD, words or tokens)))
        match rng.randrange(6):
            case 0:
                tokens[here] = ""
            case 1:
                tokens[here:here] = tokens[there : there + rng.randrange(1, 20)]
            case 2:
                tokens[here], tokens[there] = tokens[there], tokens[here]
            case 3:
                tokens.insert(here, word)
            case _:
                tokens[here] = word
    return "".join(tokens)


def damage(rng: random.Random, data: bytes) -> bytes:
    """A few bytes overwritten, or the end cut off."""
    if rng.random() < 0.2:
        return data[: rng.randrange(len(data) + 1)]
    changed = bytearray(data or b" ")
    for _ in range(rng.randint(1, 4)):
        changed[rng.randrange(len(changed))] = rng.randrange(256)
    return bytes(changed)


@cache
def _phrases() -> tuple[list[str], list[str]]:
    roster = tfg.load_roster()
    cells = {str(f.power) for f in roster} | {
        str(s.effect) for f in roster for s in f.wheel.segments
    }
    texts = [*sorted(cells), *PHRASES * 4]
    return texts, _TOKEN.findall(" ".join(texts))


def fuzz_effect(rng: random.Random) -> bool:
    texts, words = _phrases()
    text = mutate(rng, "; ".join(rng.sample(texts, rng.choice((1, 1, 1, 2)))), words)
    accepted = False
    for parse in (parse_effect, parse_power):
        try:
            value = parse(text)
        except tfg.InputError:
            continue
        try:
            assert parse(str(value)) == value, text
        except tfg.InputError as error:
            raise AssertionError(f"{text!r} does not read back: {error}") from None
        accepted = True
    return accepted


@cache
def _workbooks() -> list[dict[str, str]]:
    """The parts of a small XLSX and a small ODS."""
    figures = tfg.load_roster().figures[:2]
    with tempfile.TemporaryDirectory() as folder:
        tfg.save_roster(figures, path := Path(folder, "roster.xlsx"))
        with zipfile.ZipFile(path) as book:
            names = [name for name in book.namelist() if re.search("sheet|book|Strings", name)]
            xlsx = {name: book.read(name).decode("utf-8") for name in names}
    cell = (
        '<table-cell number-columns-repeated="1" number-rows-spanned="1"{}><p>{}</p></table-cell>'
    )
    rows = (
        '<table-row number-rows-repeated="1">'
        + "".join(cell.format(f' value="{c}"' if isinstance(c, int) else "", c) for c in row)
        + "</table-row>"
        for row in sheet_rows(figures)
    )
    return [xlsx, {"content.xml": f'<table name="Roster">{"".join(rows)}</table>'}]


def _damaged_roster(rng: random.Random) -> bytes:
    if rng.random() < 0.3:
        parts = dict(rng.choice(_workbooks()))
        name = rng.choice(sorted(parts))
        parts[name] = mutate(rng, parts[name])
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in parts.items():
                archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
        return data.getvalue()
    figures = rng.sample(tfg.load_roster().figures, rng.randint(1, 3))
    text = mutate(rng, csv_text(sheet_rows(figures), separator=rng.choice(",;\t")))
    return text.encode(rng.choice(("utf-8", "utf-8", "utf-16", "utf-16-be", "cp1252")), "replace")


def fuzz_roster(rng: random.Random) -> bool:
    data = _damaged_roster(rng)
    reading = read_sheet(damage(rng, data) if rng.random() < 0.2 else data)
    list(roster_warnings(reading.figures, reading.rows, tfg.Rules(), reading.figures))
    if not reading.errors:
        saved = csv_text(sheet_rows(reading.figures))
        assert read_sheet(saved.encode("utf-8")).figures == reading.figures, saved
    return not reading.errors


def fuzz_settings(rng: random.Random) -> bool:
    """Teams, rules and collection files, team lists and edits."""
    teams = builtin_file("teams.toml").read_text(encoding="utf-8")[:420].rpartition("\n\n")[0]
    suffix, text, load = rng.choice(
        (
            (".toml", RULES, tfg.load_rules),
            (".toml", teams, tfg.load_teams),
            (".toml", '[figures]\nPikachu = 2\n[cards]\n"X Attack" = 1', load_collection),
            (".csv", "figure,count\nPikachu,2\nGolem,1\nX Attack,1", load_collection),
            (".txt", "2x Pikachu\nGolem 3\nZubat,2", load_collection),
            ("", "3x Pikachu,Golem,Zubat x2,X Attack", tfg.find_team),
            ("", rng.choice(EDITS), lambda text: tfg.edit(tfg.load_roster(), text)),
        )
    )
    with tempfile.TemporaryDirectory() as folder, suppress(tfg.InputError):
        path = Path(folder, f"input{suffix}")
        path.write_text(text := mutate(rng, text), encoding="utf-8")
        load(path if suffix else text)
        return True
    return False


# A target tries one input and says whether it was accepted. Any exception is a fault.
TARGETS: dict[str, Callable[[random.Random], bool]] = {
    "effect": fuzz_effect,
    "roster": fuzz_roster,
    "settings": fuzz_settings,
    "import": fuzz_import,
    "english": fuzz_english,
}


def attempt(target: str, seed: int, number: int) -> bool:
    """One input, which the same three values always bring back."""
    return TARGETS[target](random.Random(f"{target} {seed} {number}"))
