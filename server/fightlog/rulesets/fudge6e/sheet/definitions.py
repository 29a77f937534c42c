"""The definitions that a sheet's weapons and spells are a short way to write."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.rulesets.fudge6e.sheet.library import DEFINITIONS, SKILL, weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import TICKS_A_ROUND, Sheet, Spell, Weapon
from fightlog.scene import average, parse, remembered
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.effects.definitions import Apply, Attack, Damage, Definition, Group, Step
from fightlog_schemas.effects.parts import Modifier
from fightlog_schemas.refusals import Refusal

NO_DAMAGE = "0"
_WEAPON_RULE, _SPELL_RULE = "F6-16", "F6-11"


def profile(sheet: Sheet) -> effects.Profile:
    defences = sheet.resistances, sheet.immunities, sheet.vulnerabilities
    return effects.Profile(
        features=(
            *(one for one in sheet.features if isinstance(one, str)),
            *map(of_weapon, weapons_of(sheet).values()),
            *(of_spell(sheet, spell) for spell in sheet.spells),
            *effects.defences(*defences, sheet.condition_immunities),
        ),
        pools=sheet.uses,
        level=sheet.level,
        proficiency=2 + (min(sheet.level, 20) - 1) // 4,
        scores=sheet.scores,
        casting=max(ABILITIES[3:], key=sheet.scores.modifier),
        creature_type=sheet.creature_type,
        speed_ft=sheet.speed_spaces * SQUARE_FT * TICKS_A_ROUND,
    )


def is_short_form(definition: Definition) -> bool:
    return definition.rule in (_WEAPON_RULE, _SPELL_RULE)


@remembered
def average_damage(weapon: Weapon) -> float:
    return average(parse(_amount(weapon.damage)))


@remembered
def as_weapon(sheet: Sheet, spell: Spell) -> Weapon:
    """The attack in a spell. One made with a weapon adds its damage to the best in the hand."""
    ticks, reach = spell.casting_ticks or spell.recovery_ticks or 1, spell.reach_spaces
    if not spell.with_weapon:
        damage, features = spell.damage or NO_DAMAGE, ("spell", *["ranged"] * (reach > 1))
        return Weapon(spell.name, damage, ticks, spell.skill, reach, spell.damage_type, 1, features)
    held = _best_weapon(sheet)
    damage = f"{held.damage} + {spell.damage}" if spell.damage else held.damage
    return replace(held, name=spell.name, damage=damage, recovery_ticks=ticks)


@remembered
def of_weapon(weapon: Weapon) -> Definition:
    """Its features are its tags."""
    kinds = ["magical"] if weapon.has("spell") else ["weapon", _grip(weapon)]
    skill, hit = weapon.skill.casefold(), _damage(weapon.damage, weapon.damage_type)
    tags = *kinds, *weapon.features, *["finesse"] * (skill == "finesse"), (SKILL + skill)[:120]
    return Definition(
        weapon.name,
        "action",
        rule=_WEAPON_RULE,
        tags=tuple(map(str.casefold, tags)),
        range_ft=weapon.reach_spaces * SQUARE_FT,
        do=(Attack("ranged" if weapon.has("ranged") else "melee", hit=hit),),
    )


@remembered
def of_spell(sheet: Sheet, spell: Spell) -> Definition:
    """A one-off is on no sheet, and need be no magic."""
    weapon, steps = as_weapon(sheet, spell), _damage(spell.damage, spell.damage_type)
    if spell.with_weapon:
        held = _best_weapon(sheet)
        steps = _damage(held.damage, held.damage_type) + steps
    if spell.condition:
        condition = _with_bonus(spell.condition, spell.bonus) if spell.bonus else spell.condition
        steps += (Apply(condition, f"{spell.duration_ticks} ticks"),)
    attack = Attack("ranged" if weapon.has("ranged") else "melee", hit=steps)
    usual, is_magic = of_weapon(weapon), spell in sheet.spells
    return replace(
        usual,
        kind="spell" if is_magic else "action",
        rule=_SPELL_RULE,
        tags=tuple(tag for tag in usual.tags if is_magic or tag not in ("spell", "magical")),
        aim=spell.target,
        do=(attack if spell.target == "foe" else Group(steps),),
    )


def as_reaction(action: Definition) -> Definition:
    return replace(action, tags=(*action.tags, "reaction"))


def _grip(weapon: Weapon) -> str:
    return "one-handed" if weapon.hands == 1 else "two-handed"


def _best_weapon(sheet: Sheet) -> Weapon:
    weapons = weapons_of(sheet).values()
    return max(weapons, key=lambda weapon: (not weapon.has("ranged"), average_damage(weapon)))


def _amount(dice: str) -> str:
    try:
        return str(parse(dice)).casefold()
    except Refusal:
        # A sheet in an old log may never have been vetted. Attacking says what is wrong.
        return NO_DAMAGE


def _damage(dice: str | None, damage_type: str) -> tuple[Step, ...]:
    return (Damage(_amount(dice), damage_type or None),) if dice and dice != NO_DAMAGE else ()


def _with_bonus(name: str, bonus: int) -> Definition:
    """The spell's bonus takes the place of any that the condition usually has."""
    usual = DEFINITIONS.find(name, condition=True) or Definition(name, "condition")
    kept = (one for one in usual.modifiers if not (one.roll and one.add))
    added = Modifier(("attack", "save", "check"), add=str(bonus))
    return replace(usual, rule=_SPELL_RULE, modifiers=(*kept, added))
