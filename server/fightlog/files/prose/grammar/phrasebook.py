"""Set phrases and what each one means, which `data/` has as keys of a definition."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache, lru_cache
from itertools import count
from string import Template
from typing import Any, NamedTuple, get_args

from fightlog.effects.content.defences import DAMAGE_TYPES
from fightlog.files.prose.grammar.words import Table, data, data_text, usual_words
from fightlog_schemas.creatures import ABILITIES, CREATURE_TYPES, SKILLS, SQUARES
from fightlog_schemas.effects.words import Movement

_FILES = "aims", "effects", "reactions", "remarks", "traits", "reminders", "spellcasting"
_PIECE = re.compile(r"<([a-z_]+)([0-9]?)>|([\[\]()|])|([^<\[\]()|]+)")
_MARKS = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}
_ROLLED = r"\d+d[\dd+-]+"
_PLURALS = {f"{kind}s".replace("tys", "ties"): kind for kind in CREATURE_TYPES}


class _Slot(NamedTuple):
    pattern: str
    value: Callable[[str], Any] = str


def condition(word: str) -> str:
    """The name of the condition that a stat block calls so."""
    return str(data("words")["conditions"][word])


def _one_of(values: dict[str, Any]) -> _Slot:
    return _Slot("|".join(sorted(values, key=len, reverse=True)), values.__getitem__)


def _some_of(values: dict[str, Any]) -> _Slot:
    one = f"(?:{_one_of(values).pattern})"

    def listed(text: str) -> list[Any]:
        return [values[word] for word in text.split() if word in values]

    return _Slot(f"{one}(?:(?: or| and| /)? {one}(?= )){{0,12}}", listed)


@cache
def _slots() -> dict[str, _Slot]:
    words = data("words")
    types, abilities = {one: one for one in DAMAGE_TYPES}, {str(one): one for one in ABILITIES}
    plain = rf"(?!(?:{'|'.join(words['mechanical'].split())}) )[^\W\d_]+"
    numbers = "|".join(words["counted"].split())
    counted = rf"(?:(?!(?:{'|'.join(words['uncounted'].split())}) ){plain}|{numbers}|[@+\d]\S*)"
    harmless = rf"(?:{plain}|{'|'.join(words['harmless'].split())}|\d+ (?:mile|day|year|hour)s?)"
    return {
        "harmless": _Slot(f"{harmless}(?: {harmless}(?= )){{0,40}}"),
        "n": _Slot(r"\d{1,5}", int),
        "dice": _Slot(rf"{_ROLLED}|\d{{1,5}}"),
        "rolled": _Slot(_ROLLED),
        "unit": _Slot("round|minute|hour|day"),
        "ground": _Slot("|".join(words["ground"].split())),
        "way": _Slot("|".join(get_args(Movement)), "${}".format),
        "edge": _Slot("advantage|disadvantage"),
        "name": _Slot(r"@\S+"),
        "names": _Slot(r"@\S+(?:(?: or| and)? @\S+){0,8}", re.compile(r"@\S+").findall),
        "plain": _Slot(plain),
        "colour": _Slot(f"{plain}(?: {plain}(?= )){{0,30}}"),
        "counted": _Slot(f"{counted}(?: {counted}(?= )){{0,30}}"),
        "type": _one_of(types),
        "types": _some_of(types),
        "but_types": _Slot(
            _some_of(types).pattern, lambda text: [one for one in types if one not in text.split()]
        ),
        "ability": _one_of(abilities),
        "abilities": _some_of(abilities),
        "skill": _one_of({one: one for one in SKILLS}),
        "condition": _one_of(words["conditions"]),
        "conditions": _some_of(words["conditions"]),
        "ailments": _some_of(words["ailments"]),
        "kinds": _some_of({one: one for one in CREATURE_TYPES} | _PLURALS),
        "size": _one_of({name: SQUARES[name] for name in list(SQUARES)[2:]}),
    }


def pattern_of(phrase: str, *, capturing: bool = False) -> str:
    """The phrase as a terminal of the grammar. It repeats nothing without bound."""
    numbers = count()

    def piece(found: re.Match[str]) -> str:
        name, suffix, mark, words = found.groups()
        if mark:
            return _MARKS[mark]
        if words:
            return re.escape(usual_words(words.split())).replace("\\ ", " ")
        if macro := data("words")["macros"].get(name):
            return f"(?:{_PIECE.sub(piece, macro)})"
        group = f"P<{name}{suffix}_{next(numbers)}>" if capturing else ":"
        return f"(?{group}{_slots()[name].pattern}) "

    return f"(?:{_PIECE.sub(piece, phrase)})"


def slot_value(slot: str, words: str) -> Any:
    return _slots()[slot].value(words.strip())


@cache
def _phrases(kind: str) -> list[Table]:
    [listed] = (data(file)[kind] for file in _FILES if kind in data(file))
    return [one | {"words": way} for one in listed for way in _alternatives(one["words"])]


def _alternatives(phrase: str) -> Iterator[str]:
    """Each is a phrase by itself, so that the longest wins, and not the first."""
    depth = start = 0
    for at, mark in enumerate(f"{phrase}|"):
        depth += (mark in "[(") - (mark in "])")
        if mark == "|" and not depth:
            yield phrase[start:at]
            start = at + 1


@cache
def _compiled(phrase: str) -> re.Pattern[str]:
    return re.compile(pattern_of(phrase, capturing=True))


def _pieces(phrase: str) -> Iterator[tuple[str, str, str]]:
    """Each is a slot, a mark or words. Macros are written out."""
    for name, _, mark, words in _PIECE.findall(phrase):
        macro = data("words")["macros"].get(name)
        yield from _pieces(f"({macro})") if macro else [(name, mark, words)]


@cache
def _openings(phrase: str) -> tuple[set[str], set[str]]:
    """The words, and the slots, that it can start with."""
    first_words, first_slots, is_first = set[str](), set[str](), True
    # For each open bracket: whether nothing need come before it, and whether nothing after it.
    before, after = [True], [False]
    for slot, mark, words in _pieces(phrase):
        if mark in ("[", "("):
            before.append(is_first)
            after.append(is_first and mark == "[")
        elif mark == "|":
            after[-1] |= is_first
            is_first = before[-1]
        elif mark:
            before.pop()
            is_first |= after.pop()
        elif is_first and (said := slot or usual_words(words.split()).partition(" ")[0]):
            (first_slots if slot else first_words).add(said)
            is_first = False
    return first_words, first_slots


@cache
def _vocabulary() -> frozenset[str]:
    texts = [data_text(name) for name in ("sentences.peg", "words.toml")]
    texts += (data_text(f"{name}.toml") for name in _FILES)
    texts += (slot.pattern for slot in _slots().values())
    return frozenset(re.findall(r"[a-z]+|\d+", " ".join(texts)))


def first_word(words: str, start: int = 0) -> str:
    """All that no phrase spells out start the same phrases, so one stands for each sort of them."""
    word = words[start : words.find(" ", start)]
    if word in _vocabulary():
        return word
    if word.isalpha():
        return "unlisted"  # It ends as a word that an entry has coined does.
    return "@unlisted" if word.startswith("@") else re.sub(r"\d", "7", word)


@lru_cache(16384)
def _slots_for(word: str) -> set[str]:
    return {
        name
        for name, slot in _slots().items()
        if f"|{word} " in f"|{slot.pattern}" or re.match(f"(?:{slot.pattern}) ", f"{word} ")
    }


@lru_cache(16384)
def _starting(kind: str, word: str) -> list[tuple[re.Pattern[str], Table]]:
    """The phrases that can start with this word. No other is tried, or even compiled."""
    found = ((one, *_openings(one["words"])) for one in _phrases(kind))
    return [
        (_compiled(one["words"]), one)
        for one, words, slots in found
        if word in words or not slots.isdisjoint(_slots_for(word))
    ]


def can_start(kind: str, word: str) -> bool:
    return bool(_starting(kind, word))


def end_of_phrase(kind: str, words: str, start: int) -> int | None:
    """Where the longest phrase of that kind ends, if any starts there."""
    phrases = _starting(kind, first_word(words, start))
    longest = start
    for pattern, _ in phrases:
        if found := pattern.match(words, start):
            # An earlier choice inside it may have stopped short of the whole.
            longest = max(longest, (pattern.fullmatch(words, start) or found).end())
    return longest if longest > start else None


def meaning(kind: str, words: str, name: str = "") -> Table | None:
    """Of the first phrase that is all of these words. One that has `names` needs such a `name`."""
    return deepcopy(_meaning(kind, words, name.casefold()))


@lru_cache(4096)
def _meaning(kind: str, words: str, name: str) -> Table | None:
    for pattern, phrase in _starting(kind, first_word(words)):
        is_named = "names" not in phrase or name in map(str.casefold, phrase["names"])
        if is_named and (found := pattern.fullmatch(words)) and _agrees(found):
            return _meant(phrase, found)
    return None


def mentioned(kind: str, words: str) -> Table | None:
    """The meaning of the first phrase that is anywhere among these words."""
    for phrase in _phrases(kind):
        for found in _compiled(phrase["words"]).finditer(words):
            if not found.start() or words[found.start() - 1] == " ":
                return _meant(phrase, found)
    return None


def _agrees(found: re.Match[str]) -> bool:
    """A phrase that has `<n>` twice means the same number twice."""
    numbers = {text for group, text in found.groupdict().items() if text and group.startswith("n_")}
    return len(numbers) < 2


def _meant(phrase: Table, found: re.Match[str]) -> Table:
    said = {group.rpartition("_")[0]: text for group, text in found.groupdict().items() if text}
    values = {name: slot_value(name.rstrip("23"), text) for name, text in said.items()}
    return {key: filled(value, values) for key, value in phrase.items() if key != "words"}


def filled(template: Any, values: Table) -> Any:
    """With each `$name` replaced. One that is a whole string keeps its value's type."""
    if isinstance(template, dict):
        return {filled(key, values): filled(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(item, values) for item in template]
    if isinstance(template, str) and "$" in template:
        return values.get(template[1:], Template(template).safe_substitute(values))
    return template
