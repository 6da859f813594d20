"""Wordings from Pokémon Duel that are unclear, or that speak of what the tabletop game lacks.

The manual's page on importing lists each ruling.
"""

from __future__ import annotations

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    FOE,
    NO_STACK,
    SELF,
    Deed,
    Deeds,
    Description,
    Party,
    Pick,
    Role,
    Test,
    When,
    change,
    described,
    done_to,
    group,
    provided,
    step,
    without,
)
from tfg_sim.english.phrases.figures import ENEMY, OWN, within

_NOTHING: Deeds = (Deed(Role.REMARK, "@", "@", SELF),)
_AT_TURN_START = When(moment="at turn start")


def _power(*sentences: str) -> Deeds:
    return tuple(Deed(Role.POWER, own=sentence, who=SELF) for sentence in sentences)


# There is no evolution, and there are no such plates.
means(
    "statement",
    _NOTHING,
    "if <self> (evolve|[be <on_field> and] have -ed evolve) <anything>",
    "if <self> [be] [not] (-ed ko|faint) [in battle] (you|it) may evolve [it] [<not_center>]",
    "<attacks_of_foe> energy card [-ed base] effect be -ed (lose|<answer>)",
)

means("statement", (Deed(Role.REMARK, own=NO_STACK, who=SELF),), "[this [effect]|it] not stack")
means("statement", (Deed(Role.REMARK, "@", "@", SELF, When(evades=True)),), "[a] battle not occur")

means("statement", done_to((FOE,), step("bench @")), "bench your battle pokemon <unless_fallen>")
means("predicate", step("", "retreat 1-2"), "move away from [any] <piece> -ed attach to <me>")
means("qualifier", (), "that be not -ed sleep or -ed freeze")  # who cannot move anyway
means(
    "statement", _power("[enemy] cannot jump"), "<attacks_of_foe> fly away effect be -ed <answer>"
)
wording("by_power", "(use|with|by) [effect of] infiltrator <anything>")

wording("in_passing", "(<piece>|figures) -ed pass [<by_mp>] not count")


@rule("statement", "<kind> <falls> . <in_passing>")
def _kills_by_presence(kind: Description) -> Deeds:
    moments = ("after battle", "at turn start", "after moving")
    return _power(*(f"{moment}: ko {group(kind)}" for moment in moments))


@rule("statement", "<self> <predicate> <when> and <turn_ends>")
def _spends_turn_on_cure(predicate: Deeds, when: When) -> Deeds | None:
    if (predicate, when) != (step("cure @"), _AT_TURN_START):
        return None
    return _power("at turn start: if afflicted: cure self then end-turn")


rule("mp_bound", "be -ed <up> from <span> [mp] to <number> mp")(
    lambda span, number: change(f"mp at least {number}") if span == (0, number - 1) else None
)
rule("mp_bound", "be -ed <down> from <at_least> [mp] to <number> mp")(
    lambda at_least, number: change(f"mp at most {number}") if at_least == number + 1 else None
)


@rule("bounded", "<kind> <mp_bound> [and <bounded>]")
def _bounded(kind: Description, mp_bound: Deeds, bounded: Deeds = ()) -> Deeds | None:
    near = described(kind, within(1))
    return done_to((Party(Pick.ALL, near),), mp_bound) + bounded if near else None


rule("statement", "if [-ed place] beside <self> <bounded>")(lambda bounded: bounded)


@rule("statement", "if <kind> be <place> it not <forbiddens>")
def _bars_last_mover(kind: Description, place: Description, forbiddens: Deeds) -> Deeds | None:
    both = described(kind, place)
    return done_to((Party(Pick.ALL, both),), forbiddens) if both and "moved" in dict(both) else None


wording("entering", "if (move <self>|<me> (move|enter [field])) from [your|its] bench")
wording("by_entry", "(one <spot> [away] from|a <spot> beside) [a|your] entry")
means(
    "statement",
    _power("cannot move from bench", "instead of moving: if from bench: warp beside entry"),
    "<entering> <me> may only (move|go) to <by_entry> (.|and) <turn_ends>",
)

rule("offering", "[before battle] (choose <one>|<lets> <one> to be -ed choose)")(lambda one: one)
rule("bonus", "if <attack> <comes_up> it <deal> <signed> damage")(
    lambda attack, signed: (attack, signed)
)


@rule("statement", "<offering> . <bonus> . if (it do|so) <species> <falls>")
def _sacrifice(offering: Description, bonus: tuple[str, int], species: str) -> Deeds | None:
    if not {*OWN, ("species", f"species {species}")} <= set(offering):
        return None
    ally, (attack, added) = group(without(offering, "other")), bonus
    return _power(
        f"damage {added:+} for {attack} with {ally}",
        f"after battle: if spun {attack}: ko one {ally}",
    )


wording("engages", "(move|go|jump) <next_to> (it|that <piece>) and (battle|attack [it])")
wording("goes_home", "[after battle] [if <me> be not -ed ko] (move|return) <me> <to_bench>")


@rule("statement", "if there be <a> and <self> <state> <when> <me> may <engages> . <goes_home>")
def _strikes_from_bench(a: Description, state: Test, when: When) -> Deeds | None:
    if (state.own, when) != ("from bench", _AT_TURN_START) or ENEMY[0] not in a:
        return None
    steps = f"approach one {group(a)} then attack then bench self after 0 turns"
    return _power(f"instead of moving: if from bench: {steps}")


rule("spendable", "<marker_name> marker may be -ed remove [<when>] [if a battle start]")(
    lambda marker_name, when=None: marker_name if when in (None, provided("attacking")) else None
)
rule("spent", "if you (remove|spend) [a] <marker_name> marker")(lambda marker_name: marker_name)
wording("its_row", "(any|every|all) <piece> in same row [except <self>]")


@rule("statement", "<spendable> . <spent> <him> <become> <ill> and <its_row> and <turn_ends>")
def _spends_marker(spendable: str, spent: str, ill: str) -> Deeds | None:
    if spendable != spent:
        return None
    return _power(
        f"instead of moving: if self is [marked {spent}]: inflict one [enemy, within 1] "
        f"{ill} then inflict [in line] {ill} then unmark self {spent}"
    )
