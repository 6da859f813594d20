"""A quick guess at how good each action is, so that search looks at the likely ones only.

A hunch is a sum of fitted weights over `Cue`s: the log of the odds that the action is the best.
"""

from tfg_sim.engine.actions import argument_of, card_of, kind_of, piece_of
from tfg_sim.engine.bits import bit, but_lowest, count, has, lowest
from tfg_sim.engine.board import around, free_spots
from tfg_sim.engine.compiler import inline, rule
from tfg_sim.engine.records import Game, State
from tfg_sim.game.card import CardKind
from tfg_sim.game.position import Act
from tfg_sim.players.inputs import (
    BY_CARD,
    BY_DANGER,
    CARD_CUES,
    DANGER_CUES,
    FAR,
    FROM_SPOT,
    PACES,
    TO_SPOT,
    CardCue,
    Cue,
    Danger,
    DangerCue,
    Quality,
)
from tfg_sim.players.mind import Candidates, Mind
from tfg_sim.players.threats import raiders

CERTAIN = 100.0


@inline
def prowess(mind: Mind, piece: int) -> float:
    return mind.quality[piece][Quality.FELLS.value] - mind.quality[piece][Quality.FALLS.value]


@inline
def _cue(mind: Mind, cue: int, strength: float) -> float:
    return mind.cues[cue] * strength


@inline
def _danger_cue(mind: Mind, cue: int, strength: float) -> float:
    return _cue(mind, BY_DANGER + mind.danger * DANGER_CUES + cue, strength)


@inline
def _spot_cues(g: Game, s: State, mind: Mind, first: int, piece: int, spot: int) -> float:
    block, distance = first + mind.pace[piece] * 2 * (FAR + 1), g.board.distance[spot]
    to_target = mind.cues[block + min(distance[g.board.target[s.seat]], FAR)]
    return to_target + mind.cues[block + FAR + 1 + min(distance[g.board.target[1 - s.seat]], FAR)]


@inline
def _with_one_gap(g: Game, spots: int, ring: int) -> int:
    found, spots = 0, spots & around(g, ring)
    while spots:
        found |= bit(lowest(spots)) * (count(g.board.neighbours[lowest(spots)] & ~ring) == 1)
        spots = but_lowest(spots)
    return found


@inline
def _mark(mind: Mind, spots: int, weight: float) -> None:
    while spots:
        mind.appeal[lowest(spots)] += weight
        spots = but_lowest(spots)


@inline
def _within_moves(g: Game, s: State, seat: int, moves: int) -> bool:
    """Whether a seat has a piece so few moves from the goal that the side on turn defends."""
    pieces, to_home = g.team[seat] & s.field, g.board.distance[g.board.target[1 - s.seat]]
    while pieces and to_home[s.spot[lowest(pieces)]] > moves * g.mp[lowest(pieces)]:
        pieces = but_lowest(pieces)
    return pieces != 0


@inline
def _survey(g: Game, s: State, mind: Mind) -> None:
    """Note what holds for every action: the danger, and each spot's appeal."""
    mine, theirs, free = s.held[s.seat], s.held[1 - s.seat], free_spots(g, s)
    goal, home = g.board.target[s.seat], g.board.target[1 - s.seat]
    near_home = g.board.within[home]
    mind.danger = Danger.CALM
    if has(mine, home):
        mind.danger = Danger.BESIEGED if theirs & near_home[3] else Danger.GUARDED
    elif raiders(g, s, mind, 1 - s.seat):
        mind.danger = Danger.THREATENED
    elif theirs & near_home[6]:
        rushed = _within_moves(g, s, 1 - s.seat, 2) and not _within_moves(g, s, s.seat, 1)
        mind.danger = Danger.RUSHED if rushed else Danger.PRESSED
    mind.exposed, mind.cornered = _with_one_gap(g, mine, theirs), _with_one_gap(g, theirs, mine)
    front = g.board.neighbours[goal] & free & -int(has(free, goal))
    for pace in range(PACES):
        mind.approach[pace] = front
        front |= around(g, front) & free
    for spot in range(g.board.size):
        mind.appeal[spot] = 0.0
    mind.appeal[goal] = CERTAIN * (raiders(g, s, mind, s.seat) != 0)
    mind.appeal[home] = _danger_cue(mind, DangerCue.TO_HOME, 1.0)
    _mark(mind, near_home[1] & free, _danger_cue(mind, DangerCue.BESIDE_HOME, 1.0))
    _mark(mind, near_home[3] & free, _danger_cue(mind, DangerCue.NEAR_HOME, 1.0))
    _mark(mind, around(g, mind.exposed) & free, _cue(mind, Cue.SHIELDS, 1.0))
    _mark(mind, around(g, mine) & free, _cue(mind, Cue.BESIDE_ALLY, 1.0))
    _mark(
        mind,
        g.board.entries[s.seat],
        _cue(mind, Cue.TO_OWN_ENTRY, 1.0) + _danger_cue(mind, DangerCue.TO_OWN_ENTRY, 1.0),
    )
    last_entry = count(g.board.entries[1 - s.seat] & ~mine) == 1
    _mark(mind, g.board.entries[1 - s.seat], _cue(mind, Cue.BLOCKS_ENTRY + last_entry, 1.0))


