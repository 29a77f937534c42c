"""How one combatant would use each of its actions, and how good each looks.

It goes by what its own side knows: never by a foe's sheet, health or plan, nor by a hidden foe.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from fightlog import effects
from fightlog.d20.combat import nearby
from fightlog.d20.combat.actions import friends_harmed, nature_of
from fightlog.d20.conditions import CONCENTRATING, is_dead
from fightlog.d20.sheet.sheet import HP
from fightlog.d20.tactics import aims, distance
from fightlog.effects import LONGEST_LIST, Aim, Source, parts
from fightlog.scene import body_of, remembered
from fightlog.scene.board import Body
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import SQUARE_FT, Square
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
    """`worth` is in HP. `rate` is that for the time that it takes."""

    source: Source
    aim: Aim
    worth: float
    rate: float

    @property
    def is_bonus(self) -> bool:
        return self.source.definition.takes == "bonus"


class Tactics(ABC):
    """A game says what time allows. `foes` are those known of, the likeliest target first."""

    def __init__(self, fight: AnyFight, who: AnyCombatant, foes: Sequence[AnyCombatant]) -> None:
        self._fight, self._who, self._foes = fight, who, foes
        self._held = effects.loadout(fight, who)
        self._aims: dict[str, Aim | None] = {}
        self._all_targets: dict[str, list[AnyCombatant]] = {}

    @abstractmethod
    def as_taken(self, source: Source) -> Source | None:
        """An action with all the attacks that it would make, or None if there is no time for it."""

    @abstractmethod
    def rate(self, source: Source, worth: float, mark: AnyCombatant) -> float:
        """That worth for the time that it takes, with any walk towards the `mark`."""

    @cached_property
    def allies(self) -> list[AnyCombatant]:
        """The nearest first, and itself last."""
        who, everyone = self._who, self._fight.combatants.values()
        living = [one for one in everyone if one.side == who.side and not is_dead(one)]
        living = [one for one in living if nearby.can_aim_at(self._fight, who, one)]
        feet = nearby.distances_ft(who, living)
        return sorted(living, key=lambda ally: (ally.id == who.id, feet[ally.id]))

    @cached_property
    def options(self) -> list[Option]:
        """All that are worth doing, the best first. Only the best may take its concentration."""
        found = [*filter(None, map(self._option, self.worth_weighing))]
        if focused := [one for one in found if one.source.definition.concentration]:
            best = max(focused, key=attrgetter("worth"))
            found = [one for one in found if one is best or not one.source.definition.concentration]
        return sorted(found, key=attrgetter("rate"), reverse=True)

    @cached_property
    def worth_weighing(self) -> list[Source]:
        """In the order of its sheet."""
        return [*self.usable(self._is_tempting)]

    def best(self, *, bonus: bool) -> Option | None:
        return next((one for one in self.options if one.is_bonus == bonus), None)

    def usable(self, wanted: Callable[[d.Definition], bool] = bool) -> Iterator[Source]:
        for held in self._held.actions.values():
            source = self.as_taken(held) if wanted(held.definition) else None
            if source and not effects.why_not_use(self._fight, self._who, source):
                yield source

    def targets(self, source: Source) -> list[AnyCombatant]:
        if (name := source.definition.name) not in self._all_targets:
            self._all_targets[name] = [*self._targets(source)]
        return self._all_targets[name]

    def aim(self, source: Source) -> Aim | None:
        """Its likeliest use, be that worth anything or not."""
        if (name := source.definition.name) not in self._aims:
            if _is_one_blow(source.definition):
                first = next(iter(self._targets(source)), None)
                self._aims[name] = Aim((first.id,)) if first else None
            else:
                self._aims[name] = self._aim(source, self.targets(source))
        return self._aims[name]

    def _targets(self, source: Source) -> Iterable[AnyCombatant]:
        """Each is tested only once it is wanted, as the first is often enough."""
        fight, who, definition = self._fight, self._who, source.definition
        targets: Iterable[AnyCombatant] = [who] if definition.aim == "self" else self._foes
        if definition.aim == "ally":
            targets = self.allies
        elif definition.aim == "foe" and self._is_any_foe_marked:
            targets = effects.by_urgency(fight, self._foes, effects.damage_types_of(definition))
        if nature_of(definition).raises:
            dead = (o for o in fight.combatants.values() if o.side == who.side and is_dead(o))
            targets = [*targets, *dead]
        if definition.takes == "bonus" and definition.aim != "place":
            feet = effects.furthest_ft(definition)
            targets = (one for one in targets if nearby.within(fight, who, one, feet))
        if definition.targets.if_ or self._held.riders or self._held.spares:
            targets = (one for one in targets if effects.may_target(fight, who, source, one))
        return targets

    def refuge(self, option: Option, most_ft: int) -> Square | None:
        """Where to cast a spell from, further off.

        One with a foe beside it stays, since to leave would only give that foe a free blow.
        """
        fight, who, (source, aim, *_) = self._fight, self._who, option
        if not (fight.grid and distance.is_cast_from_afar(source.definition)):
            return None
        if not SQUARE_FT < distance.nearest_ft(who, self._foes) <= distance.TOO_NEAR_FT:
            return None
        mark = Body(*aim.place) if isinstance(aim.place, tuple) else body_of(self._mark(aim))
        keeping = (mark, source.definition.range_ft) if mark else None
        return distance.refuge(fight, who, self._foes, most_ft, keeping)

    def is_in_range(self, source: Source, aim: Aim) -> bool:
        fight, who, feet = self._fight, self._who, effects.furthest_ft(source.definition)
        if aim.place:
            return effects.is_in_range(fight, who, source.definition, aim.place, feet)
        return all(effects.near(fight, who, fight.combatants[key], feet) for key in aim.targets[:1])

    @cached_property
    def _soon(self) -> AnyFight:
        """With its friends where they will be when an action lands."""
        return self._fight

    @cached_property
    def _is_concentrating(self) -> bool:
        return self._who.condition(CONCENTRATING) is not None

    @cached_property
    def _is_any_foe_marked(self) -> bool:
        return any(effects.is_marked(self._fight, foe) for foe in self._foes if foe.conditions)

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
        nature = nature_of(definition)
        if nature.threatens:
            return bool(self._foes) and (
                nature.plain or self._is_at_will(definition) or self._faces_a_foe
            )
        if nature.heals:
            return self._has_a_patient
        if (
            definition.takes == "action"
            and _is_a_boost(definition)
            and self._is_at_will(definition)
        ):
            return False
        return self._faces_a_foe or _is_a_way_out(definition)

    def _is_at_will(self, definition: d.Definition) -> bool:
        return not (definition.concentration or effects.gauge_of(self._who, definition))

    def _aim(self, source: Source, targets: Sequence[AnyCombatant]) -> Aim | None:
        fight, who, definition = self._fight, self._who, source.definition
        if definition.aim == "place" and not definition.area and fight.board:
            return aims.best_place(fight, who, source, targets)
        if not targets:
            return Aim() if definition.aim == "place" and not fight.board else None
        if definition.area and definition.aim != "self" and fight.grid:
            return aims.safest_aim(fight, self._soon, who, source, targets)
        if definition.aim == "ally":
            if _is_a_boost(definition) and definition.range_ft <= SQUARE_FT:
                targets = [one for one in targets if one.id == who.id] or targets
            elif nature_of(definition).heals:
                targets = self._patients(definition, targets)
            elif definition.range_ft <= SQUARE_FT:
                targets = sorted(targets, key=lambda one: one.id != who.id)
            best = effects.best_aim(fight, who, source, targets[:LONGEST_LIST])
            return best[0] if best else None
        # Several blows go to one foe unless their owner spreads them.
        if definition.area or definition.targets.count == "1" or _is_a_volley(definition):
            return Aim((targets[0].id,))
        chosen, most = list[AnyCombatant](), effects.most_targets(fight, who, source)
        for one in targets[:LONGEST_LIST]:
            if len(chosen) < most and effects.are_together(definition, (*chosen, one)):
                chosen.append(one)
        return Aim(tuple(one.id for one in chosen))

    def _patients(
        self, definition: d.Definition, allies: Sequence[AnyCombatant]
    ) -> list[AnyCombatant]:
        """The most hurt that a move would bring within reach, then itself, then the rest."""
        fight, who = self._fight, self._who
        feet = effects.furthest_ft(definition) + effects.speed_ft(fight, who)
        near = [one for one in allies if effects.near(fight, who, one, feet)]
        return sorted(near or allies, key=lambda one: (_share_of_hp(one), one.id != who.id))

    def _option(self, source: Source) -> Option | None:
        fight, who, definition = self._fight, self._who, source.definition
        if (aim := self.aim(source)) is None:
            return None
        good = self._worth(source, aim)
        if effects.takes_a_slot(definition) and (paid := effects.payment(who, definition)):
            good -= _HP_A_SLOT_LEVEL * (paid.slot or 0)
        if definition.takes == "bonus":
            is_good = good >= _LEAST_BONUS_HP and self.is_in_range(source, aim)
            return Option(source, aim, good, good) if is_good else None
        if good <= 0:
            return None
        mark = self._mark(aim)
        rate = self.rate(source, handicapped(fight, who, source, good, mark), mark)
        return Option(source, aim, good, rate) if rate > 0 else None

    def _worth(self, source: Source, aim: Aim) -> float:
        fight, who, definition = self._fight, self._who, source.definition
        if _is_one_blow(definition):
            foe = fight.combatants[aim.targets[0]]
            return effects.worth_on(fight, who, source, foe) if effects.locates(who, foe) else 0
        if distance.is_a_teleport(definition):
            is_a_caster = any(
                distance.is_cast_from_afar(one.definition) for one in self._held.actions.values()
            )
            return _AN_ESCAPE_HP * (is_a_caster and aim.place not in (None, who.place))
        touched = distance.touched_on_arrival(fight, who, source, aim)
        touched = [one for one in touched if nearby.can_aim_at(fight, who, one)]
        foes = [one for one in touched if one.side != who.side and not one.down]
        friends = [one for one in touched if one.side == who.side]
        if definition.area and effects.is_harmful(definition):
            is_wide = fight.grid and definition.area.size_ft > SQUARE_FT
            is_limited = is_wide and effects.gauge_of(who, definition)
            if friends or (is_limited and len(foes) < min(ENOUGH_FOES, len(self._foes))):
                return 0
            if self._soon is not fight:
                later = distance.touched_on_arrival(self._soon, who, source, aim)
                if friends_harmed(who, definition, later):
                    return 0
        elif any(effects.worth_on(fight, who, source, one) < 0 for one in friends):
            return 0
        elif not who.unseen and any(one.unseen and not one.player for one in friends):
            return 0  # To help one who is hidden would give it away.
        good = effects.worth_over(fight, who, source, foes + friends, aim.choice)
        if nature_of(definition).heals and not effects.is_harmful(definition):
            return good * _HEALING * any(map(_is_badly_hurt, friends))
        if isinstance(definition.do[0], d.Heal) and any(map(_has_temporary_hp, friends)):
            return 0
        return good

    def _mark(self, aim: Aim) -> AnyCombatant:
        """Whom it would have to walk towards."""
        if aim.targets:
            return self._fight.combatants[aim.targets[0]]
        return self._foes[0] if aim.place and self._foes else self._who


def handicapped(
    fight: AnyFight, who: AnyCombatant, source: Source, worth: float, target: AnyCombatant
) -> float:
    """A shot from close by is a poor one, and nobody carries much to throw."""
    nature = nature_of(source.definition)
    is_pressed = (
        nature.shoots and fight.grid is not None and effects.gap_ft(who, target) <= SQUARE_FT
    )
    return worth / (1 + is_pressed) / (1 + nature.thrown)


def _share_of_hp(who: AnyCombatant) -> float:
    hp = who.gauges.get(HP)
    return hp.value / hp.maximum if hp and hp.maximum else float(not who.down)


def _is_badly_hurt(who: AnyCombatant) -> bool:
    return _share_of_hp(who) < BADLY_HURT and not (who.down and who.side == "foes")


def _has_temporary_hp(who: AnyCombatant) -> bool:
    return TEMPORARY_HP in who.gauges and who.gauges[TEMPORARY_HP].value > 0


def _is_a_boost(definition: d.Definition) -> bool:
    return isinstance(definition.do[0], d.Apply)


@remembered
def _is_a_way_out(definition: d.Definition) -> bool:
    """Such as the check that ends a maze, which needs no foe at hand."""
    return any("this" in step.end for step in parts(definition.do, d.End))


@remembered
def _is_one_blow(definition: d.Definition) -> bool:
    """It harms one foe and touches nobody else, as most actions do."""
    is_single = definition.targets.count == "1" or _is_a_volley(definition)
    return (
        definition.aim == "foe"
        and is_single
        and not (definition.area or nature_of(definition).raises)
    )


def _is_a_volley(definition: d.Definition) -> bool:
    first = definition.do[0]
    is_shared = isinstance(first, d.Group) and first.shares is not None
    return is_shared or (isinstance(first, d.Attack) and bool(definition.level))
