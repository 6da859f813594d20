"""Patch a CSV or TSV file. Every cell that does not change keeps its very bytes."""

from __future__ import annotations

import csv
import io
import re

from tfg_sim.files.output import as_text
from tfg_sim.files.rewriting.patch import Beside, Patch
from tfg_sim.files.sheets.grid import Row
from tfg_sim.files.text import decode, encoding_of


def patch_delimited(data: bytes, patch: Patch) -> bytes:
    encoding = encoding_of(data)
    try:
        text = _patched(data.decode(encoding, "surrogateescape"), patch)
        return text.encode(encoding, "surrogateescape")
    except UnicodeError:
        patch.notices.append("It is saved as UTF-8, since its old encoding lacks a new character.")
        return _patched(decode(data)[0], patch).encode("utf-8-sig")


def _patched(text: str, patch: Patch) -> str:
    mark, text = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    separator, records = patch.grid.separator, _records(text, patch.grid.separator)
    found = re.search(r"\r\n?|\n", text)
    newline, lines = found[0] if found else "\n", []
    for number, record in enumerate(records, 1):
        body = record.rstrip("\r\n")
        above, below, apart = (patch.added.get((number, side), []) for side in Beside)
        if above or below or apart or number in patch.changed:
            cells = _cells(body, separator)
            body = _line(cells, patch.changed.get(number, {}), separator)
            empty = ['""' if all(cell.startswith('"') for cell in cells) else ""] * len(cells)
        end = record[len(record.rstrip("\r\n")) :] or newline
        lines += [_line(empty, row, separator) + end for row in above]
        if number not in patch.removed:
            lines.append(body + end)
        lines += [_line(empty, row, separator) + end for row in (*below, *apart)]
    whole = mark + "".join(lines)
    return whole if text.endswith(("\r", "\n")) else whole.removesuffix(newline)


def _records(text: str, separator: str) -> list[str]:
    """Rows as written. A cell in quotes may hold several lines."""
    lines = list(io.StringIO(text, newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    ends = [reader.line_num for _ in reader]
    return ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def _cells(record: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    return re.findall(rf'((?: *"(?:[^"]|"")*")?[^{mark}]*){mark}', record + separator)


def _line(cells: list[str], changes: Row, separator: str) -> str:
    cells = cells + [""] * (max(changes, default=0) + 1 - len(cells))
    for column, text in changes.items():
        old, text = cells[column], as_text(text)
        indent = old[: len(old) - len(old.lstrip(" "))]
        if old.lstrip(" ").startswith('"') or separator in text or '"' in text:
            text = '"' + text.replace('"', '""') + '"'
        cells[column] = (indent + text).ljust(len(old) if old.endswith(" ") else 0)
    return separator.join(cells)
