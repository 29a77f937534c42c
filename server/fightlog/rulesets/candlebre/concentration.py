"""Keeping a spell up (CB-17). It shows as a condition, so the GM can end it like any other."""

from fightlog.rulesets.candlebre.actions import Action
from fightlog.rulesets.candlebre.conditions import CONCENTRATING, can_act
from fightlog.rulesets.candlebre.events import Concentrated
from fightlog.rulesets.candlebre.rolls import saves
from fightlog.rulesets.candlebre.state import Play
from fightlog.scene import afflict, in_action, new_part, relieve
from fightlog_schemas.combatants import Condition
from fightlog_schemas.terms import Term, Total


def concentration_dc(damage: int) -> int:
    return max(10, damage // 2)


def concentrate(play: Play, caster: str, action: Action) -> None:
    """A new spell ends the last."""
    end_concentration(play, caster)
    if action.effects:
        ticks = [effect.ticks for effect in action.effects if effect.ticks]
        ends_at = play.state.now + max(ticks) if len(ticks) == len(action.effects) else None
        play.record(Concentrated(caster, tuple(effect.condition for effect in action.effects)))
        afflict(play, caster, Condition(CONCENTRATING, ends_at))


def keep_concentration(play: Play, caster: str, damage: int) -> None:
    if play.state.rules.footings[caster].sustains:
        who, dc = play.state.combatants[caster], Term("DC", concentration_dc(damage), "CB-17")
        with in_action(play, new_part(play)):
            if not saves(play, who, "constitution", Total.of(dc), caster, "to keep concentrating"):
                end_concentration(play, caster)


def end_concentration(play: Play, caster: str) -> None:
    if sustained := play.state.rules.footings[caster].sustains:
        play.record(Concentrated(caster, ()))
        relieve(play, caster, CONCENTRATING)
        _lift(play, caster, sustained)


def review_concentration(play: Play) -> None:
    """It ends with its condition, with the caster's wits, with the caster, or with the fight."""
    fight = play.state
    for key, footing in fight.rules.footings.items():
        if footing.sustains:
            who = fight.combatants[key]
            kept_up = who.condition(CONCENTRATING) and can_act(who, fight.options)
            if not kept_up or fight.phase == "ended":
                end_concentration(play, key)
    for caster, sustained in fight.rules.departed.items():
        _lift(play, caster, sustained)


def _lift(play: Play, caster: str, sustained: tuple[str, ...]) -> None:
    for who in play.state.combatants.values():
        for name in sustained if who.conditions else ():
            if (condition := who.condition(name)) and condition.source == caster:
                relieve(play, who.id, name)
