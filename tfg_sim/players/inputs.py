"""What the fitted weights weigh. Changing anything here calls for a refit.

The evaluation is a network with one hidden layer. Each of its inputs has a row of weights for
either role: the side on turn, and the side that is not. Hunches have one weight for each cue.
"""

from enum import IntEnum

from tfg_sim.game.card import CardKind
from tfg_sim.game.terms import Condition

ON_TURN, OFF_TURN = 0, 1
PACES = 3  # MP of 1 or less, 2, and 3 or more
FAR = 11  # distances count up to this
CROWD = 7  # as do numbers of figures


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


class Sign(IntEnum):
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


# Where each block of inputs starts.
BY_STANDING = len(Sign)
TO_TARGET = BY_STANDING + STANDINGS * QUALITIES
TO_HOME = TO_TARGET + PACES * (FAR + 1)
TO_ENEMY_ENTRY = TO_HOME + PACES * (FAR + 1)
AT_OWN_ENTRY = TO_ENEMY_ENTRY + FAR + 1
AT_JUNCTION = AT_OWN_ENTRY + 1
WITH_CARD = AT_JUNCTION + 1
WITH_CONDITION = WITH_CARD + len(CardKind)
ON_FIELD = WITH_CONDITION + len(Condition)
INPUTS = ON_FIELD + CROWD + 1


class Cue(IntEnum):
    """What is true of an action. A cue with a gap after it is the first of a series."""

    ENTERS = 0  # by pace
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
    BLOCKS_ENTRY = 15  # then the last open one
    THREATENS_GOAL = 17
    SURROUNDS = 18  # by the gaps that the foe has left
    IS_SURROUNDED = 21  # by the gaps that the piece has left
    EDGE = 24  # then its size
    CARD_EDGE = 26  # then its size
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


class DangerCue(IntEnum):
    """Cues with a weight for each `Danger`."""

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


class CardCue(IntEnum):
    """Cues about a card's target, with a weight for each kind of card."""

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


DANGER_CUES, CARD_CUES = len(DangerCue), len(CardCue)
BY_DANGER = max(Cue) + 1
BY_CARD = BY_DANGER + len(Danger) * DANGER_CUES
FROM_SPOT = BY_CARD + len(CardKind) * CARD_CUES
TO_SPOT = FROM_SPOT + PACES * 2 * (FAR + 1)
CUES = TO_SPOT + PACES * 2 * (FAR + 1)
