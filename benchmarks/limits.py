"""Input past each limit is refused within seconds under a memory cap, and loading is linear.

python -m benchmarks.limits
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import tfg_sim as tfg
from tests.files.sheets import HEADER, raw_ods, raw_xlsx

MEMORY_CAP = 1_000_000_000
SECONDS = 10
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
_CAPPED = f"""
import contextlib, sys, time
with contextlib.suppress(ImportError, ValueError):  # not every system has the cap
    import resource
    resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
import tfg_sim as tfg
try:
    (tfg.load_rules if sys.argv[1].endswith(".toml") else tfg.load_roster)(sys.argv[1])
except tfg.InputError as error:
    print(time.process_time(), str(error).split(": ", 1)[1][:70].splitlines()[0])
"""


def write(folder: Path, name: str) -> Path:
    data = (QUICK | SLOW)[name]()
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode("utf-8"))
    return folder / name


def refusals(folder: Path) -> bool:
    print(f"Refusals under a cap of {MEMORY_CAP / 1e9:g} GB, in CPU seconds (target {SECONDS}):")
    passed = True
    for name in QUICK | SLOW:
        command = [sys.executable, "-X", "utf8", "-c", _CAPPED, write(folder, name)]
        ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
        seconds, message = (ran.stdout or f"inf NOT REFUSED {ran.stderr[-200:]}").split(" ", 1)
        passed &= float(seconds) <= SECONDS
        print(f"  {float(seconds):5.1f}  {name:32} {message.strip()}", flush=True)
        (folder / name).unlink()
    return passed


def growth(folder: Path) -> bool:
    passed = True
    for suffix in ("csv", "xlsx"):
        seconds = []
        for size in (200, 2000):
            figures = enumerate(islice(cycle(tfg.load_roster()), size))
            path = folder / f"roster.{suffix}"
            tfg.save_roster([replace(f, name=f"{f.name} {n}") for n, f in figures], path)
            seconds.append(min(_seconds_to_load(path) for _ in range(3)))
        ratio = seconds[1] / seconds[0]
        passed &= ratio <= 15
        print(
            f"Loading {suffix}: 200 figures {seconds[0]:.3f} s, 2,000 figures {seconds[1]:.3f} s, "
            f"{ratio:.1f} times (linear is 10; target at most 15)"
        )
    return passed


def _seconds_to_load(path: Path) -> float:
    began = time.process_time()
    tfg.load_roster(path)
    return time.process_time() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = [refusals(Path(folder)), growth(Path(folder))]
    raise SystemExit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
