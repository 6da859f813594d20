"""Names match whatever their case or accents."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """The form in which names are compared and sorted."""
    letters = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES))
    # Only Latin accents go: the marks of other scripts tell different names apart.
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return " ".join(plain.casefold().split())


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known name; or nothing."""
    from rapidfuzz import fuzz, process

    nearest = process.extractOne(
        name, list(known), scorer=fuzz.ratio, processor=name_key, score_cutoff=50
    )
    return f" Did you mean {nearest[0]}?" if nearest else ""


def key_of(text: str) -> str:
    """`Turn Limit` and `turn-limit` as `turn_limit`."""
    return re.sub("[ -]", "_", name_key(text)).replace("centre", "center")