@inline
def _leaving(g: Game, s: State, mind: Mind, piece: int) -> float:
    if not has(s.field, piece):
        hunch = _cue(mind, Cue.ENTERS + mind.pace[piece], 1.0)
        hunch += _cue(mind, Cue.ENTERS_STRONG, prowess(mind, piece))
        hunch += _cue(mind, Cue.ENTERS_CROWD, count(s.held[s.seat]) * 0.25)
        return hunch + _danger_cue(mind, DangerCue.ENTERS, 1.0)
    spot, home = s.spot[piece], g.board.target[1 - s.seat]
    near, benched = g.board.neighbours[spot], s.bench & g.team[s.seat] != 0
    hunch = _spot_cues(g, s, mind, FROM_SPOT, piece, spot)
    hunch += _danger_cue(mind, DangerCue.FROM_HOME, spot == home)
    hunch += _danger_cue(mind, DangerCue.FROM_NEAR_HOME, has(g.board.within[home][3], spot))
    hunch += _danger_cue(mind, DangerCue.UNCOVERS_HOME, g.board.distance[home][spot] <= g.mp[piece])
    hunch += _cue(mind, Cue.ESCAPES, has(mind.exposed, spot))
    hunch += _cue(mind, Cue.LEAVES_RING, near & mind.cornered != 0)
    hunch += _cue(mind, Cue.LEAVES_ALLY, near & mind.exposed != 0)
    hunch += _cue(mind, Cue.LEAVES_CONTACT, near & s.held[1 - s.seat] != 0)
    hunch += _cue(mind, Cue.LEAVES_BLOCK, has(g.board.entries[1 - s.seat], spot))
    hunch += _cue(mind, Cue.FREES_ENTRY, has(g.board.entries[s.seat], spot) & benched)
    return hunch + _cue(mind, Cue.MOVES_STRONG, prowess(mind, piece))


@rule
def _attacking(g: Game, s: State, mind: Mind, piece: int, foes: int, first: int) -> float:
    """For the best of the attacks on these spots; `first` is the cue for a plain or a card's."""
    goal, ground = g.board.target[s.seat], mind.raiding_ground[1 - s.seat]
    edge, keeper, raider, leap, helpless = -1.0, 0.0, 0.0, 0.0, False
    while foes:
        spot = lowest(foes)
        foes = but_lowest(foes)
        outlook = mind.outlook[piece][s.who[spot]]
        edge = max(edge, outlook.edge)
        keeper = max(keeper, outlook.clears * (spot == goal))
        raider = max(raider, outlook.clears * has(ground, spot))
        leap = max(leap, outlook.leaps * has(g.board.within[goal][2] | bit(goal), spot))
        helpless |= has(s.afflicted, s.who[spot])
    hunch = _cue(mind, first, edge) + _cue(mind, first + 1, abs(edge))
    hunch += _cue(mind, Cue.CLEARS_KEEPER, keeper) + _cue(mind, Cue.LEAPS_TO_GOAL, leap)
    hunch += _cue(mind, Cue.FOE_AFFLICTED, helpless)
    hunch += _cue(mind, Cue.FIGHTS_AFFLICTED, has(s.afflicted, piece))
    return hunch + _danger_cue(mind, DangerCue.CLEARS_RAIDER, raider)


