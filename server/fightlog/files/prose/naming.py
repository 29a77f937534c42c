"""Gives each passage a name of its own and its price, before any is read."""

import re
from collections.abc import Sequence
from itertools import combinations, count

from fightlog.effects.display.text import shipped
from fightlog.effects.query.pools import pool_key
from fightlog.files.prose.casting import Caster
from fightlog.files.prose.clauses.draft import ANY_SPELL
from fightlog.files.prose.gathering import Gathering
from fightlog.files.prose.grammar.phrasebook import meaning
from fightlog.files.prose.grammar.words import Key, Lexicon, key_of, token_for
from fightlog.files.prose.parts import defined
from fightlog.files.prose.passages import Passage
from fightlog.files.prose.spells import spell_tokens
from fightlog.files.prose.written import Entry

_LEGENDARY_POOL = "Legendary actions"
_TAKES = {"bonus_action": "bonus", "legendary_action": "legendary", "lair_action": "lair"}
_USUAL_SPELL_RANGE_FT = 120
_SEVERAL_WAYS = re.compile(r"hands|choice|at range|thrown|\) \w+(?: \w+,?){0,9}(?: or |/)")
_LONGEST_REMARK = 200


class Names:
    """Actions are chosen by name, so no two may share one. The lexicon learns each."""

    def __init__(self, lexicon: Lexicon, gathering: Gathering) -> None:
        self._lexicon, self._gathering = lexicon, gathering
        self._taken: set[str] = set()
        self.of_spells: dict[str, str] = {}

    def free(self, name: str, kind: str) -> str:
        ways = (f"{name[:90]} ({kind if number == 1 else number})" for number in count(1))
        while name.casefold() in self._taken:
            name = next(ways)
        self._taken.add(name.casefold())
        return name

    def name_passages(self, passages: Sequence[Passage], entries: Sequence[Entry]) -> None:
        several = " ".join(text for one in passages if one.is_multiattack for text in one.sentences)
        marks = (one.keys.get("if", {}).get("self", {}).get("lacks", ()) for one in passages)
        self._gathering.repertoire.form_marks = sorted(set().union(*marks))
        holds = (one for one in passages if "escape dc" in " ".join(one.sentences).lower())
        self._gathering.repertoire.has_several_holds = len([*holds]) > 1
        self._gathering.repertoire.is_psionic = any(
            "psionic" in text and meaning("magical_psionics", self._lexicon.words(text)) is not None
            for one in passages
            for text in one.sentences[:1]
            if len(text) < _LONGEST_REMARK
        )
        for one in passages:
            # A file may have put an action among the traits.
            is_used = f" {one.title.bare} " in f" {several}"
            if one.section == "trait" and (one.rolls_to_hit or is_used):
                one.section = "action"
        for one in sorted(passages, key=lambda one: one.section != "action"):
            name = self._gathering.notes.required_name(one.title.name)
            one.name = self.free(name, one.section.partition("_")[0])
            if one.section in ("action", "bonus_action") and not one.is_multiattack:
                self._learn(name, one.name, is_an_action=one.section == "action")
                if one.lead_in:
                    self._learn(entries[one.entry].name, one.name, is_an_action=True)
            if one.section == "trait":
                self._lexicon.traits[key_of(name)] = token_for(name)
                self._gathering.repertoire.traits[token_for(name)] = one.name
            if one.section == "action" and one.rolls_to_hit:
                self._lexicon.loose.setdefault(key_of(name)[-1:], token_for(name))
        attacks = [one for one in passages if one.rolls_to_hit]
        self._lexicon.in_part = _unique_parts([one.name for one in attacks])
        if not any(_SEVERAL_WAYS.search(text) for one in attacks for text in one.sentences[:1]):
            self._gathering.repertoire.attacks = [one.name for one in attacks]

    def _learn(self, said: str, name: str, *, is_an_action: bool) -> None:
        ways, token = self._gathering.repertoire.ways, token_for(said)
        self._lexicon.actions[key_of(said)] = token
        if is_an_action or token not in ways:
            ways[token] = tuple(dict.fromkeys((*ways.get(token, ()), name)))

    def name_spells(self, caster: Caster, titles: list[str], passages: Sequence[Passage]) -> None:
        """`titles` are those of its lists. A spell that is written out keeps its passage's name."""
        known = self._gathering.repertoire
        written_out = {key_of(one.name): one.name for one in passages if "level" in one.keys}
        for title in titles:
            self._learn(title, ANY_SPELL, is_an_action=True)
            known.aims[ANY_SPELL] = {"range_ft": _USUAL_SPELL_RANGE_FT}
            self._lexicon.spells = spell_tokens()
        for spell in (spell for listed in caster.lists for spell in listed.spells):
            if spell.name not in self.of_spells:
                name = written_out.get(key_of(spell.name)) or self.free(spell.name, "spell")
                self.of_spells[spell.name] = name
                known.ways.setdefault(token_for(spell.name), (name,))
                if spell.price and "level" in spell.keys:
                    known.spell_levels[token_for(spell.name)] = spell.keys["level"]
                if spell.is_known and (rule := shipped(spell.name, False)):
                    known.note_aim(name, rule)
                    known.cantrips += [name] * bool(rule.level == 0 and rule.do)


def _unique_parts(names: Sequence[str]) -> dict[Key, str]:
    """Each run of words that is in just one of these names, such as "flaming sword"."""
    tokens: dict[Key, set[str]] = {}
    for name in names:
        key = key_of(name)
        for start, end in combinations(range(len(key) + 1), 2):
            if min(len(key[start]), len(key[end - 1])) > len("of"):
                tokens.setdefault(key[start:end], set()).add(token_for(name))
    return {part: some.pop() for part, some in tokens.items() if len(some) == 1}


def price(passage: Passage, legendary_uses: int, caster: Caster, gathering: Gathering) -> None:
    """Adds what its section and its creature's spell lists say to what its title does."""
    keys = passage.keys
    if takes := _TAKES.get(passage.section):
        keys["takes"] = takes
    pool = {"pool": _LEGENDARY_POOL, "uses": legendary_uses, "refill": "turn"}
    if passage.section == "legendary_action" and "uses" in keys:
        # It has uses of its own, so a step spends the legendary action.
        cost = keys.pop("cost", 1)
        keys["if"] = keys.get("if", {}) | {"at_least": [pool_key(_LEGENDARY_POOL), cost]}
        keys["do"] = [{"spend": _LEGENDARY_POOL, "amount": cost, "to": "self"}]
        gathering.define(defined(_LEGENDARY_POOL, "trait", pool | {"cost": 0}))
    elif passage.section == "legendary_action":
        keys |= pool
    if keys.get("level") and "uses" not in keys:
        listed, casting = caster.listing(passage.name), caster.casting
        if listed and listed.price:
            keys |= listed.price
        elif not (casting and casting.slots):
            keys["cost"], passage.is_doubtful = 0, True
