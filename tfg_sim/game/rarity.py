"""The order of a roster's rarities, which may be any words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from tfg_sim.game.figure import Figure

_LADDER = ("C/COMMON", "U/UC/UNCOMMON", "R/RARE", "SR/SUPER RARE", "EX", "UX")
_RUNGS = {word: rung for rung, words in enumerate(_LADDER) for word in words.split("/")}


def rarity_ranks(figures: Iterable[Figure]) -> dict[str, int]:
    """By rarity in capitals, the commonest first. Unknown ones come last, the fewest rarest."""
    counts = Counter(figure.rarity.upper() for figure in figures if figure.rarity)
    ranked = sorted(counts, key=lambda word: (_RUNGS.get(word, len(_LADDER)), -counts[word], word))
    return {word: rank for rank, word in enumerate(ranked)}
