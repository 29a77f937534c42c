"""Spells and abilities: their cost, their areas, and those that need no attack roll (CB-17)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.clock.nearby import NearbyIndex
from fightlog.rulesets.candlebre.clock.tasks import Cast, Task
from fightlog.rulesets.candlebre.combat import areas, dying, hiding
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.concentration import concentrate, end_concentration
from fightlog.rulesets.candlebre.combat.conditions import can_act, inflict
from fightlog.rulesets.candlebre.combat.damage import Part, halved, hurt, roll_damage
from fightlog.rulesets.candlebre.combat.rolls import asks_for_dice, saves
from fightlog.rulesets.candlebre.events import RechargeRolled
from fightlog.rulesets.candlebre.sheet.sheet import (
    HP,
    TEMPORARY_HP,
    amount_terms,
    dc_terms,
    uses_gauge,
)
from fightlog.rulesets.candlebre.state import Combatant, Draft, action_named
from fightlog.scene import gain, in_action, new_part, roll
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.scene_events import GaugeSet
from fightlog_schemas.terms import Term, Total


def adjust_count(draft: Draft, who: str, key: str, change: int) -> None:
    """Spend or regain one of a few, such as uses or tokens, and say how many are left."""
    gauge = draft.state.combatants[who].gauges[key]
    value = max(0, min(gauge.value + change, gauge.maximum or gauge.value))
    draft.record(GaugeSet(who, key, replace(gauge, value=value)))


def begin_using(draft: Draft, who: Combatant, action: Action) -> None:
    """A use is spent as the action happens, so a plan that is dropped costs nothing."""
    if key := uses_gauge(action):
        adjust_count(draft, who.id, key, -1)
    if action.concentration:
        concentrate(draft, who.id, action)
    inflict(draft, (effect for effect in action.effects if effect.on == "user"), who.id, who.id)


def recharge(draft: Draft) -> None:
    """As a round ends, a d6 for each action that recharges and is short of a use."""
    for who in draft.state.standing():
        for action in who.sheet.actions:
            key = uses_gauge(action) if action.recharge else None
            if action.recharge and key and draft.state.combatants[who.id].gauges[key].missing:
                total = draft.dice.roll("1d6", who.id, "recharge")
                draft.record(RechargeRolled(who.id, action.name, total, action.recharge))
                if total.value >= action.recharge:
                    adjust_count(draft, who.id, key, +1)


def cast(draft: Draft, nearby: NearbyIndex, task: Cast) -> list[Task]:
    """The dice are rolled once, however many it touches."""
    fight = draft.state
    who = fight.combatants.get(task.combatant)
    action = action_named(fight, who, task.action) if who else None
    if who is None or action is None or not can_act(who, fight.options):
        return []
    dice = [*(part.dice for part in action.damages), action.healing, action.temporary_hp]
    if asks_for_dice(draft, who, task, f"Roll for {action.name}.", list(filter(None, dice))):
        return []
    if action.hostile and hiding.reveal(draft, who.id):
        nearby.forget(draft.state)
    damage = roll_damage(draft, who, action)
    healing, buffer = (
        roll(draft, who.id, "healing", notation, *amount_terms(who.sheet, action)).under("CB-17")
        if notation
        else None
        for notation in (action.healing, action.temporary_hp)
    )
    took_hold = False
    for target in areas.touched_by(fight, who, action, task):
        with in_action(draft, new_part(draft)):
            took_hold |= _affect(draft, who, action, target, damage)
            if healing:
                gain(draft, target.id, HP, healing, who.id)
                dying.recover(draft, target.id)
            if buffer:
                _grant_temporary_hp(draft, target.id, buffer, who.id)
    if action.concentration and not took_hold and all(e.on == "target" for e in action.effects):
        end_concentration(draft, who.id)
    return []


def _affect(
    draft: Draft, who: Combatant, action: Action, target: Combatant, damage: list[Part]
) -> bool:
    """Whether it took full effect."""
    dc = Total.of(*dc_terms(who.sheet, action))
    if action.save and saves(draft, draft.state.combatants[target.id], action.save, dc, who.id):
        if damage and action.half_on_save:
            halves = [halved(part, "saved for half") for part in damage]
            hurt(draft, target.id, halves, who.id, action)
        return False
    if damage:
        hurt(draft, target.id, damage, who.id, action)
    inflict(
        draft, (effect for effect in action.effects if effect.on == "target"), who.id, target.id
    )
    return True


def _grant_temporary_hp(draft: Draft, key: str, amount: Total, source: str) -> None:
    """They do not add up: the greater stands."""
    held = draft.state.combatants[key].gauges.get(TEMPORARY_HP)
    if held is None:
        held = Gauge("temporary HP", 0, None)
        draft.record(GaugeSet(key, TEMPORARY_HP, held))
    if amount.value > held.value:
        replaced = [Term("those it replaces", -held.value, "CB-17")] if held.value else []
        gain(draft, key, TEMPORARY_HP, amount.plus(*replaced), source)
