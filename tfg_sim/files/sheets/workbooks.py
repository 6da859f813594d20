"""XLSX and ODS, streamed.

A roster needs only the cells' text, which these readers collect within a budget. The calamine
libraries (fastexcel 0.22, python-calamine 0.11) do not serve:

- They lay a sheet out as a full rectangle. For a 5 kB file with one stray cell at ZY1048576,
  fastexcel aborts the process asking for 23 GB, and python-calamine refuses the file.
- python-calamine reads a failed formula as an empty cell, so an attack would lose its effect.
- fastexcel gives no merged cells, and python-calamine none for ODS.
- Neither gives number formats, so 25% arrives as 0.25 and 90° as 90.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import unquote
from xml.parsers import expat

from tfg_sim.files.sheets import formats
from tfg_sim.files.sheets.grid import (
    MAX_CELL_LENGTH,
    MAX_CELLS,
    UNCALCULATED,
    Budget,
    Grid,
    failed_formula,
)
from tfg_sim.game.errors import InputError
from tfg_sim.game.limits import MAX_FILE_BYTES
from tfg_sim.game.text import tidy

_MAX_ELEMENTS = 2 * MAX_CELLS
_MAX_DEPTH = 100
_ODS_CELLS = ("table-cell", "covered-table-cell")
_ODS_ASIDES = ("annotation", "frame", "custom-shape", "shapes", "ruby-text", "dde-links")
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,  # a password, or an unknown compression
    ValueError,
)

Attributes = dict[str, str]


def read_workbook(data: bytes) -> list[Grid]:
    """The sheets in order."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            package = _Package(archive)
            if grids := _read_xlsx(package):
                return grids
            if "content.xml" in package.parts:
                package.parse("content.xml", ods := _Ods())
                return ods.grids
    except InputError:
        raise
    except DAMAGE:
        raise InputError("the workbook is damaged.", "Open it and save it again.") from None
    raise InputError("it is not an XLSX or ODS workbook.", "Save or export it as XLSX or CSV.")


class _Handler:
    """Takes XML events. `path` holds the open elements, without their prefixes."""

    def __init__(self) -> None:
        self.path: list[str] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        """An element opens."""

    def end(self, tag: str) -> None:
        """An element closes."""

    def text(self, text: str) -> None:
        """Text stands inside the last element of `path`."""


class _Package:
    """The XML parts of a zip file."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.parts = {part.filename.lower().replace("\\", "/"): part for part in archive.infolist()}
        self.unpacked = self.elements = 0

    def parse(self, name: str, handler: _Handler) -> None:
        part = self.parts[name]
        self.unpacked += part.file_size  # zipfile yields no more than a part declares
        if self.unpacked > MAX_FILE_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_FILE_BYTES / 1e6:g} MB.")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # only these unpack in bounded pieces

        def start(tag: str, attributes: Attributes) -> None:
            self.elements += 1
            if len(handler.path) > _MAX_DEPTH:
                raise InputError(f"its XML is nested past the limit of {_MAX_DEPTH} levels.")
            if self.elements > _MAX_ELEMENTS:
                raise InputError(f"it holds more than the limit of {MAX_CELLS:,} cells.")
            handler.path.append(tag.rpartition(":")[2])
            handler.start(handler.path[-1], attributes)

        def refuse_doctype(*_: object) -> None:
            raise expat.ExpatError  # no workbook has one, and its entities could expand

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: handler.end(handler.path.pop())
        parser.CharacterDataHandler = handler.text
        parser.StartDoctypeDeclHandler = refuse_doctype
        with self.archive.open(part) as stream:
            parser.Parse(stream.read(part.file_size), True)

    def find(self, name: str, *tags: str) -> dict[str, list[Attributes]]:
        """The attributes of every such element of a part."""
        self.parse(name, finder := _Finder(tags))
        return finder.found

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by id. "" is the file."""
        folder, base = posixpath.split(name)
        listing, links = posixpath.join(folder, "_rels", f"{base}.rels"), {}
        if listing in self.parts:
            for link in self.find(listing, "Relationship")["Relationship"]:
                target = posixpath.join("/", folder, link["Target"].replace("\\", "/"))
                part = posixpath.normpath(target).lstrip("/").lower()
                part = part if part in self.parts else unquote(part)
                links[link["Id"]] = link["Type"].rpartition("/")[2], part
        return links


