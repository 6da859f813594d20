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
from xml.parsers import expat

from tfg_sim.files.sheets import formats
from tfg_sim.files.sheets.grid import MAX_CELLS, Budget, Grid
from tfg_sim.game.errors import InputError
from tfg_sim.game.limits import MAX_FILE_BYTES
from tfg_sim.game.text import tidy

UNCALCULATED = "#FORMULA!"  # stands for a formula that was saved without its value
_MAX_ELEMENTS = 2 * MAX_CELLS
_MAX_DEPTH = 100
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
    """The sheets in order, hidden ones last."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            package = _Package(archive)
            if "xl/workbook.xml" in package.parts:
                return _read_xlsx(package)
            if "content.xml" in package.parts:
                package.parse("content.xml", ods := _Ods())
                return sorted(ods.grids, key=lambda grid: grid.name in ods.hidden)
    except InputError:
        raise
    except DAMAGE:
        raise InputError("the workbook is damaged. Open it and save it again.") from None
    raise InputError("it is not an XLSX or ODS workbook. Save or export it as XLSX or CSV.")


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
        part = self.parts[name.lower()]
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

    def find(self, name: str, tag: str) -> list[Attributes]:
        """The attributes of every such element of a part."""
        self.parse(name, finder := _Finder(tag))
        return finder.found


def _local(attributes: Attributes) -> Attributes:
    # The first of a name wins: LibreOffice adds its own `value-type` after the standard one.
    return {key.rpartition(":")[2]: value for key, value in reversed(attributes.items())}


class _Finder(_Handler):
    def __init__(self, tag: str) -> None:
        super().__init__()
        self.tag = tag
        self.found: list[Attributes] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == self.tag:
            self.found.append(_local(attributes))
            if len(self.found) > 1000:
                raise InputError("it holds more than the limit of 1,000 sheets.")


def _read_xlsx(package: _Package) -> list[Grid]:
    links = package.find("xl/_rels/workbook.xml.rels", "Relationship")
    parts = {
        link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:] for link in links
    }
    strings, styles = _SharedStrings(), _Styles()
    for link in links:
        if link["Type"].endswith("/sharedStrings"):
            package.parse(parts[link["Id"]], strings)
        elif link["Type"].endswith("/styles") and parts[link["Id"]].lower() in package.parts:
            package.parse(parts[link["Id"]], styles)
    budget, grids = Budget(), []
    sheets = package.find("xl/workbook.xml", "sheet")
    for sheet in sorted(sheets, key=lambda sheet: sheet.get("state", "visible") != "visible"):
        grids.append(Grid(sheet["name"], budget))
        package.parse(parts[sheet["id"]], _Worksheet(grids[-1], strings.strings, styles.codes))
    return grids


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
        self.known = dict(formats.BUILT_IN_PERCENT)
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
    def __init__(self, grid: Grid, strings: list[str], codes: dict[str, str]) -> None:
        super().__init__()
        self.grid, self.strings, self.codes = grid, strings, codes
        self.row, self.column = 0, -1
        self.kind, self.style, self.formula = "n", "0", False
        self.pieces: list[str] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            reference = attributes.get("r")
            self.row, self.column = _place(reference) if reference else (self.row, self.column + 1)
            self.kind, self.formula, self.pieces = attributes.get("t", "n"), False, []
            self.style = attributes.get("s", "0")
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), -1
        elif tag == "f":
            self.formula = True
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            first, column = _place(corners[0])
            self.grid.merge_down(column, first, _place(corners[-1])[0])

    def text(self, text: str) -> None:
        if self.path[-1] in ("v", "t") and "rPh" not in self.path:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if tag == "c" and (value := self._value("".join(self.pieces))):
            self.grid.put(self.row, self.column, value)

    def _value(self, stored: str) -> str:
        if not stored:
            return UNCALCULATED if self.formula and self.kind != "str" else ""
        match self.kind:
            case "s":
                return self.strings[int(stored)]
            case "n":
                return formats.formatted_number(stored, self.codes.get(self.style, ""))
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
        self.hidden: set[str] = set()  # the sheets' names

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "style":
            self.style = _local(attributes).get("name", "")
        elif tag == "table-properties" and _local(attributes).get("display") == "false":
            self.hiding_styles.add(self.style)
        elif tag == "table":
            self.grids.append(Grid(_local(attributes).get("name", ""), self.budget))
            self.budget.spend(rows=200)  # so that sheets are bounded too
            self.row, self.merges = 1, []
            if _local(attributes).get("style-name") in self.hiding_styles:
                self.hidden.add(self.grids[-1].name)
        elif tag == "table-row":
            self.column = 0
            self.repeats = max(int(_local(attributes).get("number-rows-repeated", 1)), 1)
        elif tag in ("table-cell", "covered-table-cell"):
            self.cell, self.pieces = _local(attributes), []
        elif tag in ("p", "s", "tab", "line-break"):
            self.pieces.append(" ")

    def text(self, text: str) -> None:
        if "p" in self.path and "annotation" not in self.path:
            self.pieces.append(text)

    def end(self, tag: str) -> None:
        if tag == "table":
            for merge in self.merges:
                self.grids[-1].merge_down(*merge)
        elif tag == "table-row":
            self.row += self.repeats
        elif tag in ("table-cell", "covered-table-cell"):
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
        shown = tidy("".join(self.pieces))
        if "value" not in self.cell or shown.startswith(("#", "Err:")):
            uncalculated = "formula" in self.cell and not self.pieces
            return UNCALCULATED if uncalculated and "value-type" not in self.cell else shown
        if self.cell.get("value-type") == "percentage":
            return formats.percentage(self.cell["value"])
        return formats.marked_number(self.cell["value"], shown)
