"""The items that a sheet names: their spellings, and what they do to its AC."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from fightlog import effects
from fightlog.d20.sheet import weapons
from fightlog.d20.sheet.sheet import Armour, Sheet
from fightlog.effects.content import amounts
from fightlog_schemas.creatures import ABILITIES, Scores
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.parts import Modifier
from fightlog_schemas.effects.predicates import If
from fightlog_schemas.terms import Term

SHIELD = "Carried shield"
"""The spell has the plain name."""
_LIBRARY = effects.Library(*effects.COMMON_PACKS)
_ARMOURS: tuple[Armour, ...] = "light", "medium", "heavy"
_WORN = {f"{kind} armor": f"Wears {kind} armor" for kind in _ARMOURS} | {
    "shields": "Carries a shield"
}
_PLUS = re.compile(r"^(.*?) *(\+[1-3]) *(.*)$")


@cache
def _by_name() -> dict[str, str]:
    return {name.casefold(): name for name in _LIBRARY.names("item")}


def names() -> tuple[str, ...]:
    return tuple(_by_name().values())


def among(features: Iterable[str]) -> list[d.Definition]:
    """Those of them that are items which Fightlog ships."""
    return [
        one for name in features if name.casefold() in _by_name() and (one := _LIBRARY.find(name))
    ]


def enchantments(typed: str) -> list[d.Definition]:
    """The items that may be meant in a weapon's name."""
    found = among(name for name in _by_name() if name in typed.casefold())
    magic = (one for one in found if weapons.ENCHANTMENT in one.tags)
    return sorted(magic, key=lambda one: -len(one.name))


def spelt(typed: str) -> list[str]:
    """Such as "plate +1", which is two items. An unknown name is left for a pack."""
    name = typed.casefold().replace("armour", "armor").replace(",", "")
    if (
        found := SHIELD
        if name == "shield"
        else _by_name().get(name) or _by_name().get(f"{name} armor")
    ):
        return [found]
    if parts := _PLUS.match(name):
        base = spelt(parts[1] + parts[3])
        if base == [SHIELD] or armour_in(among(base)):
            return [*base, f"{'Shield' if base == [SHIELD] else 'Armor'} {parts[2]}"]
    return [typed]


def armour_in(items: Iterable[d.Definition]) -> Armour | None:
    tags = {tag for item in items for tag in item.tags}
    return next((kind for kind in _ARMOURS if _WORN[f"{kind} armor"] in tags), None)


def base_ac(items: Iterable[d.Definition], scores: Scores) -> int:
    """What its armour gives, or with none its Dexterity alone."""
    given = (_worked_out(one.at_least, scores) for _, one in _on_ac(items) if one.at_least)
    return max(given, default=10 + scores.modifier("dexterity"))


def ac_bonuses(items: Iterable[d.Definition], scores: Scores) -> list[Term]:
    """Those that always hold."""
    return [Term(name, _worked_out(one.add, scores)) for name, one in _on_ac(items) if one.add]


def rules_for(sheet: Sheet, rule: str) -> Iterator[d.Definition]:
    """What wearing armour means, be it named or only its kind. Light is also what silence says."""
    items, known = among(sheet.features), weapons.proficiencies(sheet)
    if sheet.armour in ("medium", "heavy") and not armour_in(items):
        tags = _WORN[f"{sheet.armour} armor"], "Wears metal armor"
        yield d.Definition("Wears armor", "trait", no_effect="Other rules ask.", tags=tags)
    worn = (kind for kind, tag in _WORN.items() if any(tag in item.tags for item in items))
    if strange := [kind for kind in worn if known is not None and kind not in known]:
        tests = tuple(If(self_=weapons.untrained(kind)) for kind in strange)
        clumsy = If(ability=("strength", "dexterity"), any_=tests)
        yield d.Definition(
            "Not used to its armor",
            "trait",
            rule=rule,
            modifiers=(Modifier(("attack", "save", "check"), disadvantage=True, if_=clumsy),),
            triggers=(d.Trigger(("use",), (d.Change("cancel"),), if_=If(("cast",), any_=tests)),),
        )


def _on_ac(items: Iterable[d.Definition]) -> Iterator[tuple[str, Modifier]]:
    for item in items:
        yield from ((item.name, one) for one in item.modifiers if one.stat == "ac" and not one.if_)


def _worked_out(amount: str, scores: Scores) -> int:
    modifiers = {str(ability): str(scores.modifier(ability)) for ability in ABILITIES}
    return amounts.number(amount, modifiers.__getitem__)
