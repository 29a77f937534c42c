"""Uses and spell slots, which are gauges, and what may be done only once a turn."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Any, NamedTuple

from fightlog.effects.game import Game, game_of, round_length
from fightlog.effects.query.features import features_of, slots_at
from fightlog.effects.query.loadout import Loadout, Source, loadout, profile_of
from fightlog.effects.state import state_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.words import Refill

_ORDINALS = ("1st", "2nd", "3rd", *(f"{level}th" for level in range(4, 10)))
SLOTS = {level: f"{ordinal}-level slots" for level, ordinal in enumerate(_ORDINALS, 1)}
_SHORT_REST_SLOTS = {level: name.replace(" ", " short-rest ") for level, name in SLOTS.items()}
"""Kept apart only by one who also has slots that need a long rest."""
_USUAL_SLOTS = {1: 3, 2: 2}
"""For a sheet that does not say. Any higher level has one."""
MOST_USES = 1000


class Payment(NamedTuple):
    """What a use takes from which gauge. One that is at will has no gauge."""

    gauge: str | None = None
    amount: int = 0
    slot: int | None = None


AT_WILL = Payment()


class Slots(NamedTuple):
    level: int
    pool: str
    size: int
    refill: Refill


@lru_cache(4096)
def _slug(name: str) -> str:
    plain = name.casefold().replace(" ", "_").replace("-", "_")
    return re.sub(r"[^a-z0-9_]", lambda letter: f"{ord(letter[0]):x}", plain)


@lru_cache(4096)
def pool_key(name: str) -> str:
    return _slug(name)[:59] + "_left"


def is_pool(gauge: str) -> bool:
    return gauge.endswith("_left")


def gauge_named(who: AnyCombatant, pool: str) -> str:
    """A pool may be one of the game's own gauges, such as Stamina."""
    return key if (key := _slug(pool)) in who.gauges else pool_key(pool)


def gauge_to_regain(who: AnyCombatant, pool: str, grows: bool) -> str:
    """A slot that comes back on a short rest will do, if no other of its level is spent."""
    key = gauge_named(who, pool)
    for level in SLOTS if not grows else ():
        sooner, usual = _slot_gauges(level)
        if key == usual and not (key in who.gauges and who.gauges[key].missing):
            return sooner
    return key


def highest_spent_slot(who: AnyCombatant) -> int:
    held = ((level, who.gauges.get(key)) for level in SLOTS for key in _slot_gauges(level))
    return max((level for level, gauge in held if gauge and gauge.missing), default=0)


def slots_of(block: StatBlock) -> dict[str, int]:
    """A stat block's spell slots, as a sheet's pools."""
    counts = block.casting.slots if block.casting else ()
    return {SLOTS[level]: count for level, count in enumerate(counts, 1)}


def takes_a_slot(definition: Definition) -> bool:
    return bool(definition.level and definition.cost and not (definition.uses or definition.pool))


def gauge_of(who: AnyCombatant, definition: Definition) -> str | None:
    return _gauge_among(who.gauges, definition)


def _gauge_among(gauges: Container[str], definition: Definition) -> str | None:
    if definition.pool:
        return key if (key := _slug(definition.pool)) in gauges else pool_key(definition.pool)
    if takes_a_slot(definition):
        return pool_key(SLOTS[definition.level or 1])
    key = pool_key(definition.name)
    # A sheet can limit what is otherwise at will.
    return key if definition.uses or key in gauges else None


def slots_left(who: AnyCombatant, definition: Definition) -> list[int]:
    """The levels at which it could cast a spell now, the lowest first."""
    levels = range(definition.level or 1, len(SLOTS) + 1)
    return [level for level in levels if slots_held(who, level)]


def slots_held(who: AnyCombatant, level: int) -> int:
    short, long = map(who.gauges.get, _slot_gauges(level))
    return (short.value if short else 0) + (long.value if long else 0)


