"""The actions that are a check or a contest: shoving, hiding and searching."""

from fightlog.rulesets.candlebre.clock.nearby import NearbyIndex
from fightlog.rulesets.candlebre.clock.tasks import Manoeuvre, Task
from fightlog.rulesets.candlebre.combat.conditions import can_act
from fightlog.rulesets.candlebre.combat.hiding import hide, is_watched, search
from fightlog.rulesets.candlebre.combat.off_balance import shove
from fightlog.rulesets.candlebre.combat.rolls import ask_about_help, chooses_help, usual_help
from fightlog.rulesets.candlebre.state import Draft
from fightlog.scene import mention

_ROLLS = {"shove": "Athletics, to shove", "hide": "Stealth", "search": "Perception"}


def manoeuvre(draft: Draft, nearby: NearbyIndex, task: Manoeuvre) -> list[Task]:
    """Each roller who has help says how they use it before any die is thrown (CB-19)."""
    fight, chosen = draft.state, dict(task.helps)
    keys = [key for key in (task.combatant, task.target) if key]
    if not all(key in fight.combatants for key in keys):
        return []
    who, *_ = rollers = [fight.combatants[key] for key in keys]
    if not can_act(who, fight.options):
        return []
    undecided = [one for one in rollers if chooses_help(one) and one.id not in chosen]
    if undecided and not (task.deed == "hide" and is_watched(fight, who)):
        roll = _ROLLS[task.deed] if undecided[0] is who else f"{mention(who.id)} shoves you"
        ask_about_help(draft, undecided[0], roll, task, rolls_next=len(undecided) == 1)
        return []
    helps = [chosen.get(one.id, usual_help(one)) for one in rollers]
    if task.deed == "shove":
        shove(draft, who, rollers[1], helps[0], helps[1])
    else:
        (hide if task.deed == "hide" else search)(draft, who, helps[0])
    nearby.forget(draft.state)
    return []
