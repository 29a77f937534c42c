"""What one combatant can do with its turn, weighed as a sensible player would."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from fightlog import effects
from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.clock import movement
from fightlog.rulesets.afternext.clock.turn_order import moves_left
from fightlog.rulesets.afternext.combat import formulas, one_offs, tactics
from fightlog.rulesets.afternext.combat.damage import is_bleeding, is_dead
from fightlog.rulesets.afternext.combat.healing import lacks, why_no_recovery
from fightlog.rulesets.afternext.combat.stamina import stamina_of
from fightlog.rulesets.afternext.combat.tactics import USUAL
from fightlog.rulesets.afternext.display.cards import power_in_words, weapon_in_words
from fightlog.rulesets.afternext.sheet.numbers import check_terms, sum_of
from fightlog.rulesets.afternext.sheet.sheet import Policy, Power
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import FORMS_KEPT, faces, named, offer_for, one_of, pick_from, some_of, template
from fightlog_schemas.base import Command
from fightlog_schemas.board import Zones
from fightlog_schemas.offers import (
    Choice,
    CombatantField,
    Field,
    NumberField,
    Offer,
    PlaceField,
    TextField,
)

WHAT_IS_TRIED = TextField("text", "What", "Something daring")
_LONGEST_USUAL_RANGE = 4
_TAKES = one_of("takes", "Takes", {"action": "The action", "move": "Only the move"})


class _Turn(Struct, frozen=True):
    fight: Fight
    who: Combatant
    enemies: list[Combatant]

    def reachable(self, others: Sequence[Combatant], reach: movement.Reach) -> list[Combatant]:
        if self.fight.board is None:
            return list(others)
        moves = moves_left(self.fight, self.who)
        return [o for o in others if movement.within(self.fight, self.who, o, reach, moves)]

    def offer(
        self,
        key: str,
        label: str,
        command: type[Command],
        *fields: Field,
        dice: str = "",
        **more: Any,
    ) -> Offer:
        """A sealed order rolls nothing yet, and has to bring its move with it."""
        if not self.fight.options.simultaneous:
            fields += (faces(dice),) if dice else ()
        elif (
            command is not cmd.Move
            and self.who.place is not None
            and moves_left(self.fight, self.who)
        ):
            fields += (_move_first(self.fight, self.who),)
        return offer_for(self.who, command, label, *fields, key=f"{key}/{self.who.id}", **more)


def turn_offers(fight: Fight, who: Combatant, for_bot: bool) -> list[Offer]:
    turn = _Turn(fight, who, tactics.enemies(fight, who))
    if not effects.can(fight, who, "act"):
        return [turn.offer("wait", "Do nothing", cmd.Wait, weight=1, hint="Unable to act")]
    offers = list(_attacks(turn)) if effects.can(fight, who, "attack") else []
    can_strike = any(offer.weight >= USUAL for offer in offers)
    offers += [*_powers(turn), *_healing(turn), *_moves(turn, 0 if can_strike else USUAL)]
    idle = 0 if any(offer.weight >= 1 for offer in offers) else 1
    wait = turn.offer("wait", "Do nothing", cmd.Wait, weight=idle)
    if for_bot:
        return [*offers, wait]
    attempt = turn.offer("attempt", "Try something else", cmd.Attempt, WHAT_IS_TRIED)
    return [*offers, *_finish(turn), attempt, wait, *_one_off(turn)]


def _attacks(turn: _Turn) -> Iterator[Offer]:
    sheet = turn.who.sheet
    ways = []
    for name, blows in tactics.attacks(sheet).items():
        if targets := turn.reachable(turn.enemies, movement.reach_of(turn.fight, blows)):
            types = [blow.damage_type for blow in blows]
            targets = effects.by_urgency(turn.fight, targets, types)
            urgency = effects.urgency(turn.fight, targets[0], types)
            ways.append((tactics.expected_damage(sheet, blows) * urgency, name, blows, targets))
    ways.sort(key=lambda way: -way[0])
    for expected_damage, name, blows, targets in ways:
        is_futile = effects.urgency(turn.fight, targets[0], [b.damage_type for b in blows]) < 1
        blind = turn.fight.board is not None and targets[0].place is None
        yield turn.offer(
            f"attack/{name}" if name else "routine",
            f"Attack: {name}" if name else "Full attack",
            cmd.Attack,
            pick_from("target", "Attack", targets),
            dice="d20" if name else "A d20 for each blow",
            weight=(1 if blind or is_futile else USUAL) * (expected_damage / ways[0][0]) ** 8,
            hint=weapon_in_words(sheet, blows[0]) if name else ", ".join(w.name for w in blows),
            section="Attacks",
            weapon=name,
        )


def _one_off(turn: _Turn) -> Iterator[Offer]:
    """Its range starts as the least that reaches the likeliest target."""
    fight, who = turn.fight, turn.who
    for zones in range(_LONGEST_USUAL_RANGE + 1):
        reach = movement.range_of(fight, zones) if zones else movement.TOUCH
        if targets := turn.reachable(turn.enemies, reach):
            break
    else:
        return
    can_choose = moves_left(fight, who) and not fight.options.simultaneous
    yield turn.offer(
        "one_off",
        "One-off",
        cmd.OneOff,
        TextField("name", "What", "A daring move"),
        CombatantField("target", "Whom", targets[0].id),
        *([_TAKES] if can_choose else []),
        NumberField("range_zones", "Range (zones)", zones, 0, 1000),
        *one_offs.ROLL_AND_EFFECT,
        dice="d20",
        hint="With its own time, roll and effect",
    )


def _finish(turn: _Turn) -> Iterator[Offer]:
    """It stands apart from the attacks, so that nobody hits the unconscious by a slip (AN-10)."""
    fight, who = turn.fight, turn.who
    others = [c for c in fight.combatants.values() if c.down and c.side != who.side]
    if not (fallen := [other for other in others if not other.unseen and not is_dead(other)]):
        return
    weapons = [
        Choice(name, name, (pick_from("target", "Attack", targets),))
        for name, blows in tactics.attacks(who.sheet).items()
        if name and (targets := turn.reachable(fallen, movement.reach_of(fight, blows)))
    ]
    if weapons:
        weapon, hint = one_of("weapon", "With", weapons), "The damage comes off Wounds"
        yield turn.offer("finish", "Attack the fallen", cmd.Attack, weapon, dice="d20", hint=hint)


def _powers(turn: _Turn) -> Iterator[Offer]:
    who, static = turn.who, turn.fight.options.saves == "static"
    for power in who.sheet.powers:
        if stamina_of(who) < power.stamina or named(who.sheet.powers, power.name) is not power:
            continue
        fields: list[Field] = []
        weight = 0.0
        if power.save or power.heals:
            foes = effects.by_urgency(turn.fight, turn.enemies, [power.damage_type])
            wanted = foes if power.save else _hurt_allies(turn)
            targets = turn.reachable(wanted, movement.range_of(turn.fight, power.range_zones))
            if not targets:
                continue
            # One move cannot bring it near to targets in different places.
            picked = [t for t in targets if t.place == targets[0].place or _at_hand(turn, power, t)]
            picked = picked[: power.targets]
            fields = [
                some_of(
                    "targets",
                    "On" if power.save else "Heal",
                    targets,
                    most=power.targets,
                    default=picked,
                )
            ]
            weight = _weight_of(who, power, picked)
            weight *= effects.urgency(turn.fight, picked[0], [power.damage_type])
        yield turn.offer(
            f"power/{power.name}",
            power.name,
            cmd.UsePower,
            *fields,
            dice="A d20 for each target" if power.save and static else "",
            weight=weight,
            hint=power_in_words(who.sheet, power),
            section="Powers",
            power=power.name,
        )


def _at_hand(turn: _Turn, power: Power, target: Combatant) -> bool:
    reach = movement.range_of(turn.fight, power.range_zones)
    return movement.within(turn.fight, turn.who, target, reach)


def _hurt_allies(turn: _Turn) -> list[Combatant]:
    everyone = turn.fight.combatants.values()
    allies = [c for c in everyone if c.side == turn.who.side and not c.unseen and not is_dead(c)]
    hurt = [ally for ally in allies if ally.down or lacks(ally, "vitality")]
    return sorted(hurt, key=lambda ally: (not ally.down, -lacks(ally, "vitality")))


def _weight_of(who: Combatant, power: Power, targets: list[Combatant]) -> float:
    if power.heals:
        return 4 * USUAL if targets[0].down else float(lacks(targets[0], "vitality") >= power.heals)
    best = max(tactics.expected_damage(who.sheet, b) for b in tactics.attacks(who.sheet).values())
    expected = power.damage * len(targets) * (0.75 if power.half else 0.5)
    return USUAL * min(5, (expected / best) ** 2 / max(1, power.stamina))


def _healing(turn: _Turn) -> Iterator[Offer]:
    fight, who = turn.fight, turn.who
    if not why_no_recovery(fight, who):
        vitality = who.gauges["vitality"]
        healed = formulas.stamina_healing(fight.options, vitality)
        weight = USUAL if vitality.value <= healed else 0
        hint = f"1 Stamina for {healed} Vitality, once a fight"
        yield turn.offer("second_wind", "Second wind", cmd.TakeSecondWind, weight=weight, hint=hint)
    if patients := turn.reachable(bleeding_allies(fight, who), movement.TOUCH):
        yield turn.offer(
            "stanch",
            "Stop the bleeding",
            cmd.Stanch,
            pick_from("target", "Whose", patients),
            dice="d20",
            weight=USUAL if who.side == "party" else 0,
            hint=healing_hint(fight, who),
        )


def bleeding_allies(fight: Fight, who: Combatant) -> list[Combatant]:
    fallen = [c for c in fight.combatants.values() if c.down and c.side == who.side]
    return list(filter(is_bleeding, fallen))


def healing_hint(fight: Fight, who: Combatant) -> str:
    bonus = sum_of(check_terms(who.sheet, "healing"))
    return f"Healing {bonus:+} against DC {fight.options.house.healing_dc}"


def _moves(turn: _Turn, weight: float) -> Iterator[Offer]:
    fight, who = turn.fight, turn.who
    if who.place is None or not effects.can(fight, who, "move"):
        return
    sealed = fight.options.simultaneous
    hint = "Up to two moves" if sealed else "" if moves_left(fight, who) else "Takes your action"
    located = (other for other in turn.enemies if movement.locates(who, other))
    if far := [o for o in located if not movement.within(fight, who, o, movement.TOUCH)]:
        whom = pick_from("target", "On", far)
        yield turn.offer("close_in", "Close in", cmd.Move, whom, weight=weight, hint=hint)
    if not isinstance(fight.board, Zones):
        yield turn.offer("move", "Move", cmd.Move, PlaceField("to", "To", who.place), hint=hint)
    elif zones := _zones_near(fight.board, who, 2 if sealed else 1):
        yield turn.offer("move", "Move", cmd.Move, one_of("to", "To", zones), hint=hint)


def _move_first(fight: Fight, who: Combatant) -> Field:
    if isinstance(fight.board, Zones):
        return one_of("to", "Move first", {None: "As needed", **_zones_near(fight.board, who, 1)})
    return PlaceField("to", "Move first", who.place or (0, 0))


def _zones_near(board: Zones, who: Combatant, most: int) -> dict[str | None, str]:
    names = (zone.name for zone in board.zones)
    return {name: name for name in names if 0 < movement.borders(board, who.place, name) <= most}


def policy_offer(mine: list[Combatant]) -> tuple[Offer, ...]:
    """AN-6"""
    holders = [
        (who.id, who.name, who.sheet.policy)
        for who in mine
        if who.player or who.gauges["stamina"].maximum
    ]
    return (_policy_offer(*holders),) if holders else ()


@lru_cache(FORMS_KEPT)
def _policy_offer(*holders: tuple[str, str, Policy]) -> Offer:
    choices = [Choice(who, name, _policy_fields(policy)) for who, name, policy in holders]
    whose, command = one_of("combatant", "Whose", choices), template(cmd.SetPolicy)
    return Offer("policy", "Stamina and dice", command, (whose,), "table", policy=True)


@lru_cache(256)
def _policy_fields(policy: Policy) -> tuple[Field, ...]:
    limits = (
        NumberField("up_to", "On a natural roll up to", policy.up_to, 1, 20),
        NumberField("reserve", "Keeping back", policy.reserve, 0, 1000),
    )
    spends = Choice("ask", "Ask me"), Choice("never", "Never"), Choice("auto", "For me", limits)
    dice = {False: "Roll them for me", True: "Wait for my dice"}
    return (
        one_of("spend", "Spend Stamina on rolls", spends, policy.spend),
        one_of("own_dice", "Rolls off my turn", dice, policy.own_dice),
    )
