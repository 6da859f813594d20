"""A phrase grammar: patterns of words, each with a function that gives the phrase's meaning.

A pattern holds plain words, `(one|of these)`, `[optional|parts]` and `<phrase>`s, whose meanings
reach the function if it has a parameter of that name (`<name:phrase>` renames one). A function
returns None to refuse a match that makes no sense. No pattern may start with its own phrase.

Every parse is found, so that a text with two meanings is seen to have two.
"""

from __future__ import annotations

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

# The meanings of a phrase that starts at some word, each with the place where it ends.
Matches = set[tuple[Any, int]]
Meaning = TypeVar("Meaning", bound=Callable[..., Any])

_MAX_MATCHES = 200  # at one place; real texts have a handful


@dataclass(frozen=True)
class Slot:
    name: str
    phrase: str


@dataclass(frozen=True)
class Choice:
    options: tuple[tuple[str | Slot | Choice, ...], ...]


@dataclass(frozen=True)
class _Rule:
    pattern: Choice
    function: Callable[..., Any]
    parameters: frozenset[str]


class _TooAmbiguous(Exception):
    pass


class Grammar:
    def __init__(self) -> None:
        self.vocabulary: set[str] = set()
        self.rules: dict[str, list[_Rule]] = defaultdict(list)

    def rule(self, phrase: str, *patterns: str) -> Callable[[Meaning], Meaning]:
        """Have the decorated function give the meaning of these ways to word a phrase."""

        def add(meaning: Meaning) -> Meaning:
            tokens = re.findall(r"<[\w:]+>|[][()|]|[^][()|\s]+", "|".join(patterns))
            wanted = frozenset(inspect.signature(meaning).parameters)
            self.rules[phrase].append(_Rule(self._compile(iter(tokens)), meaning, wanted))
            return meaning

        return add

    def means(self, phrase: str, meaning: object, *patterns: str) -> None:
        """Add wordings that always mean the same."""
        self.rule(phrase, *patterns)(lambda: meaning)

    def wording(self, phrase: str, *patterns: str) -> None:
        """Add wordings that other patterns share, and that carry no value."""
        self.means(phrase, True, *patterns)

    def _compile(self, tokens: Iterator[str]) -> Choice:
        options: list[list[str | Slot | Choice]] = [[]]
        for token in tokens:
            if token in ")]":
                options += [[]] * (token == "]")
                break
            if token == "|":
                options.append([])
            elif token in "([":
                options[-1].append(self._compile(tokens))
            elif token.startswith("<"):
                name, _, phrase = token[1:-1].partition(":")
                options[-1].append(Slot(name, phrase or name))
            else:
                self.vocabulary.add(token)
                options[-1].append(token)
        return Choice(tuple(map(tuple, options)))

    def meaning(
        self, phrase: str, words: Sequence[str], known: Mapping[tuple[str, int], Matches]
    ) -> Any:
        """The one meaning of all the words; None if they have none, or several.

        `known` holds the phrases that were found without the grammar, such as names and numbers.
        """
        try:
            matches = _Parse(self, words, known).phrase(phrase, 0)
        except _TooAmbiguous:
            return None
        whole = [meaning for meaning, end in matches if end == len(words)]
        return whole[0] if len(whole) == 1 else None


class _Parse:
    def __init__(
        self, grammar: Grammar, words: Sequence[str], known: Mapping[tuple[str, int], Matches]
    ) -> None:
        self.rules = grammar.rules
        self.words = words
        self.known = known
        self.found: dict[tuple[str, int], Matches] = {}

    def phrase(self, phrase: str, start: int) -> Matches:
        if (phrase, start) not in self.found:
            matches = set(self.known.get((phrase, start), ()))
            for rule in self.rules.get(phrase, ()):
                for slots, end in self.part(rule.pattern, {}, start):
                    arguments = {name: slots[name] for name in rule.parameters & slots.keys()}
                    if (meaning := rule.function(**arguments)) is not None:
                        matches.add((meaning, end))
                    if len(matches) > _MAX_MATCHES:
                        raise _TooAmbiguous
            self.found[phrase, start] = matches
        return self.found[phrase, start]

    def part(
        self, part: str | Slot | Choice, slots: dict[str, Any], at: int
    ) -> list[tuple[dict[str, Any], int]]:
        if isinstance(part, str):
            return [(slots, at + 1)] if at < len(self.words) and self.words[at] == part else []
        if isinstance(part, Slot):
            matches = self.phrase(part.phrase, at)
            return [(slots | {part.name: meaning}, end) for meaning, end in matches]
        found = []
        for option in part.options:
            states = [(slots, at)]
            for item in option:
                states = [after for state in states for after in self.part(item, *state)]
                if not states:
                    break
            found += states
        return found


GRAMMAR = Grammar()
rule, means, wording = GRAMMAR.rule, GRAMMAR.means, GRAMMAR.wording