def _local(attributes: Attributes) -> Attributes:
    # The first of a name wins: LibreOffice adds its own `value-type` after the standard one.
    return {key.rpartition(":")[2]: value for key, value in reversed(attributes.items())}


class _Finder(_Handler):
    def __init__(self, tags: tuple[str, ...]) -> None:
        super().__init__()
        self.found: dict[str, list[Attributes]] = {tag: [] for tag in tags}

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in self.found:
            self.found[tag].append(_local(attributes))
            if len(self.found[tag]) > 1000:
                raise InputError("it holds more than the limit of 1,000 sheets.")


def _read_xlsx(package: _Package) -> list[Grid]:
    """No sheets, if it is another kind of file."""
    named = (part for kind, part in package.links("").values() if kind == "officeDocument")
    main = next(named, "xl/workbook.xml")
    if main not in package.parts or main.endswith(".bin"):  # that is XLSB
        return []
    found, links = package.find(main, "sheet", "calcPr", "workbookPr"), package.links(main)
    strings, styles = _SharedStrings(), _Styles()
    for kind, part in links.values():
        if kind == "sharedStrings":
            package.parse(part, strings)
        elif kind == "styles" and part in package.parts:
            package.parse(part, styles)
    settings = [
        item for tag in ("calcPr", "workbookPr") for one in found[tag] for item in one.items()
    ]
    on = {name for name, value in settings if value in ("1", "true")}
    epoch = datetime(1904, 1, 1) if "date1904" in on else datetime(1899, 12, 30)
    book = _Book(strings.strings, styles.codes, epoch, uncalculated="fullCalcOnLoad" in on)
    budget, grids = Budget(), []
    for sheet in found["sheet"]:
        grids.append(Grid(sheet["name"], budget, hidden=sheet.get("state", "visible") != "visible"))
        package.parse(links[sheet["id"]][1], _Worksheet(grids[-1], book))
    return grids


@dataclass(frozen=True)
class _Book:
    """What the sheets of an XLSX file share."""

    strings: list[str]
    codes: dict[str, str]
    epoch: datetime
    uncalculated: bool  # saved by a library, which puts 0 for a formula's value


def _unescape(text: str) -> str:
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)


class _SharedStrings(_Handler):
    def __init__(self) -> None:
        super().__init__()
        self.strings: list[str] = []
        self.pieces: list[str] = []

    def text(self, text: str) -> None:
        if self.path[-1] == "t" and "rPh" not in self.path:  # rPh is a pronunciation guide
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if tag == "si":
            self.strings.append(tidy(_unescape("".join(self.pieces))))
            self.pieces = []


class _Styles(_Handler):
    def __init__(self) -> None:
        super().__init__()
        self.known = dict(formats.BUILT_IN)
        self.codes: dict[str, str] = {}  # each cell style's number format, by the style's number

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.path[-2:] == ["numFmts", "numFmt"]:
            self.known[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif self.path[-2:] == ["cellXfs", "xf"]:
            self.codes[str(len(self.codes))] = self.known.get(attributes.get("numFmtId", "0"), "")


def _place(reference: str) -> tuple[int, int]:
    """`B7` as row 7, column 1."""
    letters = reference.rstrip("0123456789")
    column = 0
    for letter in letters[:3].upper():
        column = column * 26 + "ABCDEFGHIJKLMNOPQRSTUVWXYZ".index(letter) + 1
    return int(reference[len(letters) :]), max(column - 1, 0)


class _Worksheet(_Handler):
    def __init__(self, grid: Grid, book: _Book) -> None:
        super().__init__()
        self.grid, self.book = grid, book
        self.row, self.column = 0, -1
        self.kind, self.style, self.formula = "n", "0", False
        self.stored = self.inline = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            reference = attributes.get("r")
            self.row, self.column = _place(reference) if reference else (self.row, self.column + 1)
            self.kind, self.style = attributes.get("t", "n"), attributes.get("s", "0")
            self.formula, self.stored, self.inline = False, "", ""
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), -1
        elif tag == "f":
            self.formula = True
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            first, column = _place(corners[0])
            self.grid.merge_down(column, first, _place(corners[-1])[0])

    def text(self, text: str) -> None:
        if self.path[-1] == "v":
            self.stored = (self.stored + text)[: MAX_CELL_LENGTH + 1]
        elif self.path[-1] == "t" and "rPh" not in self.path:
            self.inline = (self.inline + text)[: MAX_CELL_LENGTH + 1]

    def end(self, tag: str) -> None:
        if tag == "c" and (value := self._value(self.stored)):
            self.grid.put(self.row, self.column, value)

    def _value(self, stored: str) -> str:
        if self.inline and (self.kind == "inlineStr" or not stored):
            return _unescape(self.inline)
        if self.formula and self.book.uncalculated and stored in ("", "0"):
            return UNCALCULATED
        if self.kind == "e":
            return failed_formula(stored)
        if not stored:
            return UNCALCULATED if self.formula and self.kind != "str" else ""
        match self.kind:
            case "s":
                return self.book.strings[int(stored)]
            case "n":
                code = self.book.codes.get(self.style, "")
                return formats.formatted_number(stored, code, self.book.epoch)
            case "d":
                return formats.date(tidy(stored[:10]))
            case "b":
                return "TRUE" if stored == "1" else "FALSE"
        return _unescape(stored)


