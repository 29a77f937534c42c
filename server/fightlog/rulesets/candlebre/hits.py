"""What a hit does: its damage, a critical's extras, and what comes with it (CB-17, CB-26)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.balance import keep_footing
from fightlog.rulesets.candlebre.bubbles import provoked_by_action
from fightlog.rulesets.candlebre.conditions import OFF_BALANCE, inflict
from fightlog.rulesets.candlebre.criticals import ask_for_boon, boons, invite_description, take_boon
from fightlog.rulesets.candlebre.damage import hurt, roll_damage
from fightlog.rulesets.candlebre.fumbles import roll_on_table
from fightlog.rulesets.candlebre.muster import Muster
from fightlog.rulesets.candlebre.own_dice import asks_for_dice
from fightlog.rulesets.candlebre.rolls import saves
from fightlog.rulesets.candlebre.sheets import dc_terms
from fightlog.rulesets.candlebre.state import Play, action_named
from fightlog.rulesets.candlebre.tasks import Task, Wound
from fightlog.scene import in_action, mention, new_part
from fightlog_schemas.terms import Term, Total


def wound(play: Play, muster: Muster, task: Wound) -> list[Task]:
    fight, blow = play.state, task.strike
    who, target = fight.combatants.get(blow.combatant), fight.combatants.get(blow.target)
    action = action_named(fight, who, blow.action) if who else None
    if who is None or target is None or action is None:
        return []
    table = fight.options.critical_table if task.critical else None
    fast_critical = task.critical and table is None
    if fast_critical and task.boon is None:
        if who.player and len(boons(who, action)) > 1:
            ask_for_boon(play, who, action, task)
            return []
        task = replace(task, boon="explode")
    question = f"{action.name} hits {mention(target.id)}: roll damage."
    if asks_for_dice(play, who, task, question, [part.dice for part in action.damages]):
        return []

    if task.boon:
        take_boon(play, who, task.boon, task.regain)
    if parts := roll_damage(play, who, action, fast_critical, task.boon == "explode"):
        if task.seq not in (None, play.seq):
            # A question came between, so the wound points back at the roll that caused it.
            parts.append((Total.of(Term("the hit", 0, "CB-17", task.seq)), None))
        hurt(play, target.id, parts, who.id, action, task.critical)
    if table:
        roll_on_table(play, "critical", table, who.id, target.id)

    struck = play.state.combatants[target.id]
    effects = [effect for effect in action.effects if effect.on == "target"]
    if struck.down and not target.down and task.critical:
        invite_description(play, who, target)
    if target.condition(OFF_BALANCE) and not struck.down and not action.range_ft:
        keep_footing(play, struck)
    if not struck.down and effects:
        dc = Total.of(*dc_terms(who.sheet, action))
        with in_action(play, new_part(play)):
            if not (action.save and saves(play, struck, action.save, dc, who.id)):
                inflict(play, effects, who.id, target.id)
    return [] if blow.reaction else provoked_by_action(play.state, muster, who, hit=struck)
