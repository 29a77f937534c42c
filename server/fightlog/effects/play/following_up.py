"""Following up whatever has been recorded, by a definition, by the game's own code or by the GM."""

from collections.abc import Iterable, Iterator, Sequence

from fightlog.core.draft import Step
from fightlog.effects.game import game_of
from fightlog.effects.play import clock, hooks, instances, recording, sides, zones
from fightlog.effects.play.actions import CONCENTRATING, WHILE_NEEDED
from fightlog.effects.play.stack import Stack, stack_of
from fightlog.effects.play.steps import creatures, movement
from fightlog.effects.query.loadout import loadout
from fightlog.effects.query.map import space, terrain
from fightlog.effects.query.pools import fresh_pools
from fightlog.effects.query.predicates import holds
from fightlog.effects.query.scope import NO_MOMENT, scope_of_source
from fightlog.effects.state import state_of
from fightlog.scene.rules.actions import end_instance
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog.scene.type_tests import any_of
from fightlog_schemas import scene_events as ev
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects.events import (
    Defined,
    HouseRuleSet,
    Resized,
    ShapeChanged,
    ShapeRestored,
    SideChanged,
    Tallied,
    ZoneMoved,
)
from fightlog_schemas.effects.words import Hook
from fightlog_schemas.effects.work import Moment, Task
from fightlog_schemas.map_events import MapChange
from fightlog_schemas.terms import Term, Total

_is_noticed = any_of(
    *(ev.ConditionAdded, ev.ConditionEnded, ev.GaugeChanged, ev.GaugeSet, ev.SheetChanged),
    *(ev.Joined, ev.Left, ev.Moved, ev.Placed, ev.DoorUsed, MapChange, ev.Began, ev.Ended),
    *(ev.SecrecyChanged, Defined, HouseRuleSet, ShapeChanged, ShapeRestored, ZoneMoved),
    *(Resized, SideChanged, Tallied),
)
_may_resize = any_of(
    ev.ConditionAdded,
    ev.ConditionEnded,
    ev.Joined,
    ev.SheetChanged,
    ShapeChanged,
    ShapeRestored,
)
_MOST_PASSES = 20
"""A zone and an `ends_if` could undo each other for ever."""


def follow_up(draft: AnyDraft, stack: Stack) -> list[Task]:
    """End what has lost its reason to last, bring zones up to date, and give what was set off."""
    found: list[Task] = []
    for passes in range(10 * _MOST_PASSES):
        fresh = [step for step in draft.steps[stack.steps_seen :] if _is_noticed(type(step.event))]
        stack.steps_seen = len(draft.steps)
        if not fresh:
            break
        stack.has_news = True
        for step in fresh:
            found += _react(draft, step)
        _end_the_lapsed(draft)
        if passes < _MOST_PASSES and state_of(draft.state).book.has_zones:
            for key, instance in zones.update_zones(draft, _movers(fresh)):
                found += _of_instance(draft.state, "enters", draft.state.combatants[key], instance)
    return found


def end_the_needless(draft: AnyDraft) -> None:
    """Once no work is left that could bring more: concentration on nothing ends."""
    if not (held := instances.instances(draft.state)):
        return
    parents = {instance.parent for _, instance in held}
    for who, instance in held:
        if WHILE_NEEDED in instance.tags and instance.id not in parents:
            end_instance(draft, who.id, instance)


