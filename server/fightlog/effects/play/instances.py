"""Bringing a condition for a time."""

from msgspec.structs import replace

from fightlog.effects.game import Tasks, game_of, is_dying, length_of, round_length
from fightlog.effects.play import recording, stages
from fightlog.effects.query.map.zones import place_for
from fightlog.effects.query.modifiers import is_immune
from fightlog.effects.query.scope import scope_of_use
from fightlog.effects.state import state_of
from fightlog.scene.rules.actions import afflict, afflicted
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.combatants import Condition, RepeatedSave, TurnMark
from fightlog_schemas.effects.definitions import Apply, Definition
from fightlog_schemas.effects.events import Unaffected
from fightlog_schemas.effects.words import Until
from fightlog_schemas.effects.work import DoSteps, Moment, Use

MOST_INSTANCES = 100
"""A creature that has this many gains no more."""
LAST_TICK = 1_000_000


def ends_at(fight: AnyFight, lasts: str) -> int:
    """When something ends that starts now, on the game's own clock."""
    extra = game_of(fight).extra_rounds * round_length(fight)
    return min(fight.now + length_of(fight, lasts) + extra, LAST_TICK)


def defined(draft: AnyDraft, what: str | Definition) -> tuple[Definition | None, Condition]:
    """A condition by name or written out, and the start of an instance of it."""
    if isinstance(what, str):
        definition = recording.define_named(draft, what, condition=True)
        spelt = (one for one in draft.state.ruleset.conditions if one.casefold() == what.casefold())
        return definition, Condition(definition.name if definition else next(spelt, what))
    return what, Condition(what.name, definition=recording.define(draft, what, shared=False))


def give(draft: AnyDraft, key: str, instance: Condition, moment: Moment) -> Condition | None:
    """Unless the creature is immune."""
    who = draft.state.combatants[key]
    if len(who.conditions) >= MOST_INSTANCES:
        return None
    if is_immune(draft.state, who, instance, moment):
        if not instance.is_from_a_zone:
            draft.record(Unaffected(key, instance.name))
        return None
    return afflict(draft, key, instance)


def apply(draft: AnyDraft, use: Use, step: Apply, who: AnyCombatant) -> Tasks:
    """The dead gain only what they bring on themselves."""
    if who.down and not (who.id == use.owner or step.while_down or is_dying(draft.state, who)):
        return []
    definition, instance = defined(draft, step.apply)
    if definition and stages.worsen(draft, who.id, definition):
        return []
    outlasts = step.outlasts or (definition is not None and definition.outlasts)
    lasts = step.lasts or (None if outlasts else use.lasts)
    if lasts and step.lasts_times != "1":
        times, (length, unit) = (
            scope_of_use(draft.state, use, who.id).number(step.lasts_times),
            lasts.split(),
        )
        lasts = f"{min(int(length) * max(1, times), LAST_TICK)} {unit}"
    instance = lasting(draft.state, instance, use, lasts)
    instance = replace(instance, parent=None if outlasts else use.parent)
    if definition and definition.stacks:  # Or it would renew the last, as one that is the same.
        instance = replace(instance, values=instance.values | {"stacked": str(len(who.conditions))})
    if step.until:
        instance = _until(draft.state, instance, step.until, use.user or use.owner, who.id)
    if step.save_ends and use.save and use.dc:
        instance = replace(instance, save_ends=RepeatedSave(step.save_ends, use.save, use.dc.value))
    # One that outlasts its cause, such as Prone, is no spell to be dispelled either.
    if definition and (definition.outlasts or definition.undispellable):
        instance = replace(instance, tags=tuple(tag for tag in instance.tags if tag != "spell"))
    zone = definition.zone if definition else None
    if zone and (not zone.follows or zone.shape in ("cone", "line")):
        owner, inside = draft.state.combatants[use.owner], use.aimed_at
        aim = place_for(draft.state, zone, owner, use.aim or owner.place)
        instance = replace(instance, aim=aim, origin=owner.place, inside=inside)
    given = give(draft, who.id, instance, Moment(use.user, who.id, use.name, use.tags))
    if given is None or not step.then:
        return []
    return [DoSteps(replace(use, targets=(who.id,), parent=given.id, lasts=None), step.then)]


def lasting(fight: AnyFight, instance: Condition, use: Use, lasts: str | None) -> Condition:
    """As this use brings it."""
    return replace(
        instance,
        ends_at=ends_at(fight, lasts) if lasts else None,
        source=use.user,
        parent=use.parent,
        values=use.values,
        tags=use.own_tags,
    )


def instances(fight: AnyFight) -> list[tuple[AnyCombatant, Condition]]:
    return [(who, one) for who in afflicted(fight) for one in who.conditions]


def _until(fight: AnyFight, instance: Condition, until: Until, user: str, bearer: str) -> Condition:
    """With no turns, a next turn is a round away and the rest of this one is a step."""
    whose = bearer if until.startswith("it") else user
    if until in ("you_act", "it_acts"):
        return replace(instance, until_acts=whose)
    is_this = until == "this_turn_ends"
    if game_of(fight).has_turns:
        number = state_of(fight).turns.get(whose, 0) + (not is_this)
        instance = replace(instance, until_turn=TurnMark(whose, number, until.endswith("ends")))
        # That turn may never come.
        latest = fight.now + round_length(fight) * (1 if is_this else 2)
    else:
        latest = fight.now + (1 if is_this else round_length(fight))
    return replace(instance, ends_at=min(latest, instance.ends_at or latest, LAST_TICK))
