"""What a roll would come to, worked out without recording anything."""

from typing import NamedTuple

from fightlog.rulesets.afternext.combat import formulas
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.formulas import Roll, Verdict
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import meets
from fightlog_schemas.terms import Term, Total


class Impact(NamedTuple):
    verdict: Verdict
    damage: Total


def is_open(fight: Fight, owner: Combatant) -> bool:
    """Whether the players know this combatant's Defense, saves and DCs (AN-6)."""
    return not owner.unseen and (owner.side == "party" or fight.options.open_targets)


def parties_to(trial: p.Trial) -> tuple[str, ...]:
    """Those who must still be in the fight for the roll to matter."""
    match trial.stake:
        case p.ToHit(blow) | p.ToDefend(blow) | p.ToEndure(blow):
            return blow.attacker, blow.target
        case p.ToOvercome(threat):
            return trial.combatant, threat.target
        case p.ToStanch(patient):
            return trial.combatant, patient
    return (trial.combatant,)


def impact(fight: Fight, blow: p.Blow, attack: Roll, defense: int, *bonuses: Term) -> Impact:
    verdict = formulas.attack_verdict(fight.options, attack, defense)
    if verdict == "miss":
        return Impact(verdict, Total.of())
    strength = fight.combatants[blow.attacker].sheet.scores.modifier("strength")
    soak, margin = fight.combatants[blow.target].sheet.armor.soak, attack.total.value - defense
    damage = formulas.hit_damage(fight.options, blow.weapon, strength, margin, soak, *bonuses)
    return Impact(verdict, damage)


def outcome(fight: Fight, stake: p.Stake, roll: Roll, against: int) -> object:
    """Equal for two rolls exactly when the same would follow from both."""
    options, total = fight.options, roll.total.value
    match stake:
        case p.ToHit(blow):
            verdict, damage = impact(fight, blow, roll, against)
            return verdict, damage.value
        case p.ToDefend(blow, attack):
            verdict, damage = impact(fight, blow, attack, total)
            return verdict, damage.value
        case p.ToEndure(blow):
            protection = formulas.armor_protection(options, total, against)
            soak = fight.combatants[blow.target].sheet.armor.soak
            return None if protection == "holds" else formulas.soak_against_wounds(protection, soak)
        case p.ToNurse(patients):
            present = (fight.combatants[who] for who in patients if who in fight.combatants)
            needed = max((who.gauges["wounds"].missing for who in present), default=0)
            return min(needed, formulas.nursed_wounds(options, total))
    return meets(total, against, options.ties_succeed)
