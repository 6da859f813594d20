"""A report's numbers as tables, one for each sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tfg_sim.analysis.estimate import Estimate
from tfg_sim.analysis.health import Health
from tfg_sim.runs.record import Record
from tfg_sim.studies.balance.balance import Balance
from tfg_sim.studies.building.combinations import Combinations
from tfg_sim.studies.compare.ladder import Ladder
from tfg_sim.studies.metagame.result import Metagame
from tfg_sim.studies.result import Row

if TYPE_CHECKING:
    import polars as pl

NAMES = (
    "findings",
    "figures",
    "cards",
    "pairings",
    "teams",
    "combinations",
    "matchups",
    "metagame",
    "usage",
    "health",
    "lengths",
    "board",
    "players",
    "advice",
    "record",
)


def tables(
    findings: list[Row],
    balance: Balance,
    combinations: Combinations | None,
    metagame: Metagame | None,
    top_level: Metagame | None,
    ladder: Ladder | None,
    record: Record,
) -> dict[str, pl.DataFrame]:
    """In the order of `NAMES`. A table with no rows is left out, and an unknown number is null."""
    import polars as pl

    health = balance.health
    rows = {
        "findings": findings,
        "pairings": _pairings(balance),
        "health": _health(health),
        "lengths": [{"turns": n, "games": games} for n, games in enumerate(health.turn_counts)],
        "board": _board(health),
        "advice": _advice(balance),
        "record": _record(record, balance),
    }
    found = {name: pl.DataFrame(list(one), infer_schema_length=None) for name, one in rows.items()}
    values, count = balance.table(), len(balance.figures)
    cards = values.slice(count).drop("kind")
    found["figures"] = values.head(count).drop("kind")
    found["cards"] = cards.select(column for column in cards if column.null_count() < len(cards))
    if combinations:
        found["teams"] = combinations.table()
        found["combinations"] = combinations.combo_table()
    if metagame:
        found["matchups"] = metagame.matrix.table()
        found["metagame"] = metagame.table()
    if top_level:
        found["usage"] = top_level.usage_table()
    if ladder:
        found["players"] = ladder.table().drop("games_a_second")
    numbers = pl.col(pl.Float64)
    known = pl.when(numbers.is_finite()).then(numbers)
    return {name: found[name].with_columns(known) for name in NAMES if len(found.get(name, ()))}


def _measured(estimate: Estimate, name: str = "value") -> Row:
    return estimate.columns(name) | {"games": estimate.games}


def _pairings(balance: Balance) -> Iterator[Row]:
    for value in balance.figures:
        why = balance.why[value.name]
        for kind, pairings in (("partner", why.partners), ("counter", why.counters)):
            for pairing in pairings:
                names = {"figure": value.name, "kind": kind, "other": pairing.name}
                yield names | _measured(pairing.effect, "effect") | {"confirmed": pairing.clear}


def _health(health: Health) -> Iterator[Row]:
    measures = {
        "starter_score": health.starter_score,
        "mean_turns": health.mean_turns,
        **{f"ends_by_{ending}": share for ending, share in health.endings.items()},
        "comebacks": health.comebacks,
    }
    return ({"measure": name} | _measured(estimate) for name, estimate in measures.items())


def _board(health: Health) -> Iterator[Row]:
    for spot, (visits, falls) in enumerate(zip(health.visits, health.falls, strict=True)):
        yield {"spot": spot} | visits.columns("moves") | _measured(falls, "knock_outs")


def _advice(balance: Balance) -> Iterator[Row]:
    for claim in balance.claims:
        head = {"number": claim.number, "claim": claim.text, "verdict": claim.verdict}
        if not claim.evidence:
            yield head | {"evidence": claim.summary}
        for one in claim.evidence:
            unit = "fraction of 1" if one.unit == "points" else one.unit
            yield head | {"evidence": one.label, "unit": unit} | _measured(one.estimate)


def _record(record: Record, balance: Balance) -> Iterator[Row]:
    """A sheet travels without its page, so it too says how it was made."""
    notes: dict[str, Sequence[str]] = {
        "made": [str(record)],
        "band": [f"{balance.band:g}"],
        "within": [balance.within] if balance.within else [],
        "warning": record.warnings,
        "interrupted": ["This is the result so far."] if record.interrupted else [],
        "unmodelled": record.unmodelled,
    }
    return ({"item": item, "text": text} for item, texts in notes.items() for text in texts)
