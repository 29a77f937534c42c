"""Amounts: dice notation with named values, `max` and `min`, and counts in brackets."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from fightlog.core.notation import maximum, parse
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.terms import Term

Lookup = Callable[[str], str]
"""Gives the notation that a name stands for."""

MOST_DICE = 200
"""A count that comes to more is cut to this, so that no value can make a rule fail in play."""

_NAME = re.compile(r"(?<![\w.!])(?!df\b)[a-z_]{2,}(?:\.[a-z_]+)?(?![\w(])")
_INNERMOST = re.compile(r"(max|min)?\(([^()]*)\)(?=(\s*d)?)")
_NO_DICE = re.compile(r"(?<![\w<>=])0\s*d[\w<>=!%]+")
_WHOLE = re.compile(r"-?\d+")
_BRACKETS = str.maketrans("{}", "()")
_LABELS = {str(name): name.title() for name in ABILITIES} | {"modifier": "ability modifier"}


def names_in(amount: str) -> list[str]:
    return _NAME.findall(amount)


def resolve(amount: str, lookup: Lookup) -> str:
    """Plain notation: `(slot + 5)d6` at slot 3 is `8d6`."""
    return _resolved(amount, (*map(lookup, _names(amount)),))


def number(amount: str, lookup: Lookup) -> int:
    """Of an amount that has no dice."""
    return _value(resolve(amount, lookup))


def split(amount: str, lookup: Lookup, rule: str) -> tuple[str, tuple[Term, ...]]:
    """Its notation, but for each named number that is simply added, which is a term of its own."""
    return _split(amount, (*map(lookup, _names(amount)),), rule)


@lru_cache(4096)
def _names(amount: str) -> tuple[str, ...]:
    """What an amount comes to is remembered by the values of these."""
    return tuple(names_in(amount))


@lru_cache(4096)
def _resolved(amount: str, values: tuple[str, ...]) -> str:
    lookup = dict(zip(_names(amount), values, strict=True))
    return _worked_out(_NAME.sub(lambda name: f"({lookup[name[0]]})", amount))


@lru_cache(4096)
def _split(amount: str, values: tuple[str, ...], rule: str) -> tuple[str, tuple[Term, ...]]:
    lookup = dict(zip(_names(amount), values, strict=True)).__getitem__
    rest, terms = "", []
    for sign, part in _summands(amount):
        plain = resolve(part, lookup)
        if _NAME.fullmatch(part) and _WHOLE.fullmatch(plain):
            label = _LABELS.get(part) or part.replace("_", " ").replace(".", "'s ")
            terms.append(Term(label, int(sign + "1") * int(plain), _rule_of(part, rule)))
        else:
            rest += sign + plain
    return rest.removeprefix("+"), tuple(terms)


def as_terms(amount: str, lookup: Lookup, label: str, rule: str) -> tuple[Term, ...]:
    """Of an amount that has no dice. Whatever has no name of its own takes the `label`."""
    rest, terms = split(amount, lookup, rule)
    return (Term(label, _value(rest), rule), *terms) if rest else terms


def has_dice(notation: str) -> bool:
    return "d" in notation


def _rule_of(name: str, rule: str) -> str:
    return "ALL-2" if name in _LABELS else rule


@lru_cache(4096)
def _value(notation: str) -> int:
    return int(notation) if _WHOLE.fullmatch(notation) else maximum(parse(notation))


@lru_cache(4096)
def _worked_out(text: str) -> str:
    while "(" in text and (simpler := _INNERMOST.sub(_bracket, text)) != text:
        text = simpler
    return _NO_DICE.sub("0", text.translate(_BRACKETS))


def _bracket(found: re.Match[str]) -> str:
    function, inside, is_count = found.groups()
    if has_dice(inside):
        return inside if inside.isalnum() else f"{{{inside}}}"
    values = [_value(part.strip()) for part in inside.split(",")]
    value = min(values) if function == "min" else max(values)
    return str(min(max(0, value), MOST_DICE) if is_count else value)


def _summands(amount: str) -> Iterator[tuple[str, str]]:
    depth, start, sign = 0, 0, "+"
    for at, letter in enumerate(amount):
        depth += (letter == "(") - (letter == ")")
        before = amount[start:at].strip()
        if letter in "+-" and not depth and before and before[-1] not in "*/+-<>=":
            yield sign, before
            start, sign = at + 1, letter
    yield sign, amount[start:].strip()
