"""How one combatant would use each of its actions, and how good each looks (CB-5).

It goes by what its own side knows: never by a foe's sheet, health or plan, nor by a hidden foe.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import CONCENTRATING, HP, is_dead, nearby
from fightlog.effects import LONGEST_LIST, Aim, Source, parts
from fightlog.rulesets.candlebre.clock.declaring import plan_of
from fightlog.rulesets.candlebre.clock.movement import TICKS_A_ROUND, in_range
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.combat import areas
from fightlog.rulesets.candlebre.combat.actions import as_action, nature_of, source_of
from fightlog.rulesets.candlebre.state import Combatant, Fight, state_of
from fightlog.rulesets.candlebre.tactics import aims, distance, rating
from fightlog.scene import body_of, remembered
from fightlog.scene.board import Body
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.combatants import TEMPORARY_HP
from fightlog_schemas.effects import definitions as d

ENOUGH_FOES = 2
"""An area of limited use is kept until it would catch this many, or all that there are."""
BADLY_HURT = 0.5
"""Nobody with this share of their HP is worth healing yet."""
_HEALING = 2
"""HP given to the badly hurt keep somebody fighting, so they count for more than HP dealt."""
_HP_A_SLOT_LEVEL = 1.5
_LEAST_BONUS_HP = 2
_AN_ESCAPE_HP = 15
_IN_THE_FIGHT_FT = 120


class Option(NamedTuple):
    """`worth` is in HP. `rate` is that for each tick, for an action that takes time."""

    source: Source
    plan: Plan
    worth: float
    rate: float

    @property
    def is_bonus(self) -> bool:
        return self.source.definition.takes == "bonus"


class Tactics:
    """`foes` are those that it knows of, the likeliest target first."""

    def __init__(self, fight: Fight, who: Combatant, foes: Sequence[Combatant]) -> None:
        self._fight, self._who, self._foes = fight, who, foes
        self._held = effects.loadout(fight, who)
        self._plans: dict[str, Plan | None] = {}

    @cached_property
    def allies(self) -> list[Combatant]:
        """The nearest first, and itself last."""
        who, everyone = self._who, self._fight.combatants.values()
        living = [one for one in everyone if one.side == who.side and not is_dead(one)]
        living = [one for one in living if nearby.can_aim_at(self._fight, who, one)]
        feet = nearby.distances_ft(who, living)
        return sorted(living, key=lambda ally: (ally.id == who.id, feet[ally.id]))

    @cached_property
    def options(self) -> list[Option]:
        """All that are worth doing, the best first. Only the best may take its concentration."""
        usable = self.usable(self._is_tempting)
        found = [option for source in usable if (option := self._option(source))]
        focused = [one for one in found if one.source.definition.concentration]
        best = max(focused, key=lambda one: one.worth, default=None)
        kept = (one for one in found if one is best or not one.source.definition.concentration)
        return sorted(kept, key=lambda one: -one.rate)

    def best(self, *, bonus: bool) -> Option | None:
        return next((one for one in self.options if one.is_bonus == bonus), None)

    def usable(self, wanted: Callable[[d.Definition], bool] = bool) -> Iterator[Source]:
        """Its actions, and its bonus actions unless it has declared one."""
        fight, who = self._fight, self._who
        for source in self._held.actions.values():
            takes = source.definition.takes
            is_open = takes == "action" or (takes == "bonus" and not state_of(fight, who).bonus)
            if is_open and wanted(source.definition):
                source = as_action(fight, who, source) if takes == "action" else source
                if not effects.why_not_use(fight, who, source):
                    yield source

    def targets(self, source: Source) -> Sequence[Combatant]:
        fight, who, definition = self._fight, self._who, source.definition
        targets = [who] if definition.aim == "self" else self._foes
        targets = self.allies if definition.aim == "ally" else targets
        if nature_of(definition).raises:
            dead = (o for o in fight.combatants.values() if o.side == who.side and is_dead(o))
            targets = [*targets, *dead]
        if definition.targets.if_ or self._held.riders or self._held.spares:
            targets = [one for one in targets if effects.may_target(fight, who, source, one)]
        if definition.takes == "bonus" and definition.aim != "place":
            feet = effects.furthest_ft(definition)
            targets = [one for one in targets if nearby.within(fight, who, one, feet)]
        return targets

    def plan(self, source: Source) -> Plan | None:
        """Its likeliest use, be that worth anything or not."""
        if source.name not in self._plans:
            definition, aim = source.definition, self._aim(source, self.targets(source))
            self._plans[source.name] = plan_of(self._who, definition, aim) if aim else None
        return self._plans[source.name]

    def backing_away(self, option: Option) -> Plan | None:
        """A spell from further off, with a walk that is over before the delay is.

        One with a foe beside it stays, since to leave would only give that foe a free blow.
        """
        fight, who, (source, plan, *_) = self._fight, self._who, option
        if not (fight.grid and distance.is_cast_from_afar(source.definition)):
            return None
        if not SQUARE_FT < distance.nearest_ft(who, self._foes) <= distance.TOO_NEAR_FT:
            return None
        ticks = min(rating.usual_ticks(fight, who, source), TICKS_A_ROUND)
        feet = int(effects.speed_ft(fight, who) * ticks / TICKS_A_ROUND)
        mark = Body(*plan.aim) if isinstance(plan.aim, tuple) else body_of(self._mark(plan))
        keeping = (mark, source.definition.range_ft) if mark else None
        square = distance.refuge(fight, who, self._foes, feet, keeping)
        return replace(plan, to=square) if square else None

    @cached_property
    def _soon(self) -> Fight:
        return areas.with_friends_moved_on(self._fight, self._who)

    @cached_property
    def _is_concentrating(self) -> bool:
        """Or about to be."""
        bonus = state_of(self._fight, self._who).bonus
        coming = source_of(self._fight, self._who, bonus.plan) if bonus else None
        return bool(
            self._who.condition(CONCENTRATING) or (coming and coming.definition.concentration)
        )

    @cached_property
    def _faces_a_foe(self) -> bool:
        foes = self._foes[: aims.FOES_TRIED]
        return any(nearby.within(self._fight, self._who, foe, _IN_THE_FIGHT_FT) for foe in foes)

    @cached_property
    def _has_a_patient(self) -> bool:
        return any(
            _is_badly_hurt(ally)
            for ally in self._fight.combatants.values()
            if ally.side == self._who.side
        )

    def _is_tempting(self, definition: d.Definition) -> bool:
        """A quick first look. It does not dodge for ever, nor spend with no foe in sight."""
        if definition.concentration and self._is_concentrating:
            return False
        is_at_will = not (definition.concentration or effects.gauge_of(self._who, definition))
        if effects.is_harmful(definition):
            is_free = is_at_will or nature_of(definition).plain
            return bool(self._foes) and (is_free or self._faces_a_foe)
        if nature_of(definition).heals:
            return self._has_a_patient
        if is_at_will and definition.takes == "action" and _is_a_boost(definition):
            return False
        return self._faces_a_foe or _is_a_way_out(definition)

    def _aim(self, source: Source, targets: Sequence[Combatant]) -> Aim | None:
        fight, who, definition = self._fight, self._who, source.definition
        if definition.aim == "place" and not definition.area and fight.board:
            return aims.best_place(fight, who, source, targets)
        if not targets:
            return Aim() if definition.aim == "place" and not fight.board else None
        if definition.area and definition.aim != "self" and fight.grid:
            return aims.safest_aim(fight, self._soon, who, definition, targets).aiming
        if definition.aim == "ally":
            if _is_a_boost(definition) and definition.range_ft <= SQUARE_FT:
                targets = [one for one in targets if one.id == who.id] or targets
            elif nature_of(definition).heals:
                targets = sorted(targets, key=_share_of_hp)
            best = effects.best_aim(fight, who, source, targets[:LONGEST_LIST])
            return best[0] if best else None
        # Several blows go to one foe unless their owner spreads them.
        if definition.area or definition.targets.count == "1" or _is_a_volley(definition):
            return Aim((targets[0].id,))
        chosen, most = list[Combatant](), effects.most_targets(fight, who, source)
        for one in targets[:LONGEST_LIST]:
            if len(chosen) < most and effects.are_together(definition, (*chosen, one)):
                chosen.append(one)
        return Aim(tuple(one.id for one in chosen))

    def _option(self, source: Source) -> Option | None:
        fight, who, definition = self._fight, self._who, source.definition
        if (plan := self.plan(source)) is None:
            return None
        good = self._worth(source, plan)
        if effects.takes_a_slot(definition):
            good -= _HP_A_SLOT_LEVEL * effects.slots_left(who, definition)[0]
        if definition.takes == "bonus":
            is_good = good >= _LEAST_BONUS_HP and in_range(fight, who, plan)
            return Option(source, plan, good, good) if is_good else None
        if good <= 0:
            return None
        return Option(source, plan, good, rating.rate(fight, who, source, good, self._mark(plan)))

    def _worth(self, source: Source, plan: Plan) -> float:
        fight, who, definition = self._fight, self._who, source.definition
        if distance.is_a_teleport(definition):
            is_a_caster = any(
                distance.is_cast_from_afar(one.definition) for one in self._held.actions.values()
            )
            return _AN_ESCAPE_HP * (is_a_caster and plan.aim not in (None, who.place))
        there = areas.with_user_in_position(fight, who, plan) if definition.area else fight
        touched = effects.affected(there, there.combatants[who.id], source, plan.aiming)
        touched = [one for one in touched if nearby.can_aim_at(fight, who, one)]
        foes = [one for one in touched if one.side != who.side and not one.down]
        friends = [one for one in touched if one.side == who.side]
        if definition.area and effects.is_harmful(definition):
            is_wide = fight.grid and definition.area.size_ft > SQUARE_FT
            is_limited = is_wide and effects.gauge_of(who, definition)
            if friends or (is_limited and len(foes) < min(ENOUGH_FOES, len(self._foes))):
                return 0
            if self._soon is not fight and areas.friends_in_the_way(self._soon, who, plan):
                return 0
        elif any(effects.worth_on(fight, who, source, one) < 0 for one in friends):
            return 0
        elif not who.unseen and any(one.unseen and not one.player for one in friends):
            return 0  # To help one who is hidden would give it away.
        good = effects.worth_over(fight, who, source, foes + friends, plan.choice)
        if nature_of(definition).heals and not effects.is_harmful(definition):
            return good * _HEALING * any(map(_is_badly_hurt, friends))
        if isinstance(definition.do[0], d.Heal) and any(map(_has_temporary_hp, friends)):
            return 0
        return good

    def _mark(self, plan: Plan) -> Combatant:
        """Whom it would have to walk towards."""
        if plan.target:
            return self._fight.combatants[plan.target]
        return self._foes[0] if plan.aim and self._foes else self._who


def _share_of_hp(who: Combatant) -> float:
    hp = who.gauges.get(HP)
    return hp.value / hp.maximum if hp and hp.maximum else float(not who.down)


def _is_badly_hurt(who: Combatant) -> bool:
    return _share_of_hp(who) < BADLY_HURT and not (who.down and who.side == "foes")


def _has_temporary_hp(who: Combatant) -> bool:
    return TEMPORARY_HP in who.gauges and who.gauges[TEMPORARY_HP].value > 0


def _is_a_boost(definition: d.Definition) -> bool:
    return isinstance(definition.do[0], d.Apply)


@remembered
def _is_a_way_out(definition: d.Definition) -> bool:
    """Such as the check that ends a maze, which needs no foe at hand."""
    return any("this" in step.end for step in parts(definition.do, d.End))


def _is_a_volley(definition: d.Definition) -> bool:
    first = definition.do[0]
    is_shared = isinstance(first, d.Group) and first.shares is not None
    return is_shared or (isinstance(first, d.Attack) and bool(definition.level))
