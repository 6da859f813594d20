"""Users' text: tidied on the way in, and quoted in messages."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from tfg_sim.game.errors import InputError
from tfg_sim.game.names import key_of, suggestion

_BLANKS = frozenset(("-", "--", "–", "—", "n/a", "na", "nan", "none", "null", "\\n"))
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\xad]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Text as it looks on screen: single spaces, and no invisible or control characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    mended = text
    with suppress(UnicodeError):  # UTF-8 that was opened as Windows-1252 and saved again
        mended = text.encode("cp1252").decode("utf-8")
    mended = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", mended)))
    mended = " ".join(mended.split())
    return text if mended == text else tidy(mended)


def is_blank(text: str) -> bool:
    """Whether an optional cell holds only a mark for "nothing"."""
    return text.lower() in _BLANKS


def quoted(text: object) -> str:
    """A user's value for a message, cut short if it is long."""
    shown = repr(text)
    return shown if len(shown) <= 60 else shown[:57] + "..."


def escaped(text: str) -> str:
    """With all that a shell or a list could misread percent-encoded, a leading dash too."""

    def coded(letter: str) -> str:
        return "".join(f"%{byte:02X}" for byte in letter.encode("utf-8", "surrogatepass"))

    plain = "".join(c if c.isalnum() or c in " .-+_()♀♂" else coded(c) for c in text)
    return re.sub("^-", "%2D", plain)


def unescaped(text: str) -> str:
    try:
        return unquote(text.strip(), errors="surrogatepass")
    except UnicodeError:
        return text.strip()


def known_keys(table: object, known: Iterable[str], what: str) -> dict[str, Any]:
    """A table under its plain keys, all of which must be known."""
    known = list(known)
    if not isinstance(table, dict):
        raise InputError(f"{what} must be a table with the keys {', '.join(known)}.")
    values = {}
    for key, value in table.items():
        if key_of(key) not in known:
            hint = suggestion(key, known) or f" Its keys are: {', '.join(known)}."
            raise InputError(f"{what} has no key {quoted(key)}.", hint, key=key)
        if key_of(key) in values:
            raise InputError(f"{what} has {key_of(key)} twice.", "Keep one.", key=key)
        values[key_of(key)] = value
    return values
