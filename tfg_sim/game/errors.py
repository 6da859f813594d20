"""Bad input: what is wrong with it, where, and how to mend it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

MOST_SHOWN = 10
_MOST_GATHERED = 100  # finding a fix can be slow


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, or worth saying, about some input.

    It prints as `file, part, rows: subject: cause fix`, less whatever is empty.
    """

    cause: str
    fix: str = ""
    file: str = ""
    part: str = ""  # of the file: a sheet of a workbook, or a team
    rows: tuple[int, ...] = ()  # from 1, as a spreadsheet numbers them; in a text file, lines
    column: str = ""  # as the manual names it, whatever the sheet's heading
    key: str = ""  # where there are no cells: a dotted TOML key, an argument, or an edit
    subject: str = ""  # such as the figure's name
    command_fix: str = ""  # replaces `fix` on the command line, and so may name a flag

    def __post_init__(self) -> None:
        object.__setattr__(self, "fix", self.fix.strip())
        # A file's name may not be UTF-8, and a table or a page could not hold it then.
        object.__setattr__(self, "file", str(self.file).encode("utf-8", "replace").decode())

    @property
    def row(self) -> int | None:
        return min(self.rows, default=None)

    def at(self, **place: Any) -> Problem:
        """The problem with more of its place. What it knew already stands."""
        return replace(self, **{k: v for k, v in place.items() if v and not getattr(self, k)})

    def for_command_line(self) -> Problem:
        return replace(self, fix=self.command_fix or self.fix)

    def __str__(self) -> str:
        rows = ""
        if self.rows:
            first, last = self.row, max(self.rows)
            unit = "line" if self.file.lower().endswith(".toml") else "row"
            rows = f"{unit} {first}" if first == last else f"{unit}s {first}-{last}"
        where = _joined(", ", self.file, self.part, rows)
        return _joined(": ", where, self.subject, _joined(" ", self.cause, self.fix))


def _joined(joint: str, *texts: str) -> str:
    return joint.join(filter(None, texts))


def first_lines(problems: Sequence[Problem]) -> tuple[str, ...]:
    """A line for each of the first few, and one that counts the rest."""
    lines = tuple(map(str, problems[:MOST_SHOWN]))
    if rest := problems[MOST_SHOWN:]:
        advice = "; `tfg-sim check` lists them all" if rest[0].file else ""
        return (*lines, str(Problem(f"and {len(rest):,} more{advice}.", file=rest[0].file)))
    return lines


class InputError(ValueError):
    """Bad input. It prints for the user, and `problems` holds each one with its place and fix.

    Give it a cause, a fix and any other fields of a `Problem`; or else a list of problems.
    """

    def __init__(self, cause: str | Iterable[Problem] = "", fix: str = "", **place: Any) -> None:
        several = isinstance(cause, Iterable) and not isinstance(cause, str)
        problems: Iterable[Any] = cause if several else [Problem(str(cause), fix, **place)]
        self.problems: tuple[Problem, ...] = tuple(dict.fromkeys(problems))
        super().__init__("\n".join(first_lines(self.problems)))

    def for_command_line(self) -> InputError:
        return InputError(problem.for_command_line() for problem in self.problems)


@contextmanager
def located(within: str = "", **place: Any) -> Iterator[None]:
    """Add to the place of any InputError. `within` is the table that holds its key."""
    try:
        yield
    except InputError as error:
        placed = (problem.at(**place) for problem in error.problems)
        raise InputError(replace(p, key=_joined(".", within, p.key)) for p in placed) from None


@contextmanager
def gathered(problems: list[Problem], **place: Any) -> Iterator[None]:
    """Add any InputError to the list and go on, so that one reading reports them all."""
    try:
        yield
    except InputError as error:
        problems += (problem.at(**place) for problem in error.problems)
        if len(problems) >= _MOST_GATHERED:
            enough = Problem("Too many errors to read further.", file=problems[-1].file)
            raise InputError([*problems, enough]) from None


def raise_any(problems: Sequence[Problem]) -> None:
    if problems:
        raise InputError(problems)
