"""Lists of spells, and the spells that ship."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fightlog.effects import COMMON_PACKS, Library
from fightlog.effects.display.text import shipped
from fightlog.files.prose.clauses.draft import merge
from fightlog.files.prose.grammar import parsing
from fightlog.files.prose.grammar.parsing import Node, Unread
from fightlog.files.prose.grammar.phrasebook import end_of_phrase, meaning
from fightlog.files.prose.grammar.words import (
    Key,
    Lexicon,
    Table,
    key_of,
    plain_characters,
    token_for,
    words_of,
)

_A_HEADING = re.compile(r"(?:will\)?|day(?: each| ea\.?)?|slots?\)|cantrips?) ?:")
_LONGEST_LIST = 6000
_LONGEST_NAME = 6
_MOST_SPELLS = 100


class ListedSpell(NamedTuple):
    """`keys` change the spell. With none for its uses, it takes a slot of the listed `level`."""

    name: str
    is_known: bool
    keys: Table
    level: int | None = None
    unread_note: str = ""
    said: str = ""

    @property
    def price(self) -> Table:
        return {key: self.keys[key] for key in ("uses", "cost") if key in self.keys}

    def in_words(self) -> str:
        if "uses" in self.keys:
            return f"{self.name}: {self.keys['uses']} a day."
        return f"{self.name}: {'at will' if self.level is None else 'with a slot'}."


class SpellList(NamedTuple):
    """`casting` may have its caster's `ability`, `level`, `dc` and `attack_bonus`."""

    casting: Table
    slots: dict[int, int]
    spells: list[ListedSpell]
    preamble: str
    is_preamble_read: bool

    def in_words(self) -> str:
        forms = {
            "ability": "with {}",
            "level": "at level {}",
            "dc": "with DC {}",
            "attack_bonus": "at +{} to hit",
        }
        facts = [
            form.format(self.casting[key]) for key, form in forms.items() if key in self.casting
        ]
        slots = [f"{count} of level {level}" for level, count in self.slots.items()]
        return (
            f"It casts {', '.join(facts) or 'spells'}."
            + f" Its slots: {', '.join(slots)}." * bool(slots)
        )


@cache
def shipped_spells() -> dict[Key, str]:
    return {key_of(name): name for name in Library(*COMMON_PACKS).names("spell")}


@cache
def spell_tokens() -> dict[Key, str]:
    return {key: token_for(name) for key, name in shipped_spells().items()}


def shipped_spell(name: str) -> str | None:
    """Some books name a spell after a wizard, as in "Melf's acid arrow"."""
    owner, _, rest = name.partition("'s ")
    is_owned = bool(rest) and " " not in owner
    return shipped_spells().get(key_of(name)) or shipped_spells().get(key_of(rest * is_owned))


def spell_list(text: str, name: str, lexicon: Lexicon) -> SpellList | None:
    """None unless the text lists spells by how often they can be cast."""
    text = plain_characters(text)
    small = text.lower()
    if len(text) > _LONGEST_LIST or not _A_HEADING.search(small):
        return None
    whole = parsing.line("spell_lists", small)
    if whole is None or not (lists := [*whole.every("spell_list")]):
        return None
    preamble = text[: len(whole.inner[0].text)].strip(" \n-•")
    casting, is_read = _casting(lexicon.words(preamble, name))
    is_separated = any(one.text == "," for one in whole.every("separator"))
    slots = {int(one.word("slot_level")): one.number for one in whole.every("slots")}
    spells = [one for some in lists for one in _listed(some, is_separated)]
    is_read &= len(spells) <= _MOST_SPELLS
    if not ("spell" in small or "spell" in name.lower() or any(one.is_known for one in spells)):
        return None
    return SpellList(
        casting, slots, spells[:_MOST_SPELLS], preamble, is_read and whole.text == small
    )


def _casting(words: str) -> tuple[Table, bool]:
    """What its phrases say, and whether it has no other words."""
    casting, at, is_read = Table(), 0, True
    while at < len(words):
        end = end_of_phrase("casting", words, at)
        try:
            if end is None:
                raise Unread
            merge(casting, meaning("casting", words[at:end]) or {})
        except Unread:
            is_read = False
        at = end or words.index(" ", at) + 1
    return casting, is_read


def _listed(node: Node, is_separated: bool) -> Iterator[ListedSpell]:
    a_day, slots = node.first("a_day"), node.first("slots")
    keys: Table = {"uses": a_day.number} if a_day else {} if slots else {"cost": 0}
    level = int(slots.word("slot_level")) if slots else None
    for words, note in _items(node):
        names = [*_names(words, is_separated)]
        for at, (name, is_known) in enumerate(names, 1):
            said = note if at == len(names) else ""
            meant = meaning("spell_note", words_of(said), name) if said else {}
            unread = said if meant is None and not _only_narrows(name, said) else ""
            as_said = f"{node.word('heading')} {name} {said}".strip()
            yield ListedSpell(name, is_known, keys | (meant or {}), level, unread, as_said)


def _only_narrows(name: str, note: str) -> bool:
    """Less of a spell that has no effect on a fight has none either."""
    spell = shipped(name, False)
    return bool(spell and spell.no_effect and meaning("narrowing", words_of(note)) is not None)


def _items(node: Node) -> Iterator[tuple[list[str], str]]:
    """The words between separators, and any note that follows them."""
    words: list[str] = []
    for part in node.every("spell_word", "spell_note", "separator"):
        if part.rule == "spell_word":
            words.append(part.text.rstrip("."))
        elif words:
            yield words, part.text if part.rule == "spell_note" else ""
            words = []
    if words:
        yield words, ""


def _names(words: list[str], is_separated: bool) -> Iterator[tuple[str, bool]]:
    """Where a file has lost its commas, the spells that ship show where each name ends."""
    words = words[1:] if words[0] == "and" else words
    if is_separated and words:
        known = shipped_spell(" ".join(words))
        yield known or _titled(words), bool(known)
        return
    at, unknown = 0, list[str]()
    while at < len(words):
        ends = range(min(len(words), at + _LONGEST_NAME), at, -1)
        found = ((end, shipped_spell(" ".join(words[at:end]))) for end in ends)
        end, known = next((one for one in found if one[1]), (at + 1, None))
        if not known:
            unknown.append(words[at])
        if known or end == len(words):
            if unknown and unknown != ["and"]:
                yield _titled(unknown), False
            yield from [(known, True)] if known else []
            unknown = []
        at = end


def _titled(words: list[str]) -> str:
    small = "of", "the", "and", "to", "from", "with"
    return " ".join(one if one in small else one.capitalize() for one in words)[:100] or "Spell"
