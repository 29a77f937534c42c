"""A creature's spells: those that ship, with its own uses and numbers, and reminders of others."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from fightlog.effects.content.walk import parts as parts_of
from fightlog.effects.display.text import shipped
from fightlog.effects.query.pools import MOST_USES
from fightlog.files.prose import reminders
from fightlog.files.prose.clauses import tables
from fightlog.files.prose.grammar.parsing import Unread
from fightlog.files.prose.grammar.words import Table, key_of
from fightlog.files.prose.parts import Parts, defined
from fightlog.files.prose.passages import Passage
from fightlog.files.prose.spells import ListedSpell, SpellList
from fightlog_schemas.creatures import ABILITIES, Casting, Scores
from fightlog_schemas.effects import definitions as d

_TOP_LEVEL = 20
_TOP_SLOT = 9
_MOST_SLOTS = 100
_BASE_DC = 8


@dataclass
class Caster:
    """The first list that it is given sets its `casting`, or the first that has slots."""

    scores: Scores
    proficiency: int
    lists: list[SpellList] = field(default_factory=list)

    @property
    def main(self) -> SpellList | None:
        return next((one for one in self.lists if one.slots), next(iter(self.lists), None))

    @property
    def casting(self) -> Casting | None:
        if (main := self.main) is None:
            return None
        ability = main.casting.get("ability") or max(ABILITIES[3:], key=self.scores.score)
        levels = range(1, max(main.slots, default=0) + 1)
        slots = tuple(min(main.slots.get(level, 0), _MOST_SLOTS) for level in levels)
        return Casting(ability, max(1, min(main.casting.get("level", 1), _TOP_LEVEL)), slots)

    def listing(self, name: str) -> ListedSpell | None:
        key = key_of(name)
        return next((s for one in self.lists for s in one.spells if key_of(s.name) == key), None)

    def as_listed(self, passage: Passage) -> d.Definition | None:
        """The spell that ships, for one that is both listed and written out."""
        listed = self.listing(passage.name) if "level" in passage.keys else None
        if not (listed and listed.is_known):
            return None
        stated = next(one.casting for one in self.lists if listed in one.spells)
        return self.spell(listed, stated, passage.name)

    def _numbers(self, spell: d.Definition, stated: Table) -> Table:
        """Those that the text gives, where they are not what the sheet would work out."""
        casting = self.casting
        assert casting
        bonus = self.scores.modifier(casting.ability) + self.proficiency
        dc = stated.get("dc", _BASE_DC + bonus)
        to_hit = stated.get("attack_bonus", dc - _BASE_DC)
        numbers: Table = {}
        if stated.get("ability", casting.ability) != casting.ability:
            numbers["ability"] = stated["ability"]
        if "dc" in stated and (numbers or dc != _BASE_DC + bonus) and any(parts_of(spell, d.Save)):
            numbers["dc"] = str(dc)
        if "dc" in stated and (numbers or to_hit != bonus) and any(parts_of(spell, d.Attack)):
            numbers["attack_bonus"] = str(to_hit)
        return numbers

    def spell(self, listed: ListedSpell, stated: Table, name: str) -> d.Definition:
        """It is the one that ships, unless the text changes something."""
        if not listed.is_known or (spell := shipped(listed.name, False)) is None:
            table = reminders.action_reminder(reminders.by_hand(f"It casts {name}."), "target")
            return defined(name, "spell", table | listed.price | {"level": listed.level or 0})
        changes = self._numbers(spell, stated)
        if "uses" in listed.keys:
            changes["uses"] = str(min(listed.keys["uses"], MOST_USES))
        elif listed.keys.get("cost") == 0 and spell.level:
            changes["cost"] = 0
        is_raised = "level" in listed.keys and bool(listed.price)
        if is_raised and spell.level and spell.level <= listed.keys["level"] <= _TOP_SLOT:
            changes["level"] = listed.keys["level"]
        elif "level" in listed.keys:
            changes["not_offered"] = f"Casting it at level {listed.keys['level']}."
        if "casting_time" in listed.keys:
            changes["casting_time"] = None
        is_for_itself = "aim" in listed.keys and spell.aim != "self"
        takes_others = spell.aim == "place" or spell.area or any(parts_of(spell, d.Pick))
        if is_for_itself and not takes_others:
            changes["aim"] = "self"
        elif is_for_itself or listed.unread_note:
            changes["not_offered"] = (
                f"What its stat block adds: {listed.unread_note or 'self only'}"
            )
        tags = ["unspoken"] * ("unspoken" in stated and "unspoken" not in spell.tags)
        tags += [f"casts {spell.name}".casefold()] * (name != spell.name)
        return replace(spell, name=name, tags=(*spell.tags, *tags), **changes)

    def cast_by(
        self, passage: Passage, names: list[str], level: int | None, *, once_a_round: bool
    ) -> Parts:
        """An entry that does nothing but cast one of these spells, at its own price.

        With a `level`, it is one that is listed as at will, and so has no uses to share.
        """
        if (main := self.main) is None:
            raise Unread
        made = Parts()
        for name in names:
            title = passage.name if len(names) == 1 else f"{name} ({passage.name})"[:120]
            listed = self.listing(name)
            if level and not (listed and listed.price == {"cost": 0}):
                raise Unread
            raised = {"level": level, "cost": 0} if level else {}
            spell = self.spell(ListedSpell(name, True, raised), main.casting, title)
            if bool(spell.do) == (passage.section == "reaction") or "do" in passage.keys:
                raise Unread
            keys = {"cost": int("uses" in passage.keys)} | passage.keys
            keys |= {"pool": keys.get("pool", passage.name)} if "uses" in keys else {}
            table: Table = {"name": title, "do": [], **keys}
            price = defined(title, "action", tables.once_a_round(table) if once_a_round else table)
            paid = {key: getattr(price, key) for key in keys.keys() - {"if", "level"}}
            made.definitions.append(
                replace(spell, do=(*spell.do, *price.do), if_=price.if_ or spell.if_, **paid)
            )
        return made
