"""The named markers on a figure, its delayed steps, and its disabled attack."""

from tfg_sim.engine.bits import bit, has
from tfg_sim.engine.compiler import inline, rare, rule
from tfg_sim.engine.records import NONE, Game, Marks, State, StepData
from tfg_sim.game.limits import MAX_MARKS

GIVER_SHIFT = 9


@inline
def marks_on(s: State, piece: int) -> int:
    return s.marks[piece].size if has(s.marked, piece) else 0


@inline
def mark_step(g: Game, s: State, piece: int, place: int) -> StepData:
    mark = s.marks[piece].mark[place]
    return g.step[mark >> GIVER_SHIFT][mark & bit(GIVER_SHIFT) - 1]


@rule
def place_of_mark(g: Game, s: State, piece: int, name: int) -> int:
    for place in range(marks_on(s, piece)):
        if mark_step(g, s, piece, place).name == name:
            return place
    return NONE


@rare
def changing_marks(s: State, piece: int, change: int) -> Marks:
    """The piece's marks, to be changed. `change` is a number that tells it from others."""
    if not has(s.marked, piece):
        s.marks[piece].size, s.marks[piece].disabled = 0, NONE
    s.marked |= bit(piece)
    s.marks_key = (s.marks_key * 1_000_003 + change * 32 + piece + 1) % 2_147_483_647
    return s.marks[piece]


@rare
def drop_mark(s: State, piece: int, place: int) -> None:
    marks = changing_marks(s, piece, bit(15) + place)
    marks.size -= 1
    for later in range(place, marks.size):
        marks.mark[later], marks.until[later] = marks.mark[later + 1], marks.until[later + 1]


@rare
def give_mark(g: Game, s: State, piece: int, giver: int, number: int) -> None:
    """A marker replaces its like, but a delayed step is not put off by another."""
    step = g.step[giver][number]
    like = place_of_mark(g, s, piece, step.name)
    if like != NONE and step.delay != NONE:
        return
    if like != NONE or marks_on(s, piece) == MAX_MARKS:
        drop_mark(s, piece, max(like, 0))
    mark = giver << GIVER_SHIFT | number
    marks = changing_marks(s, piece, mark)
    turns = step.lasts if step.lasts else step.delay
    marks.mark[marks.size], marks.until[marks.size] = mark, 0 if turns == NONE else s.turn + turns
    marks.size += 1
