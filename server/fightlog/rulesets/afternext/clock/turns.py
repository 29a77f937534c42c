"""Carrying out one combatant's order: a move, then an action."""

from typing import NamedTuple

from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext import events as ev
from fightlog.rulesets.afternext.clock import movement, turn_order
from fightlog.rulesets.afternext.combat import damage, healing, stakes, tactics
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.attempts import attempt
from fightlog.rulesets.afternext.combat.one_offs import as_power, as_weapon
from fightlog.rulesets.afternext.combat.rolls import make_roll, work_through
from fightlog.rulesets.afternext.combat.stamina import pay, stamina_of
from fightlog.rulesets.afternext.sheet.numbers import power_dc
from fightlog.rulesets.afternext.sheet.sheet import Power
from fightlog.rulesets.afternext.state import Combatant, Draft, Fight
from fightlog.scene import begin_action, in_action, new_part, show
from fightlog_schemas.terms import Term, Total


class Aim(NamedTuple):
    """Those at whom an action is aimed and who are still there, and how near they must be."""

    targets: list[Combatant]
    reach: movement.Reach


def aim_of(fight: Fight, order: cmd.Action) -> Aim | None:
    sheet = fight.combatants[order.combatant].sheet
    named: tuple[str, ...]
    match order:
        # An edit of the sheet may have taken the weapon away since the order was sealed.
        case cmd.Attack() if blows := sheet.blows(order.weapon):
            named, reach = (order.target,), movement.reach_of(fight, blows)
        case cmd.OneOff():
            named, reach = (order.target,), movement.reach_of(fight, [as_weapon(order)])
        case cmd.Stanch():
            named, reach = (order.target,), movement.TOUCH
        case cmd.UsePower() if order.targets and (power := sheet.power(order.power)):
            named, reach = order.targets, movement.range_of(fight, power.range_zones)
        case _:
            return None
    return Aim([fight.combatants[who] for who in named if who in fight.combatants], reach)


def in_reach(fight: Fight, who: Combatant, aim: Aim | None) -> list[Combatant]:
    return (
        [one for one in aim.targets if movement.within(fight, who, one, aim.reach)] if aim else []
    )


def blows_of(who: Combatant, order: cmd.Attack | cmd.OneOff) -> list[p.Blow]:
    if isinstance(order, cmd.OneOff):
        condition = as_power(order).condition
        return [p.Blow(who.id, order.target, as_weapon(order), False, condition, order.rounds)]
    weapons = enumerate(who.sheet.blows(order.weapon))
    return [p.Blow(who.id, order.target, weapon, number > 0) for number, weapon in weapons]


def threats_of(
    fight: Fight, who: Combatant, power: Power, targets: list[Combatant]
) -> list[p.Threat]:
    return [
        p.Threat(
            source=who.id,
            target=target.id,
            name=power.name,
            save=power.save,
            dc=power_dc(who.sheet, power),
            disclosure="open" if stakes.is_open(fight, who) else "secret_dc",
            damage=power.damage,
            half=power.half,
            ability=power.ability,
            condition=power.condition,
            rounds=power.rounds,
        )
        for target in targets
        if power.save
    ]


def carry_out(draft: Draft, order: cmd.Order) -> None:
    """A whole turn. Since the order was given, anything may have happened to its targets."""
    if isinstance(order, cmd.Engage):
        order = tactics.engagement(draft.state, draft.state.combatants[order.combatant], order)
    take_position(draft, order)
    act(draft, order)


def take_position(draft: Draft, order: cmd.Action) -> None:
    """The move that comes before the action, if it is wanted and still to be had."""
    fight = draft.state
    if fight.board is not None and turn_order.moves_left(fight, fight.combatants[order.combatant]):
        _move(draft, order)


def takes_only_the_move(order: cmd.Action) -> bool:
    return isinstance(order, cmd.OneOff) and order.takes == "move"


def act(draft: Draft, order: cmd.Action) -> None:
    if not takes_only_the_move(order):
        draft.record(ev.ActionTaken(order.combatant))
    begin_action(draft, order.combatant)
    fight, who = draft.state, draft.state.combatants[order.combatant]
    aim = aim_of(fight, order)
    targets = in_reach(fight, who, aim)
    if aim and not targets:
        draft.record(ev.Faltered(who.id, "out_of_reach" if aim.targets else "no_target"))
        return
    match order:
        case cmd.Attack() if targets:
            _break_cover(draft, who)
            work_through(draft, blows_of(who, order))
        case cmd.UsePower(power=name) if power := who.sheet.power(name):
            _use_power(draft, who, power, targets)
        case cmd.OneOff():
            _do_one_off(draft, who, order, targets[0])
        case cmd.Stanch(target=patient):
            make_roll(draft, healing.healing_check(fight, who, p.ToStanch(patient)))
        case cmd.TakeSecondWind() if not stamina_of(who):
            draft.record(ev.Faltered(who.id, "no_stamina"))
        case cmd.TakeSecondWind() if not healing.why_no_recovery(fight, who):
            healing.recover(draft, who)
        case cmd.Attempt(text=text):
            attempt(draft, who, text)
        case cmd.Move():
            _move(draft, order)
        case _:
            draft.record(ev.Waited(who.id))


def _move(draft: Draft, order: cmd.Action) -> None:
    fight, who = draft.state, draft.state.combatants[order.combatant]
    if order.to is not None and order.to != who.place:
        movement.go_to(draft, who, order.to)
        return
    aim = aim_of(fight, order)
    if isinstance(order, cmd.Move) and (chased := fight.combatants.get(order.target or "")):
        aim = Aim([chased], movement.TOUCH)
    if aim is None:
        return
    for target in aim.targets:
        if movement.locates(who, target) and not movement.within(fight, who, target, aim.reach):
            movement.close_in(draft, who, target, aim.reach)
            return


def _use_power(draft: Draft, who: Combatant, power: Power, targets: list[Combatant]) -> None:
    """AN-7"""
    if stamina_of(who) < power.stamina:
        draft.record(ev.Faltered(who.id, "no_stamina"))
        return
    if power.save:
        _break_cover(draft, who)
    draft.record(ev.PowerUsed(who.id, power.name, tuple(target.id for target in targets)))
    pay(draft, who.id, power.stamina, power.name, "AN-7")
    if power.save:
        work_through(draft, threats_of(draft.state, who, power, targets))
    elif power.heals:
        for target in targets:
            healed = Term(power.name, power.heals, "AN-7")
            with in_action(draft, new_part(draft)):
                healing.restore(draft, target.id, "vitality", healed, who.id)


def _do_one_off(draft: Draft, who: Combatant, order: cmd.OneOff, target: Combatant) -> None:
    draft.record(ev.MadeUp(order))
    power = as_power(order)
    if target.side != who.side:
        _break_cover(draft, who)
    if order.roll == "attack":
        work_through(draft, blows_of(who, order))
        return
    _use_power(draft, who, power, [target])
    if order.roll == "none" and order.damage:
        damage.hurt(
            draft, target.id, "vitality", Total.of(Term(power.name, order.damage, "ALL-6")), who.id
        )
    if order.roll == "none" and power.condition:
        damage.inflict(draft, target.id, power.condition, order.rounds, who.id)


def _break_cover(draft: Draft, who: Combatant) -> None:
    if who.secrecy.presence == "hidden":
        show(draft, who)
