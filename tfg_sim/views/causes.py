"""Why a turn went as it did: the phrases that a replay adds to what happened."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tfg_sim.game.card import Card, CardKind
from tfg_sim.game.effect import Effect, Sentence, SpinAgain, Verb
from tfg_sim.game.figure import Segment
from tfg_sim.game.groups import NEIGHBOURING_FOES, Group, Range, Side, Who
from tfg_sim.game.position import Piece, Position, Spin
from tfg_sim.game.power import Stat
from tfg_sim.game.terms import DAMAGE_PENALTY, Colour, Condition, Zone
from tfg_sim.game.wording import agree, listed
from tfg_sim.studies.compare.steps import DamageChange

_HITS = (Colour.WHITE, Colour.GOLD)
_PUSHES = (Verb.PUSH, Verb.THROW, Verb.SWAP, Verb.BENCH, Verb.PULL, Verb.SLIDE)


def live_segment(spin: Spin, position: Position) -> Segment | None:
    """The segment that was spun, unless a condition has made it a Miss with no effect."""
    piece = position.pieces[spin.piece]
    segment = piece.figure.wheel.segments[spin.segment]
    lost = spin.colour == Colour.MISS != segment.colour or piece.condition == Condition.FROZEN
    return None if lost else segment


def damage_changes(
    spin: Spin, change: DamageChange, card: Card | None, position: Position, names: Sequence[str]
) -> list[str]:
    """Each part of the change, in the order in which it counts. `card` was played on the figure."""
    piece = position.pieces[spin.piece]
    parts = {}
    if card and card.kind == CardKind.X_ATTACK:
        parts[f"from {card.name}"] = card.amount
    parts["from an earlier effect"] = piece.charge
    grants = [grant for mark in piece.marks for grant in mark.step.grants]
    parts["from a marker"] = sum(grant.amount for grant in grants if grant.stat == Stat.DAMAGE)
    parts[f"for being {piece.condition}"] = -DAMAGE_PENALTY.get(piece.condition, 0)
    powers = {f"from {_powers(spin.piece, position, names)}": change.added - sum(parts.values())}
    marked = any(grant.stat == Stat.DAMAGE_TIMES for grant in grants)
    factors = {
        "the attack": change.own_factor,
        "a marker" if marked else "its power": change.factor,
    }
    times = [f"×{factor} from {cause}" for cause, factor in factors.items() if factor != 1]
    powers = {"from the attack": change.own_added} | powers
    added = [f"{amount:+} {cause}" for cause, amount in (powers | parts).items() if amount]
    return [*_further_spins(piece.figure.wheel.segments, spin, change), *times, *added]


def _further_spins(segments: Sequence[Segment], spin: Spin, change: DamageChange) -> Iterator[str]:
    if change.landings > 1:
        own = segments[spin.segment].effect
        gain = f"×{change.landings}" if own.spin_again == SpinAgain.REPEAT else f"{own.amount:+}"
        yield f"{gain} for {change.landings} landings"
    if change.boost is not None:
        attack, by = segments[change.boost].attack, segments[change.boost].effect
        gain = f"×{by.amount}" if by.spin_again == SpinAgain.BOOST_TIMES else f"{by.amount:+}"
        yield f"{gain} from {attack}"


def _powers(number: int, position: Position, names: Sequence[str]) -> str:
    """Whose power adds to a figure's damage. Where several might, none is named."""
    piece = position.pieces[number]
    owners = {
        place
        for place, owner in enumerate(position.pieces)
        for modifier in owner.figure.power.modifiers
        if (
            modifier.stat == Stat.FOE_DAMAGE and _reaches(NEIGHBOURING_FOES, owner, piece, position)
        )
        or (
            modifier.stat == Stat.DAMAGE
            and (
                _reaches(modifier.aura, owner, piece, position)
                if modifier.aura
                else place == number
            )
        )
    }
    if len(owners) != 1:
        return "powers"
    return "its power" if number in owners else f"the power of {names[owners.pop()]}"


