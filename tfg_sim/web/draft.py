"""The figures as they are being edited, over those of the sheet."""

from __future__ import annotations

import hashlib
import secrets
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from tfg_sim.game.errors import InputError
from tfg_sim.game.figure import Figure
from tfg_sim.game.limits import MAX_FIGURES
from tfg_sim.game.names import name_key
from tfg_sim.game.plain import figure_from_plain, figure_to_plain, roster_hash
from tfg_sim.game.roster import Roster
from tfg_sim.web.asked import Json
from tfg_sim.web.sheet import Sheet

MOST_UNDONE = 200


@dataclass(frozen=True)
class Entry:
    """A figure, and its fields as they were typed, if it was edited."""

    figure: Figure
    typed: Json | None = None

    @cached_property
    def digest(self) -> str:
        return roster_hash([self.figure])


Entries = dict[str, Entry]  # by an id that outlasts a change of name; never changed in place


def new_id() -> str:
    return secrets.token_hex(8)


def version_of(entries: Entries) -> str:
    """Equal for equal figures, so that an undo makes old results current again."""
    digests = sorted(entry.digest for entry in entries.values())
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:16]


class Draft:
    """`changes` are those of an earlier draft, and the sheet may have changed under them.

    They win, and `clashes` names the figures that were changed in both.
    """

    def __init__(self, sheet: Sheet, changes: Iterable[Json] = ()) -> None:
        self.sheet, self.clashes = sheet, list[str]()
        self.saved: Entries = {figure.name: Entry(figure) for figure in sheet.roster}
        self.undone: list[Entries] = []
        self.done: deque[Entries] = deque(maxlen=MOST_UNDONE)
        self._gesture = ""
        self._show(self._with_changes(changes) or self.saved)

    def _with_changes(self, changes: Iterable[Json]) -> Entries:
        mine: dict[str, Entry | None] = {}
        for change in changes:
            old, plain = self.saved.get(change["origin"]), change["figure"]
            new = Entry(figure_from_plain(plain), change["typed"]) if plain else None
            if (old and old.digest) not in (change["was"], new and new.digest):
                self.clashes.append(change["origin"])
            mine[change["origin"] if old else new_id()] = new
        taken = {name_key(entry.figure.name) for entry in mine.values() if entry}
        namesakes = [name for name in self.saved if name not in mine and name_key(name) in taken]
        self.clashes += namesakes
        merged = self.saved | mine | dict.fromkeys(namesakes)
        return {key: entry for key, entry in merged.items() if entry}

    def _show(self, entries: Entries) -> None:
        self.roster = Roster(tuple(e.figure for e in entries.values()), self.sheet.roster.source)
        self.entries, self.version = entries, version_of(entries)

    def __getitem__(self, key: str) -> Entry:
        if key not in self.entries:
            raise InputError("That figure is no longer in the roster.", "Pick another.")
        return self.entries[key]

    def is_changed(self, key: str) -> bool:
        old, new = self.saved.get(key), self.entries.get(key)
        return (old and old.digest) != (new and new.digest)

    @property
    def changed(self) -> list[str]:
        return [key for key in self.saved | self.entries if self.is_changed(key)]

    def changes(self) -> list[Json]:
        pairs = ((self.saved.get(key), self.entries.get(key)) for key in self.changed)
        return [
            {
                "origin": old and old.figure.name,
                "was": old and old.digest,
                "figure": new and figure_to_plain(new.figure),
                "typed": new and new.typed,
            }
            for old, new in pairs
        ]

    @property
    def renamed(self) -> dict[str, str]:
        return new_names(self.saved, self.entries)

    def change(self, entries: Entries, gesture: str = "") -> None:
        """The changes of one `gesture`, such as a drag, are undone together."""
        if not 0 < len(entries) <= MAX_FIGURES:
            raise InputError(f"A roster has from 1 to {MAX_FIGURES:,} figures.")
        before = self.entries
        try:
            self._show(entries)
        except InputError as error:
            raise InputError(problem.at(key="figure") for problem in error.problems) from None
        if not gesture or gesture != self._gesture:
            self.done.append(before)
        self._gesture, self.undone = gesture, []

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.entries)
            self._show(self.done.pop())
        self._gesture = ""

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.entries)
            self._show(self.undone.pop())
        self._gesture = ""

    def history(self) -> Json:
        """What can be undone and redone. The steps share most figures, so each is told once."""
        steps = [self.saved, self.entries, *self.done, *self.undone]
        known = {id(one): one for step in steps for one in step.values()}
        places = {identity: place for place, identity in enumerate(known)}
        return {
            "figures": [(figure_to_plain(one.figure), one.typed) for one in known.values()],
            "steps": [{key: places[id(one)] for key, one in step.items()} for step in steps],
            "done": len(self.done),
        }

    def resume(self, history: Json) -> None:
        """Unless the sheet has changed since: an undo would then silently take that back."""
        known = [Entry(figure_from_plain(plain), typed) for plain, typed in history["figures"]]
        saved, now, *steps = ({k: known[n] for k, n in step.items()} for step in history["steps"])
        if (version_of(saved), version_of(now)) == (version_of(self.saved), self.version):
            self.saved, self.undone = saved, steps[history["done"] :]
            self.done.extend(steps[: history["done"]])
            self._show(now)

    def save(self) -> list[str]:
        self.sheet, said = self.sheet.save(self.roster, self.renamed)
        self.saved, self.clashes, self._gesture = self.entries, [], ""
        return said


def new_names(old: Entries, new: Entries) -> dict[str, str]:
    names = ((old[key].figure.name, new[key].figure.name) for key in old.keys() & new.keys())
    return {was: now for was, now in names if was != now}
