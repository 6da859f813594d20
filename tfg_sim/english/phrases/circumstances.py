"""When something happens, on what condition, how often, and for how long."""

from __future__ import annotations

import re
from dataclasses import replace

from tfg_sim.english.grammar import means, rule, wording
from tfg_sim.english.meaning import (
    ALWAYS,
    AT_RANDOM,
    EITHER,
    FOE,
    FOE_SPUN,
    FOR_GOOD,
    IN_BATTLE,
    NEXT_BATTLE,
    NEXT_TURN,
    ON_FIELD,
    ONCE_A_TURN,
    SUBJECT,
    WINS,
    YOUR_TURN,
    Test,
    When,
    group,
    provided,
)
from tfg_sim.english.phrases.figures import within
from tfg_sim.english.phrases.provisos import there_is

# Anything that may stand before or after a clause.
rule("when", "if <all_tests>")(lambda all_tests: all_tests)
_OPPOSITES = {
    "attacking": "defending",
    "afflicted": "healthy",
    "[afflicted]": "[healthy]",
    "[type ": "[not type ",
    "[species ": "[not species ",
    "with [": "with no [",
}


def _negated(test: str) -> str:
    for pair in _OPPOSITES.items():
        for old, new in (pair, pair[::-1]):
            if re.fullmatch(rf"((self|foe) is )?{re.escape(old)}[^,]*", test) or (
                test.startswith(old) and old.startswith("with")
            ):
                return test.replace(old, new, 1)
    return ""


@rule("when", "(unless|except if) <tests>")
def _unless(tests: When) -> When | None:
    test = tests.tests[0]
    opposite = replace(test, own=_negated(test.own), foe=_negated(test.foe))
    return When((opposite,)) if len(tests.tests) == 1 and (opposite.own or opposite.foe) else None


rule("when", "(except|but not) against <versus>")(lambda versus: _unless(When((versus,))))
means("when", provided("self is [just moved]"), "[on|in] next turn after (<moves>|use <self>)")
rule("when", "first time [(in a|every|per) game] <all_tests>")(
    lambda all_tests: all_tests.also(provided("once a game"))
)
rule("when", "once <all_tests>", "after <all_tests>")(
    lambda all_tests: all_tests if all_tests.tests[0].own in ("fallen", "won", WINS) else None
)
rule("when", "[in battle] against <versus>")(lambda versus: When((versus,)))
means("when", provided("fallen", "won", EITHER), "(on|upon) [a] ko")
means("when", provided("fallen"), "(on|upon) (faint|(be|get) -ed ko|[a] loss)")
means("when", provided("won"), "(on|upon|after) [a] ko [of] <someone>")
means("when", provided(WINS), "(on|upon|after) [a] (win|victory)")
means("when", provided("tied"), "(on|in|if|if of|after|in event of) [a] (tie|draw)")
means(
    "when",
    provided("attacking"),
    "[in battle] (in|on|during) <my_turn>",
    "on (offense|offence|attack)",
    "as attacker",
)
means(
    "when",
    provided("defending"),
    "[in battle] (in|on|during) <their_turn>",
    "(on|in) (defense|defence)",
    "as defender",
    "in battle [that] it not start",
)
means(
    "when",
    provided(IN_BATTLE),
    "(in|during|for) [this|its|every|all] battle",
    "on [a] hit",
    "in a battle",
    "(with|on|for|to) (every|all [of] [its]|its|any) (attack|hit)",
    "on use",
)
means("when", provided(ON_FIELD), "<on_field>")
# These might describe a figure that was just named, so they stand only where none was.
means("where", provided("from bench"), "from [your|its] bench")
means("where", provided("at entry", who=SUBJECT), "(at|on) [a|any] entry")
rule("where", "beside <some>")(
    lambda some: (
        When((replace(test, who=SUBJECT),)) if (test := there_is(some, within(1))) else None
    )
)
rule("where", "with <several>")(
    lambda several: (
        When((test,))
        if {"range", "zone", "fielded", "bracket"} & dict(several[0]).keys()
        and (test := there_is(several[0], count=several[1]))
        else None
    )
)
rule("when", "on <landing>")(
    lambda landing: provided(f"spun {landing}", FOE_SPUN + landing, SUBJECT)
)
rule("when", "against <landing>")(lambda landing: provided(FOE_SPUN + landing))
rule("test", "<him> 's (spin|attack|move|result|wheel) (be|land on|come up) <landing:spun_colour>")(
    lambda landing: Test(FOE_SPUN + landing, names=(FOE,))
)
rule("spun_colour", "<landing>")(lambda landing: None if "damage" in landing else landing)
# As a note heads a line: "Tie: ...".
means("label", provided("tied"), "tie|draw")
means("label", provided(WINS), "win|victory")
means("label", provided("attacking"), "attacking|offense|offence")
means("label", provided("defending"), "defending|defense|defence")
wording("once", "[usable|work] [only] (once|one time|one use|x1|1) [only]")
wording(
    "once_a_game",
    "<once> (per|a|every|in a|in|or|during) game",
    "only once|once only|one time only",
)
means("when", provided("once a game"), "<once_a_game>")
means("when", provided(ONCE_A_TURN), "<once> (per|a|every|or) (turn|battle)")
rule(
    "chance",
    "[with] [a] <odds> (chance|probability|odds|shot)",
    "[with] [a] (chance|probability) [of] <odds>",
    "<odds> of time",
)(lambda odds: provided(f"chance {odds}"))
rule("chance", "<number> (%|percent)")(lambda number: provided(f"chance {number}%"))
rule("chance", "<top:number> time (in|out of) <number>")(
    lambda top, number: provided(f"chance {round(100 * top / max(number, 1))}%")
)
means(
    "chance",
    provided("chance 50%"),
    "half time",
    "on a coin (flip|throw)",
    "(flip|throw) a coin [. [but]|and] [if|on] [it be|it land [on]] (head|tail)",
    "coin flip [[.] (if|on) head]",
)
rule("when", "<chance>")(lambda chance: chance)