@lru_cache(len(SLOTS))
def _slot_gauges(level: int) -> tuple[str, str]:
    """In the order of spending: first those that come back sooner."""
    return pool_key(_SHORT_REST_SLOTS[level]), pool_key(SLOTS[level])


def payment(who: AnyCombatant, definition: Definition, slot: int | None = None) -> Payment | None:
    """None if it cannot pay."""
    if not definition.cost:
        return AT_WILL
    if takes_a_slot(definition):
        for level in range(definition.level or 1, len(SLOTS) + 1):
            for gauge in _slot_gauges(level) if slot in (None, level) else ():
                if gauge in who.gauges and who.gauges[gauge].value:
                    return Payment(gauge, 1, level)
        return None
    if (key := _gauge_among(who.gauges, definition)) is None:
        return AT_WILL
    return Payment(key, definition.cost) if _left(who, key) >= definition.cost else None


def class_slots(held: Loadout) -> list[Slots]:
    """The slots that its classes give, the lowest first."""
    by_rest: dict[Refill, dict[int, int]] = {}
    for one in (source.definition for source in held.sources if source.definition.slots):
        by_rest[one.refill] = slots_at(one, held.profile.level) | by_rest.get(one.refill, {})
    short = _SHORT_REST_SLOTS if by_rest.get("long_rest") else SLOTS
    return sorted(
        Slots(level, (SLOTS if refill == "long_rest" else short)[level], size, refill)
        for refill, sizes in by_rest.items()
        for level, size in sizes.items()
    )


def fresh_pools(fight: AnyFight, who: AnyCombatant) -> dict[str, Gauge]:
    return _full_pools(loadout(fight, who), who.gauges)


def pools_of_sheet(game: Game, sheet: Any, gauges: Container[str]) -> dict[str, Gauge]:
    """Those that can be told with no fight, for a ruleset's `gauges`, beside its own."""
    profile = profile_of(game, sheet)
    found = features_of(profile, game.library.find)
    return _full_pools(Loadout(profile, (Source(one, profile) for one in found), ()), gauges)


def _full_pools(held: Loadout, gauges: Container[str]) -> dict[str, Gauge]:
    """The sheet sets a pool's size, or else the first definition that has `uses` for it.

    Failing those, slots come from a class. A spell above all of its slots has the usual number.
    """
    sizes = {pool_key(name): (name, size) for name, size in held.profile.pools.items()}
    by_class = class_slots(held)
    for source in held.limited:
        definition, key = source.definition, _gauge_among(gauges, source.definition) or ""
        if takes_a_slot(definition):
            level = definition.level or 1
            if all(level > one.level for one in by_class):
                sizes.setdefault(key, (SLOTS[level], _USUAL_SLOTS.get(level, 1)))
        elif definition.uses and is_pool(key):
            size = source.number(definition.uses)
            label = definition.pool or f"{definition.name[:115]} uses"
            sizes[key] = label, sizes.get(key, (label, size))[1]
    for one in by_class:
        sizes.setdefault(pool_key(one.pool), (one.pool, one.size))
    return {key: full(label, size) for key, (label, size) in sizes.items()}


def is_spent(fight: AnyFight, who: AnyCombatant, what: str) -> bool:
    """Whether it has had its `reaction`, its `bonus` action or a trigger that is once a turn."""
    if what == "bonus" and "take_bonus_actions" in loadout(fight, who).cannot:
        return True
    if (when := state_of(fight).limits.get(who.id, {}).get(what)) is None:
        return False
    return game_of(fight).has_turns or fight.now - when < round_length(fight)


def _left(who: AnyCombatant, key: str) -> int:
    return who.gauges[key].value if key in who.gauges else 0


def full(label: str, size: int) -> Gauge:
    size = max(0, min(size, MOST_USES))
    one = label[:-1] if label.endswith((" uses", " slots", " actions", " points")) else None
    return Gauge(label, size, size, singular=one)
