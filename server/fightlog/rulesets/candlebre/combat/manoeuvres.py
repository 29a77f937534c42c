"""The actions that are a check or a contest: shoving, hiding and searching."""

from fightlog.rulesets.candlebre.clock.nearby import NearbyIndex
from fightlog.rulesets.candlebre.clock.tasks import Manoeuvre, Task
from fightlog.rulesets.candlebre.combat import conditions, hiding, off_balance, rolls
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
    if not conditions.can_act(who, fight.options):
        return []
    undecided = [one for one in rollers if rolls.chooses_help(one) and one.id not in chosen]
    if undecided and not (task.deed == "hide" and hiding.is_watched(fight, who)):
        roll = _ROLLS[task.deed] if undecided[0] is who else f"{mention(who.id)} shoves you"
        rolls.ask_about_help(draft, undecided[0], roll, task, rolls_next=len(undecided) == 1)
        return []
    helps = [chosen.get(one.id, rolls.usual_help(one)) for one in rollers]
    if task.deed == "shove":
        off_balance.shove(draft, who, rollers[1], helps[0], helps[1])
    else:
        (hiding.hide if task.deed == "hide" else hiding.search)(draft, who, helps[0])
    nearby.forget(draft.state)
    return []