def _moment(moment: str, *patterns: str, test: str = "") -> None:
    means("when", When(provided(test).tests if test else (), moment), *patterns)


wording(
    "its_battle",
    "[a|any|every|every of its|its|this|every one of its] battle "
    "[([that] <me> (battle|be [-ed involve] in|take part in)|(with|of|involve) <me>)]",
)
_moment(
    "after battle",
    "(after|post|at end of|follow) <its_battle>",
    "after (fighting|<me> [have] [-ed] battle)",
    "after (battle|fighting) [with|against] <me>",
    "afterward",
    "(if|once) battle (end|be over)",
)
_moment(
    "after attacking",
    "after (attacking|<me> attack|[a|its|this|every] (attack|hit)|use <this_move>|deal damage|it "
    "hit|this move)",
)
_moment("after battle", "after (defending|[<me>] be -ed attack|<me> defend)", test="defending")
_moment(
    "at turn start",
    "(at|on) start of ([every [one] [of]] <my_turn>|turn)",
    "start of [your] turn|(at|on) [your] turn start|(if|as) your turn start",
)
wording(
    "moves",
    "[<me>] (move|make <by_move>)",
    "<by_move>",
    "<me> (have -ed move|(end|finish) [its] move)",
    "you move <self>",
)
_moment(
    "after moving", "after <moves>", "if <me> (move|(end|finish) [its] move)", "at end of its move"
)
_moment("before moving", "before (<moves>|use <self>)")
_moment(
    "instead of moving", "instead of (<moves> [normally]|use <self>)", "as (its|your) (move|action)"
)
means(
    "when",
    When(evades=True),
    "(without|instead of|to (prevent|skip|escape|dodge|cancel)) [a] (battle|fighting|attack)",
)
means("when", When(evades=True), "and (prevent|skip|escape|cancel) [a] (battle|attack)")
means("when", When(may=True), "if you (want|like|wish|choose) [to]|optional")
means("when", provided(AT_RANDOM), "at random")


# Turns are counted from the figure's own, in which most attacks are made.
means("next_turn", YOUR_TURN, "your [own] (next|following) turn")
means("next_turn", 1, "([your] opponent 's|other player 's) [next] turn")
means("next_turn", NEXT_TURN, "[its|their|its owner 's|their owner 's] (next|following) turn")
means("next_turn", 0, "this turn")
rule("turns", "[next] <number> [more|full] turn")(lambda number: number)
means("turns", 1, "a turn")
rule(
    "lasts",
    "(for|during|over|[that] last) <turns>",
    "[in|on|during|for|until [end of]|through] <turns:next_turn>",
)(lambda turns: turns)
means("lasts", 0, "until end of turn|for rest of [this] turn")
means(
    "lasts",
    NEXT_BATTLE,
    "[in|on|for|during|until [end of]|until after] [its|their|your|<self> 's] next "
    "(battle|fighting)",
    "[on|for|with|in] [its|their|your] next (attack|spin|hit)",
    "next time (it|<self>|they) battle",
)
means(
    "lasts",
    FOR_GOOD,
    "permanently|for good|from on|for rest of game|until (it|they) (leave field|be -ed ko)",
    "if it (stay|remain) <on_field>",
)
rule("when", "<lasts>")(lambda lasts: When(lasts=lasts))
rule(
    "delay",
    "(after|in) <turns> [have -ed pass|pass|'s time]",
    "<turns> (later|from)",
    "at end of <turns:next_turn>",
)(lambda turns: turns)
means("delay", 0, "at end of turn")
rule("when", "<delay>")(lambda delay: When(delay=delay))
rule("per", "(for every [one] [of]|per) <kind>")(lambda kind: group(kind))
rule("when", "<per>")(lambda per: When(per=per))
rule("placed", "<when:where> [[and] <whens>]")(lambda when, whens=ALWAYS: when.also(whens))
rule("whens", "<when> [[and] <whens>]")(lambda when, whens=ALWAYS: when.also(whens))
