"""The compiled game loop."""

from typing import Annotated, Any

from tfg_sim.engine.apply import apply
from tfg_sim.engine.bits import copy_record
from tfg_sim.engine.compiler import inline, long_entry
from tfg_sim.engine.layout import I8, I64, Flag
from tfg_sim.engine.records import NONE, Game, Phase, State
from tfg_sim.engine.setup import set_up
from tfg_sim.engine.tables import Tables
from tfg_sim.engine.turn import judge_opening
from tfg_sim.players.choose import USER, choose, prepare
from tfg_sim.players.mind import Mind
from tfg_sim.players.stream import Stream, start_stream
from tfg_sim.runs.dice import Purpose, roll
from tfg_sim.runs.tally import note_action, note_knock_outs, note_outcome


class Job:
    """Games to play, and how far they have come."""

    seed: I64
    first_game: I64
    done: I64
    players: Annotated[list[I8], 2]  # by side
    answer: I64  # the action of the user's player; NONE when a game is to begin
    actions: I64  # taken in this game
    advises: Flag  # only answer for `position`, from the first game's teams
    position: State
    dice: Stream
    stream: Annotated[list[Stream], 2]  # by seat


@inline
def _begin(job: Job, g: Game, s: State, mind: Mind, tables: Tables, teams: Any, hands: Any) -> None:
    pair = (job.first_game + job.done) // 2
    start_stream(job.dice, job.seed, pair, Purpose.DICE)
    for seat in range(2):
        start_stream(job.stream[seat], job.seed, pair, Purpose.PLAYER + seat)
    job.actions = 0
    set_up(g, s, tables, teams[job.done], hands[job.done])
    prepare(g, s, mind, max(job.players[0], job.players[1]))
    judge_opening(g, s)


@long_entry
def play(
    job: Job,
    g: Game,
    s: State,
    mind: Mind,
    tables: Tables,
    teams: Any,
    hands: Any,
    rows: Any,
    trace: Any,
    stop: Any,
) -> bool:
    """Play a game for each row, with its teams and hands by seat; `trace` gets the last's actions.

    Returns True if the user's player must choose: set `job.answer`, and call again.
    """
    while job.done < len(rows):
        row = rows[job.done]
        row.starter = (job.first_game + job.done) & 1
        if job.answer == NONE:
            _begin(job, g, s, mind, tables, teams, hands)
        if job.advises:
            copy_record(s, job.position)
        while s.phase != Phase.OVER:
            player = job.players[s.chooser ^ row.starter]
            if stop[0]:
                return False
            if s.phase >= Phase.TRAINER:
                action = roll(g, s, mind.options, job.dice)
            elif player != USER:
                action = choose(g, s, mind, player, job.stream[s.chooser])
            elif job.answer == NONE:
                return True
            else:
                action, job.answer = job.answer, NONE
            if job.advises:
                job.answer = action
                return False
            if job.actions < len(trace):
                trace[job.actions] = action
            job.actions += 1
            note_action(g, s, row, action)
            apply(g, s, action)
            if s.knocked_out:
                note_knock_outs(g, s, row)
        note_outcome(g, s, row)
        job.done += 1
    return False
