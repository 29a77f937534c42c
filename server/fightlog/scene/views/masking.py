"""Taking what would give away an alias out of the words that a seat is sent."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from fightlog.core.cache import remembered
from fightlog.scene.lines.types import mentioned
from fightlog.scene.state import AnyCombatant, AnyFight, Disguise
from fightlog.scene.views.aliases import has_phrase, revealing_labels, revealing_phrases
from fightlog.scene.views.visibility import controls, is_from_the_unseen, put_in_words, sees
from fightlog_schemas.base import Actor
from fightlog_schemas.combatants import Condition
from fightlog_schemas.offers import ChoiceField, ChoicesField, Field, Offer
from fightlog_schemas.terms import Total
from fightlog_schemas.views import Row

_QUOTED = "“[^”]*”"
_SOMETHING = "something unseen"


class Mask:
    """For one reader, of a text that involves these combatants.

    A phrase belongs to the first of them who has it on their sheet, so a creature that is known
    for what it is keeps its own words. Failing that, it belongs to whoever hides it.
    """

    def __init__(self, actor: Actor, fight: AnyFight, involved: Iterable[str | None] = ()) -> None:
        self._actor, self._fight = actor, fight
        self._involved: list[AnyCombatant] = []
        self.phrases: Mapping[str, str] = {}
        if actor.role == "gm":
            return
        everyone = fight.combatants
        self._involved = [everyone[key] for key in involved if key and key in everyone]
        if fight.disguises:
            self.phrases = _kept_from(actor, fight.disguises)
        for who in self._involved:
            if not sees(actor, who):
                self.phrases = {**revealing_phrases(fight, who), **self.phrases}
            elif who.secrecy.alias and not controls(actor, who):
                self.phrases = {**self.phrases, **revealing_labels(fight, who)}
            if who.conditions and (unexplained := _unexplained(fight, actor, who)):
                self.phrases = {**self.phrases, **dict.fromkeys(unexplained, _SOMETHING)}

    def __call__(self, text: str) -> str:
        """What a person said, in quotation marks, is left as they typed it."""
        if not self.phrases:
            return text
        lowered = text.lower()
        found = tuple(phrase for phrase in self.phrases if phrase in lowered)
        return _any_of(found).sub(self._plain, text) if found else text

    def total(self, total: Total) -> Total:
        if not self.phrases:
            return total
        return Total(total.value, tuple(replace(t, label=self(t.label)) for t in total.terms))

    def rows(self, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(Row(self(r.label), self(r.text)) for r in rows) if self.phrases else rows

    def offer(self, offer: Offer) -> Offer:
        """Its words alone. What a command sends back is the ruleset's to keep plain."""
        if not self.phrases:
            return offer
        fields = _fields(offer.fields, self)
        return replace(offer, label=self(offer.label), hint=self(offer.hint), fields=fields)

    def _plain(self, match: re.Match[str]) -> str:
        said, phrase = match[0], match[0].lower()
        owner = next((who for who in self._involved if has_phrase(self._fight, who, phrase)), None)
        if phrase not in self.phrases or (owner and self._is_open(owner)):
            return said
        disguise = self._fight.disguises.get(owner.id) if owner else None
        plain = (disguise.phrases if disguise else {}).get(phrase, self.phrases[phrase])
        return plain[:1].lower() + plain[1:] if said[0].islower() else plain

    def _is_open(self, who: AnyCombatant) -> bool:
        return controls(self._actor, who) or not (who.secrecy.alias or who.unseen)


def in_words(text: str, actor: Actor, *fights: AnyFight, about: str | None = None) -> str:
    """A ruleset's text as a seat reads it: masked, and with each mention put in words."""
    masked = Mask(actor, fights[0], (*mentioned(text), about))(text)
    return put_in_words(masked, actor, *fights)


def condition_name_for(fight: AnyFight, actor: Actor, condition: Condition) -> str:
    """Cards are kept, so this goes by aliases alone, and not by who is in sight."""
    return Mask(actor, fight)(condition.name) if fight.disguises else condition.name


def name_in_public(fight: AnyFight, who: AnyCombatant, name: str) -> str:
    """A name from a combatant's sheet, as those who do not control it are told it."""
    disguise = fight.disguises.get(who.id)
    phrases = disguise.phrases if disguise else revealing_phrases(fight, who) if who.unseen else {}
    return phrases.get(name.lower().rstrip("."), name)


def _unexplained(fight: AnyFight, actor: Actor, who: AnyCombatant) -> set[str]:
    """The conditions that it has only from the zones of those whom the actor does not see."""
    names: dict[bool, set[str]] = {True: set(), False: set()}
    for instance in who.conditions:
        names[is_from_the_unseen(fight, actor, instance)].add(instance.name.lower())
    return names[True] - names[False]


def _fields(fields: tuple[Field, ...], mask: Mask) -> tuple[Field, ...]:
    return tuple(_field(field, mask) for field in fields)


def _field(field: Field, mask: Mask) -> Field:
    if isinstance(field, ChoiceField | ChoicesField):
        choices = (
            replace(one, label=mask(one.label), fields=_fields(one.fields, mask))
            for one in field.choices
        )
        field = replace(field, choices=tuple(choices))
    return replace(field, label=mask(field.label))


@remembered
def _kept_from(actor: Actor, disguises: Mapping[str, Disguise]) -> Mapping[str, str]:
    seat = actor.seat if actor.role == "player" else ""
    kept = (one.phrases for one in disguises.values() if one.player != seat)
    return {phrase: plain for phrases in kept for phrase, plain in phrases.items()}


@lru_cache(1024)
def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"{_QUOTED}|(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
