"""Patch one sheet of an XLSX workbook, and mark the cells that change."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import cast
from xml.dom.minidom import Element
from xml.parsers.expat import ExpatError

from tfg_sim.files.rewriting import formulas
from tfg_sim.files.rewriting.book import Book, add, children, drop, set_text, text_of, within
from tfg_sim.files.rewriting.patch import Beside, Patch, Renumbering
from tfg_sim.files.sheets.formats import formatted_number, plain_number
from tfg_sim.files.sheets.grid import column_letters
from tfg_sim.files.sheets.xlsx import cell_place
from tfg_sim.game.wording import listed

Place = tuple[int, int]  # a row from 1, and a column from 0

_FORMULAS = ("f", "formula", "formula1", "formula2", "definedName")
_LONGEST_CHAIN = 50  # of formulas that feed each other; a circle never ends


def patch_xlsx(data: bytes, patch: Patch) -> bytes:
    book, rows = Book(data), Renumbering(patch)
    sheet = _Sheet(book, patch.grid.name)
    texts = {(rows.start(row), at): text for (row, at), text in _changes(patch)}
    read = {(rows.start(row), at) for row, at in patch.read if row not in patch.removed}
    if patch.removed or patch.added:
        _move_references(book, patch.grid.name, rows)
        sheet.move_rows(patch, rows)
    for (row, side), added in patch.added.items():
        for number, cells in enumerate(added, rows.start(row, side)):
            texts |= {(number, at): text for at, text in cells.items()}
    shown = {
        (rows.start(row), at): text
        for row, at in patch.read
        if row not in patch.removed and (text := patch.grid.rows[row].get(at))
    }
    sheet.settle_merges(texts, shown)
    if replaced := sheet.write(texts, read):
        where = listed([_name(place) for place in sorted(replaced)])
        patch.notices.append(f"A plain value takes the place of the formula in {where}.")
    sheet.finish()
    book.recalculate_on_opening()
    return book.saved()


def _changes(patch: Patch) -> Iterator[tuple[Place, str]]:
    for row, cells in patch.changed.items():
        if row not in patch.removed:
            yield from (((row, at), text) for at, text in cells.items())


def _name(place: Place) -> str:
    return f"{column_letters(place[1])}{place[0]}"


def _unshare(root: Element) -> None:
    """Give each cell its own formula, where a block of cells shares the first one's."""
    firsts: dict[str, tuple[str, Place]] = {}
    for formula in within(root, "f"):
        if formula.getAttribute("t") == "shared":
            row, column = cell_place(cast(Element, formula.parentNode).getAttribute("r"))
            own = text_of(formula), (row, column)
            text, (top, left) = firsts.setdefault(formula.getAttribute("si"), own)
            set_text(formula, formulas.copied(text, row - top, column - left))
            for name in filter(formula.hasAttribute, ("t", "si", "ref")):
                formula.removeAttribute(name)


def _move_references(book: Book, name: str, rows: Renumbering) -> None:
    """In formulas, names and charts everywhere, and in the sheet's formats, tables and comments."""
    own = book.sheets[name]
    charts = [part for part in book.package.parts if re.search(r"charts/chart\d+\.xml$", part)]
    for part in (book.main, *book.sheets.values(), *charts):
        _unshare(root := book.root(part))
        sheets = (name.lower(), "") if part == own else (name.lower(),)
        for one in within(root, *_FORMULAS):
            reach = Beside.BELOW if one.localName == "f" and part not in charts else Beside.APART
            if text := text_of(one):
                set_text(one, formulas.renumbered(text, sheets, rows, reach))
    for part in (own, *book.linked(own, "table", "comments", "threadedComment")):
        for one in list(within(book.root(part), "*")):
            for key in filter(one.hasAttribute, ("ref", "sqref")):
                reach = Beside.BELOW if one.localName == "mergeCell" else Beside.APART
                moved = formulas.renumbered(one.getAttribute(key), ("",), rows, reach)
                if left := moved.replace("#REF!", "").split():
                    one.setAttribute(key, " ".join(left))
                else:
                    drop(one)
    for part in book.linked(own, "vmlDrawing"):  # the boxes of comments, by their row from 0
        with suppress(ExpatError):
            for one in list(within(book.root(part), "Row")):
                row = int(text_of(one)) + 1
                set_text(one, str(rows.start(row) - 1))
                if not rows.span(row, row, Beside.BELOW):
                    drop(cast(Element, cast(Element, one.parentNode).parentNode))


