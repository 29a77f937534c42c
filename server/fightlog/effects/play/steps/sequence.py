"""Doing the steps of a definition, one at a time."""

from itertools import accumulate

from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.content.checks import MOST_REPEATS
from fightlog.effects.content.walk import parts
from fightlog.effects.game import Tasks, game_of
from fightlog.effects.play import actions, damage, dice, instances, rolls
from fightlog.effects.play.steps import changes, creatures, deeds, endings, movement
from fightlog.effects.query import aiming, picks, pools
from fightlog.effects.query.loadout import loadout
from fightlog.effects.query.predicates import holds
from fightlog.effects.query.scope import Scope, in_hp, scope_of_use
from fightlog.scene.rules.actions import show
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.events import Tallied, ValueRolled
from fightlog_schemas.effects.work import Asking, DoSteps, Moment, Roll, Task, Use
from fightlog_schemas.terms import Term, Total

_NEEDS_NO_TARGET = d.Summon, d.Change, d.RollValue, d.Ask, d.Gm, d.Pick, d.PickKind
_HIGHEST_TALLY = 1_000_000


def do_steps(draft: AnyDraft, task: DoSteps) -> Tasks:
    use, steps = task.use, task.steps
    if not steps or use.owner not in draft.state.combatants:
        return []
    step, rest = steps[0], steps[1:]
    if (
        use.spreads
        and isinstance(step, d.UseAction)
        and picks.is_aimed_at_one(draft.state, draft.state.combatants[use.owner], step)
    ):
        in_turn = replace(use, targets=use.targets[1:] + use.targets[:1])
        return [*_do(draft, use, step), *_then(in_turn, rest)]
    # The rest of a multiattack is not done more often for its having more targets.
    now = replace(use, targets=use.targets[:1]) if use.spreads else use
    if isinstance(step, d.Damage):
        blow = _blow_at_start_of(steps)
        return [*_deal(draft.state, now, blow), *_then(replace(use, extra=()), steps[len(blow) :])]
    if isinstance(step, d.RollValue):
        return _then(_with_roll(draft, use, step), rest)
    if isinstance(step, d.Tally):
        return _then(_with_tally(draft, use, step), rest)
    return [*_do(draft, now, step), *_then(use, rest)]


def _then(use: Use, steps: tuple[d.Step, ...]) -> list[Task]:
    return [DoSteps(use, steps)] if steps else []


def recipients(fight: AnyFight, use: Use, step: d.BaseStep) -> dict[bool, list[AnyCombatant]]:
    """Those whom a step is to be done to, by whether its `if` holds of them."""
    found: dict[bool, list[AnyCombatant]] = {True: [], False: []}
    for who, scope in _addressed(fight, use, step):
        found[holds(step.if_, scope)].append(who)
    return found


def _addressed(fight: AnyFight, use: Use, step: d.BaseStep) -> list[tuple[AnyCombatant, Scope]]:
    found = []
    for target in use.targets if step.to == "target" else (None,):
        scope = scope_of_use(fight, use, target)
        if who := scope.who(step.to):
            found.append((who, scope))
    return found


def _ids(some: list[AnyCombatant]) -> tuple[str, ...]:
    return tuple(who.id for who in some)


def _do(draft: AnyDraft, use: Use, step: d.Step) -> Tasks:
    fight = draft.state
    scope, found = scope_of_use(fight, use), recipients(fight, use, step)
    some = found[True]
    if isinstance(step, d.Group):
        return [
            *_group(draft, scope, use, step, some),
            *(_then(replace(use, targets=_ids(found[False])), step.else_) if found[False] else ()),
        ]
    if not (
        some or (isinstance(step, _NEEDS_NO_TARGET) and not use.targets and holds(step.if_, scope))
    ):
        return []
    match step:
        case d.Attack():
            count = min(scope.number(step.times), MOST_REPEATS) if step.times else len(some)
            return [
                rolls.attack_roll(fight, use, step, some[n % len(some)].id) for n in range(count)
            ]
        case d.Save():
            return _saves(
                scope, replace(use, targets=_ids(some)), replace(step, to="target", if_=None)
            )
        case d.Check():
            return checks(scope, use, step, some)
        case d.Heal():
            return damage.heal(draft, use, step, some)
        case d.Ask() | d.PickWeapon() | d.PickKind() if some and _is_asked_for_each(step):
            return [Asking(replace(use, targets=(who.id,)), step) for who in some]
        case d.Ask() | d.Gm() | d.Pick() | d.PickNumber() | d.PickKind() | d.UseAction():
            return [Asking(replace(use, targets=_ids(some)), step)]
        case d.Change():
            changes.change(draft, use, step, scope)
        case d.Summon():
            return creatures.summon(draft, use, step, scope)
        case _:
            return [task for who in some for task in _do_to(draft, use, step, who.id)]
    return []


