"""Groups and provisos, as one figure sees them."""

from tfg_sim.game.groups import Fact, Range, Side, Who
from tfg_sim.game.names import name_key
from tfg_sim.game.terms import Colour, Condition, Zone
from tfg_sim.game.verbs import Verb


class View:
    """The table as `me` sees it. Only a battle has a foe."""

    def __init__(self, table, me, foe=None, attacking=False, *, spun=None, from_last_spot=False):
        self.table, self.me, self.foe, self.attacking = table, me, foe, attacking
        # In a battle, a figure that has left the field measures from where it stood.
        self.origin = me.stood if foe or from_last_spot else me.spot
        self.spun = spun  # its colour and attack, after a battle

    def members(self, group):
        return self.narrow(
            [token for token in self.table.tokens if token.zone in group.zones], group
        )

    def narrow(self, tokens, group):
        """Those of the tokens that fit the group's clauses, its zone aside."""
        for clause, fits in self._clauses(group):
            kept = list(filter(fits, tokens))
            if 0 < len(kept) < len(tokens):
                self.table.note(f"clause {clause}")
            tokens = kept
        if group.range == Range.CONNECTED:
            tokens = self._connected(tokens)
        if group.any_zone and not all(token.on_field for token in tokens):
            self.table.note("clause anywhere")
        if tokens and group.zone != Zone.FIELD:
            self.table.note(f"clause {group.zone}")
        return tokens

    def _connected(self, tokens):
        chain, spots = [], [] if self.origin is None else [self.origin]
        for spot in spots:
            for token in tokens:
                beside = token.spot in self.table.geometry.neighbours[spot]
                if beside and token is not self.me and token not in chain:
                    self.table.note("clause connected")
                    chain.append(token)
                    spots.append(token.spot)
        return [token for token in tokens if token in chain]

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
        if group.range in (Range.AT_ENTRY, Range.AT_OWN_ENTRY):
            seats = (0, 1) if group.range == Range.AT_ENTRY else (me.seat,)
            entries = [spot for seat in seats for spot in self.table.board.entries[seat]]
            yield group.range.words, lambda token: token.spot in entries
        if group.range in (Range.BESIDE_FOE, Range.BEHIND_FOE, Range.IN_LINE) and not self.foe:
            yield "no foe", lambda token: False
            return
        if group.range == Range.IN_LINE:
            line = geometry.line(self.origin, self.foe.stood)
            yield "in line", lambda token: token.spot in line
        if group.range == Range.BESIDE_FOE:
            yield "beside foe", lambda token: token.spot in geometry.neighbours[self.foe.stood]
        if group.range == Range.BEHIND_FOE:
            behind = geometry.beyond.get((self.origin, self.foe.stood), "nowhere")
            yield "behind foe", lambda token: token.spot == behind
        yield from description(self.table, group)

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
            case Fact.DEFENDING:
                true = bool(self.foe) and not self.attacking
            case Fact.WITH:
                true = len(self.members(proviso.group)) >= max(proviso.amount, 1)
            case Fact.WITH_NO:
                true = not self.members(proviso.group)
            case Fact.FOE_IS:
                clauses = description(self.table, proviso.group)
                true = bool(self.foe) and all(fits(self.foe) for _, fits in clauses)
            case Fact.SELF_IS:
                true = all(fits(self.me) for _, fits in self._clauses(proviso.group))
            case Fact.ONCE_A_GAME:
                true = not self.me.spent
            case Fact.SPUN:
                colour, attack = self.spun
                true = colour in proviso.colours or attack == name_key(proviso.attack)
            case Fact.CHANCE:
                return True  # until its sentence is reached
        self.table.note(f"proviso {proviso.fact.name} {true}")
        return true


def description(table, group):
    """The clauses that concern the figure itself, wherever it is."""
    if group.conditions:
        yield "condition", lambda token: token.condition in group.conditions
    if group.species:
        yield "species", lambda token: _any_of(group.species, [token.figure.species])
    if group.types:
        yield "type", lambda token: _any_of(group.types, token.figure.types)
    if group.knows:
        yield "knows", lambda token: _any_of(group.knows, _attacks(token.figure))
    if group.not_species:
        yield "not", lambda token: not _any_of(group.not_species, [token.figure.species])
    if group.not_types:
        yield "not", lambda token: not _any_of(group.not_types, token.figure.types)
    if group.inflicts:
        yield "inflicts", lambda token: any(c in group.inflicts for c in _inflicted(token.figure))
    if group.grounded:
        yield "grounded", lambda token: token.power.pass_through is None
    if group.marked:
        yield "marked", lambda token: _any_of([group.marked], [m.step.name for m in token.marks])
    if group.just_moved:
        yield "just moved", lambda token: table.moved[token.seat] == token.number


def _inflicted(figure):
    for segment in figure.wheel.segments:
        for step in segment.effect.steps:
            if step.verb == Verb.INFLICT and step.target.who != Who.SELF:
                yield from step.conditions


def _attacks(figure):
    return [s.attack for s in figure.wheel.segments if s.colour != Colour.MISS]


def _any_of(wanted, names):
    return any(name_key(a) == name_key(b) for a in wanted for b in names)
