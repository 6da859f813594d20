"""A balance study in the terminal, in a notebook and as a chart."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.levels import LevelCheck
from tfg_sim.analysis.values import Value
from tfg_sim.game.wording import (
    agree,
    count,
    estimate,
    listed,
    number,
    points,
    sentences,
    size,
    spread,
)
from tfg_sim.studies.balance.balance import Balance
from tfg_sim.views import notebook, style
from tfg_sim.views.build import Block, blocks_text
from tfg_sim.views.result import closing_html, closing_text, share, unfinished_note

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MARKERS = {"strong": "^", "weak": "v", "fair": "o", "unclear": "D"}  # so colour is not all
_MOST_CHARTED = 250
_MOST_EXPLAINED = 5  # at each end


def _points(value: float) -> str:
    return "?" if math.isnan(value) else style.points(value)


def _values(result: Balance, *, cards: bool) -> Block:
    check, values = result.check, result.cards if cards else result.figures
    grouped = bool(result.within) and not cards
    header = ["Card" if cards else "Figure", *["Group"] * grouped, "Value", "Corrected", "Verdict"]
    rows = [
        [
            value.name,
            *[value.group] * grouped,
            _points(value.value),
            "?" if math.isnan(value.error) else style.points_range(value.corrected_interval),
            value.verdict,
        ]
        for value in values
    ]
    align = "l" + "l" * grouped + "rrl"
    if check:
        seconds = {v.name: v for v in (check.values.cards if cards else check.values.figures)}
        changed = set(check.changed_cards if cards else check.changed)
        surely = set(check.cards_resting_on_player if cards else check.rests_on_player)
        header, align = [*header, check.player, "Changes to"], align + "rl"
        for row, value in zip(rows, values, strict=True):
            second, mark = seconds[value.name], " !" * (value.name in surely)
            row += [_points(second.value), (second.verdict + mark) * (value.name in changed)]
    return "Cards" if cards else "Figures", header, rows, align


def _rate(rate: Estimate) -> str:
    return f"{rate.value:.2f}±{rate.half_width:.2f}" if rate.games else "?"


def _outliers(result: Balance) -> list[Value]:
    strong = [value for value in result.figures if value.verdict == "strong"]
    weak = [value for value in result.figures if value.verdict == "weak"]
    return strong[:_MOST_EXPLAINED] + weak[-_MOST_EXPLAINED:]


def _why(result: Balance) -> Block:
    rows = []
    for value in _outliers(result):
        why = result.why[value.name]
        rates = map(_rate, (why.dealt, why.taken, why.goals, why.surrounds))
        rows.append([value.name, str(why.duel_rank), *rates])
    header = ["Figure", "Duel rank", "KOs dealt", "KOs taken", "Goals", "Surrounds"]
    return "Why: the strongest and weakest, in each game that they play", header, rows, "l"


def _pairings(result: Balance) -> Block:
    found = [
        (name, word, pairing)
        for name, why in result.why.items()
        for word, pairings in (("with", why.partners), ("against", why.counters))
        for pairing in pairings
        if pairing.clear
    ]
    rows: dict[object, list[str]] = {}
    for name, word, pairing in sorted(found, key=lambda one: -abs(one[2].effect.value)):
        effect = pairing.effect
        cells = [_points(effect.value), style.points_range(effect.interval), f"{effect.games:,}"]
        key = word, frozenset((name, pairing.name))  # partners pick each other
        rows.setdefault(key, [f"{name} {word} {pairing.name}", *cells])
    title = "Partners and counters, in points beyond their values"
    header = ["Pairing", "Effect", "Interval", "Games"]
    return title, header, list(rows.values())[: 2 * _MOST_EXPLAINED], "l"


def _health(result: Balance) -> Block:
    health, check = result.health, result.check
    turns = health.mean_turns
    behind = "2 figures" if health.comeback_deficit == 2 else "a figure"
    rows = [
        ["Score of the starter", share(health.starter_score)],
        *([[f"  with {check.player}", share(check.starter_score)]] if check else []),
        ["Mean turns", f"{turns.value:.1f} ({turns.interval[0]:.1f} to {turns.interval[1]:.1f})"],
        ["Turns", f"half end by {health.median_turns}, nine in ten by {health.long_turns}"],
        ["Won on the goal", share(health.endings["goal"])],
        ["Won by leaving no move", share(health.endings["no_move"])],
        ["Unfinished", share(health.unfinished)],
        [f"Wins after falling {behind} behind", share(health.comebacks)],
    ]
    return "Game health", ["", ""], rows, "ll"


def _claims(result: Balance) -> Block:
    rows = [[claim.text, claim.verdict, claim.summary] for claim in result.claims]
    return "The rulebook's advice", ["Claim", "Verdict", "Finding"], rows, "lll"


def _sections(result: Balance) -> list[Block]:
    figures, cards = (_values(result, cards=cards) for cards in (False, True))
    sections = figures, cards, _why(result), _pairings(result), _health(result), _claims(result)
    return [section for section in sections if section[2]]


def _notes(result: Balance) -> list[str]:
    base = {None: "", "rarity": ", less the mean of its rarity", "mp": ", less the mean of its MP"}
    check = result.check
    marked = check and (check.rests_on_player or check.cards_resting_on_player)
    return [
        "A value is the points of score that a random team gains when the figure or card takes a "
        f"place in it{base[result.within]}. The corrected intervals all hold together, 95% of the "
        "time.",
        check.summary + " ! marks those beyond sampling error." * bool(marked) if check else "",
        result.settle_note,
        unfinished_note(result.health.unfinished_games, result.record.rules.turn_limit),
    ]


def balance_text(result: Balance) -> RenderableType:
    closing = closing_text(result, _notes(result), result.summary)
    return Group(blocks_text(_sections(result)), closing)


def balance_html(result: Balance) -> str:
    tables = (
        f"<details><summary>{title}</summary>{style.table_html(head, rows, align=align)}</details>"
        for title, head, rows, align in _sections(result)
    )
    return (
        f"<strong>{style.text_html(result.summary)}</strong>"
        + style.chart_html(value_chart(result, most=60), "The figures' values")
        + "".join(tables)
        + closing_html(result, _notes(result))
    )


def value_chart(
    result: Balance, ax: Axes | None = None, *, cards: bool = False, most: int | None = None
) -> Axes:
    """Values with both intervals, over the fair band. Of more than `most`, only the two ends."""
    every = result.cards if cards else result.figures
    values = [value for value in every if not math.isnan(value.error)]
    most = most or _MOST_CHARTED
    left_out = max(len(values) - most, 0)
    top, bottom = values[: most // 2], values[most // 2 + left_out :]
    rows = {value.name: row for row, value in enumerate(top)}
    rows |= {value.name: row for row, value in enumerate(bottom, len(top) + bool(left_out))}
    height = len(rows) + bool(left_out)
    ax = style.chart(ax, size=(8.2, 2.0 + 0.19 * max(height, 3)))
    band = 100 * result.band
    ax.axvspan(-band, band, color=style.GRID, linewidth=0, zorder=0)
    ax.axvline(0, color=style.GREY, linewidth=0.8, zorder=1)
    _draw_values(ax, top + bottom, rows)
    if check := result.check:
        seconds = [
            second
            for second in (check.values.cards if cards else check.values.figures)
            if second.name in rows
        ]
        spots = [100 * second.value for second in seconds], [rows[s.name] for s in seconds]
        label = f"with {check.player},\n{check.games:,} games"
        ax.plot(*spots, "x", color=style.INK, markersize=3.5, mew=0.8, label=label)
    names = {row: style.label(name, 28) for name, row in rows.items()}
    names |= {len(top): f"… {left_out:,} more …"} if left_out else {}
    ax.set_yticks(list(names), list(names.values()), size=8)
    ax.set_ylim(max(height, 1) - 0.3, -0.7)
    ax.grid(axis="y", color=style.GRID, linewidth=0.4)
    ax.tick_params(axis="x", labeltop=height > 60)
    kind = "card" if cards else "figure"
    among = {None: "", "rarity": " within its rarity", "mp": " within its MP"}[result.within]
    style.title(ax, f"What each {kind} is worth{'' if cards else among}")
    ax.set_xlabel(
        f"Points of score that a random team gains with the {kind}\n"
        f"Thick: 95% interval. Thin: corrected. Shaded: fair. {result.games:,} games.",
        size=9,
    )
    if values:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=8, frameon=False)
    else:
        ax.text(0.5, 0.5, f"No {kind} has a value.", transform=ax.transAxes, ha="center")
    return ax


def _draw_values(ax: Axes, values: Sequence[Value], rows: dict[str, int]) -> None:
    for verdict, colour in style.VERDICT_COLOURS.items():
        if not (chosen := [value for value in values if value.verdict == verdict]):
            continue
        places = [rows[value.name] for value in chosen]
        for ends, width in (
            ([value.corrected_interval for value in chosen], 0.9),
            ([value.interval for value in chosen], 2.6),
        ):
            lows, highs = ([100 * end[side] for end in ends] for side in (0, 1))
            ax.hlines(places, lows, highs, colour, linewidth=width)
        middles = [100 * value.value for value in chosen]
        width = 7 if verdict in ("strong", "weak") else 5  # a triangle looks smaller
        ax.plot(middles, places, MARKERS[verdict], color=colour, markersize=width, label=verdict)


notebook.html.register(Balance, balance_html)
notebook.plot.register(Balance, value_chart)


def _judged(values: Sequence[Value], among: str) -> list[str]:
    """A sentence each on the strong and the weak, the farthest from fair first."""
    ranked = sorted(values, key=lambda v: -abs(v.value) if v.verdict != "unclear" else 0)
    return [
        f"Too {verdict}{among}: {listed(named)}."
        for verdict in ("strong", "weak")
        if (named := [f"{v.name} ({points(v.value)})" for v in ranked if v.verdict == verdict])
    ]


def summary(result: Balance) -> str:
    figures = result.figures
    if all(math.isnan(value.value) for value in figures):
        return "These games do not determine the figures' values."
    among = {None: "", "rarity": " for their rarity", "mp": " for their MP"}[result.within]
    fair, unclear = (sum(v.verdict == name for v in figures) for name in ("fair", "unclear"))
    return sentences(
        *_judged(figures, among) or [f"No figures are clearly too strong or too weak{among}."],
        *_judged(result.cards, " among the cards"),
        f"Of {count(len(figures), 'figure')}, {fair:,} {agree(fair, 'is', 'are')} fair (within "
        f"{100 * result.band:g} points either way) and {unclear:,} unclear, "
        f"after {result.games:,} games.",
    )


def settle_note(result: Balance) -> str:
    needs = result._unsettled
    if not needs or math.isinf(result.values.widest):
        return ""
    known = [need for need in needs if need]
    games, settled = result.games_to_settle
    told = []
    if known:
        which = "the unclear verdict"
        if len(needs) > 1:
            which = f"{settled:,} of the {len(needs):,} unclear verdicts"
        if settled < len(known):
            which += f" ({max(known):,} would settle {len(known):,})"
        told.append(
            f"If the values stay as they are, about {games:,} more games would settle {which}."
        )
    if edge := len(needs) - len(known):
        lies, it = ("1 value lies", "it") if edge == 1 else (f"{edge:,} values lie", "them")
        told.append(f"{lies} so near the band's edge that more games may never settle {it}.")
    return sentences(*told)


def check_summary(check: LevelCheck) -> str:
    rank, shift = check.rank_correlation, check.typical_shift
    if math.isnan(shift.value):
        return f"Too few games were played with {check.player} to check the values."
    low, high = shift.interval
    move = f"about {spread(shift)}" if low else f"at most {size(high)} points"
    verdicts = "No verdict changes"
    if changed := len(check.changed) + len(check.changed_cards):
        surely = len(check.rests_on_player) + len(check.cards_resting_on_player)
        verdicts = f"{count(changed, 'verdict')} {agree(changed, 'changes', 'change')}"
        verdicts += f", {surely} of them beyond sampling error"
    ranks = f"The two rankings correlate at {estimate(rank, digits=2)}"
    if rank.value < check.noise_ceiling:
        ranks += f", where sampling alone would allow about {number(check.noise_ceiling, 2)}"
    return sentences(
        f"With {check.player} ({check.games:,} games), values typically move by {move}, which the "
        f"intervals do not include. {verdicts}.",
        "" if math.isnan(rank.value) else f"{ranks}.",
    )