class _Ods(_Handler):
    def __init__(self) -> None:
        super().__init__()
        self.budget = Budget()
        self.grids: list[Grid] = []
        self.row, self.column, self.repeats = 1, 0, 1
        self.cell: Attributes = {}
        self.pieces: list[str] = []
        self.merges: list[tuple[int, int, int]] = []
        self.style = ""
        self.hiding_styles: set[str] = set()
        self.aside = 0  # the depth of an open comment or drawing, whose text is not the cell's

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.aside:
            return
        in_cell = len(self.path) > 1 and self.path[-2] in _ODS_CELLS
        if tag in _ODS_ASIDES or (in_cell and tag != "p"):
            self.aside = len(self.path)
        elif tag == "style":
            self.style = _local(attributes).get("name", "")
        elif tag == "table-properties" and _local(attributes).get("display") == "false":
            self.hiding_styles.add(self.style)
        elif tag == "table":
            self.grids.append(Grid(_local(attributes).get("name", ""), self.budget))
            self.budget.spend(rows=200)  # so that sheets are bounded too
            self.row, self.merges = 1, []
            self.grids[-1].hidden = _local(attributes).get("style-name") in self.hiding_styles
        elif tag == "table-row":
            self.column = 0
            self.repeats = max(int(_local(attributes).get("number-rows-repeated", 1)), 1)
        elif tag in _ODS_CELLS:
            self.cell, self.pieces = _local(attributes), []
            if attributes.get("calcext:value-type") == "error":
                self.cell["value-type"] = "error"
        elif tag in ("p", "s", "tab", "line-break"):
            self.pieces.append(" ")

    def text(self, text: str) -> None:
        if "p" in self.path and not self.aside:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if self.aside:
            if len(self.path) < self.aside:
                self.aside = 0
        elif tag == "table":
            for merge in self.merges:
                self.grids[-1].merge_down(*merge)
        elif tag == "table-row":
            self.row += self.repeats
        elif tag in _ODS_CELLS:
            columns = max(int(self.cell.get("number-columns-repeated", 1)), 1)
            if tag == "table-cell" and (value := self._value()):
                self._put(value, columns)
            self.column += columns

    def _put(self, value: str, columns: int) -> None:
        cells = columns * self.repeats
        Budget().spend(rows=self.repeats, cells=cells, characters=cells * len(value))
        for row in range(self.row, self.row + self.repeats):
            for column in range(self.column, self.column + columns):
                self.grids[-1].put(row, column, value)
        if (rows := int(self.cell.get("number-rows-spanned", 1))) > 1:
            self.merges.append((self.column, self.row, self.row + rows - 1))

    def _value(self) -> str:
        cell, kind = self.cell, self.cell.get("value-type")
        shown = tidy("".join(self.pieces) or cell.get("string-value", ""))
        if kind == "error" or ("value" in cell and re.match("#[^\\W0-9]|Err:", shown)):
            return failed_formula(shown)
        if kind in ("date", "time"):
            return formats.date(tidy(cell.get("date-value", "")[:10]) or shown or "0:00")
        blank = not self.pieces and "string-value" not in cell and cell.get("value", "0") == "0"
        if "formula" in cell and blank:
            return UNCALCULATED
        if "value" not in cell:
            return shown
        if kind == "percentage":
            return formats.percentage(cell["value"])
        return formats.marked_number(cell["value"], shown)
