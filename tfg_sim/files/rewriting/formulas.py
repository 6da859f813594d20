"""The cells that a workbook's formula refers to, and the result of a simple one."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tfg_sim.files.rewriting.patch import Beside, Renumbering
from tfg_sim.files.sheets.grid import column_letters
from tfg_sim.files.sheets.xlsx import cell_place

_LAST_ROW = 1_048_576
_CELL = r"(\$?[A-Z]{1,3})(\$?)([0-9]{1,7})"
_REFERENCE = re.compile(
    rf""""[^"]*"|(?<![\w.$\]])((?:'(?:[^']|'')+'|[\w.]+)!)?"""
    rf"""(?:{_CELL}(?::{_CELL})?|(\$?[A-Z]{{1,3}}):(\$?[A-Z]{{1,3}}))(?![\w(\[!])"""
)
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Area(NamedTuple):
    sheet: str  # in lower case; empty for the formula's own
    rows: range
    columns: range

    def holds(self, row: int, column: int) -> bool:
        return row in self.rows and column in self.columns


def _area(found: re.Match[str]) -> Area | None:
    sheet, left, _, top, right, _, bottom, *whole = found.groups("")
    if not (left or whole[0]):
        return None  # a text in quotes
    ends = (f"{left}{top}", f"{right or left}{bottom or top}")
    if not left:
        ends = (f"{whole[0]}1", f"{whole[1]}{_LAST_ROW}")
    (first, start), (last, end) = (cell_place(one.replace("$", "")) for one in ends)
    name = sheet[:-1].removeprefix("'").removesuffix("'").replace("''", "'")
    return Area(name.lower(), range(first, last + 1), range(start, end + 1))


def areas(formula: str) -> Iterator[Area]:
    return filter(None, map(_area, _REFERENCE.finditer(formula)))


def copied(formula: str, down: int, across: int) -> str:
    """As it reads when copied to another cell."""

    def part(found: re.Match[str]) -> str:
        if found[0].isdigit():
            return str(int(found[0]) + down)
        return column_letters(max(cell_place(found[0] + "1")[1] + across, 0))

    def moved(found: re.Match[str]) -> str:
        sheet = found[1] or ""
        free = r"(?<![$A-Z])[A-Z]+|(?<![$0-9])[0-9]+"
        return sheet + re.sub(free, part, found[0][len(sheet) :]) if _area(found) else found[0]

    return _REFERENCE.sub(moved, formula)


def renumbered(formula: str, sheets: tuple[str, ...], rows: Renumbering, reach: Beside) -> str:
    """With its references to these `sheets` following their rows."""

    def moved(found: re.Match[str]) -> str:
        sheet, left, fixed, _, right, right_fixed, *_ = found.groups("")
        if not left or not (area := _area(found)) or area.sheet not in sheets:
            return found[0]
        if not area.rows or not (span := rows.span(area.rows[0], area.rows[-1], reach)):
            return "#REF!"
        end = f":{right}{right_fixed}{min(span[1], _LAST_ROW)}" if right else ""
        return f"{sheet}{left}{fixed}{min(span[0], _LAST_ROW)}{end}"

    return _REFERENCE.sub(moved, formula)


def result(formula: str, numbers: Callable[[Area], list[float] | None]) -> float | None:
    """Of arithmetic and SUM; None for any other formula, or if an area has no known `numbers`."""

    def total(found: re.Match[str]) -> str:
        known = numbers(area) if (area := _area(found)) else None
        return "unknown" if known is None else f"({sum(known)!r})"

    def value(node: ast.expr) -> float:
        match node:
            case ast.Constant(value=int() | float() as number):
                return number
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -value(operand)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
                return float(_OPERATORS[type(sign)](value(left), value(right)))
            case ast.Call(func=ast.Name(id="SUM"), args=terms):
                return sum(map(value, terms))
        raise ValueError

    try:
        return value(ast.parse(_REFERENCE.sub(total, formula[:1000]).strip(), mode="eval").body)
    except (ValueError, SyntaxError, ArithmeticError, RecursionError):
        return None
