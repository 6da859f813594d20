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
    Role,
    When,
    done_to,
    group,
    step,
)

_NOTHING: Deeds = (Deed(Role.REMARK, "@", "@", SELF),)


def _as_written(role: Role, *sentences: str) -> Deeds:
    return tuple(Deed(role, own=sentence, who=SELF) for sentence in sentences)


def _power(*sentences: str) -> Deeds:
    return _as_written(Role.POWER, *sentences)


# There is no evolution, and there are no such plates.
means(
    "statement",
    _NOTHING,
    "if <self> (evolve|[be <on_field> and] have -ed evolve) <anything>",
    "if <self> [be] [not] (-ed ko|faint) [in battle] (you|it) may evolve [it] "
    "[without send it to center]",
    "your opponent 's energy card [-ed base] effect be -ed lose",
)

means("statement", (Deed(Role.REMARK, own=NO_STACK, who=SELF),), "[this [effect]|it] not stack")
means("statement", (Deed(Role.REMARK, "@", "@", SELF, When(evades=True)),), "[a] battle not occur")

means(
    "statement",
    _as_written(Role.SPIN, "must respin foe on purple", "must respin self"),
    "if <self> or <him> spin purple they must respin [for that turn]",
)
means(
    "statement",
    _as_written(Role.SPIN, "reflect inflict/wait/slow/mark"),
    "if a battle opponent use a attack that attach a marker or cause a condition that effect be "
    "-ed cause on <foe> instead",
)
means(
    "statement",
    _as_written(Role.SPIN, "share inflict"),
    "if <self> become <ills:any_ills> [etc] by a attack <piece> that -ed cause condition become it",
)
wording("any_ills", "<ill> [<any_ills>]")
means("statement", done_to((FOE,), step("bench @")), "bench your battle pokemon <unless_fallen>")
means("predicate", step("", "retreat 1-2"), "move away from any pokemon -ed attach to it")
means(
    "statement",
    _as_written(Role.SHAPE, "slide [in line] then wait same"),
    "<foe> be -ed knock <all_the_way> <straight> . also any pokemon it collide with be -ed knock "
    "back . all -ed affect figures gain wait",
)
means(
    "statement",
    _as_written(Role.SHAPE, "exchange one [enemy, anywhere] then wait same 3 then wait foe 3"),
    "switch <foe> for a pokemon on field bench or center . then those pokemon must wait 3",
)
rule("qualifier", "that be not -ed sleep or -ed freeze")(lambda: ())  # who cannot move anyway
rule("statement", "<kind> be -ed ko . pokemon -ed pass if move not count")(
    lambda kind: _power(
        *(
            f"{moment}: ko {group(kind)}"
            for moment in ("after battle", "at turn start", "after moving")
        )
    )
)
means(
    "statement",
    _power("at turn start: if afflicted: cure self then end-turn"),
    "<self> recover from <any_condition> at start of your turn and [your] turn end",
)
rule(
    "statement",
    "if -ed place beside <self> your pokemon be -ed boost from <span> mp to <low:number> mp "
    "and your opponent 's pokemon be -ed decrease from <number> + mp to <high:number> mp",
)(
    lambda low, high: _power(
        f"[own, within 1] mp at least {low}", f"[enemy, within 1] mp at most {high}"
    )
)
means("statement", _power("[enemy] cannot jump"), "your opponent 's fly away effect be -ed nullify")
means(
    "statement",
    _power("cannot move from bench", "instead of moving: if from bench: warp beside entry"),
    "if move <self> from bench it may only move to one spot away from entry . your turn end",
)
means(
    "statement",
    _power("bars cards when self is [just moved]"),
    "next turn after use <self> your opponent <no_cards>",
)
means(
    "statement",
    _power("[enemy, within 1] must attack"),
    "any pokemon beside this one must attack it",
)
means(
    "statement",
    _power("impassable [enemy]"),
    "<their_pokemon> not slip past <self> use effect of infiltrator <anything>",
)
means(
    "statement",
    _power("[enemy, just moved, within 1] cannot attack"),
    "if pokemon your opponent -ed move last turn be beside <self> it not attack",
)


@rule(
    "statement",
    "before battle allow one of <kind> to be -ed choose . if <attack> be -ed spin it deal <signed> "
    "damage . if it do <species> be -ed ko",
)
def _sacrifice(kind: Description, attack: str, signed: int) -> Deeds:
    own = group(tuple(clause for clause in kind if clause[0] != "other"))
    return _power(
        f"damage {signed:+} for {attack} with {own}",
        f"after battle: if spun {attack}: ko one {own}",
    )


means(
    "statement",
    _power(
        "instead of moving: if from bench: approach one [enemy, at own entry] then attack then "
        "bench self after 0 turns"
    ),
    "if there be a <their_pokemon> on your entry and <self> be on bench at start of your turn "
    "<self> may move beside that pokemon and battle . "
    "after battle if <self> be not -ed ko move it to your bench",
)


@rule(
    "statement",
    "<marker_name> marker may be -ed remove during your turn if a battle start . if you remove "
    "<marker_name> marker <him> become <ill> and any pokemon in same row except this one and turn "
    "end",
)
def _spends_marker(marker_name: str, ill: str) -> Deeds:
    return _power(
        f"instead of moving: if self is [marked {marker_name}]: inflict one [enemy, within 1] "
        f"{ill} then inflict [in line] {ill} then unmark self {marker_name}"
    )
