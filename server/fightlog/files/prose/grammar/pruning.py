"""Makes a grammar try only what can match: what starts with the next word, and needs no word that
the sentence lacks. Its quoted words become phrases, each compiled when it is first tried.
"""

from typing import Any

from parsimonious.expressions import (
    Expression,
    Literal,
    Lookahead,
    OneOf,
    Quantifier,
    Regex,
    Sequence,
)
from parsimonious.nodes import Node

from fightlog.files.prose.grammar import phrasebook
from fightlog.files.prose.grammar.outlines import ANYTHING, NOTHING, Outline, either, in_a_row
from fightlog.files.prose.grammar.phrasebook import first_words, outline_of, words_in


class _Openings(dict[str, bool]):
    """Whether a match may come where each word is next."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline

    def __missing__(self, word: str) -> bool:
        self[word] = self._outline.is_optional or phrasebook.can_start(self._outline, word)
        return self[word]


class _Pruned(Expression):  # type: ignore[misc]
    """Only a rule is worth a memo, since nothing else is reached in two ways."""

    def __init__(self, name: str, outline: Outline) -> None:
        super().__init__(name)
        self.outline = outline
        self.attempt = self.match_core if name else self._uncached_match
        self.may_take = _Openings(outline)


class _Phrase(_Pruned):
    def __init__(self, name: str, phrase: str) -> None:
        super().__init__(name, outline_of(phrase))
        self._phrase = phrase

    def _uncached_match(self, text: str, pos: int, cache: Any, error: Any) -> Any:
        found = phrasebook.compiled(self._phrase).match(text, pos)
        return found and Node(self, text, pos, found.end())


class _Kind(_Pruned):
    """The longest of the phrasebook's phrases of this kind."""

    def _uncached_match(self, text: str, pos: int, cache: Any, error: Any) -> Any:
        end = phrasebook.end_of_phrase(self.name, text, pos)
        return end and Node(self, text, pos, end)


class _Other(_Pruned):
    """One of the library's own, whose members are pruned."""

    def __init__(self, own: Any, outline: Outline) -> None:
        self._uncached_match = own._uncached_match
        super().__init__(own.name, outline)


class _Choice(_Pruned):
    def __init__(self, name: str, members: list[_Pruned]) -> None:
        super().__init__(name, either(one.outline for one in members))
        self.members = members
        self._viable: dict[str, list[_Pruned]] = {}

    def _uncached_match(self, text: str, pos: int, cache: Any, error: Any) -> Any:
        word, present = first_words(text)[pos], words_in(text)
        if (viable := self._viable.get(word)) is None:
            viable = self._viable[word] = [one for one in self.members if one.may_take[word]]
        for member in viable:
            if member.outline.needs <= present and (
                node := member.attempt(text, pos, cache, error)
            ):
                return Node(self, text, pos, node.end, [node])
        return None


class _Row(_Pruned):
    def __init__(self, name: str, steps: list[tuple[_Pruned, bool]]) -> None:
        outlines = (either((one.outline, NOTHING)) if may else one.outline for one, may in steps)
        super().__init__(name, in_a_row(outlines))
        self._steps = steps

    def _uncached_match(self, text: str, pos: int, cache: Any, error: Any) -> Any:
        words, end, children = first_words(text), pos, []
        for member, may_be_left in self._steps:
            is_viable = member.may_take[words[end]] and not (may_be_left and end == len(text))
            if is_viable and (node := member.attempt(text, end, cache, error)):
                children.append(node)
                end = node.end
            elif not may_be_left:
                return None
        return Node(self, text, pos, end, children)


def pruned(start: Any) -> _Pruned:
    # Parsimonious compares expressions by walking them, so they are known here by identity.
    done: dict[int, _Pruned] = {}
    others: list[Any] = []

    def of(one: Any) -> _Pruned:
        if id(one) not in done:
            done[id(one)] = made(one)
        return done[id(one)]

    def made(one: Any) -> _Pruned:
        match one:
            case Sequence():
                return _Row(one.name, [(of(inner), may) for inner, may in map(_step, one.members)])
            case OneOf():
                return _Choice(one.name, [*map(of, one.members)])
            case Literal():
                return _Phrase(one.name, one.literal)
            case Regex():
                return _Other(one, ANYTHING)
            case Quantifier() | Lookahead():
                others.append(one)
                if getattr(one, "negativity", False):  # Only through these does a rule recur.
                    return _Other(one, NOTHING)
                outline = of(one.members[0]).outline
                return _Other(
                    one, outline if getattr(one, "min", 1) else either((outline, NOTHING))
                )
        return _Kind(one.name, phrasebook.outline_of_kind(one.name))

    whole = of(start)
    for one in others:
        one.members = (of(one.members[0]),)
    return whole


def _step(member: Any) -> tuple[Any, bool]:
    """What a row matches next, and whether it may be left out."""
    is_optional = isinstance(member, Quantifier) and member.max == 1 and not member.name
    return member.members[0] if is_optional else member, is_optional
