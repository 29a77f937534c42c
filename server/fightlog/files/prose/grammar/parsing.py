"""Runs the grammars in `data/`. They are parsed with a memo, and so in linear time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from parsimonious import Grammar, ParseError
from parsimonious.expressions import Expression

from fightlog.files.prose.grammar.pruning import pruned
from fightlog.files.prose.grammar.words import data_text

_PHRASE_KINDS = (
    *("moment", "place", "quality", "fact", "step", "state"),
    *("roll", "ending", "event", "remark", "idle", "occurrence", "change", "menace"),
)


class Unread(Exception):
    """The words are grammatical, but no definition says what they do."""


class Node(NamedTuple):
    """What a rule of a grammar matched, and the rules that matched inside it."""

    rule: str
    text: str
    inner: tuple["Node", ...]
    within: frozenset[str] = frozenset()
    """The rules that matched inside it, however deep."""

    def every(self, *rules: str) -> Iterator["Node"]:
        """The outermost matches of these rules, however deep."""
        for node in self.inner:
            if node.rule in rules:
                yield node
            elif not node.within.isdisjoint(rules):
                yield from node.every(*rules)

    def first(self, *rules: str) -> "Node | None":
        return None if self.within.isdisjoint(rules) else next(self.every(*rules))

    def own(self, rule: str) -> "Node | None":
        """One that is directly inside."""
        for node in self.inner:
            if node.rule == rule:
                return node
        return None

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
    kinds = {kind: Expression(kind) for kind in _PHRASE_KINDS}
    return pruned(Grammar(data_text("sentences.peg"), **kinds)["sentence"])


@cache
def _header() -> Any:
    return Grammar(data_text("header.peg"))


def _node(rule: str, match: Any) -> Node:
    inner, within, waiting = list[Node](), set[str](), match.children[::-1]
    while waiting:
        if name := (child := waiting.pop()).expr.name:
            inner.append(node := _node(name, child))
            within.update(node.within, (name,))
        else:
            waiting += child.children[::-1]
    return Node(rule, match.text, tuple(inner), frozenset(within))


@lru_cache(4096)
def sentence(words: str) -> Node:
    """As many clauses as there are at the start of the words."""
    return _node("sentence", _sentences().match(words))


@lru_cache(1024)
def line(rule: str, text: str) -> Node | None:
    """The start of a line of the header, by that rule."""
    try:
        match = _header()[rule].match(text)
    except ParseError:
        return None
    return _node(rule, match)
