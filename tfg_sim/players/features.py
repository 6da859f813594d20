"""What the fitted weights weigh, by name.

The evaluation is a network with one hidden layer. Each of its features has a row of weights for
either role: the side on turn, and the side that is not. Move ordering has a weight for each term.
Weights are stored under these names, so a new feature weighs nothing until the next fit.
"""

from collections.abc import Iterable
from enum import Enum, IntEnum
from itertools import product

from tfg_sim.game.card import CardKind
from tfg_sim.game.terms import Condition

ON_TURN, OFF_TURN = 0, 1
PACES = 3  # MP of 1 or less, 2, and 3 or more
FAR = 11  # distances count up to this
CROWD = 7  # as do numbers of figures
HIDDEN = 32  # the width of the hidden layer

FEATURE_NAMES: list[str] = []
TERM_NAMES: list[str] = []


def _block(names: list[str], title: str, *axes: Iterable[object]) -> int:
    """Name a weight for each combination of the axes, and return the first one's place."""
    first = len(names)
    for key in product([title], *axes):
        names.append("/".join(k.name.lower() if isinstance(k, Enum) else str(k) for k in key))
    return first


class Quality(IntEnum):
    """What a figure is like. Chances are means over the enemy team, from the battle odds."""

    ONE = 0
    SLOW = 1
    FAST = 2
    FELLS = 3
    FALLS = 4
    STUNS = 5
    WEAKENS = 6
    DISPLACES = 7
    LEAPS = 8
    DELAYS = 9
    FELLS_SQUARED = 10
    FELLS_BY_PACE = 11
    FALLS_BY_PACE = 12
    PASSES = 13
    IS_HINDERED = 14


class Standing(IntEnum):
    """Where a figure is, and what else is true of it. Each weighs every `Quality`."""

    FIELD = 0
    BENCH = 1
    NEXT_OUT = 2  # of the Center
    CENTER = 3
    KEEPER = 4
    ENGAGED = 5
    AFFLICTED = 6
    RESTING = 7


QUALITIES, STANDINGS = len(Quality), len(Standing)


class Feature(IntEnum):
    """What is true of a side as a whole."""

    THREATENS_GOAL = 0
    THREATENS_GOAL_TWICE = 1
    NEARS_GOAL = 2  # two moves from it
    NEARS_GOAL_TWICE = 3
    CAN_KEEP_GOAL = 4
    CAN_BLOCK_ENTRY = 5
    CAN_ENTER = 6
    SHUT_OUT = 7
    ONE_ENTRY_LEFT = 8
    CAN_SURROUND = 9
    CAN_SURROUND_TWO = 10
    CAN_SURROUND_KEEPER = 11
    HALF_SURROUNDS = 12
    CAN_ATTACK = 13
    BEST_EDGE = 14
    BEST_FELLS = 15
    CLEARS_KEEPER = 16
    CLEARS_RAIDER = 17
    LEAPS_TO_GOAL = 18
    MOBILITY = 19
    STUCK = 20
    SLOWED = 21
    DEFENDED = 22
    CHARGED = 23
    LONG_WAIT = 24
    CENTER_FULL = 25
    CAN_SURROUND_RAIDER = 26
    BESIEGES_GOAL = 27
    COVERS_GOAL = 28  # from the field, which a blocked entry point cannot stop
    RUSHES = 29  # up a side of the goal that no enemy on the field covers
    RUSHES_FREELY = 30  # and on to an entry point, or past the bench's reach too
    LEAPS_TO_THREAT = 31  # past an enemy, to within a move of the goal
    CLEARS_ENTRY = 32


