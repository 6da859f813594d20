"""A printed text as plain words, with its numbers, names and pronouns found."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tfg_sim.english.grammar import GRAMMAR, Matches
from tfg_sim.game.limits import MAX_TEXT_LENGTH
from tfg_sim.game.names import name_key

MAX_WORDS = 80

_TYPES = frozenset((
    "normal", "fire", "water", "grass", "electric", "ice", "fighting", "poison", "ground",
    "flying", "psychic", "bug", "rock", "ghost", "dragon", "dark", "steel", "fairy",
))  # fmt: skip
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
# Capitalised in the game's texts, and no species.
_NOT_SPECIES = re.compile(
    r"(plate|marker|energy|card|item|ability|power|goal|trainer|figure|mega|legendary|ultra)s?"
)
_LONGEST_NAME = 6  # words

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A plate that changes one figure's attack is not among the cards, so it is never used.
        (r"\((when|if|while) using [\w ]+ plate\b[^()]*\)", ""),
        (r"\bpokemon cent(er|re)\b", "center"),
        (r"\b(can't|cannot|won't|doesn't|don't|(can|may|does|do|will) not)\b", "not"),
        (r"\bisn't\b", "is not"),
        (r"\b(next|adjacent) to\b", "beside"),
        (r"\b(special|status) (conditions?|effects?)\b", "condition"),
        (r"\bknocked[ -]out\b|\bk\.?o'?e?d\b|\bfaint(s|ed)?\b", "ko"),
        (r"\btop (?=spin)", "to "),
        (r"\bre-?spin(s?)\b", r"spin\1 again"),
        (r"\b(one more time|once more|a second time)\b", "again once"),
        (r"\bis able to\b|\bbe able to\b", "may"),
        # Only the verb tells the foe from all the opponent's figures.
        (r"(?<!beside the )\b(opponent's|opponent|opposing|enemy) pokemon "
         r"(?=(are|become|gain|have|fall|get)\b)",
         r"\1 figures "),
        (r"\bthe (adjacent|neighbou?ring) pokemon (?=\w+s\b)", "unclear "),  # which one?
        (r"×\s*(?=\d)|\bx (?=\d)", "x"),
        (r"\b(\d+)[x×](?!\w)", r"x\1"),
        (r"\+ (?=\d)", "+"),
        (r"−", "-"),
        (r"(?<=\d)–(?=\d)", "-"),
        # A sentence that leans on the one before is marked, since an "if" might cover both.
        (r";|\.(?! (if|when|then)\b)(?=[^.]*\b(also|then)\b)", ". then "),
    )
]  # fmt: skip
_TOKEN = re.compile(r"[0-9]+-[0-9]+|[-+x]?[0-9]+|'s\b|[^\W\d_]+|\S")
_FILLERS = frozenset(["the", "will", "now", "must", "also", *',-–—():"“”'])
_SYNONYMS = {
    variant: word
    for word, variants in {
        "a": "an",
        "adjacent": "neighbour neighbours neighbouring neighbor neighbors neighboring",
        "be": "is are was",
        "damage": "dmg",
        "have": "has",
        "if": "when whenever while",
        "may": "can",
        "one": "1",
        "opponent": "foe",
        "or": "/",
        "paralyzed": "paralysed",
        "spot": "step steps space spaces point points square squares",
        "switch": "swap swaps swapped switched",
        "that": "which who",
        "x2": "double twice",
        ".": "!",
    }.items()
    for variant in variants.split()
}


@lru_cache(maxsize=1 << 14)
def _plain(word: str) -> str:
    """The grammar's own form of a word."""
    for stem in (word, word.removesuffix("s"), word.removesuffix("es")):
        if stem in GRAMMAR.vocabulary or stem in _SYNONYMS:
            return _SYNONYMS.get(stem, stem) if stem == word or len(stem) > 1 else word
    return word


@lru_cache(maxsize=1 << 14)
def _respelt(word: str) -> str:
    """The known word that this one is with a letter dropped, doubled or swapped, if just one is.

    A changed letter is no slip here: it too often makes another word, as with burned and buried.
    """
    spelt_well = word in GRAMMAR.vocabulary or word in _TYPES or word in _NUMBERS
    if spelt_well or len(word) < 4 or not word.isalpha():
        return word
    slips = set()
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        slips |= {head + letter + tail for letter in "abcdefghijklmnopqrstuvwxyz"}
        slips.add(head + tail[1:2] + tail[:1] + tail[2:])
        if tail[:1] == head[-1]:
            slips.add(head + tail[1:])
    meant = set(map(_plain, slips)) & GRAMMAR.vocabulary
    return meant.pop() if len(meant) == 1 else word


