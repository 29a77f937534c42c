"""Definitions that ride on an attack: they follow its hits, and limit whom it is made against."""

from fightlog.effects.query.loadout import Source, loadout
from fightlog.effects.query.predicates import fits, holds
from fightlog.effects.query.scope import NO_MOMENT, scope_of_source
from fightlog.scene.state import AnyCombatant, AnyFight


def riders_on(fight: AnyFight, who: AnyCombatant, attack: str) -> list[Source]:
    return loadout(fight, who).riders.get(attack.casefold(), [])


def may_attack(fight: AnyFight, who: AnyCombatant, attack: str, target: AnyCombatant) -> bool:
    for rider in riders_on(fight, who, attack):
        scope = scope_of_source(fight, who, rider, NO_MOMENT, target.id)
        definition = rider.definition
        if not (fits(definition.targets.if_, target, scope) and holds(definition.if_, scope)):
            return False
    return True
