"""Steps: when each happens, and in which sentence."""

from __future__ import annotations

import re
from dataclasses import replace

from tfg_sim.english.meaning import (
    ALL_THE_WAY,
    ATTACKED,
    EJECT,
    FOE,
    FOE_SPUN,
    FOR_GOOD,
    HOW_FAR,
    IN_BATTLE,
    NEXT_BATTLE,
    NEXT_TURN,
    ON_FIELD,
    ONCE_A_TURN,
    SELF,
    YOUR_TURN,
    Deed,
    Misfit,
    Party,
    Pick,
)
from tfg_sim.english.translation.draft import Draft, Steps, refuse_strange, written
from tfg_sim.english.translation.referents import Said

_OPTIONAL = ("when attacked", "before moving", "instead of moving")
_ESCAPES = re.compile(r"bench self|retreat|move|jump|warp|swap")
# Nobody would decline these, so "may" changes nothing.
_WELCOME = re.compile(
    r"revive|extra-turn|restore-card|attack|walk|(cure|guard) (self|(one )?\[own)"
)


def add_step(cell: Draft, said: Said, step: str, *, alone: bool = False) -> None:
    cell.marked = None
    deed, when = said.deed, said.deed.when
    if when.per:
        raise Misfit("Only damage and MP can be counted for each figure.")
    if HOW_FAR in step:
        raise Misfit("It does not say how far.", 'Add a distance, such as "2 spaces".')
    moment, tests = _moment(cell, said, step)
    if step == "end-turn" and moment in ("instead of moving", "when attacked"):
        return  # as it always does
    if not deed.exact and (trait := _trait(moment, tests, step, deed)):
        cell.sentences.append(trait)
        return
    step = _timed(cell, said, _in_full(cell, said, step))
    if when.may and moment not in _OPTIONAL and not any(t.startswith("chance") for t in tests):
        step = _optional(step)
    if alone and said.place.clause.joint == "also" and not tests:
        step = _besides(cell, deed, step)
    last = cell.sentences[-1] if cell.sentences else None
    apart = said.place.clause.joint == "apart" and said.place.block != getattr(last, "block", None)
    if not (
        isinstance(last, Steps)
        and (last.moment, last.tests) == (moment, tests)
        and (last.block == said.place.block or not (moment or tests or apart))
    ):
        last = Steps(moment, tests, said.place.block)
        cell.sentences.append(last)
    # "Skips its next turn (gains Wait)" says one thing twice.
    if last.steps[-1:] != [step] or said.place.clause.joint != "and":
        last.steps.append(step)


def _moment(cell: Draft, said: Said, step: str) -> tuple[str, tuple[str, ...]]:
    """When a step happens, and on what conditions."""
    when, tests = said.deed.when, [_as_trigger(t) for t in said.tests if t != ON_FIELD]
    last = cell.sentences[-1] if cell.sentences else None
    going_on = isinstance(last, Steps) and last.block == said.place.block
    moment = when.moment
    if cell.segment:
        moved = moment == "after moving" and isinstance(last, Steps)
        if when.evades or (moment not in ("", "after battle", "after attacking") and not moved):
            raise Misfit("It happens outside this attack, as a power does.")
        moment = ""
    elif moment == "after attacking":
        moment, tests = "after battle", ["attacking", *tests]
    elif ATTACKED in tests and not moment:
        if isinstance(last, Steps) and going_on:
            evades = last.moment == "when attacked"
        else:
            escapes = bool(_ESCAPES.match(step))
            evades = when.evades or (escapes and (when.may or cell.choices.meaning((True, False))))
        moment = "when attacked" if evades else "after battle"
        tests = [test for test in tests if not evades or test != ATTACKED]
    elif "fallen" in tests and not moment and (IN_BATTLE not in tests or said.deed.who == FOE):
        moment = "when knocked out"
        tests.remove("fallen")
    elif (
        not moment
        and isinstance(last, Steps)
        and going_on
        and not tests
        and (step != "end-turn" or last.moment in _OPTIONAL)
    ):
        moment, tests = last.moment, list(last.tests)
    elif not moment:
        if not any(re.match(f"attacking|defending|spun|won|tied|{IN_BATTLE}", t) for t in tests):
            raise Misfit(
                "It does not say when it happens.",
                'Start it with a moment, such as "After battle," or "At the start of your turn,".',
            )
        moment = "after battle"
    if when.evades and moment != "when attacked":
        raise Misfit("Only a figure that is attacked can avoid the battle.")
    once_anyway = ONCE_A_TURN if moment or step == "attack" else ""
    tests = [
        "defending" if t == ATTACKED else t for t in tests if t not in (IN_BATTLE, once_anyway)
    ]
    refuse_strange(tests)
    return moment, tuple(tests)