def _split(text: str) -> tuple[str, ...]:
    # The last stop of P.C. may end a sentence too.
    text = re.sub(r"\bP\.?C\b(\.(?! +[A-Z])|>)?|\bp\.?c\b\.?", "center", text)
    text = name_key(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return tuple(_plain(token) for token in _TOKEN.findall(text) if token not in _FILLERS)


class Lexicon:
    """The species and attacks of one file, by which its texts are understood."""

    def __init__(self, species: Iterable[str], attacks: Iterable[str]) -> None:
        self.species = {_split(name): name for name in sorted(set(species), reverse=True)}
        self.attacks = {_split(name): name for name in sorted(set(attacks), reverse=True)}
        self.name_words = {word for name in (*self.species, *self.attacks) for word in name}
        self.moving: set[str] = set()  # the keys of attacks that move another figure
        self.strangers: set[str] = set()  # words outside the file that were taken for species
        self._meanings: dict[tuple[str, str, str], Any] = {}

    def read(self, phrase: str, text: str, attack: str = "") -> Any:
        """What the whole text means as this phrase, printed under this attack; or None."""
        if (phrase, text, attack) not in self._meanings:
            self._meanings[phrase, text, attack] = self._read(phrase, text, attack)
        return self._meanings[phrase, text, attack]

    def _read(self, phrase: str, text: str, attack: str) -> Any:
        if len(text) > MAX_TEXT_LENGTH:
            return None
        words = [w if w in self.name_words else _respelt(w) for w in _split(text)]
        if len(words) > MAX_WORDS:
            return None
        if words[-1:] != ["."]:
            words.append(".")
        known: dict[tuple[str, int], Matches] = defaultdict(set)
        _find_numbers(words, known)
        guessed = self._find_names(text, words, _split(attack), known)
        _find_pronouns(words, known)
        for start in range(len(words)):
            stop = words.index(".", start)
            known["anything", start] = {(True, end) for end in range(start, stop + 1)}
        meaning = GRAMMAR.meaning(phrase, words, known)
        self.strangers |= {name for name in guessed if repr(name) in repr(meaning)}
        return meaning

    def _find_names(
        self,
        text: str,
        words: list[str],
        attack: tuple[str, ...],
        known: dict[tuple[str, int], Matches],
    ) -> set[str]:
        """Add the names to `known`, and give those that are only guessed to be species."""
        guessed = set()
        # A file need not hold every figure that its texts name.
        strangers = {
            name_key(name): name
            for name in re.findall(r"(?<=[a-z,] )[A-Z][a-zé]{2,}\b", text)
            if not _NOT_SPECIES.fullmatch(name.lower())
        }
        for start, word in enumerate(words):
            if word in _TYPES:
                known["type", start].add((word.title(), start + 1))
            elif word in strangers and not (word in GRAMMAR.vocabulary or word in self.name_words):
                guessed.add(strangers[word])
                known["species", start].add((strangers[word], start + 1))
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                name = tuple(words[start:end])
                if name == attack:
                    known["this_attack", start].add((True, end))
                if name in self.species:
                    known["species", start].add((self.species[name], end))
                if name in self.attacks:
                    known["attack", start].add((self.attacks[name], end))
                    if name_key(self.attacks[name]) not in self.moving:
                        known["idle_attack", start].add((True, end))
                elif all(w in strangers and w not in GRAMMAR.vocabulary for w in name):
                    known["idle_attack", start].add((True, end))
        return guessed


def _find_numbers(words: list[str], known: dict[tuple[str, int], Matches]) -> None:
    for at, word in enumerate(words):
        if word in _NUMBERS:
            known["number", at].add((_NUMBERS.index(word) + 1, at + 1))
        elif match := re.fullmatch(r"([-+x]?)([0-9]{1,4})", word):
            phrase = {"": "number", "x": "factor"}.get(match[1], "signed")
            known[phrase, at].add((int(word.lstrip("x")), at + 1))
        elif match := re.fullmatch(r"([0-9])-([0-9])", word):
            known["span", at].add(((int(match[1]), int(match[2])), at + 1))


def _find_pronouns(words: list[str], known: dict[tuple[str, int], Matches]) -> None:
    """A pronoun is understood only while the text has spoken of just one of the two figures."""
    named = set()
    for at, word in enumerate(words):
        before = words[max(at - 2, 0) : at]
        if word in ("opponent", "opposing", "enemy", "target"):
            named.add("foe")
        elif word == "pokemon" and before[-1:] == ["this"]:
            named.add("self")
        elif word == "pokemon" or known.get(("species", at)):
            if not {"opponent", "opposing", "enemy"} & set(before):
                named.add("others")
        elif word in ("it", "they", "them") and named in ({"self"}, {"foe"}):
            known[next(iter(named)), at].add((True, at + 1))
        elif word == "its" and named == {"self"}:
            known["own", at].add((True, at + 1))
