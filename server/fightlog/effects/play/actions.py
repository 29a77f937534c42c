"""Using a definition: paying for it, giving others their chance to answer, and taking effect."""

from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.content.walk import parts
from fightlog.effects.game import Tasks, game_of
from fightlog.effects.play import instances, places
from fightlog.effects.play.hooks import begin_casting, triggered
from fightlog.effects.play.redirecting import aim_steps
from fightlog.effects.play.stack import new_moment
from fightlog.effects.query import aiming, pools, values
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import Source, action_named, can, loadout
from fightlog.effects.query.map import space
from fightlog.effects.query.modifiers import passes_over, stat
from fightlog.effects.query.predicates import fits
from fightlog.effects.query.scope import Scope
from fightlog.scene.rules.actions import afflict, relieve, show
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.events import Cancelled, LimitReached, Used
from fightlog_schemas.effects.words import Capability, Takes
from fightlog_schemas.effects.work import Announce, Moment, Pending, TakeAction, Use, Using
from fightlog_schemas.scene_events import GaugeSet
from fightlog_schemas.terms import Total

CONCENTRATING = "Concentrating"
"""The parent of all that a spell brings, if it needs concentration."""
WHILE_NEEDED = "while_needed"
"""The tag of an instance that ends once it is the parent of nothing."""


def choice_named(definition: d.Definition, name: str | None) -> d.Choice | None:
    if not definition.choices:
        return None
    if not name and definition.must_choose:
        return definition.choices[0]
    return next(
        (one for one in definition.choices if one.name.casefold() == (name or "").casefold()), None
    )


def use_of(fight: AnyFight, who: AnyCombatant, source: Source, aim: Aim) -> Use:
    """All that its steps need, as things now stand."""
    choice, held = choice_named(source.definition, aim.choice), loadout(fight, who)
    is_usual = held.profile is source.profile and "dc" not in held.modifiers
    key = aim.slot, choice.name if choice else None
    if not (is_usual and (use := source.uses.get(key))):
        use, reads = _work_out(fight, who, source, aim.slot, choice)
        if is_usual and aim.slot in (None, *pools.SLOTS) and reads <= held.values.keys():
            source.uses[key] = use
    instance = source.instance
    place = instance.aim if instance and source.definition.aim == "self" else aim.place
    return replace(use, owner=who.id, user=who.id, targets=aim.targets, aim=place)


def _work_out(
    fight: AnyFight, who: AnyCombatant, source: Source, slot: int | None, choice: d.Choice | None
) -> tuple[Use, set[str]]:
    """With no aim yet. It also gives the names that it had to look for outside the definition."""
    definition, instance, rule = (
        aiming.at_slot(source.definition, slot),
        source.instance,
        source.rule,
    )
    inherited = instance.values if instance else {}
    named = values.of_definition(definition, source.profile, inherited, slot, choice)
    named |= {"choice": choice.name.casefold()} if choice else {}
    lookup, ability = Scope(fight, who, named).value, definition.ability or source.profile.casting
    usual = f"{ability} + proficiency"
    is_own = not inherited or definition.ability
    attack = definition.attack_bonus or (usual if is_own else named["attack_bonus"])
    dc = definition.dc or (f"8 + {usual}" if is_own else named["dc"])
    magic = ("spell", "magical") if definition.kind == "spell" else ()
    tags = (*map(str.casefold, definition.tags), *magic, *(instance.tags if instance else ()))
    against = Total.of(*amounts.as_terms(dc, lookup, "DC" if dc.isdigit() else "base", rule))
    if is_own and not definition.dc and "dc" in loadout(fight, who).modifiers:
        against = stat(
            fight, who, "dc", against, Moment(who.id, None, definition.name, (*tags, ability))
        )
        named |= {"dc": str(against.value)}
    use = Use(
        name=definition.name,
        owner=who.id,
        user=who.id,
        rule=rule,
        tags=tuple(dict.fromkeys(tags)),
        own_tags=tuple(dict.fromkeys(tags)),
        values=named,
        attack=amounts.as_terms(attack, lookup, "attack bonus", rule),
        dc=against,
        range_ft=aiming.reach_ft(definition),
        long_range_ft=definition.long_range_ft,
        lasts=definition.lasts,
        instance=instance.id if instance else None,
        parent=(instance.id or None) if instance else None,
        cause=source.seq,
        spreads=aiming.attacks_in(definition) > 1,
    )
    return use, {name for name in amounts.names_in(f"{attack} {dc}") if not named.get(name)}


