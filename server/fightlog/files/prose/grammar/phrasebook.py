"""Set phrases and what each one means, which `data/` has as keys of a definition."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, count
from string import Template
from typing import Any, NamedTuple, get_args

from fightlog.effects.content.defences import DAMAGE_TYPES
from fightlog.files.prose.grammar.outlines import ANY_WORD, NOTHING, Outline, either, in_a_row
from fightlog.files.prose.grammar.words import Table, data, data_text, usual_words
from fightlog_schemas.creatures import ABILITIES, CREATURE_TYPES, SKILLS, SQUARES
from fightlog_schemas.effects.words import Movement

_FILES = "aims", "effects", "reactions", "remarks", "traits", "reminders", "spellcasting"
_PIECE = re.compile(r"<([a-z_]+)([0-9]?)>|([\[\]()|])|([^<\[\]()|]+)")
_MARKS = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}
_ROLLED = r"\d+d[\dd+-]+"
_SIGNS = {*"+-/{}%=<>["}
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

    return _Slot(f"(?:(?:(?: or| and| /)? )?{one}(?= )){{1,13}}", listed)


def _run_of(word: str, most: int) -> _Slot:
    return _Slot(f"(?: ?{word}(?= )){{1,{most}}}")


@cache
def _slots() -> dict[str, _Slot]:
    words = data("words")
    types, abilities = {one: one for one in DAMAGE_TYPES}, {str(one): one for one in ABILITIES}
    plain = rf"(?!(?:{'|'.join(words['mechanical'].split())}) )[^\W\d_]+"
    numbers = "|".join(words["counted"].split())
    counted = rf"(?:(?!(?:{'|'.join(words['uncounted'].split())}) ){plain}|{numbers}|[@+\d]\S*)"
    harmless = rf"(?:{plain}|{'|'.join(words['harmless'].split())}|\d+ (?:mile|day|year|hour)s?)"
    return {
        "harmless": _run_of(harmless, 41),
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
        "participle": _Slot("[a-z]{3,20}ed"),
        "colour": _run_of(plain, 31),
        "counted": _run_of(counted, 31),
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


def pattern_of(phrase: str) -> str:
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
        return f"(?P<{name}{suffix}_{next(numbers)}>{_slots()[name].pattern}) "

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
def compiled(phrase: str) -> re.Pattern[str]:
    return re.compile(pattern_of(phrase))


@cache
def outline_of(phrase: str) -> Outline:
    # For each open bracket, the pieces of each of its alternatives.
    brackets: list[list[list[Outline]]] = [[[]]]
    for name, _, mark, words in _PIECE.findall(phrase):
        if mark in ("[", "("):
            brackets.append([[]])
        elif mark == "|":
            brackets[-1].append([])
        elif mark:
            ways = [*map(in_a_row, brackets.pop()), *[NOTHING] * (mark == "]")]
            brackets[-1][-1].append(either(ways))
        elif macro := data("words")["macros"].get(name):
            brackets[-1][-1].append(outline_of(macro))
        elif name:
            brackets[-1][-1].append(Outline(slots=frozenset({name})))
        elif said := usual_words(words.split()).split():
            brackets[-1][-1].append(Outline(frozenset(said[:1]), needs=frozenset(said)))
    return either(map(in_a_row, brackets[0]))


def outline_of_kind(kind: str) -> Outline:
    return either(outline_of(one["words"]) for one in _phrases(kind))._replace(is_optional=False)


@cache
def _vocabulary() -> frozenset[str]:
    texts = [data_text(name) for name in ("sentences.peg", "words.toml")]
    texts += (data_text(f"{name}.toml") for name in _FILES)
    texts += (slot.pattern for slot in _slots().values())
    return frozenset(re.findall(r"[a-z]+|\d+", " ".join(texts)))


@lru_cache(16384)
def _sort_of(word: str) -> str:
    """All that no phrase spells out start the same phrases, so one stands for each sort of them."""
    if word in _vocabulary() or not word:
        return word
    if word.isalpha():
        return "unlisted" if word.endswith("ed") else "unknown"
    if word.isascii() and word.isdigit():
        return "7" * min(len(word), 6)
    if re.fullmatch(_ROLLED, word):
        return "7d7"
    return "@unlisted" if word.startswith("@") else word if word in _SIGNS else "?"


@lru_cache(64)
def first_words(words: str) -> dict[int, str]:
    """By where each starts. At the end there is an empty one."""
    each = words.split(" ")
    return dict(
        zip(
            accumulate((len(one) + 1 for one in each), initial=0), map(_sort_of, each), strict=False
        )
    )


@lru_cache(64)
def words_in(words: str) -> frozenset[str]:
    return frozenset(words.split())


@lru_cache(16384)
def _slots_for(word: str) -> set[str]:
    found = (name for name, slot in _slots().items() if _may_start(slot.pattern, word))
    return {ANY_WORD, *found}


def _may_start(pattern: str, word: str) -> bool:
    return f"|{word} " in f"|{pattern}" or bool(re.match(f"(?:{pattern}) ", f"{word} "))


def can_start(outline: Outline, word: str) -> bool:
    return word in outline.words or not outline.slots.isdisjoint(_slots_for(word))


@lru_cache(16384)
def _starting(kind: str, word: str) -> list[tuple[frozenset[str], Table]]:
    found = ((outline_of(one["words"]), one) for one in _phrases(kind))
    return [(outline.needs, one) for outline, one in found if can_start(outline, word)]


def _possible(kind: str, words: str, start: int = 0) -> list[Table]:
    """No other phrase is tried there, or even compiled."""
    present, first = words_in(words), _sort_of(words[start : words.find(" ", start)])
    return [one for needs, one in _starting(kind, first) if needs <= present]


def end_of_phrase(kind: str, words: str, start: int) -> int | None:
    """Where the longest phrase of that kind ends, if any starts there."""
    longest = start
    for phrase in _possible(kind, words, start):
        if found := (pattern := compiled(phrase["words"])).match(words, start):
            # An earlier choice inside it may have stopped short of the whole.
            longest = max(longest, (pattern.fullmatch(words, start) or found).end())
    return longest if longest > start else None


def meaning(kind: str, words: str, name: str = "") -> Table | None:
    """Of the first phrase that is all of these words. One that has `names` needs such a `name`."""
    found: Table | None = filled(_meaning(kind, words, name.casefold()), {})
    return found


@lru_cache(4096)
def _meaning(kind: str, words: str, name: str) -> Table | None:
    for phrase in _possible(kind, words):
        is_named = "names" not in phrase or name in map(str.casefold, phrase["names"])
        if is_named and (found := compiled(phrase["words"]).fullmatch(words)) and _agrees(found):
            return _meant(phrase, found)
    return None


def mentioned(kind: str, words: str) -> Table | None:
    """The meaning of the first phrase that is anywhere among these words."""
    present = words_in(words)
    for phrase in (one for one in _phrases(kind) if outline_of(one["words"]).needs <= present):
        for found in compiled(phrase["words"]).finditer(words):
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
    """A copy, with each `$name` replaced. One that is a whole string keeps its value's type."""
    if isinstance(template, dict):
        return {filled(key, values): filled(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(item, values) for item in template]
    if values and isinstance(template, str) and "$" in template:
        return values.get(template[1:], Template(template).safe_substitute(values))
    return template
