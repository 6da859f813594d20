"""An XLSX file whose XML parts can be edited. The parts that are not keep their very bytes.

openpyxl does not serve: it saves no formula's result, so that the roster would not load until a
spreadsheet had saved it again, it drops charts and pictures, and it moves no reference with a row.
"""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from typing import cast
from xml.dom import minidom
from xml.dom.minidom import Document, Element, Text

from tfg_sim.files.sheets.package import Handler, Package
from tfg_sim.files.sheets.xlsx import Styles, main_part

_MARK = "FFFFF2A8"  # pale yellow


def children(parent: Element, tag: str) -> list[Element]:
    return [one for one in parent.childNodes if isinstance(one, Element) and one.localName == tag]


def within(parent: Element, *tags: str) -> Iterator[Element]:
    for tag in tags:
        yield from parent.getElementsByTagNameNS("*", tag)


def add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    document = cast(Document, parent.ownerDocument)
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    new = parent.appendChild(document.createElementNS(parent.namespaceURI, name))
    for key, value in attributes.items():
        new.setAttribute(key, value)
    set_text(new, text)
    return new


def drop(element: Element) -> None:
    cast(Element, element.parentNode).removeChild(element)


def text_of(element: Element) -> str:
    return "".join(one.data for one in element.childNodes if isinstance(one, Text))


def set_text(element: Element, text: str) -> None:
    while element.firstChild:
        element.removeChild(element.firstChild)
    if text:
        element.appendChild(cast(Document, element.ownerDocument).createTextNode(text))


class Book:
    def __init__(self, data: bytes) -> None:
        self.package = Package(zipfile.ZipFile(io.BytesIO(data)))
        self.main = main_part(self.package)
        self._links = self.package.links(self.main)
        listed = self.package.find(self.main, "sheet")["sheet"]
        self.sheets = {sheet["name"]: self._links[sheet["id"]][1] for sheet in listed}
        self._opened: dict[str, Document] = {}
        self._dropped: set[str] = set()
        self._marked: dict[str, str] = {}
        self._styles = next(iter(self.linked(self.main, "styles")), None)
        styles = Styles()
        if self._styles:
            self.package.parse(self._styles, styles)
        self.codes = styles.codes  # each style's number format

    def linked(self, part: str, *kinds: str) -> list[str]:
        links = self.package.links(part).values()
        return [name for kind, name in links if kind in kinds and name in self.package.parts]

    def root(self, part: str) -> Element:
        if part not in self._opened:
            self.package.parse(part, Handler())  # holds it to the limits first
            raw = self.package.archive.read(self.package.parts[part])
            self._opened[part] = minidom.parseString(raw)
        return cast(Element, self._opened[part].documentElement)

    def marked(self, style: str) -> str:
        """The same style, filled with the colour of a changed cell."""
        if not self._styles:
            return style
        if style not in self._marked:
            root = self.root(self._styles)
            fills, styles = children(root, "fills")[0], children(root, "cellXfs")[0]
            if not self._marked:
                add(
                    add(add(fills, "fill"), "patternFill", patternType="solid"),
                    "fgColor",
                    rgb=_MARK,
                )
                fills.setAttribute("count", str(len(children(fills, "fill"))))
            known = children(styles, "xf")
            new = styles.appendChild(cast(Element, known[int(style)].cloneNode(True)))
            new.setAttribute("fillId", str(int(fills.getAttribute("count")) - 1))
            new.setAttribute("applyFill", "1")
            styles.setAttribute("count", str(len(known) + 1))
            self._marked[style] = str(len(known))
        return self._marked[style]

    def recalculate_on_opening(self) -> None:
        """Excel works out again what an older version saved, and builds its chain of cells anew."""
        for settings in within(self.root(self.main), "calcPr"):
            settings.setAttribute("calcId", "0")
        if chains := self.linked(self.main, "calcChain"):
            self._dropped.update(chains)
            folder, _, name = self.main.rpartition("/")
            for listing in ("[content_types].xml", f"{folder}/_rels/{name}.rels".lstrip("/")):
                for one in list(within(self.root(listing), "Override", "Relationship")):
                    if "calcChain" in one.getAttribute("Type") + one.getAttribute("ContentType"):
                        drop(one)

    def saved(self) -> bytes:
        data, self.package.unpacked = io.BytesIO(), 0
        with zipfile.ZipFile(data, "w") as archive:
            for name, part in self.package.parts.items():
                if name in self._opened:
                    raw = self._opened[name].toxml("UTF-8", standalone=True)
                else:
                    raw = self.package.read(name)
                if name not in self._dropped:
                    entry = zipfile.ZipInfo(part.filename, part.date_time)
                    archive.writestr(entry, raw, zipfile.ZIP_DEFLATED)
        return data.getvalue()
