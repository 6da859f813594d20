"""The engine's data: what is printed on a figure, a match's fixed setting, and its state."""

from enum import IntEnum
from typing import Annotated

from tfg_sim.engine.layout import F64, I8, I16, I32, I64, Flag, Pieces, Spots
from tfg_sim.game.effect import Trigger
from tfg_sim.game.limits import (
    MAX_CARDS,
    MAX_DISTANCE,
    MAX_SEGMENTS,
    MAX_SENTENCES,
    MAX_SPOTS,
    MAX_STEPS,
    MAX_TEAM_SIZE,
    MAX_TESTS,
)

SEAT_SHIFT = 4  # a piece's number is its seat times 16, plus its slot in the team
PIECES = (1 << SEAT_SHIFT) + MAX_TEAM_SIZE
NONE = -1
STEPS_OF_FIGURE = (MAX_SEGMENTS + 2) * MAX_STEPS
GROUPS_OF_FIGURE = (STEPS_OF_FIGURE + 2 * MAX_SENTENCES) * (MAX_TESTS + 1)
MAX_OPTIONS = 3 * MAX_TEAM_SIZE + MAX_CARDS * MAX_TEAM_SIZE + 1
MAX_SPINS = 2048  # results of one wheel that the odds tell apart
MAX_VERDICTS = 4096


class Phase(IntEnum):
    """What a state waits for: a side's choice, and from TRAINER on a chance outcome."""

    TURN = 0
    AFTER_CARD = 1
    AFTER_MOVE = 2
    EVADE = 3
    PLACE = 4
    PICK = 5
    TRAINER = 6
    SPIN = 7
    TEST_SPIN = 8
    INFLICT = 9
    OVER = 10


class GroupData:
    """A group, or a proviso with its group."""

    pieces: Pieces  # those of this match whose side and print fit
    printed: I32  # its row in the table of which figures' prints fit
    conditions: I16  # a bit for each; 0 for any
    side: I8
    other: Flag
    zone: I8
    range: I8
    distance: I8
    fact: I8


class StepData:
    amount: I16
    conditions: I16
    on_damage: I16
    on_colours: I16
    group: I16
    first_proviso: I16
    provisos: I8
    verb: I8
    gain: I8
    who: I8
    low: I8
    high: I8


class SegmentData:
    chance: F64
    damage: I16
    amount: I16
    endure: I16
    endure_from: I16
    first_step: I16
    steps: Annotated[list[I16], len(Trigger)]  # by trigger, a bit for each step that it starts
    colour: I8
    stars: I8
    attack: I8  # NONE for a Miss
    spin_again: I8
    twin: I8  # the first segment with the same effect


class ModifierData:
    amount: I16
    per: I16
    aura: I16
    first_proviso: I16
    provisos: I8
    stat: I8
    for_attack: Flag


class FigureData:
    """Steps and groups are numbered within the figure; NONE stands for no group."""

    fingerprint: I64  # of how it battles with the field empty; 0 if that rests on who else plays
    mp: I8
    size: I8
    attacks: I8
    smallest_attack: I8
    named_attack: I8
    shift: I8
    straight: I8
    modifiers: I8
    immune_wait: Flag
    immune_push: Flag
    can_ko: Flag  # by a step on its wheel
    respins: Flag
    respin_colours: I16
    respin_damage: I16
    immune: I16
    recovers: I16
    traits: I16
    start_wait: I16
    pass_through: I16
    passable: I16
    after_battle: I16  # its first step
    after_battle_steps: I16
    evasion: I16
    evasion_steps: I16
    step_start: I32  # where its steps and groups lie in the roster's tables
    step_count: I32
    group_start: I32
    group_count: I32
    modifier: Annotated[list[ModifierData], MAX_SENTENCES]
    ends: Annotated[list[I32], MAX_SEGMENTS]  # where each segment ends, in 2**30ths
    segment: Annotated[list[SegmentData], MAX_SEGMENTS]


class CardData:
    amount: I16
    kind: I8
    ends_turn: Flag
    number: I8  # in the deck


class BoardData:
    all: Spots
    entries: Annotated[list[Spots], 2]
    target: Annotated[list[I8], 2]  # the goal that a seat wins on
    size: I8
    neighbours: Annotated[list[Spots], MAX_SPOTS]
    around: Annotated[list[list[Spots]], 8, 256]  # by byte of a mask, its spots' neighbours
    within: Annotated[list[list[Spots]], MAX_SPOTS, MAX_DISTANCE + 1]
    distance: Annotated[list[list[I8]], MAX_SPOTS, MAX_SPOTS]
    beyond: Annotated[list[list[I8]], MAX_SPOTS, MAX_SPOTS]
    seen_from: Annotated[list[list[I8]], 2, MAX_SPOTS]