def _react(draft: AnyDraft, step: Step[AnyFight]) -> Iterator[Task]:
    event, before, after = step.event, step.before.combatants, step.after.combatants
    key = event.combatant.id if isinstance(event, ev.Joined) else getattr(event, "combatant", "")
    who = draft.state.combatants.get(key)
    if who and _may_resize(type(event)):
        movement.follow_size(draft, key)
    match event:
        case ev.GaugeChanged() | ev.GaugeSet():
            if who and after[key].down and not before[key].down:
                source = event.source if isinstance(event, ev.GaugeChanged) else None
                yield from _fall(draft, who, source)
        case ev.ConditionAdded(condition=instance) if who:
            if not instance.definition:
                recording.define_named(draft, instance.name, condition=True)
            recording.stock(draft, key)
            movement.follow_plane(draft, key, None)
            if len(after[key].conditions) > len(before[key].conditions):
                yield from sides.take_over(draft, who, instance)
                yield from _of_instance(draft.state, "begins", who, instance)
        case ev.ConditionEnded():
            for instance in before[key].conditions:
                if instance not in after[key].conditions:
                    yield from _of_instance(step.before, "ends", before[key], instance)
                    yield from creatures.undo(draft, key, instance)
            if key in draft.state.combatants and state_of(draft.state).book.has_planes:
                movement.follow_plane(draft, key, loadout(step.before, before[key]).plane)
        case ev.SheetChanged() if who:
            recording.define_features(draft, who)
            recording.resize_pools(draft, fresh_pools(draft.state, before[key]), who)
        case ev.Joined() if who:
            for instance in who.conditions:
                recording.define_named(draft, instance.name, condition=True)
            if step.after.phase == "fighting":
                yield from hooks.triggered(draft.state, "fight_start", key, Moment(key))
        case ev.Moved(places):
            yield from _on_the_way(draft.state, step, places)
            movement.carry(draft, places)
        case ev.Placed():
            movement.carry(draft, (key,))
        case ev.Began():
            for one in after:
                yield from hooks.triggered(draft.state, "fight_start", one, Moment(one))
        case ev.Ended():
            stack_of(draft).tasks.clear()
            _end_the_fight(draft)


def _fall(draft: AnyDraft, who: AnyCombatant, source: str | None) -> Iterator[Task]:
    recording.define_named(draft, game_of(draft.state).fallen, condition=True)
    sides.release(draft, who.id)
    yield from hooks.triggered(draft.state, "falls", who.id, Moment(source, who.id))
    yield from creatures.vanishing(who)


def _on_the_way(fight: AnyFight, step: Step[AnyFight], movers: Iterable[str]) -> Iterator[Task]:
    has_terrain = bool(terrain.terrain_of(step.after))
    for key in movers:
        was, now = step.before.combatants[key], fight.combatants.get(key)
        if now and hooks.is_heard(fight, "moves", now):
            gone = Total.of(Term("feet", space.went_ft(was, step.after.combatants[key].place)))
            yield from hooks.triggered(fight, "moves", key, Moment(key, total=gone))
        if has_terrain:
            yield from zones.crossed(step.after, key, was.place)


def _of_instance(fight: AnyFight, hook: Hook, who: AnyCombatant, instance: Condition) -> list[Task]:
    held = loadout(fight, who).triggers.get(hook, ())
    own = [
        one
        for one in held
        if one[0].instance
        and one[0].instance.id == instance.id
        and one[0].instance.name == instance.name
    ]
    return hooks.triggered_among(fight, hook, who, own)


def _movers(steps: Sequence[Step[AnyFight]]) -> set[str]:
    walked = {
        key for step in steps if isinstance(step.event, ev.Moved) for key in step.event.places
    }
    return walked | {step.event.combatant for step in steps if isinstance(step.event, ev.Placed)}


def _end_the_lapsed(draft: AnyDraft) -> None:
    """Those whose parent has ended, or whose `ends_if` holds."""
    fight = draft.state
    if not (held := instances.instances(fight)):
        return
    present = {instance.id for _, instance in held}
    for who, instance in held:
        is_orphan = instance.parent is not None and instance.parent not in present
        if not instance.is_from_a_zone and (is_orphan or _has_lapsed(fight, who, instance)):
            end_instance(draft, who.id, instance)


def _has_lapsed(fight: AnyFight, who: AnyCombatant, instance: Condition) -> bool:
    for source in loadout(fight, who).lapsing:
        if source.instance == instance and holds(
            source.definition.ends_if, scope_of_source(fight, who, source, NO_MOMENT)
        ):
            return True
    return False


def _end_the_fight(draft: AnyDraft) -> None:
    """Nothing is kept up once it is over."""
    shapes = {shape.instance for shape in state_of(draft.state).shapes.values()}
    for who, instance in instances.instances(draft.state):
        if (
            instance.name == CONCENTRATING
            or creatures.SUMMONED in instance.tags
            or instance.id in shapes
        ):
            end_instance(draft, who.id, instance)
    for key in draft.state.combatants:
        sides.release(draft, key)
        clock.refill_pools(draft, key, "fight", "the end of the fight")
