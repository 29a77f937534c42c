"""Runs the grammars in `data/`. They are parsed with a memo, and so in linear time."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from parsimonious import Grammar, ParseError

from fightlog.files.prose.grammar.choices import narrow_choices
from fightlog.files.prose.grammar.phrasebook import end_of_phrase, pattern_of
from fightlog.files.prose.grammar.words import data_text

_PHRASE_KINDS = (
    *("moment", "place", "quality", "fact", "step", "state"),
    *("roll", "ending", "event", "remark", "idle", "occurrence", "change", "menace"),
)
_QUOTED = re.compile(r'~r"[^"]*"|"([^"]+)"')


class Unread(Exception):
    """The words are grammatical, but no definition says what they do."""


class Node(NamedTuple):
    """What a rule of a grammar matched, and the rules that matched inside it."""

    rule: str
    text: str
    inner: tuple["Node", ...]

    def every(self, *rules: str) -> Iterator["Node"]:
        """The outermost matches of these rules, however deep."""
        for node in self.inner:
            yield from (node,) if node.rule in rules else node.every(*rules)

    def first(self, *rules: str) -> "Node | None":
        return next(self.every(*rules), None)

    def own(self, rule: str) -> "Node | None":
        """One that is directly inside."""
        return next((node for node in self.inner if node.rule == rule), None)

    def word(self, rule: str) -> str:
        found = self.first(rule)
        return found.text.strip() if found else ""

    @property
    def number(self) -> int:
        """The first that is in it."""
        digits = self.word("number") or self.word("signed") or self.text
        return int(digits.replace(",", "").replace(" ", ""))


@cache
def _sentences() -> Any:
    def terminal(found: re.Match[str]) -> str:
        return f'~r"{pattern_of(found[1])}"' if found[1] else found[0]

    def phrase(kind: str) -> Callable[[str, int], int | None]:
        return lambda words, start: end_of_phrase(kind, words, start)

    rules = _QUOTED.sub(terminal, data_text("sentences.peg"))
    grammar = Grammar(rules, **{kind: phrase(kind) for kind in _PHRASE_KINDS})
    narrow_choices(grammar)
    return grammar


@cache
def _header() -> Any:
    return Grammar(data_text("header.peg"))


def _named(match: Any) -> Iterator[Node]:
    for child in match.children:
        if child.expr_name:
            yield Node(child.expr_name, child.text, tuple(_named(child)))
        else:
            yield from _named(child)


@lru_cache(4096)
def sentence(words: str) -> Node:
    """As many clauses as there are at the start of the words."""
    match = _sentences().match(words)
    return Node("sentence", match.text, tuple(_named(match)))


@lru_cache(1024)
def line(rule: str, text: str) -> Node | None:
    """The start of a line of the header, by that rule."""
    try:
        match = _header()[rule].match(text)
    except ParseError:
        return None
    return Node(rule, match.text, tuple(_named(match)))
