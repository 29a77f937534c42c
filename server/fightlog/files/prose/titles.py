"""What an entry's name says in brackets, such as "(Recharge 5-6)" or "(Costs 2 Actions)"."""

import re
from typing import NamedTuple

from fightlog.files.prose.grammar import parsing
from fightlog.files.prose.grammar.words import Table, plain_characters

_BRACKET = re.compile(r" ?\(([^()]*)(?:\)|$)")
_BLOODIED = {"self": {"hp_at_most": "max_hp / 2"}}


class Title(NamedTuple):
    """`name` keeps brackets that name a form or were not read. `keys` are its definition's."""

    name: str
    keys: Table
    is_understood: bool
    uses_in_lair: int = 0

    @property
    def bare(self) -> str:
        return self.name.partition("(")[0].strip() or self.name


def title_of(printed: str, *, is_legendary: bool = False) -> Title:
    printed = plain_characters(printed).strip(" .:")
    name, keys, in_lair = _BRACKET.sub("", printed).strip(), Table(), 0
    is_understood = True
    for bracket in _BRACKET.findall(printed):
        line = parsing.line("title", bracket.lower())
        assert line
        for limit in line.every("limit"):
            more = _keys_of(limit.inner[0], is_legendary)
            is_understood &= keys.keys().isdisjoint(more)
            keys |= more
        components = {one.text for one in line.every("components")}
        if "level" in keys and components & {"s", "m"} and "v" not in components:
            keys["tags"] = ["unspoken"]
        in_lair = lair.number if (lair := line.first("in_lair")) else in_lair
        is_odd = bool(line.first("other") or (line.first("cost") and not is_legendary))
        name += f" ({bracket})" * bool(is_odd or line.first("form"))
        is_understood &= not is_odd
    return Title(name.strip() or printed, keys, is_understood, in_lair)


def _keys_of(limit: parsing.Node, is_legendary: bool) -> Table:
    match limit.rule:
        case "recharge":
            return {"uses": 1, "recharge": max(2, min(limit.number, 6)), "refill": "short_rest"}
        case "daily":
            return {"uses": limit.number}
        case "after_rest":
            return {"uses": 1} | ({"refill": "short_rest"} if limit.own("short_rest") else {})
        case "each_turn":
            return {"uses": 1, "refill": "turn"}
        case "cost" if is_legendary:
            return {"cost": min(limit.number, 1000)}
        case "spell_level":
            return {"level": min(limit.number, 9) if limit.own("number") else 0}
        case "form":
            return {"if": {"self": {"lacks": [f"Out of {limit.text.removesuffix(' only')}"[:120]]}}}
        case "bloodied":
            return {"if": _BLOODIED}
    if limit.own("gaze"):
        return {"targets": {"if": {"seen": True, "sees_you": True}}}
    return {"concentration": True} if limit.own("concentration") else {}