_PACES, _DISTANCES = range(PACES), range(FAR + 1)
_block(FEATURE_NAMES, "side", Feature)
BY_STANDING = _block(FEATURE_NAMES, "piece", Standing, Quality)
TO_TARGET = _block(FEATURE_NAMES, "to_target", _PACES, _DISTANCES)
TO_HOME = _block(FEATURE_NAMES, "to_home", _PACES, _DISTANCES)
TO_ENEMY_ENTRY = _block(FEATURE_NAMES, "to_enemy_entry", _DISTANCES)
TO_FLANK = _block(FEATURE_NAMES, "to_flank", _PACES, _DISTANCES)
# For each spot that a side holds or can move to.
REACHES = _block(FEATURE_NAMES, "reaches", ("target", "home", "enemy_entry", "flank"), _DISTANCES)
AT_OWN_ENTRY = _block(FEATURE_NAMES, "at_own_entry")
AT_JUNCTION = _block(FEATURE_NAMES, "at_junction")
WITH_CARD = _block(FEATURE_NAMES, "card", CardKind)
WITH_CONDITION = _block(FEATURE_NAMES, "condition", Condition)
ON_FIELD = _block(FEATURE_NAMES, "on_field", range(CROWD + 1))
FEATURES = len(FEATURE_NAMES)


class Term(IntEnum):
    """What is true of an action. Code counts on from the first of a series."""

    ENTERS = 0  # a series by pace
    ENTERS_AT_2_MP = 1
    ENTERS_AT_3_MP = 2
    ENTERS_STRONG = 3
    ENTERS_CROWD = 4
    MOVES_STRONG = 5
    ESCAPES = 6
    LEAVES_RING = 7
    LEAVES_ALLY = 8
    LEAVES_CONTACT = 9
    LEAVES_BLOCK = 10
    FREES_ENTRY = 11
    SHIELDS = 12
    BESIDE_ALLY = 13
    TO_OWN_ENTRY = 14
    BLOCKS_ENTRY = 15  # a series of two
    BLOCKS_LAST_ENTRY = 16
    THREATENS_GOAL = 17
    SURROUNDS = 18  # a series by the gaps that the foe has left
    LEAVES_ONE_GAP = 19
    LEAVES_TWO_GAPS = 20
    IS_SURROUNDED = 21  # a series by the gaps that the piece has left
    HAS_ONE_GAP = 22
    HAS_TWO_GAPS = 23
    EDGE = 24  # a series of two
    EDGE_SIZE = 25
    CARD_EDGE = 26  # a series of two
    CARD_EDGE_SIZE = 27
    CLEARS_KEEPER = 28
    LEAPS_TO_GOAL = 29
    FOE_AFFLICTED = 30
    FIGHTS_AFFLICTED = 31
    STANDS_EXPOSED = 32
    WAKES = 33


class Danger(IntEnum):
    """How the goal of the side on turn stands."""

    CALM = 0
    PRESSED = 1
    THREATENED = 2
    GUARDED = 3
    BESIEGED = 4
    RUSHED = 5  # an enemy is two moves from it, and no figure on the field is one


class DangerTerm(IntEnum):
    """Terms with a weight for each `Danger`."""

    TO_HOME = 0
    BESIDE_HOME = 1
    NEAR_HOME = 2
    FROM_HOME = 3
    FROM_NEAR_HOME = 4
    ENTERS = 5
    STANDS = 6
    CLEARS_RAIDER = 7
    COVERS_HOME = 8  # ends one move from it
    NEARLY_COVERS = 9
    TO_OWN_ENTRY = 10
    UNCOVERS_HOME = 11


class CardTerm(IntEnum):
    """Terms about a card's target, with a weight for each kind of card."""

    PLAYED = 0
    THREATENED = 1
    STRONG = 2
    BENCHED = 3
    AFFLICTED = 4
    RESTING = 5
    EXPOSED = 6
    KEEPER = 7
    RAIDER = 8
    CAN_SCORE = 9


DANGER_TERMS, CARD_TERMS = len(DangerTerm), len(CardTerm)
_block(TERM_NAMES, "action", Term)
BY_DANGER = _block(TERM_NAMES, "danger", Danger, DangerTerm)
BY_CARD = _block(TERM_NAMES, "card", CardKind, CardTerm)
FROM_SPOT = _block(TERM_NAMES, "from", _PACES, ("target", "home"), _DISTANCES)
TO_SPOT = _block(TERM_NAMES, "to", _PACES, ("target", "home"), _DISTANCES)
TERMS = len(TERM_NAMES)
