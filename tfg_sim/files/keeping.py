"""Keep someone's work before a new file takes its place."""

from __future__ import annotations

import io
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tfg_sim.files.collection import heads_a_collection
from tfg_sim.files.columns import LAYOUT
from tfg_sim.files.output import is_stream, replacing
from tfg_sim.files.paths import FilePath, user_path
from tfg_sim.files.real_games import heads_real_games
from tfg_sim.files.sheets.workbooks import DAMAGE, read_workbook
from tfg_sim.files.text import decode, read_bytes
from tfg_sim.game.errors import InputError

_TOML_LINE = re.compile(r"(?mi)^[ \t]*(\[ ?(teams?|rules|cards?|board)\b|(teams\.\S+|\w+) *=)")
_PROPERTIES = "docProps/core.xml"  # of a workbook: who saved it, and when
# XlsxWriter leaves no name and one time. A program that saves the workbook again changes that.
_NEVER_EDITED = re.compile(
    rb"<dc:creator></dc:creator><cp:lastModifiedBy></cp:lastModifiedBy>"
    rb"<dcterms:created[^>]*>([^<]+)</dcterms:created><dcterms:modified[^>]*>\1<"
)


@contextmanager
def keeping_work(path: FilePath, say: Callable[[str], object]) -> Iterator[None]:
    """If the block replaces someone's work with something else, that stays as `NAME.1.csv`."""
    file = user_path(path)
    if not is_work(file):
        yield
        return
    names = (file.with_name(f"{file.stem}.{number}{file.suffix}") for number in count(1))
    copy = next(name for name in names if not (name.is_symlink() or name.exists()))
    with replacing(copy) as temporary:  # first, so that no crash can lose it
        shutil.copyfile(file, temporary)
    with suppress(OSError):
        shutil.copystat(file, copy)
    try:
        yield
    finally:
        if _contents(copy) == _contents(file):
            copy.unlink()
        else:
            say(f"Kept the old {file} as {copy}.")


def is_work(file: Path) -> bool:
    """Whether this is a file that people type, however faulty, or an edited workbook."""
    if not file.is_file() or is_stream(file) or not file.stat().st_size:
        return False
    try:
        with file.open("rb") as opened:
            start = opened.read(200_000)
        if start.startswith(b"PK") or file.suffix.lower() in (".xlsx", ".ods"):
            return not _is_result_workbook(read_bytes(file))
        text = decode(start)[0]
    except (InputError, *DAMAGE):  # what cannot be read may be anything
        return file.suffix.lower() != ".png"
    rows = (re.split("[,;\t|]", line, maxsplit=200) for line in text.splitlines()[:400])
    is_toml = file.suffix.lower() == ".toml" or _TOML_LINE.search(text)
    return bool(is_toml) or any(map(_heads_work, rows))


def _is_result_workbook(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(_PROPERTIES) as properties:
        if not _NEVER_EDITED.search(properties.read(10_000)):
            return False
    first, *others = read_workbook(data)
    rows = list(first.rows.values())[:200]
    return not others and not any(_heads_work(list(row.values())) for row in rows)


def _heads_work(cells: list[str]) -> bool:
    return _heads_a_roster(cells) or heads_real_games(cells) or heads_a_collection(cells)


def _heads_a_roster(cells: list[str]) -> bool:
    """Two of the six headings may be mistyped or missing."""
    return len(LAYOUT.columns(dict(enumerate(cells))).keys() & LAYOUT.required) >= 4


def _contents(file: Path) -> object:
    """What a file holds, less its kind of line end or a workbook's time of saving."""
    data = file.read_bytes()
    with suppress(*DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (part for part in archive.infolist() if part.filename != _PROPERTIES)
        return {part.filename: (part.file_size, part.CRC) for part in parts}
    return data.replace(b"\r\n", b"\n")
