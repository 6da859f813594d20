"""A file past each limit. The tests read the quick ones, and `benchmarks.limits` times all."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tests.files.sheets import HEADER, raw_ods, raw_xlsx

_REPEATED = (
    '<table-row number-rows-repeated="{}"><table-cell number-columns-repeated="{}">'
    "<p>x</p></table-cell></table-row>"
)

# The name, which ends as the file's should, and the contents.
QUICK: dict[str, Callable[[], bytes | str]] = {
    "5,001 figures.csv": lambda: HEADER + "".join(f"\nF{n},1,A,blue,96" for n in range(5001)),
    "48 segments.csv": lambda: HEADER + "\nA,1,A,blue,2" * 48,
    "long name.csv": lambda: f"{HEADER}\n{'A' * 81},1,A,blue,96",
    "long effect.csv": lambda: f"{HEADER}\nA,1,A,blue,96,,,{'yield;' * 1000}",
    "long line.csv": lambda: HEADER + "\n" + "," * 300_000,
    "many lines.csv": lambda: HEADER + "\n" * 2_000_000,
    "repeated rows.ods": lambda: raw_ods(_REPEATED.format(10**9, 1)),
    "repeated columns.ods": lambda: raw_ods(_REPEATED.format(1, 10**9)),
    "deep nesting.ods": lambda: raw_ods("<a>" * 1000),
    "one string in many cells.xlsx": lambda: raw_xlsx(
        '<row><c t="s"><v>0</v></c></row>' * 2000, f"<si><t>{'x' * 32_000}</t></si>"
    ),
    "large file.toml": lambda: "#" * 1_000_001,
}
SLOW: dict[str, Callable[[], bytes | str]] = {
    "large file.csv": lambda: "x" * 50_000_001,
    "49 MB of one figure.csv": lambda: HEADER + f"\nA,1,{'A' * 35},blue,2" * 1_000_000,
    "49 MB of cells.csv": lambda: HEADER + ("\n" + "1," * 500) * 49_000,
    "49 MB of separators.csv": lambda: HEADER + ("\n" + "," * 5000 + "1") * 9_700,
    "49 MB of Windows-1252.csv": lambda: (HEADER + f"\n{'aé' * 24}" * 1_000_000).encode("cp1252"),
    "zip bomb.xlsx": lambda: raw_xlsx(" " * 200_000_000),
    "49 MB of empty elements.xlsx": lambda: raw_xlsx("<c/>" * 12_000_000),
    "49 MB of cells.xlsx": lambda: raw_xlsx(
        ("<row>" + "<c><v>1</v></c>" * 100 + "</row>") * 32_000
    ),
    "many repeated cells.ods": lambda: raw_ods(_REPEATED.format(1000, 1000) * 100),
}


def write(folder: Path, name: str) -> Path:
    data = (QUICK | SLOW)[name]()
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode("utf-8"))
    return folder / name
