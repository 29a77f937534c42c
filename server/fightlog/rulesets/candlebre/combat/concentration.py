"""Keeping a spell up (CB-17). It shows as a condition, so the GM can end it like any other."""

from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.conditions import CONCENTRATING, can_act
from fightlog.rulesets.candlebre.combat.rolls import saves
from fightlog.rulesets.candlebre.events import Concentrated
from fightlog.rulesets.candlebre.state import Draft
from fightlog.scene import afflict, in_action, new_part, relieve
from fightlog_schemas.combatants import Condition
from fightlog_schemas.terms import Term, Total


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def concentrate(draft: Draft, caster: str, action: Action) -> None:
    """A new spell ends the last."""
    end_concentration(draft, caster)
    if action.effects:
        ticks = [effect.ticks for effect in action.effects if effect.ticks]
        ends_at = draft.state.now + max(ticks) if len(ticks) == len(action.effects) else None
        draft.record(Concentrated(caster, tuple(effect.condition for effect in action.effects)))
        afflict(draft, caster, Condition(CONCENTRATING, ends_at))


def keep_concentration(draft: Draft, caster: str, damage: int) -> None:
    if draft.state.rules.combatants[caster].sustains:
        who, dc = draft.state.combatants[caster], Term("DC", concentration_dc(damage), "CB-17")
        with in_action(draft, new_part(draft)):
            if not saves(draft, who, "constitution", Total.of(dc), caster, "to keep concentrating"):
                end_concentration(draft, caster)


def end_concentration(draft: Draft, caster: str) -> None:
    if sustained := draft.state.rules.combatants[caster].sustains:
        draft.record(Concentrated(caster, ()))
        relieve(draft, caster, CONCENTRATING)
        _lift(draft, caster, sustained)


def review_concentration(draft: Draft) -> None:
    """It ends with its condition, with the caster's wits, with the caster, or with the fight."""
    fight = draft.state
    for key, status in fight.rules.combatants.items():
        if status.sustains:
            who = fight.combatants[key]
            kept_up = who.condition(CONCENTRATING) and can_act(who, fight.options)
            if not kept_up or fight.phase == "ended":
                end_concentration(draft, key)
    for caster, sustained in fight.rules.departed.items():
        _lift(draft, caster, sustained)


def _lift(draft: Draft, caster: str, sustained: tuple[str, ...]) -> None:
    for who in draft.state.combatants.values():
        for name in sustained if who.conditions else ():
            if (condition := who.condition(name)) and condition.source == caster:
                relieve(draft, who.id, name)
