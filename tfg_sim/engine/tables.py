"""Turn the game's values into the engine's records."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from tfg_sim.engine.layout import blank, dtype, fields
from tfg_sim.engine.records import (
    NONE,
    BoardData,
    CardData,
    FigureData,
    Game,
    GroupData,
    StepData,
)
from tfg_sim.game.board import Board
from tfg_sim.game.card import Card
from tfg_sim.game.effect import Landing, Sentence, SpinAgain, Verb
from tfg_sim.game.figure import Figure, Segment
from tfg_sim.game.groups import Fact, Group, Proviso, Who
from tfg_sim.game.limits import MAX_DISTANCE, MAX_FIGURES, MAX_SPOTS
from tfg_sim.game.names import name_key
from tfg_sim.game.rules import Rules
from tfg_sim.game.terms import Colour, Zone
from tfg_sim.game.verbs import VERBS

WHEEL_UNITS = 1 << 30


class Tables(NamedTuple):
    """Every figure and card that a series of matches can meet."""

    figures: Any
    steps: Any
    groups: Any
    fits: Any  # [a group's printed part, figure]
    cards: Any


def _mask(members: Iterable[int]) -> int:
    """As a signed 64-bit number."""
    mask = sum(1 << member for member in set(members))
    return mask - (mask >> 63 << 64)


def _fill(record: Any, **values: object) -> None:
    for name, value in values.items():
        record[name] = value


def _rows(record: type, rows: Sequence[dict[str, object]]) -> Any:
    table = np.zeros(len(rows), dtype(record))
    for row, values in zip(table, rows, strict=True):
        _fill(row, **values)
    return table


class _Encoded:
    """One figure's records, with its steps and groups numbered from 0."""

    def __init__(self, figure: Figure) -> None:
        self._steps: list[dict[str, object]] = []
        self._groups: list[dict[str, object]] = []
        self._effects: dict[tuple[Sentence, ...], int] = {}
        self.printed: list[Group] = []
        self.record = np.zeros(1, dtype(FigureData))
        self._wheel(figure, self.record[0])
        self._power(figure, self.record[0])
        self.steps, self.groups = _rows(StepData, self._steps), _rows(GroupData, self._groups)
        _fill(self.record, step_count=len(self.steps), group_count=len(self.groups))
        self.record["fingerprint"] = self._fingerprint()

    def _fingerprint(self) -> int:
        looks_off_field = any(group["zone"] != Zone.FIELD for group in self._groups)
        looks_at_foe = self.record["can_ko"][0] or Fact.FOE_IS in self.groups["fact"]
        if looks_off_field or (looks_at_foe and set(self.printed) - {Group()}):
            return 0
        content = b"".join(part.tobytes() for part in (self.record, self.steps, self.groups))
        return int.from_bytes(hashlib.sha256(content).digest()[:8], "little", signed=True)

    def _group(self, group: Group | None, fact: Fact = Fact.WITH) -> int:
        if group is None:
            return NONE
        self.printed.append(Group(species=group.species, types=group.types, knows=group.knows))
        copied = ("side", "other", "zone", "range", "distance")
        row = {name: getattr(group, name) for name in copied}
        self._groups.append(row | {"conditions": _mask(group.conditions), "fact": fact})
        return len(self._groups) - 1

    def _provisos(self, provisos: tuple[Proviso, ...]) -> dict[str, object]:
        first = len(self._groups)
        for proviso in provisos:
            self._group(proviso.group, proviso.fact)
        return {"first_proviso": first, "provisos": len(provisos)}

    def _effect(self, sentences: tuple[Sentence, ...]) -> int:
        """The first step. Equal effects share their steps, so that their verdicts merge."""
        if sentences and sentences not in self._effects:
            self._effects[sentences] = len(self._steps)
            for sentence in sentences:
                self._sentence(sentence)
        return self._effects.get(sentences, NONE)

    def _sentence(self, sentence: Sentence) -> None:
        provisos = self._provisos(sentence.provisos)
        for step in sentence.steps:
            on, grouped = step.on or Landing(), step.target.who in (Who.ALL, Who.ONE)
            self._steps.append(
                provisos
                | {name: getattr(step, name) for name in ("verb", "low", "high", "amount")}
                | {"gain": VERBS[step.verb].gain}
                | {"who": step.target.who, "conditions": _mask(step.conditions)}
                | {"group": self._group(step.target.group if grouped else None)}
                | {"on_colours": _mask(on.colours), "on_damage": on.damage}
            )

    def _segment(self, segment: Segment, record: Any) -> None:
        effect = segment.effect
        _fill(
            record,
            colour=segment.colour,
            damage=segment.damage if segment.does_damage else 0,
            stars=segment.stars if segment.colour == Colour.PURPLE else 0,
            spin_again=effect.spin_again,
            amount=effect.amount,
            endure=NONE if effect.endure is None else effect.endure,
            endure_from=NONE if effect.endure_from is None else effect.endure_from,
            first_step=self._effect(effect.sentences),
        )
        triggers = [sentence.trigger for sentence in effect.sentences for _ in sentence.steps]
        for number, trigger in enumerate(triggers):
            record["steps"][trigger] |= 1 << number

    def _wheel(self, figure: Figure, record: Any) -> None:
        wheel, size = figure.wheel, len(figure.wheel.segments)
        for segment, segment_record in zip(wheel.segments, record["segment"], strict=False):
            self._segment(segment, segment_record)
        record["segment"]["chance"][:size] = [float(chance) for chance in wheel.chances]
        record["segment"]["attack"][:size] = wheel.attack_numbers
        effects = [replace(s.effect, spin_again=SpinAgain.NO, amount=0) for s in wheel.segments]
        record["segment"]["twin"][:size] = [effects.index(effect) for effect in effects]
        record["ends"] = WHEEL_UNITS
        record["ends"][:size] = [round(end * WHEEL_UNITS) for end in accumulate(wheel.chances)]
        _fill(
            record,
            mp=figure.mp,
            size=size,
            attacks=len(wheel.attacks),
            smallest_attack=wheel.smallest_attack,
            can_ko=any(step["verb"] == Verb.KO for step in self._steps),
        )

    def _power(self, figure: Figure, record: Any) -> None:
        power, respin = figure.power, figure.power.respin or Landing()
        attacks = {name_key(name): number for number, name in enumerate(figure.wheel.attacks)}
        named = next((modifier.attack for modifier in power.modifiers if modifier.attack), None)
        evasion = (Sentence(power.when_attacked),) if power.when_attacked else ()
        copied = ("shift", "straight", "start_wait", "immune_wait", "immune_push")
        _fill(
            record,
            **{name: getattr(power, name) for name in copied},
            named_attack=attacks.get(name_key(named), NONE) if named else NONE,
            modifiers=len(power.modifiers),
            respins=power.respin is not None,
            respin_colours=_mask(respin.colours),
            respin_damage=respin.damage,
            immune=_mask(power.immune),
            recovers=_mask(power.recovers),
            traits=_mask(power.traits),
            pass_through=self._group(power.pass_through),
            passable=self._group(power.passable),
            after_battle=self._effect(power.after_battle),
            after_battle_steps=(1 << sum(len(part.steps) for part in power.after_battle)) - 1,
            evasion=self._effect(evasion),
            evasion_steps=(1 << len(power.when_attacked)) - 1,
        )
        for modifier, modifier_record in zip(power.modifiers, record["modifier"], strict=False):
            _fill(
                modifier_record,
                **self._provisos(modifier.provisos),
                stat=modifier.stat,
                amount=modifier.amount,
                per=self._group(modifier.per),
                aura=self._group(modifier.aura),
                for_attack=bool(modifier.attack),
            )