def _in_full(cell: Draft, said: Said, step: str) -> str:
    who = said.deed.who
    if ALL_THE_WAY in step:
        reach = dict(who.description).get("range", "").removeprefix("within ")
        if who == FOE or reach == "1":
            raise Misfit("It pulls a figure that is next to this one already.", absurd=True)
        return f"pull {who} {int(reach) - 1}" if reach.isdigit() else f"summon {who}"
    if said.deed.other == EJECT:  # `remove` takes only a figure that has fallen
        steps = [s for sentence in cell.sentences for s in getattr(sentence, "steps", ())]
        fell = {"won", "fallen"} & {*said.tests} or any(s.startswith("ko ") for s in steps)
        both = f"ko {who} then remove {'same' if who.pick == Pick.ONE else who}"
        maybe_fell = [f"remove {who}"] if cell.hits and who == FOE else []
        return f"remove {who}" if fell else cell.choices.meaning([both, *maybe_fell])
    if step.startswith("ko [any]") and "also self" not in dict(who.description):
        return " then ".join(step.replace("[any]", each) for each in ("field", "self"))
    return step


def _timed(cell: Draft, said: Said, step: str) -> str:
    lasts, delay, who = said.deed.when.lasts, said.deed.when.delay, said.deed.who
    verb = step.split()[0]
    if step == f"wait {who}" and lasts not in (None, NEXT_BATTLE, FOR_GOOD, 0):
        return step if lasts in (1, NEXT_TURN, YOUR_TURN) else f"{step} {lasts}"
    ends_anyway = {
        FOR_GOOD: ("remove", "slow", "mark", "disable"),
        NEXT_BATTLE: ("guard",),
        "0": ("attack", "walk", "move"),
    }
    if lasts is not None and verb not in ends_anyway.get(str(lasts), ()):
        if verb not in ("inflict", "slow", "mark") or lasts in (NEXT_BATTLE, FOR_GOOD):
            raise Misfit(f"`{step}` is done at once, and does not last.")
        later = verb == "inflict" and lasts in (NEXT_TURN, YOUR_TURN)  # "is poisoned next turn"
        word = cell.choices.meaning(("for", "after")) if later else "for"
        step += f" {word} {_turns(lasts, who)} turns"
    return step if delay is None else f"{step} after {_turns(delay, who)} turns"


def _besides(cell: Draft, deed: Deed, step: str) -> str:
    """A text that starts with "also" may have left out that the same is done to the foe."""
    clauses = dict(deed.who.description)
    takes_in_foe = deed.who.pick == Pick.ALL and "foe" not in clauses.get("range", "")
    if deed.who in (SELF, FOE) or takes_in_foe or clauses.get("side") == "own":
        return step
    if cell.hits and step.startswith("ko"):
        return cell.choices.meaning([step, f"if won: {step}"])
    return cell.choices.meaning([step, f"{written(replace(deed, who=FOE))} then {step}"])


def _turns(turns: int | str, who: Party) -> int | str:
    """A figure's next turn is two turns off if it is one's own."""
    foe = who == FOE or ("side", "enemy") in who.description
    return {NEXT_TURN: 1 if foe else 2, YOUR_TURN: 2}.get(str(turns), turns)


def _as_trigger(test: str) -> str:
    return re.sub(f"{FOE_SPUN}(purple|damage [0-9]+)$", r"foe \1", test)


def _trait(moment: str, tests: tuple[str, ...], step: str, deed: Deed) -> str:
    """The power of one word that a lone step amounts to, if any."""
    if tests or deed.when.delay is not None:
        return ""
    if moment == "when knocked out" and step in ("eject self", "remove self"):
        return "one-life"
    if moment == "when knocked out" and deed.other.startswith("bench"):
        return "revives-center" if re.fullmatch(r"revive \[(other, )?own, in center]", step) else ""
    if moment == "at turn start" and step.startswith("cure self "):
        return step.replace("cure self", "recovers")
    return ""


def _optional(step: str) -> str:
    """A distance from 0 is the one choice of staying that the language has."""
    if found := re.fullmatch(r"(retreat|move|jump) (?:([0-9])-)?([0-9])", step):
        return f"{found[1]} 0-{found[3]}" if int(found[2] or found[3]) <= 1 else step
    if not _WELCOME.match(step):
        raise Misfit(
            f"`{step}` is no choice: it always happens.", 'Leave out "may", or give a chance.'
        )
    return step
