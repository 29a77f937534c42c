"""The scene's events, where the engine knows better what there is to say."""

from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.pools import is_pool
from fightlog.scene.lines.durations import lasting
from fightlog.scene.lines.types import Account, Happening, mention
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Event
from fightlog_schemas.combatants import TEMPORARY_HP, Condition

RULE = "ALL-4"


def retell(event: Event, before: AnyFight, after: AnyFight) -> list[Account] | None:
    """None leaves it to the scene."""
    match event:
        case ev.ConditionAdded(condition=instance) if _is_untold(after, instance):
            return []
        case ev.ConditionAdded(combatant=key, condition=instance):
            return _begun(after, before.combatants[key], instance)
        case ev.ConditionEnded(combatant=key):
            left = after.combatants[key].conditions
            ended = [one for one in before.combatants[key].conditions if one not in left]
            if ended and _is_untold(before, ended[0]):
                return []
            return _ended(before, after.combatants[key], ended[0]) if ended else None
        case ev.GaugeSet(combatant=key, gauge=gauge, to=to):
            is_blank = not to.missing if is_pool(gauge) else gauge == TEMPORARY_HP and not to.value
            return [] if is_blank and gauge not in before.combatants[key].gauges else None
        case ev.GaugeChanged(gauge=gauge, lost=False, amount=amount) if is_pool(gauge):
            return [] if all(term.rule == RULE for term in amount.terms) else None
    return None


def _is_untold(fight: AnyFight, instance: Condition) -> bool:
    """It comes and goes within something that has a line of its own, such as a jump."""
    definition = names_in(fight).of_instance(instance)
    return definition is not None and "untold" in definition.tags


def _begun(fight: AnyFight, who: AnyCombatant, instance: Condition) -> list[Account] | None:
    """The map and the cards show who is in a zone. A rule that renews its condition is no news."""
    is_renewed = instance.values and any(held.id == instance.id for held in who.conditions)
    if instance.is_from_a_zone or is_renewed:
        return []
    if instance.on:
        text = f"{mention(who.id)} is concentrating{_on(who, instance)}."
        return [Account(text, who.id, tone="quiet", rule=RULE)]
    if _is_an_adjective(fight, instance):
        return None
    how_long = lasting(fight.ruleset, fight, instance)
    text = f"{mention(who.id)} is under {instance.name} {how_long}".rstrip(" ")
    cue = Happening("condition", on=(who.id,), name=instance.name)
    return [Account(f"{text}.", who.id, rule=RULE, cue=cue)]


def _ended(fight: AnyFight, who: AnyCombatant, instance: Condition) -> list[Account] | None:
    if instance.is_from_a_zone or who.condition(instance.name):
        return []
    if instance.on:
        what = f"concentrating{_on(who, instance)}"
    elif _is_an_adjective(fight, instance):
        return None
    else:
        what = f"under {instance.name}"
    text = f"{mention(who.id)} is no longer {what}."
    return [Account(text, who.id, tone="quiet", rule=RULE, cites=instance.seq)]


def _on(who: AnyCombatant, instance: Condition) -> str:
    """A foe may have cast it out of sight."""
    return f" on {instance.on}" if who.side == "party" else ""


def _is_an_adjective(fight: AnyFight, instance: Condition) -> bool:
    """A condition's name is taken for one, unless a spell in the fight bears it too."""
    names = names_in(fight)
    if instance.definition:
        return names.book.definitions[instance.definition].kind == "condition"
    key = names.book.features.get(instance.name.casefold())
    return key is None or names.book.definitions[key].kind != "spell"
