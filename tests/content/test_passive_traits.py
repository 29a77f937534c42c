"""Each passive trait that is labelled whole is in force on its creature, in a Candle'Bre fight."""

import pytest
from msgspec.structs import replace

from fightlog.effects import COMMON_PACKS, Library
from fightlog.effects.display.text import runs
from fightlog.effects.query.loadout import loadout
from fightlog.effects.query.map.terrain import laid_in
from fightlog_schemas.effects.definitions import Definition
from tests.rulesets.candlebre.builders import Arena, hero

LIBRARY = Library(*COMMON_PACKS)


def passive_traits(name):
    """From the pack, and not from the fight, which could have lost one."""
    block = LIBRARY.creature(name)
    own = {one.name: one for one in block.definitions}
    rules = (own.get(feature) or LIBRARY.find(feature) for feature in block.features)
    return [one for one in rules if not one.do and runs(one) == "rules"]


def faults(fight, who, trait):
    """What the trait has that is missing from the tables in which the engine looks things up."""
    held = loadout(fight, who)
    if not any(source.name == trait.name for source in held.sources):
        return ["not in force"]

    def filed(table):
        return [part for found in table for source, part in found if source.name == trait.name]

    def is_read(modifier):
        is_filed = modifier in filed(held.modifiers.values())
        is_ability = modifier.can or modifier.cannot
        return is_filed or (
            bool(is_ability) and {*modifier.can} <= held.can and {*modifier.cannot} <= held.cannot
        )

    def riders_on(attack):
        riders = held.riders.get(attack.casefold(), ()) if attack.casefold() in held.actions else ()
        return [one.name for one in riders]

    zones = (one.source.name for one in laid_in(fight) if one.owner is who)
    spells = [one.definition for one in held.actions.values() if one.definition.kind == "spell"]
    pools = {gauge.label for gauge in who.gauges.values() if gauge.value}
    parts = [
        *(("modifier", is_read(one)) for one in trait.modifiers),
        *(
            (f"trigger on {hook}", one in filed([held.triggers.get(hook, ())]))
            for one in trait.triggers
            for hook in one.on
        ),
        *((f"grant of {one.name}", one.name.casefold() in held.actions) for one in trait.grants),
        *((f"rider on {one}", trait.name in riders_on(one)) for one in trait.rides_on),
        *(
            (f"inclusion of {one}", any(source.name == one for source in held.sources))
            for one in trait.includes
        ),
        *((f"feature {one}", one.casefold() in held.names) for one in trait.brings.get(1, ())),
        *(
            ("alteration", bool(spells) and all({*one.tags} <= {*spell.tags} for spell in spells))
            for one in trait.alters
        ),
        *([("pool", trait.pool in pools)] if trait.pool and trait.uses else ()),
        *([("zone", trait.name in zones)] if trait.zone else ()),
    ]
    return [what for what, is_there in parts if not is_there] if parts else ["does nothing"]


@pytest.mark.slow
def test_every_creature_has_all_of_its_passive_traits_at_work():
    """Ten share each fight, which is quicker than a fight each or one for all."""
    traits = {name: found for name in LIBRARY.creature_names() if (found := passive_traits(name))}
    names, found = [*traits], {}
    for first in range(0, len(names), 10):
        group = names[first : first + 10]
        arena = Arena().still([hero()], [{"creature": name, "name": name} for name in group])
        for name in group:
            found |= {(name, t.name): faults(arena.fight, arena[name], t) for t in traits[name]}
    assert len(found) > 300
    assert {key: what for key, what in found.items() if what} == {}


MUZZLE = """
[[condition]]
name = "Muzzled"
suppresses = ["Pack Tactics"]
"""


def test_the_check_finds_a_trait_that_is_lost_or_hollow():
    wolf = {"creature": "Wolf", "name": "It"}
    arena = Arena().still([hero()], [wolf], rules=MUZZLE)
    tactics = LIBRARY.find("Pack Tactics")

    def found(trait):
        return faults(arena.fight, arena["It"], trait)

    assert tactics in passive_traits("Wolf")
    assert found(tactics) == []
    assert found(Definition("Pack Tactics")) == ["does nothing"]
    assert found(replace(tactics, modifiers=LIBRARY.find("Magic Resistance").modifiers)) == [
        "modifier"
    ]
    assert found(replace(tactics, rides_on=("Tusk",))) == ["rider on Tusk"]
    arena.afflict("It", "Muzzled")
    assert found(tactics) == ["not in force"]
