"""The rules that turn faces and numbers into outcomes."""

from typing import Literal

from msgspec.structs import replace

from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet.sheet import Face, Weapon
from fightlog.scene import meets
from fightlog_schemas.base import Record
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.terms import Die, Term, Total

Verdict = Literal["miss", "hit", "critical"]
Protection = Literal["holds", "fails", "fails_badly"]


class Roll(Record, frozen=True):
    """A d20 roll. `natural` is null once Stamina has made it only a number (AN-5)."""

    total: Total
    natural: Face | None


def with_stamina(options: Options, roll: Roll, score: int, second: Die) -> Roll:
    """A roll after 1 Stamina is spent on it. Only a reroll uses the `second` die (AN-4, AN-5)."""
    face = roll.total.natural
    match options.stamina_spend:
        case "replace":
            becomes = score
            term = Term(f"Stamina: {score} in place of {face}", score - face, "AN-4")
        case "reroll":
            becomes = max(face, second.face)
            die = replace(second, kept=second.face > face)
            term = Term("Stamina: the better of two", becomes - face, "AN-4", dice=(die,))
        case "plus_ten":
            becomes = face + 10
            term = Term("Stamina", 10, "AN-4")
    if face in (20, becomes):
        return Roll(roll.total.plus(term), face)
    crits = options.stamina_can_crit and options.stamina_spend != "plus_ten" and becomes >= 20
    return Roll(roll.total.plus(term), 20 if crits else None)


def attack_verdict(options: Options, attack: Roll, defense: int) -> Verdict:
    """AN-14, AN-17"""
    if attack.natural == 20:
        return "critical"
    if attack.natural == 1:
        return "miss"
    return "hit" if meets(attack.total.value, defense, options.ties_succeed) else "miss"


def solid_hit(options: Options, margin: int) -> int:
    """The damage that is added for passing Defense by this much (AN-15)."""
    return max(0, margin) // options.house.margin_step * options.house.margin_damage


def hit_damage(
    options: Options, weapon: Weapon, strength: int, margin: int, soak: int, *bonuses: Term
) -> Total:
    """`margin` is how far the attack was above Defense (AN-14, AN-15, AN-16)."""
    adjustments = (
        Term("Strength", strength, "AN-14"),
        Term("well above Defense", solid_hit(options, margin), "AN-15"),
        *bonuses,
        Term("soak", -soak, "AN-16"),
    )
    static = Total.of(Term(weapon.name, weapon.damage, "AN-14"))
    return static.plus(*(term for term in adjustments if term.value)).at_least(0, "AN-16")


def armor_protection(options: Options, total: int, dc: int) -> Protection:
    """AN-17, AN-18"""
    if meets(total, dc, options.ties_succeed):
        return "holds"
    return "fails_badly" if dc - total >= options.house.armor_fails_by else "fails"


def soak_against_wounds(protection: Protection, soak: int) -> int:
    """AN-18"""
    return 0 if protection == "fails_badly" else soak


def critical_wounds(crit_die: Total, strength: int, soak: int) -> Total:
    """AN-18"""
    adjustments = Term("Strength", strength, "AN-18"), Term("soak", -soak, "AN-18")
    return crit_die.plus(*(term for term in adjustments if term.value)).at_least(0, "AN-18")


def stamina_healing(options: Options, vitality: Gauge) -> int:
    """A share of maximum Vitality, rounded up (AN-7)."""
    return -(-(vitality.maximum or 0) * options.house.heal_percent // 100)


def bleeds(vitality: Gauge, wounds: Gauge) -> bool:
    """Unconscious, alive, and under half of maximum Wounds (AN-11)."""
    return vitality.value == 0 and 0 < 2 * wounds.value < (wounds.maximum or 0)


def nursed_wounds(options: Options, total: int) -> int:
    """The Wounds that a Healing check adds to the 1 that a night restores anyway (AN-12)."""
    house = options.house
    if not meets(total, house.healing_dc, options.ties_succeed):
        return 0
    return 1 + (total - house.healing_dc) // house.healing_step