@inline
def _arriving(g: Game, s: State, mind: Mind, piece: int, spot: int) -> float:
    hunch = mind.appeal[spot] + _spot_cues(g, s, mind, TO_SPOT, piece, spot)
    hunch += _cue(mind, Cue.THREATENS_GOAL, has(mind.approach[mind.pace[piece]], spot))
    short = g.board.distance[g.board.target[1 - s.seat]][spot] - g.mp[piece]
    hunch += _danger_cue(mind, DangerCue.COVERS_HOME, short <= 0)
    hunch += _danger_cue(mind, DangerCue.NEARLY_COVERS, short <= 1)
    near, theirs = g.board.neighbours[spot], s.held[1 - s.seat]
    if not near & theirs:
        return hunch
    ring = s.held[s.seat] & ~((s.field >> piece & 1) << s.spot[piece]) | bit(spot)
    foes, fewest_gaps = near & theirs, 2
    while foes:
        fewest_gaps = min(fewest_gaps, count(g.board.neighbours[lowest(foes)] & ~ring))
        foes = but_lowest(foes)
    hunch += _cue(mind, Cue.SURROUNDS + fewest_gaps, 1.0)
    hunch += _cue(mind, Cue.IS_SURROUNDED + min(count(near & ~theirs), 2), 1.0)
    return hunch + _attacking(g, s, mind, piece, near & theirs, Cue.EDGE)


@inline
def _card_on(g: Game, s: State, mind: Mind, kind: int, piece: int) -> float:
    first, spot = BY_CARD + kind * CARD_CUES, bit(s.spot[piece]) * has(s.field, piece)
    hunch = _cue(mind, first + CardCue.PLAYED, 1.0)
    hunch += _cue(mind, first + CardCue.THREATENED, mind.danger == Danger.THREATENED)
    hunch += _cue(mind, first + CardCue.STRONG, prowess(mind, piece))
    hunch += _cue(mind, first + CardCue.BENCHED, has(s.bench, piece))
    hunch += _cue(mind, first + CardCue.AFFLICTED, has(s.afflicted, piece))
    hunch += _cue(mind, first + CardCue.RESTING, has(s.dormant | s.waits_now, piece))
    hunch += _cue(mind, first + CardCue.EXPOSED, spot & mind.exposed != 0)
    hunch += _cue(mind, first + CardCue.KEEPER, has(spot, g.board.target[1 - s.seat]))
    hunch += _cue(mind, first + CardCue.RAIDER, spot & mind.raiding_ground[s.seat] != 0)
    return hunch + _cue(
        mind, first + CardCue.CAN_SCORE, spot & mind.approach[mind.pace[piece]] != 0
    )


@rule
def _card(g: Game, s: State, mind: Mind, action: int) -> float:
    kind, first, piece = g.card[s.seat][card_of(action)].kind, piece_of(action), argument_of(action)
    if kind == CardKind.LONG_THROW:
        return _card_on(g, s, mind, kind, first) + _arriving(g, s, mind, first, piece)
    hunch = _card_on(g, s, mind, kind, piece)
    if kind == CardKind.SWITCH:
        return hunch + _card_on(g, s, mind, kind, first)
    if kind <= CardKind.X_DEFEND:
        foes = around(g, mind.reach[piece]) & s.held[1 - s.seat]
        hunch += _attacking(g, s, mind, piece, foes, Cue.CARD_EDGE)
    return hunch


@rule
def guess(g: Game, s: State, mind: Mind, found: Candidates) -> None:
    """Give each candidate of a turn its hunch. `mind.reach` holds where each piece can stand."""
    _survey(g, s, mind)
    mover, leaving = -1, 0.0
    for index in range(found.size):
        action = found.action[index]
        kind, piece, argument = kind_of(action), piece_of(action), argument_of(action)
        if kind == Act.MOVE:
            if piece != mover:
                mover, leaving = piece, _leaving(g, s, mind, piece)
            hunch = leaving + _arriving(g, s, mind, piece, argument)
        elif kind == Act.ATTACK:
            hunch = _attacking(g, s, mind, piece, bit(argument), Cue.EDGE)
            hunch += _danger_cue(mind, DangerCue.STANDS, 1.0)
            hunch += _cue(mind, Cue.STANDS_EXPOSED, has(mind.exposed, s.spot[piece]))
        elif kind == Act.CARD:
            hunch = _card(g, s, mind, action)
        else:
            hunch = _cue(mind, Cue.WAKES, 1.0) if kind == Act.WAKE else -CERTAIN
        found.hunch[index] = hunch