def use_action(draft: AnyDraft, who: AnyCombatant, source: Source, aim: Aim) -> Tasks:
    """Pay for an action, and give its work. One that cannot be paid for does nothing."""
    definition, offered = source.definition, aiming.choices_of(draft.state, who, source)
    if definition.must_choose and not aim.choice and offered:
        aim = aim._replace(choice=offered[0].name)
    if (choice := choice_named(definition, aim.choice)) and choice not in offered:
        return []
    priced = (
        replace(definition, cost=choice.cost) if choice and choice.cost is not None else definition
    )
    if (payment := pools.payment(who, priced, aim.slot)) is None:
        return []
    targets = (who.id,) if definition.aim == "self" else aim.targets
    aim = Aim(targets, aim.place, payment.slot, aim.choice)
    use = use_of(draft.state, who, source, aim)
    # An attack roll shows the attacker only once it has had the advantage of being unseen.
    attacks = isinstance(definition.do[0], (d.Attack, d.UseAction))
    if not attacks and aiming.is_harmful(definition):
        (game_of(draft.state).reveal or show)(draft, who)
    if not definition.quiet and (not attacks or definition.takes != "action"):
        aimed = () if definition.aim == "self" or aim.place else aim.targets
        chosen = (choice.name,) if choice else ()
        draft.record(
            Used(
                who.id,
                use.name,
                use.rule,
                definition.kind == "spell",
                aimed,
                raised(definition, payment),
                chosen,
                aim=aim.place if definition.area else None,
            )
        )
    if definition.takes == "bonus":
        draft.record(LimitReached(who.id, "bonus"))
    pay(draft, who.id, payment)
    return begin(draft, definition, use, definition.do + (choice.do if choice else ()))


def take_action(draft: AnyDraft, task: TakeAction) -> Tasks:
    """Nothing happens if it can no longer be taken."""
    fight, who = draft.state, draft.state.combatants.get(task.combatant)
    source = action_named(fight, who, task.name) if who else None
    if who is None or source is None or aiming.why_not_use(fight, who, source, task.slot):
        return []
    return use_action(draft, who, source, Aim(task.targets, task.aim, task.slot, task.choice))


def raised(definition: d.Definition, payment: pools.Payment) -> int | None:
    """The slot, if it is a higher one than the spell needs."""
    return payment.slot if payment.slot != definition.level else None


def pay_for(draft: AnyDraft, who: AnyCombatant, definition: d.Definition) -> None:
    """For an action that a game carries out in its own way. Check first that it has a `payment`."""
    if due := pools.payment(who, definition):
        pay(draft, who.id, due)


def pay(draft: AnyDraft, combatant: str, payment: pools.Payment) -> None:
    if payment.gauge:
        adjust(draft, combatant, payment.gauge, -payment.amount)


def regain(draft: AnyDraft, who: AnyCombatant, pool: str, amount: int, grows: bool) -> None:
    """A rule can make a slot of a level that the creature has none of."""
    key = pools.gauge_to_regain(who, pool, grows)
    if grows and key not in who.gauges and pool in pools.SLOTS.values():
        draft.record(GaugeSet(who.id, key, pools.full(pool, 0)))
    adjust(draft, who.id, key, amount, grows)


def adjust(draft: AnyDraft, combatant: str, key: str, change: int, grows: bool = False) -> None:
    """Spend or regain some of a pool, as far as it goes, and say how many are left."""
    if gauge := draft.state.combatants[combatant].gauges.get(key):
        if grows and gauge.maximum is not None and gauge.value + change > gauge.maximum:
            gauge = replace(gauge, maximum=min(gauge.value + change, pools.MOST_USES))
        most = 1_000_000 if gauge.maximum is None else gauge.maximum
        if (value := max(0, min(gauge.value + change, most))) != gauge.value:
            draft.record(GaugeSet(combatant, key, replace(gauge, value=value)))


def begin(draft: AnyDraft, definition: d.Definition, use: Use, steps: tuple[d.Step, ...]) -> Tasks:
    definition = aiming.at_slot(definition, int(use.values.get("slot", 0)))
    using = Using(
        use=use,
        moment=moment_of_use(draft, definition, use),
        steps=steps,
        definition=replace(definition, do=(), choices=(), triggers=()),
        is_harmful=aiming.is_harmful(definition),
    )
    return about_to_use(draft.state, using)


def moment_of_use(draft: AnyDraft, definition: d.Definition, use: Use) -> Moment:
    tags, level = (*use.tags, *_tags_of_a_use(definition)), int(use.values.get("slot", 0))
    return new_moment(
        draft, Moment(use.owner, next(iter(use.targets), None), use.name, tags, level)
    )


