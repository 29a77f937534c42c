"""How good an action looks, in HP, from its steps. It uses nothing that a foe keeps secret."""

from collections.abc import Iterable, Sequence

from fightlog.core.notation import average, parse
from fightlog.effects.content import amounts
from fightlog.effects.query import aiming, space
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import Source, action_named
from fightlog.effects.query.riders import riders_on
from fightlog.effects.query.scope import NO_MOMENT, Scope, health_of, scope_of_source
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.effects import definitions as d

USUAL_AC = 15
SAVE_FAILS = 0.5
CONDITION_HP = 3.0
"""A condition, or anything else that is no number, is taken to be as good as this much damage."""
FOES_FOR_A_FRIEND = 2
"""Harming one friend undoes the good of harming this many foes."""
_TARGETS_TRIED = 4
_FEET_FOR_A_TARGET = {"cone": 10, "line": 30, "wall": 30}
"""With no grid, how much of an area's size it takes to catch one more. For other shapes it is 5."""


def worth_on(fight: AnyFight, who: AnyCombatant, source: Source, target: AnyCombatant) -> float:
    """What one use is expected to do to one target, be that harm or help."""
    scope = scope_of_source(fight, who, source, NO_MOMENT, target.id)
    return _worth_with_riders(source, scope, depth=0)


def worth_of(fight: AnyFight, who: AnyCombatant, source: Source, aim: Aim) -> float:
    """To its user's side, over all that it touches and that its user knows of."""
    harmful, total = aiming.is_harmful(source.definition), 0.0
    for target in aiming.touched(fight, who, source, aim):
        if space.locates(who, target):
            is_meant = (target.side != who.side) == harmful
            total += worth_on(fight, who, source, target) * (1 if is_meant else -FOES_FOR_A_FRIEND)
    return total


def best_aim(
    fight: AnyFight, who: AnyCombatant, source: Source, among: Sequence[AnyCombatant] | None = None
) -> tuple[Aim, float] | None:
    """With what that is worth. It is `among` these, the likeliest first, or else those in range."""
    definition, area = source.definition, source.definition.area
    if among is None:
        feet, meant = aiming.reach_ft(definition), aiming.candidates(fight, who, source)
        among = [one for one in meant if space.near(fight, who, one, feet)]
    if area and fight.grid:
        aims = [Aim((one.id,)) for one in among[:_TARGETS_TRIED]]
    else:
        most = aiming.most_targets(fight, who, source)
        most = -(-area.size_ft // _FEET_FOR_A_TARGET.get(area.shape, 5)) if area else most
        tried = among if definition.aim == "ally" else among[: most + _TARGETS_TRIED]
        some = sorted(tried, key=lambda one: -worth_on(fight, who, source, one))
        chosen: list[AnyCombatant] = []
        for one in some:
            if len(chosen) < most and aiming.are_together(definition, (*chosen, one)):
                chosen.append(one)
        aims = [Aim(tuple(one.id for one in chosen))] if chosen else []
    weighed = ((aim, worth_of(fight, who, source, aim)) for aim in aims)
    return max(weighed, key=lambda one: one[1], default=None)


def _worth_with_riders(source: Source, scope: Scope, depth: int) -> float:
    total = _worth(source.definition.do, scope, depth)
    for rider in riders_on(scope.fight, scope.owner, source.name):
        own = scope_of_source(scope.fight, scope.owner, rider, NO_MOMENT, scope.target)
        total += _chance_to_hit(scope) * _worth(rider.definition.do, own, depth + 1)
    return total


def _chance_to_hit(scope: Scope) -> float:
    return min(0.95, max(0.05, (21 + scope.number("attack_bonus") - USUAL_AC) / 20))


def _mean(amount: str, scope: Scope) -> float:
    return max(0.0, average(parse(amounts.resolve(amount, scope.value))))


def _worth(steps: Iterable[d.Step], scope: Scope, depth: int) -> float:
    return sum(_worth_of_step(step, scope, depth) * (0.5 if step.if_ else 1) for step in steps)


def _worth_of_step(step: d.Step, scope: Scope, depth: int) -> float:
    def of(steps: Iterable[d.Step]) -> float:
        return _worth(steps, scope, depth)

    target = scope.who(step.to) or scope.owner
    match step:
        case d.Attack():
            hits = _chance_to_hit(scope)
            return scope.number(step.times or "1") * (
                hits * of(step.hit) + (1 - hits) * of(step.miss)
            )
        case d.Save() | d.Check():
            halves = isinstance(step, d.Save) and step.half
            half = of(one for one in step.fail if isinstance(one, d.Damage)) / 2 if halves else 0
            return SAVE_FAILS * of(step.fail) + (1 - SAVE_FAILS) * (half + of(step.succeed))
        case d.Damage():
            return _mean(step.damage, scope) * (-1 if step.to == "self" else 1) + of(step.then)
        case d.Heal() if not step.temporary:
            health = health_of(target)
            healed = min(_mean(step.heal, scope), health.missing if health else 0)
            return healed * (3 if target.down else 1)
        case d.Heal():
            return _mean(step.heal, scope) / 2
        case d.Apply():
            name = step.apply if isinstance(step.apply, str) else step.apply.name
            return 0 if target.condition(name) or target.down else CONDITION_HP + of(step.then)
        case d.Drop() | d.Leave():
            return 10 * CONDITION_HP
        case d.End():
            return CONDITION_HP * any(map(target.condition, step.end))
        case d.Deed(deed="escape"):
            return CONDITION_HP
        case d.Group():
            return of(step.do)
        case d.Ask():
            return of(step.options[0].do)
        case d.UseAction() if not depth and (
            used := action_named(scope.fight, scope.owner, step.use)
        ):
            inner = scope_of_source(scope.fight, scope.owner, used, NO_MOMENT, scope.target)
            return _worth_with_riders(used, inner, depth + 1)
        case d.Summon() | d.Transform() | d.ActAgain():
            return 3 * CONDITION_HP
        case d.Delay() | d.Move() if step.to == "target" and target is not scope.owner:
            return 1
    return 0
