"""From a finished draft to the parts of a stat block: attacks, save abilities and definitions."""

from dataclasses import dataclass, field
from functools import lru_cache

from msgspec.json import decode, encode

from fightlog.core.cache import remembered
from fightlog.core.notation import parse
from fightlog.effects.content.reading import read_definition
from fightlog.effects.content.walk import parts as parts_of
from fightlog.effects.display.text import shipped, text_of
from fightlog.files.importers.notes import shortened
from fightlog.files.prose.clauses import tables
from fightlog.files.prose.clauses.draft import Draft, Lasting, Routine, Steps, Strike, merge
from fightlog.files.prose.grammar.parsing import Unread
from fightlog.files.prose.grammar.words import Table
from fightlog.files.prose.passages import Passage, is_for_a_form
from fightlog.files.prose.save_abilities import save_ability
from fightlog.files.prose.written import Entry
from fightlog_schemas.creatures import Damage, PlainAttack, SaveAbility
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.predicates import Who
from fightlog_schemas.effects.words import Kind
from fightlog_schemas.limits import Limits

_MOST_BONUS = 100
_FURTHEST_FT = 10_000
_OF_A_SAVE_ABILITY = {"dc", "area", "aim", "range_ft", "uses", "recharge", "refill", "do"}


@dataclass
class Parts:
    """`features` name rules that ship. A definition among the `abilities` is only for its words."""

    attacks: list[PlainAttack] = field(default_factory=list)
    multiattack: tuple[str, ...] = ()
    definitions: list[d.Definition] = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    abilities: dict[str, SaveAbility] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    strikes: dict[str, Strike] = field(default_factory=dict)

    @property
    def rules(self) -> list[d.Definition]:
        return [*self.definitions, *filter(None, (shipped(name, False) for name in self.features))]

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.attacks] + [one.name for one in self.rules]

    def in_words(self) -> str:
        blows = [f"It attacks with {', '.join(self.multiattack)}."] * bool(self.multiattack)
        is_one = len(self.rules) == 1 and not self.multiattack
        rules = (f"{one.name}: " * (not is_one) + words_for(one) for one in self.rules)
        return " ".join((*map(_attack_in_words, self.attacks), *blows, *rules))


def _attack_in_words(attack: PlainAttack) -> str:
    reach = [] if attack.reach_ft is None else [f"reach {attack.reach_ft} ft"]
    far = f"/{attack.long_range_ft}" if attack.long_range_ft else ""
    reach += [] if attack.range_ft is None else [f"range {attack.range_ft}{far} ft"]
    parts = Damage(attack.damage, attack.damage_type), *attack.extra_damage
    damage = " and ".join(f"{one.dice} {one.damage_type or ''}".strip() for one in parts)
    return f"{attack.name} is {attack.bonus:+} to hit, {' or '.join(reach)}, for {damage} damage."


def marks_for(definition: d.Definition) -> list[d.Definition]:
    """The conditions that it tests for and only the GM can give, such as "In swampy terrain"."""
    tested = (name for who in parts_of(definition, Who) for name in (*who.has, *who.lacks))
    marks = (name for name in tested if name.startswith(("In ", "Out of ")))
    why = "It does nothing by itself. The GM gives it, and other rules test for it."
    own = (name for name in marks if not shipped(name, True))
    return [d.Definition(name, "condition", no_effect=why) for name in own]


def asks_the_gm(definition: d.Definition) -> bool:
    return any(parts_of(definition, d.Gm))


def defined(name: str, kind: Kind, table: Table) -> d.Definition:
    """It is checked as any pack's definition is."""
    kind = "spell" if "level" in table else kind
    return _read(encode(table | {"name": shortened(name)}), kind, name)


@lru_cache(1024)
def _read(table: bytes, kind: Kind, where: str) -> d.Definition:
    """A book's creatures share many of their rules."""
    return read_definition(decode(table), kind, where)


@remembered
def words_for(definition: d.Definition) -> str:
    return text_of(definition)


