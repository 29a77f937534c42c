"""An action made up on the spot, which is then played as a spell is (ALL-6, F6-11)."""

from fightlog.rulesets.fudge6e.clock.cooldowns import character
from fightlog.rulesets.fudge6e.combat.spells import begin_casting
from fightlog.rulesets.fudge6e.commands import OneOff
from fightlog.rulesets.fudge6e.events import MadeUp
from fightlog.rulesets.fudge6e.sheet.library import skills_of
from fightlog.rulesets.fudge6e.sheet.sheet import Spell
from fightlog.rulesets.fudge6e.state import Draft
from fightlog.scene import check_dice, known, look_up, written
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal

IN_SIGHT_SPACES = 1000
"""It reaches whomever no wall hides. The GM judges whether that makes sense."""


def one_off(draft: Draft, actor: Actor, made_up: OneOff) -> None:
    who = character(draft, actor, made_up.combatant)
    target = known(draft.state, actor, made_up.target)
    name = written(made_up.name)
    damage = made_up.damage.strip()
    condition = made_up.condition.strip()
    look_up(skills_of(who.sheet), made_up.skill, "skill")
    check_dice(name, damage=damage)
    if damage and target.side != "foes":
        raise Refusal("illegal", "Damage ticks off a foe's boxes, so it needs a foe.")
    if made_up.bonus and not condition:
        raise Refusal("illegal", "Give it a condition to carry its bonus.")
    spell = Spell(
        name,
        casting_ticks=made_up.ticks if made_up.time == "before" else None,
        recovery_ticks=made_up.ticks if made_up.time == "after" else None,
        duration_ticks=made_up.duration_ticks,
        target="foe" if target.side == "foes" else "ally",
        skill=made_up.skill,
        reach_spaces=IN_SIGHT_SPACES,
        damage=damage or None,
        condition=condition or None,
        bonus=made_up.bonus,
    )
    draft.record(MadeUp(who.id, spell))
    begin_casting(draft, who, spell, target, made_up.spend)
