"""The actions that are a check or a contest: hiding, searching and shoving."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.combat import hiding
from fightlog.d20.combat.rolls import D20Roll, called_roll
from fightlog.d20.events import Shoved
from fightlog.d20.game import rule_ids
from fightlog.d20.sheet.sheet import Sheet, skill_bonus
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.effects.work import Task
from fightlog_schemas.terms import Term, Total

Deed = Literal["shove", "hide", "search"]
Shove = Callable[[AnyDraft, AnyCombatant, AnyCombatant], None]
"""What a shove that lands does. It takes the shover, and then the shoved."""
_SKILLS: dict[Deed, str] = {"shove": "athletics", "hide": "stealth", "search": "perception"}


def resisting_skill(sheet: Sheet) -> str:
    return max("athletics", "acrobatics", key=lambda skill: skill_bonus(sheet, skill))


def roll_for(fight: AnyFight, who: AnyCombatant, deed: Deed, other: str | None) -> D20Roll:
    rules = rule_ids(fight)
    dc = Total.of(Term("DC", hiding.dc_to_hide(fight, who) if deed == "hide" else 0))
    rule = rules.shoving if deed == "shove" else rules.hiding
    return called_roll(who, _SKILLS[deed], dc, rule, deed=deed, other=other)


def roll_to_resist(fight: AnyFight, who: AnyCombatant, shover: str) -> D20Roll:
    """It is done after the shover's roll, which then gives it its number to meet."""
    skill, rule = resisting_skill(who.sheet), rule_ids(fight).shoving
    return called_roll(who, skill, Total.of(), rule, deed="resist", other=shover)


def settle(draft: AnyDraft, roll: D20Roll, on_shove: Shove) -> None:
    everyone, moment = draft.state.combatants, roll.moment
    who, total = everyone[moment.actor or ""], moment.total or Total.of()

    def against_it(task: Task) -> Task:
        if isinstance(task, D20Roll) and (task.deed, task.other) == ("resist", who.id):
            return replace(task, moment=replace(task.moment, against=total))
        return task

    match roll.deed:
        case "hide":
            hiding.hide(draft, who, roll)
        case "search":
            hiding.search(draft, who, roll)
        case "shove":
            effects.revise(draft, against_it)
        case "resist" if shover := everyone.get(roll.other or ""):
            landed = moment.outcome == "failure"
            draft.record(Shoved(shover.id, who.id, landed, moment.against or Total.of(), total))
            if landed:
                on_shove(draft, shover, who)
