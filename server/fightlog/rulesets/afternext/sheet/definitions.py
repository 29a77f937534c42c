"""A sheet and its powers, as the effect engine reads them (AN-23)."""

from fightlog import effects
from fightlog.rulesets.afternext.sheet.numbers import power_dc
from fightlog.rulesets.afternext.sheet.sheet import SAVES, Power, Sheet
from fightlog.scene import remembered
from fightlog_schemas.creatures import Ability
from fightlog_schemas.effects import definitions as d

_CASTING: tuple[Ability, ...] = "intelligence", "wisdom", "charisma"


def profile(sheet: Sheet) -> effects.Profile:
    defences = effects.defences(
        sheet.resistances, sheet.immunities, sheet.vulnerabilities, sheet.condition_immunities
    )
    by_level = 2 + (sheet.level - 1) // 4
    return effects.Profile(
        features=(*sheet.features, *defences),
        pools=sheet.pools,
        level=sheet.level,
        proficiency=by_level if sheet.character_class else max(by_level, sheet.base_attack),
        scores=sheet.scores,
        casting=max(_CASTING, key=sheet.scores.score),
        creature_type=sheet.creature_type,
        speed_ft=sheet.speed_ft,
    )


@remembered
def source_of(sheet: Sheet, power: Power) -> effects.Source:
    """The game itself tells of its use, takes its Stamina and checks its range."""
    steps: tuple[d.Step, ...] = condition_of(power)
    if power.damage:
        steps = d.Damage(str(power.damage), power.damage_type or None), *steps
    if power.save:
        steps = (d.Save(SAVES[power.save], str(power_dc(sheet, power)), steps, power.half),)
    elif power.heals:
        steps = d.Heal(str(power.heals)), *steps
    definition = d.Definition(
        power.name,
        rule="AN-2" if power.save else "AN-7",
        tags=tuple(filter(None, (f"by {power.ability}", power.save))),
        quiet=True,
        aim="foe" if power.save else "ally",
        do=steps or (d.Group(()),),
    )
    return effects.Source(definition, profile(sheet))


def condition_of(power: Power) -> tuple[d.Apply, ...]:
    lasts = f"{power.rounds} rounds" if power.rounds else None
    return (d.Apply(power.condition, lasts),) if power.condition else ()
