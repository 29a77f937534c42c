"""A sheet as it is shown on a card."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog.effects import building, standing
from fightlog.rulesets.afternext.combat.damage import is_bleeding, is_dead
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet import numbers
from fightlog.rulesets.afternext.sheet.library import PHRASES
from fightlog.rulesets.afternext.sheet.numbers import sum_of
from fightlog.rulesets.afternext.sheet.sheet import SAVES, Policy, Power, Sheet, Weapon
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import Audience, Facts, remembered, score_rows
from fightlog_schemas.views import Row


def card(fight: Fight, who: Combatant) -> Iterator[Facts]:
    options = fight.options
    if who.down:
        state = "Dead" if is_dead(who) else "Bleeding out" if is_bleeding(who) else "Stable"
        yield Facts("Down", (Row("State", state),), knows_health(who))
    guard, *others = _facts_of(who.sheet, options)
    why = numbers.helplessness(who)
    usual = numbers.defense_when(why) if why else numbers.defense(who.sheet)
    defense = str(standing(fight, who).stat("ac", usual.value)) + (f" ({why.label})" if why else "")
    yield from (replace(guard, rows=(Row("Defense", defense), *guard.rows)), *others)
    if who.gauges["stamina"].maximum:
        yield Facts(
            "Policy", (Row("Spending Stamina", policy_in_words(who.sheet.policy)),), "owner"
        )


@remembered
def _facts_of(sheet: Sheet, options: Options) -> tuple[Facts, ...]:
    return tuple(_each_fact(sheet, options))


def _each_fact(sheet: Sheet, options: Options) -> Iterator[Facts]:
    armor = sheet.armor
    guard = (
        Row(
            "Armor",
            f"{armor.name}: check {sum_of(numbers.armor_terms(sheet)):+}, soak {armor.soak}",
        ),
        *_saves(sheet, options),
    )
    yield Facts("Defenses", guard, knows_targets(options))
    weapons = [Row(weapon.name, weapon_in_words(sheet, weapon)) for weapon in sheet.weapons]
    routine = [Row("Full attack", ", ".join(sheet.routine))] if len(sheet.routine) > 1 else []
    yield Facts("Attacks", (*routine, *weapons))
    yield Facts("Powers", tuple(Row(p.name, power_in_words(sheet, p)) for p in sheet.powers))
    yield Facts("Abilities", tuple(_abilities(sheet)))
    skills = (Row(s.title(), f"{sum_of(numbers.check_terms(sheet, s)):+}") for s in sheet.skills)
    yield Facts("Skills", tuple(skills))
    yield sheet.defence_facts()
    yield Facts("Notes", tuple(Row(note.name, note.text) for note in sheet.notes))


def knows_health(who: Combatant) -> Audience:
    return "public" if who.secrecy.health == "exact" else "owner"


def knows_targets(options: Options) -> Audience:
    return "public" if options.open_targets else "side"


@remembered
def weapon_in_words(sheet: Sheet, weapon: Weapon) -> str:
    in_melee, at_range = (sum_of(numbers.attack_terms(sheet, weapon, far)) for far in (False, True))
    uses = [f"{in_melee:+} to hit"] if weapon.melee else []
    if weapon.range_zones or not weapon.melee:
        uses.append(f"{at_range:+} at {_range(weapon.range_zones)}")
    critical = f"critical DC {weapon.dc}, d{weapon.crit_die}"
    return f"{' or '.join(uses)}, {numbers.plain_damage(sheet, weapon)} damage, {critical}"


def power_in_words(sheet: Sheet, power: Power) -> str:
    parts = [f"{power.stamina} Stamina"] if power.stamina else []
    if power.save or power.heals:
        whom = f"up to {power.targets} targets" if power.targets > 1 else "one target"
        parts.append(f"{whom} at {_range(power.range_zones)}")
    if power.heals:
        parts.append(f"heals {power.heals} Vitality")
    if power.save:
        parts.append(f"{power.save.title()} DC {numbers.power_dc(sheet, power)}")
    if power.damage:
        parts.append(f"{power.damage} damage{' (half on a save)' if power.half else ''}")
    return ", ".join(filter(None, (*parts, power.condition, power.text)))


def policy_in_words(policy: Policy) -> str:
    spending = PHRASES.say("policy", policy)
    return f"{spending}; every roll waits for its player" if policy.own_dice else spending


def _range(zones: int) -> str:
    return f"range {zones}" if zones else "close range"


def _saves(sheet: Sheet, options: Options) -> Iterator[Row]:
    for save in SAVES:
        bonus = sum_of(numbers.save_terms(sheet, save))
        yield Row(save.title(), str(10 + bonus) if options.saves == "static" else f"{bonus:+}")


def _abilities(sheet: Sheet) -> Iterator[Row]:
    if sheet.character_class:
        others = building.chosen(sheet.choices, "other classes")
        classes = " / ".join((sheet.character_class, *others))
        yield Row("Class", f"{classes} {sheet.level}, d{sheet.hit_die}")
    yield Row("Base attack", f"{sheet.base_attack:+}")
    yield Row("Initiative", str(numbers.initiative(sheet)))
    yield from score_rows(sheet.scores)
