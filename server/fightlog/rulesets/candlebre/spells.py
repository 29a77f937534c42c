"""Spells and abilities: their cost, their areas, and those that need no attack roll (CB-17)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.actions import Action
from fightlog.rulesets.candlebre.areas import touched_by
from fightlog.rulesets.candlebre.concentration import concentrate, end_concentration
from fightlog.rulesets.candlebre.conditions import can_act, inflict
from fightlog.rulesets.candlebre.damage import Part, halved, hurt, roll_damage
from fightlog.rulesets.candlebre.dying import recover
from fightlog.rulesets.candlebre.events import RechargeRolled
from fightlog.rulesets.candlebre.hiding import reveal
from fightlog.rulesets.candlebre.muster import Muster
from fightlog.rulesets.candlebre.own_dice import asks_for_dice
from fightlog.rulesets.candlebre.rolls import saves
from fightlog.rulesets.candlebre.sheets import HP, TEMPORARY_HP, amount_terms, dc_terms, uses_gauge
from fightlog.rulesets.candlebre.state import Fighter, Play, action_named
from fightlog.rulesets.candlebre.tasks import Task, Unleash
from fightlog.scene import gain, in_action, new_part, roll
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.scene_events import GaugeSet
from fightlog_schemas.terms import Term, Total


def count_off(play: Play, who: str, key: str, change: int) -> None:
    """Spend or regain one of a few, such as uses or tokens, and say how many are left."""
    gauge = play.state.combatants[who].gauges[key]
    value = max(0, min(gauge.value + change, gauge.maximum or gauge.value))
    play.record(GaugeSet(who, key, replace(gauge, value=value)))


def begin_using(play: Play, who: Fighter, action: Action) -> None:
    """A use is spent as the action happens, so a plan that is dropped costs nothing."""
    if key := uses_gauge(action):
        count_off(play, who.id, key, -1)
    if action.concentration:
        concentrate(play, who.id, action)
    inflict(play, (effect for effect in action.effects if effect.on == "user"), who.id, who.id)


def recharge(play: Play) -> None:
    """As a round ends, a d6 for each action that recharges and is short of a use."""
    for who in play.state.standing():
        for action in who.sheet.actions:
            if action.recharge and (key := uses_gauge(action)):
                uses = play.state.combatants[who.id].gauges[key]
                if uses.value < (uses.maximum or 0):
                    total = play.dice.roll("1d6", who.id, "recharge")
                    play.record(RechargeRolled(who.id, action.name, total, action.recharge))
                    if total.value >= action.recharge:
                        count_off(play, who.id, key, +1)


def unleash(play: Play, muster: Muster, task: Unleash) -> list[Task]:
    """The dice are rolled once, however many it touches."""
    fight = play.state
    who = fight.combatants.get(task.combatant)
    action = action_named(fight, who, task.action) if who else None
    if who is None or action is None or not can_act(who, fight.options):
        return []
    dice = [*(part.dice for part in action.damages), action.healing, action.temporary_hp]
    if asks_for_dice(play, who, task, f"Roll for {action.name}.", list(filter(None, dice))):
        return []
    if action.hostile and reveal(play, who.id):
        muster.forget(play.state)
    damage = roll_damage(play, who, action)
    healing, buffer = (
        roll(play, who.id, "healing", notation, *amount_terms(who.sheet, action)).under("CB-17")
        if notation
        else None
        for notation in (action.healing, action.temporary_hp)
    )
    took_hold = False
    for target in touched_by(fight, who, action, task):
        with in_action(play, new_part(play)):
            took_hold |= _affect(play, who, action, target, damage)
            if healing:
                gain(play, target.id, HP, healing, who.id)
                recover(play, target.id)
            if buffer:
                _grant_temporary_hp(play, target.id, buffer, who.id)
    if action.concentration and not took_hold and all(e.on == "target" for e in action.effects):
        end_concentration(play, who.id)
    return []


def _affect(play: Play, who: Fighter, action: Action, target: Fighter, damage: list[Part]) -> bool:
    """Whether it took full effect."""
    dc = Total.of(*dc_terms(who.sheet, action))
    if action.save and saves(play, play.state.combatants[target.id], action.save, dc, who.id):
        if damage and action.half_on_save:
            hurt(
                play, target.id, [halved(part, "saved for half") for part in damage], who.id, action
            )
        return False
    if damage:
        hurt(play, target.id, damage, who.id, action)
    inflict(play, (effect for effect in action.effects if effect.on == "target"), who.id, target.id)
    return True


def _grant_temporary_hp(play: Play, key: str, amount: Total, source: str) -> None:
    """They do not add up: the greater stands."""
    held = play.state.combatants[key].gauges.get(TEMPORARY_HP)
    if held is None:
        held = Gauge("temporary HP", 0, None)
        play.record(GaugeSet(key, TEMPORARY_HP, held))
    if amount.value > held.value:
        replaced = [Term("those it replaces", -held.value, "CB-17")] if held.value else []
        gain(play, key, TEMPORARY_HP, amount.plus(*replaced), source)
