"""What checking a file found."""

from __future__ import annotations

from tfg_sim.files.check import FileCheck
from tfg_sim.game.wording import count, listed
from tfg_sim.views.page import Line, Page
from tfg_sim.views.style import unmodelled_note


def page(found: FileCheck) -> Page:
    lines = [Line(level, f": {one}") for level, ones in found.by_level().items() for one in ones]
    counts = count(len(found.errors), "error"), count(len(found.warnings), "warning")
    unmodelled = unmodelled_note([listed(found.unmodelled)]) if found.unmodelled else ""
    return Page(lines, [unmodelled, ", ".join([*found.contents, *counts]).capitalize() + "."])