def priced(table: Table, passage: Passage) -> Table:
    """With what using it takes and spends."""
    keys = dict(passage.keys)
    last_steps = keys.pop("do", [])
    if "area" in table and "targets" in keys:
        keys["area"] = {"affects": keys.pop("targets")["if"]}
    table = merge(dict(table), keys)
    return table | {"do": [*table["do"], *last_steps]} if last_steps else table


def attack_parts(
    draft: Draft, passage: Passage, rest: Table | None, entry: Entry, limits: Limits
) -> Parts:
    strike, parts = draft.strike, Parts()
    assert strike
    bonus = entry.listed_bonus if strike.bonus is None else strike.bonus
    if bonus is None or abs(bonus) > _MOST_BONUS:
        raise Unread
    if entry.listed_bonus and entry.listed_bonus != bonus:
        parts.remarks.append(
            f"{draft.name} is listed at {entry.listed_bonus:+}, but its text says {bonus:+}"
        )
    if not (strike.damage or "hit:" in entry.text.lower()):
        strike.damage = list(entry.listed_damage)
    if entry.listed_damage and strike.damage:
        listed, said = entry.listed_damage[0].dice, strike.damage[0].dice
        if listed.replace(" ", "").lower() not in said:
            parts.remarks.append(f"{draft.name} is listed as {listed}, but its text says {said}")
    if strike.reach_ft is None and strike.range_ft is None:
        strike.reach_ft = 5
        parts.remarks.append(f"{draft.name} gives no reach or range, so it has reach 5 ft")
    if max(strike.reach_ft or 0, strike.range_ft or 0, strike.long_range_ft or 0) > _FURTHEST_FT:
        raise Unread
    limits_on_it = {key: value for key, value in passage.keys.items() if key != "if"}
    if limits_on_it not in ({}, {"level": 0}) or not strike.damage:
        table = _limited_attack(draft, strike, rest) | {"attack_bonus": str(bonus)}
        parts.definitions.append(_action(table, draft, passage))
        return parts
    merge(draft.usable, passage.keys.get("if", {}))
    ways = {draft.name: strike.damage}
    ways |= {shortened(f"{draft.name} ({way})"): some for way, some in strike.others.items()}
    parts.attacks += (_plain(name, bonus, strike, some, limits) for name, some in ways.items())
    if not (rest or draft.save or "triggers" in draft.keys) and _only_holds(draft.steps):
        parts.strikes[draft.name] = strike
    if rider := tables.rider_table(draft, list(ways), rest):
        parts.definitions.append(
            defined(f"Effect of {draft.name}", "trait", rider | {"quiet": True})
        )
    return parts


def _only_holds(steps: Steps) -> bool:
    return all(
        one.is_a_hold if isinstance(one, Lasting) else "do" in one and _only_holds(one["do"])
        for one in steps
    )


def _canonical(dice: str, limits: Limits) -> str:
    # Parsed twice, since the canonical form can be the longer and must be within the limits too.
    return str(parse(str(parse(dice, limits)), limits))


def _plain(
    name: str, bonus: int, strike: Strike, some: list[Damage], limits: Limits
) -> PlainAttack:
    first, *more = (Damage(_canonical(one.dice, limits), one.damage_type) for one in some)
    way = next((way for way, damage in strike.others.items() if damage is some), "")
    is_in_melee = way == "two hands" or (not way and "at range" in strike.others)
    is_in_melee = is_in_melee and strike.reach_ft is not None
    return PlainAttack(
        name=name,
        bonus=bonus,
        damage=first.dice,
        damage_type=first.damage_type,
        extra_damage=tuple(more),
        reach_ft=None if way == "at range" and strike.range_ft else strike.reach_ft,
        range_ft=None if is_in_melee else strike.range_ft,
        long_range_ft=None if is_in_melee else strike.long_range_ft,
        spell=strike.is_spell,
    )