def about_to_use(fight: AnyFight, task: Pending) -> Tasks:
    """The task, after all that may stop it. A game's handler then asks if it `goes_ahead`."""
    return [*triggered(fight, "use", task.use.owner, task.moment), task]


def goes_ahead(draft: AnyDraft, task: Pending) -> bool:
    """It says so if a trigger has cancelled it."""
    needs: Capability = "react" if "reaction" in task.use.tags else "act"
    who = draft.state.combatants.get(task.use.owner)
    if who is None or not can(draft.state, who, needs):
        return False
    if task.moment.cancelled:
        draft.record(Cancelled(who.id, task.use.name))
    return not task.moment.cancelled


def used(task: Pending) -> Announce:
    return Announce("used", task.use.owner, replace(task.moment, id=""))


def _tags_of_a_use(definition: d.Definition) -> tuple[str, ...]:
    """What an action that a spell grants does is a `spell` too, but it is not `cast`."""
    steps = definition.do
    return (
        ("cast",) * (definition.kind == "spell")
        + ("harmful",) * bool(steps and aiming.is_harmful(definition))
        + ("area",) * (definition.area is not None)
        + ("action",) * bool(steps and definition.takes == "action")
        + ("bonus",) * (definition.takes == "bonus")
        + ("attack",) * (d.Attack in map(type, steps))
    )


def take_effect(draft: AnyDraft, task: Using) -> Tasks:
    if not goes_ahead(draft, task) or (use := places.laid_out(draft, task)) is None:
        return []
    definition, everyone = task.definition, draft.state.combatants
    who = everyone[use.owner]
    named = tuple(key for key in use.targets if key in everyone)
    aim = use.aim or (everyone[named[0]].place if named else None)
    use = replace(use, targets=named, aimed_at=named, aim=aim)
    scope = Scope(draft.state, who, use.values, instance=use.instance)
    if (test := definition.targets.if_) and not (definition.area or use.answers):
        use = replace(use, targets=tuple(k for k in named if fits(test, everyone[k], scope)))
    if definition.area:
        touched = aiming.in_area(scope, definition, Aim(named, task.use.aim), task.is_harmful)
        use = replace(use, targets=tuple(one.id for one in touched), tags=(*use.tags, "area"))
    reached = tuple(key for key in use.targets if is_reached(draft.state, use, key, task.moment))
    use = replace(use, targets=reached)
    if definition.concentration:
        use = replace(use, parent=_concentrate(draft, use, task.steps))
    if definition.dismiss:
        use = replace(use, parent=_keep_up(draft, use, definition.dismiss))
    if "cast" in task.moment.tags:
        begin_casting(draft, who.id)
    return [aim_steps(draft.state, use, task.steps, task.moment), used(task)]


def is_reached(fight: AnyFight, use: Use, key: str, moment: Moment) -> bool:
    """Not if it is on another plane, or ignores this."""
    owner, who = fight.combatants[use.owner], fight.combatants[key]
    return space.share_a_plane(fight, owner, who) and not passes_over(
        fight, who, moment, use.values
    )


def _concentrate(draft: AnyDraft, use: Use, steps: tuple[d.Step, ...]) -> str:
    """A new spell ends the last."""
    relieve(draft, use.owner, CONCENTRATING)
    lasting = (d.Apply, d.Summon, d.Transform)
    is_needed = any(isinstance(step, lasting) for step in parts(steps, d.BaseStep))
    instance = instances.lasting(
        draft.state, instances.defined(draft, CONCENTRATING)[1], use, use.lasts
    )
    instance = replace(instance, parent=None, values={}, tags=(WHILE_NEEDED,) if is_needed else ())
    return afflict(draft, use.owner, replace(instance, on=use.name)).id


def _keep_up(draft: AnyDraft, use: Use, takes: Takes) -> str:
    """The parent of all that it brings, which its user has an action to end."""
    ending = d.Definition(
        f"Dismiss {use.name}"[:120], "action", takes=takes, aim="self", do=(d.End(("this",)),)
    )
    keeping = d.Definition(f"Keeping up {use.name}"[:120], "condition", grants=(ending,))
    instance = instances.lasting(draft.state, instances.defined(draft, keeping)[1], use, use.lasts)
    values = {"stacked": str(draft.seq)}  # Or it would take the place of an earlier casting's.
    return afflict(draft, use.owner, replace(instance, values=values, tags=(WHILE_NEEDED,))).id
