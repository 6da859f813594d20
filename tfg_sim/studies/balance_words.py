"""A balance study's findings, in plain sentences."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tfg_sim.analysis.values import Value, Values
from tfg_sim.studies.words import listed

_GAMES_AN_ITEM = 20  # enough to give every figure a value, however rough


def _judged(values: Sequence[Value], verdict: str) -> list[str]:
    """The farthest from fair first."""
    chosen = sorted((v for v in values if v.verdict == verdict), key=lambda v: -abs(v.value))
    return [f"{value.name} ({100 * value.value:+.1f})" for value in chosen]


def summary(values: Values) -> str:
    figures = values.figures
    if all(math.isnan(value.value) for value in figures):
        return "These games do not determine the figures' values."
    among = {None: "", "rarity": " for their rarity", "mp": " for their MP"}[values.within]
    sentences = [
        f"Too {verdict}{among}: {listed(named)}."
        for verdict in ("strong", "weak")
        if (named := _judged(figures, verdict))
    ] or [f"No figures are clearly too strong or too weak{among}."]
    sentences += [
        f"Too {verdict} among the cards: {listed(named)}."
        for verdict in ("strong", "weak")
        if (named := _judged(values.cards, verdict))
    ]
    fair, unclear = (sum(v.verdict == name for v in figures) for name in ("fair", "unclear"))
    sentences.append(
        f"Of {len(figures):,} figure{'s' * (len(figures) != 1)}, {fair:,} "
        f"{'is' if fair == 1 else 'are'} fair (within {100 * values.band:g} points either way) "
        f"and {unclear:,} unclear, after {values.games:,} games."
    )
    return " ".join(sentences)


def fewest_games(values: Values) -> int:
    return max(_GAMES_AN_ITEM * len(values.judged), 2 * values.games)


def _needs(values: Values) -> list[int | None]:
    return [values.more_games(value) for value in values.judged if value.verdict == "unclear"]


def games_to_settle(values: Values) -> tuple[int, int]:
    known = sorted(need for need in _needs(values) if need)
    if not known:
        return 0, 0
    games = known[(len(known) - 1) // 2]
    return games, sum(need <= games for need in known)


def settle_note(values: Values) -> str:
    needs = _needs(values)
    if not needs or math.isinf(values.widest):
        return ""
    known = [need for need in needs if need]
    games, settled = games_to_settle(values)
    sentences = []
    if known:
        which = "the unclear verdict"
        if len(needs) > 1:
            which = f"{settled:,} of the {len(needs):,} unclear verdicts"
        rest = f" ({max(known):,} would settle {len(known):,})" if settled < len(known) else ""
        sentences.append(
            f"If the values stay as they are, about {games:,} more games would settle "
            f"{which}{rest}."
        )
    if edge := len(needs) - len(known):
        lies, it = ("1 value lies", "it") if edge == 1 else (f"{edge:,} values lie", "them")
        sentences.append(f"{lies} so near the band's edge that more games may never settle {it}.")
    return " ".join(sentences)
