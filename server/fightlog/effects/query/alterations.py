"""A spell as its caster's other features change it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.content.walk import rule_of
from fightlog.effects.query.values import lookup_in
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.parts import Alteration

_FAR_TOUCH_FT = 30
_FURTHEST_FT = 10_000
_MINUTES = {"minute": 1, "hour": 60}
_A_DAY = 24 * 60


def altered(spell: d.Definition, how: Alteration, values: Mapping[str, str]) -> d.Definition:
    """`values` are those of what alters it. It still cites the rule as that was written."""
    lookup = lookup_in({"slot": str(spell.level or 0)}, values)
    is_meant = {*map(str.casefold, how.tagged)} & {*map(str.casefold, spell.tags)}
    if (
        not (is_meant if how.tagged else spell.kind == "spell")
        or (how.named and spell.name.casefold() not in map(str.casefold, how.named))
        or (how.levels and spell.level not in how.levels)
        or (how.up_to_level and (spell.level or 0) > amounts.number(how.up_to_level, lookup))
        or (how.takes and (spell.takes != "action" or spell.casting_time or not spell.do))
    ):
        return spell
    keys: dict[str, Any] = {
        key: value
        for key in ("takes", "range_ft", "uses", "if_")
        if (value := getattr(how, key)) is not None
    }
    if how.half:
        keys["do"] = tuple(map(_with_half, spell.do))
    if how.doubles:
        if not (doubled := _doubled(spell, how, lookup)):
            return spell
        keys |= doubled
    return replace(spell, rule=rule_of(spell), tags=(*spell.tags, *how.tags), **keys)


def _with_half(step: d.Step) -> d.Step:
    if isinstance(step, d.Save) and any(isinstance(one, d.Damage) for one in step.fail):
        return replace(step, half=True)
    return step


def _doubled(spell: d.Definition, how: Alteration, lookup: amounts.Lookup) -> dict[str, Any]:
    if how.doubles == "duration":
        number, _, unit = (spell.lasts or "").removesuffix("s").partition(" ")
        minutes = int(number) * _MINUTES[unit] if unit in _MINUTES else _A_DAY
        return {"lasts": f"{min(2 * minutes, _A_DAY)} minutes"} if minutes < _A_DAY else {}
    is_from_its_caster = spell.area and spell.range_ft <= SQUARE_FT
    if not spell.do or spell.aim == "self" or is_from_its_caster:
        return {}
    if how.doubles == "range":
        is_touch = spell.range_ft <= SQUARE_FT
        return {"range_ft": _FAR_TOUCH_FT if is_touch else min(2 * spell.range_ft, _FURTHEST_FT)}
    if spell.area or spell.aim == "place" or amounts.number(spell.targets.count, lookup) != 1:
        return {}
    # A slot above the limit leaves it one target.
    highest = amounts.number(how.up_to_level, lookup) if how.up_to_level and spell.level else None
    two = "2" if highest is None else f"min(2, {highest + 2} - slot)"
    return {"targets": replace(spell.targets, count=f"max({two}, {spell.targets.count})")}
