"""One blow, from the attack roll to the Armor check (AN-13 to AN-18, AN-21).

Each step records what its roll settles, and gives the next trial if there is one.
"""

from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock.movement import melee_reach, reach_of, within
from fightlog.rulesets.afternext.combat import formulas, stakes
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.damage import Hurt, hurt, inflict, is_dead
from fightlog.rulesets.afternext.combat.formulas import Roll
from fightlog.rulesets.afternext.sheet import numbers
from fightlog.rulesets.afternext.state import Draft
from fightlog.scene import new_part, roll, take_bonuses
from fightlog_schemas.terms import Term, Total


def swing(draft: Draft, blow: p.Blow) -> p.Trial | None:
    fight, weapon = draft.state, blow.weapon
    attacker, target = fight.combatants.get(blow.attacker), fight.combatants.get(blow.target)
    if not attacker or not target or attacker.down or (blow.follow_up and target.down):
        return None
    if not within(fight, attacker, target, reach_of(fight, [weapon])):
        return None
    defense = None
    if not fight.options.active_defense or target.player is None or numbers.helplessness(target):
        defense = numbers.present_defense(target).plus(*take_bonuses(draft, target.id, "defense"))
    at_range = not (weapon.melee and within(fight, attacker, target, melee_reach(weapon)))
    return p.Trial(
        attacker.id,
        "attack",
        numbers.attack_ability(at_range),
        numbers.attack_terms(attacker.sheet, weapon, at_range),
        p.ToHit(blow, defense),
        defense.value if defense and stakes.is_open(fight, target) else None,
    )


def meet_defense(draft: Draft, blow: p.Blow, attack: Roll, defense: Total | None) -> p.Trial | None:
    if defense is not None:
        return land(draft, blow, attack, defense)
    if attack.natural == 1:
        _miss(draft, blow, attack, None)
        return None
    terms = numbers.defense_terms(draft.state.combatants[blow.target].sheet)
    stake = p.ToDefend(blow, attack)
    return p.Trial(blow.target, "defense", "dexterity", terms, stake, attack.total.value)


def land(draft: Draft, blow: p.Blow, attack: Roll, defense: Total) -> p.Trial | None:
    if formulas.attack_verdict(draft.state.options, attack, defense.value) == "miss":
        _miss(draft, blow, attack, defense)
        return None
    bonuses, weapon = take_bonuses(draft, blow.attacker, "damage"), blow.weapon.name
    verdict, damage = stakes.impact(draft.state, blow, attack, defense.value, *bonuses)
    draft.record(
        ev.Attacked(blow.attacker, blow.target, weapon, attack.total, defense, verdict, damage)
    )
    _deal(draft, blow, "vitality", Term("the hit", damage.value, "AN-14", draft.seq))
    if blow.condition:
        inflict(draft, blow.target, blow.condition, blow.rounds, blow.attacker)
    fight = draft.state
    target = fight.combatants[blow.target]
    if verdict != "critical" or is_dead(target):
        return None
    dc = blow.weapon.dc if stakes.is_open(fight, fight.combatants[blow.attacker]) else None
    terms = *numbers.armor_terms(target.sheet), Term("after a critical", 0, "AN-17", draft.seq)
    draft.action = new_part(draft)
    return p.Trial(target.id, "armor", "constitution", terms, p.ToEndure(blow), dc)


def check_armor(draft: Draft, blow: p.Blow, total: Total) -> None:
    fight, weapon = draft.state, blow.weapon
    attacker, target = fight.combatants[blow.attacker], fight.combatants[blow.target]
    protection = formulas.armor_protection(fight.options, total.value, weapon.dc)
    wounds = None
    if protection != "holds":
        crit_die = roll(draft, attacker.id, "crit", f"d{weapon.crit_die}")
        soak = formulas.soak_against_wounds(protection, target.sheet.armor.soak)
        wounds = formulas.critical_wounds(
            crit_die, attacker.sheet.scores.modifier("strength"), soak
        )
    draft.record(ev.ArmorChecked(target.id, attacker.id, total, weapon.dc, protection, wounds))
    if wounds is not None:
        _deal(draft, blow, "wounds", Term("the critical", wounds.value, "AN-18", draft.seq))


def _miss(draft: Draft, blow: p.Blow, attack: Roll, defense: Total | None) -> None:
    weapon = blow.weapon.name
    draft.record(
        ev.Attacked(blow.attacker, blow.target, weapon, attack.total, defense, "miss", None)
    )


def _deal(draft: Draft, blow: p.Blow, gauge: Hurt, harm: Term) -> None:
    """Everyone reads the terms of a loss, so a foe's Strength and soak stay with the roll."""
    hurt(draft, blow.target, gauge, Total.of(harm), blow.attacker)