class RulesData:
    trainer_miss: F64
    turn_limit: I16
    first_turn_penalty: I16
    team_size: I8
    center_size: I8
    no_return: Flag
    wait_one_turn: Flag
    harmless_white_wins: Flag
    white_effects_on_tie: Flag
    smallest_paralysis: Flag
    moves_optional: Flag


class Fighter:
    """How a figure spins in one battle, and how far its spinning has come."""

    factor: I32
    bonus: I32
    named_bonus: I32
    piece: I8
    lost_attack: I8  # the attack that is a Miss
    frozen: Flag
    gold: Flag
    shift: I8
    guarded: Flag
    defend: I16
    segment: I8
    boost: I8
    landings: I32
    spin: I64  # the result; see `wheel.py`


class OddsScratch:
    """Room for the odds of one battle."""

    fighter: Annotated[list[Fighter], 2]
    spins: Annotated[list[I32], 2]
    verdicts: I32
    rounded: Flag  # damages were rounded to fit the list, so the chances are not exact
    fate: Annotated[list[list[F64]], 3, 9]
    spin: Annotated[list[list[I64]], 2, MAX_SPINS]
    spin_chance: Annotated[list[list[F64]], 2, MAX_SPINS]
    place: Annotated[list[I16], 2 * MAX_SPINS]  # of a spin in the list, by its hash
    verdict: Annotated[list[I64], MAX_VERDICTS]
    chance: Annotated[list[F64], MAX_VERDICTS]
    kept: Annotated[list[list[list[F64]]], 8, 2, MAX_SPINS]


class Game:
    """What stays fixed through a match. The masks say who has a power, to skip the rest quickly."""

    rules: RulesData
    team: Annotated[list[Pieces], 2]
    odd_movers: Pieces  # those whose MP move a power may change, or with an MP outside 1 to 3
    mp_auras: Pieces
    damage_auras: Pieces
    passable: Pieces
    enters_last: Pieces
    no_surround: Pieces
    no_attack_after_move: Pieces
    recovers: Pieces
    mp: Annotated[list[I8], PIECES]
    number: Annotated[list[I16], PIECES]  # in the tables
    hand: Annotated[list[I8], 2]
    card: Annotated[list[list[CardData]], 2, MAX_CARDS]
    board: BoardData
    figure: Annotated[list[FigureData], PIECES]
    step: Annotated[list[list[StepData]], PIECES, STEPS_OF_FIGURE]
    group: Annotated[list[list[GroupData]], PIECES, GROUPS_OF_FIGURE]
    odds: OddsScratch


class State:
    held: Annotated[list[Spots], 2]
    field: Pieces
    bench: Pieces
    afflicted: Pieces
    dormant: Pieces  # asleep or frozen
    waits_now: Pieces
    waits_next: Pieces
    waits_timed: Pieces  # those whose Wait N has not run out
    slow: Pieces
    guard: Pieces
    seat: I8  # on turn
    phase: I8
    cards: Annotated[list[I16], 2]  # a bit for each that is face up
    in_center: Annotated[list[I8], 2]
    center: Annotated[list[list[I8]], 2, MAX_TEAM_SIZE]
    spot: Annotated[list[I8], PIECES]  # where it stands, or last stood
    condition: Annotated[list[I8], PIECES]
    defend: Annotated[list[I16], PIECES]
    charge: Annotated[list[I16], PIECES]

    # Players tell positions apart by what stands above this field.
    verdict: I64  # of the latest battle
    turn: I16
    chooser: I8
    winner: I8
    ending: I8
    next_seat: I8
    last_mover: Annotated[list[I8], 2]
    last_left: Annotated[list[I8], 2]
    who: Annotated[list[I8], MAX_SPOTS]  # valid for held spots
    waits_until: Annotated[list[I16], PIECES]

    # This turn.
    actors: Pieces  # who may go on after a card or a move
    mover: I8
    left: I8
    card_action: I32  # NONE until a card is named

    # This battle.
    fighter: Annotated[list[Fighter], 2]
    spinner: I8
    respins: I8  # see `wheel.Respin`
    stage: I8
    first_step: I16
    steps: I16  # a bit for each step of this effect that is still to do
    began_on: Annotated[list[I8], 2]
    aim: Annotated[list[Pieces], MAX_STEPS]
    fallen: Pieces
    removed: Pieces
    subject: I8  # whom the awaited choice or chance concerns
    places: Spots

    # What happened, for whoever keeps count. The engine only ever sets bits here.
    knocked_out: Pieces
    surrounded: Pieces
    surrounders: Pieces


class Options:
    """The legal actions: for each stem, one action for each bit of its mask."""

    size: I64
    stem: Annotated[list[I64], MAX_OPTIONS]
    mask: Annotated[list[I64], MAX_OPTIONS]
    chance: Annotated[list[F64], MAX_SEGMENTS]  # of each outcome, in order; for Python only