def _do_to(draft: AnyDraft, use: Use, step: d.Step, key: str) -> Tasks:
    fight, game = draft.state, game_of(draft.state)
    who, scope = (
        fight.combatants[key],
        scope_of_use(fight, use, key if step.to == "target" else None),
    )
    match step:
        case d.Apply():
            return instances.apply(draft, use, step, who)
        case d.End():
            return endings.end(draft, use, step, who, scope)
        case d.Drop():
            return damage.drop(draft, use, who, step.drop == "dead")
        case d.Leave():
            creatures.leave(draft, key)
        case d.Reveal():
            (game.reveal or show)(draft, who)
        case d.Deed():
            return deeds.do_deed(draft, use, step, who)
        case d.MaxHp():
            damage.change_maximum(draft, use, who, scope.number(step.max_hp))
        case d.Stabilise() if game.stabilise and who.down and not game.is_dead(who):
            game.stabilise(draft, who)
        case d.Move():
            return movement.move(draft, use, step, who, scope)
        case d.Transform():
            return creatures.transform(draft, use, who, step, scope)
        case d.Spend():
            actions.adjust(
                draft, key, pools.gauge_named(who, step.spend), -scope.number(step.amount)
            )
        case d.Regain():
            actions.regain(draft, who, step.regain, scope.number(step.amount), step.grows)
        case d.Delay() if game.delay and not who.down:
            ticks = max(-1000, min(scope.number(step.delay), 1000))
            game.delay(draft, who, Total.of(Term(use.name, ticks, use.rule)))
        case d.ActAgain() if game.act_again and not who.down:
            return game.act_again(draft, who) or ()
    return []


def _blow_at_start_of(steps: tuple[d.Step, ...]) -> tuple[d.Damage, ...]:
    blow: tuple[d.Damage, ...] = ()
    for step in steps:
        if not isinstance(step, d.Damage) or step.to != steps[0].to:
            break
        blow += (step,)
    return blow


def _deal(fight: AnyFight, use: Use, blow: tuple[d.Damage, ...]) -> Tasks:
    """Its dice are rolled once, and then it is done again to land them on each target."""
    struck = _addressed(fight, use, blow[0])
    if use.rolled_for != blow:
        harms = damage.harms_of(fight, use, blow) if struck else []
        return [damage.blow(fight, replace(use, rolled_for=blow), harms, blow)] if harms else []
    following = []
    for who, scope in struck:
        applying = [number for number, step in enumerate(blow) if holds(step.if_, scope)]
        if applying:
            harms = [harm for harm in use.rolled if harm.step is None or harm.step in applying]
            then = tuple(step for number in applying for step in blow[number].then)
            hurt = damage.hurt(use, who.id, harms, then)
            if any(blow[number].spares for number in applying):
                spared = replace(hurt.moment, leaves_hp=Term(use.name, 1, use.rule))
                hurt = replace(hurt, moment=spared)
            following.append(hurt)
    return following


def _saves(scope: Scope, use: Use, step: d.Save) -> Tasks:
    """Its damage is rolled first, once for them all."""
    first = next((at for at, one in enumerate(step.fail) if isinstance(one, d.Damage)), None)
    blow = () if first is None else _blow_at_start_of(step.fail[first:])
    if (
        blow
        and use.rolled_for != blow
        and (harms := damage.harms_of(scope.fight, rolls.as_save(use), blow))
    ):
        return [
            damage.blow(scope.fight, replace(rolls.as_save(use), rolled_for=blow), harms, (step,))
        ]
    dc = dc_of(scope, use, step.dc)
    return [rolls.save_roll(use, step, key, dc) for key in use.targets]


