"""Numbers as a workbook shows them. A cell's format may carry its unit: 25%, 90° or 50x."""

import re
from decimal import Decimal

_MARKS = "%°x×"
_LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]')

BUILT_IN_PERCENT = {"9": "0%", "10": "0.00%"}  # XLSX formats that a file names only by number


def plain_number(stored: str) -> str:
    """Without the noise of binary fractions."""
    return f"{float(stored):.15g}"


def percentage(stored: str) -> str:
    return plain_number(str(Decimal(stored) * 100)) + "%"


def marked_number(stored: str, shown: str) -> str:
    """The whole stored number, with the mark that ends what the cell shows, if any."""
    mark = shown.rstrip()[-1:]
    return plain_number(stored) + (mark if mark in _MARKS else "")


def formatted_number(stored: str, code: str) -> str:
    """A number under an XLSX format code. A bare % multiplies by 100; a quoted one is only text."""
    if not code:
        return plain_number(stored)
    positive = code[:255].partition(";")[0]
    if "%" in _LITERAL.sub("", positive):
        return percentage(stored)
    return marked_number(stored, re.sub(r'["\\]|_.', "", positive))