def _limited_attack(draft: Draft, strike: Strike, rest: Table | None) -> Table:
    """One that is not made at will as an action, or deals no damage, is a definition."""
    table = tables.rider_table(draft, [draft.name], rest)
    table.pop("rides_on", None)
    hit = [
        {"damage": one.dice} | ({"type": one.damage_type} if one.damage_type else {})
        for one in strike.damage
    ]
    hit += table.pop("do", [])
    if not hit or "if" in table:
        raise Unread
    if strike.others or (strike.reach_ft is not None and strike.range_ft is not None):
        table["not_offered"] = "Its other ways of attacking."
    if strike.reach_ft is None:
        table |= {"range_ft": strike.range_ft}
        table |= {"long_range_ft": strike.long_range_ft} if strike.long_range_ft else {}
    else:
        table["range_ft"] = strike.reach_ft
    manner = "ranged" if strike.reach_ft is None else "melee"
    merge(table, {"tags": ["magical" if strike.is_spell else "weapon"]})
    return table | {"do": [{"attack": manner, "hit": hit}]}


def _action(table: Table, draft: Draft, passage: Passage) -> d.Definition:
    table = priced(table | {"name": draft.name}, passage)
    return defined(
        draft.name, "action", tables.once_a_round(table) if draft.once_a_round else table
    )


def action_parts(draft: Draft, passage: Passage, rest: Table | None) -> Parts:
    table = tables.action_table(draft, rest)
    definition = _action(table, draft, passage)
    is_simple = (table | passage.keys).keys() <= _OF_A_SAVE_ABILITY and not draft.once_a_round
    ability = save_ability(definition) if is_simple else None
    return Parts(definitions=[definition], abilities={draft.name: ability} if ability else {})


def multiattack_parts(draft: Draft, passage: Passage, rest: Table | None) -> Parts:
    """The stat block's own sequence is the first that is all plain attacks, or else what is of one.

    Each routine that says more than that is a definition.
    """
    if not draft.routines or (draft.steps and not draft.moment) or draft.usable:
        raise Unread
    plain = {*draft.repertoire.melee, *draft.repertoire.ranged}
    usual = [
        [
            min((name for name in blow if name in plain), key=is_for_a_form, default="")
            for blow in one
        ]
        for one in draft.routines
    ]
    sequence = tuple(filter(None, next(filter(all, usual), usual[0])))
    is_the_first = passage.keys.keys() <= {"if"} and not draft.repertoire.has_a_sequence
    parts = Parts(multiattack=sequence if len(sequence) > 1 and is_the_first else ())
    for routine in draft.routines:
        if routine != [(name,) for name in parts.multiattack]:
            name = _name_for(routine, draft.name, parts)
            blows = [list(blow) for blow in routine]
            table = tables.aim_for(draft, blows) | {"do": [{"use": blow} for blow in blows]}
            parts.definitions.append(defined(name, "action", priced(table, passage)))
    if draft.moment:
        table = tables.trait_table(draft, None, is_a_reaction=False) | {"quiet": True}
        parts.definitions.append(defined(f"Effect of {draft.name}", "trait", table))
    if passage.keys and parts.multiattack:
        barred = {
            "cannot": ["take_actions"],
            "if": {"named": [passage.title.bare], "not": passage.keys["if"]},
        }
        parts.definitions.append(
            defined(f"Limit on {draft.name}", "trait", {"modifiers": [barred]})
        )
    if rest:
        trigger = {"on": "used", "if": {"named": [passage.title.bare, *parts.names]}, "do": [rest]}
        table = {"quiet": True, "triggers": [trigger]}
        parts.definitions.append(defined(f"Rest of {draft.name}", "trait", table))
    return parts


def _name_for(routine: Routine, name: str, parts: Parts) -> str:
    taken = [*parts.names, *[name] * bool(parts.multiattack)]
    others = [blow[0] for blow in routine if blow[0] not in parts.multiattack]
    others += [routine[0][0]] * all(len(blow) == 1 for blow in routine)
    name = name.partition(" (")[0] if name in taken else name
    ways = (one.partition(" (")[0] for one in (*others[:1], "any", *map(str, range(2, 20))))
    return next(one for one in (name, *(f"{name} ({way})" for way in ways)) if one not in taken)
