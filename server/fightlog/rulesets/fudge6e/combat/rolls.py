"""Making a roll: who may throw dice, the modifier, and spending from a pool."""

from fightlog.rulesets.fudge6e.combat.tiers import STEADY_ROLL, tier_of
from fightlog.rulesets.fudge6e.events import Roll
from fightlog.rulesets.fudge6e.sheet.library import skill_of
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene import lose, mention, take_bonuses
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total


def throws_dice(who: Combatant) -> bool:
    """Only a player's character does: anyone else's dice would be the GM's (F6-19)."""
    return who.side == "party" and who.player is not None


def modifier_for(fight: Fight, who: Combatant, skill: str) -> Total:
    """F6-6: what a roll has before any spend, and before any bonus from the GM."""
    trained = skill_of(who.sheet, skill)
    terms = [Term(skill.casefold(), trained.points, "F6-6")]
    if fight.options.stats == "modifiers" and trained.stat:
        terms.append(Term(trained.stat, who.sheet.scores.modifier(trained.stat), "ALL-2"))
    for name, bonus in fight.rules.of(who.id).enchantments.items():
        if condition := who.condition(name):
            terms.append(Term(condition.name, bonus, "F6-11", condition.seq))
    return Total.of(*terms)


def pool_for(fight: Fight, who: Combatant, skill: str) -> tuple[str, int]:
    """The stat whose pool this skill draws on, and the points left in it."""
    stat = skill_of(who.sheet, skill).stat or ""
    pool = who.gauges.get(stat) if fight.options.stats == "pools" else None
    return stat, pool.value if pool else 0


def require_points(fight: Fight, who: Combatant, skill: str, spend: int) -> None:
    stat, left = pool_for(fight, who, skill)
    if spend and fight.options.stats == "modifiers":
        raise Refusal("illegal", "This fight has no pools: stats are modifiers.")
    if spend > left:
        pool = f"{left} {stat.title()}" if stat else "no pool"
        raise Refusal("illegal", f"{mention(who.id)} has {pool} to spend on {skill}.")


def roll_skill(draft: Draft, roller: str, purpose: str, skill: str, tn: Total, spend: int) -> Roll:
    """Spend what the pool still has of `spend`, a point for each +1, and then roll."""
    who = draft.state.combatants[roller]
    modifier = modifier_for(draft.state, who, skill)
    stat, left = pool_for(draft.state, who, skill)
    if spent := min(spend, left):
        lose(draft, roller, stat, Total.of(Term("spent on the roll", spent, "F6-6")))
        modifier = modifier.plus(Term(f"{stat} pool", spent, "F6-6"))
    return roll_against(draft, who, purpose, modifier, tn)


def roll_against(draft: Draft, who: Combatant, purpose: str, modifier: Total, tn: Total) -> Roll:
    dice = draft.dice.roll("4dF", who.id, purpose).dice if throws_dice(who) else ()
    faces = tuple(die.face for die in dice) or STEADY_ROLL
    modifier = modifier.plus(*take_bonuses(draft, who.id, purpose))
    tier = tier_of(faces, modifier.value, tn.value, draft.state.options.ties_succeed)
    return Roll(faces, dice, modifier, tn, tier)
