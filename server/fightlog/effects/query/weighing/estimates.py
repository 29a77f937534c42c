"""What steps are expected to do for their user's side, in HP.

An estimate goes by the user's own numbers, and by what anyone can see of the target: its side, its
size, its type and its conditions. A foe's health, AC, saves and defences play no part.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec

from fightlog.core.cache import remembered
from fightlog.core.notation import average, parse
from fightlog.effects.content import amounts
from fightlog.effects.content.walk import parts
from fightlog.effects.query import values
from fightlog.effects.query.loadout import Source, loadout, with_included
from fightlog.effects.query.lookup import names_in
from fightlog.effects.query.picks import actions_named
from fightlog.effects.query.predicates import holds
from fightlog.effects.query.regeneration import urgency
from fightlog.effects.query.riders import may_attack, riders_on
from fightlog.effects.query.scope import NO_MOMENT, Scope, health_of
from fightlog.effects.query.weighing.modifier_worth import SOMETIMES, share_of
from fightlog.effects.state import state_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.predicates import If, Who

USUAL_AC = 15
SAVE_FAILS = 0.5
ROUNDS_AHEAD = 3
"""Nothing counts for longer than this, as the fight may be over by then."""

_ROUNDS_TO_FALL = 3
_IN_A_ZONE = 1.5
"""How many rounds a creature stays in a zone, and how many creatures an aura reaches."""
_SQUARES_CROSSED = 2
_UNCLEAR = 0.1
"""The share of a round for a condition that is only a label, or for a trigger with no figure."""
_EACH_ROUND = frozenset({"turn_start", "turn_end", "enters"})
_DEFENSIVE = frozenset({"attacked", "would_be_hit", "was_hit", "would_take_damage"})
_TARGETS_HP = "target.hp", "target.max_hp"
_CHANGING = "hp", "_left", "size", "melee_reach", "stacks", "spent_slot", "sight", "round"
"""The ends of the names of values that do not follow from a sheet alone."""
_NO_EXCEPTION = 0.9
"""The chance of passing a `not` that cannot be seen, such as that of being immune."""
_MOST_STEPS, _DEEPEST = 300, 4
_EVIDENT = frozenset(
    {"self", "target", "any", "not", "chose", "side", "other", "has", "lacks", "can", "down"}
    | {"dead", "creature_type", "not_creature_type", "size_at_most"}
)


class _Roles(NamedTuple):
    """Whom the steps call `self` and `target`, and whether they are meant to help the target."""

    owner: AnyCombatant
    target: AnyCombatant
    values: Mapping[str, str]
    helps: bool
    depth: int = 0
    instance: Condition | None = None


class Estimate:
    """Of one use, on one of `count` targets. It is `lasting` unless somebody's gauges were read."""

    def __init__(self, fight: AnyFight, who: AnyCombatant, count: int) -> None:
        self.lasting = True
        self._fight, self._who, self._count = fight, who, count
        self._names, self._steps_left = names_in(fight), _MOST_STEPS
        self._round_hp = 8 * max(1, loadout(fight, who).profile.proficiency - 1)

    def of_action(
        self, source: Source, target: AnyCombatant, choice: str | None = None, depth: int = 0
    ) -> float:
        definition, named, steps = source.definition, source.values, source.definition.do
        usual = definition.choices[:1] if definition.must_choose else ()
        for way in [one for one in definition.choices if one.name == choice][:1] or usual:
            named = values.of_definition(definition, source.profile, named, None, way)
            named, steps = {**named, "choice": way.name.casefold()}, steps + way.do
        roles = _Roles(self._who, target, named, definition.aim != "foe", depth, source.instance)
        total = self._of_steps(steps, roles)
        for rider in riders_on(self._fight, self._who, source.name):
            riding = roles._replace(values=rider.values, depth=depth + 1)
            total += self._chance_to_hit(roles) * self._of_steps(rider.definition.do, riding)
        return total

    def _of_steps(self, steps: Iterable[d.Step], roles: _Roles) -> float:
        total = 0.0
        for step in steps:
            self._steps_left -= 1
            if self._steps_left < 0 or roles.depth > _DEEPEST:
                break
            if isinstance(step, d.RollValue):
                rolled = str(round(self._mean(step.roll, roles)))
                roles = roles._replace(values={**roles.values, step.as_: rolled})
                continue
            chance = self._chance_of(step.if_, roles)
            worth = chance * self._of_step(step, roles) if chance else 0
            if isinstance(step, d.Group) and chance < 1:
                worth += (1 - chance) * self._of_steps(step.else_, roles)
            is_done_once = step.to == "self" and not roles.depth and not _lays_a_zone(step)
            total += worth / self._count if is_done_once else worth
        return total

    def _of_step(self, step: d.Step, roles: _Roles) -> float:
        whom = roles.target if step.to in ("target", "victim") else roles.owner
        own = roles._replace(target=whom)
        sign = 1 if whom.side == self._who.side else -1
        match step:
            case d.Attack():
                hits, times = self._chance_to_hit(roles), 1.0
                if step.times:
                    times = self._mean(step.times, roles) / self._count
                hit, miss = self._of_steps(step.hit, own), self._of_steps(step.miss, own)
                return times * (hits * hit + (1 - hits) * miss)
            case d.Save() | d.Check():
                fail, succeed = self._of_steps(step.fail, own), self._of_steps(step.succeed, own)
                if isinstance(step, d.Save) and step.half:
                    harms = (one for one in step.fail if isinstance(one, d.Damage))
                    succeed += self._of_steps(harms, own) / 2
                return SAVE_FAILS * fail + (1 - SAVE_FAILS) * succeed
            case d.Damage():
                harm = max(0, self._mean(step.damage, roles))
                harm *= urgency(self._fight, whom, (step.type,)) if sign < 0 else 1
                return -sign * harm + self._of_steps(step.then, own)
            case d.Heal():
                return sign * self._of_healing(step, own)
            case d.Stabilise():
                return sign * whom.down * (not whom.condition("Stable"))
            case d.Apply():
                return self._of_apply(step, roles, whom)
            case d.End():
                return self._of_ending(step.end, own)
            case d.Deed(deed="escape"):
                return SAVE_FAILS * self._of_ending(("this",), own._replace(target=roles.owner))
            case d.Group():
                return self._of_group(step, own)
            case d.Ask():
                return self._of_steps(step.options[0].do, own)
            case d.UseAction():
                named = actions_named(self._fight, self._who, step.use)
                legal = (one for one in named if may_attack(self._fight, self._who, one.name, whom))
                each = (self.of_action(one, whom, depth=roles.depth + 1) for one in legal)
                return max(each, default=0)
            case d.Pick():
                is_for_it = step.pick.side in (None, "ally" if sign > 0 else "foe")
                return self._of_steps(step.do, own) if is_for_it else self._round_hp / 2
            case d.PickNumber():
                picked = {"picked": str(round(self._mean(step.up_to, own)))}
                return self._of_steps(step.do, own._replace(values={**own.values, **picked}))
            case d.PickWeapon() | d.PickKind():
                return self._of_steps(step.do, own)
            case d.Transform() if not step.keeps_hp and whom.id not in state_of(self._fight).shapes:
                is_meant = roles.helps == (sign > 0)
                return self._round_of(whom) * ROUNDS_AHEAD / 2 * (1 if is_meant else -1)
            case d.Summon():
                return self._round_hp * ROUNDS_AHEAD / self._count
            case d.Drop() | d.Leave():
                return -sign * self._round_of(whom) * _ROUNDS_TO_FALL * (not whom.down)
            case d.ActAgain():
                return sign * self._round_hp
            case d.Delay() | d.Move() if whom.side != self._who.side:
                return 1
        return 0

    def _of_group(self, step: d.Group, roles: _Roles) -> float:
        worth = self._of_steps(step.do, roles)
        if step.times:
            worth *= self._mean(step.times, roles)
        if step.up_to_hp:
            usual_hp = _ROUNDS_TO_FALL * self._round_of(roles.target) * self._count
            worth *= min(1, self._mean(step.up_to_hp, roles) / usual_hp) ** 2
        return worth / self._count if step.shares else worth

    def _of_healing(self, step: d.Heal, roles: _Roles) -> float:
        """To raise the fallen also wins back a round of theirs."""
        amount, whom = max(0, self._mean(step.heal, roles)), roles.target
        if step.temporary or roles.depth:
            return amount / 2
        self.lasting = False
        health = health_of(whom) if whom.side == self._who.side else None
        healed = min(amount, health.missing if health else 0)
        return 2 * healed + self._round_hp if whom.down and amount else healed

    def _of_apply(self, step: d.Apply, roles: _Roles, whom: AnyCombatant) -> float:
        what = step.apply
        name = what if isinstance(what, str) else what.name
        if whom.down or whom.condition(name):
            return 0
        definition = self._names.condition(what) if isinstance(what, str) else what
        is_for_good = definition and definition.plane and not (step.lasts or step.until)
        if is_for_good and whom.side == self._who.side:
            return 0  # It would never come back, and the fight would never end.
        helps = roles.helps or whom is roles.owner
        worth = self._of_condition(definition, roles._replace(helps=helps), whom)
        then = self._of_steps(step.then, roles._replace(target=whom))
        return worth * _rounds_of(step, definition) + then

    def _of_ending(self, names: Iterable[str], roles: _Roles) -> float:
        ended, whom, total = {name.casefold() for name in names}, roles.target, 0.0
        for held in whom.conditions:
            is_this = "this" in ended and held is roles.instance
            definition = self._names.of_instance(held)
            tags = *held.tags, *(definition.tags if definition else ())
            if is_this or not ended.isdisjoint((held.name.casefold(), *tags)):
                self.lasting = False
                giver = self._fight.combatants.get(held.source or "")
                helps = giver is not None and giver.side == whom.side
                given = roles._replace(values=held.values, helps=helps)
                worth = self._of_condition(definition, given, whom)
                total -= worth or -_UNCLEAR * (whom.side == self._who.side and not helps)
        return total * ROUNDS_AHEAD

    def _of_condition(
        self, definition: d.Definition | None, roles: _Roles, bearer: AnyCombatant
    ) -> float:
        """For one round."""
        whole, round_hp = with_included(self._names, definition), self._round_of(bearer)
        own = _Roles(bearer, bearer, roles.values, roles.helps, roles.depth + 1)
        modifiers = [modifier for one in whole for modifier in one.modifiers]
        share = share_of(modifiers, lambda amount: self._mean(amount, own), round_hp)
        triggers = [trigger for one in whole for trigger in one.triggers]
        each_round = [one for one in triggers if not _EACH_ROUND.isdisjoint(one.on)]
        zones = [one.zone for one in whole if one.zone]
        if any(one.controls for one in whole):
            share = -2
        elif any(one.plane for one in whole):
            share = _UNCLEAR if roles.helps else -1
        elif not (modifiers or zones or each_round):
            guards = any(not _DEFENSIVE.isdisjoint(one.on) for one in triggers)
            share = _UNCLEAR * (2 if guards else 0.3) if roles.helps else -_UNCLEAR
        if share < 0 and "act" in loadout(self._fight, bearer).cannot:
            share *= _UNCLEAR
        total = share * round_hp * (1 if bearer.side == self._who.side else -1)
        total += sum(self._of_steps(one.do, own) for one in each_round)
        total += sum(self._of_zone(zone, roles, bearer) for zone in zones)
        if bearer is self._who and roles.target.side != bearer.side:
            grants = [grant for one in whole for grant in one.grants if grant.takes != "action"]
            at_the_foe = own._replace(target=roles.target, helps=False)
            best = max((self._of_steps(one.do, at_the_foe) for one in grants), default=0)
            total += best / self._count
        return total

    def _of_zone(self, zone: d.Zone, roles: _Roles, bearer: AnyCombatant) -> float:
        """One that is laid is weighed on the target. An aura is weighed as if on its bearer."""
        gives = self._names.condition(zone.gives) if isinstance(zone.gives, str) else zone.gives
        if roles.depth >= _DEEPEST:
            return 0
        side = zone.affects.side if zone.affects else None
        inner = roles._replace(helps=side == "ally", depth=roles.depth + 1)
        if not zone.follows:
            caught = roles.target
            given = self._of_condition(gives, inner, caught) if gives else 0
            crossing = self._of_steps(zone.each_square, inner._replace(owner=caught))
            return (given + _SQUARES_CROSSED * crossing) * _IN_A_ZONE / ROUNDS_AHEAD
        reached = {"ally": _IN_A_ZONE, "foe": -_IN_A_ZONE, None: 0}[side]
        return reached * self._of_condition(gives, inner, bearer) if gives else 0

    def _round_of(self, other: AnyCombatant) -> float:
        """What it does in a round: as much as the user does, or more if it is larger."""
        return self._round_hp * (1 + max(0, other.size - self._who.size) / 2)

    def _chance_of(self, test: If | None, roles: _Roles) -> float:
        if test is None:
            return 1
        if not _is_evident(test):
            rest = _but_its_exception(test)
            return _NO_EXCEPTION * self._chance_of(rest, roles) if test.not_ else SOMETIMES
        return holds(
            test, Scope(self._fight, roles.owner, roles.values, NO_MOMENT, roles.target.id)
        )

    def _chance_to_hit(self, roles: _Roles) -> float:
        return min(0.95, max(0.05, (21 + self._mean("attack_bonus", roles) - USUAL_AC) / 20))

    def _mean(self, amount: str, roles: _Roles) -> float:
        """The user's own numbers stand in for anyone else's, but for a friend's HP."""

        def lookup(name: str) -> str:
            self.lasting &= not name.endswith(_CHANGING)
            is_known = name in _TARGETS_HP and roles.target.side == self._who.side
            whose = roles.target if is_known else self._who
            return Scope(self._fight, whose, roles.values).value(name.rpartition(".")[2])

        return _average(amounts.resolve(amount, lookup))


@lru_cache(4096)
def _average(notation: str) -> float:
    return average(parse(notation))


@remembered
def _is_evident(test: If) -> bool:
    tests = *parts(test, If), *parts(test, Who)
    return all(msgspec.to_builtins(one).keys() <= _EVIDENT for one in tests)


@remembered
def _but_its_exception(test: If) -> If:
    return msgspec.structs.replace(test, not_=None)


def _lays_a_zone(step: d.Step) -> bool:
    return isinstance(step, d.Apply) and not isinstance(step.apply, str) and bool(step.apply.zone)


def _rounds_of(step: d.Apply, definition: d.Definition | None) -> float:
    """One that outlasts its cause, as Prone does, is soon shaken off."""
    is_brief = definition is not None and bool(definition.ends_on or definition.outlasts)
    if step.until or is_brief:
        return 1
    number, _, unit = (step.lasts or "1 minute").removesuffix("s").partition(" ")
    rounds = int(number) * {"tick": 1 / 6, "round": 1}.get(unit, ROUNDS_AHEAD)
    return min(rounds, 1 / (1 - SAVE_FAILS) if step.save_ends else ROUNDS_AHEAD)