def _reaches(aura: Group, owner: Piece, piece: Piece, position: Position) -> bool:
    """False only if the aura surely misses the figure."""
    if owner.spot is None or piece.spot is None:
        return False
    steps = position.board.distances[owner.spot][piece.spot]
    return (
        aura.side in (Side.ANY, Side.OWN if owner.seat == piece.seat else Side.ENEMY)
        and (aura.range != Range.WITHIN or 0 < steps <= aura.distance)
        and aura.fits_printed(piece.figure)
    )


def survival(loser: Spin, winner: Spin, before: Position, after: Position) -> str:
    """What kept the winner's damage from knocking the loser out; nothing if it did."""
    if winner.colour not in _HITS:
        return ""
    piece, segment, damage = before.pieces[loser.piece], live_segment(loser, before), winner.damage
    if piece.guard:
        return "it is guarded"
    if piece.defend is not None and damage <= piece.defend:
        return f"its X Defend endures up to {piece.defend} damage"
    if segment and (most := segment.effect.endure) is not None and damage <= most:
        return f"{segment.attack} endures up to {most} damage"
    if segment and (least := segment.effect.endure_from) is not None and damage >= least:
        return f"{segment.attack} endures {least} damage or more"
    return "a power or an effect saves it" if after.pieces[loser.piece].zone == Zone.FIELD else ""


def is_immune(piece: Piece, effect: Effect) -> bool:
    """Whether its power wards off a step that the foe's effect aims at it."""
    power = piece.figure.power
    return any(
        (step.verb == Verb.INFLICT and set(step.conditions) <= set(power.immune))
        or (step.verb == Verb.WAIT and power.immune_wait)
        or (step.verb in _PUSHES and power.immune_push)
        for sentence in effect.sentences
        for step in sentence.steps
        if step.target.who == Who.FOE
    )


def ward_against(spin: Spin, foe: Spin, position: Position) -> str:
    """What the figure's ward does to the foe's attack, as a verb; nothing if it has no say."""
    own, theirs = live_segment(spin, position), live_segment(foe, position)
    ward = (own and own.effect.ward) or position.pieces[spin.piece].figure.power.ward
    if not ward or not theirs or foe.colour not in (ward.colours or Colour):
        return ""
    aimed = [step for step in theirs.effect.steps if step.target.who == Who.FOE]
    return f"{ward.kind}s" if any(s.verb in (ward.verbs or Verb) for s in aimed) else ""


def yields(sentences: Sequence[Sentence]) -> bool:
    return any(step.verb == Verb.YIELD for sentence in sentences for step in sentence.steps)


def no_move(position: Position, names: Sequence[str]) -> Iterator[str]:
    """What holds each figure of the side whose turn it is, and its cards."""
    held = defaultdict(list)
    for name, piece in zip(names, position.pieces, strict=True):
        if piece.seat == position.seat:
            held[_holds(piece, position)].append(name)
    for cause, who in held.items():
        yield f"{listed(who, len(who))} {agree(len(who), 'is', 'are')} {cause}."
    yield "No card can be played." if position.cards[position.seat] else "No card is left."


def _holds(piece: Piece, position: Position) -> str:
    if piece.zone in (Zone.CENTER, Zone.REMOVED):
        return "in the Pokémon Center" if piece.zone == Zone.CENTER else "out of the game"
    if piece.waits_now or piece.waits_until >= position.turn:
        return "waiting"
    if piece.condition in (Condition.ASLEEP, Condition.FROZEN):
        return str(piece.condition)
    taken, board = {other.spot for other in position.pieces}, position.board
    if piece.spot is None and taken.issuperset(board.entries[piece.seat]):
        return "on the bench, with every entry point taken"
    if piece.spot is not None and taken.issuperset(board.neighbours[piece.spot]):
        return "blocked in"
    return "held by a power or for want of MP"
