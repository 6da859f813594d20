"""Groups and provisos, as one figure sees them."""

from tfg_sim.game.groups import Fact, Range, Side
from tfg_sim.game.names import name_key
from tfg_sim.game.terms import Colour, Condition, Zone


class View:
    """The table as `me` sees it. Only a battle has a foe."""

    def __init__(self, table, me, foe=None, attacking=False):
        self.table, self.me, self.foe, self.attacking = table, me, foe, attacking
        # In a battle, a figure that has left the field measures from where it stood.
        self.origin = me.stood if foe else me.spot

    def members(self, group):
        return self.narrow(
            [token for token in self.table.tokens if token.zone == group.zone], group
        )

    def narrow(self, tokens, group):
        """Those of the tokens that fit the group's clauses, its zone aside."""
        for clause, fits in self._clauses(group):
            kept = list(filter(fits, tokens))
            if 0 < len(kept) < len(tokens):
                self.table.note(f"clause {clause}")
            tokens = kept
        if tokens and group.zone != Zone.FIELD:
            self.table.note(f"clause {group.zone}")
        return tokens

    def _clauses(self, group):
        me, geometry = self.me, self.table.geometry
        if group.side == Side.OWN:
            yield "own", lambda token: token.seat == me.seat
        if group.side == Side.ENEMY:
            yield "enemy", lambda token: token.seat != me.seat
        if group.other:
            yield "other", lambda token: token is not me
        if group.range == Range.WITHIN:
            steps = {} if self.origin is None else geometry.distance[self.origin]
            yield "within", lambda token: 1 <= steps.get(token.spot, 0) <= group.distance
        if group.range == Range.BESIDE_FOE:
            yield "beside foe", lambda token: token.spot in geometry.neighbours[self.foe.stood]
        if group.range == Range.BEHIND_FOE:
            behind = geometry.beyond.get((self.origin, self.foe.stood), "nowhere")
            yield "behind foe", lambda token: token.spot == behind
        yield from description(group)

    def holds(self, provisos):
        return all(self._holds(proviso) for proviso in provisos)

    def _holds(self, proviso):
        match proviso.fact:
            case Fact.ATTACKING:
                true = self.attacking
            case Fact.AFFLICTED:
                true = self.me.condition != Condition.NONE
            case Fact.HEALTHY:
                true = self.me.condition == Condition.NONE
            case Fact.AT_ENTRY:
                true = any(self.origin in entries for entries in self.table.board.entries)
            case Fact.FROM_BENCH:
                true = self.me.zone == Zone.BENCH
            case Fact.WITH:
                true = bool(self.members(proviso.group))
            case Fact.FOE_IS:
                true = all(fits(self.foe) for _, fits in description(proviso.group))
        self.table.note(f"proviso {proviso.fact.name} {true}")
        return true


def description(group):
    """The clauses that concern the figure itself, wherever it is."""
    if group.conditions:
        yield "condition", lambda token: token.condition in group.conditions
    if group.species:
        yield "species", lambda token: _any_of(group.species, [token.figure.species])
    if group.types:
        yield "type", lambda token: _any_of(group.types, token.figure.types)
    if group.knows:
        yield "knows", lambda token: _any_of(group.knows, _attacks(token.figure))


def _attacks(figure):
    return [s.attack for s in figure.wheel.segments if s.colour != Colour.MISS]


def _any_of(wanted, names):
    return any(name_key(a) == name_key(b) for a in wanted for b in names)