_encoded = lru_cache(maxsize=2 * MAX_FIGURES)(_Encoded)


def _joined(record: type, parts: Iterable[Any]) -> Any:
    # Joining bytes spares numpy comparing every part's fields.
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), dtype(record))


@lru_cache(maxsize=64)
def tables_of(figures: tuple[Figure, ...], deck: tuple[Card, ...]) -> Tables:
    encoded = [_encoded(figure) for figure in figures]
    records = _joined(FigureData, (figure.record for figure in encoded))
    for part in ("step", "group"):
        records[f"{part}_start"] = np.cumsum(records[f"{part}_count"]) - records[f"{part}_count"]
    groups = _joined(GroupData, (figure.groups for figure in encoded))
    rows: dict[Group, int] = {}
    groups["printed"] = [rows.setdefault(group, len(rows)) for e in encoded for group in e.printed]
    fits = np.zeros((len(rows), len(figures)), np.bool_)
    for group, row in rows.items():
        fits[row] = [group.fits_printed(figure) for figure in figures]
    cards: list[dict[str, object]] = [
        {"kind": card.kind, "amount": card.amount, "ends_turn": card.ends_turn, "number": number}
        for number, card in enumerate(deck)
    ]
    steps = _joined(StepData, (figure.steps for figure in encoded))
    return Tables(records, steps, groups, fits, _rows(CardData, cards))


@lru_cache(maxsize=16)
def _board_record(board: Board) -> Any:
    record, spots = fields(blank(BoardData)), range(len(board.spots))
    size, distances = len(spots), board.distances
    _fill(record, all=_mask(spots), size=size, target=board.goals[::-1], beyond=NONE)
    record["entries"] = [_mask(entries) for entries in board.entries]
    record["distance"][:size, :size] = distances
    record["seen_from"][:, :size] = [spots, board.turned]
    for spot in spots:
        record["neighbours"][spot] = _mask(board.neighbours[spot])
        for steps in range(MAX_DISTANCE + 1):
            record["within"][spot, steps] = _mask(
                s for s in spots if 0 < distances[spot][s] <= steps
            )
        for through in board.neighbours[spot]:
            beyond = board.beyond(spot, through)
            record["beyond"][spot, through] = NONE if beyond is None else beyond
    for spot in range(MAX_SPOTS):
        holds_spot = np.arange(256) >> spot % 8 & 1 == 1
        record["around"][spot // 8, holds_spot] |= record["neighbours"][spot]
    return record


def use_rules(game: Game, rules: Rules) -> None:
    fields(game)["board"] = _board_record(rules.board)
    copied = ("turn_limit", "team_size", "no_return", "harmless_white_wins", "white_effects_on_tie")
    _fill(
        fields(game)["rules"],
        **{name: getattr(rules, name) for name in copied},
        first_turn_penalty=min(rules.first_turn_penalty, 999),
        center_size=min(rules.center_size, rules.team_size),
        trainer_miss=float(rules.trainer_miss),
        wait_one_turn=rules.wait == "next-turn",
        smallest_paralysis=rules.paralysis == "smallest",
        moves_optional=rules.effect_moves == "may",
    )