class _Sheet:
    def __init__(self, book: Book, name: str) -> None:
        self._book, self._name, self._root = book, name.lower(), book.root(book.sheets[name])
        self._data = children(self._root, "sheetData")[0]
        self._rows: dict[int, Element] = {}
        self._cells: dict[int, dict[int, Element]] = {}
        self._unknown: set[Place] = set()  # formulas whose saved results are out of date
        number = 0
        for row in children(self._data, "row"):
            number, column = int(row.getAttribute("r") or number + 1), -1
            self._rows[number], self._cells[number] = row, {}
            for cell in children(row, "c"):
                column = cell_place(named)[1] if (named := cell.getAttribute("r")) else column + 1
                cell.setAttribute("r", _name((number, column)))
                self._cells[number][column] = cell
        _unshare(self._root)

    def move_rows(self, patch: Patch, rows: Renumbering) -> None:
        """A new row takes the formats of the one beside it."""
        old_rows, old_cells = self._rows, self._cells
        kept = [row for row in old_rows if row not in patch.removed]
        self._rows = {rows.start(row): old_rows[row] for row in kept}
        self._cells = {rows.start(row): old_cells[row] for row in kept}
        for (row, side), added in patch.added.items():
            like = row if side != Beside.APART else max(number for number, _ in patch.read)
            for number in range(start := rows.start(row, side), start + len(added)):
                self._rows[number] = new = add(self._data, "row")
                styles = {at: cell.getAttribute("s") or "0" for at, cell in old_cells[like].items()}
                self._cells[number] = {at: add(new, "c", s=style) for at, style in styles.items()}

    def settle_merges(self, texts: dict[Place, str], shown: dict[Place, str]) -> None:
        """Merged rows hold one text, in the first. Where they are now to differ, they are split."""
        for merge in list(within(self._root, "mergeCell")):
            area = next(formulas.areas(merge.getAttribute("ref")))
            places = [(row, area.columns[0]) for row in area.rows[:100]]
            wanted = {p: texts.get(p, shown.get(p, "")) for p in places if p in texts or p in shown}
            if len(set(wanted.values())) > 1 or len(area.rows) * len(area.columns) == 1:
                texts |= wanted
                drop(merge)
            elif wanted:
                text = next(iter(wanted.values()))
                changed = any(texts.pop(p, None) is not None and p in shown for p in places[:1])
                for place in places[1:]:
                    texts.pop(place, None)
                if changed or not self._cell(places[0]).hasChildNodes():
                    texts[places[0]] = text

    def write(self, texts: dict[Place, str], read: set[Place]) -> list[Place]:
        """Write the texts. Gives the cells whose formulas would no longer give the right figure."""
        found = {
            (row, at): text_of(formula)
            for row, cells in self._cells.items()
            for at, cell in cells.items()
            for formula in children(cell, "f")
        }
        for place, text in texts.items():
            self._put(self._cell(place), text)
        own = {place: found.pop(place) for place in found.keys() & {*read, *texts}}
        changed, replaced = set(texts) | self._recalculate(found, set(texts)), []
        for place, formula in sorted(own.items()):
            due = place in texts or "#REF!" in formula or self._refers(formula, changed)
            if due and not self._holds(place, formulas.result(formula, self._numbers)):
                drop(children(cell := self._cell(place), "f")[0])
                replaced.append(place)
                if cell.getAttribute("t") == "str":
                    self._put(cell, "".join(map(text_of, children(cell, "v"))))
        return replaced

    def _recalculate(self, helpers: dict[Place, str], touched: set[Place]) -> set[Place]:
        """Renew the results of the formulas beside the roster. Gives those that may be other."""
        changed: set[Place] = set()
        for _ in range(_LONGEST_CHAIN):
            due = [place for place, formula in helpers.items() if self._refers(formula, touched)]
            touched = set()
            for place in (place for place in due if place not in self._unknown):
                value, cell = formulas.result(helpers[place], self._numbers), self._cell(place)
                if value is None or self._number(cell) is None:
                    self._unknown.add(place)
                elif self._holds(place, value):
                    continue
                else:
                    set_text(children(cell, "v")[0], plain_number(repr(value)))
                touched.add(place)
            changed |= touched
            if not touched:
                break
        return changed

    def _holds(self, place: Place, value: float | None) -> bool:
        stored = self._number(self._cell(place))
        return value is not None and stored is not None and math.isclose(value, stored)

    def _refers(self, formula: str, places: set[Place]) -> bool:
        own = (area for area in formulas.areas(formula) if area.sheet in ("", self._name))
        return any(area.holds(*place) for area in own for place in places)

    def _numbers(self, area: formulas.Area) -> list[float] | None:
        if area.sheet not in ("", self._name) or any(area.holds(*place) for place in self._unknown):
            return None
        rows = (self._cells.get(row, {}) for row in area.rows[: max(self._cells)])
        cells = (cell for row in rows for at, cell in row.items() if at in area.columns)
        return [number for number in map(self._number, cells) if number is not None]

    @staticmethod
    def _number(cell: Element) -> float | None:
        stored = "".join(map(text_of, children(cell, "v")))
        return float(stored) if stored and cell.getAttribute("t") in ("", "n") else None

    def _cell(self, place: Place) -> Element:
        row, column = place
        if row not in self._rows:
            self._rows[row], self._cells[row] = add(self._data, "row"), {}
        if column not in self._cells[row]:
            self._cells[row][column] = add(self._rows[row], "c")
        return self._cells[row][column]

    def _put(self, cell: Element, text: str) -> None:
        """As a number if the cell's format then shows this text; a text is never a formula."""
        style = cell.getAttribute("s") or "0"
        number = _stored_number(text, self._book.codes.get(style, ""))
        for old in (*children(cell, "v"), *children(cell, "is")):
            drop(old)
        cell.setAttribute("s", self._book.marked(style))
        cell.setAttribute("t", "inlineStr" if text and not number else "n")
        if number:
            add(cell, "v", number)
        elif text:
            add(add(cell, "is"), "t", re.sub("_(x[0-9A-Fa-f]{4}_)", r"_x005F_\1", text))

    def finish(self) -> None:
        """Put rows and cells in order, under their new names, and mend what counts them."""
        set_text(self._data, "")
        for number, row in sorted(self._rows.items()):
            self._data.appendChild(row).setAttribute("r", str(number))
            if row.hasAttribute("spans"):
                row.removeAttribute("spans")
            for column, cell in sorted(self._cells[number].items()):
                row.appendChild(cell).setAttribute("r", _name((number, column)))
        last = max(self._rows), max(column for row in self._cells.values() for column in row)
        for dimension in children(self._root, "dimension"):
            dimension.setAttribute("ref", f"A1:{_name(last)}")
        for tag in ("mergeCells", "dataValidations", "hyperlinks"):
            for group in children(self._root, tag):
                if not (count := sum(isinstance(one, Element) for one in group.childNodes)):
                    drop(group)
                elif group.hasAttribute("count"):
                    group.setAttribute("count", str(count))


def _stored_number(text: str, code: str) -> str:
    found = re.fullmatch(r"((?:0|[1-9][0-9]{0,14})(?:[.,][0-9]+)?)([%°xX×]?)", text)
    if not found or code == "@":
        return ""
    number = plain_number(found[1].replace(",", "."))
    for stored in (number, plain_number(repr(float(number) / 100))):
        if formatted_number(stored, code, datetime.min) == number + found[2]:
            return stored
    return ""
