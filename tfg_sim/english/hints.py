"""What to say of a text that is not understood."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from tfg_sim.english.words import is_known, split
from tfg_sim.game.language.parse import FIRST_WORDS

# A sentence for each idea, by the grammar's words for that idea: the most telling come first.
EXAMPLES = {
    "pull": "Pull one opposing Pokémon within 3 spaces 2 spaces closer.",
    "push|knockback": "Push the opponent back 2 spaces.",
    "throw": "Throw the opponent 1 space behind this Pokémon.",
    "switch": "Swap places with the opponent.",
    "retreat": "This Pokémon moves back 1 space.",
    "through": "This Pokémon can move through other Pokémon.",
    "jump": "This Pokémon jumps over the opponent.",
    "revive": "Return one of your Pokémon from the Pokémon Center to the bench.",
    "immune|immunity": "This Pokémon cannot be poisoned.",
    "cure": "All adjacent allies are cured.",
    "respin|spin again": "You may spin again.",
    "reflect": "Reflect the effects of the opponent's attack.",
    "cancel|negate|nullify": "Cancel the effects of the opponent's attack.",
    "marker": "The opponent gains a Curse marker, whose holder deals -20 damage.",
    "surround": "This Pokémon cannot be surrounded.",
    "%|chance": "With a 50% chance, the opponent is burned.",
    "once (per|a) game": "Once per game, the opponent is knocked out.",
    "wait": "The opponent gains Wait 3.",
    "poison|noxious|paralyze|burn|confuse|sleep|freeze": "The opponent is {condition}.",
    "mp": "The opponent has -1 MP for 2 turns.",
    "(another|extra) turn": "Take another turn.",
    "damage": "This Pokémon deals +20 damage when attacking.",
    "bench": "The opponent is sent to the bench.",
    "ko|faint": "The opponent is knocked out.",
    "move": "This Pokémon moves up to 2 spaces.",
}
_ADJECTIVES = {
    "poison": "poisoned",
    "paralyze": "paralyzed",
    "burn": "burned",
    "confuse": "confused",
    "sleep": "asleep",
    "freeze": "frozen",
}
_OR_LEAVE_OUT = "Or write `unmodelled` to play without it."
_ONLY_ENGLISH = re.compile(
    r"(?i)\b(the|an?|this|it|its|is|are|of|to|you|your|all|opponents?|pok[eé]mon|spaces?)\b(?![^\[]*\])"
)


def advice(words: Sequence[str]) -> str:
    """A sentence about the same thing, if the text has a word for one."""
    for idea, example in EXAMPLES.items():
        if found := re.search(rf"(?<!\S)({idea})(?!\S)", " ".join(words)):
            example = example.format(condition=_ADJECTIVES.get(found[1], found[1]))
            return f'Reword it, along the lines of "{example}" {_OR_LEAVE_OUT}'
    return f"Reword it as the manual's page on English does. {_OR_LEAVE_OUT}"


def is_language(text: str) -> bool:
    """Whether the text was meant as the effect language, whose own errors then say more."""
    if _ONLY_ENGLISH.search(text):
        return False
    first = re.split(r"[^\w-]", text.lower())[0]
    marks = re.search(r"\[|\b(self|foe|then)\b", text) or not text[0].isupper()
    if "[" in text or first in FIRST_WORDS:
        return bool(marks)
    unknown = not all(is_known(word.plain) for word in split(first, [first]))
    return (
        unknown
        and len(first) > 3
        and any(OSA.distance(first, word) <= 2 for word in FIRST_WORDS)
        and bool(marks)
    )