def checks(scope: Scope, use: Use, step: d.Check, some: list[AnyCombatant]) -> list[Roll]:
    held = loadout(scope.fight, scope.owner)
    own = (one.definition.ability for one in held.sources if one.name == use.name)
    casting = next(own, None) or held.profile.casting
    step = replace(step, check=step.check.casefold().replace("casting", casting))
    dc = dc_of(scope, use, step.dc)
    if not step.by_you:
        return [rolls.check_roll(use, step, who.id, dc) for who in some]
    roll = rolls.check_roll(use, step, use.owner, dc)
    return [replace(roll, moment=replace(roll.moment, victim=who.id)) for who in some]


def dc_of(scope: Scope, use: Use, own: str | None) -> Total:
    if own is None and use.dc:
        return use.dc
    return Total.of(*amounts.as_terms(own or "10", scope.value, "DC", use.rule))


def _group(
    draft: AnyDraft, scope: Scope, use: Use, step: d.Group, some: list[AnyCombatant]
) -> Tasks:
    if step.up_to_hp:
        some = _weakest(draft.state, some, scope.number(step.up_to_hp))
    if step.shares and some:
        each, extra = divmod(scope.number(step.shares), len(some))
        shares = ((who, each + (number < extra)) for number, who in enumerate(some))
        return [
            DoSteps(
                replace(use, targets=(who.id,), values=use.values | {step.shares: str(n)}), step.do
            )
            for who, n in shares
            if n > 0
        ]
    if not (some or (not use.targets and holds(step.if_, scope))):
        return []
    targets = _ids(some)
    if step.around or step.over:
        if not (targets := _caught(scope, use, step, some)):
            return []
        use = replace(use, spreads=False)
        use = use if step.at_random else replace(use, tags=(*use.tags, "area"))
    if step.at_random and len(targets) > 1:
        targets = (targets[dice.throw(draft, use.owner, "table", f"1d{len(targets)}").value - 1],)
    if step.times:
        times = min(scope.number(step.times), MOST_REPEATS)
        return [DoSteps(replace(use, targets=(k,)), step.do) for k in targets for _ in range(times)]
    return _then(replace(use, targets=targets), step.do)


def _caught(scope: Scope, use: Use, step: d.Group, some: list[AnyCombatant]) -> tuple[str, ...]:
    inside = [*some] if step.with_centre else []
    if step.over:
        inside += aiming.caught(scope, step.over, use.aimed_at, use.aim, around=None)
    if burst := step.around:
        inside += (one for who in some for one in aiming.caught(scope, burst, (), None, around=who))
        # As with an action's area, friends are taken to have stood clear of its user.
        if not scope.fight.grid and _ids(some) == (use.user,) and aiming.threaten(step.do):
            inside = [one for one in inside if one is some[0] or one.side != some[0].side]
    moment = Moment(use.user, None, use.name, use.tags)
    return tuple(
        key
        for key in dict.fromkeys(_ids(inside))
        if actions.is_reached(scope.fight, use, key, moment)
    )


def _weakest(fight: AnyFight, some: list[AnyCombatant], most_hp: int) -> list[AnyCombatant]:
    def hp(who: AnyCombatant) -> int:
        return health.value if (health := in_hp(fight, who)) else 0

    ordered = sorted(some, key=hp)
    sums = accumulate(map(hp, ordered))
    return [who for who, so_far in zip(ordered, sums, strict=True) if so_far <= most_hp]


def _with_roll(draft: AnyDraft, use: Use, step: d.RollValue) -> Use:
    scope = scope_of_use(draft.state, use)
    if not holds(step.if_, scope):
        return use
    total = dice.throw_amount(draft, use.owner, "table", step.roll, scope, use.rule)
    draft.record(ValueRolled(use.owner, use.name, total, use.rule, owed_to=use.owed_to))
    return replace(use, values={**use.values, step.as_: str(total.value)})


def _with_tally(draft: AnyDraft, use: Use, step: d.Tally) -> Use:
    scope = scope_of_use(draft.state, use)
    if (instance := scope.held()) is None or not holds(step.if_, scope):
        return use
    count = int(instance.values.get(step.tally, 0)) + scope.number(step.by)
    count = max(-_HIGHEST_TALLY, min(count, _HIGHEST_TALLY))
    draft.record(Tallied(use.owner, instance.id, step.tally, count))
    return replace(use, values={**use.values, step.tally: str(count)})


def _is_asked_for_each(step: d.Ask | d.PickWeapon | d.PickKind) -> bool:
    """Each target takes a shape of its own, but a summons comes once."""
    if isinstance(step, d.PickKind):
        return any(parts(step.do, d.Transform))
    return isinstance(step, d.PickWeapon) or step.of == "target"
